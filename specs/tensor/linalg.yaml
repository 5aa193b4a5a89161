# The functions of torch.linalg, which C++ calls as `torch::linalg_NAME`.
api: torch.linalg.${name}
for: {name: [pinv, matrix_rank]}
cases:
  - name: relative-tolerance-alone
    inputs: [{shape: [3, 2]}]
    options: {rtol: 0.1}
