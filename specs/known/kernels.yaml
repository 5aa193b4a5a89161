# Operators that check less than the functionals and modules above them. Most are one kernel behind
# both frontends, and differ only by what lies in memory.
known:
  - id: quantized-max-pool-defaults-are-too-short
    title: quantized_max_pool2d and 3d cannot be called with their default padding and dilation
    reason: >
      The headers give each default as one number, which makes a list of one. Python repeats it for
      each dim. The 3d kernel refuses the short list, and the 2d kernel reads past its end, so it
      may raise or hang.
    workaround: Pass one padding and one dilation for each dim.
    apis: [torch.quantized_max_pool3d]
    when: case == 'default-padding-and-dilation'
    shows:
      - {aspect: raises, cpp: "Expected 3d padding, got 1"}
    example: torch.quantized_max_pool3d/default-padding-and-dilation

  - id: lstm-operator-trusts-its-shapes
    title: torch.lstm reads and writes out of bounds when its shapes disagree
    reason: >
      The oneDNN kernel that both frontends share takes all sizes from the input and the width of
      the state, and lays them over the weights and states unchecked. The LSTM modules check the input
      and the state before the call, and float64 takes another kernel.
    workaround: Use `torch::nn::LSTM`, or check the shapes first.
    apis: [torch.lstm]
    unstable: true
    device: cpu
    when: >
      inputs[0].dtype in ['float32', 'bfloat16', 'float16'] and not is_tensor(inputs[1])
      and (inputs[0].ndim != 3
           or any(h.shape[1:] != [inputs[0].shape[0 if args.batch_first else 1], inputs[1][0].shape[-1]]
                  for h in inputs[1])
           or inputs[2][0].shape != [4 * inputs[1][0].shape[-1], inputs[0].shape[-1]]
           or inputs[2][1].shape != [4 * inputs[1][0].shape[-1], inputs[1][0].shape[-1]])
    shows:
      - {aspect: crash, python: SIGSEGV|SIGABRT}
      - {aspect: crash, cpp: SIGSEGV|SIGABRT}
    example: torch.lstm/weight-with-too-few-rows

  - id: recurrent-operator-with-too-few-gates
    title: torch.gru and torch.lstm can crash on a weight or a state of the wrong shape
    reason: >
      The CPU cells that both frontends share cut dim 1 of a projection into one chunk per gate, and
      use them without counting. A GRU's input weight of 1, 2 or 4 rows gives too few, and so can an
      LSTM's state with an extra dim, which puts the batch in dim 1.
    workaround: Use `torch::nn::GRU` and `torch::nn::LSTM`, or check the shapes first.
    apis: [torch.gru, torch.lstm]
    unstable: true
    device: cpu
    when: >
      inputs[-1][0].shape[0] in [1, 2, 4] if api == 'torch.gru'
      else any(state.ndim == 4 for state in inputs[-2])
    shows:
      - {aspect: crash, python: SIGSEGV|SIGABRT|SIGBUS}
      - {aspect: crash, cpp: SIGSEGV|SIGABRT|SIGBUS}
    example: torch.gru/one-layer[input2.0:broadcast]

  - id: max-pool-backward-of-an-empty-window
    title: The gradient of max pooling is written out of bounds if a window skips the whole input
    reason: >
      A window that starts in the padding can step over an input that is shorter than the dilation.
      The CPU kernel that both frontends share then gives -inf and an index beyond the input, and the
      backward pass adds to that element.
    workaround: With padding, keep the dilation within the input's size.
    apis: ["torch.max_pool[123]d", torch.max_pool1d_with_indices]
    unstable: true
    device: cpu
    when: >
      inputs[0].requires_grad and not no_grad and max(listed(args.padding)) > 0
      and max(listed(args.dilation)) > min(inputs[0].shape[-3 if '3d' in api else -2 if '2d' in api else -1:])
    shows:
      - {aspect: crash, python: SIGSEGV|SIGABRT|SIGBUS}
      - {aspect: crash, cpp: SIGSEGV|SIGABRT|SIGBUS}
    example: torch.max_pool2d/window-skips-the-whole-input

  - id: grid-sampler-backward-at-nan
    title: The gradient of bilinear grid sampling kills the process if the grid has a NaN
    reason: >
      With border or reflection padding, the 2-D CPU kernel that both frontends share takes every
      coordinate to be inside the image. The forward pass clamps a NaN, and the backward pass makes
      an index of it.
    workaround: Pass the grid through `nan_to_num`, or pad with zeros.
    apis: [torch.grid_sampler]
    unstable: true
    device: cpu
    when: >
      inputs[0].ndim == 4 and inputs[1].has_nan and not no_grad
      and args.interpolation_mode == 0 and args.padding_mode in [1, 2]
    shows:
      - {aspect: crash, python: SIGSEGV|SIGBUS}
      - {aspect: crash, cpp: SIGSEGV|SIGBUS}
    example: torch.grid_sampler/inside-and-beyond-the-image[input1:nan]

  - id: embedding-bag-operator-without-bags
    title: torch.embedding_bag can crash when its only offset is the last one
    reason: >
      With include_last_offset one offset means no bags. The CPU kernel that both frontends share
      still assigns every index to the first bag.
    workaround: Give at least two offsets with include_last_offset.
    apis: [torch.embedding_bag]
    unstable: true
    device: cpu
    when: args.include_last_offset and inputs[2].numel == 1 and inputs[1].numel > 0
    shows:
      - {aspect: crash, python: SIGSEGV|SIGABRT|SIGBUS}
      - {aspect: crash, cpp: SIGSEGV|SIGABRT|SIGBUS}
    example: torch.embedding_bag/averages-two-bags[input2:broadcast]

  - id: embedding-bag-operator-unknown-mode
    title: torch.embedding_bag crashes on a mode that does not exist
    reason: >
      The CPU kernel that both frontends share takes the maximum for any mode but 0 and 1, and prepares
      for that only if the mode is 2. 2.9.1 has no check of the mode, and 2.13.0 has one.
    workaround: Use `torch::nn::functional::embedding_bag`, which takes the mode by name.
    apis: [torch.embedding_bag]
    unstable: true
    device: cpu
    when: args.mode not in [None, 0, 1, 2]
    shows:
      - {aspect: crash, python: SIGSEGV, python_torch: "<2.13"}
      - {aspect: crash, cpp: SIGSEGV, libtorch: "<2.13"}
    example: torch.embedding_bag/averages-two-bags[mode=-1]

  - id: embedding-bag-operator-predicts-cuda-shapes
    title: On the meta device, embedding_bag's bookkeeping results do not have the CPU's shapes
    reason: >
      The CPU and CUDA kernels give different shapes to the three results that the backward pass
      needs. Python's meta kernel follows the CPU only for a fake tensor that names it.
    workaround: Rely on the shape of the first result alone.
    apis: [torch.embedding_bag]
    device: cpu
    shows:
      - {aspect: inference, what: shape, where: '^result\[[123]\] against the real call', python: ^predicted}
    example: torch.embedding_bag/averages-two-bags[meta]

  - id: quantize-predicts-a-float
    title: On the meta device, Python's quantize_per_tensor keeps the input's dtype
    reason: Its meta kernel, which is written in Python, does not look at the dtype that was asked for.
    workaround: Take the dtype from the argument.
    apis: [torch.quantize_per_tensor]
    shows:
      - {aspect: inference, what: dtype, python: "^predicted float32, real q"}
    example: torch.quantize_per_tensor/rounds-and-saturates[meta]
