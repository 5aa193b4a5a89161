// The port of zoo.py. `fault` plants one mistake.
#pragma once

#include <torch/nn/modules/activation.h>
#include <torch/nn/modules/batchnorm.h>
#include <torch/nn/modules/container/modulelist.h>
#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/rnn.h>

#include <csignal>

namespace zoo::inner {

namespace nn = torch::nn;
using torch::Tensor;

#if 0
struct LeftOut : nn::Module {};
#endif
enum class Colour : int { kRed };
struct Settings {
  double factor = 2;
};

// Its base's forward is right, and its own is not.
struct BentLinear : nn::LinearImpl {
  using LinearImpl::LinearImpl;
  Tensor forward(const Tensor& x) { return LinearImpl::forward(x) * 1.01; }
};

template <int kSize>
struct Scale : nn::Module {
  explicit Scale(const std::string& fault) : fault(fault) {
    gain = register_parameter(fault == "renamed-parameter" ? "gamma" : "gain", torch::ones(kSize));
    offset = register_buffer("offset", torch::arange(kSize) + (fault == "table" ? 1.0 : 0.0));
  }

  Tensor forward(const Tensor& x, int power = 1, std::optional<Tensor> shift = std::nullopt) {
    if (fault == "crash") std::raise(SIGSEGV);
    const Tensor scaled = x * (fault == "detached" ? gain.detach() : gain) + offset;
    if (fault.starts_with("detour-")) {  // The same formula, with fewer digits left.
      const double detour = std::stod(fault.substr(7));
      return (scaled + detour - detour).pow(power);
    }
    return shift ? scaled.pow(power) + *shift : scaled.pow(power);
  }

  std::string fault;
  Tensor gain, offset;
};

struct Mix : nn::Module {
  explicit Mix(Tensor given) : weight(register_parameter("weight", given)) {}
  Tensor forward(const Tensor& x) const { return torch::linear(x, weight); }
  Tensor forward(const Tensor& x, const Tensor& bias) const { return forward(x) + bias; }
  Tensor weight;
};

struct Opaque final : nn::Module {
  Tensor forward(const Tensor& x, Settings settings) { return x * settings.factor; }
};

class Attend : public nn::Module {
 public:
  explicit Attend(const std::string& fault) : fault_(fault) {
    register_module("attention", attention_);
  }

  Tensor forward(Tensor x) {
    const auto turned = [&](Tensor t) { return fault_ == "batch-first" ? t : t.transpose(0, 1); };
    const Tensor in = turned(x), out = turned(std::get<0>(attention_(in, in, in)));
    return fault_ == "no-residual" ? out : x + out;
  }

 private:
  std::string fault_;
  nn::MultiheadAttention attention_{4, 2};
};

struct Zoo : nn::Module {
  explicit Zoo(std::string fault = "", int64_t size = 4);
  std::tuple<Tensor, int64_t> forward(Tensor x);

  std::string fault;
  std::shared_ptr<nn::LinearImpl> first;
  nn::LeakyReLU act{nullptr};
  nn::BatchNorm1d norm{nullptr};
  std::shared_ptr<Scale<4>> scale;
  std::shared_ptr<Opaque> opaque = std::make_shared<Opaque>();
  std::shared_ptr<Attend> attend;
  nn::ModuleList stack;
  nn::LSTM memory{4, 4};
};

}  // namespace zoo::inner
