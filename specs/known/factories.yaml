known:
  - id: literal-complex-is-double
    title: torch::tensor makes complex128 of complex literals
    reason: >
      It replaces float and double by the default dtype, but keeps the type of a complex number.
      Python takes the complex counterpart of the default dtype.
    workaround: Pass `torch::kComplexFloat`.
    apis: [torch.tensor]
    when: args.dtype is None
    shows:
      - {aspect: result, what: dtype, python: ^complex64$, cpp: ^complex128$}
      - {aspect: inference, what: dtype, python: complex64, cpp: complex128}
    example: torch.tensor/complex-numbers

  - id: literal-of-mixed-types
    title: torch::tensor refuses a literal whose numbers differ in type
    reason: >
      It requires one C++ type of all elements, where Python promotes. Even `{1, 5000000000}` mixes
      an int and a long.
    workaround: Write every element in one type, as in `{1.0, 2.5}`.
    apis: [torch.tensor]
    shows:
      - {aspect: raises, cpp: Expected all elements of the tensor to have the same scalar type}
    example: torch.tensor/ints-among-floats

  - id: literal-beyond-float32
    title: torch::tensor refuses a number too large for float32
    reason: It stores each element with `fill_`, which checks the range. Python rounds to infinity.
    workaround: Write the infinity, or pass `torch::kFloat64`.
    apis: [torch.tensor]
    when: any(abs(number) > 3.4e38 for number in listed(inputs[0]))
    shows:
      - {aspect: raises, cpp: cannot be converted to type float without overflow}
    example: torch.tensor/floats-beyond-float32

  - id: literal-complex-as-real
    title: torch::tensor takes a complex number without an imaginary part as a real one
    reason: Python refuses by the number's type, and `fill_` by its value.
    apis: [torch.tensor]
    when: args.dtype is not None
    shows:
      - {aspect: raises, python: "must be real number, not complex"}
    example: torch.tensor/real-complex-as-float32

  - id: literal-unread-in-python
    title: Python does not check a literal that it need not store
    reason: >
      Python takes the shape from the first elements, and reads no further for an empty or a meta
      tensor. C++ checks every row, and allocates and fills a CPU tensor before it moves that.
    apis: [torch.tensor]
    when: args.device == 'meta' or inputs[0][0] == []
    shows:
      - {aspect: raises, cpp: "Expected all sub-lists to have sizes|without overflow|no pinned memory allocator"}
      # What a CUDA build says of pinning on a machine without a GPU.
      - {aspect: raises, cpp: Found no NVIDIA driver, when: args.pin_memory}
    example: torch.tensor/ragged-after-an-empty-row

  - id: literal-from-a-tensor
    title: torch::tensor does not copy a tensor
    reason: It takes numbers, braces, vectors and ArrayRefs only.
    workaround: Use `x.detach().clone()`.
    apis: [torch.tensor]
    when: len(tensors) > 0
    shows:
      - {aspect: missing, cpp: "takes a literal, not a value of type tensor"}
    example: torch.tensor/another-tensor

  - id: new-tensor-ignores-requires-grad
    title: new_zeros and its siblings ignore requires_grad
    reason: >
      Only the factories in `torch::` apply it. The methods pass on the dtype, layout, device and
      pinning of their options, and drop the rest without a word.
    workaround: Call `requires_grad_()` on the result.
    apis: [torch.Tensor.new_*]
    when: args.requires_grad == True
    shows:
      - {aspect: result, what: requires_grad, python: "True"}
      - {aspect: raises, python: Only Tensors of floating point and complex dtype can require}
    example: torch.Tensor.new_zeros/requires-grad

  - id: factory-without-a-meta-kernel
    title: randperm, tril_indices and triu_indices cannot make a meta tensor
    reason: Their meta kernels are written in Python, and registered when torch is imported.
    workaround: Use `torch::empty` with the shape of the result.
    apis: [torch.randperm, torch.tril_indices, torch.triu_indices]
    when: args.device == 'meta'
    shows:
      - {aspect: raises, cpp: no fake impl or Meta kernel registered}
    example: torch.randperm/default-dtype[device=meta]

  - id: factory-checks-on-meta
    title: On the meta device the factories refuse different options
    reason: >
      Importing torch replaces their meta kernels by ones written in Python, with checks of their
      own. They disagree about pinning, and about dtypes that both sides refuse on a real device.
    apis: [torch.arange, torch.*_window, torch.fft.*fftfreq, torch.normal, torch.rand, torch.randn,
           torch.rand_like, torch.randn_like]
    when: >
      args.device == 'meta' and (args.dtype is not None or args.pin_memory
                                 or not inputs[0].is_floating and not inputs[0].is_complex)
    shows:
      - {aspect: raises, cpp: "\"arange_cpu\" not implemented for 'Complex"}
      - {aspect: raises, cpp: "\"check_uniform_bounds\" not implemented for|expects floating point dtypes"}
      - {aspect: raises, python: expected a floating-point or complex dtype}
      - {aspect: raises, python: PrimTorch does not support pinned memory}
    example: torch.rand/default-dtype[dtype=int32,device=meta]

  - id: factory-options-beside-out
    title: A factory takes either options or `out`
    reason: Python checks that the options agree with `out`. The `_out` functions have no options.
    workaround: Leave the options out, since `out` decides them.
    apis: [torch.zeros, torch.ones, torch.empty, torch.full, torch.eye, torch.arange, torch.*space, torch.rand*]
    when: is_tensor(args.out) and any(name in given for name in ['dtype', 'device', 'layout'])
    shows:
      - {aspect: missing, where: ^out$, cpp: has no `out` for this call}
    example: torch.zeros/dtype-beside-out

  - id: window-beta-alone
    title: A window's beta needs the arguments before it
    reason: Each further argument is an overload of its own, without defaults.
    workaround: Pass `true` for periodic, and 0.54 for the Hamming window's alpha.
    apis: [torch.hamming_window, torch.kaiser_window]
    when: "'beta' in given"
    shows:
      - {aspect: missing, cpp: "has no default for `(periodic|alpha)`|has no option `beta`"}
    example: torch.kaiser_window/beta-alone

  - id: sparse-coo-ignores-dtype-and-device
    title: sparse_coo_tensor ignores the dtype and the device of its options
    reason: >
      The Python binding converts the values first. The operator takes both from the values, and
      reads only the layout of the options.
    workaround: Convert the indices and the values before the call.
    apis: [torch.sparse_coo_tensor]
    when: >
      args.device == 'meta'
      or (args.dtype is not None and args.dtype != inputs[1].dtype)
    shows:
      - {aspect: result, what: [dtype, device]}
      - {aspect: effects, what: aliasing, python: new storage}
      - {aspect: result, what: values, where: ^result values$} # What Python's conversion lost.
      - {aspect: raises, cpp: Only Tensors of floating point and complex dtype can require grad}
    example: torch.sparse_coo_tensor/another-dtype

  - id: sparse-coo-indices-not-converted
    title: sparse_coo_tensor takes only int64 indices
    reason: The Python binding converts the indices first.
    workaround: Pass `indices.to(torch::kLong)`.
    apis: [torch.sparse_coo_tensor]
    when: inputs[0].dtype != 'int64'
    shows:
      - {aspect: raises, cpp: "indices must be an int64 tensor|expected scalar type Long"}
      - {aspect: raises, cpp: "result type Long can't be cast to the desired output type Bool"}
    example: torch.sparse_coo_tensor/int32-indices

  - id: sparse-compressed-dtype-not-inferred
    title: The compressed sparse constructors need the dtype of the values in their options
    reason: >
      The Python binding infers the dtype from the values, or converts them to it. The operator takes
      an unset dtype as the default dtype, and requires the values to have it.
    workaround: Convert the values first, and pass `values.scalar_type()`.
    apis: [torch.sparse_?s?_tensor, torch.sparse_compressed_tensor]
    shows:
      - {aspect: raises, cpp: "dtype of values \\(\\w+\\) must match dtype of sparse tensor"}
    example: torch.sparse_csr_tensor/integer-values

  - id: sparse-constructor-detaches-the-values
    title: The sparse constructors cut the values off from autograd
    reason: >
      Like every factory in `torch::`, they run below autograd and return a new leaf. Python's result
      has the values in its graph.
    workaround: Call `at::sparse_coo_tensor`.
    apis: [torch.sparse_*_tensor]
    when: any(tensor.requires_grad for tensor in tensors)
    shows:
      - {aspect: result, what: requires_grad, python: "True"}
      - {aspect: gradients, what: structure, cpp: ^None$}
      - {aspect: raises, python: '^raised in backward: .*The size of tensor a \(0\) must match'}
      - {aspect: raises, python: '^raised in backward: IndexError: index \d+ is out of bounds'}
    example: torch.sparse_coo_tensor/values-that-require-grad
