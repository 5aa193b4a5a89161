api: torch.Tensor.__getitem__
cpp:
  convert: {indices: subscript}
  calls:
    Tensor self, int64_t position: self[position]
    Tensor self, bool flag: self.index({flag})
    Tensor self, ArrayRef<indexing::TensorIndex> indices: self.index(indices)
cases:
  - name: integer-slice-and-new-dim
    inputs: [{shape: [3, 4, 2]}, {tuple: [1, {slice: [1, null, 2]}, null]}]
    expect: {shape: [2, 1, 2], offset: 10}
  - for:
      - {name: integer, index: -1, shape: [3]}
      - {name: integer-in-a-tuple, index: {tuple: [1]}, shape: [3]}
      - {name: slice-past-the-end, index: {slice: [1, 100, null]}, shape: [1, 3]}
      - {name: whole-slices, index: {tuple: [&all {slice: [null, null, null]}, *all]}, shape: [2, 3]}
      - {name: backward-bounds, index: {tuple: [*all, {slice: [2, -3, null]}]}, shape: [2, 0]}
      - {name: new-dim, index: null, shape: [1, 2, 3]}
      - {name: ellipsis, index: ..., shape: [2, 3]}
      - {name: ellipsis-and-new-dim, index: {tuple: [..., null, 0]}, shape: [2, 1]}
      - {name: true-adds-a-dim, index: true, shape: [1, 2, 3]}
      - {name: false-adds-an-empty-dim, index: false, shape: [0, 2, 3]}
      - {name: 0-d-index, index: {data: 1}, shape: [3]}
      - {name: 0-d-mask, index: {data: true}, shape: [1, 2, 3]}
      - {name: list, index: [1, 0, 1], shape: [3, 3]}
      - {name: list-of-booleans, index: [false, true], shape: [1, 3]}
      - {name: two-lists, index: {tuple: [[0, 1], [-1, 0]]}, shape: [2]}
      - {name: mask-of-the-last-dim, index: {tuple: [..., {data: [true, false, true]}]}, shape: [2, 2]}
      - {name: empty-tuple, index: {tuple: []}, shape: [2, 3]}
    name: $name
    inputs: [&matrix {data: [[1, 2, 3], [4, 5, 6]]}, $index]
    expect: {shape: $shape}

  - name: mask
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]]}, {data: [[true, false], [true, true]]}]
    expect: {data: [1, 3, 4]}

  - name: separated-index-tensors-go-first
    inputs: [{shape: [2, 3, 4]}, {tuple: [{data: [[0], [1]]}, *all, {data: [3, 3, 0, -1, 1]}]}]
    expect: {shape: [2, 5, 3]}

  - name: integer-of-a-sparse-tensor
    inputs: [{data: [[0.0, 2.0], [3.0, 0.0]], layout: sparse_coo, requires_grad: false}, 1]
    expect: {layout: sparse_coo, values: [3]}

  - for:
      - {name: integer-out-of-range, index: 2, message: out of bounds}
      - {name: index-tensor-out-of-range, index: {data: [2]}, message: out of bounds}
      - {name: negative-step, index: {slice: [null, null, -1]}, message: step must be greater}
      - {name: zero-step, index: {slice: [null, null, 0]}, message: step cannot be zero}
      - {name: too-many-indices, index: {tuple: [0, 0, 0]}, message: too many indices}
      - {name: two-ellipses, index: {tuple: [..., ..., 0]}, message: out of bounds}
      - {name: float-index-tensor, index: {data: [1.0]}, message: tensors used as indices}
      - {name: mask-of-another-shape, index: {data: [true]}, message: shape of the mask}
    name: $name
    inputs: [*matrix, $index]
    raises: $message

  - name: integer-of-a-0-d-tensor
    inputs: [{data: 1}, 0]
    raises: invalid index of a 0-dim tensor
---
api: torch.Tensor.__setitem__
cpp:
  convert: {indices: subscript}
  calls:
    Tensor self, ArrayRef<indexing::TensorIndex> indices, Tensor value: >-
      void(self.index_put_(indices, value))
    Tensor self, ArrayRef<indexing::TensorIndex> indices, Scalar value: >-
      void(self.index_put_(indices, value))
cases:
  - name: tensor-into-slices
    inputs: [{shape: [3, 4]}, {tuple: [{slice: [1, null, null]}, {slice: [null, null, 2]}]}, {shape: [2, 2]}]
  - for:
      - {name: integer, index: -1}
      - {name: slice, index: {slice: [null, null, 2]}}
      - {name: new-dim, index: null}
      - {name: ellipsis, index: ...}
      - {name: "true", index: true}
      - {name: "false", index: false}
      - {name: list, index: [2, 0]}
      - {name: mask, index: {data: [true, false, true]}}
      - {name: empty-tuple, index: {tuple: []}}
    name: number-at-${name}
    inputs: [{data: [1, 2, 3]}, $index, 7]

  - for: [{kind: float, number: 2.5}, {kind: bool, number: true}, {kind: real-complex, number: 2+0j}]
    name: ${kind}-into-integers
    inputs: [{data: [1, 2, 3]}, 0, $number]

  - name: number-under-a-mask
    inputs: [{data: [1.0, 2.0, 3.0]}, {data: [true, false, true]}, 0.1]

  - name: tensor-at-index-tensors
    inputs: [{shape: [3, 4]}, {tuple: [{data: [2, 0]}, {data: [1, -1]}]}, {shape: [2]}]

  - name: leading-ones-of-the-value-are-dropped
    inputs: [{shape: [2, 3], dtype: int64}, 0, {data: [[[7, 8, 9]]]}]

  - name: slice-converts-the-value
    inputs: [{data: [1, 2, 3]}, {slice: [1, null, null]}, {data: [7, 8], dtype: int8}]

  - name: index-tensor-does-not-convert-the-value
    inputs: [{data: [1, 2, 3]}, {data: [1, 2]}, {data: [7, 8], dtype: int8}]
    raises: dtypes match

  - name: number-beyond-the-dtype
    inputs: [{data: [1, 2], dtype: uint8}, 0, 300]
    raises: without overflow

  - name: complex-number-into-floats
    inputs: [{data: [1.0, 2.0]}, 0, 1+1j]
    raises: without overflow

  - name: value-of-another-shape
    inputs: [{shape: [2, 3]}, 0, {shape: [2]}]
    raises: must match the existing size

  - name: leaf-that-requires-grad
    inputs: [{shape: [2], requires_grad: true, leaf: true}, 0, 1.0]
    raises: leaf Variable that requires grad

  - name: into-a-sparse-tensor
    inputs: [{data: [0, 2], layout: sparse_coo}, 1, 7]
    raises: Cannot assign to a sparse tensor

  - name: nothing-into-a-sparse-tensor
    inputs: [{data: [0, 2], layout: sparse_coo}, false, 7]

  - name: assignment-to-a-subscript
    inputs: [{data: [[1, 2], [3, 4]]}, {data: [8, 9]}]
    python: |
      inputs[0][0] = inputs[1]
      inputs[0][1][-1] = 7
      return inputs[0]
    cpp: |
      inputs[0][0] = inputs[1];
      inputs[0][1][-1] = 7;
      return inputs[0];
    expect: {data: [[8, 9], [3, 7]]}
