api: torch.nn.AdaptiveLogSoftmaxWithLoss
domains:
  in_features: [8]
  n_classes: [7, 9]
  cutoffs: [[2, 4], [3], [4, 2], [2, 2], [2, 7]]
  div_value: [2.0, 1.5]
cases:
  - name: log-probabilities
    method: log_prob
    options: &clusters {in_features: 8, n_classes: 7, cutoffs: [2, 4], div_value: 2.0}
    inputs: [{shape: [4, 8]}]
    domains: {n_classes: [9], cutoffs: [[3], [4, 2], [2, 2], [2, 7]], div_value: [1.5, 16.0]}
    expect: {shape: [4, 7]}

  - name: targets-in-every-cluster
    options: *clusters
    inputs: [{shape: [4, 8]}, {data: [0, 6, 3, 1]}]
    domains: {head_bias: [true]}

  - name: predicts-from-head-and-tail
    method: predict
    options: *clusters
    inputs: [{shape: [12, 8]}]
    expect: {shape: [12], dtype: int64}

  # The type of C++'s loss keeps the cases above from comparing it, or any gradient.
  - name: loss-and-gradients-of-the-output
    inputs: [{shape: [4, 8]}]
    python: |
      model = nn.AdaptiveLogSoftmaxWithLoss(8, 7, [2, 4], div_value=2.0)
      for weight in model.parameters():
          nn.init.normal_(weight)
      output, loss = model(inputs[0], torch.tensor([0, 6, 3, 1]))
      return output, loss.item(), torch.autograd.grad(output.sum(), model.parameters(), retain_graph=True)
    cpp: |
      nn::AdaptiveLogSoftmaxWithLoss model(nn::AdaptiveLogSoftmaxWithLossOptions(8, 7, {2, 4}).div_value(2));
      for (auto& weight : model->parameters()) nn::init::normal_(weight);
      const auto [output, loss] = model->forward(inputs[0], torch::tensor({0, 6, 3, 1}));
      return std::tuple(output, loss, torch::autograd::grad({output.sum()}, model->parameters(), {}, true));

  - name: cluster-without-features
    method: log_prob
    options: {in_features: 8, n_classes: 7, cutoffs: [2, 4]}
    inputs: [{shape: [4, 8]}]

  # 1 // 0.1 is 9, and floor(1 / 0.1) is 10.
  - name: tail-size-from-an-inexact-divisor
    method: log_prob
    options: {in_features: 1, n_classes: 3, cutoffs: [1], div_value: 0.1}
    inputs: [{shape: [2, 1], requires_grad: false}]

  - name: gradient-through-a-tail-of-another-size
    method: log_prob
    options: {in_features: 1, n_classes: 4, cutoffs: [1, 3], div_value: 0.2}
    inputs: [{data: [[1.0]]}]

  - name: fewer-targets-than-inputs
    options: *clusters
    inputs: [{shape: [4, 8]}, {data: [0, 6]}]

  - name: more-targets-than-inputs
    options: *clusters
    inputs: [{shape: [1, 8]}, {data: [0, 6]}]
    raises: same size in the batch dimension

  - name: targets-for-an-unbatched-input
    options: *clusters
    inputs: [{shape: [8]}, {data: [0, 1, 2, 3, 4, 5, 6, 0]}]
    raises: 1D target tensor expects 2D input

  - name: target-out-of-range
    options: *clusters
    inputs: [{shape: [2, 8]}, {data: [0, 7]}]
    raises: Target values should be in

  - name: several-targets-per-input
    options: *clusters
    inputs: [{shape: [2, 8]}, {data: [[0, 1], [2, 3]]}]
    raises: multi-target not supported

  - name: empty-shortlist
    options: {<<: *clusters, cutoffs: [0, 4]}
    inputs: [{shape: [2, 8]}, {data: [0, 1]}]
    raises: cutoffs should be a sequence of unique, positive

  - name: no-cutoffs
    options: {<<: *clusters, cutoffs: []}
    inputs: [{shape: [2, 8]}, {data: [0, 1]}]
    raises: length larger than 0
