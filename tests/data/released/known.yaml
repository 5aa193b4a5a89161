# The keys, facts and functions that format-1/known.yaml leaves out, for wrong-twins.yaml. Each
# condition is a conjunction, so its case fails if one fact changes its meaning.
known:
  - id: stored-tensor-facts
    title: Every fact of a tensor
    reason: &wrong The spec names the wrong C++.
    apis: torch.sin
    when: >
      all(t == inputs[0] and is_tensor(t) and t.shape == [2, 2] and t.ndim == 2 and t.numel == 4
          and t.dtype == 'float32' and t.layout == 'strided' and t.device == 'cpu'
          and t.strides == [1, 2] and t.is_floating and not t.is_complex and not t.is_contiguous
          and t.requires_grad and not t.has_nan and not t.has_inf and t.min == 0.5 and t.max == 3
          and t.values == [0.5, 1, 2, 3] and t.grad.ndim == 2 for t in tensors[:1])
      and len(tensors) > 0
    shows:
      - {aspect: result, what: [values, dtype], where: ^result}
      - {aspect: gradients, what: values, where: input 0}
      - {aspect: effects, what: values}
    example: torch.sin/tensor-facts
    python_torch: ">=2.0"
    libtorch: ">=2.0"
    device: cpu

  - id: stored-case-facts
    title: The facts of a call, and the functions
    reason: *wrong
    apis: [torch.si?]
    when: >
      api == 'torch.sin' and case == 'case-facts' and variant is None and not meta and no_grad
      and calls == 2 and kind(calls) == 'int' and sum(range(4)) == 6 and len(set([1, 1])) == 1
      and min(1, 2) < max(1, 2) < inf
    shows: [{aspect: result, what: values}]
    example: torch.sin/case-facts

  - id: stored-narrowed-items
    title: Covers the small error, and must not cover the large one
    reason: *wrong
    apis: [torch.sin]
    shows:
      - {aspect: result, what: values, within: 0.01, when: &either "'error' in case"}
      - {aspect: result, what: values, when: *either, python_torch: "<2.0"}
      - {aspect: result, what: values, when: *either, libtorch: "<2.0"}
      - {aspect: result, what: values, when: *either, where: elsewhere}
      - {aspect: result, what: values, when: case == 'another'}
    example: torch.sin/small-error

  - &inapplicable
    id: stored-other-device
    title: Must not cover the large error
    reason: *wrong
    apis: [torch.sin]
    when: case == 'large-error'
    shows: [{aspect: result, what: values}]
    example: torch.sin/large-error
    device: cuda
  - {<<: *inapplicable, id: stored-old-python-torch, device: cpu, python_torch: "<2.0"}
  - {<<: *inapplicable, id: stored-old-libtorch, device: cpu, libtorch: "<2.0"}

  # It would be stale, were it not `unstable`.
  - id: stored-unstable
    title: Need not show
    reason: *wrong
    apis: [torch.sin]
    shows: [{aspect: timeout, cpp: never seen}]
    example: torch.sin/small-error
    platform: linux
    unstable: true

  - id: stored-module-facts
    title: The facts of a module
    reason: *wrong
    apis: [torch.nn.ReLU]
    when: mode == 'eval' and method == 'forward' and 'inplace' in given and args.inplace == False
    shows: [{aspect: result, what: values}, {aspect: gradients, what: values}]
    example: torch.nn.ReLU/module-facts

  - id: stored-optimizer-facts
    title: The facts of an optimizer
    reason: *wrong
    apis: [torch.optim.Adam]
    when: >
      steps == 2 and gradients[0][1].values == [2] and groups[1].params == [1]
      and groups[1].options.eps == 0.01 and groups[1].added_after == 1
    shows: [{aspect: result, what: values}, {aspect: state, what: values}]
    example: torch.optim.Adam/optimizer-facts

  - id: stored-scheduler-facts
    title: The facts of a scheduler
    reason: *wrong
    apis: [torch.optim.lr_scheduler.ReduceLROnPlateau]
    when: metrics == [1, 2] and rates == [4]
    shows: [{aspect: missing, what: api, cpp: NoSuchScheduler}]
    example: torch.optim.lr_scheduler.ReduceLROnPlateau/scheduler-facts

gaps:
  - id: stored-absent-api
    title: An API that C++ lacks
    reason: *wrong
    apis: [torch.cos]
    libtorch: ">=2.0"
    python_torch: ">=2.0"

  - id: stored-absent-default
    title: Softmin needs a dim
    reason: Python chooses one from the rank of the input.
    apis: [torch.nn.Softmin]
    defaults: [dim]
