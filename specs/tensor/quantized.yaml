# A case cannot write a quantized tensor, so the calls that take one are snippets that make it first.
# A quantized result is compared, and expected, by the real numbers that it stands for.
api: torch.quantize_per_tensor
domains: {dtype: [qint8, qint32]}
cases:
  - name: rounds-and-saturates
    options: {scale: 0.5, zero_point: 2, dtype: quint8}
    inputs: [{data: [-3.0, 0.4, 2.1], requires_grad: false}]
    expect: {data: [-1, 0.5, 2], dtype: quint8}
---
api: torch.quantize_per_tensor_dynamic
domains: {dtype: [qint8]}
cases:
  - name: finds-a-scale-for-seven-bits
    options: {dtype: quint8, reduce_range: true}
    inputs: [{data: [0.0, 2.4, 127.0], requires_grad: false}]
    expect: {data: [0, 2, 127], dtype: quint8}
---
api: torch.quantize_per_channel
cases:
  - name: a-scale-for-each-column
    options: {axis: 1, dtype: quint8}
    inputs:
      - {data: [[-3.0, 2.4]], requires_grad: false}
      - {data: [0.5, 2.0], requires_grad: false}
      - {data: [2, 0]}
    expect: {data: [[-1, 2]], dtype: quint8}
---
api: torch.fake_quantize_per_tensor_affine
cases:
  - name: rounds-and-saturates
    options: {scale: 0.5, zero_point: 2, quant_min: 1, quant_max: 7}
    inputs: [{data: [-3.0, 0.4, 9.0]}]
    expect: {data: [-0.5, 0.5, 2.5]}
---
api: torch.fake_quantize_per_channel_affine
cases:
  - name: a-scale-for-each-column
    options: {axis: 1, quant_min: 1, quant_max: 7}
    inputs:
      - {data: [[-3.0, 2.4], [0.4, 20.0]]}
      - {data: [0.5, 2.0], requires_grad: false}
      - {data: [2, 3], dtype: int32}
    expect: {data: [[-0.5, 2], [0.5, 8]]}
---
api: torch.fused_moving_avg_obs_fake_quant
cases:
  # The observed range moves halfway from [-1, 5] to [-3, 21]: 15 steps of 1, from -2 to 13.
  - name: observes-then-quantizes
    options: {averaging_const: 0.5, quant_min: 0, quant_max: 15, ch_axis: 0, symmetric_quant: false}
    inputs:
      - {data: [-3.0, 0.7, 21.0]}
      - {data: [1]}
      - {data: [1]}
      - {data: [-1.0], requires_grad: false}
      - {data: [5.0], requires_grad: false}
      - {data: [2.0], requires_grad: false}
      - {data: [0], dtype: int32}
    expect: {data: [-2, 1, 13]}
---
api: torch.choose_qparams_optimized
cases:
  - name: narrows-the-range-for-two-bits
    options: {numel: 6, n_bins: 20, ratio: 0.5, bit_width: 2}
    inputs: [{data: [-4.0, -1.0, 0.0, 0.5, 1.0, 9.0], requires_grad: false, device: cpu}]
    expect: [{shape: [1]}, {shape: [1]}]

  - name: expanded-input
    options: {numel: 2, n_bins: 20, ratio: 0.5, bit_width: 2}
    inputs: [{data: [1.0], view: [{expand: [2]}], requires_grad: false, device: cpu}]

  - name: more-elements-than-the-input-has
    options: {numel: 3, n_bins: 20, ratio: 0.5, bit_width: 2}
    inputs: [{data: [1.0, 2.0], requires_grad: false, device: cpu}]
    raises: numel is out of the bound
---
for:
  - {api: torch.q_scale, call: "torch::q_scale(q)", is: 0.5}
  - {api: torch.Tensor.q_scale, call: q.q_scale(), is: 0.5}
  - {api: torch.q_zero_point, call: "torch::q_zero_point(q)", is: 2}
  - {api: torch.Tensor.q_zero_point, call: q.q_zero_point(), is: 2}
  - {api: torch.int_repr, call: "torch::int_repr(q)", is: {data: [0, 3, 6], dtype: uint8}}
  - {api: torch.Tensor.int_repr, call: q.int_repr(), is: {data: [0, 3, 6], dtype: uint8}}
  - {api: torch.dequantize, call: "torch::dequantize(q)", is: {data: [-1, 0.5, 2]}}
  - {api: torch.Tensor.dequantize, call: q.dequantize(), is: {data: [-1, 0.5, 2]}}
api: $api
cases:
  - name: with-one-scale
    inputs: [{data: [-3.0, 0.4, 2.1], requires_grad: false}]
    python: return ${api}(torch.quantize_per_tensor(inputs[0], 0.5, 2, torch.quint8))
    cpp: |
      auto q = torch::quantize_per_tensor(inputs[0], 0.5, 2, kQUInt8);
      return ${call};
    expect: $is
---
for:
  - {api: torch.q_per_channel_axis, call: "torch::q_per_channel_axis(q)", is: 1}
  - {api: torch.Tensor.q_per_channel_axis, call: q.q_per_channel_axis(), is: 1}
  - {api: torch.q_per_channel_scales, call: "torch::q_per_channel_scales(q)", is: {data: [0.5, 2]}}
  - {api: torch.Tensor.q_per_channel_scales, call: q.q_per_channel_scales(), is: {data: [0.5, 2]}}
  - {api: torch.q_per_channel_zero_points, call: "torch::q_per_channel_zero_points(q)", is: {data: [2, 3]}}
  - {api: torch.Tensor.q_per_channel_zero_points, call: q.q_per_channel_zero_points(), is: {data: [2, 3]}}
api: $api
cases:
  - name: with-a-scale-for-each-column
    inputs: [{data: [2, 3]}]
    python: |
      scales = torch.tensor([0.5, 2.0])
      return ${api}(torch.quantize_per_channel(torch.ones(1, 2), scales, inputs[0].cpu(), 1, torch.quint8))
    cpp: |
      auto scales = torch::tensor({0.5, 2.0});
      auto q = torch::quantize_per_channel(torch::ones({1, 2}), scales, inputs[0].cpu(), 1, kQUInt8);
      return ${call};
    expect: $is
---
api: torch.Tensor.qscheme
cases:
  - name: per-tensor-and-per-channel
    python: |
      x = torch.ones(2)
      whole = torch.quantize_per_tensor(x, 0.5, 2, torch.quint8)
      return whole.qscheme(), torch.quantize_per_channel(x, x, x.long(), 0, torch.quint8).qscheme()
    cpp: |
      auto x = torch::ones(2);
      auto whole = torch::quantize_per_tensor(x, 0.5, 2, kQUInt8);
      auto apart = torch::quantize_per_channel(x, x, x.to(kLong), 0, kQUInt8);
      return std::tuple(whole.qscheme(), apart.qscheme());
---
api: torch.empty_quantized
cases:
  - name: takes-the-scale-of-another
    python: |
      q = torch.quantize_per_tensor(torch.ones(1), 0.5, 2, torch.quint8)
      made = torch.empty_quantized([2, 3], q)
      return made.size(0), made.size(1), made.dtype, made.q_scale(), made.q_zero_point()
    cpp: |
      auto q = torch::quantize_per_tensor(torch::ones(1), 0.5, 2, kQUInt8);
      auto made = torch::empty_quantized({2, 3}, q);
      return std::tuple(made.size(0), made.size(1), made.scalar_type(), made.q_scale(), made.q_zero_point());
    expect: [2, 3, quint8, 0.5, 2]
---
for:
  - {d: 1, size: [4], pooled: [2]}
  - {d: 2, size: [4, 2], pooled: [2, 1]}
  - {d: 3, size: [4, 2, 2], pooled: [2, 1, 1]}
api: torch.quantized_max_pool${d}d
cases:
  - name: halves
    inputs: [{shape: [1, 2, $size...], requires_grad: false, device: cpu}]
    python: |
      q = torch.quantize_per_tensor(inputs[0], 0.125, 64, torch.quint8)
      return torch.quantized_max_pool${d}d(q, [2] * ${d}, [], [0] * ${d}, [1] * ${d})
    cpp: |
      auto q = torch::quantize_per_tensor(inputs[0], 0.125, 64, kQUInt8);
      auto each = [](int64_t size) { return std::vector<int64_t>(${d}, size); };
      return torch::quantized_max_pool${d}d(q, each(2), {}, each(0), each(1));
    expect: {shape: [1, 2, $pooled...], dtype: quint8}

  - name: default-padding-and-dilation
    python: |
      q = torch.quantize_per_tensor(torch.randn([2] * (${d} + 2)), 0.125, 64, torch.quint8)
      return torch.quantized_max_pool${d}d(q, [2] * ${d})
    cpp: |
      auto x = torch::randn(std::vector<int64_t>(${d} + 2, 2));
      auto q = torch::quantize_per_tensor(x, 0.125, 64, kQUInt8);
      return torch::quantized_max_pool${d}d(q, std::vector<int64_t>(${d}, 2));
---
api: torch.quantized_batch_norm
cases:
  # (x - 2) / sqrt(1 + 3) * 4 + 0.5
  - name: normalises-and-requantizes
    inputs: [{data: [[[[1.0, 3.0]]]], requires_grad: false, device: cpu}]
    python: |
      q, one = torch.quantize_per_tensor(inputs[0], 0.5, 2, torch.quint8), torch.ones(1)
      return torch.quantized_batch_norm(q, 4 * one, 0.5 * one, 2 * one, one, 3.0, 0.25, 16).int_repr()
    cpp: |
      auto q = torch::quantize_per_tensor(inputs[0], 0.5, 2, kQUInt8), one = torch::ones(1);
      return torch::quantized_batch_norm(q, 4 * one, 0.5 * one, 2 * one, one, 3.0, 0.25, 16).int_repr();
    expect: {data: [[[[10, 26]]]]}
---
for:
  - {d: 1, size: [8], kernel: [2], stride: [3], padding: [1], dilation: [2]}
  - {d: 2, size: [3, 8], kernel: [2, 2], stride: [1, 3], padding: [1, 0], dilation: [1, 2]}
  - {d: 3, size: [2, 3, 8], kernel: [1, 2, 2], stride: [1, 1, 3], padding: [0, 1, 0], dilation: [1, 1, 2]}
api: torch.quantized_max_pool${d}d
cases:
  - name: each-option-matters
    options: {kernel_size: $kernel, stride: $stride, padding: $padding, dilation: $dilation, ceil_mode: true}
    inputs: [{shape: [1, 2, $size...], requires_grad: false, device: cpu}]
    python: |
      q = torch.quantize_per_tensor(inputs[0], 0.125, 64, torch.quint8)
      return torch.quantized_max_pool${d}d(q, **options)
    cpp: |
      const auto q = torch::quantize_per_tensor(inputs[0], 0.125, 64, kQUInt8);
      const auto list = [&](const char* name) { return options.get<std::vector<int64_t>>(name); };
      return torch::quantized_max_pool${d}d(
          q, list("kernel_size"), list("stride"), list("padding"), list("dilation"), options.get<bool>("ceil_mode"));
