# `values` is the result for the row [0, log 3].
for:
  - {api: torch.nn.Softmax, values: [0.25, 0.75]}
  - {api: torch.nn.Softmin, values: [0.75, 0.25]}
  - {api: torch.nn.LogSoftmax, values: [-1.38629436, -0.28768207]}
api: $api
domains:
  dim: [0, 2, -2, 4]
cases:
  - name: along-the-channels
    options: {dim: 1}
    inputs: [{shape: [2, 3, 2, 4]}]

  - name: known-values
    options: {dim: -1}
    inputs: [{data: [[0.0, 1.09861229]]}]
    expect: {data: [$values]}

  - name: implicit-dim
    inputs: [{shape: [2, 3]}]
---
for:
  - {name: softmax, values: [0.25, 0.75]}
  - {name: softmin, values: [0.75, 0.25]}
  - {name: log_softmax, values: [-1.38629436, -0.28768207]}
api: torch.nn.functional.${name}
domains:
  dim: [0, 2, -2, 4]
  dtype: [float64, float16, int64]
cases:
  - name: along-the-channels
    options: {dim: 1}
    inputs: [{shape: [2, 3, 2, 4]}]

  - name: known-values
    options: {dim: -1}
    inputs: [{data: [[0.0, 1.09861229]]}]
    expect: {data: [$values]}

  - name: converts-integers-to-dtype
    options: {dim: 0, dtype: float64}
    inputs: [{data: [1, 2, 4]}]
    expect: {dtype: float64}

  - name: implicit-dim
    inputs: [{shape: [2, 3]}]
---
api: torch.nn.Softmax2d
cases:
  - name: along-the-channels
    inputs: [{shape: [2, 3, 2, 4]}]

  - name: unbatched
    inputs: [{data: [[[0.0]], [[1.09861229]]]}]
    expect: {data: [[[0.25]], [[0.75]]]}

  - name: not-an-image
    inputs: [{shape: [2, 3]}]
    raises: expected input to be 3D or 4D
---
api: torch.nn.functional.gumbel_softmax
domains:
  tau: [0.3, 2]
  dim: [0, -2, 3]
cases:
  - name: soft-samples
    options: {tau: 0.5, dim: 1}
    inputs: [{shape: [2, 3, 4]}]

  - name: hard-samples-are-one-hot
    options: {hard: true}
    inputs: [{data: [[0.0, 100.0, 0.0], [100.0, 0.0, 0.0]]}]
    expect: {data: [[0, 1, 0], [1, 0, 0]]}

  - name: transposed-logits
    inputs: [{shape: [2, 3], view: [{t: []}]}]

  - name: hard-samples-of-transposed-logits
    options: {hard: true}
    inputs: [{shape: [2, 3], view: [{t: []}]}]
