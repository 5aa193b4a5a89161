api: torch.sparse_coo_tensor
cpp: {convert: {indices: tensor, values: tensor}}
cases:
  - name: indices-values-and-size
    inputs: [{data: [[0, 1], [2, 0]]}, {data: [1.5, 2.5]}, [2, 4]]
    expect: {shape: [2, 4], indices: [[0, 1], [2, 0]], values: [1.5, 2.5]}
---
api: torch.Tensor.to_sparse_coo
cpp: {name: "Tensor::to_sparse"}
cases:
  - name: keeps-what-is-not-zero
    inputs: [{data: [[0, 2], [3, 0]]}]
    expect: {indices: [[0, 1], [1, 0]], values: [2, 3]}
---
for: [{name: dsmm, function: mm}, {name: spmm, function: mm}, {name: hsmm, function: hspmm}]
api: torch.${name}
cpp: {name: "torch::${function}"}
cases:
  - name: sparse-times-dense
    inputs: [{data: [[0, 2], [0, 0]], layout: sparse_coo}, {data: [[1, 2], [3, 4]]}]
    expect: {shape: [2, 2]}
---
api: torch.saddmm
cpp: {name: "torch::sspaddmm"}
cases:
  - name: sparse-plus-sparse-times-dense
    inputs:
      - {data: [[1, 0], [0, 0]], layout: sparse_coo}
      - {data: [[0, 0], [0, 2]], layout: sparse_coo}
      - {data: [[1, 2], [3, 4]]}
    expect: {layout: sparse_coo, shape: [2, 2]}
