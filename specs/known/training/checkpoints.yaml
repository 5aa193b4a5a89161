known:
  - id: load-reinterprets-other-dtypes
    title: torch::load reads weights of another dtype as raw bytes
    reason: >
      Python copies each saved tensor into the module's, which converts it. C++ calls `set_`, which
      takes the saved storage and keeps the module's dtype: 0.1 in float64 reads as -1.6e-23 and
      1.45 in float32. It fails only if the saved dtype is narrower, so that the storage is too short.
    workaround: Cast the module to the saved dtype, load, and cast it back.
    apis: [torch.load]
    when: >
      case in ('weights-cross', 'float64-weights-into-float32') and inputs[0].dtype != 'float32'
    shows:
      - {aspect: result, what: values}
      - {aspect: raises, cpp: 'setStorage: .* out of bounds'}
    recorded: true
    example: torch.load/float64-weights-into-float32

  - id: load-takes-saved-shape-and-strides
    title: torch::load accepts weights of the wrong shape
    reason: >
      Python checks the shape, and copies into the module's tensor. C++ calls `set_`, which gives
      the module's tensor the saved shape and strides.
    workaround: Note the shapes before loading, and compare them afterwards.
    apis: [torch.load]
    when: inputs[0].shape != [2, 2] or not inputs[0].is_contiguous
    shows:
      - {aspect: raises, python: size mismatch for}
      - {aspect: result, what: strides}
    example: torch.load/weight-of-the-wrong-shape

  - id: load-ignores-unexpected-keys
    title: torch::load ignores saved tensors that the module lacks
    reason: C++ reads the module's own keys from the file, and never lists the file's.
    workaround: Compare `InputArchive::keys()` with the module's names.
    apis: [torch.load]
    shows:
      - {aspect: raises, python: Unexpected key}
    example: torch.load/unexpected-key

  - id: load-optimizer-state-keeps-dtype
    title: Loaded optimizer state keeps the dtype that it was saved in
    reason: Python casts the state to its parameter's dtype. C++ takes it as it is.
    workaround: Resume with parameters of the saved dtype.
    apis: [torch.load]
    when: case == 'optimizer-state-of-another-dtype'
    shows:
      - {aspect: result, what: dtype, python: float32, cpp: float64}
    example: torch.load/optimizer-state-of-another-dtype

  - id: pickle-load-state-dict
    title: pickle_load gives None for a state dict
    reason: >
      A state dict is an `OrderedDict`. libtorch's unpickler takes any `OrderedDict` for a tensor's
      unused hooks, and reads it as None.
    workaround: Save `dict(model.state_dict())`.
    apis: [torch.save]
    shows:
      - {aspect: raises, cpp: Expected GenericDict but got None}
    example: torch.save/state-dict-from-python

  - id: pickle-save-dict-is-not-weights-only
    title: torch.load refuses a dict from pickle_save unless weights_only is false
    reason: >
      libtorch's pickler tags a dict with its type through `torch.jit._pickle.restore_type_tag`,
      which Python's restricted unpickler does not allow.
    workaround: Save a tuple, or load a file that you trust with `weights_only=False`.
    apis: [torch.save]
    when: case == 'dict-from-cpp-as-weights-only'
    shows:
      - {aspect: raises, python: Weights only load failed}
    example: torch.save/dict-from-cpp-as-weights-only

  - id: pickle-sparse-tensors
    title: Sparse tensors cross in neither direction
    reason: >
      Each side calls `_rebuild_sparse_tensor` with arguments of its own: Python with a layout
      object and a tuple, libtorch with a number and a flat list.
    workaround: Save the indices, the values and the size.
    apis: [torch.save]
    shows:
      - {aspect: raises, cpp: unknown type torch.serialization._get_layout}
      - {aspect: raises, python: _rebuild_sparse_tensor\(\) takes 2 positional arguments}
    example: torch.save/sparse-tensor-from-python

  - id: pickle-load-unshares-storage
    title: pickle_load gives views of one storage a copy each
    reason: >
      Python keeps the storages that it has read by their keys. `pickle_load` reads the record again
      for each tensor, so tied weights come apart.
    workaround: Save the base tensor alone, and make the views after loading.
    apis: [torch.save]
    when: case == 'views-of-one-storage-cross'
    shows:
      - {aspect: result, what: values, python: '\[0, 1, 1\]', cpp: '\[0, 0, 0\]'}
    recorded: true
    example: torch.save/views-of-one-storage-cross
