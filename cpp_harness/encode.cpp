#include "encode.h"

#include "names.h"

namespace parity {
namespace {

Value named_value(const char* tag, std::string_view name) {
  return Value::tagged(tag).set("name", Value::string(name));
}

}  // namespace

Value encode(const Value& value) {
  return value;
}

Value encode(const at::Tensor& tensor) {
  if (!tensor.defined()) return {};
  Value value = Value::of(Value::Kind::Tensor);
  value.tensor = tensor;
  return value;
}

// Tagged, since Python holds 1, 1.0 and True to be equal.
Value encode(const at::Scalar& number) {
  if (number.isBoolean())
    return Value::tagged("bool").set("value", Value::boolean(number.toBool()));
  if (number.isFloatingPoint())
    return Value::tagged("float").set("value", Value::floating(number.toDouble()));
  if (number.isComplex()) {
    const auto both = number.toComplexDouble();
    Value parts = Value::of(Value::Kind::List);
    parts.append(Value::floating(both.real())).append(Value::floating(both.imag()));
    return Value::tagged("complex").set("value", parts);
  }
  const bool is_huge = number.type() == at::kUInt64;
  const auto digits = is_huge ? std::to_string(number.toUInt64()) : std::to_string(number.toLong());
  return Value::tagged("int").set("value", Value::string(digits));
}

Value encode(std::string_view text) {
  return Value::string(text);
}

Value encode(at::ScalarType dtype) {
  return named_value("dtype", name_of(dtype, dtype_names()));
}

Value encode(caffe2::TypeMeta dtype) {
  return encode(dtype.toScalarType());
}

Value encode(at::Device device) {
  return named_value("device", device.str());
}

Value encode(at::Layout layout) {
  return named_value("layout", name_of(layout, layout_names()));
}

Value encode(at::QScheme scheme) {
  return named_value("qscheme", c10::toString(scheme));
}

}  // namespace parity
