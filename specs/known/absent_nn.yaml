# The classes of torch.nn and the functions of torch.nn.functional that C++ lacks altogether.
gaps:
  - id: absent-lazy-modules
    title: There are no lazy modules
    reason: >
      They infer their sizes in a hook before the first call, and until then hold uninitialised
      parameters. C++ modules have neither.
    workaround: Use the module without `Lazy` in its name, and state the size of its input.
    apis:
      - torch.nn.LazyBatchNorm1d
      - torch.nn.LazyBatchNorm2d
      - torch.nn.LazyBatchNorm3d
      - torch.nn.LazyConv1d
      - torch.nn.LazyConv2d
      - torch.nn.LazyConv3d
      - torch.nn.LazyConvTranspose1d
      - torch.nn.LazyConvTranspose2d
      - torch.nn.LazyConvTranspose3d
      - torch.nn.LazyInstanceNorm1d
      - torch.nn.LazyInstanceNorm2d
      - torch.nn.LazyInstanceNorm3d
      - torch.nn.LazyLinear

  - id: absent-in-place-functionals
    title: There are no functionals with a trailing underscore
    reason: In Python they are the in-place operators under a second name.
    workaround: >
      Call the operator, such as `torch::relu_`, or set `inplace(true)` in the options of the
      functional without the underscore.
    apis:
      - torch.nn.functional.celu_
      - torch.nn.functional.elu_
      - torch.nn.functional.hardtanh_
      - torch.nn.functional.leaky_relu_
      - torch.nn.functional.relu_
      - torch.nn.functional.rrelu_
      - torch.nn.functional.selu_
      - torch.nn.functional.threshold_

  - id: absent-operator-functionals
    title: Some functionals exist only as operators
    reason: Python's functional is the operator or only calls it, and C++ has no wrapper for it.
    workaround: >
      Call the function of the same name in `torch::`, such as `torch::scaled_dot_product_attention`.
      For `inplace=True` there are `torch::hardsigmoid_` and `torch::hardswish_`.
    apis:
      - torch.nn.functional.channel_shuffle
      - torch.nn.functional.conv_tbc
      - torch.nn.functional.hardsigmoid
      - torch.nn.functional.hardswish
      - torch.nn.functional.native_channel_shuffle
      - torch.nn.functional.rms_norm
      - torch.nn.functional.scaled_dot_product_attention
      - torch.nn.functional.sigmoid
      - torch.nn.functional.tanh

  - id: absent-operator-modules
    title: There is no ChannelShuffle, Hardsigmoid or Hardswish
    reason: Each only calls an operator, and C++ has no module around it.
    workaround: >
      Call `torch::channel_shuffle`, `torch::hardsigmoid` or `torch::hardswish`. In a Sequential,
      put the call in a lambda inside `nn::Functional`.
    apis: [torch.nn.ChannelShuffle, torch.nn.Hardsigmoid, torch.nn.Hardswish]

  - id: absent-rms-norm
    title: There is no RMSNorm
    reason: C++ has the operator, but no module that holds its weight.
    workaround: >
      Register `torch::ones(normalized_shape)` as the parameter `weight`, and call
      `torch::rms_norm(input, normalized_shape, weight, eps)`.
    apis: [torch.nn.RMSNorm]

  - id: absent-circular-pad
    title: There are no CircularPad modules
    reason: C++ has modules for the other padding modes only.
    workaround: Call `F::pad(input, F::PadFuncOptions(padding).mode(torch::kCircular))`.
    apis: [torch.nn.CircularPad1d, torch.nn.CircularPad2d, torch.nn.CircularPad3d]

  - id: absent-dropout1d
    title: There is no Dropout1d
    reason: C++ has channel dropout for two and three spatial dims only.
    workaround: >
      Call `torch::feature_dropout(input, p, is_training())` on an input of shape (N, C, L). Give an
      unbatched input a batch dim first.
    apis: [torch.nn.Dropout1d, torch.nn.functional.dropout1d]

  - id: absent-gaussian-nll-loss
    title: There is no GaussianNLLLoss
    reason: It is written in Python, and has no operator.
    workaround: >
      With `v = var.detach().clamp_min(eps) + (var - var.detach())`, which clamps the variance but
      not its gradient, reduce `0.5 * (v.log() + (input - target).square() / v)`. For `full`, first
      add half the logarithm of 2 pi.
    apis: [torch.nn.GaussianNLLLoss, torch.nn.functional.gaussian_nll_loss]

  - id: absent-linear-cross-entropy
    title: There is no LinearCrossEntropyLoss
    reason: It is written in Python, as is its way of saving memory by working in chunks.
    workaround: >
      Call `F::cross_entropy(F::linear(input, linear_weight, linear_bias), target)`, which holds all
      the logits in memory.
    apis: [torch.nn.LinearCrossEntropyLoss, torch.nn.functional.linear_cross_entropy]

  - id: absent-grouped-and-scaled-mm
    title: There are no grouped or scaled matrix products
    reason: They are Python wrappers around private operators.
    workaround: >
      Call `torch::_grouped_mm`, `torch::_scaled_mm_v2` or `torch::_scaled_grouped_mm_v2`. The last
      two take lists of scales, and recipes and swizzles as lists of integers. Private operators may
      change in any release.
    apis:
      - torch.nn.functional.grouped_mm
      - torch.nn.functional.scaled_grouped_mm
      - torch.nn.functional.scaled_mm

  - id: absent-upsampling-shorthands
    title: The old upsampling shorthands are absent
    reason: They are deprecated in Python, where they only call `interpolate`.
    workaround: >
      Use `F::interpolate` or `nn::Upsample`, with `mode(torch::kNearest)` for the nearest ones and
      `mode(torch::kBilinear).align_corners(true)` for the bilinear ones.
    apis:
      - torch.nn.UpsamplingBilinear2d
      - torch.nn.UpsamplingNearest2d
      - torch.nn.functional.upsample
      - torch.nn.functional.upsample_bilinear
      - torch.nn.functional.upsample_nearest

  - id: absent-deprecated-classes
    title: There is no Container or NLLLoss2d
    reason: They are deprecated in Python, in favour of Module and NLLLoss.
    workaround: Derive from `nn::Module` in place of Container. `nn::NLLLoss` takes images.
    apis: [torch.nn.Container, torch.nn.NLLLoss2d]

  - id: absent-recurrent-base-classes
    title: There is no RNNBase or RNNCellBase
    reason: >
      They are the bases of the recurrent modules, and have no `forward`. Their C++ counterparts are
      the templates `RNNImplBase` and `RNNCellImplBase` in `torch::nn::detail`.
    workaround: Use `nn::RNN`, `nn::LSTM`, `nn::GRU` or their cells.
    apis: [torch.nn.RNNBase, torch.nn.RNNCellBase]

  - id: absent-data-parallel
    title: There is no DataParallel
    reason: C++ has data parallelism as a function only.
    workaround: >
      Include `<torch/nn/parallel/data_parallel.h>`, and call
      `torch::nn::parallel::data_parallel(module, input)` with a cloneable module.
    apis: [torch.nn.DataParallel]

  - id: absent-sync-batch-norm
    title: There is no SyncBatchNorm
    reason: It exchanges its statistics through `torch.distributed`, in code written in Python.
    workaround: >
      In eval mode, or in a single process, BatchNorm1d, 2d and 3d compute the same. Nothing in the
      C++ frontend shares statistics between processes.
    apis: [torch.nn.SyncBatchNorm]
