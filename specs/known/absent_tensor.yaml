gaps:
  - id: tensor-python-data
    title: Tensors cannot be made from, or turned into, Python's own data
    reason: Lists, buffers and NumPy arrays exist only in Python.
    workaround: Use `torch::from_blob` one way, and `data_ptr<T>()` or `accessor<T, N>()` the other.
    apis: [torch.from_numpy, torch.frombuffer, torch.Tensor.numpy, torch.Tensor.tolist]

  - id: tensor-general-constructors
    title: There is no constructor that takes either a tensor or a literal
    reason: These inspect a Python object at run time, and are written in the Python binding.
    workaround: Use `torch::tensor(literal, x.options())` or `other.to(x.options())`.
    apis: [torch.as_tensor, torch.asarray, torch.Tensor.new, torch.Tensor.new_tensor]

  - id: tensor-subclasses
    title: Tensors have no subclasses
    reason: These make a Python subclass of Tensor, or are a hook for one to override.
    workaround: In place of `module_load`, use `copy_` under a NoGradGuard.
    apis: [torch.Tensor.as_subclass, torch.Tensor.module_load]

  - id: tensor-algorithms-in-python
    title: Some functions are written in Python alone
    reason: They are composed of other operations in Python, and have no operator of their own.
    workaround: >
      `at::infer_size` broadcasts two shapes, `torch::linalg_svd` is the exact form of the low-rank
      decompositions, `floor_divide` and `remainder` unravel an index, and sorting `strides()` gives
      the order of the dims.
    apis:
      - torch.broadcast_shapes
      - torch.pca_lowrank
      - torch.svd_lowrank
      - torch.unravel_index
      - torch.Tensor.dim_order

  - id: tensor-deprecated-in-python
    title: Some deprecated functions remain only in Python
    reason: Each is a Python wrapper that is kept for old code.
    workaround: >
      Use `torch::linalg_lu_factor_ex` for `lu`, `reshape` for `resize` and `resize_as`, and
      `scalar_type()` for `storage_type`.
    apis: [torch.lu, torch.Tensor.lu, torch.Tensor.resize, torch.Tensor.resize_as, torch.Tensor.storage_type]

  - id: tensor-removed-in-python
    title: Removed methods leave no stub
    reason: Python keeps the name only to raise an error, or a warning, that says what replaced it.
    workaround: Use `torch::linalg_eig`, `linalg_eigh`, `linalg_lstsq`, `linalg_solve` and NoGradGuard.
    apis:
      - torch.Tensor.eig
      - torch.Tensor.lstsq
      - torch.Tensor.reinforce
      - torch.Tensor.solve
      - torch.Tensor.symeig
      - torch.Tensor.volatile

  - id: tensor-device-shorthands
    title: Tensor has no ipu(), mtia() or xpu()
    reason: The shorthands for these devices were added to the Python binding only.
    workaround: Use `x.to(torch::kXPU)` and the like.
    apis: [torch.Tensor.ipu, torch.Tensor.mtia, torch.Tensor.xpu]

  - id: tensor-is-shared
    title: A tensor cannot say whether it is in shared memory
    reason: Python asks its storage object, which belongs to torch.multiprocessing's machinery.
    apis: [torch.Tensor.is_shared]

  - id: tensor-index-by-named-dims
    title: Tensor::index is not Python's Tensor.index
    reason: >
      Python's method indexes the first-class dims of functorch. The C++ method of that name is
      Python's subscript, and is compared as `__getitem__`.
    workaround: Use `index_select`, or `index` with a Slice for each dim that is left alone.
    apis: [torch.Tensor.index]
    options: [dims]

  - id: tensor-conversion-options
    title: cpu(), cuda() and toType() take no options
    reason: They are shorthands for the plainest call of `to`.
    workaround: Use `x.to(options, non_blocking, false, memory_format)`.
    apis: [torch.Tensor.cpu, torch.Tensor.cuda, torch.Tensor.type]
    options: [device, memory_format, non_blocking]

  - id: tensor-type-name
    title: A tensor has no legacy type name
    reason: Names such as `torch.FloatTensor` are those of Python classes.
    workaround: Use `x.options()`, or `x.toString()` for a name to print.
    apis: [torch.Tensor.type]
    defaults: [dtype]

  - id: norm-default-order
    title: norm has no 'fro' to default to
    reason: The order is a number in C++, and has a default only where no other argument is given.
    workaround: Pass 2.
    apis: [torch.norm, torch.Tensor.norm]
    defaults: [p]

  - id: tensordot-default-dims
    title: tensordot has no default for dims
    reason: Python's wrapper turns its default of 2 into the two lists that the operator takes.
    workaround: Pass `{-2, -1}, {0, 1}`.
    apis: [torch.tensordot]
    defaults: [dims]

  - id: sparse-check-invariants
    title: The sparse constructors have no check_invariants
    reason: The Python binding sets a global flag around the call.
    workaround: Call `at::globalContext().setCheckSparseTensorInvariants(true)` first.
    apis: [torch.sparse_*_tensor]
    options: [check_invariants]

  - id: fft-out
    title: torch::fft has no out forms
    reason: torch/fft.h wraps only the forms that return a new tensor.
    workaround: Use `torch::fft_fft_out` and its siblings.
    apis: [torch.fft.*]
    options: [out]

  - id: special-logit-eps
    title: special::logit has no eps
    reason: The wrapper in torch/special.h does not pass it on.
    workaround: Use `torch::special_logit(x, eps)`.
    apis: [torch.special.logit]
    options: [eps]

  - id: special-round-decimals
    title: special::round has no decimals
    reason: The wrapper in torch/special.h does not pass it on.
    workaround: Use `torch::special_round(x, decimals)`.
    apis: [torch.special.round]
    options: [decimals]

  - id: special-wrappers-without-defaults
    title: special::softmax, log_softmax and logsumexp require every argument
    reason: The wrappers in torch/special.h leave out the operators' defaults.
    workaround: Pass `std::nullopt` for dtype, and `false` for keepdim.
    apis: [torch.special.softmax, torch.special.log_softmax, torch.special.logsumexp]
    defaults: [dtype, keepdim]
