known:
  - id: mixed-native-group-norm
    title: From 2.14, native_group_norm takes strided input, and rounds its gradients differently
    reason: >
      The newer operator makes its input contiguous, and returns at once for a batch of 0. It also has
      another formula for a backward pass through the statistics.
    harm: low
    source: "aten/src/ATen/native/group_norm.cpp: native_group_norm"
    apis: [torch.native_group_norm]
    when: not inputs[0].is_contiguous or inputs[3] == 0 or inputs[0].dtype in ['float16', 'bfloat16']
    shows:
      - {aspect: raises, python: 'Expected X.is_contiguous|Expected X.numel'}
      - {aspect: gradients, what: values, within: 0.01, when: "inputs[0].dtype in ['float16', 'bfloat16']"}
    example: torch.native_group_norm/with-its-statistics[transposed]
    # The frontends agree within either release, so this shows only in a mixed pair.
    python_torch: "==2.13.*"
    libtorch: ">=2.14"

  - id: native-group-norm-ignores-strides-of-weights
    title: native_group_norm reads its weight and bias as if they were contiguous
    reason: The kernel that both frontends share leaves the copies to `group_norm`, so it reads beyond an expanded tensor.
    harm: low
    source: "aten/src/ATen/native/group_norm.cpp: native_group_norm"
    apis: [torch.native_group_norm]
    unstable: true
    device: cpu
    when: any(is_tensor(t) and 0 in t.strides for t in inputs[1:3])
    shows:
      - {aspect: result, what: values}
      - {aspect: gradients, what: values}
    example: torch.native_group_norm/expanded-bias
