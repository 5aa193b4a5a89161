# Cases for known.yaml. Each API is mapped to the wrong C++, so only that list covers them.
api: torch.sin
cpp: {name: torch::sinh}
cases:
  - name: tensor-facts
    inputs: [{data: [[0.5, 2.0], [1.0, 3.0]], view: [{t: []}], device: cpu, grad: {shape: [2, 2]}}]
  - {name: case-facts, no_grad: true, calls: 2, inputs: [{data: [2.0]}]}
  - {name: small-error, no_grad: true, inputs: [{data: [0.1]}]}
  - {name: large-error, no_grad: true, inputs: [{data: [3.0]}]}
---
api: torch.nn.ReLU
cpp: {name: torch::nn::ReLU6}
cases:
  - {name: module-facts, mode: eval, options: {inplace: false}, inputs: [{data: [7.0]}]}
---
api: torch.optim.Adam
cpp: {name: torch::optim::AdamW}
cases:
  - name: optimizer-facts
    options: {lr: 0.1, weight_decay: 0.5}
    inputs: [{data: [1.0]}, {data: [2.0]}]
    steps: 2
    groups: [{params: [0]}, {params: [1], options: {eps: 0.01}, added_after: 1}]
    gradients: [[{data: [1.0]}, {data: [2.0]}]]
---
api: torch.optim.lr_scheduler.ReduceLROnPlateau
cpp: {name: torch::optim::NoSuchScheduler}
cases:
  - {name: scheduler-facts, rates: [4.0], metrics: [1.0, 2.0]}
---
api: torch.cos
cpp: {name: torch::no_such_function}
cases:
  - {name: absent-from-cpp, inputs: [{data: [1.5]}]}
