// Python's names for dtypes, layouts and memory formats. Names travel, since numbers may change
// between the version of torch and that of libtorch.
#pragma once

#include <c10/core/Layout.h>
#include <c10/core/MemoryFormat.h>
#include <c10/core/ScalarType.h>

#include "value.h"

namespace parity {

template <class Enum>
using Names = std::vector<std::pair<std::string, Enum>>;

inline const Names<c10::ScalarType>& dtype_names() {
  static const auto names = [] {
    Names<c10::ScalarType> all;
    for (int number = 0; number < static_cast<int>(c10::ScalarType::Undefined); ++number) {
      const auto dtype = static_cast<c10::ScalarType>(number);
      all.emplace_back(c10::getDtypeNames(dtype).first, dtype);
    }
    return all;
  }();
  return names;
}

inline const Names<c10::Layout>& layout_names() {
  static const Names<c10::Layout> names = {
      {"strided", c10::kStrided},      {"sparse_coo", c10::kSparse},
      {"sparse_csr", c10::kSparseCsr}, {"sparse_csc", c10::kSparseCsc},
      {"sparse_bsr", c10::kSparseBsr}, {"sparse_bsc", c10::kSparseBsc},
      {"_mkldnn", c10::kMkldnn},       {"jagged", c10::kJagged}};
  return names;
}

inline const Names<c10::MemoryFormat>& memory_format_names() {
  static const Names<c10::MemoryFormat> names = {
      {"contiguous_format", c10::MemoryFormat::Contiguous},
      {"preserve_format", c10::MemoryFormat::Preserve},
      {"channels_last", c10::MemoryFormat::ChannelsLast},
      {"channels_last_3d", c10::MemoryFormat::ChannelsLast3d}};
  return names;
}

template <class Enum>
const std::string& name_of(Enum member, const Names<Enum>& names) {
  for (const auto& [name, candidate] : names) {
    if (candidate == member) return name;
  }
  throw HarnessFault{"no Python name for " + c10::str(member)};
}

}  // namespace parity
