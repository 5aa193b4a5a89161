known:
  - id: reflected-operator-in-the-dtype-of-the-tensor
    title: number - tensor, number / tensor and number % tensor do not promote
    reason: >
      ATen/TensorOperators.h fills a tensor like the right operand with the number, and applies the
      operation to it in place. So 7.5 - int_tensor is computed as 7 - int_tensor, a quotient of
      integers cannot be stored, and a number that the dtype cannot hold is refused or overflows.
    workaround: >
      Use `torch::rsub(x, number)`, `x.reciprocal() * number` and `torch::remainder(number, x)`.
    apis: [torch.Tensor.__rsub__, torch.Tensor.__rtruediv__, torch.Tensor.__rmod__]
    when: >
      not is_tensor(inputs[1]) and not inputs[0].is_complex and (
          kind(inputs[1]) == 'complex'
          or (inputs[0].dtype == 'float16' and abs(inputs[1]) > 65504)
          or (kind(inputs[1]) == 'bool' and api == 'torch.Tensor.__rsub__')
          or (not inputs[0].is_floating and (
              kind(inputs[1]) == 'float' or api == 'torch.Tensor.__rtruediv__'
              or inputs[0].dtype == 'bool'
              or (inputs[0].dtype == 'uint8' and abs(inputs[1]) > 255)
              or (inputs[0].dtype == 'int8' and abs(inputs[1]) > 127))))
    shows:
      - {aspect: result, what: [dtype, values]}
      - {aspect: inference, what: dtype}
      - {aspect: raises, cpp: "can't be cast to the desired output type|without overflow"}
      - {aspect: raises, cpp: "not implemented for 'Bool'"}
      - {aspect: raises, python: "Subtraction, the `-` operator, with a bool tensor"}
    example: torch.Tensor.__rsub__/float-and-integer-tensor

  - id: reflected-division-by-a-reciprocal
    title: number / tensor is infinite in Python where 1 / tensor overflows
    reason: Python multiplies the tensor's reciprocal by the number. C++ divides.
    workaround: Write `x.reciprocal() * number` to get Python's result.
    apis: [torch.Tensor.__rtruediv__]
    when: >
      inputs[0].is_floating and any(
          0 < abs(v) < (1.6e-5 if inputs[0].dtype == 'float16' else 3e-39) for v in inputs[0].values)
    shows:
      - {aspect: result, what: values, python: "inf"}
    example: torch.Tensor.__rtruediv__/divisor-whose-reciprocal-overflows

  - id: reflected-division-gradient-rounding
    title: The gradients of a reflected division round differently, which shows in float16 and bfloat16
    reason: >
      Python differentiates a reciprocal and a product, and C++ one quotient. Each rounds after
      every step of its own formula.
    workaround: Write `x.reciprocal() * other` to get Python's gradients.
    apis: [torch.Tensor.__rtruediv__]
    shows:
      - {aspect: gradients, what: values, within: 0.003, when: "inputs[0].dtype == 'float16'"}
      - {aspect: gradients, what: values, within: 0.01, when: "inputs[0].dtype == 'bfloat16'"}
    example: torch.Tensor.__rtruediv__/gradients-in-float16

  - id: reflected-division-by-complex-zero
    title: number / complex zero is NaN in Python, where C++ has an infinite part
    reason: >
      Python multiplies the reciprocal, inf+nanj, by the number, and a complex product spreads the
      NaN to both parts. C++ divides.
    workaround: Write `x.reciprocal() * number` to get Python's result.
    apis: [torch.Tensor.__rtruediv__]
    when: inputs[0].is_complex and not is_tensor(inputs[1]) and 0 in inputs[0].values
    shows:
      - {aspect: result, what: values, python: 'nan\+nanj', cpp: 'inf\+nanj'}
    example: torch.Tensor.__rtruediv__/complex-zero-divisor

  - id: reflected-remainder-derivative
    title: number % tensor can be differentiated only in C++
    reason: >
      Python calls the overload of remainder for a number and a tensor, which has no derivative. C++
      makes a tensor of the number first.
    apis: [torch.Tensor.__rmod__]
    when: not is_tensor(inputs[1])
    shows:
      - {aspect: raises, python: "derivative for aten::remainder is not implemented"}
    example: torch.Tensor.__rmod__/float-and-float-tensor

  - id: bitwise-assignment-of-a-number
    title: "&=, |= and ^= take no number"
    reason: Tensor declares these operators for another tensor only.
    workaround: Use `bitwise_and_`, `bitwise_or_` and `bitwise_xor_`.
    apis: [torch.Tensor.__iand__, torch.Tensor.__ior__, torch.Tensor.__ixor__]
    when: not is_tensor(inputs[1])
    shows:
      - {aspect: missing, cpp: takes Tensor for `other`}
    example: torch.Tensor.__iand__/integer-tensor-and-int

  - id: number-in-place-of-a-tensor
    title: A number cannot stand for a tensor operand
    reason: >
      For arithmetic and `copy_`, Python's argument parser wraps a number in a tensor wherever one is
      expected. C++ takes a number only where an overload has a Scalar.
    workaround: Pass `torch::scalar_tensor(number)` with the dtype that the result should have.
    apis: [torch.add, torch.sub, torch.mul, torch.div, torch.Tensor.__rfloordiv__, torch.Tensor.copy_]
    when: not all(is_tensor(given) for given in inputs[:2])
    shows:
      - {aspect: missing, cpp: "takes Tensor for `(self|other|src)`, not (-?\\d|True|False)"}
    example: torch.div/number-and-tensor

  - id: tensor-in-place-of-a-number
    title: A tensor of one element cannot stand for a number
    reason: Python reads the number out of the tensor. In C++ there is no such conversion.
    workaround: Pass `x.item()`.
    apis: [torch.arange, torch.split, torch.Tensor.split]
    shows:
      - {aspect: missing, cpp: "takes (Scalar|int64_t) for `\\w+`, not \\w+\\[\\]"}
    example: torch.arange/bounds-as-tensors

  - id: arithmetic-with-a-number-into-out
    title: Arithmetic with a number refuses an `out` of another dtype
    reason: >
      Python wraps the number in a tensor, and that overload casts the result. The Scalar overloads
      that C++ picks are generated from the plain forms, and require the result's own dtype.
    workaround: Pass the number as a 0-d tensor.
    apis: [torch.add, torch.sub, torch.mul, torch.div]
    when: is_tensor(args.out) and not is_tensor(inputs[1])
    shows:
      - {aspect: raises, cpp: Expected out tensor to have dtype}
    example: torch.add/number-into-out-of-another-dtype

  - id: subscript-without-indices
    title: index and index_put_ refuse an empty list of indices
    reason: Both check for one; Python's `x[()]` stands for the whole tensor.
    workaround: Pass `{Ellipsis}`.
    apis: [torch.Tensor.__getitem__, torch.Tensor.__setitem__]
    when: inputs[1] == []
    shows:
      - {aspect: raises, cpp: Passing an empty index list}
    example: torch.Tensor.__getitem__/empty-tuple

  - id: assignment-into-a-sparse-tensor
    title: index_put_ on a sparse tensor returns without writing
    reason: >
      Only the Python binding refuses sparse tensors. Selecting from one gives a copy, so C++ writes
      to that copy.
    workaround: Assign to the dense form, or build the sparse tensor anew.
    apis: [torch.Tensor.__setitem__]
    when: inputs[0].layout != 'strided'
    shows:
      - {aspect: raises, python: Cannot assign to a sparse tensor}
    example: torch.Tensor.__setitem__/into-a-sparse-tensor
