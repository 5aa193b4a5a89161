// Steps an optimizer, and observes every step.
#pragma once

#include "stepping.h"

namespace parity {

// An optimizer, with what only its adapter knows: the types of its options and state.
struct Optimizing {
  std::shared_ptr<torch::optim::Optimizer> optimizer;
  std::function<OptimizerParamGroup(const Value&)> read_group;
  Value (*read_state)(torch::optim::OptimizerParamState&);
};

template <class Optimizer, class Options>
Value optimizing(const Arguments& arguments, Options (*read)(const Value&),
                 Value (*read_state)(torch::optim::OptimizerParamState&)) {
  const auto read_group = [read](const Value& group) {
    auto parameters = decode<std::vector<at::Tensor>>(group["params"]);
    if (group["options"].is_none()) return OptimizerParamGroup(parameters);
    return OptimizerParamGroup(parameters, std::make_unique<Options>(read(group["options"])));
  };
  const Value& request = Trial::current().request;
  std::vector<OptimizerParamGroup> groups;
  for (const Value& group : request["groups"].items) {
    if (group["added_after"].is_none()) groups.push_back(read_group(group));
  }
  const auto parameters = decode<std::vector<at::Tensor>>(request["parameters"]);
  const Options options = read(or_no_fields(arguments.find("options")));
  const auto optimizer = request["groups"].items.empty()
                             ? std::make_shared<Optimizer>(parameters, options)
                             : std::make_shared<Optimizer>(groups, options);
  return Value::holding(Optimizing{optimizer, read_group, read_state});
}

// The gradients of sum(|p|^2), or those that the case gives for this step.
inline at::Tensor evaluate_loss(const std::vector<at::Tensor>& parameters, const Value& given) {
  at::Tensor loss;
  for (const at::Tensor& parameter : parameters) {
    parameter.mutable_grad().reset();
    const at::Tensor term = parameter.abs().square().sum();
    loss = loss.defined() ? loss + term : term;
  }
  if (given.is_none() && loss.defined() && loss.requires_grad()) loss.backward();
  for (size_t i = 0; i < given.items.size(); ++i) {
    if (!given.items[i].is_none())
      parameters.at(i).mutable_grad() = decode<at::Tensor>(given.items[i]).detach().clone();
  }
  return loss;
}

inline void drive_optimizer(Trial& trial) {
  const Value& request = trial.request;
  const auto parameters = decode<std::vector<at::Tensor>>(request["parameters"]);
  trial.begin("construction");
  const auto made = std::any_cast<Optimizing>(invoke(request["constructor"]).object);
  trial.begin("call");
  StepLog results(trial, "steps"), states(trial, "step_states");
  for (size_t step = 0; step < request["steps"].items.size(); ++step) {
    trial.stage = c10::str("step ", step + 1);
    for (const Value& group : request["groups"].items) {
      const Value& added = group["added_after"];
      if (!added.is_none() && added.integer == static_cast<int64_t>(step))
        made.optimizer->add_param_group(made.read_group(group));
    }
    made.optimizer->step([&] { return evaluate_loss(parameters, request["steps"].items[step]); });

    Value result = Value::of(Value::Kind::Dict), state = Value::of(Value::Kind::List);
    result.set("parameters", encode(parameters)).set("lr", rates_of(*made.optimizer));
    for (const at::Tensor& parameter : parameters) {
      const auto kept = made.optimizer->state().find(parameter.unsafeGetTensorImpl());
      const bool has_state = kept != made.optimizer->state().end();
      state.append(has_state ? made.read_state(*kept->second) : Value::of(Value::Kind::Dict));
    }
    results.add(result);
    states.add(state);
  }
}

inline const bool optimizer_driver = register_driver("optimizer", drive_optimizer);

}  // namespace parity
