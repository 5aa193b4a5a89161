# The operators that C++ spells as a method or a function.
for:
  - {name: floordiv, method: floor_divide}
  - {name: ifloordiv, method: floor_divide_}
  - {name: imod, method: remainder_}
  - {name: pow, method: pow}
  - {name: ipow, method: pow_}
api: torch.Tensor.__${name}__
cpp: {name: "Tensor::${method}"}
cases:
  - name: integer-tensor-and-int
    inputs: [{data: [2, -7, 3]}, 3]
  - name: float-tensor-and-float
    inputs: [{data: [1.5, -2.0, 7.0]}, 2.5]
  - name: two-tensors
    inputs: [{data: [2, -7, 3]}, {data: [3, 2, 1]}]
  - name: integer-tensor-and-float
    only: ["*.__floordiv__", "*.__pow__"]
    inputs: [{data: [2, -7, 3]}, 2.5]
---
api: torch.Tensor.__rpow__
cpp:
  calls:
    Tensor self, Tensor other: torch::pow(other, self)
    Tensor self, Scalar other: torch::pow(other, self)
cases:
  - name: float-and-float-tensor
    inputs: [{data: [2.0, -1.0, 0.0]}, 2.5]
    expect: {data: [6.25, 0.4, 1]}
  - for: [{kind: int, number: 2}, {kind: bool, number: true}, {kind: complex, number: 1+1j}]
    name: ${kind}-and-integer-tensor
    inputs: [{data: [2, -1, 0]}, $number]
---
api: torch.Tensor.__rfloordiv__
cpp:
  calls:
    Tensor self, Tensor other: torch::floor_divide(other, self)
cases:
  - name: two-tensors
    inputs: [{data: [2, -2]}, {data: [7, 7]}]
    expect: {data: [3, -4]}
  - name: int-and-integer-tensor
    inputs: [{data: [2, -2]}, 7]
---
for: {name: [lshift, rshift, ilshift, irshift]}
api: torch.Tensor.__${name}__
cpp:
  calls:
    Tensor self, Tensor other: self.__${name}__(other)
    Tensor self, Scalar other: self.__${name}__(other)
cases:
  - name: by-a-number
    inputs: [{data: [12, -7, 1]}, 2]
  - name: by-a-tensor
    inputs: [{data: [12, -7, 1]}, {data: [1, 2, 70]}]
---
for: [{name: rlshift, way: left}, {name: rrshift, way: right}]
api: torch.Tensor.__${name}__
cpp:
  calls:
    Tensor self, Tensor other: torch::bitwise_${way}_shift(other, self)
    Tensor self, Scalar other: torch::bitwise_${way}_shift(other, self)
cases:
  - name: of-a-number
    inputs: [{data: [0, 1, 3]}, 12]
---
api: torch.Tensor.__matmul__
cpp: {name: "Tensor::matmul"}
cases:
  - name: matrix-and-vector
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]]}, {data: [1.0, -1.0]}]
    expect: {data: [-1, -1]}
---
api: torch.Tensor.__rmatmul__
cpp:
  calls:
    Tensor self, Tensor other: other.matmul(self)
cases:
  - name: vector-and-matrix
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]]}, {data: [1.0, -1.0]}]
    expect: {data: [-2, -2]}
---
for: [{name: abs, method: abs, result: [2, 7]}, {name: pos, method: positive, result: [2, -7]}]
api: torch.Tensor.__${name}__
cpp: {name: "Tensor::${method}"}
cases:
  - name: both-signs
    inputs: [{data: [2, -7]}]
    expect: {data: $result}
