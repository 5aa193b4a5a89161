#pragma once

#include <torch/torch.h>

struct Net : torch::nn::Module {
  explicit Net(int width) : head(register_module("head", torch::nn::Linear(width, 1))) {}
  torch::Tensor forward(const torch::Tensor& x);
  torch::nn::Linear head;
};

inline torch::Tensor twice(const torch::Tensor& x) { return 2 * x; }
