// Frames on a socket: an 8-byte big-endian length, then that many bytes of msgpack.
#pragma once

#include <optional>

#include "value.h"

namespace parity {

// Empty once the other end has closed.
std::optional<Value> read_frame(int socket);
void write_frame(int socket, const Value& value);

}  // namespace parity
