known:
  - id: linalg-tolerances-come-as-a-pair
    title: linalg_pinv and linalg_matrix_rank take atol and rtol as numbers only together
    reason: >
      The overload for numbers has no defaults, since it would be ambiguous with the one for tensors.
    workaround: Pass `std::nullopt` for the other tolerance.
    apis: [torch.linalg.pinv, torch.linalg.matrix_rank]
    when: ('atol' in given) != ('rtol' in given)
    shows:
      - {aspect: missing, what: default, where: "^[ar]tol$", cpp: no default}
    example: torch.linalg.pinv/relative-tolerance-alone
