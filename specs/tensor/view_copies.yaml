# Functions that give what a view would, in storage of their own, and a few rarer views.
for:
  - {name: select_copy, options: {dim: 1, index: 2}, is: {data: [3, 7], strides: [1], offset: 0}}
  - {name: slice_copy, options: {dim: 1, start: 1, end: 4, step: 2}, is: {data: [[2, 4], [6, 8]]}}
  - name: split_copy
    options: {split_size: 3, dim: 1}
    is: [{data: [[1, 2, 3], [5, 6, 7]], strides: [3, 1]}, {data: [[4, 0], [8, 9]]}]
api: torch.${name}
cases:
  - name: of-columns
    options: $options
    inputs: [{data: [[1.0, 2.0, 3.0, 4.0, 0.0], [5.0, 6.0, 7.0, 8.0, 9.0]]}]
    expect: $is
---
for:
  - {name: complex, of: [[1.0, 2.0], [3.0, -4.0]], is: [1+2j, 3-4j]}
  - {name: real, of: [1+2j, 3-4j], is: [[1, 2], [3, -4]]}
api: torch.view_as_${name}_copy
cases:
  - name: pairs-are-real-and-imaginary-parts
    inputs: [{data: $of}]
    expect: {data: $is}
---
for:
  - {name: values, layout: sparse_csr, is: [5, 6, 7]}
  - {name: crow_indices, layout: sparse_csr, is: [0, 2, 3]}
  - {name: col_indices, layout: sparse_csr, is: [0, 2, 1]}
  - {name: ccol_indices, layout: sparse_csc, is: [0, 1, 2, 3]}
  - {name: row_indices, layout: sparse_csc, is: [0, 1, 0]}
api: torch.${name}_copy
cases:
  - name: of-a-sparse-matrix
    inputs: [{data: [[5.0, 0.0, 6.0], [0.0, 7.0, 0.0]], layout: $layout}]
    expect: {data: $is}
---
api: torch.indices_copy
cases:
  - name: has-no-kernel-for-the-layout-that-has-indices
    inputs: [{data: [5.0, 0.0], layout: sparse_coo}]
    raises: Could not run 'aten::indices_copy'
---
for: {name: [detach, detach_]}
api: torch.${name}
cases:
  - name: leaves-the-graph
    inputs: [{data: [1.5, -2.0]}]
    expect: {data: [1.5, -2], requires_grad: false}
---
api: torch.detach_copy
cases:
  - name: keeps-the-values
    inputs: [{data: [1.5, -2.0]}]
    expect: {data: [1.5, -2]}
---
for: {api: [torch.unsafe_split_with_sizes, torch.Tensor.unsafe_split_with_sizes]}
api: $api
cases:
  - name: of-columns
    options: {split_sizes: [1, 2], dim: 1}
    inputs: [{data: [[1.0, 2.0, 3.0]]}]
    expect: [{data: [[1]]}, {data: [[2, 3]]}]
---
for: {api: [torch.slice_inverse, torch.Tensor.slice_inverse]}
api: $api
cases:
  # The options say which slice it is, which only the gradient needs.
  - name: gives-the-whole-that-a-slice-views
    options: {dim: 1, start: 1, end: 4, step: 2}
    inputs:
      - {data: [[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]], view: [{as_strided: [[1, 2], [6, 2], 1]}]}
      - {shape: [1, 6], requires_grad: false}
    expect: {data: [[1, 2, 3, 4, 5, 6]]}
