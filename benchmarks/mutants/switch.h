// Shares a file with the worker, as probes.py describes.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace parity_mutants {

inline char* shared() {
  static char* const memory = [] {
    const char* path = std::getenv("TORCH_PARITY_PROBES");
    const int file = path ? ::open(path, O_RDWR) : -1;
    void* mapped =
        ::mmap(nullptr, ::lseek(file, 0, SEEK_END), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (mapped == MAP_FAILED) std::abort();
    ::close(file);
    return static_cast<char*>(mapped);
  }();
  return memory;
}

inline bool is_active(int32_t mutant) {
  int32_t active;
  std::memcpy(&active, shared(), sizeof active);
  return active == mutant;
}

inline void reach(int32_t mutant) {
  shared()[sizeof(int32_t) + mutant] = 1;
}

}  // namespace parity_mutants
