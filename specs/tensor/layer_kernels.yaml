# The kernels below nn's layers that have one signature in both frontends.
for: [{d: 1, size: [5], kernel: [2]}, {d: 2, size: [4, 3], kernel: [2, 2]}, {d: 3, size: [3, 2, 2], kernel: [2, 2, 2]}]
api: torch.conv_transpose${d}d
cases:
  - name: each-option-matters
    options: {bias: {shape: [6]}, stride: 2, padding: 1, output_padding: 1, groups: 2, dilation: 2}
    inputs: [{shape: [2, 4, $size...]}, {shape: [4, 3, $kernel...]}]
---
for:
  - {name: group_norm, over: 2, options: {weight: {shape: [4]}, bias: {shape: [4]}, eps: 0.5}}
  - {name: layer_norm, over: [3], options: {weight: {shape: [3]}, bias: {shape: [3]}, eps: 0.5}}
  - {name: rms_norm, over: [3], options: {weight: {shape: [3]}, eps: 0.5}}
api: torch.${name}
cases:
  - {name: each-option-matters, options: $options, inputs: [{shape: [2, 4, 3]}, $over]}
---
api: torch.native_layer_norm
cases:
  - {name: with-its-statistics, inputs: [{shape: [2, 4, 3]}, [3], {shape: [3]}, {shape: [3]}, 0.5]}
---
api: torch.native_group_norm
uninitialised_when: inputs[3] == 0
uninitialised_reason: Told of a batch of 0, 2.14.1 returns at once, even if the input has elements.
cases:
  - {name: with-its-statistics, inputs: [{shape: [2, 4, 3]}, {shape: [4]}, {shape: [4]}, 2, 4, 3, 2, 0.5]}
  - name: expanded-bias
    inputs: [{shape: [2, 4, 3]}, {shape: [4]}, {data: [0.5], view: [{expand: [4]}]}, 2, 4, 3, 2, 0.5]
---
for: [{d: 2, size: [3, 4], grid: [2, 3, 2]}, {d: 3, size: [2, 3, 4], grid: [2, 2, 3, 3]}]
api: torch.grid_sampler_${d}d
uninitialised_when: any(mode not in [0, 1, 2] for mode in inputs[2:4])
uninitialised_reason: The CPU kernel picks its loop by the two modes, and runs none for a mode that does not exist.
cases:
  - name: bilinear-with-a-border
    inputs: [{shape: [2, 3, $size...]}, {shape: [2, $grid...], range: [-1.2, 1.2]}, 0, 1, true]
---
api: torch.istft
cases:
  - name: each-option-matters
    options:
      {n_fft: 8, hop_length: 3, win_length: 6, window: {shape: [6], range: [0.5, 1]}, normalized: true,
       onesided: false, length: 7, return_complex: true}
    inputs: [{shape: [8, 4], dtype: complex64}]
  - name: not-centred
    options: {n_fft: 8, center: false}
    inputs: [{shape: [5, 4], dtype: complex64}]
