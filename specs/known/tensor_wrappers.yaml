known:
  - id: unique-returns-three-tensors
    title: unique and unique_consecutive always return three tensors
    reason: Python's wrappers drop the inverse and the counts unless they were asked for.
    workaround: Take the ones you asked for, with `std::get`.
    apis: [torch.unique, torch.unique_consecutive, torch.Tensor.unique, torch.Tensor.unique_consecutive]
    when: not (args.return_inverse and args.return_counts)
    shows:
      - {aspect: result, what: structure, where: ^result$}
    example: torch.unique/values-alone

  - id: loss-operator-default-reduction
    title: The loss operators in `torch` do not reduce by default in Python, and take the mean in C++
    reason: >
      Python's argument parser is given the default as the text `at::Reduction::Mean`, and reads it
      with `atol`. That gives 0, which means no reduction. The functionals always pass a value.
    workaround: Pass the reduction; `at::Reduction::None` gives Python's result.
    apis:
      - torch.binary_cross_entropy_with_logits
      - torch.cosine_embedding_loss
      - torch.ctc_loss
      - torch.hinge_embedding_loss
      - torch.kl_div
      - torch.margin_ranking_loss
      - torch.triplet_margin_loss
    when: "'reduction' not in given and not any(kind(value) == 'int' for value in inputs)"
    shows:
      - {aspect: result, what: shape, cpp: '^\[\]$'}
      - {aspect: result, what: values, when: "api == 'torch.ctc_loss' and inputs[0].ndim == 2"}
      - {aspect: gradients, what: values}
      - {aspect: inference, what: shape}
      - {aspect: raises, cpp: "mean\\(\\): could not infer output dtype"}
    example: torch.hinge_embedding_loss/default-reduction

  - id: norm-by-name
    title: norm takes no 'fro' or 'nuc'
    reason: Python's wrapper chooses another operator for these.
    workaround: Use `torch::linalg_matrix_norm(x, "nuc")`, or 2 in place of 'fro'.
    apis: [torch.norm, torch.Tensor.norm]
    when: args.p in ['fro', 'nuc']
    shows:
      - {aspect: missing, where: ^p$, cpp: "not '(fro|nuc)'"}
    example: torch.norm/nuclear

  - id: norm-dim-and-keepdim-together
    title: norm takes keepdim only with dim, and dim with dtype only with keepdim
    reason: Each combination is an overload of its own, and these two have none.
    workaround: Pass `{}` for all dims, and `false` for keepdim.
    apis: [torch.norm, torch.Tensor.norm]
    when: >
      ('keepdim' in given and args.dim is None)
      or ('keepdim' not in given and args.dim is not None and args.dtype is not None)
    shows:
      - {aspect: missing, cpp: "has no default for `(dim|keepdim)`"}
    example: torch.norm/of-each-row[dim=unset]

  - id: tensordot-number-of-dims
    title: tensordot takes no number of dims
    reason: Python's wrapper turns a number, or a tensor, into the two lists that the operator takes.
    workaround: For n, pass `{-n, ..., -1}` and `{0, ..., n - 1}`.
    apis: [torch.tensordot]
    when: kind(args.dims) == 'int' or is_tensor(args.dims)
    shows:
      - {aspect: missing, where: ^dims$, cpp: takes 2 values}
    example: torch.tensordot/number-of-dims

  - id: einsum-subscripts-as-lists
    title: einsum takes its subscripts only as an equation
    reason: Python's wrapper writes the equation for lists of numbers.
    workaround: Write the equation.
    apis: [torch.einsum]
    when: is_tensor(inputs[0])
    shows:
      - {aspect: missing, cpp: "takes \\w+ for `(equation|operands)`"}
    example: torch.einsum/subscripts-as-lists

  - id: hfftn-default-dims
    title: fft::hfftn and fft::ihfftn transform only the last two dims by default
    reason: >
      Their wrappers in torch/fft.h have the default of the 2-D transforms, `{-2, -1}`. Python
      transforms all dims, or as many as `s` has.
    workaround: Pass the dims, or call `torch::fft_hfftn` and `torch::fft_ihfftn`.
    apis: [torch.fft.hfftn, torch.fft.ihfftn]
    when: args.dim is None and (inputs[0].ndim if args.s is None else len(args.s)) != 2
    shows:
      - {aspect: result, what: [values, strides]}
      - {aspect: gradients, what: values}
      - {aspect: raises, cpp: "Dimension out of range|dim and shape arguments must have the same length"}
    example: torch.fft.hfftn/default-dims

  - id: set-from-another-dtype
    title: set_ takes the storage of a tensor of another dtype
    reason: Only the Python binding compares the dtypes. C++ reads the bytes as its own dtype.
    workaround: Check `scalar_type()` first, or use `view(dtype)` where that is the intent.
    apis: [torch.Tensor.set_]
    when: inputs[0].dtype != inputs[1].dtype
    shows:
      - {aspect: raises, python: Could not set tensor of type}
    example: torch.Tensor.set_/another-dtype

  - id: int-beyond-int64
    title: A float beyond int64 cannot be read as an integer
    reason: Python's integers have no limit.
    workaround: Use `std::trunc(x.item<double>())`.
    apis: [torch.Tensor.__int__]
    when: abs(inputs[0].max) > 9.2e18
    shows:
      - {aspect: raises, cpp: cannot be converted to type int64_t without overflow}
    example: torch.Tensor.__int__/beyond-int64

  - id: tensor-name-is-empty
    title: A tensor without a name has the empty name
    reason: The Python binding turns the empty string into None.
    apis: [torch.Tensor.name]
    shows:
      - {aspect: result, what: structure, python: ^None$, cpp: "^''$"}
    example: torch.Tensor.name/of-a-number
