known:
  - id: nll-loss-unbatched-input
    title: NLLLoss refuses an input without a batch dim
    reason: >
      Both sides call `nll_loss_nd`, which takes a vector of class scores. C++ first makes a check of
      its own for at least two dims.
    workaround: Add a batch dim of 1 to the input and the target, or call `torch::nll_loss_nd`.
    apis: [torch.nn.NLLLoss, torch.nn.functional.nll_loss]
    when: args.input.ndim == 1
    shows:
      - {aspect: raises, cpp: Expected 2 or more dimensions \(got 1\)}
    example: torch.nn.NLLLoss/unbatched-input

  - id: l1-loss-scalar-operand-dtype
    title: L1Loss is not promoted to the wider dtype of a 0-d operand
    reason: >
      Python broadcasts the input and target first, so a 0-d tensor counts fully in type promotion.
      C++ passes them on as they are, and a 0-d tensor yields to one that has dims.
    workaround: Pass both through `torch::broadcast_tensors` first.
    apis: [torch.nn.L1Loss, torch.nn.functional.l1_loss]
    when: (args.input.ndim == 0) != (args.target.ndim == 0) and args.input.dtype != args.target.dtype
    shows:
      - {aspect: result, what: dtype}
      - {aspect: gradients, what: values, within: 0.01, when: "any(t.dtype in ['float16', 'bfloat16'] for t in tensors)"}
    example: torch.nn.L1Loss/scalar-target-of-a-wider-dtype

  - id: smooth-l1-zero-beta
    title: SmoothL1Loss with beta 0 has a gradient where the error is zero, and takes only floats
    reason: >
      Python calls `l1_loss` when beta is 0, whose gradient is 0 where the error is zero or NaN. C++
      keeps the `smooth_l1_loss` kernel, which gives a full-sized gradient at zero and NaN at NaN,
      and refuses integer and complex tensors. Before 2.10 it has no gradient in float16 either.
    workaround: Use `L1Loss` when beta is 0.
    apis: [torch.nn.SmoothL1Loss, torch.nn.functional.smooth_l1_loss]
    when: args.beta == 0
    shows:
      - aspect: gradients
        what: values
        when: >
          args.input.has_nan or args.target.has_nan or (
              any(a == b for a, b in zip(args.input.values, args.target.values))
              if args.input.shape == args.target.shape
              else any(value in args.target.values for value in args.input.values))
      - aspect: raises
        cpp: '"smooth_l1_\w+" not implemented for'
        when: not (args.input.is_floating and args.target.is_floating)
      - {aspect: raises, cpp: "smooth_l1_backward.* not implemented for 'Half'", libtorch: "<2.10"}
    example: torch.nn.SmoothL1Loss/zero-beta-at-zero-error

  - id: triplet-loss-margin-unchecked
    title: The triplet losses accept a margin of 0 or less
    reason: Python requires a positive margin, in the constructors and the functions. C++ has no check.
    workaround: Check that the margin is positive.
    apis: [torch.nn.TripletMargin*Loss, torch.nn.functional.triplet_margin*_loss]
    when: args.margin <= 0
    shows:
      - {aspect: raises, python: margin (must|to) be greater than 0}
    example: torch.nn.TripletMarginLoss/zero-margin

  - id: triplet-with-distance-ranks-unchecked
    title: TripletMarginWithDistanceLoss broadcasts inputs of different ranks
    reason: >
      Python requires the anchor, positive and negative to have the same number of dims. C++ has no
      check, and hands them to the distance function.
    workaround: Check that the three have the same `dim()`.
    apis: &with_distance
      - torch.nn.TripletMarginWithDistanceLoss
      - torch.nn.functional.triplet_margin_with_distance_loss
    when: not args.anchor.ndim == args.positive.ndim == args.negative.ndim
    shows:
      - {aspect: raises, python: expected to have the same number of dimensions}
    example: torch.nn.TripletMarginWithDistanceLoss/positive-of-a-lower-rank

  - id: triplet-with-distance-order-of-terms
    title: TripletMarginWithDistanceLoss rounds differently when distances dwarf the margin
    reason: >
      Python adds the margin to the positive distance and then subtracts the negative one, which
      rounds the margin away when the distances are large. C++ adds the margin last. From 2.14
      `clamp_min` has no gradient at its bound, so a loss that Python rounds to 0 loses that too.
    workaround: Compute in float64, where the two agree. C++'s order is the more accurate.
    apis: *with_distance
    when: >
      args.anchor.dtype != 'float64'
      and any(max(t.max, -t.min) > (100 if t.dtype in ('float32', 'complex64') else 10)
              for t in tensors)
    shows:
      - {aspect: result, what: values, within: 5.0e-7}
      - {aspect: result, what: values, within: 0.02, when: "args.anchor.dtype in ('float16', 'bfloat16')"}
      - aspect: gradients
        what: values
        when: >
          any(abs(positive) == abs(negative) > 1e7 * args.margin
              for positive, negative in zip(args.positive.values, args.negative.values))
        python_torch: ">=2.14"
    example: torch.nn.TripletMarginWithDistanceLoss/margin-far-below-the-distances

  - id: triplet-with-distance-module
    title: TripletMarginWithDistanceLoss cannot own a module as its distance function
    reason: >
      Python takes any callable, and registers a module as a child. The C++ option is a
      `std::function`, so the loss knows nothing of a module behind it.
    workaround: Capture the module in a lambda, and register it in the model that holds the loss.
    apis: *with_distance
    when: "'distance_function' in given"
    shows:
      - {aspect: missing, where: ^distance_function$, cpp: "takes a function, not a value of type module"}
    example: torch.nn.TripletMarginWithDistanceLoss/module-as-distance-function

  - id: loss-clone-shares-weight
    title: A clone of a weighted loss shares its weight with the original
    reason: >
      `clone()` copies the options and calls `reset()`, which registers the options' tensor again, so
      both modules hold one tensor. Python's `deepcopy` copies the buffer.
    workaround: Build the second loss from options that hold `weight.clone()`.
    apis: [torch.nn.NLLLoss]
    when: case == 'copy-has-its-own-weight'
    shows:
      - {aspect: result, what: values}
    example: torch.nn.NLLLoss/copy-has-its-own-weight

  - id: loss-elementwise-mean
    title: The losses have no reduction called elementwise_mean
    reason: Python still takes this deprecated name for `mean`. C++ has no such enum value.
    workaround: Use `torch::kMean`.
    apis: &losses
      - torch.nn.*Loss
      - torch.nn.functional.*_loss
      - torch.nn.functional.*cross_entropy*
      - torch.nn.functional.kl_div
    when: args.reduction == 'elementwise_mean'
    shows:
      - {aspect: missing, where: ^reduction$, cpp: not 'elementwise_mean'}
    example: torch.nn.L1Loss/elementwise-mean

gaps:
  - id: loss-size-average-and-reduce
    title: The losses have no size_average or reduce
    reason: Python keeps these deprecated options, which `reduction` replaced. C++ has only `reduction`.
    workaround: Use `torch::kNone` for `reduce=False`, and `torch::kSum` for `size_average=False`.
    apis: *losses
    options: [size_average, reduce]

  - id: loss-elementwise-weight
    title: l1_loss, mse_loss and huber_loss have no weight
    reason: The weighted forms are written in Python only.
    workaround: >
      Multiply the `torch::kNone` result by the weight. For the mean, divide its sum by the weight's
      sum (`l1_loss`, `mse_loss`) or by the number of elements (`huber_loss`).
    apis: [torch.nn.functional.l1_loss, torch.nn.functional.mse_loss, torch.nn.functional.huber_loss]
    options: [weight]
