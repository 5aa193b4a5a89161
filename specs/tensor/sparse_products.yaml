# Products whose result is sparse. Not all of them have a CUDA kernel.
for: {api: [torch.smm, torch.Tensor.smm, torch.hspmm]}
api: $api
cases:
  - name: sparse-by-dense
    inputs:
      - {data: [[1.0, 2.0], [0.0, 0.0]], layout: sparse_coo, requires_grad: false, device: cpu}
      - {data: [[3.0], [4.0]], requires_grad: false, device: cpu}
    expect: {data: [[11], [0]], layout: sparse_coo}
---
for: {api: [torch.sspaddmm, torch.Tensor.sspaddmm]}
api: $api
cases:
  - name: scales-both-terms
    options: {beta: 2, alpha: 3}
    inputs:
      - {data: [[0.0], [5.0]], layout: sparse_coo, requires_grad: false, device: cpu}
      - {data: [[1.0, 2.0], [0.0, 0.0]], layout: sparse_coo, requires_grad: false, device: cpu}
      - {data: [[3.0], [4.0]], requires_grad: false, device: cpu}
    expect: {data: [[33], [10]], layout: sparse_coo}
