# What these classes inherit from MultiheadAttention is in attention.yaml.
known:
  - id: transformer-initial-weights
    title: Transformer starts from other weights under the same seed
    reason: >
      Python copies a layer with `deepcopy`. C++'s `clone` builds the layer anew before it copies the
      weights in, which draws random numbers, so all that is initialised afterwards differs.
    workaround: Copy the weights from Python.
    apis: [torch.nn.Transformer]
    when: args.num_encoder_layers > 0 or args.num_decoder_layers > 0
    shows:
      - {aspect: state, what: values, where: '^initial parameters encoder\.layers\.\d+\.(self_attn|linear\d)\..*weight$'}
      - {aspect: state, what: values, where: '^initial parameters decoder\.layers\.\d+\.(\w+_attn\..*weight|linear\d\.\w+)$'}
    example: torch.nn.Transformer/encodes-and-decodes

  - id: transformer-no-layers
    title: A Transformer encoder or decoder without layers runs
    reason: >
      Python's `forward` reads batch_first from the first layer, and fails if there is none. C++
      applies the norm to the input, and without a norm returns an undefined tensor.
    workaround: Check that the number of layers is positive.
    apis: [torch.nn.Transformer, torch.nn.TransformerEncoder, torch.nn.TransformerDecoder]
    when: any(n is not None and n <= 0 for n in [args.num_layers, args.num_encoder_layers, args.num_decoder_layers])
    shows:
      - {aspect: raises, python: index 0 is out of range}
    example: torch.nn.TransformerEncoder/no-layers

gaps:
  - id: transformer-layer-options
    title: Transformer layers have no layer_norm_eps, norm_first or bias
    reason: C++ layers always normalise after each block, with an eps of 1e-5, and always have biases.
    workaround: >
      Set `layer->norm1->options.eps(...)` and its siblings after construction. For the other two,
      write the layer from MultiheadAttention, Linear and LayerNorm.
    apis: [torch.nn.Transformer, torch.nn.Transformer??coderLayer]
    options: [layer_norm_eps, norm_first, bias]

  - id: transformer-encoder-nested-tensors
    title: TransformerEncoder has no enable_nested_tensor or mask_check
    reason: They steer Python's fast path over nested tensors, which C++ does not have.
    workaround: Leave them out. C++ computes what Python does with enable_nested_tensor off.
    apis: [torch.nn.TransformerEncoder]
    options: [enable_nested_tensor, mask_check]
