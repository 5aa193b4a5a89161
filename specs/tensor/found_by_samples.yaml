# The examples of causes that PyTorch's samples found.
api: torch.cat
cases:
  - name: one-tensor-for-the-list
    inputs: [{shape: [2, 3]}]
  - name: none-in-the-list
    inputs: [[{shape: [2, 3]}, null]]
---
api: torch.arange
cases:
  - name: start-and-end-into-out
    inputs: [1, 4]
    options: {out: {shape: [3], requires_grad: false}}
---
api: torch.conv${d}d
for:
  - {d: 1, size: [4], kernel: [3]}
  - {d: 2, size: [4, 4], kernel: [3, 3]}
  - {d: 3, size: [4, 4, 4], kernel: [3, 3, 3]}
cases:
  - name: named-padding-alone
    inputs: [{shape: [1, 1, $size...]}, {shape: [1, 1, $kernel...]}, {shape: [1]}]
    options: {padding: same}
---
api: torch.linalg.${name}
for: {name: [pinv, matrix_rank]}
cases:
  - name: relative-tolerance-alone
    inputs: [{shape: [3, 2]}]
    options: {rtol: 0.1}
---
api: torch.special.logit
cases:
  - name: eps-by-position
    inputs: [{data: [0.0, 0.5]}, 0.25]
