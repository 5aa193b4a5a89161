# Kernels that changed between releases. The frontends agree within either release, so these show
# only where Python and libtorch are of different ones.
known:
  - id: mixed-clamp-gradient-at-the-bound
    title: From 2.14, a value exactly at a clamp's bound gets no gradient
    reason: >
      The derivative of `clamp_min` tested `self >= min`, and now tests `self > min`. So a pair that
      lies exactly on the margin of a loss no longer counts in its gradient. `normalize` clamps the
      norm to an eps that float16 rounds to 0, where a zero vector's gradient was NaN and is infinite.
    apis:
      - torch.nn.HingeEmbeddingLoss
      - torch.nn.CosineEmbeddingLoss
      - torch.nn.MarginRankingLoss
      - torch.nn.functional.hinge_embedding_loss
      - torch.nn.functional.cosine_embedding_loss
      - torch.nn.functional.margin_ranking_loss
      - torch.nn.functional.normalize
      - torch.margin_ranking_loss
      - torch.triplet_margin_loss
    shows:
      - aspect: gradients
        what: values
        when: ('Hinge' in api or 'hinge' in api) and args.margin in args.input.values
      - aspect: gradients
        what: values
        when: >
          ('Ranking' in api or 'ranking' in api)
          and any(sign * (first - second) == args.margin for first, second, sign in zip(
              args.input1.values, args.input2.values, args.target.values))
      - aspect: gradients
        what: values
        when: >
          api == 'torch.margin_ranking_loss'
          and any(sign * (first - second) == args.margin for first, second, sign in zip(
              inputs[0].values, inputs[1].values, inputs[2].values))
      - aspect: gradients
        what: values
        when: >
          api == 'torch.triplet_margin_loss' and args.p == 1 and inputs[0].numel == inputs[0].shape[-1]
          and any(args.margin + near == (min(far, swapped) if args.swap else far)
                  for near, far, swapped in [[
                      sum(abs(a - b + args.eps) for a, b in zip(inputs[i].values, inputs[j].values))
                      for i, j in [[0, 1], [0, 2], [1, 2]]]])
      - aspect: gradients
        what: values
        when: >
          ('Cosine' in api or 'cosine' in api) and args.margin == 0 and any(
              sum(a * b for a, b in zip(args.input1.values[row:row + width],
                                        args.input2.values[row:row + width])) == 0
              for width in args.input1.shape[-1:] for row in range(0, args.input1.numel, width))
      - aspect: gradients
        what: values
        python: "nan"
        cpp: "inf"
        when: "'normalize' in api and args.input.dtype == 'float16' and 0 in args.input.values"
    example: torch.nn.HingeEmbeddingLoss/similar-and-dissimilar-pairs[tied]
    <<: &older-python {python_torch: "==2.13.*", libtorch: ">=2.14"}

  - id: mixed-embedding-bag-frequency
    title: From 2.14, EmbeddingBag's scale_grad_by_freq divides by the right count
    reason: >
      The older kernel divides some rows' gradients by how often another row occurs: with the indices
      0, 1, 1, 4, 3, 1 it divides rows 3 and 4 by three. The newer one agrees with `Embedding`.
      This is seen with 2.14.1, and not tried with 2.14.0.
    apis: [torch.nn.EmbeddingBag, torch.nn.functional.embedding_bag, torch.embedding_bag]
    when: args.scale_grad_by_freq
    shows:
      - aspect: gradients
        what: values
        where: weight$|^input 1$
        when: len(set(args.input.values)) < args.input.numel
      - aspect: gradients
        what: values
        where: ^input 0$
        when: api == 'torch.embedding_bag' and len(set(inputs[1].values)) < inputs[1].numel
    example: torch.nn.EmbeddingBag/bags-by-offsets[scale_grad_by_freq=True]
    <<: *older-python

  - id: mixed-fractional-max-pool-empty-kernel
    title: From 2.14, fractional max pooling refuses a kernel size that is not positive
    reason: The older kernels have no check, and return -inf throughout.
    apis: [torch.nn.FractionalMaxPool2d, "torch.nn.functional.fractional_max_pool?d*"]
    when: min(listed(args.kernel_size)) <= 0
    shows:
      - {aspect: raises, cpp: kernel size should be greater than zero}
    example: torch.nn.FractionalMaxPool2d/pools-to-a-size[kernel_size=0]
    <<: *older-python

  - id: mixed-group-norm-empty-input
    title: From 2.14, GroupNorm refuses an input without channels or positions
    reason: The newer operator checks both sizes. The older one returns an empty tensor.
    workaround: Skip the call when `input.numel()` is 0.
    apis: [torch.nn.GroupNorm, torch.nn.functional.group_norm]
    when: 0 in args.input.shape[1:]
    shows:
      - {aspect: raises, cpp: Expected (HxW|number of channels) to be greater than 0}
    example: torch.nn.GroupNorm/normalises-each-group[empty-last-dim]
    <<: *older-python

  - id: mixed-group-norm-bias-alone
    title: From 2.14, group_norm with a bias and no weight can be differentiated
    reason: >
      The older backward pass fails on the absent weight. This is seen with 2.14.1, and not tried
      with 2.14.0.
    workaround: Pass a weight of ones.
    apis: [torch.nn.functional.group_norm]
    when: args.weight is None and args.bias is not None
    shows:
      - {aspect: raises, python: "backward.*tensor does not have a device"}
    example: torch.nn.functional.group_norm/scales-and-shifts[weight=None]
    <<: *older-python

  - id: mixed-bfloat16-and-complex
    title: From 2.14, a bfloat16 tensor cannot be added to or multiplied by a complex number
    reason: >
      The two were promoted to complex64. They are now promoted to the new dtype bcomplex32, for
      which these kernels are not written.
    workaround: Convert the tensor to float32 first.
    apis: [torch.Tensor.__radd__, torch.Tensor.__rmul__]
    when: inputs[0].dtype == 'bfloat16' and kind(inputs[1]) == 'complex'
    shows:
      - {aspect: raises, cpp: not implemented for 'BComplex32'}
    example: torch.Tensor.__radd__/complex-and-float-tensor[bfloat16]
    <<: *older-python

  - id: mixed-ldexp-negative-exponent
    title: From 2.14, ldexp has a gradient for a negative integer exponent
    reason: >
      The older derivative raises the integer 2 to that power, which gives 0. The newer one raises
      2.0. This is seen with 2.14.1, and not tried with 2.14.0.
    workaround: Give the exponent as a floating tensor.
    apis: [torch.ldexp_]
    when: inputs[1].dtype in ['int32', 'int64'] and inputs[1].min < 0
    shows:
      - {aspect: gradients, what: values, where: ^input 0$}
    example: torch.ldexp_/overwrites-the-first-operand
    <<: *older-python

  - id: mixed-fbgemm-without-a-finite-range
    title: FBGEMM's bytes for a tensor with a NaN or an infinity depend on the build
    reason: >
      Such a tensor has no finite scale, so what is rounded to a byte is NaN. The 2.13.0 CPU wheel
      gives the largest byte, and the 2.14.1 CUDA wheel the smallest, in either frontend.
    workaround: Quantize finite values only.
    apis:
      [torch.fbgemm_linear_quantize_weight, torch.fbgemm_pack_quantized_matrix,
       torch.fbgemm_linear_int8_weight*, torch.quantized_*_cell]
    when: inputs[0].has_nan or inputs[0].has_inf
    unstable: true
    shows:
      - {aspect: result, what: values}
    example: torch.fbgemm_linear_quantize_weight/spans-the-range-of-int8[nan]
    <<: *older-python

  - id: mixed-power-of-a-bool
    title: From 2.14, a bool to the power of a tensor can be differentiated
    reason: >
      The older derivative fails an internal assert of `Scalar` on a bool. This is seen with 2.14.1,
      and not tried with 2.14.0.
    workaround: Write the base as 0 or 1.
    apis: [torch.Tensor.__rpow__]
    when: kind(inputs[1]) == 'bool'
    shows:
      - {aspect: raises, python: "backward.*INTERNAL ASSERT FAILED.*Scalar.cpp"}
    example: torch.Tensor.__rpow__/bool-and-integer-tensor[float32]
    <<: *older-python
