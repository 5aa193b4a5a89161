for:
  - {name: bool, type: kBool, dtype: bool}
  - {name: byte, type: kUInt8, dtype: uint8}
  - {name: char, type: kInt8, dtype: int8}
  - {name: short, type: kInt16, dtype: int16}
  - {name: int, type: kInt32, dtype: int32}
  - {name: long, type: kInt64, dtype: int64}
  - {name: half, type: kFloat16, dtype: float16}
  - {name: bfloat16, type: kBFloat16, dtype: bfloat16}
  - {name: float, type: kFloat32, dtype: float32}
  - {name: double, type: kFloat64, dtype: float64}
  - {name: cfloat, type: kComplexFloat, dtype: complex64}
  - {name: cdouble, type: kComplexDouble, dtype: complex128}
api: torch.Tensor.${name}
cpp:
  calls:
    Tensor self: self.to(torch::${type})
    Tensor self, MemoryFormat memory_format: self.to(torch::${type}, false, false, memory_format)
cases:
  - name: from-integers
    options: {memory_format: contiguous_format}
    inputs: [{shape: [2, 3], dtype: int32, view: [{t: []}]}]
    expect: {dtype: $dtype}
---
api: torch.Tensor.type
cpp: {calls: {"Tensor self, ScalarType dtype": self.toType(dtype)}}
cases:
  - name: to-a-dtype
    inputs: [{data: [1, 2]}, float64]
    expect: {data: [1, 2], dtype: float64}
  - name: without-a-dtype
    inputs: [{data: 1}]
---
api: torch.Tensor.cpu
cpp: {calls: {Tensor self: self.cpu()}}
cases:
  - name: keeps-the-values
    inputs: [{data: [1.5, 2.0]}]
    expect: {data: [1.5, 2]}
  - name: with-a-memory-format
    options: {memory_format: contiguous_format}
    inputs: [{data: [1, 2]}]
---
api: torch.Tensor.cuda
cpp: {calls: {Tensor self: self.cuda()}}
cases:
  - name: meta-has-no-values-to-move
    inputs: [{shape: [2], device: meta}]
    raises: true
  - name: with-a-device
    options: {device: cuda, non_blocking: true}
    inputs: [{shape: [2], device: meta}]
---
api: torch.Tensor.contiguous
domains:
  memory_format: [contiguous_format, channels_last, channels_last_3d, preserve_format]
cpp:
  calls:
    Tensor self: self.contiguous()
    Tensor self, MemoryFormat memory_format: self.contiguous(memory_format)
cases:
  - name: from-channels-last
    inputs: [{shape: [2, 3, 2, 2], memory_format: channels_last}]
    expect: {strides: [12, 4, 2, 1]}
---
for:
  - {name: bool, call: self.item<bool>(), is: true}
  - {name: int, call: self.item<int64_t>(), is: -2}
  - {name: float, call: self.item<double>(), is: -2.5}
  - {name: complex, call: "Scalar(self.item<c10::complex<double>>())", is: -2.5+0j}
api: torch.Tensor.__${name}__
cpp: {calls: {Tensor self: $call}}
cases:
  - name: of-one-element
    inputs: [{data: [-2.5]}]
    expect: $is
  - name: of-a-complex-number
    only: ["*.__bool__", "*.__complex__"]
    inputs: [{data: 1+2j}]
  - name: refuses-an-imaginary-part
    only: ["*.__int__", "*.__float__"]
    inputs: [{data: 1+2j}]
    raises: without overflow
  - name: beyond-int64
    only: ["*.__int__"]
    inputs: [{data: 1e30}]
  - name: of-a-large-integer
    inputs: [{data: 9007199254740993}]
  - name: of-several-elements
    inputs: [{data: [1, 2]}]
    raises: true
---
api: torch.Tensor.__len__
cpp: {calls: {Tensor self: self.size(0)}}
cases:
  - name: is-the-first-size
    inputs: [{shape: [3, 2], dtype: int64}]
    expect: 3
  - name: 0-d
    inputs: [{data: 1}]
    raises: len() of a 0-d tensor
---
api: torch.Tensor.to
domains:
  dtype: [float32, int64, complex64]
  device: [cpu, meta]
  copy: [true]
  non_blocking: [true]
  memory_format: [contiguous_format, preserve_format]
inert:
  non_blocking: It decides when a copy between devices ends, not what it holds.
cpp:
  calls:
    # A device converts to TensorOptions.
    Tensor self, Device device, bool non_blocking = false, bool copy = false: >-
      self.to(device, non_blocking, copy)
cases:
  - name: another-dtype
    options: {dtype: float64}
    inputs: [{shape: [2, 3, 2, 2], memory_format: channels_last}]
    expect: {dtype: float64, strides: [12, 1, 6, 3]}
  - name: dtype-by-position
    inputs: [{data: [1, 2]}, float16]
    expect: {dtype: float16}
  - name: device-by-position
    inputs: [{data: [1, 2]}, meta]
  - name: device-and-dtype
    inputs: [{data: [1, 2]}, cpu, int8]
    expect: {dtype: int8}
  - name: like-another-tensor
    inputs: [{data: [1, 2]}, {data: 1, dtype: int8}]
    expect: {dtype: int8}
  - name: nothing-to-change
    inputs: [{data: [1, 2]}]
  - name: copies-when-asked
    options: {copy: true}
    inputs: [{data: [1, 2]}]
---
api: torch.Tensor.item
cases:
  - name: float
    inputs: [{data: [-2.5]}]
    expect: -2.5
  - name: largest-uint64
    inputs: [{data: 18446744073709551615, dtype: uint64}]
    expect: 18446744073709551615
  - name: several-elements
    inputs: [{data: [1, 2]}]
    raises: cannot be converted to Scalar
---
api: torch.Tensor.type_as
cases:
  - name: takes-the-dtype
    inputs: [{data: 3}, {data: 1, dtype: int8}]
    expect: {data: 3, dtype: int8}
