known:
  - id: tensor-name-is-empty
    title: A tensor without a name has the empty name
    reason: The Python binding turns the empty string into None.
    apis: [torch.Tensor.name]
    shows:
      - {aspect: result, what: structure, python: ^None$, cpp: "^''$"}
    example: torch.Tensor.name/of-a-number
