# Draws whose parameters are tensors.
api: torch.poisson
cases:
  - name: own-generator
    options: {generator: {generator: 7}}
    inputs: [{data: [0.5, 4.0, 50.0]}]
---
api: torch.binomial
cases:
  # With a count of NaN the kernel that both sides share never returns, unless the outcome is certain.
  # The `nan` variant changes the first count, so that one has a probability of 1.
  - name: own-generator
    options: {generator: {generator: 7}}
    inputs:
      - {data: [3.0, 5.0, 100.0], requires_grad: false}
      - {data: [1.0, 0.5, 0.25], requires_grad: false}
