// Decoders for the types that options structs are made of.
#pragma once

#include <torch/enum.h>
#include <torch/expanding_array.h>

#include <variant>

#include "adapter.h"
#include "trial.h"

namespace parity {

// The compiler supplies an option's type, through its getter.
#define PARITY_OPTION_TYPE(name) std::remove_cvref_t<decltype(std::declval<Options&>().name())>
#define PARITY_REQUIRED(name) decode<PARITY_OPTION_TYPE(name)>(fields[#name])
#define PARITY_OPTIONAL(name) \
  if (const Value* set = fields.find(#name)) options.name(decode<PARITY_OPTION_TYPE(name)>(*set))

inline const Value& or_no_fields(const Value* fields) {
  static const Value none;
  return fields ? *fields : none;
}

// A list of the wrong length is for libtorch to refuse.
template <size_t D, class T>
struct Decode<torch::ExpandingArray<D, T>> {
  static torch::ExpandingArray<D, T> from(const Value& value) {
    if (value.kind != Value::Kind::List) return decode<T>(value);
    return decode<std::vector<T>>(value);
  }
};

template <size_t D>
struct Decode<torch::ExpandingArrayWithOptionalElem<D>> {
  static torch::ExpandingArrayWithOptionalElem<D> from(const Value& value) {
    if (value.kind != Value::Kind::List) return decode<int64_t>(value);
    return decode<std::vector<std::optional<int64_t>>>(value);
  }
};

template <class... Tensors>
struct Decode<std::function<at::Tensor(Tensors...)>> {
  static std::function<at::Tensor(Tensors...)> from(const Value& value) {
    if (!value.has_tag("function")) mismatch(value, "a function");
    return [&value](Tensors... tensors) {
      Trial::current().callback_arguments = {tensors...};
      return invoke(value).tensor;
    };
  }
};

// "leaky_relu" is kLeakyReLU, and "nearest-exact" is kNearestExact.
inline bool spells(const std::string& python_name, const std::string& tag) {
  const auto letters = [](std::string_view name) {
    std::string kept;
    for (unsigned char c : name) {
      if (std::isalnum(c)) kept.push_back(std::tolower(c));
    }
    return kept;
  };
  return letters(python_name) == letters(tag.substr(1));
}

// An enum is a variant of tags, with at most one other alternative: a padding, a function.
template <class... Alternatives>
struct Decode<std::variant<Alternatives...>> {
  using Variant = std::variant<Alternatives...>;

  static Variant from(const Value& value) {
    std::optional<Variant> chosen;
    std::string tags;
    (choose<Alternatives>(value, chosen, tags), ...);
    if (!chosen) mismatch(value, "one of" + tags);
    return *chosen;
  }

  template <class Alternative>
  static void choose(const Value& value, std::optional<Variant>& chosen, std::string& tags) {
    const bool is_name = value.kind == Value::Kind::Text;
    if constexpr (std::is_empty_v<Alternative>) {
      const std::string tag = torch::enumtype::_compute_enum_name{}(Alternative{});
      tags += " " + tag;
      if (is_name && spells(value.text, tag)) chosen = Alternative{};
    } else if (!is_name) {
      chosen = decode<Alternative>(value);
    }
  }
};

}  // namespace parity
