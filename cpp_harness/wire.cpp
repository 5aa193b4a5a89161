#include "wire.h"

#include <unistd.h>

#include <bit>
#include <cerrno>

namespace parity {
namespace {

using Kind = Value::Kind;

// libtorch ships no msgpack, and the harness may depend on nothing else.
class Unpacker {
 public:
  explicit Unpacker(std::string_view data) : rest_(data) {}

  uint64_t unsigned_of(size_t width) {
    uint64_t value = 0;
    for (unsigned char byte : take(width)) value = value << 8 | byte;
    return value;
  }

  Value next(const std::string& label) {
    Value value = unlabelled(label);
    value.label = label;
    return value;
  }

 private:
  Value unlabelled(const std::string& label) {
    const unsigned type = unsigned_of(1);
    const auto in = [type](unsigned low, unsigned high) { return low <= type && type <= high; };
    if (type <= 0x7f || type >= 0xe0) return Value::number(static_cast<int8_t>(type));
    if (in(0x80, 0x8f)) return dict(type & 0x0f, label);
    if (in(0x90, 0x9f)) return list(type & 0x0f, label);
    if (in(0xa0, 0xbf)) return Value::string(take(type & 0x1f));
    if (type == 0xc0) return {};
    if (in(0xc2, 0xc3)) return Value::boolean(type == 0xc3);
    if (in(0xc4, 0xc6)) {
      const auto data = take(unsigned_of(1 << (type - 0xc4)));
      return Value::bytes(data.data(), data.size());
    }
    if (type == 0xcb) return Value::floating(std::bit_cast<double>(unsigned_of(8)));
    if (in(0xcc, 0xcf)) return Value::number(unsigned_of(1 << (type - 0xcc)));
    if (in(0xd0, 0xd3)) {
      const int unused_bits = 64 - (8 << (type - 0xd0));
      const int64_t shifted = unsigned_of(1 << (type - 0xd0)) << unused_bits;
      return Value::number(shifted >> unused_bits);
    }
    if (in(0xd9, 0xdb)) return Value::string(take(unsigned_of(1 << (type - 0xd9))));
    if (in(0xdc, 0xdd)) return list(unsigned_of(2 << (type - 0xdc)), label);
    if (in(0xde, 0xdf)) return dict(unsigned_of(2 << (type - 0xde)), label);
    throw HarnessFault{"unexpected msgpack type " + std::to_string(type)};
  }

  Value list(size_t size, const std::string& label) {
    Value value = Value::of(Kind::List);
    value.items.reserve(std::min(size, rest_.size()));
    while (size-- > 0) value.append(next(label));
    return value;
  }

  Value dict(size_t size, const std::string& label) {
    Value value = Value::of(Kind::Dict);
    value.items.reserve(std::min(size, rest_.size()));
    while (size-- > 0) {
      const std::string key = next(label).text;
      // The parts of a tagged value go by the name of the whole.
      const bool is_part = !value.keys.empty() && value.keys[0] == "$";
      value.set(key, next(is_part ? label : key));
    }
    return value;
  }

  std::string_view take(size_t size) {
    if (size > rest_.size()) throw HarnessFault{"a frame ends in the middle of a value"};
    const auto taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

void pack_number(std::string& out, uint64_t value, int width) {
  while (width-- > 0) out.push_back(static_cast<char>(value >> 8 * width));
}

void pack_head(std::string& out, unsigned type, uint64_t value, int width) {
  out.push_back(static_cast<char>(type));
  pack_number(out, value, width);
}

void pack_text(std::string& out, unsigned type, const std::string& text) {
  if (text.size() > UINT32_MAX) throw HarnessFault{"a tensor is larger than 4 GiB"};
  pack_head(out, type, text.size(), 4);
  out += text;
}

void pack(std::string& out, const Value& value) {
  switch (value.kind) {
    case Kind::None:
      return pack_head(out, 0xc0, 0, 0);
    case Kind::Bool:
      return pack_head(out, value.integer ? 0xc3 : 0xc2, 0, 0);
    case Kind::Int:
      return pack_head(out, 0xd3, value.integer, 8);
    case Kind::Float:
      return pack_head(out, 0xcb, std::bit_cast<uint64_t>(value.real), 8);
    case Kind::Text:
      return pack_text(out, 0xdb, value.text);
    case Kind::Bytes:
      return pack_text(out, 0xc6, value.text);
    case Kind::List:
    case Kind::Dict:
      pack_head(out, value.kind == Kind::List ? 0xdd : 0xdf, value.items.size(), 4);
      for (size_t i = 0; i < value.items.size(); ++i) {
        if (value.kind == Kind::Dict) pack_text(out, 0xdb, value.keys[i]);
        pack(out, value.items[i]);
      }
      return;
    case Kind::Tensor:
    case Kind::Object:
      throw HarnessFault{"a live object cannot be sent"};
  }
}

template <class Transfer, class Buffer>
bool transfer_all(Transfer transfer, int socket, Buffer& buffer) {
  for (size_t done = 0; done < buffer.size();) {
    const ssize_t count = transfer(socket, buffer.data() + done, buffer.size() - done);
    if (count < 0 && errno == EINTR) continue;
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

}  // namespace

std::optional<Value> read_frame(int socket) {
  std::string length(8, '\0');
  if (!transfer_all(::read, socket, length)) return std::nullopt;
  std::string body(Unpacker(length).unsigned_of(8), '\0');
  if (!transfer_all(::read, socket, body)) return std::nullopt;
  return Unpacker(body).next("");
}

void write_frame(int socket, const Value& value) {
  std::string frame(8, '\0');
  pack(frame, value);
  std::string length;
  pack_number(length, frame.size() - 8, 8);
  frame.replace(0, 8, length);
  if (!transfer_all(::write, socket, frame)) ::_exit(0);
}

}  // namespace parity
