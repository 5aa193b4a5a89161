# A case for each kind of API, and for each way of spelling a value or showing a difference.
api: torch.sum
cases:
  - {name: function, inputs: [{shape: [2, 3]}], options: {dim: 1, keepdim: true}}
  - {name: large-input, inputs: [{shape: [20, 20]}], options: {dim: [0], dtype: float64}}
---
api: torch.std
cases: [{name: rival-overload, inputs: [{shape: [4, 3]}], options: {dim: [0], correction: 2}}]
---
api: torch.Tensor.add_
cases:
  - name: method-on-shared-storage
    inputs: [{shape: [2, 2], as: x, requires_grad: false}, {view_of: x, view: [{t: []}]}]
    raises: true
  - {name: method, inputs: [{shape: [2]}, {data: [1, 4294967296]}], options: {alpha: 2}}
---
api: torch.Tensor.__rsub__
cases: [{name: operator, inputs: [{shape: [2]}, 2]}]
---
api: torch.Tensor.__setitem__
cases: [{name: void, inputs: [{shape: [3, 2]}, {tuple: [{slice: [1, null]}, 0]}, 5.0]}]
---
api: torch.Tensor.coalesce
cases: [{name: sparse, inputs: [{shape: [3], indices: [[2, 0, 2]], values: [1.0, 2.0, 3.0]}]}]
---
api: torch.randn
cases: [{name: factory, inputs: [[2]], options: {dtype: float64, generator: {generator: 7}}}]
---
api: torch.nn.functional.hardshrink
cases: [{name: renamed-option, inputs: [{shape: [4]}], options: {lambd: 0.25}}]
---
api: torch.nn.functional.adaptive_avg_pool1d
cases: [{name: list-of-one, inputs: [{shape: [1, 4]}], options: {output_size: [3]}}]
---
api: torch.nn.Conv2d
cases:
  - name: module
    options: {in_channels: 2, out_channels: 1, kernel_size: 2, padding: [1, 1], padding_mode: reflect}
    inputs: [{shape: [1, 2, 3, 3]}]
---
api: torch.nn.LSTM
cases:
  - name: nested-results
    options: {input_size: 2, hidden_size: 2}
    inputs: [{shape: [2, 1, 2]}, [{shape: [1, 1, 2]}, {shape: [1, 1, 2]}]]
---
api: torch.nn.TransformerEncoder
cases:
  - name: nested-module
    options:
      encoder_layer:
        module: torch.nn.TransformerEncoderLayer
        options: {d_model: 2, nhead: 1, dim_feedforward: 2, activation: {function: torch.tanh}}
      num_layers: 1
    inputs: [{shape: [2, 1, 2]}]
---
api: torch.nn.MaxUnpool2d
cases:
  - name: one-side-raises
    options: {kernel_size: 2}
    inputs: [{data: [[[[4.0]]]]}, {data: [[[[3]]]]}]
    call: {output_size: [2, 2]}
---
api: torch.nn.functional.pdist
cases: [{name: crash-in-backward, inputs: [{shape: [0, 3]}]}]
---
api: torch.nn.LazyLinear
cases: [{name: absent-api, options: {out_features: 1}, inputs: [{shape: [2]}]}]
---
# Wrong C++ functions, whose differences in gradients and effects the programs have to show.
api: torch.clone
cpp: {name: "torch::detach_copy"}
cases: [{name: other-result, inputs: [{shape: [2]}]}]
---
api: torch.abs
cpp: {name: "torch::relu"}
cases: [{name: other-gradient, inputs: [{data: [-1.0, 2.0]}]}]
---
api: torch.aminmax
cpp: {name: "torch::std_mean"}
cases: [{name: other-gradients-of-a-tuple, inputs: [{shape: [3]}]}]
---
api: torch.neg
cpp: {name: "torch::neg_"}
cases: [{name: other-effects, inputs: [{shape: [2], requires_grad: false}]}]
---
api: torch.optim.Adam
cases:
  - name: optimizer
    options: {lr: 0.1, betas: [0.5, 0.9]}
    inputs: [{shape: [2]}, {shape: [1]}]
    groups: [{params: [0]}, {params: [1], options: {lr: 0.5}, added_after: 1}]
    steps: 3
---
api: torch.optim.SGD
cases:
  - name: given-gradients
    options: {lr: 0.1, momentum: 0.5}
    inputs: [{shape: [2]}]
    gradients: [[{data: [1.0, 2.0]}], [null]]
---
api: torch.optim.lr_scheduler.StepLR
cases: [{name: scheduler, options: {step_size: 2, gamma: 0.5}, rates: [1.0, 0.1]}]
---
api: torch.optim.lr_scheduler.ReduceLROnPlateau
cpp: {name: "torch::optim::ReduceLROnPlateauScheduler"}
cases: [{name: metrics, options: {patience: 0, threshold_mode: abs}, metrics: [2.0, 2.0, 1.0]}]
