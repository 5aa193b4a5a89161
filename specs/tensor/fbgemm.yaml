# A packed weight holds addresses, so each side packs its own, and a product with it is compared.
api: torch.fbgemm_linear_quantize_weight
needs: fbgemm
cases:
  - name: spans-the-range-of-int8
    inputs: [{data: [[-64.0, 1.1], [3.0, 63.5]], requires_grad: false, device: cpu}]
    expect: [{data: [[-128, 2], [6, 127]], dtype: int8}, {data: [-126, 133]}, 0.5, 0]
---
for:
  - {name: pack_gemm_matrix_fp16, linear: linear_fp16_weight}
  - {name: linear_fp16_weight, linear: linear_fp16_weight}
  - {name: linear_fp16_weight_fp32_activation, linear: linear_fp16_weight_fp32_activation}
api: torch.fbgemm_${name}
needs: fbgemm
cases:
  # float16 has no 2049.
  - name: weight-is-rounded-to-half
    inputs: [{data: [[1.0, 2.0]], requires_grad: false, device: cpu}]
    python: |
      packed = torch.fbgemm_pack_gemm_matrix_fp16(torch.tensor([[2049.0, 3.0], [0.5, -1.0]]))
      return torch.fbgemm_${linear}(inputs[0], packed, torch.tensor([0.25, 4.0]))
    cpp: |
      auto packed = torch::fbgemm_pack_gemm_matrix_fp16(torch::tensor({{2049.0, 3.0}, {0.5, -1.0}}));
      return torch::fbgemm_${linear}(inputs[0], packed, torch::tensor({0.25, 4.0}));
    expect: {data: [[2054.25, 2.5]]}
---
for:
  - {name: pack_quantized_matrix, linear: linear_int8_weight}
  - {name: linear_int8_weight, linear: linear_int8_weight}
  - {name: linear_int8_weight_fp32_activation, linear: linear_int8_weight_fp32_activation}
api: torch.fbgemm_${name}
needs: fbgemm
cases:
  # The input and the weight are multiples of their scales, 1 and 0.5, so the product is exact.
  - name: product-of-bytes
    inputs: [{data: [[0.0, 255.0], [2.0, 1.0]], requires_grad: false, device: cpu}]
    python: |
      weight = torch.tensor([[-64.0, 1.0], [3.0, 63.5]])
      q, offsets, scale, zero = torch.fbgemm_linear_quantize_weight(weight)
      packed, bias = torch.fbgemm_pack_quantized_matrix(q), torch.tensor([0.25, 4.0])
      return torch.fbgemm_${linear}(inputs[0], q, packed, offsets, scale, zero, bias)
    cpp: |
      auto weight = torch::tensor({{-64.0, 1.0}, {3.0, 63.5}});
      auto [q, offsets, scale, zero] = torch::fbgemm_linear_quantize_weight(weight);
      auto packed = torch::fbgemm_pack_quantized_matrix(q), bias = torch::tensor({0.25, 4.0});
      return torch::fbgemm_${linear}(inputs[0], q, packed, offsets, scale, zero, bias);
    expect: {data: [[255.25, 16196.5], [-126.75, 73.5]]}
---
for:
  - {name: rnn_tanh, rows: 2, state: h, cpp_state: h, next: &h {shape: [2, 2]}}
  - {name: rnn_relu, rows: 2, state: h, cpp_state: h, next: *h}
  - {name: gru, rows: 6, state: h, cpp_state: h, next: *h}
  - {name: lstm, rows: 8, state: "[h, -h]", cpp_state: "{h, -h}", next: [*h, *h]}
api: torch.quantized_${name}_cell
needs: fbgemm
cases:
  - name: one-step
    inputs: [{shape: [2, 3], requires_grad: false, device: cpu}]
    python: |
      wi, oi, si, zi = torch.fbgemm_linear_quantize_weight(torch.randn(${rows}, 3))
      wh, oh, sh, zh = torch.fbgemm_linear_quantize_weight(torch.randn(${rows}, 2))
      pi, ph = torch.fbgemm_pack_quantized_matrix(wi), torch.fbgemm_pack_quantized_matrix(wh)
      h, b = torch.randn(2, 2), torch.rand(2, ${rows})
      return torch.quantized_${name}_cell(
          inputs[0], ${state}, wi, wh, b[0], b[1], pi, ph, oi, oh, si, sh, zi, zh)
    cpp: |
      auto [wi, oi, si, zi] = torch::fbgemm_linear_quantize_weight(torch::randn({${rows}, 3}));
      auto [wh, oh, sh, zh] = torch::fbgemm_linear_quantize_weight(torch::randn({${rows}, 2}));
      auto pi = torch::fbgemm_pack_quantized_matrix(wi), ph = torch::fbgemm_pack_quantized_matrix(wh);
      auto h = torch::randn({2, 2}), b = torch::rand({2, ${rows}});
      return torch::quantized_${name}_cell(
          inputs[0], ${cpp_state}, wi, wh, b[0], b[1], pi, ph, oi, oh, si, sh, zi, zh);
    expect: $next
