known:
  - id: adaptive-softmax-loss-is-a-number
    title: AdaptiveLogSoftmaxWithLoss returns its loss as a double, which cannot be differentiated
    reason: "`ASMoutput::loss` is a `double`, read from the loss tensor with `item`."
    workaround: Train on `-result.output.mean()`.
    apis: [torch.nn.AdaptiveLogSoftmaxWithLoss]
    when: method == 'forward' and len(inputs) == 2
    shows:
      - {aspect: result, what: structure, where: '\[1\]$', python: '^\w+\[\]', cpp: "^float "}
    recorded: true
    example: torch.nn.AdaptiveLogSoftmaxWithLoss/targets-in-every-cluster

  - id: adaptive-softmax-tail-drawn-in-another-order
    title: AdaptiveLogSoftmaxWithLoss starts from other tail weights under the same seed
    reason: >
      C++ builds the two layers of a cluster as arguments of one call. Their order is left to the
      compiler, and on x86-64 GCC builds the second first.
    workaround: Seed the generator and call `reset_parameters()` on both sides.
    apis: [torch.nn.AdaptiveLogSoftmaxWithLoss]
    when: len(args.cutoffs) > 0
    shows:
      - {aspect: state, what: values, where: '^initial parameters tail\.\d+\.[01]\.weight$'}
    recorded: true
    example: torch.nn.AdaptiveLogSoftmaxWithLoss/log-probabilities
    platform: x86_64

  - id: adaptive-softmax-tail-size-rounding
    title: AdaptiveLogSoftmaxWithLoss can give a cluster one more feature
    reason: >
      Python's `//` floors the exact quotient of in_features and the power of div_value. C++ floors
      the rounded quotient, which is one more where rounding reaches a whole number.
    workaround: Use a div_value that binary floating point holds exactly, such as 4 or 1.5.
    apis: [torch.nn.AdaptiveLogSoftmaxWithLoss]
    when: >
      any(args.in_features // power != args.in_features / power // 1
          for power in [args.div_value, args.div_value * args.div_value][:len(args.cutoffs)])
    shows:
      - {aspect: state, what: shape, where: tail}
      - {aspect: state, what: generator}
      - {aspect: gradients, what: shape, where: tail}
      - {aspect: gradients, what: values, where: ^input 0$|tail}
      - {aspect: result, what: values}
    recorded: true
    example: torch.nn.AdaptiveLogSoftmaxWithLoss/tail-size-from-an-inexact-divisor

  - id: adaptive-softmax-fewer-targets
    title: AdaptiveLogSoftmaxWithLoss ignores the inputs beyond the last target
    reason: C++ does not compare the two batch sizes, and `gather` accepts an index with fewer rows.
    workaround: Check that input and target have the same size in dimension 0.
    apis: [torch.nn.AdaptiveLogSoftmaxWithLoss]
    when: inputs[1].shape[0] < inputs[0].shape[0]
    shows:
      - {aspect: raises, python: same size in the batch dimension}
    example: torch.nn.AdaptiveLogSoftmaxWithLoss/fewer-targets-than-inputs
