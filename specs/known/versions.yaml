# What holds only for some releases.
gaps:
  - id: absent-named-tensors
    title: Named tensors have no C++ interface that a case can call
    reason: >
      `align_to`, `refine_names` and `rename` are Python wrappers over operators that take
      `at::Dimname`, which a spec cannot write, and `names` and `has_names` are members of
      `TensorBase`, not operators. Python has since dropped named tensors.
    apis:
      - torch.Tensor.align_to
      - torch.Tensor.has_names
      - torch.Tensor.names
      - torch.Tensor.refine_names
      - torch.Tensor.rename
      - torch.Tensor.rename_
    python_torch: "<2.13"

  - id: absent-cholesky-and-qr
    title: cholesky and qr are gone
    reason: >
      2.14 removes these deprecated operators. An older Python still has them, and a newer one keeps
      the methods only to raise an error that says what replaced them.
    workaround: Use `torch::linalg_cholesky` and `torch::linalg_qr`.
    apis: [torch.Tensor.cholesky, torch.Tensor.qr, torch.cholesky, torch.qr]
    libtorch: ">=2.14"
