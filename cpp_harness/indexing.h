// Python's subscripts as the `TensorIndex` list that `index` and `index_put_` take.
#pragma once

#include <ATen/TensorIndexing.h>

#include "decode.h"

namespace parity {

template <>
struct Decode<at::indexing::TensorIndex> {
  static at::indexing::TensorIndex from(const Value& value) {
    using Bound = std::optional<c10::SymInt>;
    if (value.is_none()) return at::indexing::None;
    if (value.kind == Value::Kind::Bool) return decode<bool>(value);
    if (value.kind == Value::Kind::Int) return value.integer;
    if (value.has_tag("ellipsis")) return at::indexing::Ellipsis;
    if (value.has_tag("tensor")) return decode<at::Tensor>(value);
    if (!value.has_tag("slice")) mismatch(value, "an index");
    const auto bounds = decode<std::array<Bound, 3>>(value["bounds"]);
    return at::indexing::Slice(bounds[0], bounds[1], bounds[2]);
  }
};

}  // namespace parity
