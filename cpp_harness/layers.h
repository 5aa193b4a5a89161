// Describes a user's model, and runs it or one of its layers with Python's weights.
// torch_parity/ports/drivers.py does the same in Python.
#pragma once

#include "layer_options.h"
#include "module.h"

namespace parity {

inline std::string type_of(const torch::nn::Module& module) {
  return c10::demangle(typeid(module).name());
}

inline ModulePointer build_model(Trial& trial) {
  const Value& request = trial.request;
  trial.begin("construction");
  const auto model = std::any_cast<ModulePointer>(invoke(request["constructor"]).object);
  if (!request["cast"].is_none()) {
    // `Module::to(dtype)` would convert the integer buffers too.
    for (auto tensors : {model->parameters(), model->buffers()}) {
      for (at::Tensor& tensor : tensors) {
        if (tensor.is_floating_point() || tensor.is_complex())
          tensor.set_data(tensor.data().to(decode<at::ScalarType>(request["cast"])));
      }
    }
  }
  if (request["device"].text != "cpu") model->to(at::Device(request["device"].text));
  model->train(request["training"].integer);
  return model;
}

// Layers share one model, which a restarted server builds again. The whole call gets a new model.
inline ModulePointer model_for(Trial& trial) {
  static std::string kept_as;
  static ModulePointer kept;
  static std::vector<std::pair<at::Tensor, at::Tensor>> first_buffers;
  const std::string& wanted = trial.request["model"].text;
  if (wanted.empty()) return build_model(trial);
  if (wanted != kept_as) {
    kept = build_model(trial);
    kept_as = wanted;
    first_buffers.clear();
    for (const at::Tensor& buffer : kept->buffers())
      first_buffers.emplace_back(buffer, buffer.detach().clone());
  }
  // Those that Python does not save are not copied over, and an earlier call may have changed them.
  for (const auto& [buffer, values] : first_buffers) buffer.set_data(values.clone());
  return kept;
}

inline void describe_tensors(const torch::OrderedDict<std::string, at::Tensor>& named,
                             const char* kind, Value& described) {
  for (const auto& item : named) {
    const at::Tensor& tensor = item.value();
    Value shape = Value::of(Value::Kind::List), facts = Value::of(Value::Kind::Dict);
    for (int64_t size : tensor.sizes()) shape.append(Value::number(size));
    facts.set("kind", Value::string(kind)).set("shape", shape);
    facts.set("dtype", encode(tensor.scalar_type())["name"]);
    facts.set("requires_grad", Value::boolean(tensor.requires_grad()));
    facts.set("identity", Value::number(reinterpret_cast<intptr_t>(tensor.unsafeGetTensorImpl())));
    described.set(item.key(), facts);
  }
}

inline void drive_survey(Trial& trial) {
  const ModulePointer model = build_model(trial);
  Value tensors = Value::of(Value::Kind::Dict), layers = tensors;
  describe_tensors(model->named_parameters(), "parameter", tensors);
  describe_tensors(model->named_buffers(), "buffer", tensors);
  for (const auto& layer : model->named_modules()) {
    const std::string type = type_of(*layer.value());
    Value facts = Value::of(Value::Kind::Dict).set("type", Value::string(type));
    if (const Value* describer = trial.request["describers"].find(type))
      facts.set("options", invoke(*describer, layer.value()));
    layers.set(layer.key(), facts);
  }
  trial.observation.set("tensors", tensors).set("layers", layers);
}

// Those that the call left as they were given are not sent back, since they are large.
inline Value changed_parameters(const torch::nn::Module& model, const Value& pairs) {
  const auto parameters = model.named_parameters();
  Value changed = Value::of(Value::Kind::Dict);
  for (const Value& paired : pairs.items) {
    const at::Tensor* parameter = parameters.find(paired["cpp"].text);
    const Value* given = paired.find("values");
    if (!parameter) continue;
    if (!given || !parameter->equal(tensor_from_snapshot(*given).to(*parameter)))
      changed.set(paired["python"].text, encode(*parameter));
  }
  return snapshot(changed);
}

inline void drive_layer(Trial& trial) {
  const Value& request = trial.request;
  const ModulePointer model = model_for(trial);
  const ModulePointer layer = model->named_modules()[request["layer"].text];
  const auto own_parameters = model->named_parameters(), own_buffers = model->named_buffers();

  NamedTensors parameters;
  for (const Value& paired : request["paired"].items) {
    const at::Tensor* parameter = own_parameters.find(paired["cpp"].text);
    const at::Tensor tensor = parameter ? *parameter : own_buffers[paired["cpp"].text];
    if (const Value* weight = paired.find("values"))
      tensor.data().copy_(tensor_from_snapshot(*weight));
    if (parameter) parameters.emplace_back(paired["python"].text, tensor);
  }

  trial.begin("call");
  const Value result = trial.call([&] { return invoke(request["call"], layer); });
  trial.record(result);
  // Looked up again, since a `forward` may have registered others in their place.
  const auto afterwards = model->named_buffers();
  Value final_buffers = Value::of(Value::Kind::Dict);
  for (const Value& paired : request["paired"].items) {
    if (const at::Tensor* buffer = afterwards.find(paired["cpp"].text))
      final_buffers.set(paired["python"].text, encode(*buffer));
  }
  trial.observation.set("buffers", snapshot(final_buffers));
  trial.observation.set("changed", changed_parameters(*model, request["paired"]));
  // Whether a layer works in place must not affect the gradients that are compared.
  for (Input& input : trial.inputs) input.is_written = false;
  trial.differentiate(result, parameters);
}

// The two containers that can be called. Any other is only a list of names.
template <class Container>
Value forward_one_tensor(const Arguments& arguments) {
  const auto input = decode<at::Tensor>(list_of_size(arguments["inputs"], 1)[0]);
  return encode(dynamic_cast<Container&>(module_of(arguments)).forward(input));
}

inline const NamedAdapter container_adapters[] = {
    {"torch::nn::SequentialImpl", forward_one_tensor<torch::nn::SequentialImpl>},
    {"torch::nn::FunctionalImpl", forward_one_tensor<torch::nn::FunctionalImpl>},
    {}};
inline const bool port_drivers = register_driver("survey", drive_survey) &&
                                 register_driver("layer", drive_layer) &&
                                 register_adapters(container_adapters);

}  // namespace parity
