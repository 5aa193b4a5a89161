// Turns what libtorch returned into a value. Tensors stay live until the trial observes them.
#pragma once

#include <optional>
#include <ranges>
#include <tuple>

#include "value.h"

namespace parity {

Value encode(const Value& value);
Value encode(const at::Tensor& tensor);
Value encode(const at::Scalar& number);
Value encode(std::string_view text);
Value encode(at::ScalarType dtype);
Value encode(caffe2::TypeMeta dtype);
Value encode(at::Device device);
Value encode(at::Layout layout);
Value encode(at::QScheme scheme);

// A string converts to a Device as readily as to a string_view.
inline Value encode(const std::string& text) {
  return encode(std::string_view(text));
}

template <class T>
concept Sequence = std::ranges::range<T> && !std::convertible_to<T, std::string_view>;

template <class T>
  requires std::is_arithmetic_v<T>
Value encode(T number) {
  if constexpr (std::is_same_v<T, bool> || std::is_floating_point_v<T>)
    return encode(at::Scalar(number));
  else
    return encode(at::Scalar(static_cast<int64_t>(number)));
}

template <class T>
  requires requires(const T& packed) { packed.batch_sizes(); }
Value encode(const T& packed) {
  Value list = Value::of(Value::Kind::List);
  list.append(encode(packed.data())).append(encode(packed.batch_sizes()));
  return list.append(encode(packed.sorted_indices())).append(encode(packed.unsorted_indices()));
}

// What AdaptiveLogSoftmaxWithLoss returns.
template <class T>
  requires requires(const T& both) { both.output, both.loss; }
Value encode(const T& both) {
  return Value::of(Value::Kind::List).append(encode(both.output)).append(encode(both.loss));
}

template <class T>
Value encode(const std::optional<T>& maybe);
template <class... T>
Value encode(const std::tuple<T...>& parts);

// An OrderedDict, such as `named_parameters()`, becomes a dict.
template <Sequence T>
Value encode(const T& elements) {
  constexpr bool is_dict = requires { elements.begin()->key(); };
  Value encoded = Value::of(is_dict ? Value::Kind::Dict : Value::Kind::List);
  for (const auto& element : elements) {
    if constexpr (is_dict)
      encoded.set(element.key(), encode(element.value()));
    else
      encoded.append(encode(element));
  }
  return encoded;
}

template <class T>
Value encode(const std::optional<T>& maybe) {
  return maybe ? encode(*maybe) : Value();
}

template <class... T>
Value encode(const std::tuple<T...>& parts) {
  Value list = Value::of(Value::Kind::List);
  std::apply([&](const auto&... part) { (list.append(encode(part)), ...); }, parts);
  return list;
}

// `return (call(), Returned{})` gives the call's encoded result, or None if it is void: the
// overloaded comma cannot take a void operand, and the built-in one then yields the `Returned`.
struct Returned {
  operator Value() const { return {}; }
};

template <class T>
Value operator,(const T& result, Returned) {
  return encode(result);
}

}  // namespace parity
