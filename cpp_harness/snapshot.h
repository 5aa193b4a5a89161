// Copies out what is compared of a tensor, as torch_parity/harness/snapshot.py does in Python.
#pragma once

#include "value.h"

namespace parity {

// `value` with each live tensor in it replaced by its snapshot.
Value snapshot(const Value& value);

// The live tensors in `value`, depth first.
std::vector<at::Tensor> tensors_in(const Value& value);

}  // namespace parity
