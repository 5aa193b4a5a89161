# The inputs are a real max_pool's values and indices. `from` makes equal calls only once, so the
# two belong together. Pooling a size of 6 or 7 by 2 gives 3, so `output_size` has a choice.
for:
  - {d: 1, size: [6], pooled: [3], odd: [7], lowest: [4], highest: [8], kernel: [3]}
  - {d: 2, size: [6, 4], pooled: [3, 2], odd: [7, 5], lowest: [4, 2], highest: [8, 6], kernel: [3, 2]}
  - {d: 3, size: [6, 4, 2], pooled: [3, 2, 1], odd: [7, 5, 3], lowest: [4, 2, 0], highest: [8, 6, 4], kernel: [3, 2, 1]}
api: torch.nn.MaxUnpool${d}d
domains:
  kernel_size: [2, 3]
  stride: [2, 3]
  padding: [0, 1]
  output_size: [[2, 3, $size...], [2, 3, $odd...]]
cases:
  - name: undoes-pooling
    options: {kernel_size: 2}
    inputs: &pooled
      - from: &pool
          api: torch.nn.functional.max_pool${d}d
          options: {kernel_size: 2, return_indices: true}
          inputs: [{shape: [2, 3, $size...]}]
        pick: 0
      - {from: *pool, pick: 1}
    expect: {shape: [2, 3, $size...]}

  - name: restores-the-maximum
    only: [torch.nn.MaxUnpool2d]
    options: {kernel_size: 2}
    inputs: [{data: [[[[4.0]]]]}, {data: [[[[3]]]]}]
    expect: {data: [[[[0, 0], [0, 4]]]]}

  - name: overlapping-padded-windows
    options: {kernel_size: 3, stride: 2, padding: 1}
    inputs:
      - from: &overlapping
          api: torch.nn.functional.max_pool${d}d
          options: {kernel_size: 3, stride: 2, padding: 1, return_indices: true}
          inputs: [{shape: [2, 3, $odd...]}]
        pick: 0
      - {from: *overlapping, pick: 1}
    expect: {shape: [2, 3, $odd...]}

  - name: kernel-per-dimension
    options: {kernel_size: $kernel}
    inputs:
      - from: &uneven
          api: torch.nn.functional.max_pool${d}d
          options: {kernel_size: $kernel, return_indices: true}
          inputs: [{shape: [2, 3, $size...]}]
        pick: 0
      - {from: *uneven, pick: 1}
    expect: {shape: [2, 3, $size...]}

  - name: full-output-size
    options: {kernel_size: 2}
    inputs: *pooled
    call: {output_size: [2, 3, $odd...]}
    expect: {shape: [2, 3, $odd...]}

  - name: spatial-output-size
    options: {kernel_size: 2}
    inputs: *pooled
    call: {output_size: $odd}

  - name: output-size-at-upper-bound
    options: {kernel_size: 2}
    inputs: *pooled
    call: {output_size: [2, 3, $highest...]}

  - name: output-size-at-lower-bound
    only: [torch.nn.MaxUnpool1d, torch.nn.MaxUnpool2d]
    options: {kernel_size: 2}
    inputs: [{shape: [2, 3, $pooled...]}, {shape: [2, 3, $pooled...], dtype: int64, range: [0, 4]}]
    call: {output_size: [2, 3, $lowest...]}

  - name: output-size-of-another-rank
    options: {kernel_size: 2}
    inputs: *pooled
    call: {output_size: [1, 2, 3, $size...]}
    raises: output_size should be a sequence

  - name: indices-must-be-int64
    options: {kernel_size: 2}
    inputs: [{from: *pool, pick: 0}, {from: *pool, pick: 1, dtype: int32}]
    raises: should be type int64

  - name: index-out-of-range
    options: {kernel_size: 2}
    inputs: [{from: *pool, pick: 0}, {shape: [2, 3, $pooled...], dtype: int64, range: [90, 99]}]
    raises: invalid max index

  - name: indices-of-another-shape
    options: {kernel_size: 2}
    inputs: [{from: *pool, pick: 0}, {shape: [1, 3, $pooled...], dtype: int64, range: [0, 2]}]
    raises: Expected shape of indices
---
for:
  - {d: 1, size: [6], pooled: [3], odd: [7], lowest: [4], highest: [8], kernel: [3]}
  - {d: 2, size: [6, 4], pooled: [3, 2], odd: [7, 5], lowest: [4, 2], highest: [8, 6], kernel: [3, 2]}
  - {d: 3, size: [6, 4, 2], pooled: [3, 2, 1], odd: [7, 5, 3], lowest: [4, 2, 0], highest: [8, 6, 4], kernel: [3, 2, 1]}
api: torch.nn.functional.max_unpool${d}d
domains:
  kernel_size: [2, 3, $kernel]
  stride: [2, 3]
  padding: [0, 1]
  output_size: [[2, 3, $size...], [2, 3, $odd...], $odd, [2, 3, $lowest...], [2, 3, $highest...]]
cases:
  - name: undoes-pooling
    options: {kernel_size: 2}
    inputs: &pooled
      - from: &pool
          api: torch.nn.functional.max_pool${d}d
          options: {kernel_size: 2, return_indices: true}
          inputs: [{shape: [2, 3, $size...]}]
        pick: 0
      - {from: *pool, pick: 1}
    expect: {shape: [2, 3, $size...]}

  - name: overlapping-padded-windows
    options: {kernel_size: 3, stride: 2, padding: 1}
    inputs:
      - from: &overlapping
          api: torch.nn.functional.max_pool${d}d
          options: {kernel_size: 3, stride: 2, padding: 1, return_indices: true}
          inputs: [{shape: [2, 3, $odd...]}]
        pick: 0
      - {from: *overlapping, pick: 1}
    expect: {shape: [2, 3, $odd...]}

  - name: full-output-size
    options: {kernel_size: 2, output_size: [2, 3, $odd...]}
    inputs: *pooled
    expect: {shape: [2, 3, $odd...]}

  - name: indices-must-be-int64
    options: {kernel_size: 2}
    inputs: [{from: *pool, pick: 0}, {from: *pool, pick: 1, dtype: float32}]
    raises: should be type int64
---
api: torch.Tensor.to_mkldnn
needs: mkldnn
uninitialised_when: inputs[0].numel == 0
cases:
  - name: needs-a-library
    inputs: [{data: [1.5]}]
