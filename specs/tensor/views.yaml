for: [{name: T, method: numpy_T}, {name: H, method: matrix_H}]
api: torch.Tensor.${name}
cpp: {name: "Tensor::${method}"}
cases:
  - name: swaps-rows-and-columns
    inputs: [{shape: [2, 3], dtype: complex64}]
    expect: {shape: [3, 2], strides: [1, 3]}
---
for: [{name: real, is: [1, 3]}, {name: imag, is: [2, -4]}]
api: torch.Tensor.${name}
cpp: {name: "torch::${name}"}
cases:
  - name: of-complex-numbers
    inputs: [{data: [1+2j, 3-4j]}]
    expect: {data: $is, strides: [2]}
---
for: [{api: torch.conj, call: "torch::conj(self)"}, {api: torch.Tensor.conj, call: self.conj()}]
api: $api
cpp: {calls: {Tensor self: $call}}
cases:
  - name: of-complex-numbers
    inputs: [{data: [1+2j, 3-4j]}]
    expect: {data: [1-2j, 3+4j]}
