# tanh as a function, a method and an in-place method. The module is in nn/activation.yaml.
for: {api: [torch.tanh, torch.Tensor.tanh, torch.Tensor.tanh_]}
api: $api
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
    only: [torch.tanh, torch.Tensor.tanh]
    inputs: [{data: [-2, 0, 1]}]
    expect: {data: [-0.96402758, 0, 0.76159416], dtype: float32}

  - name: into-out
    only: [torch.tanh]
    options: {out: {shape: [2, 3], dtype: float64}}
    inputs: [{shape: [2, 3]}]
    expect: {dtype: float64}

  - name: writes-through-a-view
    only: [torch.Tensor.tanh_]
    inputs: [{shape: [4, 3], view: [{narrow: [0, 1, 2]}, {t: []}]}]
    expect: {shape: [3, 2], strides: [1, 3], offset: 3}

  - name: integers-cannot-hold-the-result
    only: [torch.Tensor.tanh_]
    inputs: [{data: [1, 2]}]
    raises: can't be cast to the desired output type

  - name: leaf-that-requires-grad
    only: [torch.Tensor.tanh_]
    inputs: [{shape: [2], requires_grad: true, leaf: true}]
    raises: leaf Variable that requires grad

  - name: expanded-tensor
    only: [torch.Tensor.tanh_]
    inputs: [{shape: [1], view: [{expand: [3]}]}]
    raises: more than one element of the written-to tensor
