# The keys that format-1/spec.yaml leaves out and that need no compile. Most cases have an `expect`
# that is met only if their keys take effect.
api: torch.clone
python_torch: ">=2.0"
libtorch: ">=2.0"
cases:
  - name: strided-view
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]], view: [{t: []}], device: cpu}]
    expect: {data: [[1, 3], [2, 4]], strides: [1, 2], offset: 0, dtype: float32, requires_grad: true}
  - name: channels-last
    inputs: [{shape: [1, 2, 3, 4], memory_format: channels_last, requires_grad: false}]
    expect: {strides: [24, 1, 8, 2], requires_grad: false}
  - name: sparse-as-written
    inputs: [{shape: [3], indices: [[0, 2]], values: [1.0, 2.0], coalesced: true, requires_grad: false}]
    expect: {layout: sparse_coo, indices: [[0, 2]], values: [1, 2], coalesced: true}
  - name: hybrid
    inputs: [{data: [[1, 2], [0, 0]], layout: sparse_coo, sparse_dim: 1}]
    expect: {sparse_dim: 1, dense_dim: 1}
  - name: blocks
    inputs: [{data: [[1, 2], [0, 0]], layout: sparse_bsr, blocksize: [1, 2]}]
    expect: {layout: sparse_bsr}
  - name: without-autograd
    no_grad: true
    seed: 3
    tolerance: {rtol: 0, atol: 0, reason: A copy is exact.}
    inputs: [{shape: [2], grad: {data: [1.0, 2.0]}}]
    expect: {requires_grad: false}
  - {name: old-python-torch, python_torch: "<2.0", inputs: [{data: [1.0]}]}
  - {name: old-libtorch, libtorch: "<2.0", inputs: [{data: [1.0]}]}
  - for: {dtype: [int32, float64]}
    name: of-${dtype}
    inputs: [{shape: [2], dtype: $dtype}]
    expect: {dtype: $dtype}
---
api: torch.Tensor.add_
cases:
  - name: same-tensor-twice
    calls: 2
    inputs: [{data: [1, 2], as: x}, {same: x}]
    expect: [{shape: [2]}, {data: [4, 8]}]
  - name: on-a-leaf
    inputs: [{data: [1.0], requires_grad: true, leaf: true}, 1]
    raises: leaf Variable
---
api: torch.add
cases:
  - name: view-of-the-first
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]], as: x}, {view_of: x, view: [{t: []}]}]
    expect: {data: [[2, 5], [5, 8]]}
---
api: torch.Tensor.__getitem__
cases:
  - name: tuple-with-a-slice
    inputs: [{data: [[1, 2, 3], [4, 5, 6]]}, {tuple: [1, {slice: [0, null, 2]}]}]
    expect: {data: [4, 6], offset: 3}
---
api: torch.poisson
cases:
  - {name: own-generator, options: {generator: {generator: 7}}, inputs: [{data: [0.5, 50.0]}]}
---
api: torch.empty_like
uninitialised: result
cases:
  - {name: reads-as-zero, inputs: [{shape: [2]}], expect: {data: [0, 0]}}
---
api: torch.nn.Softshrink
cpp: {rename: {lambd: lambda}}
cases:
  - name: renamed-option
    options: {lambd: 1.0}
    domains: {lambd: [2.0]}
    inputs: [{data: [-3.0, 0.5]}]
    expect: {data: [-2, 0]}
---
api: torch.nn.Dropout
inert: {inplace: It changes no value.}
cases:
  - {name: eval-mode, mode: eval, inputs: [{data: [1.0, 2.0]}], expect: {data: [1, 2]}}
---
api: torch.nn.MaxPool1d
cpp: {switch: {return_indices: forward_with_indices}}
cases:
  - name: switched-method
    options: {kernel_size: 2, return_indices: true}
    inputs: [{data: [[1.0, 3.0]]}]
    expect: [{data: [[3]]}, {data: [[1]]}]
---
api: torch.nn.Upsample
cpp: {convert: {scale_factor: per_spatial_dim}}
cases:
  - name: converted-option
    options: {scale_factor: 2.0}
    inputs: [{shape: [1, 1, 2, 2]}]
    expect: {shape: [1, 1, 4, 4]}
---
api: torch.nn.GRU
batch_dim: 1
cpp: {overloads: [forward_with_packed_input]}
cases:
  - name: packed-input
    options: {input_size: 2, hidden_size: 3}
    inputs:
      - from: {api: torch.nn.utils.rnn.pack_sequence, inputs: [[{shape: [3, 2]}, {shape: [1, 2]}]]}
---
api: torch.nn.Embedding
cases:
  - name: pretrained
    constructor: from_pretrained
    options: {embeddings: {data: [[1.0], [2.0]]}}
    inputs: [{data: [1]}]
    expect: {data: [[2]]}
---
api: torch.nn.AdaptiveLogSoftmaxWithLoss
cases:
  - name: another-method
    method: log_prob
    options: {in_features: 8, n_classes: 7, cutoffs: [2, 4], div_value: 2.0}
    inputs: [{shape: [4, 8]}]
    expect: {shape: [4, 7]}
---
api: torch.nn.TransformerEncoder
cases:
  - name: module-and-function-as-options
    options:
      num_layers: 1
      encoder_layer:
        module: torch.nn.TransformerEncoderLayer
        options:
          d_model: 4
          nhead: 2
          dim_feedforward: 6
          dropout: 0.0
          activation: {function: torch.softmax, takes: 1, options: {dim: -1}}
    inputs: [{shape: [3, 2, 4], dtype: float64}]
    expect: {shape: [3, 2, 4]}
---
api: torch.optim.SGD
cases:
  - name: groups-and-gradients
    options: {lr: 0.5}
    inputs: [{data: [1.0]}, {data: [1.0]}]
    steps: 2
    groups: [{params: [0]}, {params: [1], options: {lr: 0.25}, added_after: 1}]
    gradients: [[{data: [1.0]}, {data: [2.0]}]]
    expect: [{data: [0]}, {data: [0.5]}]
---
api: torch.optim.lr_scheduler.ReduceLROnPlateau
cases:
  - name: metrics-and-rates
    options: {factor: 0.5, patience: 0}
    rates: [4.0]
    metrics: [1.0, 2.0]
    expect: [4, 2]
