known:
  - id: module-to-converts-callers-tensor
    title: Moving a module to another dtype converts the tensor that the caller gave its options
    reason: >
      Both sides keep the given tensor as a buffer. Python's `to` replaces the buffer with a converted
      copy. C++'s `Module::to` calls `set_data` on it, which every holder of that tensor sees.
    workaround: Give the options a clone of the tensor.
    apis:
      - torch.nn.BCELoss
      - torch.nn.BCEWithLogitsLoss
      - torch.nn.CrossEntropyLoss
      - torch.nn.FractionalMaxPool?d
      - torch.nn.MultiLabelSoftMarginLoss
      - torch.nn.MultiMarginLoss
      - torch.nn.NLLLoss
    when: >
      any(is_tensor(buffer) and (t.is_floating or t.is_complex) and t.dtype not in ('float32', buffer.dtype)
          for buffer in (args.weight, args.pos_weight, args._random_samples) for t in inputs)
    shows:
      - aspect: effects
        what: [dtype, storage, strides, offset]
        where: ^(weight|pos_weight|_random_samples)$
    example: torch.nn.NLLLoss/moved-to-float64-with-a-float32-weight
