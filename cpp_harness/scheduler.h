// Steps a scheduler over an SGD, and observes every step.
#pragma once

#include "stepping.h"

namespace parity {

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
  StepLog results(trial, "steps");
  size_t taken = 0;
  for (const Value& metric : trial.request["steps"].items) {
    trial.stage = c10::str("step ", ++taken);
    sgd.step();
    step(metric);
    results.add(Value::of(Value::Kind::Dict).set("lr", rates_of(sgd)));
  }
}

inline const bool scheduler_driver = register_driver("scheduler", drive_scheduler);

}  // namespace parity
