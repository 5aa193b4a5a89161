# What torch::stable has beside operators. Their cases run through it as the variant `stable`.
api: torch.Tensor.data_ptr
cases:
  - name: stable-pointers-are-those-of-the-first-element
    frontend: stable
    libtorch: ">=2.10"
    inputs: [{shape: [4], view: [{narrow: [0, 1, 2]}], requires_grad: false}]
    python: |
      return [inputs[0].data_ptr() - inputs[0].untyped_storage().data_ptr()] * 3
    cpp: |
      const auto tensor = to_stable(inputs[0]).value;
      const auto offset = [&](const void* pointer) {
        return static_cast<const char*>(pointer) - static_cast<const char*>(inputs[0].storage().data());
      };
      return std::vector<int64_t>{offset(tensor.data_ptr()), offset(tensor.const_data_ptr()),
                                  offset(tensor.mutable_data_ptr())};
  - name: stable-pointer-of-a-view
    frontend: stable
    inputs: [{shape: [4], view: [{narrow: [0, 1, 2]}], requires_grad: false}]
    python: |
      return inputs[0].data_ptr() - inputs[0].untyped_storage().data_ptr()
    cpp: |
      const auto* start = static_cast<const char*>(inputs[0].storage().data());
      return int64_t(static_cast<const char*>(to_stable(inputs[0]).value.data_ptr()) - start);
---
api: torch.Tensor.get_device
cases:
  - name: stable-index-of-a-defined-tensor
    frontend: stable
    inputs: [{shape: [2], requires_grad: false}]
    python: |
      return inputs[0].get_device(), inputs[0] is not None
    cpp: |
      const auto tensor = to_stable(inputs[0]).value;
      return std::tuple(tensor.get_device_index(), tensor.defined());
---
api: torch.Tensor.untyped_storage
cases:
  - name: stable-has-storage
    frontend: stable
    libtorch: ">=2.14"
    inputs: [{shape: [2], requires_grad: false}]
    python: |
      return torch._C._has_storage(inputs[0])
    cpp: |
      return to_stable(inputs[0]).value.has_storage();
---
api: torch.frombuffer
cases:
  - name: stable-from-blob-with-strides-and-an-offset
    frontend: stable
    libtorch: ">=2.10"
    python: |
      import array
      numbers = torch.frombuffer(array.array("f", [1, 2, 3, 4, 5]), dtype=torch.float32)
      return numbers.as_strided([2, 2], [1, 2], 1).clone()
    cpp: |
      float numbers[] = {1, 2, 3, 4, 5};
      const auto cpu = to_stable(at::Device(at::kCPU)).value;
      const auto tensor = torch::stable::from_blob(numbers, {2, 2}, {1, 2}, cpu, at::kFloat, 1);
      return from_stable(tensor).clone();
    expect: {data: [[2, 4], [3, 5]]}
---
api: torch.arange
cases:
  - name: stable-parallel-for-visits-each-index-once
    frontend: stable
    libtorch: ">=2.10"
    python: |
      return torch.arange(1, 8)
    includes: [ATen/ops/zeros.h]
    cpp: |
      const at::Tensor sums = at::zeros({7}, at::kLong);
      torch::stable::parallel_for(1, 8, 2, [&](int64_t begin, int64_t end) {
        for (int64_t i = begin; i < end; ++i) sums.data_ptr<int64_t>()[i - 1] += i;
      });
      return sums;
---
api: torch.get_num_threads
cases:
  - name: through-the-stable-abi
    frontend: stable
    libtorch: ">=2.10"
    python: |
      return torch.get_num_threads()
    cpp: |
      return torch::stable::get_num_threads();
---
# These results show nothing but their form, so each case says what to expect.
for:
  - {api: torch.empty, inputs: [[2, 3]]}
  - {api: torch.empty_like, inputs: [{shape: [2, 3]}]}
  - {api: torch.Tensor.new_empty, inputs: [{shape: [1]}, [2, 3]]}
  - {api: torch.Tensor.new_zeros, inputs: [{shape: [1]}, [2, 3]]}
api: $api
cases:
  - name: stable-shape-and-dtype
    frontend: stable
    libtorch: ">=2.10"
    inputs: $inputs
    expect: {shape: [2, 3], dtype: float32}
---
api: torch.Tensor.is_cuda
cases:
  - {name: stable-tensor-on-the-cpu, frontend: stable, inputs: [{shape: [2], device: cpu}], expect: false}
