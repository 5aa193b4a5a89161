# What Python's argument parser does on the way to an operator: it takes numbers for tensors and
# tensors for numbers, and picks among overloads by rules of its own.
for: {name: [add, sub, mul, div]}
api: torch.${name}
cases:
  - name: tensor-and-number
    inputs: [{data: [2, -7]}, 2.5]
    expect: {dtype: float32}

  - name: number-and-tensor
    inputs: [2.5, {data: [2, -7]}]

  - name: scaled
    only: [torch.add, torch.sub]
    options: {alpha: 3}
    inputs: [{data: [2, -7]}, 2]

  - for: {mode: [floor, trunc]}
    name: rounds-by-${mode}
    only: [torch.div]
    options: {rounding_mode: $mode}
    inputs: [{data: [2, -7]}, 2]
    expect: {dtype: int64}

  - name: number-into-out-of-another-dtype
    options: {out: {shape: [2], dtype: float64, requires_grad: false}}
    inputs: [{data: [2, -7]}, 2]

  - name: number-into-out
    options: {out: {shape: [2], requires_grad: false}}
    inputs: [{data: [2.0, -7.0], requires_grad: false}, 2]
    only: [torch.add]
---
for: {api: [torch.std, torch.var, torch.Tensor.std, torch.Tensor.var]}
api: $api
cases:
  - name: correction-dim-and-keepdim
    options: {dim: 0, correction: 2, keepdim: true}
    inputs: [{shape: [4]}]
    expect: {shape: [1]}

  - name: a-number-is-a-dim
    only: [torch.std, torch.Tensor.var]
    inputs: [{shape: [3, 2]}, 0]
    expect: {shape: [2]}

  - name: a-bool-is-unbiased
    only: [torch.var]
    inputs: [{data: [1.0, 3.0]}, false]
    expect: {data: 1}
---
api: torch.where
cases:
  - name: two-numbers
    inputs: [{data: [true, false]}, 1, 2.5]
    expect: {data: [1, 2.5], dtype: float32}

  - name: condition-alone
    inputs: [{data: [false, true]}]
    expect: [{data: [1]}]
---
api: torch.sum
domains: {dtype: [float64]}
cases:
  - name: numpy-names
    options: {axis: 0, keepdims: true}
    inputs: [{data: [[1, 2], [3, 4]]}]
    expect: {data: [[4, 6]]}
---
api: torch.cat
cases:
  - name: one-tensor-for-the-list
    inputs: [{shape: [2, 3]}]
  - name: none-in-the-list
    inputs: [[{shape: [2, 3]}, null]]
