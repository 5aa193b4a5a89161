known:
  - id: pad-module-number-of-sides
    title: Padding modules refuse padding for fewer or more dimensions than their name says
    reason: >
      Python's modules hand a tuple of any length to `pad`, which pads as many dimensions as it has
      pairs. C++ holds the padding in an `ExpandingArray` of exactly two amounts per dimension.
    workaround: Use `F::pad`, or the module for that number of dimensions.
    harm: low
    source: "torch/csrc/api/include/torch/nn/options/padding.h: ZeroPadOptions"
    apis: ["torch.nn.ReflectionPad?d", "torch.nn.ReplicationPad?d", "torch.nn.ZeroPad?d", "torch.nn.ConstantPad?d"]
    when: len(args.padding) != (2 if '1d' in api else 4 if '2d' in api else 6) and len(args.padding) % 2 == 0
    shows:
      - {aspect: raises, cpp: 'Expected [246] values, but instead got \d'}
    example: torch.nn.ZeroPad2d/pads-only-the-last-dimension

  - id: pad-negative-zero
    title: pad fills with 0.0 when the value is -0.0
    reason: C++'s `pad` passes the value on only if it is `!= 0.0`, which -0.0 is not.
    workaround: Call `torch::constant_pad_nd`.
    harm: low
    source: "torch/csrc/api/include/torch/nn/functional/padding.h: pad"
    apis: [torch.nn.functional.pad, "torch.nn.ConstantPad?d"]
    shows:
      - {aspect: result, what: values, when: "case == 'negative-zero'"}
      - {aspect: result, what: values, within: 1.0e-30, when: args.value == 0}
    recorded: true
    example: torch.nn.functional.pad/negative-zero
    proof:
      inputs: [{data: [1.0, -2.0]}]
      python: |
        return F.pad(inputs[0], [1, 0], value=-0.0)
      cpp: |
        return torch::constant_pad_nd(inputs[0], {1, 0}, -0.0);

  - id: reflection-pad3d-gradient-of-nothing
    title: ReflectionPad3d gives an undefined gradient if it crops everything away
    reason: The CPU kernel that both frontends share returns for an empty result before it has zeroed the gradient.
    harm: low
    source: "aten/src/ATen/native/ReflectionPad.cpp: reflection_pad3d_backward_out_cpu"
    apis: [torch.nn.ReflectionPad3d]
    unstable: true
    device: cpu
    when: min(listed(args.padding)) < 0 and min(inputs[0].shape[-3:]) <= -2 * min(listed(args.padding))
    shows:
      - {aspect: gradients, what: values}
    example: torch.nn.ReflectionPad3d/crops-everything-away

gaps:
  - id: absent-circular-pad
    title: There are no CircularPad modules
    reason: C++ has modules for the other padding modes only.
    workaround: Call `F::pad(input, F::PadFuncOptions(padding).mode(torch::kCircular))`.
    harm: low
    source: "torch/csrc/api/include/torch/nn/modules/padding.h"
    apis: [torch.nn.CircularPad1d, torch.nn.CircularPad2d, torch.nn.CircularPad3d]
