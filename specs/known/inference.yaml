# Calls whose shapes and dtypes only one side can predict on the meta device.
# Each API has an example, so the gate fails if it gains inference. One that loses it is not listed, and fails too.
known:
  - id: meta-kernel-only-in-python
    title: Many operators have no meta kernel in C++
    reason: >
      Their meta kernels are written in Python, as decompositions or in `torch._meta_registrations`, and are
      registered when torch is imported. A program without Python does not have them.
    harm: low
    source: "aten/src/ATen/native/native_functions.yaml"
    shows:
      - {aspect: inference, what: prediction, cpp: &no-kernel no fake impl or Meta kernel registered}
      # Before 2.13, torch::stable does not pass the dispatcher's message on.
      - aspect: inference
        what: prediction
        cpp: 'torch_call_dispatcher\( "aten::matmul"'
        when: frontend == 'stable' and inputs[0].ndim == inputs[1].ndim == 1
        libtorch: "<2.13"
    examples:
      - torch.Tensor.__abs__/both-signs[meta]
      - torch.Tensor.__floordiv__/float-tensor-and-float[meta]
      - torch.Tensor.__ifloordiv__/float-tensor-and-float[meta]
      - torch.Tensor.__lshift__/by-a-number[meta]
      - torch.Tensor.__rfloordiv__/two-tensors[meta]
      - torch.Tensor.__rshift__/by-a-number[meta]
      - torch.Tensor.abs/inside-its-domain[meta]
      - torch.Tensor.abs_/inside-its-domain[meta]
      - torch.Tensor.absolute/inside-its-domain[meta]
      - torch.Tensor.absolute_/inside-its-domain[meta]
      - torch.Tensor.addbmm/scales-both-terms[meta]
      - torch.Tensor.angle/ordinary-and-special-values[meta]
      - torch.Tensor.cholesky/positive-definite[meta]
      - torch.Tensor.cholesky_inverse/positive-definite[meta]
      - torch.Tensor.cholesky_solve/with-one-triangle[meta]
      - torch.Tensor.conj_physical/each-option-matters[meta]
      - torch.Tensor.count_nonzero/each-option-matters[meta]
      - torch.Tensor.cummax/each-option-matters[meta]
      - torch.Tensor.cummin/each-option-matters[meta]
      - torch.Tensor.dot/of-two-tensors[meta]
      - torch.Tensor.flip/of-three-dims[meta]
      - torch.Tensor.fliplr/of-three-dims[meta]
      - torch.Tensor.flipud/of-three-dims[meta]
      - torch.Tensor.floor_divide/each-pair-of-signs[meta]
      - torch.Tensor.frexp/ordinary-and-special-values[meta]
      - torch.Tensor.histc/each-option-matters[meta]
      - torch.Tensor.index_select/of-a-matrix[meta]
      - torch.Tensor.isclose/needs-each-of-its-options[meta]
      - torch.Tensor.isfinite/ordinary-and-special-values[meta]
      - torch.Tensor.isinf/ordinary-and-special-values[meta]
      - torch.Tensor.isnan/ordinary-and-special-values[meta]
      - torch.Tensor.kthvalue/each-option-matters[meta]
      - torch.Tensor.logcumsumexp/each-option-matters[meta]
      - torch.Tensor.logdet/positive-definite[meta]
      - torch.Tensor.logical_and/below-equal-and-above[meta]
      - torch.Tensor.logical_and_/below-equal-and-above[meta]
      - torch.Tensor.logical_not/each-option-matters[meta]
      - torch.Tensor.logical_not_/each-option-matters[meta]
      - torch.Tensor.logical_or/below-equal-and-above[meta]
      - torch.Tensor.logical_or_/below-equal-and-above[meta]
      - torch.Tensor.logical_xor/below-equal-and-above[meta]
      - torch.Tensor.logical_xor_/below-equal-and-above[meta]
      - torch.Tensor.logit/each-option-matters[meta]
      - torch.Tensor.logsumexp/along-one-dim[meta]
      - torch.Tensor.matmul/of-two-vectors[meta]
      - torch.Tensor.matrix_exp/of-a-batch[meta]
      - torch.Tensor.max/of-everything[meta]
      - torch.Tensor.median/along-one-dim[meta]
      - torch.Tensor.min/of-everything[meta]
      - torch.Tensor.mode/along-one-dim[meta]
      - torch.Tensor.multinomial/with-replacement[meta]
      - torch.Tensor.nan_to_num/each-option-matters[meta]
      - torch.Tensor.nan_to_num_/each-option-matters[meta]
      - torch.Tensor.nanmean/along-one-dim-in-float64[meta]
      - torch.Tensor.nanmedian/along-one-dim[meta]
      - torch.Tensor.nanquantile/each-option-matters[meta]
      - torch.Tensor.nansum/along-one-dim-in-float64[meta]
      - torch.Tensor.nonzero_static/of-a-matrix[meta]
      - torch.Tensor.orgqr/two-reflectors[meta]
      - torch.Tensor.ormqr/transposed-from-the-right[meta]
      - torch.Tensor.pinverse/positive-definite[meta]
      - torch.Tensor.prelu/a-slope-per-channel[meta]
      - torch.Tensor.quantile/each-option-matters[meta]
      - torch.Tensor.relu/both-signs[meta]
      - torch.Tensor.roll/of-three-dims[meta]
      - torch.Tensor.rot90/of-three-dims[meta]
      - torch.Tensor.std/correction-dim-and-keepdim[meta]
      - torch.Tensor.stft/centred-frames[meta]
      - torch.Tensor.take/of-a-matrix[meta]
      - torch.Tensor.trace/each-option-matters[meta]
      - torch.Tensor.var/a-number-is-a-dim[meta]
      - torch.Tensor.vdot/of-two-tensors[meta]
      - torch.Tensor.where/chooses-by-the-condition[meta]
      - torch.abs/inside-its-domain[meta]
      - torch.abs_/overwrites-its-input[meta]
      - torch.absolute/inside-its-domain[meta]
      - torch.adaptive_avg_pool1d/windows-overlap[meta]
      - torch.addbmm/scales-both-terms[meta]
      - torch.angle/ordinary-and-special-values[meta]
      - torch.batch_norm/updates-the-running-statistics[meta]
      - torch.binary_cross_entropy_with_logits/weighs-and-sums[meta]
      - torch.bucketize/on-a-boundary[meta]
      - torch.cdist/euclidean-by-default[meta]
      - torch.channel_shuffle/interleaves-the-groups[meta]
      - torch.cholesky/positive-definite[meta]
      - torch.cholesky_inverse/positive-definite[meta]
      - torch.cholesky_solve/with-one-triangle[meta]
      - torch.complex/broadcasts[meta]
      - torch.conj_physical/each-option-matters[meta]
      - torch.cosine_embedding_loss/a-like-and-an-unlike-pair[meta]
      - torch.count_nonzero/each-option-matters[meta]
      - torch.ctc_loss/zeroes-an-impossible-target[meta]
      - torch.cummax/each-option-matters[meta]
      - torch.cummin/each-option-matters[meta]
      - torch.dot/of-two-tensors[meta]
      - torch.embedding/repeated-and-padding-rows[meta]
      - torch.embedding_bag/averages-two-bags[meta]
      - torch.fft.fft/default-dims[meta]
      - torch.fft.fft2/default-dims[meta]
      - torch.fft.fftn/default-dims[meta]
      - torch.fft.fftshift/all-dims-by-default[meta]
      - torch.fft.hfft/default-dims[meta]
      - torch.fft.hfft2/default-dims[meta]
      - torch.fft.hfftn/default-dims[meta]
      - torch.fft.ifft/default-dims[meta]
      - torch.fft.ifft2/default-dims[meta]
      - torch.fft.ifftn/default-dims[meta]
      - torch.fft.ifftshift/all-dims-by-default[meta]
      - torch.fft.ihfft/default-dims[meta]
      - torch.fft.ihfft2/default-dims[meta]
      - torch.fft.ihfftn/default-dims[meta]
      - torch.fft.irfft/default-dims[meta]
      - torch.fft.irfft2/default-dims[meta]
      - torch.fft.irfftn/default-dims[meta]
      - torch.fft.rfft/default-dims[meta]
      - torch.fft.rfft2/default-dims[meta]
      - torch.fft.rfftn/default-dims[meta]
      - torch.flip/of-three-dims[meta]
      - torch.fliplr/of-three-dims[meta]
      - torch.flipud/of-three-dims[meta]
      - torch.floor_divide/each-pair-of-signs[meta]
      - torch.frexp/ordinary-and-special-values[meta]
      - torch.fused_moving_avg_obs_fake_quant/observes-then-quantizes[meta]
      - torch.grid_sampler/inside-and-beyond-the-image[meta]
      - torch.grid_sampler_2d/bilinear-with-a-border[meta]
      - torch.grid_sampler_3d/bilinear-with-a-border[meta]
      - torch.group_norm/each-option-matters[meta]
      - torch.hinge_embedding_loss/default-reduction[meta]
      - torch.histc/each-option-matters[meta]
      - torch.index_select/of-a-matrix[meta]
      - torch.instance_norm/updates-the-running-statistics[meta]
      - torch.isclose/needs-each-of-its-options[meta]
      - torch.isfinite/ordinary-and-special-values[meta]
      - torch.isinf/ordinary-and-special-values[meta]
      - torch.isnan/ordinary-and-special-values[meta]
      - torch.kthvalue/each-option-matters[meta]
      - torch.layer_norm/each-option-matters[meta]
      - torch.linalg.cond/positive-definite[meta]
      - torch.linalg.eig/each-option-matters[meta]
      - torch.linalg.eigvals/each-option-matters[meta]
      - torch.linalg.householder_product/two-reflectors[meta]
      - torch.linalg.matrix_exp/of-a-batch[meta]
      - torch.linalg.matrix_rank/hermitian-reads-the-lower-triangle[meta]
      - torch.linalg.pinv/absolute-tolerance[meta]
      - torch.linalg.solve_triangular/from-the-right[meta]
      - torch.linspace/bounds-as-tensors[meta]
      - torch.logcumsumexp/each-option-matters[meta]
      - torch.logdet/positive-definite[meta]
      - torch.logical_and/below-equal-and-above[meta]
      - torch.logical_not/each-option-matters[meta]
      - torch.logical_or/below-equal-and-above[meta]
      - torch.logical_xor/below-equal-and-above[meta]
      - torch.logit/each-option-matters[meta]
      - torch.logspace/bounds-as-tensors[meta]
      - torch.logsumexp/along-one-dim[meta]
      - torch.matmul/of-two-vectors[meta]
      - torch.matrix_exp/of-a-batch[meta]
      - torch.max/of-everything[meta]
      - torch.max_pool3d/last-window-is-partial[meta]
      - torch.median/along-one-dim[meta]
      - torch.min/of-everything[meta]
      - torch.mode/along-one-dim[meta]
      - torch.multinomial/with-replacement[meta]
      - torch.nan_to_num/each-option-matters[meta]
      - torch.nan_to_num_/replaces-each-kind[meta]
      - torch.nanmean/along-one-dim-in-float64[meta]
      - torch.nanmedian/along-one-dim[meta]
      - torch.nanquantile/each-option-matters[meta]
      - torch.nansum/along-one-dim-in-float64[meta]
      - torch.native_dropout/drops-elements[meta]
      - torch.native_batch_norm/with-its-statistics[meta]
      - torch.native_group_norm/with-its-statistics[meta]
      - torch.native_layer_norm/with-its-statistics[meta]
      - torch.nn.AdaptiveAvgPool1d/averages[meta]
      - torch.nn.AdaptiveAvgPool2d/averages[meta]
      - torch.nn.AdaptiveAvgPool3d/averages[meta]
      - torch.nn.BCELoss/clamps-the-logarithm[meta]
      - torch.nn.BCEWithLogitsLoss/weighs-labels-and-positives[meta]
      - torch.nn.CTCLoss/concatenated-targets-and-listed-lengths[meta]
      - torch.nn.CosineEmbeddingLoss/similar-and-dissimilar-pairs[meta]
      - torch.nn.Embedding/from-a-trainable-tensor[meta]
      - torch.nn.EmbeddingBag/from-pretrained-with-include-last-offset[meta]
      - torch.nn.Fold/dilated-padded-and-strided[meta]
      - torch.nn.Hardtanh/clamps[meta]
      - torch.nn.HingeEmbeddingLoss/similar-and-dissimilar-pairs[meta]
      - torch.nn.HuberLoss/quadratic-below-delta[meta]
      - torch.nn.InstanceNorm1d/normalises-each-instance[meta]
      - torch.nn.InstanceNorm2d/normalises-each-instance[meta]
      - torch.nn.InstanceNorm3d/normalises-each-instance[meta]
      - torch.nn.L1Loss/mean-absolute-error[meta]
      - torch.nn.LPPool1d/infinite-norm[meta]
      - torch.nn.LPPool2d/infinite-norm-channels-last[meta]
      - torch.nn.LPPool3d/takes-norms[meta]
      - torch.nn.LogSigmoid/known-values[meta]
      - torch.nn.MaxPool3d/takes-maxima[meta]
      - torch.nn.MaxUnpool1d/full-output-size[meta]
      - torch.nn.MaxUnpool2d/full-output-size[meta]
      - torch.nn.MaxUnpool3d/full-output-size[meta]
      - torch.nn.MultiLabelMarginLoss/labels-end-at-minus-one[meta]
      - torch.nn.MultiLabelSoftMarginLoss/averages-over-the-last-dim[meta]
      - torch.nn.MultiMarginLoss/weighs-the-target-classes[meta]
      - torch.nn.NLLLoss/a-class-for-each-pixel[meta]
      - torch.nn.RReLU/draws-a-slope-per-element[meta]
      - torch.nn.ReLU/zeroes-negative-values[meta]
      - torch.nn.ReLU6/clamps-between-0-and-6[meta]
      - torch.nn.ReflectionPad2d/pads-each-side[meta]
      - torch.nn.Softsign/known-values[meta]
      - torch.nn.Unfold/extracts-blocks[meta]
      - torch.nn.functional.adaptive_avg_pool1d/averages[meta]
      - torch.nn.functional.adaptive_avg_pool2d/averages[meta]
      - torch.nn.functional.adaptive_avg_pool3d/averages[meta]
      - torch.nn.functional.batch_norm/trains-without-running-statistics[meta]
      - torch.nn.functional.binary_cross_entropy/clamps-the-logarithm[meta]
      - torch.nn.functional.binary_cross_entropy_with_logits/weighs-labels-and-positives[meta]
      - torch.nn.functional.cosine_embedding_loss/similar-and-dissimilar-pairs[meta]
      - torch.nn.functional.ctc_loss/concatenated-targets-and-listed-lengths[meta]
      - torch.nn.functional.embedding/looks-up-and-renormalises[meta]
      - torch.nn.functional.embedding_bag/bags-by-offsets[meta]
      - torch.nn.functional.fold/dilated-padded-and-strided[meta]
      - torch.nn.functional.grid_sample/samples-a-volume[meta]
      - torch.nn.functional.group_norm/normalises-each-group[meta]
      - torch.nn.functional.hardtanh/clamps[meta]
      - torch.nn.functional.hinge_embedding_loss/similar-and-dissimilar-pairs[meta]
      - torch.nn.functional.huber_loss/quadratic-below-delta[meta]
      - torch.nn.functional.instance_norm/normalises-each-instance[meta]
      - torch.nn.functional.l1_loss/mean-absolute-error[meta]
      - torch.nn.functional.layer_norm/normalises-each-row[meta]
      - torch.nn.functional.logsigmoid/known-values[meta]
      - torch.nn.functional.lp_pool1d/integer-input[meta]
      - torch.nn.functional.lp_pool2d/takes-norms[meta]
      - torch.nn.functional.lp_pool3d/takes-norms[meta]
      - torch.nn.functional.max_pool3d/takes-maxima[meta]
      - torch.nn.functional.max_pool3d_with_indices/takes-maxima[meta]
      - torch.nn.functional.max_unpool1d/full-output-size[meta]
      - torch.nn.functional.max_unpool2d/full-output-size[meta]
      - torch.nn.functional.max_unpool3d/full-output-size[meta]
      - torch.nn.functional.multi_head_attention_forward/boolean-attn-mask[meta]
      - torch.nn.functional.multi_margin_loss/weighs-the-target-classes[meta]
      - torch.nn.functional.multilabel_margin_loss/labels-end-at-minus-one[meta]
      - torch.nn.functional.multilabel_soft_margin_loss/averages-over-the-last-dim[meta]
      - torch.nn.functional.nll_loss/a-class-for-each-pixel[meta]
      - torch.nn.functional.pdist/euclidean-by-default[meta]
      - torch.nn.functional.prelu/one-slope[meta]
      - torch.nn.functional.relu/zeroes-negative-values[meta]
      - torch.nn.functional.relu6/clamps-between-0-and-6[meta]
      - torch.nn.functional.rrelu/draws-a-slope-per-element[meta]
      - torch.nn.functional.softsign/known-values[meta]
      - torch.nn.functional.unfold/extracts-blocks[meta]
      - torch.nn.init.sparse_/zeroes-half-of-each-column[meta]
      - torch.nn.utils.clip_grad_norm_/largest-element-of-one-parameter[meta]
      - torch.nn.utils.rnn.pack_padded_sequence/unsorted-lengths-as-a-list[meta]
      - torch.nn.utils.rnn.pack_sequence/unsorted[meta]
      - torch.nonzero_static/of-a-matrix[meta]
      - torch.orgqr/two-reflectors[meta]
      - torch.ormqr/transposed-from-the-right[meta]
      - torch.pdist/each-pair-of-rows[meta]
      - torch.pinverse/positive-definite[meta]
      - torch.poisson/own-generator[meta]
      - torch.polar/broadcasts[meta]
      - torch.prelu/a-slope-per-channel[meta]
      - torch.quantile/each-option-matters[meta]
      - torch.quantize_per_tensor/rounds-and-saturates[meta]
      - torch.randperm/default-dtype[meta]
      - torch.relu/both-signs[meta]
      - torch.rnn_relu/one-layer[meta]
      - torch.rnn_relu_cell/one-step[meta]
      - torch.roll/of-three-dims[meta]
      - torch.rot90/of-three-dims[meta]
      - torch.rrelu/random-slopes[meta]
      - torch.rsub/integers[meta]
      - torch.searchsorted/on-a-boundary[meta]
      - torch.segment_reduce/by-lengths[meta]
      - torch.special.logit/of-fractions[meta]
      - torch.special.logsumexp/keeps-the-dim[meta]
      - torch.std/a-number-is-a-dim[meta]
      - torch.std_mean/without-correction[meta]
      - torch.stft/centred-frames[meta]
      - torch.take/of-a-matrix[meta]
      - torch.trace/each-option-matters[meta]
      - torch.tril_indices/above-the-diagonal[meta]
      - torch.triu_indices/above-the-diagonal[meta]
      - torch.var/a-bool-is-unbiased[meta]
      - torch.var_mean/without-correction[meta]
      - torch.vdot/of-two-tensors[meta]
      - torch.where/two-numbers[meta]

  - id: meta-mvlgamma-in-place
    title: mvlgamma_ has lost its inference in C++
    reason: From 2.10 it calls `mvlgamma.out`, whose meta kernel is written in Python.
    harm: low
    source: "aten/src/ATen/native/UnaryOps.cpp: mvlgamma_"
    libtorch: ">=2.10"
    shows:
      - {aspect: inference, what: prediction, cpp: *no-kernel}
    examples: ["torch.Tensor.mvlgamma_/each-option-matters[meta]"]

  - id: meta-combinations
    title: combinations cannot predict in C++
    reason: >
      From 2.14 it finds its indices with `nonzero_static`, whose meta kernel is written in Python. Before, it called
      `masked_select`, and neither side could predict.
    harm: low
    source: "aten/src/ATen/native/Itertools.cpp: combinations"
    python_torch: ">=2.14"
    shows:
      - {aspect: inference, what: prediction, cpp: *no-kernel}
    examples: ["torch.combinations/single-elements[meta]"]

  - id: meta-reflection-pad3d-to-nothing
    title: Python cannot predict a ReflectionPad3d that crops a whole dim away
    reason: >
      From 2.14 Python's meta kernel requires every dim of the result to be at least 1, as replication padding does.
      The reflection kernel, and the prediction in C++, require that of one dim only.
    harm: low
    source: "torch/_meta_registrations.py: _pad3d_common"
    python_torch: ">=2.14"
    when: min(listed(args.padding)) < 0
    shows:
      - {aspect: inference, what: prediction, python: must be >= 1 in every dimension}
    examples: ["torch.nn.ReflectionPad3d/crops-everything-away[meta]"]

  - id: meta-convolution
    title: Convolutions cannot run on the meta device in C++
    reason: >
      C++ takes the meta device for an outside backend, and calls `convolution_overrideable`, which nothing
      implements. Python registers a meta kernel of its own.
    harm: low
    source: "aten/src/ATen/native/Convolution.cpp: select_conv_backend"
    shows:
      - {aspect: inference, what: prediction, cpp: &no-backend convolution_overrideable not implemented}
      - {aspect: raises, cpp: *no-backend, when: "inputs[0].device == 'meta'"}
    examples:
      - torch.conv1d/each-option-matters[meta]
      - torch.conv2d/each-option-matters[meta]
      - torch.conv3d/each-option-matters[meta]
      - torch.conv_transpose1d/each-option-matters[meta]
      - torch.conv_transpose2d/each-option-matters[meta]
      - torch.conv_transpose3d/each-option-matters[meta]
      - torch.convolution/transposed-in-groups[meta]
      - torch.nn.functional.conv1d/convolves-in-groups[meta]
      - torch.nn.functional.conv2d/convolves-in-groups[meta]
      - torch.nn.functional.conv3d/convolves-in-groups[meta]
      - torch.nn.functional.conv_transpose1d/spreads-each-element[meta]
      - torch.nn.functional.conv_transpose2d/upsamples-in-groups[meta]
      - torch.nn.functional.conv_transpose3d/upsamples-in-groups[meta]

  - id: meta-module-cannot-be-moved
    title: A module with weights cannot be moved to the meta device in C++
    reason: >
      `Module::to` swaps each tensor's data with `set_data`, which refuses data of another backend. Python
      makes a new parameter in that case.
    harm: low
    source: "torch/csrc/api/include/torch/nn/module.h: Module::to_impl"
    shows:
      - {aspect: inference, what: prediction, cpp: "raised in construction.*variable.set_data"}
    examples:
      - torch.nn.AdaptiveLogSoftmaxWithLoss/gradient-through-a-tail-of-another-size[meta]
      - torch.nn.BatchNorm1d/counter-after-a-move-to-float64[meta]
      - torch.nn.BatchNorm2d/normalises-each-channel[meta]
      - torch.nn.BatchNorm3d/normalises-each-channel[meta]
      - torch.nn.Bilinear/batch-of-pairs[meta]
      - torch.nn.Conv1d/convolves[meta]
      - torch.nn.Conv2d/convolves[meta]
      - torch.nn.Conv3d/convolves[meta]
      - torch.nn.ConvTranspose1d/output-size-overrides-output-padding[meta]
      - torch.nn.ConvTranspose2d/output-size-overrides-output-padding[meta]
      - torch.nn.ConvTranspose3d/output-size-overrides-output-padding[meta]
      - torch.nn.Embedding/looks-up-and-renormalises[meta]
      - torch.nn.EmbeddingBag/bags-by-offsets[meta]
      - torch.nn.GRU/both-directions-from-a-given-state[meta]
      - torch.nn.GRUCell/one-feature[meta]
      - torch.nn.GroupNorm/normalises-each-group[meta]
      - torch.nn.InstanceNorm1d/tracks-and-scales[meta]
      - torch.nn.InstanceNorm2d/tracks-and-scales[meta]
      - torch.nn.InstanceNorm3d/tracks-and-scales[meta]
      - torch.nn.LSTM/both-directions-from-a-given-state[meta]
      - torch.nn.LSTMCell/one-feature[meta]
      - torch.nn.LayerNorm/normalises-each-row[meta]
      - torch.nn.Linear/batch-of-sequences[meta]
      - torch.nn.MultiheadAttention/attends-under-an-additive-mask[meta]
      - torch.nn.PReLU/one-slope-by-default[meta]
      - torch.nn.RNN/both-directions-from-a-given-state[meta]
      - torch.nn.RNNCell/one-feature[meta]
      - torch.nn.Transformer/custom-decoder-alone[meta]
      - torch.nn.TransformerDecoder/stacks-copies-of-a-layer[meta]
      - torch.nn.TransformerDecoderLayer/decodes-under-every-mask[meta]
      - torch.nn.TransformerEncoder/stacks-copies-of-a-layer[meta]
      - torch.nn.TransformerEncoderLayer/causal-mask[meta]

  - id: meta-conj-physical-in-place
    title: conj_physical_ has no meta kernel in C++
    reason: Its one kernel for all devices picks a loop by the device, and has none for this one. Python has its own.
    harm: low
    source: "aten/src/ATen/native/UnaryOps.cpp: conj_physical_"
    shows:
      - {aspect: inference, what: prediction, cpp: "DispatchStub: unsupported device type"}
    examples:
      - torch.Tensor.conj_physical_/each-option-matters[meta]
      - torch.conj_physical_/of-complex-numbers[meta]

  - id: meta-ldexp-in-place
    title: In 2.11 and 2.12, ldexp_ has no meta kernel in C++
    reason: Its kernel for integer exponents picks a loop by the device, and has none for this one. Python has its own.
    harm: low
    source: "aten/src/ATen/native/BinaryOps.cpp: ldexp_"
    shows:
      - {aspect: inference, what: prediction, cpp: "DispatchStub: unsupported device type"}
    examples: ["torch.ldexp_/overwrites-the-first-operand[meta]"]
    libtorch: ">=2.11,<2.13"

  - id: meta-randint-like-with-a-tensor
    title: randint_like refuses a bound on the meta device in C++
    reason: Its one kernel for all devices reads the bound's value. Python's meta kernel does not need it.
    harm: low
    source: "aten/src/ATen/native/TensorFactories.cpp: randint_like"
    shows:
      - {aspect: inference, what: prediction, cpp: high must be a scalar tensor and on CPU}
    examples: ["torch.randint_like/high-as-a-tensor[meta]"]
    libtorch: ">=2.8"

  - id: meta-tensordot-into-out
    title: tensordot cannot predict into `out` in C++
    reason: From 2.8 that overload calls `dot`, whose meta kernel is written in Python.
    harm: low
    source: "aten/src/ATen/native/Linear.cpp: tensordot_out"
    shows:
      - {aspect: inference, what: prediction, cpp: *no-kernel}
    examples: ["torch.tensordot/into-out[meta]"]
    libtorch: ">=2.8"

  - id: meta-sparse-csr-tensor
    title: Compressed sparse constructors refuse meta tensors in C++ unless the options name that device
    reason: Python takes the device from the values. C++ takes it from the options, which default to the CPU.
    harm: low
    source: "aten/src/ATen/native/sparse/SparseCsrTensor.cpp: sparse_compressed_tensor"
    shows:
      - {aspect: inference, what: prediction, cpp: need to be on the same device}
    examples:
      - torch.sparse_csr_tensor/values-that-require-grad[meta]
      - torch.sparse_csc_tensor/values-that-require-grad[meta]
      - torch.sparse_bsr_tensor/values-that-require-grad[meta]
      - torch.sparse_bsc_tensor/values-that-require-grad[meta]
      - torch.sparse_compressed_tensor/values-that-require-grad[meta]

  - id: meta-sampling-with-a-generator
    title: Four in-place samplers refuse a generator on the meta device in Python
    reason: Python's decompositions, which replace their meta kernels, assert that there is none.
    harm: low
    source: "aten/src/ATen/native/Distributions.cpp: cauchy_"
    when: args.generator is not None
    shows:
      - {aspect: inference, what: prediction, python: AssertionError}
    examples:
      - torch.Tensor.cauchy_/from-a-generator[meta]
      - torch.Tensor.exponential_/from-a-generator[meta]
      - torch.Tensor.geometric_/from-a-generator[meta]
      - torch.Tensor.log_normal_/from-a-generator[meta]

  - id: meta-rrelu-in-place
    title: rrelu_ fails on the meta device in Python
    reason: Python's meta kernel of `rrelu_with_noise_` has no parameter for the noise.
    harm: low
    source: "aten/src/ATen/native/Activation.cpp: rrelu_"
    shows:
      - {aspect: inference, what: prediction, python: "TypeError: meta_rrelu_with_noise_"}
    examples: ["torch.rrelu_/random-slopes[meta]"]
