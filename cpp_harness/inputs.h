// Rebuilds a case's tensors exactly: strides, offsets, shared storage and NaN bits.
#pragma once

#include "value.h"

namespace parity {

struct Input {
  at::Tensor tensor;
  // What gradients are taken for. It is not `tensor` where the call writes to that.
  at::Tensor leaf;
  bool is_written = false;
};

std::vector<Input> build_inputs(const Value& request);

at::ScalarType dtype_of(const Value& described);

// From a `TensorValues` of torch_parity/harness/protocol.py.
at::Tensor tensor_from_values(const Value& values);

}  // namespace parity
