# What each unit of adapters includes. Headers are most of the build, so keep these narrow.
tensor:
  includes:
    [<torch/fft.h>, <torch/special.h>, <torch/types.h>, '"adapter.h"', '"indexing.h"', '"literals.h"']
  namespaces: [torch]
functionals:
  includes: [<torch/nn/functional.h>, <torch/nn/functional/activation.h>, '"options.h"']
  namespaces: [torch, torch::nn::functional]
modules:
  includes: ['"modules.h"']
  namespaces: [torch, torch::nn]
training:
  includes: [<torch/autograd.h>, <torch/nn/init.h>, <torch/nn/utils.h>, '"training.h"']
  namespaces: [torch, torch::autograd, torch::nn::init, torch::nn::utils::rnn, torch::optim]
snippets:
  includes: ['"snippet.h"']
  namespaces: [torch]
layers:
  includes: ['"layers.h"']
  namespaces: [torch, torch::nn]
