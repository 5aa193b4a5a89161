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
