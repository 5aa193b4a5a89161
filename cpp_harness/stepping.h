// Helpers for the drivers that take steps.
#pragma once

#include <torch/optim.h>

#include "options.h"
#include "packed.h"
#include "snapshot.h"
#include "trial.h"

namespace parity {

using torch::optim::OptimizerParamGroup;

inline Value rates_of(const torch::optim::Optimizer& optimizer) {
  Value rates = Value::of(Value::Kind::List);
  for (const auto& group : optimizer.param_groups()) {
    rates.append(Value::tagged("rate").set("value", Value::floating(group.options().get_lr())));
  }
  return rates;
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

}  // namespace parity
