// What every emitted unit includes. A unit is a shared library that registers its adapters.
#pragma once

#include "decode.h"
#include "encode.h"
#include "value.h"

namespace parity {

using Adapter = Value (*)(const Arguments&);

struct NamedAdapter {
  const char* key;
  Adapter adapter;
};

// `adapters` ends with an empty entry.
bool register_adapters(const NamedAdapter* adapters);

// Makes the call `{adapter, arguments}`, and checks that the adapter read every argument.
Value invoke(const Value& call, std::any receiver = {});

}  // namespace parity
