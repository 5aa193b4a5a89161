#pragma once

#include <torch/nn/utils/rnn.h>

#include "decode.h"

namespace parity {

template <>
struct Decode<torch::nn::utils::rnn::PackedSequence> {
  static torch::nn::utils::rnn::PackedSequence from(const Value& value) {
    if (!value.has_tag("packed")) mismatch(value, "a packed sequence");
    const auto parts = decode<std::array<at::Tensor, 4>>(value["parts"]);
    return torch::nn::utils::rnn::PackedSequence(parts[0], parts[1], parts[2], parts[3]);
  }
};

}  // namespace parity
