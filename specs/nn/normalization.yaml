# Normalisation that keeps no running statistics.
api: torch.nn.LayerNorm
domains:
  normalized_shape: [4, [4], [3, 4], [2, 3, 4]]
  eps: [1e-5, 0.1]
cases:
  - name: normalises-trailing-dims
    options: {normalized_shape: [3, 4]}
    inputs: [{shape: [2, 3, 4]}]
    expect: {shape: [2, 3, 4]}

  - name: normalises-each-row
    options: {normalized_shape: 2}
    inputs: [{data: [[0.0, 20.0], [5.0, -35.0]]}]
    expect: {data: [[-1.0, 1.0], [1.0, -1.0]]}

  - name: without-bias
    options: {normalized_shape: 4, bias: false}
    inputs: [{shape: [2, 4]}]

  - name: trailing-dims-must-match
    options: {normalized_shape: [3]}
    inputs: [{shape: [3, 4]}]
    raises: Given normalized_shape
---
api: torch.nn.functional.layer_norm
domains:
  eps: [1e-5, 0.1]
cases:
  - name: scales-and-shifts
    options: {normalized_shape: [3, 4], weight: {shape: [3, 4]}, bias: {shape: [3, 4]}}
    inputs: [{shape: [2, 3, 4]}]
    expect: {shape: [2, 3, 4]}

  - name: normalises-each-row
    options: {normalized_shape: [2]}
    inputs: [{data: [[0.0, 20.0], [5.0, -35.0]]}]
    expect: {data: [[-1.0, 1.0], [1.0, -1.0]]}

  - name: trailing-dims-must-match
    options: {normalized_shape: [3]}
    inputs: [{shape: [3, 4]}]
    raises: Given normalized_shape
---
api: torch.nn.GroupNorm
domains:
  num_groups: [1, 2, 4]
  eps: [1e-5, 0.1]
cases:
  - name: normalises-each-group
    options: {num_groups: 2, num_channels: 4}
    inputs: [{shape: [2, 4, 3, 2]}]
    expect: {shape: [2, 4, 3, 2]}

  - name: one-sample-with-one-value-per-group
    options: {num_groups: 4, num_channels: 4}
    inputs: [{shape: [1, 4, 1]}]

  - name: groups-must-divide-the-channels
    options: {num_groups: 2, num_channels: 3}
    inputs: [{shape: [2, 3, 2]}]
    raises: must be divisible by num_groups

  - name: unused-channel-count-that-groups-do-not-divide
    options: {num_groups: 2, num_channels: 3, affine: false}
    inputs: [{shape: [2, 4, 2]}]

  - name: without-bias
    python_torch: ">=2.12"
    options: {num_groups: 2, num_channels: 4, bias: false}
    inputs: [{shape: [2, 4, 2]}]
---
api: torch.nn.functional.group_norm
domains:
  num_groups: [1, 2, 4]
  eps: [1e-5, 0.1]
cases:
  - name: scales-and-shifts
    options: {num_groups: 2, weight: {shape: [4]}, bias: {shape: [4]}}
    inputs: [{shape: [2, 4, 3, 2]}]
    expect: {shape: [2, 4, 3, 2]}

  - name: normalises-each-group
    options: {num_groups: 2}
    inputs: [{data: [[0.0, 20.0, 5.0, -35.0]]}]
    expect: {data: [[-1.0, 1.0, 1.0, -1.0]]}

  - name: one-sample-with-one-value-per-group
    options: {num_groups: 4}
    inputs: [{shape: [1, 4]}]

  - name: one-sample-with-one-channel-per-group
    options: {num_groups: 4}
    inputs: [{shape: [1, 4, 3]}]

  - name: needs-a-channel-dim
    options: {num_groups: 2}
    inputs: [{shape: [4]}]
    raises: Expected at least 2 dimensions
---
# The default alpha is too small for the other options to show.
for: {api: [torch.nn.LocalResponseNorm, torch.nn.functional.local_response_norm]}
api: $api
domains:
  size: [1, 2, 3, 7]
  alpha: [0.5]
  beta: [0.75, 2.0]
  k: [1.0, 2.5]
cases:
  - name: divides-by-neighbouring-channels
    options: {size: 3, alpha: 0.5}
    inputs: [{shape: [2, 5, 3, 2]}]
    expect: {shape: [2, 5, 3, 2]}

  - name: even-window-reaches-back
    options: {size: 2, alpha: 2.0, beta: 1.0}
    inputs: [{data: [[[1.0], [2.0], [0.0]]]}]
    expect: {data: [[[0.5], [0.333333], [0.0]]]}

  - name: sequences-of-one-channel
    options: {size: 3, alpha: 0.5}
    inputs: [{shape: [2, 1, 3]}]

  - name: empty-batch-of-images
    options: {size: 3}
    inputs: [{shape: [0, 5, 3, 2]}]

  - name: empty-batch-of-sequences
    options: {size: 3}
    inputs: [{shape: [0, 5, 3]}]

  - name: needs-a-spatial-dim
    options: {size: 3}
    inputs: [{shape: [2, 5]}]
    raises: Expected 3D or higher
---
api: torch.nn.CrossMapLRN2d
domains:
  size: [1, 2, 3, 4, 5, 9]
  alpha: [0.5]
  beta: [0.75, 2.0]
  k: [1, 2]
cases:
  - name: divides-by-neighbouring-channels
    options: {size: 3, alpha: 0.5}
    inputs: &images [{shape: [2, 5, 3, 2]}]
    expect: {shape: [2, 5, 3, 2]}

  - name: even-size
    options: {size: 4, alpha: 0.5}
    inputs: *images

  - name: size-two
    options: {size: 2}
    inputs: *images

  - name: zero-size
    options: {size: 0}
    inputs: *images
    no_grad: true

  - name: fractional-k
    options: {size: 3, k: 1.5}
    inputs: *images

  - name: needs-four-dims
    options: {size: 3}
    inputs: [{shape: [5, 3, 2]}]
    raises: Expected input to be 4D
---
api: torch.nn.functional.normalize
domains:
  p: [2.0, 1, 3.0, 0.5, inf, -inf]
  dim: [1, 0, -1]
  eps: [1e-12, 2.0]
cases:
  - name: unit-vectors-along-a-dim
    inputs: &vectors [{shape: [2, 3, 4]}]
    expect: {shape: [2, 3, 4]}

  - name: keeps-a-zero-vector
    inputs: [{data: [[3.0, 4.0], [0.0, 0.0]]}]
    expect: {data: [[0.6, 0.8], [0.0, 0.0]]}

  - name: writes-to-out
    options: {out: {shape: [2, 2], requires_grad: false}}
    inputs: [{data: [[3.0, 4.0], [0.0, -2.0]], requires_grad: false}]
    expect: {data: [[0.6, 0.8], [0.0, -1.0]]}

  - name: writes-columns-to-out
    options: {p: 1, dim: 0, eps: 2.0, out: {shape: [2, 2], requires_grad: false}}
    inputs: [{data: [[3.0, 0.5], [1.0, -0.5]], requires_grad: false}]
    expect: {data: [[0.75, 0.25], [0.25, -0.25]]}

  - name: several-dims
    options: {dim: [1, 2]}
    inputs: *vectors

  - name: all-dims
    options: {dim: null}
    inputs: *vectors

  - name: named-norm
    options: {p: fro}
    inputs: *vectors

  - name: maximum-norm-of-empty-vectors
    options: {p: inf}
    inputs: [{shape: [2, 0]}]
    raises: cannot compute the inf norm
