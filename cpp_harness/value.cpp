#include "value.h"

namespace parity {

Value::Value() = default;
Value::Value(const Value&) = default;
Value::Value(Value&&) noexcept = default;
Value& Value::operator=(const Value&) = default;
Value& Value::operator=(Value&&) noexcept = default;
Value::~Value() = default;

Value Value::of(Kind kind) {
  Value made;
  made.kind = kind;
  return made;
}

Value Value::boolean(bool value) {
  Value made = of(Kind::Bool);
  made.integer = value;
  return made;
}

Value Value::number(int64_t value) {
  Value made = of(Kind::Int);
  made.integer = value;
  return made;
}

Value Value::floating(double value) {
  Value made = of(Kind::Float);
  made.real = value;
  return made;
}

Value Value::string(std::string_view value) {
  Value made = of(Kind::Text);
  made.text = value;
  return made;
}

Value Value::bytes(const void* data, size_t size) {
  Value made = of(Kind::Bytes);
  if (size > 0) made.text.assign(static_cast<const char*>(data), size);
  return made;
}

Value Value::tagged(std::string_view tag) {
  Value made = of(Kind::Dict);
  made.set("$", string(tag));
  return made;
}

Value Value::holding(std::any object) {
  Value made = of(Kind::Object);
  made.object = std::move(object);
  return made;
}

bool Value::has_tag(std::string_view tag) const {
  const Value* found = find("$");
  return found != nullptr && found->text == tag;
}

const Value* Value::find(std::string_view key) const {
  for (size_t i = 0; i < keys.size(); ++i) {
    if (keys[i] == key) {
      items[i].was_read = true;
      return &items[i];
    }
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  if (const Value* found = find(key)) return *found;
  throw HarnessFault{"the request has no '" + std::string(key) + "'"};
}

Value& Value::set(std::string_view key, Value value) {
  keys.emplace_back(key);
  return append(std::move(value));
}

Value& Value::append(Value value) {
  items.push_back(std::move(value));
  return *this;
}

}  // namespace parity
