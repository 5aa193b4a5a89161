// The port of `blend` in zoo.py, but for the default weight.
#pragma once

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>

inline std::pair<at::Tensor, at::Tensor> blend(const at::Tensor& a, at::Tensor b,
                                               double weight = 0.25,
                                               const std::optional<at::Tensor>& extra = {}) {
  return {a * weight + b * (1 - weight), extra.value_or(a).sum()};
}
