# Elementwise activations. A module and its functional take the same options and share their cases.
for: {api: [torch.nn.ReLU, torch.nn.functional.relu]}
api: $api
cases:
  - name: zeroes-negative-values
    inputs: [{data: [[-2.0, 0.0, 0.5], [7.0, -0.5, 1.0]]}]
    expect: {data: [[0, 0, 0.5], [7, 0, 1]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2], range: [-8, 8]}]

  - name: in-place-on-a-leaf
    options: {inplace: true}
    inputs: [{shape: [3], requires_grad: true, leaf: true}]
    raises: leaf Variable that requires grad
---
for: {api: [torch.nn.ReLU6, torch.nn.functional.relu6]}
api: $api
cases:
  - name: clamps-between-0-and-6
    inputs: [{data: [[-2.0, 0.0, 0.5], [6.0, 7.0, 5.5]]}]
    expect: {data: [[0, 0, 0.5], [6, 6, 5.5]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2], range: [-8, 8]}]
---
for: {api: [torch.nn.ELU, torch.nn.functional.elu]}
api: $api
domains:
  alpha: [0.3, 2]
cases:
  - name: saturates-at-minus-alpha
    options: {alpha: 2.0}
    inputs: [{data: [[-50.0, -1.0, 0.0], [0.5, 3.0, -0.5]]}]
    expect: {data: [[-2, -1.26424112, 0], [0.5, 3, -0.78693868]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]
---
for: {api: [torch.nn.CELU, torch.nn.functional.celu]}
api: $api
domains:
  alpha: [0.3, 2]
cases:
  - name: divides-the-exponent-by-alpha
    options: {alpha: 2.0}
    inputs: [{data: [[-50.0, -1.0, 0.0], [0.5, 3.0, -2.0]]}]
    expect: {data: [[-2, -0.78693868, 0], [0.5, 3, -1.26424112]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: alpha-of-zero
    options: {alpha: 0.0}
    inputs: [{shape: [3]}]
    raises: alpha cannot be 0
---
for: {api: [torch.nn.SELU, torch.nn.functional.selu]}
api: $api
cases:
  - name: scales-an-elu
    inputs: [{data: [[-50.0, 0.0], [1.0, -1.0]]}]
    expect: {data: [[-1.75809934, 0], [1.05070099, -1.11133074]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]
---
for: {api: [torch.nn.LeakyReLU, torch.nn.functional.leaky_relu]}
api: $api
domains:
  negative_slope: [0.2, 3, -0.5]
cases:
  - name: scales-negative-values
    options: {negative_slope: 0.25}
    inputs: [{data: [[-2.0, 0.0, 0.5], [7.0, -0.5, 1.0]]}]
    expect: {data: [[-0.5, 0, 0.5], [7, -0.125, 1]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]
---
api: torch.nn.PReLU
domains:
  num_parameters: [1, 3]
  init: [0.1, -2]
cases:
  - name: slope-per-channel
    options: {num_parameters: 3, init: 0.5}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: one-slope-by-default
    inputs: [{data: [-2.0, 0.0, 3.0]}]
    expect: {data: [-0.5, 0, 3]}

  - name: slopes-do-not-fit-the-channels
    options: {num_parameters: 2}
    inputs: [{shape: [2, 3]}]
    raises: Mismatch of parameter numbers
---
api: torch.nn.functional.prelu
cases:
  - name: slope-per-channel
    inputs: [{shape: [2, 3, 2, 2]}, {shape: [3]}]

  - name: one-slope
    inputs: [{data: [-2.0, 0.0, 3.0]}, {data: 0.25}]
    expect: {data: [-0.5, 0, 3]}

  - name: slopes-do-not-fit-the-channels
    inputs: [{shape: [2, 3]}, {shape: [2]}]
    raises: Mismatch of parameter numbers
---
api: torch.nn.RReLU
domains:
  lower: [0.05]
  upper: [0.9]
cases:
  - name: draws-a-slope-per-element
    options: {lower: 0.1, upper: 0.6}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: mean-slope-in-eval-mode
    mode: eval
    inputs: [{data: [-48.0, 0.0, 3.0]}]
    expect: {data: [-11, 0, 3]}
---
api: torch.nn.functional.rrelu
domains:
  lower: [0.05]
  upper: [0.9]
cases:
  - name: draws-a-slope-per-element
    options: {lower: 0.1, upper: 0.6, training: true}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: mean-slope-by-default
    inputs: [{data: [-48.0, 0.0, 3.0]}]
    expect: {data: [-11, 0, 3]}

  - name: crossed-bounds
    options: {lower: 0.6, upper: 0.1}
    inputs: [{shape: [3]}]
    raises: Lower bound should be less than or equal to the upper bound
---
for: {api: [torch.nn.Hardtanh, torch.nn.functional.hardtanh]}
api: $api
domains:
  min_val: [-2, 0.25]
  max_val: [3]
cases:
  - name: clamps
    options: {min_val: -0.5, max_val: 1.5}
    inputs: [{data: [[-3.0, -0.5, 0.0], [1.25, 1.5, 4.0]]}]
    expect: {data: [[-0.5, -0.5, 0], [1.25, 1.5, 1.5]]}

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: crossed-bounds
    only: [torch.nn.functional.hardtanh]
    options: {min_val: 1.0, max_val: -1.0}
    inputs: [{data: [-2.0, 0.0, 2.0]}]

  - name: equal-bounds
    only: [torch.nn.Hardtanh]
    options: {min_val: 1.0, max_val: 1.0}
    inputs: [{shape: [3]}]
    raises: 'must be greater than min_val|^AssertionError:\s*$'  # No message before 2.11.

  - &nan-bound
    name: nan-bound
    only: [torch.nn.functional.hardtanh]
    options: {max_val: nan}
    inputs: [{data: [-2.0, 0.0, 2.0]}]
    expect: {data: [nan, nan, nan]}

  # Older modules refuse it on both sides.
  - {<<: *nan-bound, only: [torch.nn.Hardtanh], python_torch: ">=2.11"}

  - name: integer-bound-beyond-a-double
    options: {max_val: 9007199254740993}
    inputs: [{data: [0, 9007199254740999]}]

  - name: deprecated-names-of-the-bounds
    only: [torch.nn.Hardtanh]
    options: {min_value: -0.5, max_value: 0.5}
    inputs: [{shape: [3]}]
---
for: {api: [torch.nn.Threshold, torch.nn.functional.threshold]}
api: $api
domains:
  threshold: [-0.3, 1]
  value: [20, nan]
cases:
  - name: replaces-values-up-to-the-threshold
    options: {threshold: 0.5, value: -7.0}
    inputs: [{data: [[-3.0, 0.5, 0.0], [0.75, 1.0, 4.0]]}]
    expect: {data: [[-7, -7, -7], [0.75, 1, 4]]}

  - name: in-place
    options: {threshold: 0.1, value: 2.5, inplace: true}
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: integer-value-beyond-a-double
    options: {threshold: 0, value: 9007199254740993}
    inputs: [{data: [-1, 1]}]

  - name: negative-value-for-uint8
    options: {threshold: 0, value: -1}
    inputs: [{data: [0, 1], dtype: uint8}]
---
for: {api: [torch.nn.Hardshrink, torch.nn.functional.hardshrink]}
api: $api
cpp: {rename: {lambd: lambda}}
domains:
  lambd: [0.3, 2]
cases:
  - name: zeroes-small-values
    options: {lambd: 1.0}
    inputs: [{data: [[-3.0, -1.0, 0.0], [0.75, 1.0, 1.5]]}]
    expect: {data: [[-3, 0, 0], [0, 0, 1.5]]}

  - name: random-values
    inputs: [{shape: [2, 3, 2, 2]}]
---
for: {api: [torch.nn.Softshrink, torch.nn.functional.softshrink]}
api: $api
cpp: {rename: {lambd: lambda}}
domains:
  lambd: [0.3, 2]
cases:
  - name: moves-values-towards-zero
    options: {lambd: 1.0}
    inputs: [{data: [[-3.0, -1.0, 0.0], [0.75, 1.0, 1.5]]}]
    expect: {data: [[-2, 0, 0], [0, 0, 0.5]]}

  - name: random-values
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: negative-lambda
    options: {lambd: -0.5}
    inputs: [{shape: [3]}]
    raises: lambda must be
---
for: {api: [torch.nn.Softplus, torch.nn.functional.softplus]}
api: $api
domains:
  beta: [0.3, 3]
  threshold: [0.5, 40]
cases:
  - name: is-linear-above-the-threshold
    options: {beta: 2.0, threshold: 1.5}
    inputs: [{data: [[-1.0, 0.0, 0.5], [1.0, 3.0, 25.0]]}]
    expect: {data: [[0.06346401, 0.34657359, 0.65663084], [1, 3, 25]]}

  - name: random-values
    inputs: [{shape: [2, 3, 2, 2]}]
---
for: {api: [torch.nn.GELU, torch.nn.functional.gelu]}
api: $api
domains:
  approximate: [none, tanh]
cases:
  - name: weighs-by-the-normal-distribution
    inputs: [{data: [[-2.0, 0.0], [1.0, 2.5]]}]
    expect: {data: [[-0.04550026, 0], [0.84134475, 2.48447584]]}

  - name: tanh-approximation
    options: {approximate: tanh}
    inputs: [{shape: [2, 3, 2, 2], range: [-4, 4]}]

  - name: unknown-approximation
    options: {approximate: sigmoid}
    inputs: [{shape: [3]}]
    raises: approximate argument must be either none or tanh
---
for: {api: [torch.nn.GLU, torch.nn.functional.glu]}
api: $api
domains:
  dim: [0, 1, -2, 4]
cases:
  - name: gates-one-half-by-the-other
    options: {dim: 1}
    inputs: [{shape: [2, 4, 2, 6]}]
    expect: {shape: [2, 2, 2, 6]}

  - name: halves-the-last-dim-by-default
    inputs: [{data: [[3.0, 0.0], [-1.0, 50.0]]}]
    expect: {data: [[1.5], [-1]]}

  - name: odd-size
    inputs: [{shape: [2, 3]}]
    raises: Halving dimension must be even

  - name: scalar
    inputs: [{data: 1.0}]
    raises: glu does not support scalars
---
# Those without options in C++, with their values at -1, 0 and 2.
for:
  - {api: torch.nn.Sigmoid, values: [0.26894142, 0.5, 0.88079708]}
  - {api: torch.nn.LogSigmoid, values: &logsigmoid [-1.31326169, -0.69314718, -0.12692801]}
  - {api: torch.nn.functional.logsigmoid, values: *logsigmoid}
  - {api: torch.nn.SiLU, values: &silu [-0.26894142, 0, 1.76159416]}
  - {api: torch.nn.functional.silu, values: *silu}
  - {api: torch.nn.Mish, values: &mish [-0.30340146, 0, 1.94395896]}
  - {api: torch.nn.functional.mish, values: *mish}
  - {api: torch.nn.Softsign, values: &softsign [-0.5, 0, 0.66666667]}
  - {api: torch.nn.functional.softsign, values: *softsign}
  - {api: torch.nn.Tanhshrink, values: &tanhshrink [-0.23840584, 0, 1.03597242]}
  - {api: torch.nn.functional.tanhshrink, values: *tanhshrink}
api: $api
cases:
  - name: random-values
    inputs: [{shape: [2, 3, 2, 2]}]

  - name: known-values
    inputs: [{data: [-1.0, 0.0, 2.0]}]
    expect: {data: $values}
---
# C++ has no F::tanh and no TanhOptions; the module and the tensor operations are all there is.
api: torch.nn.Tanh
cases:
  - name: random-values
    inputs: [{shape: [2, 3, 4, 5]}]

  - name: saturates-at-infinity
    inputs: [{data: [-inf, -20.0, 0.0, 0.5, 20.0, inf]}]
    expect: {data: [-1, -1, 0, 0.46211716, 1, 1], dtype: float32}

  - name: keeps-nan
    inputs: [{data: [nan, 1.0]}]
    expect: {data: [nan, 0.76159416]}

  - name: is-linear-near-zero
    inputs: [{data: [-0.0, 1e-40, 1e-8], dtype: float64}]
    expect: {data: [0, 1e-40, 1e-8], dtype: float64}

  - name: complex-near-a-pole
    inputs: [{data: [1.5j, 1+1j, -2-0.5j]}]
    expect: {dtype: complex64}

  - name: conjugate-view
    inputs: [{shape: [3], dtype: complex128, view: [{conj: []}]}]

  - name: sparse-keeps-its-zeros
    inputs: [{data: [[0.0, 0.5], [0.0, 0.0]], layout: sparse_coo}]
    expect: {layout: sparse_coo, indices: [[0], [1]], values: [0.46211716]}

  - name: integers-become-float32
    inputs: [{data: [-2, 0, 1]}]
    expect: {data: [-0.96402758, 0, 0.76159416], dtype: float32}
