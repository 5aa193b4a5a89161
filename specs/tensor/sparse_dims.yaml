# A dim up to `sparse_dim` adds a sparse dim, and a larger one a dense dim. Backward through a sparse
# `unsqueeze` is refused on both sides, so those cases run without it.
for: {api: [torch.unsqueeze, torch.Tensor.unsqueeze]}
api: $api
domains:
  dim: [-4, -3, -2, -1, 0, 1, 2, 3]
cases:
  - name: sparse-middle-dim
    options: {dim: 1}
    inputs: [&matrix {data: [[0.0, 0.0, 1.0], [2.0, 0.0, 0.0]], layout: sparse_coo}]
    expect: {shape: [2, 1, 3], indices: [[0, 1], [0, 0], [2, 0]], values: [1, 2], coalesced: false}

  - name: hybrid-gains-a-dense-dim
    options: {dim: 2}
    inputs: [{shape: [3, 2], indices: [[0, 2]], values: [[1.0, 2.0], [3.0, 4.0]]}]
    expect: {shape: [3, 2, 1], sparse_dim: 1, dense_dim: 2}
    domains: {}

  - name: uncoalesced-keeps-order-and-duplicates
    options: {dim: 0}
    inputs: [{shape: [3], indices: [[2, 0, 2]], values: [1.0, 2.0, 3.0]}]
    expect: {indices: [[0, 0, 0], [2, 0, 2]], values: [1, 2, 3], data: [[2, 0, 4]]}
    domains: {}

  - name: one-entry-is-coalesced
    options: {dim: 0}
    inputs: [{data: [0.0, 5.0], layout: sparse_coo}]
    expect: {data: [[0, 5]], coalesced: true}

  - name: no-entries
    options: {dim: -1}
    inputs: [{data: [[0.0, 0.0]], layout: sparse_coo}]
    expect: {shape: [1, 2, 1], coalesced: true}
    domains: {}

  - name: size-zero
    options: {dim: 1}
    inputs: [{shape: [0, 3], layout: sparse_coo}]
    expect: {shape: [0, 1, 3]}

  - name: dense-is-a-view
    inputs: [{shape: [2, 3]}, 1]
    expect: {shape: [2, 1, 3], strides: [3, 3, 1]}

  - name: dim-out-of-range
    options: {dim: 3}
    inputs: [*matrix]
    raises: Dimension out of range

  - for: {layout: [sparse_csr, sparse_csc, sparse_bsr, sparse_bsc]}
    name: ${layout}-is-refused
    options: {dim: 0}
    inputs: [{<<: *matrix, layout: $layout}]
    raises: true
---
api: torch.Tensor.unsqueeze_
cases:
  - name: dense
    inputs: [{shape: [2, 3]}, 1]
    expect: {shape: [2, 1, 3]}

  - name: sparse-is-refused
    inputs: [{data: [0.0, 1.0], layout: sparse_coo}, 0]
    raises: true
---
api: torch.stack
domains:
  dim: [-4, -3, -2, -1, 0, 1, 2, 3]
cases:
  - name: sparse-middle-dim
    options: {dim: 1}
    inputs: [[&matrix {data: [[0.0, 0.0, 1.0], [2.0, 0.0, 0.0]], layout: sparse_coo}, *matrix]]
    expect: {shape: [2, 2, 3], indices: [[0, 1, 0, 1], [0, 0, 1, 1], [2, 0, 2, 0]]}

  - name: hybrid-pads-its-values
    options: {dim: 2}
    inputs: [[&hybrid {shape: [3, 2], indices: [[0, 2]], values: [[1.0, 2.0], [3.0, 4.0]]}, *hybrid]]
    expect:
      sparse_dim: 1
      dense_dim: 2
      values: [[[1, 0], [2, 0]], [[3, 0], [4, 0]], [[0, 1], [0, 2]], [[0, 3], [0, 4]]]
    domains: {}

  - name: uncoalesced
    inputs:
      - - {shape: [3], indices: [[2, 0, 2]], values: [1.0, 2.0, 3.0]}
        - {data: [0.0, 7.0, 0.0], layout: sparse_coo}
    expect: {data: [[2, 0, 4], [0, 7, 0]], coalesced: false}
    domains: {}

  - name: one-without-entries
    inputs: [[*matrix, {data: [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], layout: sparse_coo}]]
    expect: {values: [1, 2]}
    domains: {}

  - name: one-tensor-twice
    inputs: [[{<<: *matrix, as: x}, {same: x}]]
    expect: {shape: [2, 2, 3]}

  - name: size-zero
    inputs: [[&nothing {shape: [0, 3], layout: sparse_coo}, *nothing]]
    expect: {shape: [2, 0, 3]}

  - name: dense
    options: {dim: 1}
    inputs: [[{shape: [2, 3]}, {shape: [2, 3]}]]
    expect: {shape: [2, 2, 3]}

  - name: sparse-mixed-with-dense
    inputs: [[*matrix, {shape: [2, 3]}]]
    raises: true

  - name: unequal-sparse-dims
    inputs: [[*hybrid, {shape: [3, 2], layout: sparse_coo}]]
    raises: same sparse_dim

  - name: unequal-shapes
    inputs: [[*matrix, {shape: [3, 2], layout: sparse_coo}]]
    raises: stack expects each tensor to be equal size

  - name: empty-list
    inputs: [[]]
    raises: non-empty

  - for: {layout: [sparse_csr, sparse_csc, sparse_bsr, sparse_bsc]}
    name: ${layout}-is-refused
    inputs: [[{<<: *matrix, layout: $layout}, {<<: *matrix, layout: $layout}]]
    raises: true
