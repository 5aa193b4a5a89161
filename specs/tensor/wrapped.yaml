# Functions and methods with code of their own in torch/functional.py or torch/_tensor.py.
for: {api: [torch.unique, torch.Tensor.unique]}
api: $api
cpp:
  calls:
    ? >-
      Tensor self, bool sorted = true, bool return_inverse = false, bool return_counts = false,
      optional<int64_t> dim = nullopt
    : >-
      dim ? torch::unique_dim(self, *dim, sorted, return_inverse, return_counts)
          : torch::_unique2(self, sorted, return_inverse, return_counts)
cases:
  - name: with-inverse-and-counts
    options: {return_inverse: true, return_counts: true}
    inputs: [{data: [[3, 1], [3, 1], [2, 3]]}]
    expect: [{data: [1, 2, 3]}, {data: [[2, 0], [2, 0], [1, 2]]}, {data: [2, 1, 3]}]
---
for: {api: [torch.unique_consecutive, torch.Tensor.unique_consecutive]}
api: $api
cpp: {name: "torch::unique_consecutive"}
cases:
  - name: with-inverse-and-counts
    options: {return_inverse: true, return_counts: true}
    inputs: [{data: [[3, 3], [3, 3], [2, 3]]}]
    expect: [{data: [3, 2, 3]}, {data: [[0, 0], [0, 0], [1, 2]]}, {data: [4, 1, 1]}]
---
api: torch.tensordot
cpp:
  calls:
    Tensor a, Tensor b, std::array<IntArrayRef, 2> dims: torch::tensordot(a, b, dims[0], dims[1])
    Tensor a, Tensor b, std::array<IntArrayRef, 2> dims, Tensor out: >-
      torch::tensordot_out(out, a, b, dims[0], dims[1])
cases:
  - name: two-lists-of-dims
    options: {dims: [[1, 0], [0, 2]]}
    inputs: [{shape: [2, 3, 4]}, {shape: [3, 5, 2]}]
    expect: {shape: [4, 5]}
---
api: torch.cdist
cpp:
  calls:
    # C++ numbers the modes, and refuses any beyond 2.
    Tensor x1, Tensor x2, double p = 2, std::string compute_mode: >-
      torch::cdist(x1, x2, p, compute_mode == "use_mm_for_euclid_dist_if_necessary" ? 0
                            : compute_mode == "use_mm_for_euclid_dist" ? 1
                            : compute_mode == "donot_use_mm_for_euclid_dist" ? 2 : 3)
cases:
  - name: euclidean-by-default
    inputs: [{shape: [3, 4]}, {shape: [2, 4]}]
---
api: torch.einsum
cases:
  - name: matrix-product
    inputs: ["ij,jk->ik", {shape: [2, 3]}, {shape: [3, 4]}]
    expect: {shape: [2, 4]}
---
for: {api: [torch.nonzero, torch.Tensor.nonzero]}
api: $api
domains: {as_tuple: [false, true]}
cpp: {switch: {as_tuple: nonzero_numpy}}
cases:
  - name: one-row-per-element
    inputs: [{data: [[0, 2], [3, 0]]}]
    expect: {data: [[0, 1], [1, 0]]}
