// The options of a built layer as plain values, to be compared with the Python layer's.
#pragma once

#include <torch/enum.h>
#include <torch/expanding_array.h>

#include <variant>

#include "adapter.h"

namespace parity {

// A tensor, a module or a function is tagged `opaque`.
template <class T>
Value option_value(const T& option) {
  if constexpr (std::is_same_v<T, bool>) {
    return Value::boolean(option);
  } else if constexpr (std::is_integral_v<T>) {
    return Value::number(option);
  } else if constexpr (std::is_floating_point_v<T>) {
    return Value::floating(option);
  } else if constexpr (std::is_same_v<T, std::string>) {
    return Value::string(option);
  } else if constexpr (requires { option.has_value(), *option; }) {
    return option ? option_value(*option) : Value();
  } else if constexpr (requires { option.valueless_by_exception(); }) {
    return std::visit([](const auto& chosen) { return option_value(chosen); }, option);
  } else if constexpr (std::is_empty_v<T>) {
    return Value::string(torch::enumtype::_compute_enum_name{}(option).substr(1));
  } else if constexpr (requires { option->begin(); }) {  // An ExpandingArray.
    return option_value(*option);
  } else if constexpr (Sequence<T>) {
    Value list = Value::of(Value::Kind::List);
    for (const auto& item : option) list.append(option_value(item));
    return list;
  } else {
    return Value::tagged("opaque");
  }
}

// A layer may keep a struct other than its constructor's, or none.
#define PARITY_DESCRIBE(name)                       \
  if constexpr (requires { layer.options.name(); }) \
  described.set(#name, option_value(layer.options.name()))

}  // namespace parity
