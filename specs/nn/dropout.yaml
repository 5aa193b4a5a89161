# Both sides are seeded alike, so they must drop the very same elements.
for:
  - {name: Dropout, size: [3, 4]}
  - {name: Dropout2d, size: [3, 4, 2, 2]}
  - {name: Dropout3d, size: [3, 4, 2, 1, 2]}
api: torch.nn.${name}
domains:
  p: [0.2, 1]
cases:
  - name: drops-and-rescales
    options: {p: 0.7}
    inputs: [{shape: $size}]

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: $size}]

  - name: probability-above-one
    options: {p: 1.5}
    mode: eval
    inputs: [{shape: $size}]
    raises: dropout probability has to be between 0 and 1

  - name: nan-probability
    options: {p: nan}
    mode: eval
    inputs: [{shape: $size}]
    raises: dropout probability has to be between 0 and 1

  - name: three-dims
    only: [torch.nn.Dropout2d, torch.nn.Dropout3d]
    inputs: [{shape: [3, 4, 2]}]

  - name: one-dim
    only: [torch.nn.Dropout2d]
    inputs: [{shape: [4]}]
---
for:
  - {name: dropout, size: [3, 4]}
  - {name: dropout2d, size: [3, 4, 2, 2]}
  - {name: dropout3d, size: [3, 4, 2, 1, 2]}
api: torch.nn.functional.${name}
domains:
  p: [0.2, 1]
cases:
  - name: drops-and-rescales
    options: {p: 0.7}
    inputs: [{shape: $size}]

  - name: in-place
    options: {inplace: true}
    inputs: [{shape: $size}]

  - name: probability-above-one
    options: {p: 1.5, training: false}
    inputs: [{shape: $size}]
    raises: dropout probability has to be between 0 and 1

  - name: three-dims
    only: [torch.nn.functional.dropout2d, torch.nn.functional.dropout3d]
    inputs: [{shape: [3, 4, 2]}]

  - name: one-dim
    only: [torch.nn.functional.dropout2d]
    inputs: [{shape: [4]}]
---
for: {name: [AlphaDropout, FeatureAlphaDropout]}
api: torch.nn.${name}
domains:
  p: [0.2, 1]
inert:
  inplace: Both frontends store it, and neither passes it on to the functional.
cases:
  - name: drops-to-the-saturation-value
    options: {p: 0.7}
    inputs: [{shape: [3, 4, 2, 2]}]

  - name: does-nothing-in-eval-mode
    mode: eval
    inputs: [{data: [[1.0, -2.0]]}]
    expect: {data: [[1, -2]]}

  - name: probability-above-one
    options: {p: 1.5}
    mode: eval
    inputs: [{shape: [3, 4]}]
    raises: dropout probability has to be between 0 and 1
---
for: {name: [alpha_dropout, feature_alpha_dropout]}
api: torch.nn.functional.${name}
domains:
  p: [0.2, 1]
cases:
  - name: drops-to-the-saturation-value
    options: {p: 0.7, training: true}
    inputs: [{shape: [3, 4, 2, 2]}]

  - name: does-nothing-by-default
    inputs: [{data: [[1.0, -2.0]]}]
    expect: {data: [[1, -2]]}

  - name: probability-above-one
    options: {p: 1.5}
    inputs: [{shape: [3, 4]}]
    raises: dropout probability has to be between 0 and 1
