api: torch.optim.lr_scheduler.StepLR
domains:
  step_size: [1, 3, 7]
  gamma: [0.5, 2.0]
cases:
  - name: decays-every-second-step
    options: {step_size: 2, gamma: 0.5}
    steps: 6

  - name: keeps-the-rate-until-step-size
    options: {step_size: 4}
    steps: 3
    expect: [1.0, 1.0, 1.0]

  - name: gamma-of-one-never-decays
    options: {step_size: 2, gamma: 1.0}
    expect: [1.0, 1.0, 1.0, 1.0, 1.0]

  - name: zero-step-size
    options: {step_size: 0}

  - name: negative-step-size
    options: {step_size: -1}
---
# Rising, falling, flat, negative and non-finite metrics are derived from each case.
api: torch.optim.lr_scheduler.ReduceLROnPlateau
cpp: {name: torch::optim::ReduceLROnPlateauScheduler}
domains:
  mode: [min, max]
  factor: [0.25, 0.5]
  patience: [0, 1]
  threshold: [1e-4, 0.375]
  threshold_mode: [rel, abs]
  cooldown: [0, 2]
  min_lr: [0.375, [0.375]]
  eps: [1e-8, 0.3]
cases:
  - name: halves-on-a-plateau
    options: {factor: 0.5, patience: 1}
    metrics: [4.0, 3.0, 2.5, 2.5, 2.75, 3.0, 3.0, 1.0]
    expect: [1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.25, 0.25]

  - name: nan-factor
    options: {factor: nan}
    metrics: [4.0]

  - name: minimum-by-an-absolute-threshold
    options: {factor: 0.5, patience: 0, threshold: 0.5, threshold_mode: abs}
    metrics: [4.0, 3.25, 3.0, 2.0]
    expect: [1.0, 1.0, 0.5, 0.5]

  - name: maximum-by-a-relative-threshold
    options: {mode: max, factor: 0.5, patience: 0, threshold: 0.5}
    metrics: [4.0, 5.0, 7.0, 7.0]
    expect: [1.0, 0.5, 0.5, 0.25]

  - name: maximum-by-an-absolute-threshold
    options: {mode: max, factor: 0.5, patience: 0, threshold: 0.5, threshold_mode: abs}
    metrics: [4.0, 4.25, 5.0, 3.0]

  - name: maximum-of-negative-metrics
    options: {mode: max, factor: 0.5, patience: 0}
    metrics: [-3.0, -2.0, -1.0]

  - name: default-patience
    options: {factor: 0.5}
    metrics: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]
    expect: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.5]

  - name: floor-per-group
    options: {factor: 0.5, patience: 0, min_lr: [0.375, 0.0]}
    rates: [1.0, 0.5]
    metrics: [1.0, 1.0, 1.0]
    expect: [[1.0, 0.5], [0.5, 0.25], [0.375, 0.125]]

  - name: one-floor-for-two-groups
    options: {factor: 0.5, patience: 0, min_lr: 0.375}
    rates: [1.0, 0.5]
    metrics: [1.0, 1.0]

  - name: empty-list-of-floors
    options: {min_lr: []}
    metrics: [1.0]

  - name: improvement-below-single-precision
    options: {factor: 0.5, patience: 0, threshold: 0.0}
    metrics: [1.0, 0.999999999, 0.999999998]

  - name: seven-reductions-by-a-tenth
    options: {patience: 0}
    metrics: [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0]

  - name: refuses-a-factor-of-one
    options: {factor: 1.0}
    metrics: [1.0]
    raises: Factor should be < 1.0
