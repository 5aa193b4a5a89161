# Questions about dtypes and tensors, each with both answers where it has two.
api: torch.can_cast
cases:
  - {name: integer-to-float, inputs: [int64, float16], expect: true}
  - {name: float-to-integer, inputs: [float16, int64], expect: false}
---
api: torch.promote_types
cases:
  - {name: unsigned-and-signed, inputs: [uint8, int8], expect: int16}
  - {name: two-kinds-of-half, inputs: [float16, bfloat16], expect: float32}
---
api: torch.result_type
cases:
  - {name: two-tensors, inputs: [{data: [1], dtype: uint8}, {data: [1], dtype: int8}], expect: int16}
  - {name: tensor-and-number, inputs: [{data: [1]}, 2.5], expect: float32}
  - {name: number-and-tensor, inputs: [300, {data: [1], dtype: int8}], expect: int8}
  - {name: two-numbers, inputs: [true, 2], expect: int64}
---
for: {api: [torch.is_nonzero, torch.Tensor.is_nonzero]}
api: $api
cases:
  - {name: of-a-number, inputs: [{data: [3]}], expect: true}
  - {name: of-zero, inputs: [{data: 0}], expect: false}
---
for: {api: [torch.is_same_size, torch.Tensor.is_same_size]}
api: $api
cases:
  - {name: same-shape, inputs: [{data: 1}, {data: 2}], expect: true}
  - {name: same-count-in-another-shape, inputs: [{data: 1}, {data: [1]}], expect: false}
---
api: torch.Tensor.is_set_to
cases:
  - {name: itself, inputs: [{data: [1, 2], as: x}, {same: x}], expect: true}
  - {name: an-equal-tensor, inputs: [{data: [1, 2]}, {data: [1, 2]}], expect: false}
---
for: {api: [torch.is_distributed, torch.Tensor.is_distributed, torch.Tensor.is_pinned]}
api: $api
cases:
  - {name: of-a-plain-tensor, inputs: [{data: 3}], expect: false}
---
api: torch.cudnn_is_acceptable
cases:
  - {name: of-a-cpu-tensor, inputs: [{data: [1.5], device: cpu}], expect: false}
---
api: torch.is_vulkan_available
cases:
  - name: in-this-build
---
for: {name: [sym_constrain_range, sym_constrain_range_for_size]}
api: torch.${name}
cases:
  - {name: within-the-range, options: {min: 3, max: 5}, inputs: [4], expect: null}
  - {name: below-the-range, options: {min: 3}, inputs: [2], raises: Invalid value range}
  - {name: above-the-range, options: {max: 5}, inputs: [6], raises: Invalid value range}
