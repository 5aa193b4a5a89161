# The keys that need a compile to run, so the tests only lint them.
api: torch.nn.Module
cases:
  - name: snippets
    inputs: [{shape: [2]}]
    before: {python: return None, cpp: return 0;}
    python: return inputs[0].sin()
    cpp: return inputs[0].sin();
---
api: torch.Tensor.__rsub__
cpp: {calls: {"Tensor self, Scalar other": other - self}}
cases:
  - {name: own-expression, inputs: [{shape: [2]}, 1]}
---
api: model.Net
port:
  header: model.h
  type: Net
  sources: [model.cpp]
  flags: [-O2]
  constructor: Net(options.get<int>("width"))
  blocks: [Net]
  rename: {fc: head}
  unchecked: {fc: It stands for a layer with another calling convention.}
  python_path: [.]
cases:
  - {name: with-weights, checkpoint: weights.safetensors, options: {width: 2}, inputs: [{shape: [1, 2]}]}
---
api: model.twice
port: {header: model.h, function: twice}
cases:
  - {name: function, inputs: [{shape: [2]}]}
