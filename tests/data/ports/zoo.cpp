#include "zoo.h"

namespace zoo::inner {

Zoo::Zoo(std::string planted, int64_t size) : fault(std::move(planted)) {
  TORCH_CHECK(size >= 0 && fault != "refuses", "no such model");
  const auto options = nn::LinearOptions(4, size).bias(fault != "no-bias");
  first = fault == "subclass" ? std::make_shared<BentLinear>(options)
                              : std::make_shared<nn::LinearImpl>(options);
  register_module("first", first);
  const double slope = fault == "slope" ? 0.1 : SLOPE;
  act = register_module("act", nn::LeakyReLU(nn::LeakyReLUOptions().negative_slope(slope)));
  const double momentum = fault == "momentum" ? 0.01 : 0.1;
  norm = register_module("norm", nn::BatchNorm1d(nn::BatchNorm1dOptions(3).momentum(momentum)));
  scale = register_module("scale", std::make_shared<Scale<4>>(fault));
  register_module("opaque", opaque);
  attend =
      register_module(fault == "renamed-block" ? "mix" : "attend", std::make_shared<Attend>(fault));
  const Tensor weight = torch::ones({4, 4});
  stack->push_back(std::make_shared<Mix>(weight));
  stack->push_back(std::make_shared<Mix>(fault == "untied" ? weight.clone() : weight));
  register_module("stack", stack);
  register_module("memory", memory);
  if (fault == "extra") register_buffer("steps", torch::zeros(1));
  if (fault == "dtype") norm->num_batches_tracked.set_data(torch::tensor(0, torch::kInt32));
  if (fault == "shape") scale->gain.set_data(torch::ones({1, 4}));
}

std::tuple<Tensor, int64_t> Zoo::forward(Tensor x) {
  if (fault == "writes-to-input") x = x.mul_(2) / 2;
  x = fault == "subclass" ? static_cast<BentLinear&>(*first).forward(x) : first->forward(x);
  x = scale->forward(norm(act(x)), 2);
  x = attend->forward(opaque->forward(x, {fault == "unchecked" ? 3.0 : 2.0}));
  for (const auto& layer : *stack) x = layer->as<Mix>()->forward(x);
  return {std::get<0>(memory(x)), stack->size()};
}

}  // namespace zoo::inner
