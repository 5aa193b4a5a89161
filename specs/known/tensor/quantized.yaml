known:
  - id: quantized-max-pool-defaults-are-too-short
    title: quantized_max_pool2d and 3d cannot be called with their default padding and dilation
    reason: >
      The headers give each default as one number, which makes a list of one. Python repeats it for
      each dim. The 3d kernel refuses the short list, and the 2d kernel reads past its end, so it
      may raise or hang.
    workaround: Pass one padding and one dilation for each dim.
    apis: [torch.quantized_max_pool3d]
    when: case == 'default-padding-and-dilation'
    shows:
      - {aspect: raises, cpp: "Expected 3d padding, got 1"}
    example: torch.quantized_max_pool3d/default-padding-and-dilation

  - id: quantize-predicts-a-float
    title: On the meta device, Python's quantize_per_tensor keeps the input's dtype
    reason: Its meta kernel, which is written in Python, does not look at the dtype that was asked for.
    apis: [torch.quantize_per_tensor]
    shows:
      - {aspect: inference, what: dtype, python: "^predicted float32, real q"}
    example: torch.quantize_per_tensor/rounds-and-saturates[meta]
