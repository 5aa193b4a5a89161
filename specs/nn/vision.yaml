for: {api: [torch.nn.PixelShuffle, torch.nn.functional.pixel_shuffle]}
api: $api
domains: {upscale_factor: [1, 2, 3]}
cases:
  - name: moves-channels-into-space
    options: {upscale_factor: 2}
    inputs: [{shape: [2, 8, 3, 2]}]
    expect: {shape: [2, 2, 6, 4]}

  - name: fills-each-block-by-rows
    options: {upscale_factor: 2}
    inputs: [{data: [[[1]], [[2]], [[3]], [[4]]]}]
    expect: {data: [[[1, 2], [3, 4]]]}

  - name: channels-not-divisible
    options: {upscale_factor: 2}
    inputs: [{shape: [1, 6, 2, 2]}]
    raises: divisible by the square of upscale_factor
---
for: {api: [torch.nn.PixelUnshuffle, torch.nn.functional.pixel_unshuffle]}
api: $api
domains: {downscale_factor: [1, 2, 3]}
cases:
  - name: moves-space-into-channels
    options: {downscale_factor: 2}
    inputs: [{shape: [2, 2, 6, 6]}]
    expect: {shape: [2, 8, 3, 3]}

  - name: reads-each-block-by-rows
    options: {downscale_factor: 2}
    inputs: [{data: [[[1, 2], [3, 4]]]}]
    expect: {data: [[[1]], [[2]], [[3]], [[4]]]}

  - name: height-not-divisible
    options: {downscale_factor: 2}
    inputs: [{shape: [1, 1, 3, 2]}]
    raises: height to be divisible
---
# The grid reaches past the input, so that padding_mode matters.
api: torch.nn.functional.grid_sample
domains:
  mode: [bilinear, nearest, bicubic]
  padding_mode: [zeros, border, reflection]
  align_corners: [false, true]
cases:
  - name: samples-an-image
    inputs: [{shape: [2, 2, 4, 3]}, {shape: [2, 3, 5, 2], range: [-1.6, 1.6]}]
    expect: {shape: [2, 2, 3, 5]}

  - name: samples-a-volume
    options: {padding_mode: reflection, align_corners: true}
    inputs: &volume [{shape: [2, 2, 3, 4, 3]}, {shape: [2, 2, 3, 2, 3], range: [-1.6, 1.6]}]
    expect: {shape: [2, 2, 2, 3, 2]}

  - name: bicubic-volume
    options: {mode: bicubic}
    inputs: *volume
    raises: bicubic interpolation only supports 4D
---
api: torch.nn.functional.affine_grid
domains:
  size: [[2, 1, 3, 4], [2, 1, 1, 4], [1, 1, 3, 4]]
  align_corners: [false, true]
cases:
  - name: grid-of-an-image
    options: {size: [2, 1, 3, 4]}
    inputs: [{shape: [2, 2, 3]}]
    expect: {shape: [2, 3, 4, 2]}

  - name: grid-of-a-volume
    options: {size: [2, 1, 2, 3, 4], align_corners: true}
    inputs: [{shape: [2, 3, 4]}]
    expect: {shape: [2, 2, 3, 4, 3]}

  - for: [{what: images, size: [3, 4], theta: [2, 3]}, {what: volumes, size: [2, 3, 4], theta: [3, 4]}]
    name: five-${what}
    options: {size: [5, 1, $size...]}
    inputs: [{shape: [5, $theta...]}]

  - name: aligned-unit-grid-without-channels
    options: {size: [2, 0, 1, 4], align_corners: true}
    inputs: [{shape: [2, 2, 3]}]

  - name: aligned-grid-without-channels
    options: {size: [2, 0, 3, 4], align_corners: true}
    inputs: [{shape: [2, 2, 3]}]
    raises: Expected non-zero, positive output size

  - name: matrices-of-another-rank
    options: {size: [2, 1, 3, 4]}
    inputs: [{shape: [2, 3, 4]}]
    raises: Expected a batch of 2D affine matrices
