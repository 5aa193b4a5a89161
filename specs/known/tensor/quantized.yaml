known:
  - id: quantized-max-pool-defaults-are-too-short
    title: quantized_max_pool3d cannot be called with its default padding and dilation
    reason: >
      The headers give each default as one number, which makes a list of one. Python repeats it for
      each dim. The kernel refuses the short list.
    workaround: Pass one padding and one dilation for each dim.
    harm: low
    source: "aten/src/ATen/native/quantized/cpu/Pooling.cpp: quantized_max_pool3d"
    apis: [torch.quantized_max_pool3d]
    when: case == 'default-padding-and-dilation'
    shows:
      - {aspect: raises, cpp: "Expected 3d padding, got 1"}
    example: torch.quantized_max_pool3d/default-padding-and-dilation

  - id: quantized-max-pool2d-reads-past-its-defaults
    title: quantized_max_pool2d reads past the end of its default padding and dilation
    reason: >
      The headers give each default as a list of one number, where Python repeats it for each dim.
      The kernel reads two without a check, so the call may raise, hang, crash or return another shape.
      A list of one number that the caller gives does the same, in either frontend.
    workaround: Pass one padding and one dilation for each dim.
    harm: low
    source: "aten/src/ATen/native/quantized/cpu/Pooling.cpp: quantized_max_pool2d"
    upstream: https://github.com/pytorch/pytorch/issues/162476
    apis: [torch.quantized_max_pool2d]
    unstable: true
    timeout: 1
    when: >
      case == 'default-padding-and-dilation'
      or 1 in [len(options.kernel_size), len(options.stride), len(options.padding), len(options.dilation)]
    shows:
      - {aspect: raises, cpp: "^raised"}
      - {aspect: result, what: [shape, values]}
      - {aspect: timeout, cpp: no answer}
      - {aspect: crash, cpp: SIGSEGV|SIGBUS|SIGABRT|SIGFPE|ran out of memory}
      - {aspect: raises, python: "^raised", when: len(given) > 0}
      - {aspect: timeout, python: no answer, when: len(given) > 0}
      - {aspect: crash, python: SIGSEGV|SIGBUS|SIGABRT|SIGFPE|ran out of memory, when: len(given) > 0}
    example: torch.quantized_max_pool2d/default-padding-and-dilation
    proof:
      python: |
        return torch.quantized_max_pool2d(torch.quantize_per_tensor(torch.randn(1, 2, 4, 4), 0.125, 64, torch.quint8), [2, 2])
      cpp: |
        const auto q = torch::quantize_per_tensor(torch::randn({1, 2, 4, 4}), 0.125, 64, torch::kQUInt8);
        return torch::quantized_max_pool2d(q, {2, 2}, {}, /*padding=*/{0, 0}, /*dilation=*/{1, 1});

  - id: choose-qparams-never-returns
    title: choose_qparams_optimized does not return for a negative n_bins or an infinite ratio
    reason: >
      The kernel that both frontends share narrows the range by one bin at a time until it is small
      enough. It checks neither argument, and with these the range never gets there.
    workaround: Pass a positive `n_bins` and a finite `ratio`.
    harm: low
    source: "aten/src/ATen/native/quantized/QTensor.cpp: choose_qparams_optimized"
    apis: [torch.choose_qparams_optimized]
    timeout: 0.5
    when: args.n_bins < 0 or args.ratio == inf
    shows:
      - {aspect: timeout, python: no answer}
      - {aspect: timeout, cpp: no answer}
    example: torch.choose_qparams_optimized/narrows-the-range-for-two-bits[n_bins=-1]

  - id: quantize-predicts-a-float
    title: On the meta device, Python's quantize_per_tensor keeps the input's dtype
    reason: Its meta kernel, which is written in Python, does not look at the dtype that was asked for.
    harm: low
    source: "aten/src/ATen/native/quantized/QTensor.cpp: quantize_per_tensor"
    apis: [torch.quantize_per_tensor]
    shows:
      - {aspect: inference, what: dtype, python: "^predicted float32, real q"}
    example: torch.quantize_per_tensor/rounds-and-saturates[meta]

  - id: choose-qparams-ignores-strides
    title: choose_qparams_optimized reads its input as if it were contiguous
    reason: The kernel that both frontends share takes the data pointer, so it reads beyond an expanded tensor.
    harm: low
    source: "aten/src/ATen/native/quantized/QTensor.cpp: choose_qparams_optimized"
    apis: [torch.choose_qparams_optimized]
    unstable: true
    device: cpu
    when: 0 in inputs[0].strides
    shows:
      - {aspect: result, what: values}
    example: torch.choose_qparams_optimized/expanded-input
