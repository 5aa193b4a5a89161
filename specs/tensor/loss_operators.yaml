# The operators behind the loss and distance functionals. A `reduction` of 2 is the sum.
api: torch.binary_cross_entropy_with_logits
cases:
  # Both logits are 0, so each term is log(2) times its weights: 2 * 3 + 0.5.
  - name: weighs-and-sums
    options:
      weight: {data: [2.0, 0.5], requires_grad: false}
      pos_weight: {data: [3.0, 3.0], requires_grad: false}
      reduction: 2
    inputs: [{data: [0.0, 0.0]}, {data: [1.0, 0.0]}]
    expect: {data: 4.505457}
---
api: torch.cosine_embedding_loss
cases:
  - name: a-like-and-an-unlike-pair
    options: {margin: 0.25, reduction: 2}
    inputs: [{data: [[3.0, 4.0], [4.0, 3.0]]}, {data: [[1.0, 0.0], [2.0, 0.0]]}, {data: [1, -1]}]
    expect: {data: 0.95}
---
api: torch.margin_ranking_loss
cases:
  - name: one-pair-in-each-order
    options: {margin: 1.5, reduction: 2}
    inputs: [{data: [1.0, 3.0]}, {data: [0.5, 2.0]}, {data: [1, -1]}]
    expect: {data: 3.5}
---
api: torch.triplet_margin_loss
cases:
  # The positive is 2.5 from the anchor, and with `swap` the negative is 1.5 from the positive.
  - name: swaps-to-the-nearer-negative
    options: {margin: 2.0, p: 1.0, eps: 0.25, swap: true, reduction: 2}
    inputs: [{data: [[0.0, 0.0]]}, {data: [[1.0, 2.0]]}, {data: [[2.0, 3.0]]}]
    expect: {data: 3}
---
api: torch.kl_div
cases:
  - name: target-as-logarithms
    options: {reduction: 2, log_target: true}
    inputs: [{data: [-1.0, -2.0]}, {data: [0.0, -1.0]}]
    expect: {data: 1.367879}
---
api: torch.poisson_nll_loss
cases:
  # 1 - 2 log(1.5), plus Stirling's 2 log(2) - 2 + log(4 pi) / 2, and 0.5 for the target of 0.
  - name: with-stirlings-term
    options: {log_input: false, full: true, eps: 0.5, reduction: 2}
    inputs: [{data: [1.0, 0.5]}, {data: [2.0, 0.0], requires_grad: false}]
    expect: {data: 1.340876}
---
api: torch.ctc_loss
cases:
  # Of the two sequences, the second is too short for its target.
  - name: zeroes-an-impossible-target
    options: {blank: 2, reduction: 2, zero_infinity: true}
    inputs: [{shape: [3, 2, 3], range: [-2, -0.5]}, {data: [[0, 1], [1, 1]]}, [3, 2], [2, 2]]
    expect: {shape: []}
---
api: torch.cosine_similarity
cases:
  # The second norm, 2, is raised to eps.
  - name: floors-a-small-norm
    options: {dim: 0, eps: 4.0}
    inputs: [{data: [[3.0], [4.0]]}, {data: [[2.0], [0.0]]}]
    expect: {data: [0.3]}
---
api: torch.pairwise_distance
cases:
  - name: adds-eps-to-each-difference
    options: {p: 1.0, eps: 0.25, keepdim: true}
    inputs: [{data: [3.0, 4.0]}, {data: [1.0, 1.0]}]
    expect: {data: [5.5]}
---
api: torch.pdist
cases:
  - name: each-pair-of-rows
    options: {p: 1.0}
    inputs: [{data: [[0.0, 0.0], [3.0, 4.0], [1.0, -1.0]]}]
    expect: {data: [7, 2, 7]}
---
# The operator behind the functional, whose `reduction` is 0 for none, 1 for mean and 2 for sum.
api: torch.hinge_embedding_loss
cases:
  - name: sums
    options: {margin: 2.0, reduction: 2}
    inputs: [{data: [0.25, 0.5]}, {data: [1.0, -1.0], requires_grad: false}]
    expect: {data: 1.75}

  - name: default-reduction
    inputs: [{data: [0.25, 0.5]}, {data: [1.0, -1.0], requires_grad: false}]
