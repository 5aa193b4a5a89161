# The size of the storage afterwards is compared under `effects`. Elements beyond the old storage
# are uninitialised; they are blanked on both sides, so `expect` reads them as 0.
api: torch.Tensor.resize_
uninitialised: grown
domains:
  memory_format: [contiguous_format, channels_last, channels_last_3d, preserve_format]
cases:
  - name: grows-to-four-dims
    inputs: [&six {data: [0.0, 1.0, 2.0, 3.0, 4.0, 5.0], requires_grad: false}, [2, 3, 4, 5]]
    expect: {strides: [60, 20, 5, 1]}

  - name: growing-keeps-the-data
    inputs: [*six, [2, 5]]
    expect: {data: [[0, 1, 2, 3, 4], [5, 0, 0, 0, 0]], strides: [5, 1]}

  - name: shrinking-keeps-the-storage
    inputs: [*six, [2, 2]]
    expect: {data: [[0, 1], [2, 3]]}

  - name: sizes-spelled-out
    inputs: [*six, 3, 2]
    expect: {data: [[0, 1], [2, 3], [4, 5]]}

  - name: to-0-d
    inputs: [*six, []]
    expect: {data: 0}

  - name: from-empty
    inputs: [{shape: [0], requires_grad: false}, [2, 2]]
    expect: {shape: [2, 2]}

  - name: same-size-keeps-the-strides
    inputs: [&transposed {<<: *six, view: [{view: [2, 3]}, {t: []}]}, [3, 2]]
    expect: {data: [[0, 3], [1, 4], [2, 5]], strides: [1, 3]}

  - name: same-size-with-a-format-restrides
    options: {memory_format: contiguous_format}
    inputs: [*transposed, [3, 2]]
    expect: {data: [[0, 1], [2, 3], [4, 5]], strides: [2, 1]}

  - name: view-keeps-its-offset
    inputs: [{<<: *six, view: [{narrow: [0, 2, 2]}]}, [6]]
    expect: {data: [2, 3, 4, 5, 0, 0], offset: 2}

  - name: channels-last
    options: {memory_format: channels_last}
    inputs: [*six, [2, 3, 4, 5]]
    expect: {strides: [60, 1, 15, 3]}

  - name: channels-last-3d
    options: {memory_format: channels_last_3d}
    inputs: [*six, [1, 2, 1, 1, 3]]
    expect: {data: [[[[[0, 2, 4]]], [[[1, 3, 5]]]]]}

  - name: expanded-tensor-ends-past-its-storage
    options: {memory_format: contiguous_format}
    inputs: [{data: [1.0], requires_grad: false, view: [{expand: [4096]}]}, [4096]]
    expect: {shape: [4096], strides: [1]}

  - name: tensor-that-requires-grad
    inputs: [{shape: [6], requires_grad: true}, [2, 2]]
    raises: cannot resize variables that require grad

  - name: preserve-format
    options: {memory_format: preserve_format}
    inputs: [*six, [2, 2]]
    raises: Unsupported memory format

  - name: channels-last-needs-four-dims
    options: {memory_format: channels_last}
    inputs: [*six, [2, 3]]
    raises: required rank 4

  - name: negative-size
    inputs: [*six, [-1, 2]]
    raises: true
---
api: torch.Tensor.resize_as_
uninitialised: grown
domains:
  memory_format: [contiguous_format, channels_last, channels_last_3d, preserve_format]
cases:
  - name: ignores-the-strides-of-the-template
    inputs:
      - &six {data: [0.0, 1.0, 2.0, 3.0, 4.0, 5.0], requires_grad: false}
      - &template {shape: [1, 2, 3, 4], memory_format: channels_last, requires_grad: false}
    expect: {strides: [24, 12, 4, 1]}

  - name: preserve-format-takes-them
    options: {memory_format: preserve_format}
    inputs: [*six, *template]
    expect: {strides: [24, 1, 8, 2]}

  - name: takes-only-the-shape
    inputs: [*six, {data: [[7, 7], [7, 7]]}]
    expect: {data: [[0, 1], [2, 3]], dtype: float32}

  - name: template-that-is-a-view-of-it
    inputs: [{<<: *six, as: base}, {view_of: base, view: [{narrow: [0, 3, 2]}], requires_grad: false}]
    expect: {data: [0, 1]}

  - name: view-grows-the-storage-of-its-base
    inputs:
      - {<<: *six, view: [{narrow: [0, 4, 2]}], as: tail}
      - {view_of: tail, view: [{as_strided: [[6], [1], 0]}], requires_grad: false}
    expect: {data: [4, 5, 0, 0, 0, 0], offset: 4}

  - name: tensor-that-requires-grad
    inputs: [{shape: [6], requires_grad: true}, {shape: [2]}]
    raises: cannot resize variables that require grad
