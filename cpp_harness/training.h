// Steps an optimizer or a scheduler, and observes every step.
#pragma once

#include <torch/optim.h>

#include "options.h"
#include "packed.h"
#include "snapshot.h"
#include "trial.h"

namespace parity {

using torch::optim::OptimizerParamGroup;
using Plateau = torch::optim::ReduceLROnPlateauScheduler;

template <class Enum>
Enum either(const Value& value, const char* first, const char* second) {
  const auto name = decode<std::string>(value);
  if (name != first && name != second) mismatch(value, c10::str(first, " or ", second));
  return static_cast<Enum>(name == second);
}

template <>
inline Plateau::SchedulerMode Decode<Plateau::SchedulerMode>::from(const Value& value) {
  static_assert(Plateau::min == 0 && Plateau::max == 1);
  return either<Plateau::SchedulerMode>(value, "min", "max");
}

template <>
inline Plateau::ThresholdMode Decode<Plateau::ThresholdMode>::from(const Value& value) {
  static_assert(Plateau::rel == 0 && Plateau::abs == 1);
  return either<Plateau::ThresholdMode>(value, "rel", "abs");
}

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

using SchedulerStep = std::function<void(const Value& metric)>;

template <class Scheduler>
Value scheduling(Scheduler* made) {
  return Value::holding(
      SchedulerStep([scheduler = std::shared_ptr<Scheduler>(made)](const Value& metric) {
        if constexpr (requires { scheduler->step(); }) {
          if (!metric.is_none()) mismatch(metric, "no metric");
          scheduler->step();
        } else {
          scheduler->step(decode<float>(metric));
        }
      }));
}

inline torch::optim::Optimizer& optimizer_of(const Arguments& arguments) {
  return *std::any_cast<torch::optim::Optimizer*>(arguments.receiver());
}

inline Value rates_of(const torch::optim::Optimizer& optimizer) {
  Value rates = Value::of(Value::Kind::List);
  for (const auto& group : optimizer.param_groups()) {
    rates.append(Value::tagged("rate").set("value", Value::floating(group.options().get_lr())));
  }
  return rates;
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

// One value per step. They reach the observation also when a later step throws.
class StepLog {
 public:
  StepLog(Trial& trial, const char* key) : trial_(trial), key_(key) {}
  ~StepLog() {
    if (!steps_.items.empty()) trial_.observation.set(key_, std::move(steps_));
  }

  void add(const Value& value) { steps_.set(trial_.stage, snapshot(value)); }

 private:
  Trial& trial_;
  const char* key_;
  Value steps_ = Value::of(Value::Kind::Dict);
};

inline void drive_optimizer(Trial& trial) {
  const Value& request = trial.request;
  const auto parameters = decode<std::vector<at::Tensor>>(request["parameters"]);
  trial.begin("construction");
  const auto made = std::any_cast<Optimizing>(invoke(request["constructor"]).object);
  trial.begin("call");
  StepLog results(trial, "result"), states(trial, "optimizer");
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

inline void drive_scheduler(Trial& trial) {
  std::vector<OptimizerParamGroup> groups;
  while (groups.size() < trial.request["rates"].items.size()) {
    groups.emplace_back(std::vector{torch::zeros({1}, torch::requires_grad())});
  }
  torch::optim::SGD sgd(groups, torch::optim::SGDOptions(1));
  for (size_t i = 0; i < groups.size(); ++i) {
    sgd.param_groups()[i].options().set_lr(decode<double>(trial.request["rates"].items[i]));
  }
  trial.begin("construction");
  torch::optim::Optimizer* optimizer = &sgd;
  const auto step =
      std::any_cast<SchedulerStep>(invoke(trial.request["constructor"], optimizer).object);
  StepLog results(trial, "result");
  size_t taken = 0;
  for (const Value& metric : trial.request["metrics"].items) {
    trial.stage = c10::str("step ", ++taken);
    sgd.step();
    step(metric);
    results.add(Value::of(Value::Kind::Dict).set("lr", rates_of(sgd)));
  }
}

inline const bool optimizer_driver = register_driver("optimizer", drive_optimizer);
inline const bool scheduler_driver = register_driver("scheduler", drive_scheduler);

}  // namespace parity
