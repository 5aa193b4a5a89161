// Python's numbers and nested lists as the literal that a user writes in `torch::tensor({{1, 2}})`.
#pragma once

#include <torch/detail/TensorDataContainer.h>

#include <bit>
#include <initializer_list>

#include "decode.h"

namespace parity {

// Braces with a length known only at run time. The language offers no way to make them, so this
// relies on the layout that libstdc++ and libc++ share, and checks it.
template <class T>
std::initializer_list<T> braces_around(const std::vector<T>& items) {
  struct {
    const T* begin;
    size_t size;
  } parts{items.data(), items.size()};
  const auto braces = std::bit_cast<std::initializer_list<T>>(parts);
  if (braces.begin() != parts.begin || braces.size() != parts.size) {
    throw HarnessFault{"this standard library lays out std::initializer_list in another way"};
  }
  return braces;
}

template <>
struct Decode<torch::detail::TensorDataContainer> {
  using Literal = torch::detail::TensorDataContainer;

  // Each number has the type that C++ gives its digits: `1` is an int and `1.0` a double.
  static Literal from(const Value& value) {
    if (value.kind == Value::Kind::List) {
      if (value.items.empty()) return Literal();
      return Literal(braces_around(decode_kept<std::vector<Literal>>(value)));
    }
    if (value.kind == Value::Kind::Bool) return decode<bool>(value);
    if (value.kind == Value::Kind::Float) return value.real;
    if (value.has_tag("complex")) return decode<at::Scalar>(value).toComplexDouble();
    if (value.kind != Value::Kind::Int) mismatch(value, "a literal");
    if (std::in_range<int>(value.integer)) return decode<int>(value);
    return value.integer;
  }
};

}  // namespace parity
