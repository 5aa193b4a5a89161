# A 2 by 3 kernel fits into 4 by 5 in 9 places. Fold refuses any other count of blocks, so an option
# cannot change alone: the second case sets them all.
for: {api: [torch.nn.Fold, torch.nn.functional.fold]}
api: $api
domains:
  output_size: [[4, 5]]
  kernel_size: [[2, 3]]
  dilation: [[1, 1]]
  padding: [[0, 0]]
  stride: [[1, 1]]
cases:
  - name: sums-overlapping-blocks
    options: {output_size: [4, 5], kernel_size: [2, 3]}
    inputs: [{shape: [2, 12, 9]}]
    expect: {shape: [2, 2, 4, 5]}

  - name: dilated-padded-and-strided
    options: {output_size: 5, kernel_size: 2, dilation: [2, 1], padding: [0, 1], stride: [1, 2]}
    inputs: [{shape: [2, 8, 9]}]
    expect: {shape: [2, 2, 5, 5]}

  - name: wrong-number-of-blocks
    options: {output_size: [4, 5], kernel_size: [2, 3]}
    inputs: [{shape: [2, 12, 8]}]
    raises: calculated number of sliding blocks
---
for: {api: [torch.nn.Unfold, torch.nn.functional.unfold]}
api: $api
domains:
  kernel_size: [2, [2, 3]]
  dilation: [2, [2, 1]]
  padding: [1, [0, 1]]
  stride: [2, [1, 2]]
cases:
  - name: extracts-blocks
    options: {kernel_size: [2, 3]}
    inputs: [{shape: [2, 2, 4, 5]}]
    expect: {shape: [2, 12, 9]}

  - name: unbatched-input
    options: {kernel_size: 2}
    inputs: [{shape: [1, 2, 3]}]

  - name: kernel-larger-than-the-input
    options: {kernel_size: 5}
    inputs: [{shape: [2, 2, 4, 5]}]
    raises: must be at least one
