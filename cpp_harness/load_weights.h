// Loads Python's weights into a libtorch module, strictly. It needs libtorch alone.
//
//   torch-parity export weights.pt weights.safetensors --header load_weights.h
//
//   #include "load_weights.h"
//   torch_parity::load_weights(*model, "weights.safetensors");
//
// Part of torch-parity, under the BSD 3-Clause licence.
#pragma once

#include <torch/nn/module.h>
#include <torch/utils.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace torch_parity {
namespace detail {

struct Entry {
  std::string dtype;
  std::vector<int64_t> shape;
  std::vector<int64_t> offsets;
};

// The index of a safetensors file: JSON, of objects, strings and lists of whole numbers.
class IndexReader {
 public:
  explicit IndexReader(const std::string& text) : text_(text) {}

  std::map<std::string, Entry> entries() {
    std::map<std::string, Entry> found;
    each('{', '}', [&] {
      const std::string name = key();
      if (name == "__metadata__") return each('{', '}', [&] { key(), string(); });
      if (found.count(name)) fail();
      Entry& entry = found[name];
      each('{', '}', [&] {
        const std::string field = key();
        if (field == "dtype") return void(entry.dtype = string());
        if (field != "shape" && field != "data_offsets") fail();
        auto& numbers = field == "shape" ? entry.shape : entry.offsets;
        each('[', ']', [&] { numbers.push_back(number()); });
      });
    });
    return found;
  }

 private:
  [[noreturn]] static void fail() { throw std::runtime_error("its index cannot be read"); }

  bool take(char wanted) {
    text_ >> std::ws;
    return text_.peek() == wanted && text_.get();
  }

  template <class Read>
  void each(char opening, char closing, const Read& read) {
    if (!take(opening)) fail();
    if (take(closing)) return;
    do read();
    while (take(','));
    if (!take(closing)) fail();
  }

  // Escapes other than \" and \\ stay as they are, and such a name then matches nothing.
  std::string string() {
    if (!take('"')) fail();
    std::string read;
    for (char next; text_.get(next);) {
      if (next == '"') return read;
      if (next == '\\' && (text_.peek() == '"' || text_.peek() == '\\')) text_.get(next);
      read += next;
    }
    fail();
  }

  std::string key() {
    const std::string name = string();
    if (!take(':')) fail();
    return name;
  }

  int64_t number() {
    int64_t read = 0;
    if (!(text_ >> read) || read < 0) fail();
    return read;
  }

  std::istringstream text_;
};

inline at::ScalarType dtype_named(const std::string& name) {
  static const std::map<std::string, at::ScalarType> dtypes = {
      {"BOOL", at::kBool}, {"U8", at::kByte},    {"I8", at::kChar},         {"I16", at::kShort},
      {"I32", at::kInt},   {"I64", at::kLong},   {"F16", at::kHalf},        {"BF16", at::kBFloat16},
      {"F32", at::kFloat}, {"F64", at::kDouble}, {"C64", at::kComplexFloat}};
  const auto found = dtypes.find(name);
  if (found == dtypes.end()) throw std::runtime_error("the dtype '" + name + "' is not supported");
  return found->second;
}

inline std::map<std::string, at::Tensor> read_tensors(std::ifstream& file) {
  const int64_t size = file.seekg(0, std::ios::end).tellg();
  int64_t index_size = -1;  // Little-endian, as are the tensors.
  file.seekg(0).read(reinterpret_cast<char*>(&index_size), sizeof index_size);
  if (!file || index_size < 0 || index_size > size - 8)
    throw std::runtime_error("it is no safetensors file; `torch-parity export` makes one");
  std::string index(index_size, ' ');
  file.read(index.data(), index_size);

  std::map<std::string, at::Tensor> tensors;
  const int64_t start = 8 + index_size;
  for (const auto& [name, entry] : IndexReader(index).entries()) {
    const at::ScalarType dtype = dtype_named(entry.dtype);
    long double bytes = c10::elementSize(dtype);  // Cannot overflow, whatever the shape says.
    for (int64_t length : entry.shape) bytes *= length;
    if (entry.offsets.size() != 2 || entry.offsets[1] - entry.offsets[0] != bytes)
      throw std::runtime_error("the size of " + name + " does not fit its shape");
    if (entry.offsets[1] > size - start) throw std::runtime_error("it is cut short");
    at::Tensor tensor = tensors[name] = at::empty(entry.shape, dtype);
    file.seekg(start + entry.offsets[0]);
    if (!file.read(static_cast<char*>(tensor.data_ptr()), tensor.nbytes()))
      throw std::runtime_error("reading " + name + " failed");
  }
  return tensors;
}

}  // namespace detail

// Throws std::runtime_error, listing every name, shape and dtype that does not fit; the module is
// then unchanged. `not_in_file` names the module's tensors that Python does not save, such as a
// buffer with `persistent=False`.
inline void load_weights(torch::nn::Module& module, const std::string& path,
                         const std::set<std::string>& not_in_file = {}) {
  std::map<std::string, at::Tensor> saved;
  try {
    std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("it cannot be opened");
    saved = detail::read_tensors(file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error("cannot load " + path + ": " + error.what());
  }

  std::map<std::string, at::Tensor> own;
  for (const auto& named : {module.named_parameters(), module.named_buffers()}) {
    for (const auto& item : named) own[item.key()] = item.value();
  }
  std::ostringstream faults;
  for (const auto& [name, tensor] : own) {
    const auto found = saved.find(name);
    if (found == saved.end()) {
      if (!not_in_file.count(name)) faults << "\n  " << name << " is not in the file";
    } else if (found->second.sizes() != tensor.sizes()) {
      faults << "\n  " << name << " has the shape " << found->second.sizes() << " in the file, and "
             << tensor.sizes() << " in the module";
    } else if (found->second.scalar_type() != tensor.scalar_type()) {
      faults << "\n  " << name << " is " << found->second.scalar_type() << " in the file, and "
             << tensor.scalar_type() << " in the module";
    }
  }
  for (const auto& item : saved) {
    if (!own.count(item.first)) faults << "\n  " << item.first << " is not in the module";
  }
  if (!faults.str().empty())
    throw std::runtime_error(path + " does not fit the module:" + faults.str());

  const torch::NoGradGuard no_grad;
  for (const auto& [name, tensor] : saved) own[name].copy_(tensor);
}

}  // namespace torch_parity
