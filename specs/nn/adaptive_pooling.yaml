# No output size divides its input size, so windows overlap. `null` keeps the input's size.
for:
  - {api: torch.nn.AdaptiveMaxPool1d, indexed: forward_with_indices, size: [7], pooled: [3], kept: [7]}
  - {api: torch.nn.AdaptiveMaxPool2d, indexed: forward_with_indices, size: [7, 5], pooled: [3, 2], kept: [null, 2]}
  - {api: torch.nn.AdaptiveMaxPool3d, indexed: forward_with_indices, size: [7, 5, 4], pooled: [3, 2, 3], kept: [3, null, null]}
  - {api: torch.nn.functional.adaptive_max_pool1d, indexed: adaptive_max_pool1d_with_indices, size: [7], pooled: [3], kept: [7]}
  - {api: torch.nn.functional.adaptive_max_pool2d, indexed: adaptive_max_pool2d_with_indices, size: [7, 5], pooled: [3, 2], kept: [null, 2]}
  - {api: torch.nn.functional.adaptive_max_pool3d, indexed: adaptive_max_pool3d_with_indices, size: [7, 5, 4], pooled: [3, 2, 3], kept: [3, null, null]}
api: $api
cpp: {switch: {return_indices: $indexed}}
domains:
  output_size: [1, 9, $kept]
cases:
  - name: takes-maxima
    options: {output_size: $pooled}
    inputs: [{shape: [2, 3, $size...]}]
    expect: {shape: [2, 3, $pooled...]}

  - name: windows-overlap
    only: ["*1d"]
    options: {output_size: 2, return_indices: true}
    inputs: [{data: [[[1.0, 5.0, 2.0]]]}]
    expect: [{data: [[[5, 5]]]}, {data: [[[1, 1]]]}]
---
for:
  - {api: torch.nn.functional.adaptive_max_pool1d_with_indices, size: [7], pooled: [3], kept: [7]}
  - {api: torch.nn.functional.adaptive_max_pool2d_with_indices, size: [7, 5], pooled: [3, 2], kept: [null, 2]}
  - {api: torch.nn.functional.adaptive_max_pool3d_with_indices, size: [7, 5, 4], pooled: [3, 2, 3], kept: [3, null, null]}
api: $api
domains:
  output_size: [1, 9, $kept]
cases:
  - name: takes-maxima
    options: {output_size: $pooled}
    inputs: [{shape: [2, 3, $size...]}]
    expect: [{shape: [2, 3, $pooled...]}, {shape: [2, 3, $pooled...], dtype: int64}]
---
for:
  - {api: torch.nn.AdaptiveAvgPool1d, size: [7], pooled: [3], kept: [7]}
  - {api: torch.nn.AdaptiveAvgPool2d, size: [7, 5], pooled: [3, 2], kept: [null, 2]}
  - {api: torch.nn.AdaptiveAvgPool3d, size: [7, 5, 4], pooled: [3, 2, 3], kept: [3, null, null]}
  - {api: torch.nn.functional.adaptive_avg_pool1d, size: [7], pooled: [3], kept: [7]}
  - {api: torch.nn.functional.adaptive_avg_pool2d, size: [7, 5], pooled: [3, 2], kept: [null, 2]}
  - {api: torch.nn.functional.adaptive_avg_pool3d, size: [7, 5, 4], pooled: [3, 2, 3], kept: [3, null, null]}
api: $api
domains:
  output_size: [1, 9, $kept]
cases:
  - name: averages
    options: {output_size: $pooled}
    inputs: [{shape: [2, 3, $size...]}]
    expect: {shape: [2, 3, $pooled...]}

  - name: windows-overlap
    only: ["*1d"]
    options: {output_size: 2}
    inputs: [{data: [[[1.0, 5.0, 2.0]]]}]
    expect: {data: [[[3, 3.5]]]}

  - name: global-average-without-channels
    only: ["*2d", "*3d"]
    options: {output_size: 1}
    inputs: [{shape: [$size...]}]
