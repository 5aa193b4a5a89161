known:
  - id: linear-rounds-before-the-bias
    title: Linear rounds twice in half precision unless the input is 2-D
    reason: >
      Python calls the `linear` operator, which flattens a contiguous input of any rank and adds the
      bias within `addmm`. `F::linear` does that for a 2-D input only. For any other it rounds the
      product to the input's dtype and then adds the bias.
    workaround: Call `torch::linear(input, weight, bias)`.
    apis: [torch.nn.Linear, torch.nn.functional.linear]
    when: >
      inputs[0].dtype in ['float16', 'bfloat16'] and inputs[0].ndim != 2
      and inputs[0].is_contiguous and (args.bias if api == 'torch.nn.Linear' else len(tensors) == 3)
    shows:
      - {aspect: result, what: values}
    example: torch.nn.functional.linear/bias-cancels-the-product-in-float16

  - id: linear-bias-added-in-place
    title: linear accepts other biases and weights than Python unless the input is 2-D
    reason: >
      For a contiguous input Python's operator uses `addmm`, which needs a matrix for a weight and
      one dtype throughout, and takes a bias of shape (1, N) for a vector. `F::linear` uses `matmul`
      and `+=`, which take a vector for a weight and convert the bias, but cannot add a dim.
    workaround: Call `torch::linear(input, weight, bias)`.
    apis: [torch.nn.functional.linear, torch.nn.functional.multi_head_attention_forward]
    when: >
      any(is_tensor(b) and b.dtype != args.query.dtype for b in [args.in_proj_bias, args.out_proj_bias])
      if 'attention' in api else
      inputs[0].ndim != 2 and inputs[0].is_contiguous
      and (tensors[2].dtype != inputs[0].dtype or tensors[1].ndim == 1
           or tensors[2].ndim > inputs[0].ndim)
    shows:
      - {aspect: raises, python: self and mat2 must have the same dtype|mat2 must be a matrix}
      - {aspect: raises, cpp: "doesn't match the broadcast shape"}
    example: torch.nn.functional.linear/bias-of-another-dtype

  - id: linear-no-input-features
    title: Linear refuses in_features of 0
    reason: >
      The bounds of the initial values divide by in_features. Python skips an empty weight and
      starts the bias at 0. C++ passes infinite bounds to `uniform_`, which refuses them.
      So a Transformer layer refuses a dim_feedforward of 0, and AdaptiveLogSoftmaxWithLoss a
      div_value that leaves a cluster no features.
    workaround: Register the two parameters yourself, and call `torch::linear`.
    apis:
      - torch.nn.Linear
      - torch.nn.AdaptiveLogSoftmaxWithLoss
      - torch.nn.Transformer
      - torch.nn.Transformer??coderLayer
    when: args.in_features == 0 or args.dim_feedforward == 0 or args.div_value > 1
    shows:
      - {aspect: raises, cpp: from is out of bounds for float}
    example: torch.nn.Linear/no-input-features
