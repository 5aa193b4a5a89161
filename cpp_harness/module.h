// Builds, calls and observes a module.
#pragma once

#include <torch/nn/modules.h>

#include "options.h"
#include "packed.h"
#include "snapshot.h"
#include "trial.h"

namespace parity {

using ModulePointer = std::shared_ptr<torch::nn::Module>;

// Through the base class, since a shared_ptr of each module's own type is slow to compile.
inline Value built(torch::nn::Module* module) {
  return Value::holding(ModulePointer(module));
}

inline Value built(ModulePointer module) {
  return Value::holding(std::move(module));
}

template <class Implementation, class Options>
Value built_with(const Value* fields, Options (*read)(const Value&)) {
  if constexpr (std::is_default_constructible_v<Implementation>) {
    if (fields == nullptr) return built(new Implementation());
  }
  return built(new Implementation(read(or_no_fields(fields))));
}

inline torch::nn::Module& module_of(const Arguments& arguments) {
  return *std::any_cast<const ModulePointer&>(arguments.receiver());
}

inline ModulePointer nested_module(const Value& value) {
  if (!value.has_tag("module")) mismatch(value, "a module");
  return std::any_cast<ModulePointer>(Trial::current().nested_modules.at(value["index"].integer));
}

template <class Holder>
  requires std::is_base_of_v<torch::detail::ModuleHolderIndicator, Holder>  // A private base.
struct Decode<Holder> {
  static Holder from(const Value& value) {
    auto module = std::dynamic_pointer_cast<typename Holder::ContainedType>(nested_module(value));
    if (!module) mismatch(value, "a module of another type");
    return Holder(module);
  }
};

// AnyModule needs the concrete type, and each one listed here adds to the build.
template <>
struct Decode<torch::nn::AnyModule> {
  template <class First, class... Rest>
  static torch::nn::AnyModule first_of(const ModulePointer& module) {
    if (auto typed = std::dynamic_pointer_cast<First>(module)) return torch::nn::AnyModule(typed);
    if constexpr (sizeof...(Rest) > 0) return first_of<Rest...>(module);
    throw HarnessFault{module->name() +
                       " cannot be passed as an option; write the case as snippets"};
  }

  static torch::nn::AnyModule from(const Value& value) {
    using namespace torch::nn;
    if (value.is_none()) return {};
    return first_of<LayerNormImpl, GroupNormImpl, BatchNorm1dImpl, LinearImpl, IdentityImpl,
                    TransformerEncoderImpl, TransformerDecoderImpl>(nested_module(value));
  }
};

inline Value state_of(const torch::nn::Module& module) {
  Value state = Value::of(Value::Kind::Dict);
  state.set("parameters", encode(module.named_parameters()));
  state.set("buffers", encode(module.named_buffers()));
  return snapshot(state);
}

// By name, else by position, so that a renamed parameter does not hide what follows.
inline void copy_from_python(const Value& python,
                             const torch::OrderedDict<std::string, at::Tensor>& own) {
  const torch::NoGradGuard no_grad;
  for (size_t i = 0; i < own.size(); ++i) {
    const Value* source = python.find(own[i].key());
    if (source == nullptr && own.size() == python.items.size()) source = &python.items[i];
    if (source == nullptr || source->is_none()) continue;
    const at::Tensor values = tensor_from_values(*source);
    if (values.sizes() == own[i].value().sizes()) own[i].value().data().copy_(values);
  }
}

// As `move_weights` in torch_parity/kinds/module.py.
inline void move_weights(const torch::nn::Module& module) {
  for (const auto& tensors : {module.parameters(), module.buffers()}) {
    for (const at::Tensor& tensor : tensors) {
      const at::Tensor steps = at::arange(tensor.numel()).remainder(5).add(1);
      const at::Tensor shift = tensor.dim() == 0 ? steps : steps.div(16);
      tensor.data().add_(shift.view(tensor.sizes()).to(tensor.options()));
    }
  }
}

inline void drive_module(Trial& trial) {
  const Value& request = trial.request;
  trial.build_nested_modules();
  const auto module = std::any_cast<ModulePointer>(invoke(request["constructor"]).object);
  if (!request["cast"].is_none()) module->to(decode<at::ScalarType>(request["cast"]));
  if (request["device"].text != "cpu") module->to(at::Device(request["device"].text));
  if (!request["training"].integer) module->eval();
  if (request["trained"].integer) move_weights(*module);
  if (!request["reset"].is_none()) invoke(request["reset"], module);
  trial.observation.set("initial", state_of(*module));
  trial.observation.set("next_draw",
                        Value::number(at::randint(1LL << 62, {}, at::kLong).item<int64_t>()));
  if (const Value* python = request.find("weights")) {
    copy_from_python((*python)["parameters"], module->named_parameters());
    copy_from_python((*python)["buffers"], module->named_buffers());
  }

  trial.begin("call");
  const Value result = trial.call([&] { return invoke(request["call"], module); });
  trial.record(result);
  trial.observation.set("final", state_of(*module));
  NamedTensors parameters;
  for (const auto& named : module->named_parameters())
    parameters.emplace_back(named.key(), named.value());
  trial.differentiate(result, parameters);
}

inline const bool module_driver = register_driver("module", drive_module);

}  // namespace parity
