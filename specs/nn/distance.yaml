for: {api: [torch.nn.CosineSimilarity, torch.nn.functional.cosine_similarity]}
api: $api
domains:
  dim: [0, 1, -2, 3]
  eps: [1e-3, 5]
cases:
  # An eps this large exceeds some of the norms, and so shows in the result.
  - name: clamps-norms-to-eps
    options: {dim: 2, eps: 2.0}
    inputs: [{shape: [2, 3, 4]}, {shape: [2, 3, 4]}]
    expect: {shape: [2, 3]}

  - name: parallel-orthogonal-and-zero
    inputs: [{data: [[3.0, 4.0], [-4.0, 3.0], [0.0, 0.0]]}, {data: [[6.0, 8.0]]}]
    expect: {data: [1, 0, 0]}

  - name: shapes-that-do-not-broadcast
    inputs: [{shape: [2, 3]}, {shape: [2, 4]}]
    raises: must match the size
---
for: {api: [torch.nn.PairwiseDistance, torch.nn.functional.pairwise_distance]}
api: $api
domains:
  p: [1, 0.5, -inf]
  eps: [0.1]
cases:
  - name: adds-eps-to-the-difference
    options: {p: 3.0, eps: 0.5}
    inputs: [{shape: [2, 3, 4]}, {shape: [2, 3, 4]}]
    expect: {shape: [2, 3]}

  - name: euclidean-by-default
    inputs: [{data: [[3.0, 4.0], [0.0, 0.0]]}, {data: [0.0, 0.0]}]
    expect: {data: [5, 1.41421356e-6]}

  - name: shapes-that-do-not-broadcast
    inputs: [{shape: [2, 3]}, {shape: [2, 4]}]
    raises: must match the size
---
api: torch.nn.functional.pdist
domains:
  p: [1, 0.5, 1.5]
cases:
  - name: every-pair-of-rows
    options: {p: 3.0}
    inputs: [{shape: [4, 3]}]
    expect: {shape: [6]}

  - name: euclidean-by-default
    inputs: [{data: [[0.0, 0.0], [3.0, 4.0], [3.0, 0.0]]}]
    expect: {data: [5, 3, 4]}

  - name: negative-p
    options: {p: -1.0}
    inputs: [{shape: [4, 3]}]
    raises: only supports non-negative p

  - name: no-rows
    inputs: [{shape: [0, 3]}]
