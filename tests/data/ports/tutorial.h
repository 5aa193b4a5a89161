// The port of tutorial.py, in the styles that libtorch's users write. `style` chooses the body.
#pragma once

#include <torch/torch.h>

#include <iostream>
#include <unordered_map>

using namespace torch;
using namespace std;
namespace F = torch::nn::functional;

struct ConvNet : nn::Module {
  ConvNet() : conv(nn::Conv2dOptions(1, 2, 3)), fc(8, 3) {
    register_module("conv", conv);
    register_module("drop", drop);
    register_module("fc", fc);
  }

  Tensor forward(Tensor x) {
    cout << x.sizes() << endl;
    x = F::relu(max_pool2d(drop(conv(x)), 2), F::ReLUFuncOptions(true)).view({-1, 8});
    return log_softmax(fc(torch::dropout(x, 0.25, is_training())), 1);
  }

  nn::Conv2d conv;
  nn::Dropout2d drop;
  nn::Linear fc;
};

struct TaggerImpl : nn::Cloneable<TaggerImpl> {
  TaggerImpl() { reset(); }
  void reset() override {
    embed = register_module("embed", nn::Embedding(nn::EmbeddingOptions(9, 4).max_norm(1)));
    gru = register_module("gru", nn::GRU(nn::GRUOptions(4, 4).batch_first(true)));
    lstm = register_module("lstm", nn::LSTM(4, 4));
  }

  Tensor forward(const Tensor& words) {
    const Tensor x = get<0>(gru(embed(words), torch::ones({1, 2, 4}, embed->weight.options())));
    return get<0>(lstm(x, get<1>(lstm(x))));
  }

  nn::Embedding embed{nullptr};
  nn::GRU gru{nullptr};
  nn::LSTM lstm{nullptr};
};
TORCH_MODULE(Tagger);

struct ChainImpl : nn::SequentialImpl {
  using SequentialImpl::SequentialImpl;
};
TORCH_MODULE(Chain);

struct Residual : nn::Module {
  Tensor forward(Tensor x) { return fc(x) + (shortcut->is_empty() ? x : shortcut->forward(x)); }
  nn::Linear fc = register_module("fc", nn::Linear(4, 4));
  nn::Sequential shortcut = register_module("shortcut", nn::Sequential());
};

// Python's activations take up places in its list, and these do not.
struct Packed : nn::Module {
  Tensor forward(Tensor x) {
    return layers[1]->as<nn::Linear>()->forward(layers[0]->as<nn::Linear>()->forward(x).relu());
  }
  nn::ModuleList layers =
      register_module("layers", nn::ModuleList(nn::Linear(4, 4), nn::Linear(4, 2)));
};

struct Average : nn::Module {
  explicit Average(double decay, bool as_parameter) : decay(decay) {
    mean = register_parameter("mean", torch::zeros(4), false);
    table = as_parameter ? register_parameter("table", torch::ones(4), false)
                         : register_buffer("table", torch::ones(4));
  }

  Tensor forward(Tensor x) noexcept {
    const Tensor centred = x - mean + table;
    mean.lerp_(x.detach().mean(0), decay);
    return centred;
  }

  double decay;
  Tensor mean, table;
};

struct Doubler : nn::Module {
  explicit Doubler(int factor) : factor(factor) {}
  void forward(Tensor& x) { x.mul_(factor); }
  int factor;
};

class Hidden : public nn::Module {
 public:
  Tensor run(Tensor x) { return forward(x); }

 private:
  Tensor forward(Tensor x) { return x.sin(); }
};

struct Facts : nn::Module {
  tuple<int, float, size_t, bool, string, vector<bool>, c10::List<Tensor>,
        c10::Dict<string, Tensor>>
  forward(Tensor x, IntArrayRef shape, float scale, optional<pair<Tensor, Tensor>> state = {},
          torch::Device device = kCPU, Scalar shift = 0, void* cache = nullptr) {
    c10::Dict<string, Tensor> named;
    named.insert("b", x.reshape(shape));
    named.insert("a", state->first * scale);
    return {1,    scale, shape.size(), true, "text", {true, false}, c10::List<Tensor>({x.cos()}),
            named};
  }
};

// Never built, and yet their `forward` is compiled.
struct Abstract : nn::Module {
  virtual Tensor forward(Tensor x) = 0;
};
struct Coder : nn::Module {
  Tensor encode(Tensor x) { return x; }
};
struct Detector : nn::Module {
  struct Box {
    float x, y;
  };
  map<int, vector<Box>> forward(vector<Tensor> images, array<int, 2> size) { return {}; }
};

struct Net : nn::Module {
  Net(string style, string fault = "") : style(style) {
    if (style == "conv") use(make_shared<ConvNet>());
    if (style == "tagger") use(Tagger().ptr());
    if (style == "residual") use(make_shared<Residual>());
    if (style == "packed") use(make_shared<Packed>());
    if (style == "functional")
      use(nn::Sequential(nn::Linear(4, 4), nn::Functional(torch::tanh)).ptr());
    if (style == "stack") use(Chain(nn::Linear(4, 4), nn::Tanh()).ptr());
    if (style == "shared")
      use(nn::Sequential(nn::Dropout(0.5), nn::Dropout(fault == "rate" ? 0.1 : 0.5)).ptr());
    if (style == "average")
      use(make_shared<Average>(fault == "decay" ? 0.5 : 0.1, fault == "kind"));
    if (style == "encoder") {
      const auto layer = nn::TransformerEncoderLayerOptions(4, 2).dim_feedforward(8).dropout(0);
      use(nn::TransformerEncoder(nn::TransformerEncoderOptions(layer, 1)).ptr());
    }
    if (style == "in-place") {
      auto body = register_module("body", make_shared<Doubler>(fault == "factor" ? 3 : 2));
      run = [body](Tensor x) { return body->forward(x = x + 1), x; };
    }
    if (style == "hidden") {
      auto body = register_module("body", make_shared<Hidden>());
      run = [body](Tensor x) { return body->run(x); };
    }
    if (style == "facts") {
      auto body = register_module("body", make_shared<Facts>());
      run = [body](Tensor x) { return get<7>(body->forward(x, {-1}, 0.5, {{x, x}})).at("a"); };
    }
    if (style == "nan") run = [](Tensor x) { return x.sqrt().sum(); };
  }

  template <class Body>
  void use(shared_ptr<Body> body) {
    register_module("body", body);
    run = [body](Tensor x) { return body->forward(x); };
  }

  optional<unordered_map<string, Tensor>> forward(Tensor x) {
    if (style == "nothing") return nullopt;
    const Tensor out = run(x);
    return {{{"out", out}, {"aux", out * out}, {"more", -out}}};
  }

  string style;
  function<Tensor(Tensor)> run;
};
