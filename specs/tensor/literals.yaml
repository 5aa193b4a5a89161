# C++ gets each list as nested braces, `torch::tensor({{1.5, 2.0}, {3.0, 4.0}})`.
api: torch.tensor
domains:
  dtype: [float64, float16, int32, uint8, bool, complex64]
  device: [cpu, meta]
  requires_grad: [false, true]
  pin_memory: [true]
cpp:
  calls:
    torch::detail::TensorDataContainer data: torch::tensor(data)
    torch::detail::TensorDataContainer data, TensorOptions options: torch::tensor(data, options)
cases:
  - name: matrix-of-floats
    inputs: [[[1.5, 2.0], [3.0, -4.0]]]
    expect: {data: [[1.5, 2], [3, -4]], dtype: float32}
  - for:
      - {name: int, data: 3, dtype: int64}
      - {name: float, data: 0.1, dtype: float32}
      - {name: bool, data: true, dtype: bool}
      - {name: ints, data: [[1], [-2]], dtype: int64}
      - {name: booleans, data: [true, false], dtype: bool}
      - {name: large-ints, data: [5000000000, -5000000000], dtype: int64}
      - {name: nan-and-infinities, data: [nan, inf, -inf, -0.0], dtype: float32}
      - {name: nothing, data: [], dtype: float32}
      - {name: rows-of-nothing, data: [[], []], dtype: float32}
    name: $name
    inputs: [$data]
    expect: {data: $data, dtype: $dtype}

  - name: float64-keeps-every-digit
    options: {dtype: float64}
    inputs: [[0.1]]
    expect: {data: [0.1]}
    tolerance: {rtol: 0, atol: 0, reason: A detour through float32 must show.}

  - for:
      - {name: complex, data: 1+2j}
      - {name: complex-numbers, data: [1+2j, 3j]}
      - {name: ints-among-floats, data: [1, 2.5]}
      - {name: booleans-among-ints, data: [true, 2]}
      - {name: small-and-large-ints, data: [1, 5000000000]}
      - {name: floats-beyond-float32, data: [1e39]}
      - {name: float-beyond-float32, data: 1e39}
      - {name: ragged-after-an-empty-row, data: [[], [1.0]]}
      - {name: another-tensor, data: {data: [1, 2]}}
    name: $name
    inputs: [$data]

  - for:
      - {name: negative-int-as-uint8, data: [-1], dtype: uint8}
      - {name: float-beyond-float16, data: [70000.0], dtype: float16}
      - {name: complex-as-complex64, data: [1+2j], dtype: complex64}
      - {name: real-complex-as-float32, data: [1+0j], dtype: float32}
      - {name: complex-as-bool, data: [1j], dtype: bool}
      - {name: fraction-as-bool, data: [0.5], dtype: bool}
    name: $name
    options: {dtype: $dtype}
    inputs: [$data]

  - for:
      - {name: int-beyond-int8, data: [300], dtype: int8, message: without overflow}
      - {name: nan-as-int64, data: [nan], dtype: int64, message: without overflow}
      - {name: complex-as-float32, data: [1+2j], dtype: float32, message: not complex}
      - {name: ragged, data: [[1, 2], [3]], dtype: int64, message: expected sequence of length 2}
    name: $name
    options: {dtype: $dtype}
    inputs: [$data]
    raises: $message

  - name: from-vectors
    python: |
      return torch.tensor([0.1, 2.0]), torch.tensor([1, 2]), torch.tensor([0.1], dtype=torch.float64)
    cpp: |
      return std::tuple(torch::tensor(std::vector<double>{0.1, 2.0}),
                        torch::tensor(std::vector<int>{1, 2}),
                        torch::tensor(ArrayRef<double>{0.1}, kFloat64));
    expect: [{dtype: float32}, {dtype: int64}, {dtype: float64}]
