# The operators that the activation and dropout functionals call.
for:
  - {api: torch.relu, options: {}, is: [0, 0.75, 2]}
  - {api: torch.relu_, options: {}, is: [0, 0.75, 2]}
  - {api: torch.Tensor.relu, options: {}, is: [0, 0.75, 2]}
  - {api: torch.Tensor.relu_, options: {}, is: [0, 0.75, 2]}
  - {api: torch.selu, options: {}, is: [-1.520166, 0.7880257, 2.101402]}
  - {api: torch.selu_, options: {}, is: [-1.520166, 0.7880257, 2.101402]}
  - {api: torch.celu, options: {alpha: 2.0}, is: [-1.264241, 0.75, 2]}
  - {api: torch.celu_, options: {alpha: 2.0}, is: [-1.264241, 0.75, 2]}
  - {api: torch.hardshrink, options: {lambd: 1.5}, is: [-2, 0, 2]}
  - {api: torch.Tensor.hardshrink, options: {lambd: 1.5}, is: [-2, 0, 2]}
  - {api: torch.threshold, options: {threshold: 1.5, value: 7.0}, is: [7, 7, 2]}
  - {api: torch.threshold_, options: {threshold: 1.5, value: 7.0}, is: [7, 7, 2]}
api: $api
cases:
  - name: both-signs
    options: $options
    inputs: [{data: [-2.0, 0.75, 2.0]}]
    expect: {data: $is}
---
for: {api: [torch.prelu, torch.Tensor.prelu]}
api: $api
cases:
  - name: a-slope-per-channel
    inputs: [{data: [[-2.0, -2.0, 3.0]]}, {data: [0.5, 0.25, 0.125]}]
    expect: {data: [[-1, -0.5, 3]]}
---
for: {name: [rrelu, rrelu_]}
api: torch.${name}
cases:
  - name: random-slopes
    options: {lower: 0.25, upper: 0.75, training: true, generator: {generator: 7}}
    inputs: [{data: [-2.0, -1.0, 3.0]}]
---
for: {name: [dropout, dropout_, alpha_dropout, alpha_dropout_, native_dropout]}
api: torch.${name}
cases:
  - name: drops-elements
    options: {p: 0.25, train: true}
    inputs: [{shape: [16]}]
---
for: {name: [feature_dropout, feature_dropout_, feature_alpha_dropout, feature_alpha_dropout_]}
api: torch.${name}
cases:
  - name: drops-channels
    options: {p: 0.25, train: true}
    inputs: [{shape: [1, 16, 2]}]
