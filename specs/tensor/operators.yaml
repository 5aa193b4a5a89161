# The operators that C++ has too. The dtype variants of these cases cross each kind of number with
# each category of tensor.
for:
  - {name: add, op: "+"}
  - {name: sub, op: "-"}
  - {name: mul, op: "*"}
  - {name: truediv, op: "/"}
  - {name: mod, op: "%"}
  - {name: eq, op: "=="}
  - {name: ne, op: "!="}
  - {name: lt, op: "<"}
  - {name: le, op: "<="}
  - {name: gt, op: ">"}
  - {name: ge, op: ">="}
api: torch.Tensor.__${name}__
cpp:
  calls:
    Tensor self, Tensor other: self ${op} other
    Tensor self, Scalar other: self ${op} other
cases:
  - name: two-tensors
    inputs: [{data: [1.5, -2.0, 3.0]}, {data: [0.5, -2.0, 4.0]}]
  - name: float-tensor-and-float
    inputs: [{data: [1.5, -2.0, 2.5]}, 2.5]
  - for: [{kind: int, number: 3}, {kind: float, number: 2.5}]
    name: integer-tensor-and-${kind}
    inputs: [{data: [2, -7, 3]}, $number]
  - name: integer-tensor-and-bool
    only: [torch.Tensor.__add__, torch.Tensor.__m*, torch.Tensor.__truediv__, "*.__??__"]
    inputs: [{data: [2, -7, 1]}, true]
  - name: integer-tensor-and-complex
    only: ["*.__add__", "*.__sub__", "*.__mul__", "*.__truediv__", "*.__eq__", "*.__ne__"]
    inputs: [{data: [2, -7, 3]}, 3+1j]
  - name: refuses-a-bool
    only: ["*.__sub__"]
    inputs: [{data: [2, -7, 1]}, true]
    raises: Subtraction, the `-` operator, with a bool tensor is not supported
  - name: refuses-a-complex-number
    only: ["*.__mod__", "*.__l?__", "*.__g?__"]
    inputs: [{data: [2, -7, 3]}, 3+1j]
    raises: not implemented for 'Complex
  - name: number-beyond-the-dtype
    inputs: [{data: 200, dtype: uint8}, 300]
  - name: sizes-that-do-not-broadcast
    inputs: [{shape: [2]}, {shape: [3]}]
    raises: must match the size
---
for:
  - {name: add, op: "+"}
  - {name: sub, op: "-"}
  - {name: mul, op: "*"}
  - {name: truediv, op: "/"}
  - {name: mod, op: "%"}
api: torch.Tensor.__r${name}__
cpp:
  calls:
    Tensor self, Tensor other: other ${op} self
    Tensor self, Scalar other: other ${op} self
cases:
  - name: float-and-float-tensor
    inputs: [{data: [1.5, -2.0, 4.0]}, 2.5]
---
for:
  - {name: add, op: "+="}
  - {name: sub, op: "-="}
  - {name: mul, op: "*="}
  - {name: truediv, op: "/="}
api: torch.Tensor.__i${name}__
cpp:
  calls:
    Tensor self, Tensor other: self ${op} other
    Tensor self, Scalar other: self ${op} other
cases:
  - name: two-tensors
    inputs: [{data: [1.5, -2.0, 3.0]}, {data: [0.5, -2.0, 4.0]}]
---
for: [{name: and, op: "&"}, {name: or, op: "|"}, {name: xor, op: "^"}]
api: torch.Tensor.__${name}__
cpp:
  calls:
    Tensor self, Tensor other: self ${op} other
    Tensor self, Scalar other: self ${op} other
cases:
  - name: two-tensors
    inputs: [{data: [12, -7, 0]}, {data: [10, 3, 5]}]
---
for: [{name: and, op: "&"}, {name: or, op: "|"}, {name: xor, op: "^"}]
api: torch.Tensor.__r${name}__
cpp:
  calls:
    Tensor self, Tensor other: other ${op} self
    Tensor self, Scalar other: other ${op} self
cases:
  - name: int-and-integer-tensor
    inputs: [{data: [12, -7, 0]}, 10]
---
for: [{name: and, op: "&="}, {name: or, op: "|="}, {name: xor, op: "^="}]
api: torch.Tensor.__i${name}__
cpp:
  calls:
    Tensor self, Tensor other: self ${op} other
cases:
  - name: two-tensors
    inputs: [{data: [12, -7, 0]}, {data: [10, 3, 5]}]
---
api: torch.Tensor.__neg__
cpp: {calls: {Tensor self: -self}}
cases:
  - name: flips-signs
    inputs: [{data: [1.5, -2.0]}]
    expect: {data: [-1.5, 2]}
---
api: torch.Tensor.__invert__
cpp: {calls: {Tensor self: ~self}}
cases:
  - name: flips-bits
    inputs: [{data: [12, -1]}]
    expect: {data: [-13, 0]}
