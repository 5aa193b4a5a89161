// The C++ port of block.py.
#pragma once

#include <torch/nn/module.h>
#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/dropout.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/normalization.h>

#include <cmath>

namespace nn = torch::nn;

struct FeedForwardImpl : nn::Module {
  FeedForwardImpl(int64_t width, double rate) {
    expand = register_module("expand", nn::Linear(width, 4 * width));
    register_module("activation", activation);
    contract = register_module("contract", nn::Linear(4 * width, width));
    dropout = register_module("dropout", nn::Dropout(rate));
  }

  torch::Tensor forward(const torch::Tensor& x) { return dropout(contract(activation(expand(x)))); }

  nn::Linear expand{nullptr}, contract{nullptr};
  nn::GELU activation;
  nn::Dropout dropout{nullptr};
};
TORCH_MODULE(FeedForward);

struct TransformerBlockImpl : nn::Module {
  TransformerBlockImpl(int64_t width, int64_t heads, double dropout = 0.1) {
    norm1 = register_module("norm1", nn::LayerNorm(nn::LayerNormOptions({width})));
    attention = register_module("attention", nn::MultiheadAttention(width, heads));
    norm2 = register_module("norm2", nn::LayerNorm(nn::LayerNormOptions({width})));
    feed_forward = register_module("feed_forward", FeedForward(width, dropout));
  }

  torch::Tensor forward(torch::Tensor x, torch::Tensor mask = {}) {
    // libtorch would add a boolean mask to the scores as 0 and 1.
    if (mask.defined()) mask = torch::zeros(mask.sizes(), x.options()).masked_fill(mask, -INFINITY);
    const torch::Tensor normed = norm1(x);
    x = x + std::get<0>(attention(normed, normed, normed, torch::Tensor(), false, mask));
    return x + feed_forward(norm2(x));
  }

  nn::LayerNorm norm1{nullptr}, norm2{nullptr};
  nn::MultiheadAttention attention{nullptr};
  FeedForward feed_forward{nullptr};
};
TORCH_MODULE(TransformerBlock);
