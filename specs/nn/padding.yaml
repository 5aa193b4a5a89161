# Padding is listed from the last dimension backwards, and differs on every side.
for:
  - {mode: Reflection, d: 1, size: [4], sides: [1, 2], padded: [7]}
  - {mode: Reflection, d: 2, size: [4, 3], sides: [1, 2, 3, 0], padded: [7, 6]}
  - {mode: Reflection, d: 3, size: [3, 4, 3], sides: [1, 2, 3, 0, 0, 1], padded: [4, 7, 6]}
  - {mode: Replication, d: 1, size: [4], sides: [1, 2], padded: [7]}
  - {mode: Replication, d: 2, size: [4, 3], sides: [1, 2, 3, 0], padded: [7, 6]}
  - {mode: Replication, d: 3, size: [3, 4, 3], sides: [1, 2, 3, 0, 0, 1], padded: [4, 7, 6]}
  - {mode: Zero, d: 1, size: [4], sides: [1, 2], padded: [7]}
  - {mode: Zero, d: 2, size: [4, 3], sides: [1, 2, 3, 0], padded: [7, 6]}
  - {mode: Zero, d: 3, size: [3, 4, 3], sides: [1, 2, 3, 0, 0, 1], padded: [4, 7, 6]}
api: torch.nn.${mode}Pad${d}d
domains:
  padding: [2, 5]
cases:
  - name: pads-each-side
    options: {padding: $sides}
    inputs: [{shape: [2, 3, $size...]}]
    expect: {shape: [2, 3, $padded...]}

  - name: mirrors-without-the-edge
    only: [torch.nn.ReflectionPad1d]
    options: {padding: [2, 1]}
    inputs: [{data: [[1.0, 2.0, 3.0]]}]
    expect: {data: [[3, 2, 1, 2, 3, 2]]}

  - name: repeats-the-edge
    only: [torch.nn.ReplicationPad1d]
    options: {padding: [2, 1]}
    inputs: [{data: [[1.0, 2.0, 3.0]]}]
    expect: {data: [[1, 1, 1, 2, 3, 3]]}

  - name: pads-only-the-last-dimension
    only: ["*2d"]
    options: {padding: [1, 2]}
    inputs: [{shape: [2, 4, 3]}]

  - name: pads-a-further-dimension
    only: ["*1d"]
    options: {padding: [1, 2, 1, 0]}
    inputs: [{shape: [2, 4, 3]}]

  - name: padding-as-wide-as-the-input
    only: ["torch.nn.Reflection*"]
    options: {padding: 4}
    inputs: [{shape: [2, 3, $size...]}]
    raises: Padding size should be less than
---
for:
  - {d: 1, size: [4], sides: [1, 2], padded: [7]}
  - {d: 2, size: [4, 3], sides: [1, 2, 3, 0], padded: [7, 6]}
  - {d: 3, size: [3, 4, 3], sides: [1, 2, 3, 0, 0, 1], padded: [4, 7, 6]}
api: torch.nn.ConstantPad${d}d
domains:
  padding: [2]
  value: [-3, nan, -0.0, 1e300]
cases:
  - name: pads-each-side
    options: {padding: $sides, value: 1.5}
    inputs: [{shape: [2, 3, $size...]}]
    expect: {shape: [2, 3, $padded...]}

  - name: pads-only-the-last-dimension
    only: ["*2d"]
    options: {padding: [1, 2], value: 1.5}
    inputs: [{shape: [2, 4, 3]}]
---
api: torch.nn.functional.pad
domains:
  pad: [[1, 2], [-1, 2, 1, -2], [1, 2, 3, 0, 0, 1], [4, 4, 5, 5], []]
  mode: [constant, reflect, replicate, circular]
  value: [0.0, -0.0, 1.5, nan]
cases:
  - name: pads-each-side
    options: {pad: [1, 2, 3, 0]}
    inputs: [{shape: [2, 3, 4, 3]}]
    expect: {shape: [2, 3, 7, 6]}

  - name: wraps-around
    options: {pad: [2, 1], mode: circular}
    inputs: [{data: [[[1.0, 2.0, 3.0]]]}]
    expect: {data: [[[2, 3, 1, 2, 3, 1]]]}

  - name: negative-padding-crops
    options: {pad: [-1, 1], value: 9.0}
    inputs: [{data: [1.0, 2.0, 3.0]}]
    expect: {data: [2, 3, 9]}

  # Zeros of either sign compare equal, so this looks at the sign itself.
  - name: negative-zero
    python: |
      return F.pad(torch.ones(1), [1, 0], value=-0.0).signbit()
    cpp: |
      namespace F = nn::functional;
      return F::pad(torch::ones({1}), F::PadFuncOptions({1, 0}).value(-0.0)).signbit();

  - name: value-needs-constant-mode
    options: {pad: [1, 1], mode: reflect, value: 1.0}
    inputs: [{shape: [1, 2, 3]}]
    raises: doesn't take in value argument

  - name: odd-number-of-sides
    options: {pad: [1, 1, 1]}
    inputs: [{shape: [1, 2, 3]}]
    raises: must be divisible by 2
---
for:
  - {name: ConstantPad1d, options: {padding: [1, 2, 1, 0], value: 1.5}}
  - {name: ConstantPad3d, options: {padding: [1, 2, 1, 0], value: 1.5}}
  - {name: ReflectionPad3d, options: {padding: [1, 2, 1, 0]}}
  - {name: ReplicationPad3d, options: {padding: [1, 2, 1, 0]}}
  - {name: ZeroPad3d, options: {padding: [1, 2, 1, 0]}}
api: torch.nn.${name}
cases:
  - name: pads-the-last-two-dimensions
    options: $options
    inputs: [{shape: [2, 4, 3]}]

  - name: crops-everything-away
    only: [torch.nn.ReflectionPad3d]
    options: {padding: -1}
    inputs: [{shape: [1, 2, 3, 3, 2]}]
    expect: {shape: [1, 2, 1, 1, 0]}
