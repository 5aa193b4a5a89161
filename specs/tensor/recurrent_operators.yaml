# The operators behind the recurrent modules. A weight has one block of rows for each gate.
for:
  - {name: rnn_tanh, rows: 2, state: &h {shape: [1, 2]}, next: *h}
  - {name: rnn_relu, rows: 2, state: *h, next: *h}
  - {name: gru, rows: 6, state: *h, next: *h}
  - {name: lstm, rows: 8, state: [*h, *h], next: [*h, *h]}
api: torch.${name}_cell
cases:
  - name: one-step
    options: {b_ih: {shape: [$rows], range: [1, 2]}, b_hh: {shape: [$rows], range: [1, 2]}}
    inputs: [{shape: [1, 3]}, $state, {shape: [$rows, 3]}, {shape: [$rows, 2]}]
    expect: $next
---
# In float32 `lstm` writes past its results when shapes disagree, as they do in many variants. That is
# on record. These cases are float64 so that it does not damage the process for those that follow.
for:
  - name: rnn_tanh
    rows: 2
    one: &one {shape: [1, 2, 2], dtype: float64}
    four: &four {shape: [4, 1, 2], dtype: float64}
  - {name: rnn_relu, rows: 2, one: *one, four: *four}
  - {name: gru, rows: 6, one: *one, four: *four}
  - {name: lstm, rows: 8, one: [*one, *one], four: [*four, *four]}
api: torch.${name}
uninitialised_reason: These shapes make `lstm` read beyond its weights and states.
uninitialised_when: >
  api == 'torch.lstm' and
  inputs[0].dtype in ['float32', 'bfloat16', 'float16'] and not is_tensor(inputs[1])
  and (inputs[0].ndim != 3
       or any(h.shape[1:] != [inputs[0].shape[0 if args.batch_first else 1], inputs[1][0].shape[-1]]
              for h in inputs[1])
       or inputs[2][0].shape != [4 * inputs[1][0].shape[-1], inputs[0].shape[-1]]
       or inputs[2][1].shape != [4 * inputs[1][0].shape[-1], inputs[1][0].shape[-1]])
cases:
  - name: one-layer
    options:
      {has_biases: false, num_layers: 1, dropout: 0.0, train: true, bidirectional: false, batch_first: true}
    inputs:
      - {shape: [2, 3, 4], dtype: float64}
      - $one
      - - &ih {shape: [$rows, 4], range: [-0.25, 0.5], dtype: float64}
        - &hh {shape: [$rows, 2], range: [-0.25, 0.5], dtype: float64}

  - name: two-layers-in-both-directions
    options:
      {has_biases: true, num_layers: 2, dropout: 0.25, train: true, bidirectional: true, batch_first: false}
    inputs:
      - {shape: [3, 1, 4], dtype: float64}
      - $four
      - [*ih, *hh, &b {shape: [$rows], range: [0, 1], dtype: float64}, *b,
         *ih, *hh, *b, *b, *ih, *hh, *b, *b, *ih, *hh, *b, *b]

  - name: packed-sequences
    options: {has_biases: false, num_layers: 1, dropout: 0.0, train: true, bidirectional: false}
    inputs: [{shape: [3, 4], dtype: float64}, {data: [2, 1], device: cpu}, $one, [*ih, *hh]]

  # Without a backward pass, the kernel only reads what is not the weight's.
  - name: weight-with-too-few-rows
    only: [torch.lstm]
    no_grad: true
    options:
      {has_biases: false, num_layers: 1, dropout: 0.0, train: false, bidirectional: false, batch_first: false}
    inputs: [{shape: [1, 1, 4]}, [&h {shape: [1, 1, 2]}, *h], [{shape: [2, 4]}, {shape: [8, 2]}]]

  # The kernel reads a gigabyte from a weight of 64 bytes, which is sure to reach unmapped memory.
  - name: state-far-wider-than-the-weights
    only: [torch.lstm]
    no_grad: true
    options:
      {has_biases: false, num_layers: 1, dropout: 0.0, train: false, bidirectional: false, batch_first: false}
    inputs: [{shape: [1, 1, 4]}, [&wide {shape: [1, 1, 8192]}, *wide], [{shape: [8, 4]}, {shape: [8, 2]}]]
