# Both sides draw from one seed, so the values and the generator's state afterwards must agree.
for:
  - {name: zeros_, filled: 0.0}
  - {name: ones_, filled: 1.0}
api: torch.nn.init.${name}
cases:
  - name: fills
    inputs: [{shape: [1, 2]}]
    expect: {data: [[$filled, $filled]]}
---
api: torch.nn.init.constant_
cpp: {rename: {val: value}}
domains: {val: [2.5, 3, true, 1+2j]}
cases:
  - name: fills
    options: {val: 2.5}
    inputs: [{shape: [1, 2]}]
    expect: {data: [[2.5, 2.5]]}
---
api: torch.nn.init.eye_
cases:
  - name: wide-identity
    inputs: [{shape: [2, 3]}]
    expect: {data: [[1, 0, 0], [0, 1, 0]]}
  - name: refuses-a-vector
    inputs: [{shape: [3]}]
    raises: Only tensors with 2 dimensions
---
api: torch.nn.init.dirac_
domains: {groups: [2]}
cases:
  - name: passes-each-channel-through
    inputs: [{shape: [2, 2, 3]}]
    expect: {data: [[[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 1, 0]]]}
  - name: even-kernel-with-more-outputs
    inputs: [{shape: [3, 2, 2, 4]}]
  - name: volume
    inputs: [{shape: [3, 4, 3, 5, 7]}]
  - name: refuses-a-matrix
    inputs: [{shape: [2, 2]}]
    raises: Only tensors with 3, 4, or 5 dimensions
---
api: torch.nn.init.uniform_
cpp: {rename: {a: low, b: high}}
domains: {a: [-2.0, 0.5], b: [0.75, 3.0], generator: [{generator: 7}]}
cases:
  - name: between-bounds
    options: {a: -2.0, b: 3.0}
    inputs: [{shape: [3, 4]}]
---
api: torch.nn.init.normal_
domains: {mean: [2.0], std: [0.5], generator: [{generator: 7}]}
cases:
  - name: shifted-and-scaled
    options: {mean: 2.0, std: 0.5}
    inputs: [{shape: [4, 5]}]
---
for: {name: [xavier_uniform_, xavier_normal_]}
api: torch.nn.init.${name}
domains: {gain: [0.5, 2.0], generator: [{generator: 7}]}
cases:
  - name: convolution-weight
    options: {gain: 2.0}
    inputs: [{shape: [4, 3, 2]}]
  - name: refuses-a-vector
    inputs: [{shape: [3]}]
    raises: fewer than 2 dimensions
  - name: no-output-channels
    inputs: [{shape: [0, 3, 2]}]
  - name: no-rows-or-columns
    only: [torch.nn.init.xavier_normal_]
    inputs: [{shape: [0, 0]}]
---
for: {name: [kaiming_uniform_, kaiming_normal_]}
api: torch.nn.init.${name}
domains:
  a: [0.2]
  mode: [fan_in, fan_out]
  nonlinearity: [linear, conv2d, sigmoid, tanh, relu, leaky_relu, selu]
  generator: [{generator: 7}]
cases:
  - name: convolution-weight
    options: {a: 0.5}
    inputs: [{shape: [4, 3, 2]}]
  - name: refuses-a-vector
    inputs: [{shape: [3]}]
    raises: fewer than 2 dimensions
  - name: empty-vector
    inputs: [{shape: [0]}]
---
api: torch.nn.init.orthogonal_
domains: {gain: [0.5, 2.0], generator: [{generator: 7}]}
cases:
  - name: wide-kernel
    options: {gain: 2.0}
    inputs: [{shape: [3, 2, 3]}]
  - name: tall-matrix
    inputs: [{shape: [5, 4]}]
  - name: square-matrix
    inputs: [{shape: [3, 3]}]
  - name: integers-without-columns
    inputs: [{shape: [2, 0], dtype: int64}]
  - name: no-rows
    inputs: [{shape: [0, 4]}]
  - name: refuses-a-vector
    inputs: [{shape: [3]}]
    raises: 2 or more dimensions
---
api: torch.nn.init.sparse_
domains: {sparsity: [0.25, 0.5, 1.5], std: [2.0], generator: [{generator: 7}]}
cases:
  - name: zeroes-half-of-each-column
    options: {sparsity: 0.5, std: 2.0}
    inputs: [{shape: [5, 3]}]
  - name: sparsity-above-one
    options: {sparsity: 1.5}
    inputs: [{shape: [5, 3]}]
---
api: torch.nn.init.calculate_gain
domains:
  nonlinearity:
    [linear, conv1d, conv2d, conv3d, conv_transpose1d, conv_transpose2d, conv_transpose3d, sigmoid,
     tanh, relu, leaky_relu, selu]
  param: [1.0]
cases:
  - name: leaky-slope
    options: {nonlinearity: leaky_relu, param: 0.5}
    expect: 1.2649111
  - name: linear
    options: {nonlinearity: linear}
  - name: selu
    options: {nonlinearity: selu}
