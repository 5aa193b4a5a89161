#include "trial.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/view_as_real.h>
#include <c10/core/DefaultDtype.h>
#include <c10/core/GradMode.h>
#include <torch/csrc/autograd/anomaly_mode.h>
#include <torch/csrc/autograd/autograd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "adapter.h"
#include "snapshot.h"

// From ATen/autocast_mode.h, which includes every operator and so is slow to compile.
namespace at::autocast {
TORCH_API void set_autocast_enabled(at::DeviceType, bool);
TORCH_API void set_autocast_dtype(at::DeviceType, at::ScalarType);
TORCH_API void clear_cache();
}  // namespace at::autocast

namespace parity {
namespace {

Trial* current_trial = nullptr;

std::map<std::string, Driver>& drivers() {
  static std::map<std::string, Driver> by_name;
  return by_name;
}

const c10::StorageImpl* storage_of(const at::Tensor& tensor) {
  const at::Tensor holder = tensor.layout() == at::kSparse ? tensor.detach()._values() : tensor;
  return holder.has_storage() ? holder.storage().unsafeGetStorageImpl() : nullptr;
}

// For snapshots of tensors, which hold no floating numbers.
bool is_same(const Value& first, const Value& second) {
  return first.integer == second.integer && first.text == second.text &&
         std::ranges::equal(first.items, second.items, is_same);
}

Value input_afterwards(const Input& input) {
  const at::Tensor& tensor = input.tensor;
  Value seen = Value::of(Value::Kind::Dict);
  seen.set("tensor", snapshot(encode(tensor)));
  seen.set("storage", tensor.has_storage() ? Value::number(tensor.storage().nbytes()) : Value());
  seen.set("grad", tensor.is_leaf() ? snapshot(encode(tensor.grad())) : Value());
  return seen;
}

Value relation_to_inputs(const at::Tensor& result, const std::vector<Input>& inputs) {
  Value same = Value::of(Value::Kind::List), shared = same;
  const auto* storage = storage_of(result);
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (result.is_same(inputs[i].tensor)) same.append(Value::number(i));
    if (storage && storage == storage_of(inputs[i].tensor)) shared.append(Value::number(i));
  }
  return Value::of(Value::Kind::Dict).set("is", same).set("shares", shared);
}

Value state_of(const at::Generator& generator) {
  const at::Tensor state = generator.get_state();
  return Value::bytes(state.const_data_ptr(), state.nbytes());
}

// The weights come with the request, so that two versions of torch cannot draw different ones.
at::Tensor weighted_sum(at::Tensor output, const at::Tensor& weights, int64_t position) {
  if (output.layout() != at::kStrided) output = output.to_dense();
  if (output.is_complex()) output = at::view_as_real(output.resolve_conj());
  const int64_t start = position * 37 % weights.numel();
  const int64_t periods = (start + output.numel()) / weights.numel() + 1;
  const at::Tensor tiled = periods > 1 ? weights.repeat({periods}) : weights;
  const at::Tensor cotangent = tiled.narrow(0, start, output.numel()).view(output.sizes());
  return output.mul(cotangent.to(output.device(), output.scalar_type())).sum();
}

std::vector<at::Tensor> weighted_sums(const std::vector<at::Tensor>& outputs,
                                      const at::Tensor& weights) {
  std::vector<at::Tensor> sums;
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (outputs[i].defined() && outputs[i].requires_grad() && !outputs[i].is_meta())
      sums.push_back(weighted_sum(outputs[i], weights, i));
  }
  return sums;
}

// Makes the gradients anew, since `create_graph` chooses other kernels for them.
std::vector<at::Tensor> second_derivatives(const std::vector<at::Tensor>& sums,
                                           const std::vector<at::Tensor>& leaves,
                                           const at::Tensor& weights) {
  const auto again =
      weighted_sums(torch::autograd::grad(sums, leaves, {}, true, true, true), weights);
  if (again.empty()) return std::vector<at::Tensor>(leaves.size());
  return torch::autograd::grad(again, leaves, {}, std::nullopt, false, true);
}

Value changed_inputs(const std::vector<Input>& inputs, const Value& recorded) {
  Value changed = Value::of(Value::Kind::Dict);
  for (size_t i = 0; i < inputs.size(); ++i) {
    Value now = snapshot(encode(inputs[i].tensor));
    if (!is_same(now, recorded.items[i]["tensor"])) changed.set(c10::str("#", i), std::move(now));
  }
  return changed;
}

void drive_function(Trial& trial) {
  trial.build_nested_modules();
  trial.begin("call");
  const Value result = trial.call([&] { return invoke(trial.request["call"]); });
  trial.record(result);
  trial.differentiate(result);
}

// A returned leaf that is no input, such as a parameter, gets a gradient and gives none.
void differentiate_snippet(Trial& trial, const Value& result) {
  Value outputs = Value::of(Value::Kind::List);
  NamedTensors parameters;
  for (const at::Tensor& tensor : tensors_in(result)) {
    const auto is_it = [&](const Input& input) { return tensor.is_same(input.leaf); };
    const bool is_parameter =
        tensor.requires_grad() && tensor.is_leaf() && std::ranges::none_of(trial.inputs, is_it);
    if (is_parameter)
      parameters.emplace_back(c10::str("returned tensor ", outputs.items.size()), tensor);
    outputs.append(encode(is_parameter ? tensor.detach() : tensor));
  }
  trial.differentiate(outputs, parameters);
}

void drive_snippet(Trial& trial) {
  if (trial.request["defaults_to_float64"].integer)
    c10::set_default_dtype(caffe2::TypeMeta::Make<double>());
  trial.build_nested_modules();
  trial.begin("call");
  const Value result = trial.call([&] { return invoke(trial.request["call"]); });
  trial.record(result);
  differentiate_snippet(trial, result);
}

const bool function_driver = register_driver("function", drive_function);
const bool snippet_driver = register_driver("snippet", drive_snippet);

Value ended(Value observation, const char* outcome, std::string_view message) {
  observation.set("outcome", Value::string(outcome)).set("message", Value::string(message));
  return observation;
}

// Waits for the GPU, which reports a kernel's refusal only then.
void synchronise(const Value& request) {
  if (!request["device"].text.starts_with("cuda")) return;
  const at::Device device(request["device"].text);
  at::detail::getCUDAHooks().deviceSynchronize(device.has_index() ? device.index() : 0);
}

// Turns off what makes two runs of one kernel differ by more than float32's rounding.
void use_exact_kernels() {
  at::globalContext().setAllowTF32CuBLAS(false);
  at::globalContext().setAllowTF32CuDNN(false);
  at::globalContext().setBenchmarkCuDNN(false);
  at::globalContext().setDeterministicCuDNN(true);
}

Value run_driver(Trial& trial) {
  const auto driver = drivers().find(trial.request["driver"].text);
  if (driver == drivers().end())
    throw HarnessFault{"no driver for " + trial.request["driver"].text};
  std::string message;
  try {
    driver->second(trial);
    synchronise(trial.request);
    return ended(std::move(trial.observation), "returned", "");
  } catch (const c10::Error& error) {
    message = error.what_without_backtrace();
  } catch (const std::exception& error) {
    message = error.what();
  }
  trial.observation.set("stage", Value::string(trial.stage));
  return ended(std::move(trial.observation), "raised", message);
}

// A snippet may have left it changed.
void reset_global_state() {
  c10::GradMode::set_enabled(true);
  c10::set_default_dtype(caffe2::TypeMeta::Make<float>());
  for (const auto& [device, dtype] : {std::pair(at::kCPU, at::kBFloat16), {at::kCUDA, at::kHalf}}) {
    at::autocast::set_autocast_enabled(device, false);
    at::autocast::set_autocast_dtype(device, dtype);
  }
  at::autocast::clear_cache();
  at::globalContext().setDeterministicAlgorithms(false, false);
  torch::autograd::AnomalyMode::set_enabled(false);
  if (at::get_num_threads() != 1) at::set_num_threads(1);
}

}  // namespace

Trial::Trial(const Value& request) : request(request) {
  current_trial = this;
  reset_global_state();
  if (request["device"].text.starts_with("cuda")) use_exact_kernels();
  inputs = build_inputs(request);
  for (const Value& seed : request["generators"].items) {
    generators.push_back(at::detail::createCPUGenerator(seed.integer));
  }
}

Trial::~Trial() = default;

Trial& Trial::current() {
  return *current_trial;
}

void Trial::enter(const char* next_stage) {
  synchronise(request);
  stage = next_stage;
  if (request.find("reports_stages")) std::fprintf(stderr, "\x1fstage: %s\n", next_stage);
}

void Trial::begin(const char* next_stage) {
  enter(next_stage);
  at::manual_seed(request["seed"].integer);
}

void Trial::build_nested_modules() {
  begin("construction");
  for (const Value& call : request["modules"].items) nested_modules.push_back(invoke(call).object);
}

Value Trial::call(const std::function<Value()>& once) {
  const c10::AutoGradMode mode(request["grad_enabled"].integer);
  if (request["calls"].integer == 1) return once();
  Value results = Value::of(Value::Kind::List);
  for (int64_t i = 0; i < request["calls"].integer; ++i) results.append(once());
  return results;
}

void Trial::record(const Value& result) {
  synchronise(request);
  Value afterwards = Value::of(Value::Kind::List), aliases = afterwards, states = afterwards;
  for (const Input& input : inputs) afterwards.append(input_afterwards(input));
  for (const at::Tensor& tensor : tensors_in(result))
    aliases.append(relation_to_inputs(tensor, inputs));
  states.append(state_of(at::globalContext().defaultGenerator(at::kCPU)));
  const at::Device device(request["device"].text);
  if (device.is_cuda()) states.append(state_of(at::globalContext().defaultGenerator(device)));
  for (const at::Generator& generator : generators) states.append(state_of(generator));
  observation.set("result", snapshot(result));
  observation.set("inputs", std::move(afterwards));
  observation.set("aliases", std::move(aliases));
  observation.set("generators", std::move(states));
}

void Trial::differentiate(const Value& result, NamedTensors parameters,
                          const ObservedGradient& observed) {
  if (request["cotangent"].is_none()) return;
  enter("backward");
  std::vector<at::Tensor> outputs = tensors_in(result), leaves;
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].is_written) outputs.push_back(inputs[i].tensor);
    if (inputs[i].leaf.defined()) parameters.emplace_back("#" + std::to_string(i), inputs[i].leaf);
  }
  std::erase_if(parameters, [](const auto& named) { return !named.second.requires_grad(); });
  for (const auto& named : parameters) leaves.push_back(named.second);

  const at::Tensor weights = tensor_from_values(request["cotangent"]);
  const std::vector<at::Tensor> sums = weighted_sums(outputs, weights);
  if (sums.empty() || leaves.empty()) return;

  const auto by_name = [&](const std::vector<at::Tensor>& gradients) {
    Value named = Value::of(Value::Kind::Dict);
    for (size_t i = 0; i < leaves.size(); ++i) {
      const std::string& name = parameters[i].first;
      const bool is_observed = observed && gradients[i].defined() && name[0] != '#';
      named.set(name, is_observed ? observed(name, gradients[i]) : encode(gradients[i]));
    }
    return snapshot(named);
  };
  const bool again = request["second_order"].integer;
  observation.set("gradients",
                  by_name(torch::autograd::grad(sums, leaves, {}, again, false, true)));
  observation.set("after_backward", changed_inputs(inputs, observation["inputs"]));
  if (!again) return;
  try {
    observation.set("second_gradients", by_name(second_derivatives(sums, leaves, weights)));
  } catch (const c10::Error& error) {
    observation.set("second_refusal", Value::string(error.what_without_backtrace()));
  } catch (const std::exception& error) {
    observation.set("second_refusal", Value::string(error.what()));
  }
}

bool register_driver(const char* name, Driver driver) {
  drivers()[name] = driver;
  return true;
}

Value observe(const Value& request) {
  Value nothing = Value::of(Value::Kind::Dict);
  try {
    Trial trial(request);
    return run_driver(trial);
  } catch (const Mismatch& absent) {
    return ended(nothing.set("parameter", Value::string(absent.parameter)), "missing",
                 absent.message);
  } catch (const HarnessFault& fault) {
    return ended(nothing, "error", fault.message);
  } catch (const std::exception& error) {
    return ended(nothing, "error", std::string("cannot build the inputs: ") + error.what());
  }
}

}  // namespace parity
