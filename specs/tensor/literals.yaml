# C++ gets each list as nested braces, `torch::tensor({{1.5, 2.0}, {3.0, 4.0}})`.
api: torch.tensor
cpp:
  calls:
    torch::detail::TensorDataContainer data: torch::tensor(data)
    torch::detail::TensorDataContainer data, TensorOptions options: torch::tensor(data, options)
cases:
  - name: matrix-of-floats
    inputs: [[[1.5, 2.0], [3.0, -4.0]]]
    expect: {data: [[1.5, 2], [3, -4]], dtype: float32}
