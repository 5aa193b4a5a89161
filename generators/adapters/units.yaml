# What each unit of adapters includes. Headers are most of the build, so keep these narrow.
# The slowest to compile stands first, so that the cores finish together.

# It also has the bundled snippets of all that has no adapter: containers, torch::save.
training:
  includes: [<torch/torch.h>, <fstream>, '"indexing.h"', '"optimizer.h"', '"scheduler.h"']
  namespaces: [torch, torch::autograd, torch::nn::init, torch::nn::utils::rnn, torch::optim]
modules:
  includes: [<torch/autograd.h>, '"module.h"']
  namespaces: [torch, torch::nn]
tensor:
  includes:
    [<torch/fft.h>, <torch/special.h>, <torch/types.h>, '"adapter.h"', '"indexing.h"', '"literals.h"']
  namespaces: [torch]
functionals:
  includes: [<torch/nn/functional.h>, <torch/nn/functional/activation.h>, '"options.h"']
  namespaces: [torch, torch::nn::functional]
layers:
  includes: ['"layers.h"']
  namespaces: [torch, torch::nn]
# It cannot share a file: in 2.9, its headers put another `Tensor` into the global namespace.
stable:
  includes: ['"adapter.h"', '"stable.h"']
  namespaces: []
exported:
  includes: ['"exported.h"']
  namespaces: []
operators:
  includes: ['"operators.h"']
  namespaces: []
user-snippets:
  includes: [<torch/torch.h>, <fstream>, '"indexing.h"', '"options.h"', '"packed.h"']
  namespaces: [torch]
