#include "adapter.h"

#include <unordered_map>

namespace parity {
namespace {

std::unordered_map<std::string, Adapter>& adapters_by_key() {
  static std::unordered_map<std::string, Adapter> adapters;
  return adapters;
}

void require_all_read(const Value& arguments) {
  for (const Value& argument : arguments.items) {
    if (!argument.was_read) throw HarnessFault{"the adapter ignored '" + argument.label + "'"};
    if (argument.label == "options") require_all_read(argument);
  }
}

}  // namespace

bool register_adapters(const NamedAdapter* adapters) {
  for (; adapters->key != nullptr; ++adapters) adapters_by_key()[adapters->key] = adapters->adapter;
  return true;
}

Value invoke(const Value& call, std::any receiver) {
  const std::string& key = call["adapter"].text;
  const auto found = adapters_by_key().find(key);
  if (found == adapters_by_key().end()) throw HarnessFault{"no adapter is loaded for " + key};
  Value result = found->second(Arguments(call["arguments"], std::move(receiver)));
  require_all_read(call["arguments"]);
  return result;
}

}  // namespace parity
