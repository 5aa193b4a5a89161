#include "inputs.h"

#include <ATen/ops/_sparse_compressed_tensor_unsafe.h>
#include <ATen/ops/_sparse_coo_tensor_unsafe.h>
#include <ATen/ops/empty.h>

#include <cstring>

#include "decode.h"

namespace parity {
namespace {

// From the allocator and not from the frame, so that `resize_` can grow it.
at::Tensor byte_tensor(const std::string& bytes) {
  at::Tensor tensor = at::empty({static_cast<int64_t>(bytes.size())}, at::kByte);
  if (!bytes.empty()) std::memcpy(tensor.mutable_data_ptr(), bytes.data(), bytes.size());
  return tensor;
}

at::Tensor build_tensor(const Value& described, const std::vector<at::Tensor>& storages) {
  const auto shape = decode<std::vector<int64_t>>(described["shape"]);
  if (const Value* parts = described.find("parts")) {
    std::vector<at::Tensor> built;
    for (const Value& part : parts->items) built.push_back(build_tensor(part, storages));
    const auto layout = decode<at::Layout>(described["layout"]);
    const auto options = built.back().options().layout(layout);
    if (layout != at::kSparse) {
      return at::_sparse_compressed_tensor_unsafe(built[0], built[1], built[2], shape, options);
    }
    const bool coalesced = described["coalesced"].integer;
    return at::_sparse_coo_tensor_unsafe(built[0], built[1], shape, options, coalesced);
  }
  const at::Tensor& bytes = storages.at(described["storage"].integer);
  const auto strides = decode<std::vector<int64_t>>(described["strides"]);
  at::Tensor tensor = at::empty({0}, bytes.options().dtype(dtype_of(described)));
  tensor.set_(bytes.storage(), described["offset"].integer, shape, strides);
  tensor._set_conj(described["conj"].integer);
  tensor._set_neg(described["neg"].integer);
  return tensor;
}

}  // namespace

at::ScalarType dtype_of(const Value& described) {
  return decode<at::ScalarType>(Value::tagged("dtype").set("name", described["dtype"]));
}

std::vector<Input> build_inputs(const Value& request) {
  std::vector<at::Tensor> storages;
  for (const Value& storage : request["storages"].items) {
    storages.push_back(byte_tensor(storage["bytes"].text).to(at::Device(storage["device"].text)));
  }
  std::vector<Input> inputs;
  for (const Value& described : request["tensors"].items) {
    Input input{build_tensor(described, storages)};
    const std::string& role = described["role"].text;
    if (role == "leaf") input.leaf = input.tensor.requires_grad_();
    if (role == "written") {
      input.leaf = input.tensor.clone().requires_grad_();
      input.is_written = true;
      // Copying in keeps the strides and the storage, which a clone would not.
      const bool is_strided = input.tensor.layout() == at::kStrided;
      input.tensor = is_strided ? input.tensor.copy_(input.leaf) : input.leaf.clone();
    }
    if (const Value* gradient = described.find("grad")) {
      input.tensor.mutable_grad() = build_tensor(*gradient, storages);
    }
    inputs.push_back(std::move(input));
  }
  return inputs;
}

at::Tensor tensor_from_values(const Value& values) {
  const at::Tensor bytes = byte_tensor(values["data"].text);
  return at::empty({0}, dtype_of(values))
      .set_(bytes.storage(), 0, decode<std::vector<int64_t>>(values["shape"]));
}

}  // namespace parity
