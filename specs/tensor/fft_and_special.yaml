# torch/fft.h and torch/special.h wrap the operators by hand, with defaults of their own.
for:
  name: [fft, ifft, rfft, irfft, hfft, ihfft, fft2, ifft2, rfft2, irfft2, hfft2, ihfft2,
         fftn, ifftn, rfftn, irfftn, hfftn, ihfftn]
api: torch.fft.${name}
domains: {norm: [ortho]}
cases:
  # Three dims tell "the last", "the last two" and "all" apart. They are this large so that no derived
  # size is: on Intel processors MKL overruns the heap in irfftn and hfftn of a shape like [2, 512, 4].
  - name: default-dims
    inputs: [{shape: [6, 5, 8], dtype: int64}]

  - name: size-and-dim
    only: [torch.fft.*t]
    options: {n: 4, dim: 0}
    inputs: [{shape: [3, 2], dtype: int64}]

  - name: sizes-and-dims
    only: [torch.fft.*2, torch.fft.*n]
    options: {s: [4, 3], dim: [2, 0]}
    inputs: [{shape: [2, 3, 4], dtype: int64}]

  - name: into-out
    only: [torch.fft.fft]
    options: {out: {shape: [2], dtype: complex64, requires_grad: false}}
    inputs: [{data: [1, 2]}]
---
for: {name: [fftshift, ifftshift]}
api: torch.fft.${name}
domains: {dim: [1]}
cases:
  - name: all-dims-by-default
    inputs: [{data: [[0], [1], [2]]}]
    expect: {shape: [3, 1]}
---
for: {name: [softmax, log_softmax]}
api: torch.special.${name}
cases:
  - name: in-another-dtype
    options: {dim: 1, dtype: float64}
    inputs: [{shape: [2, 3]}]
    expect: {dtype: float64}

  - name: without-a-dtype
    inputs: [{shape: [2, 3]}, 1]
---
api: torch.special.logsumexp
cpp: {rename: {dim: dims}}
cases:
  - name: keeps-the-dim
    options: {dim: [1], keepdim: true}
    inputs: [{shape: [2, 3]}]
    expect: {shape: [2, 1]}

  - name: without-keepdim
    inputs: [{shape: [2, 3]}, [1]]
---
for: [{name: logit, option: eps, value: 0.3}, {name: round, option: decimals, value: 1}]
api: torch.special.${name}
cases:
  - name: of-fractions
    inputs: [{data: [0.25, 0.5, 0.75]}]

  - name: with-${option}
    options: {"${option}": $value}
    inputs: [{data: [0.25, 0.5]}]
---
api: torch.special.logit
cases:
  - name: eps-by-position
    inputs: [{data: [0.0, 0.5]}, 0.25]
