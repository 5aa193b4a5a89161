# Only a fractional scale tells whether the factor or the rounded output size places the samples.
for: {api: [torch.nn.Upsample, torch.nn.functional.interpolate]}
api: $api
cpp: {convert: {size: per_spatial_dim, scale_factor: per_spatial_dim}}
domains:
  scale_factor: [1.7, [0.7, 2.0]]
  mode: [nearest, nearest-exact, linear, bilinear, bicubic, trilinear, area, lanczos]
  align_corners: [false, true]
  recompute_scale_factor: [false, true]
cases:
  - name: fractional-scale
    options: {scale_factor: 1.7, mode: bilinear}
    inputs: [{shape: [2, 2, 4, 3]}]
    expect: {shape: [2, 2, 6, 5]}

  - name: repeats-the-nearest-value
    options: {size: 4}
    inputs: [{data: [[[1.0, 2.0]]]}]
    domains: {size: [[3]], scale_factor: [null], mode: [linear], recompute_scale_factor: [false]}
    expect: {data: [[[1, 1, 2, 2]]]}

  - name: volume
    options: {scale_factor: [1.5, 0.7, 2.0], mode: trilinear}
    inputs: [{shape: [1, 2, 3, 4, 2]}]
    domains: {scale_factor: [1.7], mode: [nearest, nearest-exact, area, linear, bilinear, bicubic], align_corners: [true], recompute_scale_factor: [true]}
    expect: {shape: [1, 2, 4, 2, 4]}

  - name: fractional-scale-of-a-line
    only: [torch.nn.functional.interpolate]
    options: {scale_factor: 1.7, mode: linear}
    inputs: [{shape: [1, 2, 4]}]
    domains: {scale_factor: [1.7], mode: [nearest, nearest-exact, area], align_corners: [true], recompute_scale_factor: [true]}
    expect: {shape: [1, 2, 6]}

  # The sides are long enough for the nearest sample to move if a factor is lost or misplaced.
  - for:
      - {what: image, scale: [1.3, 1.7], size: [7, 8], modes: [nearest-exact, bilinear, bicubic, area]}
      - {what: volume, scale: [1.3, 1.7, 1.4], size: [7, 8, 7], modes: [nearest-exact, trilinear, area]}
    name: fractional-scale-per-side-of-${what}
    options: {scale_factor: $scale}
    inputs: [{shape: [1, 1, $size...]}]
    domains: {scale_factor: [$scale], mode: $modes, align_corners: [true], recompute_scale_factor: [true]}

  - name: size-with-recompute-scale-factor
    only: [torch.nn.functional.interpolate]
    options: {size: [3, 5], recompute_scale_factor: true}
    inputs: &image [{shape: [1, 2, 4, 3]}]

  - name: nearest-exact-with-align-corners
    only: [torch.nn.functional.interpolate]
    options: {size: [3, 5], mode: nearest-exact, align_corners: true}
    inputs: *image

  - name: lanczos
    only: [torch.nn.functional.interpolate]
    options: {size: [3, 5], mode: lanczos, antialias: true}
    inputs: *image

  - name: area-with-one-size-in-a-list
    only: [torch.nn.functional.interpolate]
    options: {size: [2], mode: area}
    inputs: *image
    raises: same number of spatial dimensions

  - name: area
    only: [torch.nn.Upsample]
    options: {size: [2, 2], mode: area}
    inputs: *image

  - name: size-and-scale-factor
    options: {size: [3, 5], scale_factor: 2.0}
    inputs: *image
    raises: only one of size or scale_factor

  - name: size-and-a-zero-scale-factor
    only: [torch.nn.Upsample]
    options: {size: [3, 5], scale_factor: 0.0}
    inputs: *image

  - name: nearest-with-align-corners
    options: {size: [3, 5], align_corners: false}
    inputs: *image
    raises: align_corners option can only be set
