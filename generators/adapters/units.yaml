# What each unit of adapters includes. Headers are most of the build, so keep these narrow.
tensor:
  includes:
    [<torch/fft.h>, <torch/special.h>, <torch/types.h>, '"adapter.h"', '"indexing.h"', '"literals.h"']
  namespaces: [torch]
functionals:
  includes: [<torch/nn/functional.h>, <torch/nn/functional/activation.h>, '"options.h"']
  namespaces: [torch, torch::nn::functional]
modules:
  includes: [<torch/autograd.h>, '"modules.h"']
  namespaces: [torch, torch::nn]
# With the snippets of all that has no adapter: containers, torch::save.
training:
  includes: [<torch/torch.h>, <fstream>, '"indexing.h"', '"training.h"']
  namespaces: [torch, torch::autograd, torch::nn::init, torch::nn::utils::rnn, torch::optim]
user-snippets:
  includes: [<torch/torch.h>, <fstream>, '"indexing.h"', '"options.h"', '"packed.h"']
  namespaces: [torch]
layers:
  includes: ['"layers.h"']
  namespaces: [torch, torch::nn]
