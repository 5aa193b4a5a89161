// The tree that requests, arguments and observations are made of.
#pragma once

#include <ATen/core/Tensor.h>

#include <any>
#include <string>
#include <string_view>
#include <vector>

namespace parity {

// Neither derives from std::exception, so that neither can be taken for "C++ raised".

// C++ has no way to write this value for this parameter.
struct Mismatch {
  std::string parameter;
  std::string message;
};

// The harness is at fault.
struct HarnessFault {
  std::string message;
};

// What msgpack can hold, plus live tensors and objects, which never travel as such. A dict with the
// key "$" is a tagged value: a dtype, a slice, a reference to an input tensor.
struct Value {
  enum class Kind { None, Bool, Int, Float, Text, Bytes, List, Dict, Tensor, Object };

  Kind kind = Kind::None;
  int64_t integer = 0;
  double real = 0;
  std::string text;
  std::vector<Value> items;
  std::vector<std::string> keys;
  at::Tensor tensor;
  std::any object;
  // The key that this value stands under, for messages.
  std::string label;
  mutable bool was_read = false;

  // Out of line, since every adapter would otherwise compile them again.
  Value();
  Value(const Value&);
  Value(Value&&) noexcept;
  Value& operator=(const Value&);
  Value& operator=(Value&&) noexcept;
  ~Value();

  static Value of(Kind kind);
  static Value boolean(bool value);
  static Value number(int64_t value);
  static Value floating(double value);
  static Value string(std::string_view value);
  static Value bytes(const void* data, size_t size);
  static Value tagged(std::string_view tag);
  static Value holding(std::any object);

  bool is_none() const { return kind == Kind::None; }
  bool has_tag(std::string_view tag) const;
  const Value* find(std::string_view key) const;
  const Value& operator[](std::string_view key) const;
  Value& set(std::string_view key, Value value);
  Value& append(Value value);
};

}  // namespace parity
