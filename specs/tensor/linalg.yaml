# The functions of torch.linalg, which C++ calls as `torch::linalg_NAME`.
api: torch.linalg.${name}
for: {name: [pinv, matrix_rank]}
cases:
  - name: relative-tolerance-alone
    inputs: [{shape: [3, 2]}]
    options: {rtol: 0.1}
---
api: torch.linalg.lstsq
rounding:
  epsilons: 128
  reason: The default driver reads its pivots before it sets them, so its last digits change from call to call.
  when: args.driver in [None, 'gelsy']
cases:
  - name: fits-a-line
    inputs: [{data: [[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]}, {data: [[1.0], [3.0], [6.0]]}]
    options: {driver: gelsd}
