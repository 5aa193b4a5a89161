known:
  - id: cat-of-one-bare-tensor
    title: cat takes a single tensor for its list
    reason: >
      A C++ tensor list converts implicitly from one tensor, so `torch::cat(x)` compiles and copies x.
      Python's argument parser wants a list or a tuple.
    workaround: Put the tensors in braces, and check that `torch::cat(x, 1)` was not meant to have two.
    apis: [torch.cat]
    when: is_tensor(inputs[0])
    shows:
      - {aspect: raises, python: "must be tuple of Tensors, not Tensor", cpp: ^returned}
    example: torch.cat/one-tensor-for-the-list

  - id: cat-skips-undefined-tensors
    title: cat leaves out an undefined tensor, where Python refuses None
    reason: >
      The kernel skips every tensor of shape [0], for old code's sake, and an undefined tensor reports
      that shape. Python's argument parser refuses None before the kernel sees it.
    workaround: Check `defined()` on each tensor.
    apis: [torch.cat]
    when: any(item is None for item in inputs[0])
    shows:
      - {aspect: raises, python: expected Tensor as element .* but got NoneType, cpp: ^returned}
    example: torch.cat/none-in-the-list

  - id: arange-out-needs-a-step
    title: arange_out with a start has no default step
    reason: Its overloads take an end alone, or a start, an end and a step.
    workaround: Pass a step of 1.
    apis: [torch.arange]
    when: len(inputs) == 2 and args.out is not None
    shows:
      - {aspect: missing, what: default, where: ^step$, cpp: no default}
    example: torch.arange/start-and-end-into-out

  - id: conv-operator-named-padding-needs-bias-and-stride
    title: torch::conv2d with padding by name has no default bias or stride
    reason: >
      The padding comes after them and has no default in that overload, which would otherwise be
      ambiguous with the one that takes numbers. The same holds in 1d and 3d.
    workaround: Pass `{}` for the bias and 1 for the stride, or use `torch::nn::functional::conv2d`.
    apis: ["torch.conv[123]d"]
    when: kind(args.padding) == 'str'
    shows:
      - {aspect: missing, what: default, where: ^(bias|stride)$, cpp: no default}
      - {aspect: missing, what: value, where: ^padding$, cpp: "takes IntArrayRef for `padding`, not '"}
    example: torch.conv2d/named-padding-alone

  - id: linalg-tolerances-come-as-a-pair
    title: linalg_pinv and linalg_matrix_rank take atol and rtol as numbers only together
    reason: >
      The overload for numbers has no defaults, since it would be ambiguous with the one for tensors.
    workaround: Pass `std::nullopt` for the other tolerance.
    apis: [torch.linalg.pinv, torch.linalg.matrix_rank]
    when: ('atol' in given) != ('rtol' in given)
    shows:
      - {aspect: missing, what: default, where: "^[ar]tol$", cpp: no default}
    example: torch.linalg.pinv/relative-tolerance-alone

  - id: special-logit-eps-by-position
    title: special::logit has no second argument
    reason: The wrapper in torch/special.h does not pass eps on.
    workaround: Use `torch::logit`.
    apis: [torch.special.logit]
    when: len(inputs) == 2
    shows:
      - {aspect: missing, where: ^input 1$, cpp: takes 1 positional argument}
    example: torch.special.logit/eps-by-position

gaps:
  - id: functional-out
    title: Functionals have no out
    reason: >
      These Python functionals are the operators themselves, so they take an undocumented `out`. The
      C++ functionals are wrappers that return a new tensor.
    workaround: Call the operator, as in `torch::gelu_out(out, input)`.
    apis:
      - "torch.nn.functional.avg_pool[23]d"
      - torch.nn.functional.gelu
      - torch.nn.functional.hardshrink
      - torch.nn.functional.linear
      - torch.nn.functional.logsigmoid
      - torch.nn.functional.softplus
      - torch.nn.functional.softshrink
    options: [out]
