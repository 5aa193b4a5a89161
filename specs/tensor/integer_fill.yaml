# Uniform integers in [low, high). The `[meta]` variant of each case holds the shape and dtype that
# the meta device predicts against the real result.
api: torch.randint
domains:
  dtype: [int64, int32, uint8, bool, float32, float16, complex64]
  device: [cpu, meta]
  layout: [strided]
  requires_grad: [false, true]
  pin_memory: [false]
  generator: [{generator: 7}]
cases:
  - name: defaults-to-int64
    inputs: [0, 10, [8]]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3], dtype: int64}

  - for: {dtype: [int32, uint8, float32]}
    name: same-numbers-as-${dtype}
    options: {dtype: $dtype}
    inputs: [0, 10, [8]]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3], dtype: $dtype}

  - name: high-alone
    options: {dtype: int32}
    inputs: [10, [2, 4]]
    expect: {data: [[4, 9, 3, 0], [3, 9, 7, 3]]}
    domains: {}

  - name: high-is-excluded
    options: {dtype: int64}
    inputs: [-3, -2, [4]]
    expect: {data: [-3, -3, -3, -3]}

  - name: whole-range-of-int64
    options: {dtype: int64}
    inputs: [-9223372036854775808, 9223372036854775807, [4]]

  - name: empty-shape
    options: {dtype: int32}
    inputs: [0, 10, [0, 3]]
    expect: {shape: [0, 3]}

  - name: 0-d
    options: {dtype: int32}
    inputs: [0, 10, []]
    expect: {data: 4}

  - name: into-out
    options: {out: {shape: [8], dtype: int16}}
    inputs: [0, 10, [8]]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3], dtype: int16}

  - name: device-without-dtype
    options: {device: cpu}
    inputs: [0, 10, [8]]

  - name: equal-bounds-on-meta
    options: {device: meta, dtype: int64}
    inputs: [5, 5, [2]]

  - name: equal-bounds
    inputs: [5, 5, [2]]
    raises: expects 'from' to be less than 'to'

  - name: bound-too-large-for-the-dtype
    options: {dtype: uint8}
    inputs: [0, 300, [2]]
    raises: out of bounds

  - name: negative-size
    inputs: [0, 10, [-1]]
    raises: negative dimension
---
api: torch.randint_like
domains:
  dtype: [int64, int32, bool, float64]
  device: [cpu, meta]
  layout: [strided]
  requires_grad: [false, true]
  memory_format: [preserve_format, contiguous_format, channels_last]
cases:
  - name: takes-shape-dtype-and-strides
    inputs: [{shape: [2, 3, 2, 2], memory_format: channels_last}, 0, 10]
    expect: {dtype: float32, strides: [12, 1, 6, 3]}

  - name: same-numbers-as-randint
    inputs: [{shape: [8], dtype: int32}, 10]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3], dtype: int32}

  - name: dtype-of-its-own
    options: {dtype: int32}
    inputs: [{shape: [2, 3]}, -5, 6]
    expect: {shape: [2, 3], dtype: int32}

  - name: high-as-a-tensor
    inputs: [{shape: [8], dtype: int64}, {data: 10}]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3]}

  - name: crossed-bounds
    inputs: [{shape: [2]}, 5, 2]
    raises: expects 'from' to be less than 'to'
---
api: torch.randint_like
python_torch: ">=2.10"
libtorch: ">=2.10"
domains:
  generator: [{generator: 7}]
cases:
  - name: generator-of-its-own
    options: {generator: {generator: 7}}
    inputs: [{shape: [8], dtype: int32}, 10]
---
api: torch.Tensor.random_
domains:
  generator: [{generator: 7}]
cases:
  - name: between-bounds
    inputs: [{shape: [8], dtype: int64}, 0, 10]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3]}

  - name: below-a-bound
    inputs: [{shape: [8]}, 10]
    expect: {data: [4, 9, 3, 0, 3, 9, 7, 3], dtype: float32}

  - for: {dtype: [bool, int8, int64, float16, float64]}
    name: whole-range-of-${dtype}
    inputs: [{shape: [2, 8], dtype: $dtype}]

  - name: no-upper-bound
    inputs: [{shape: [8], dtype: int8}, 120, null]

  - name: fills-only-its-view
    inputs: [{shape: [3, 4], dtype: int32, view: [{select: [1, 1]}]}, 20, 30]
    expect: {data: [24, 29, 23], strides: [4], offset: 1}

  - name: equal-bounds
    inputs: [{shape: [2], dtype: int64}, 3, 3]
    raises: expects 'from' to be less than 'to'

  - name: negative-bound-for-uint8
    inputs: [{shape: [2], dtype: uint8}, -1, 3]
    raises: out of bounds
