#include "snapshot.h"

#include "encode.h"
#include "names.h"

namespace parity {
namespace {

Value integer_list(at::IntArrayRef numbers) {
  Value list = Value::of(Value::Kind::List);
  list.items.reserve(numbers.size());
  for (int64_t number : numbers) list.append(Value::number(number));
  return list;
}

// A resize can leave a tensor reaching past its storage.
bool is_readable(const at::Tensor& tensor) {
  if (tensor.is_meta()) return false;
  if (tensor.numel() == 0 || tensor._is_zerotensor()) return true;
  int64_t last = tensor.storage_offset();
  for (int64_t dim = 0; dim < tensor.dim(); ++dim)
    last += (tensor.size(dim) - 1) * tensor.stride(dim);
  return (last + 1) * tensor.itemsize() <= tensor.storage().nbytes();
}

Value values_of(const at::Tensor& tensor) {
  if (!is_readable(tensor)) return {};
  const at::Tensor real = tensor._is_zerotensor() ? tensor.clone() : tensor;
  const at::Tensor dense = real.resolve_conj().resolve_neg().cpu().contiguous();
  return Value::bytes(dense.const_data_ptr(), dense.nbytes());
}

Value parts_of(const at::Tensor& tensor) {
  Value parts = Value::of(Value::Kind::Dict);
  const auto add = [&](const char* name, const at::Tensor& part) { parts.set(name, encode(part)); };
  if (tensor.is_quantized()) {
    add("integers", tensor.int_repr());
    add("values", tensor.dequantize());
  } else if (tensor.is_mkldnn()) {
    add("values", tensor.to_dense());
  } else if (tensor.layout() == at::kSparse) {
    add("indices", tensor._indices());
    add("values", tensor._values());
  } else {
    const bool by_row = tensor.layout() == at::kSparseCsr || tensor.layout() == at::kSparseBsr;
    add("compressed_indices", by_row ? tensor.crow_indices() : tensor.ccol_indices());
    add("plain_indices", by_row ? tensor.col_indices() : tensor.row_indices());
    add("values", tensor.values());
  }
  return snapshot(parts);
}

// The fields of `TensorSnapshot` in torch_parity/harness/protocol.py, in their order.
Value tensor_snapshot(const at::Tensor& live) {
  if (live.is_nested()) throw HarnessFault{"nested tensors cannot be observed"};
  const at::Tensor tensor = live.requires_grad() ? live.detach() : live;
  const bool is_strided = tensor.layout() == at::kStrided && !tensor.is_quantized();
  Value fields = Value::of(Value::Kind::List);
  fields.items.reserve(10);
  fields.append(integer_list(tensor.sizes()));
  fields.append(Value::string(name_of(tensor.scalar_type(), dtype_names())));
  fields.append(Value::string(name_of(tensor.layout(), layout_names())));
  fields.append(Value::string(c10::DeviceTypeName(tensor.device().type(), true)));
  fields.append(Value::boolean(live.requires_grad()));
  fields.append(is_strided ? integer_list(tensor.strides()) : Value());
  fields.append(is_strided ? Value::number(tensor.storage_offset()) : Value());
  fields.append(is_strided ? values_of(tensor) : Value());
  fields.append(Value::boolean(is_strided && tensor.is_conj()));
  fields.append(Value::boolean(is_strided && tensor.is_neg()));
  if (!is_strided) {
    const bool is_sparse = !tensor.is_quantized() && !tensor.is_mkldnn();
    fields.append(parts_of(tensor));
    fields.append(is_sparse ? Value::number(tensor.sparse_dim()) : Value());
    fields.append(is_sparse ? Value::number(tensor.dense_dim()) : Value());
    fields.append(tensor.layout() == at::kSparse ? Value::boolean(tensor.is_coalesced()) : Value());
  }
  Value taken = Value::of(Value::Kind::Dict);
  taken.set("$", std::move(fields));
  return taken;
}

}  // namespace

Value snapshot(const Value& value) {
  if (value.kind == Value::Kind::Tensor) {
    try {
      return tensor_snapshot(value.tensor);
    } catch (const c10::Error& error) {
      throw HarnessFault{std::string("cannot observe a tensor: ") + error.what_without_backtrace()};
    }
  }
  if (value.items.empty()) return value;
  Value taken = Value::of(value.kind);
  taken.keys = value.keys;
  taken.items.reserve(value.items.size());
  for (const Value& item : value.items) taken.append(snapshot(item));
  return taken;
}

std::vector<at::Tensor> tensors_in(const Value& value) {
  if (value.kind == Value::Kind::Tensor) return {value.tensor};
  std::vector<at::Tensor> tensors;
  for (const Value& item : value.items) {
    for (at::Tensor& tensor : tensors_in(item)) tensors.push_back(std::move(tensor));
  }
  return tensors;
}

}  // namespace parity
