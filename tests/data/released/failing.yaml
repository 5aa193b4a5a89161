# A user's spec that fails in four ways. Each API is mapped to the wrong C++, so no bundled entry
# covers a finding, and no release of libtorch repairs one.
api: torch.sin
cpp: {name: torch::sinh}
cases:
  - {name: agrees-at-zero, inputs: [{data: [0.0]}]}
  - {name: wrong-values, inputs: [{data: [0.0, 2.0]}]}
---
api: torch.neg
cpp: {name: torch::bitwise_not}
cases:
  - {name: only-cpp-raises, inputs: [{data: [1.5]}]}
  - {name: only-python-raises, inputs: [{data: [true]}]}
---
api: torch.cos
cpp: {name: torch::no_such_function}
cases:
  - {name: absent-from-cpp, inputs: [{data: [1.5]}]}
