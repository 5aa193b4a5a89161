# The first case has two layers, so that dropout acts, and no hx, so that every option may change.
for:
  - &one_state
    name: RNN
    own: {nonlinearity: [tanh, relu]}
    hx: {shape: [4, 2, 4]}
    packed_hx: {shape: [1, 3, 4]}
    flat_hx: {shape: [1, 4]}
  - {<<: *one_state, name: GRU, own: {}}
  - name: LSTM
    own: {proj_size: [0, 2, 4]}
    hx: [{shape: [4, 2, 4]}, {shape: [4, 2, 4]}]
    packed_hx: [{shape: [1, 3, 4]}, {shape: [1, 3, 4]}]
    flat_hx: [{shape: [1, 4]}, {shape: [1, 4]}]
api: torch.nn.${name}
batch_dim: 1
cpp: {overloads: [forward_with_packed_input]}
domains: {input_size: [3], hidden_size: [1, 4], num_layers: [1, 2], dropout: [0.0, 0.5]}
cases:
  - name: two-layers
    options: {input_size: 3, hidden_size: 4, num_layers: 2}
    inputs: [{shape: [3, 2, 3]}]
    domains: $own

  - name: both-directions-from-a-given-state
    options: {input_size: 3, hidden_size: 4, num_layers: 2, bidirectional: true}
    inputs: [{shape: [3, 2, 3]}]
    call: {hx: $hx}

  - name: packed-input-in-any-order
    options: {input_size: 3, hidden_size: 4}
    inputs:
      - from:
          api: torch.nn.utils.rnn.pack_padded_sequence
          inputs: [{shape: [3, 3, 3]}, [2, 3, 1]]
          options: {enforce_sorted: false}
    call: {hx: $packed_hx}

  - name: sorted-packed-input-in-both-directions
    options: {input_size: 3, hidden_size: 4, bidirectional: true, batch_first: true}
    inputs:
      - from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 2, 3]}, [3, 1]]}

  - name: packed-input-of-three-sequences-in-one-direction
    options: {input_size: 3, hidden_size: 4, num_layers: 2}
    inputs: [{from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 3, 3]}, [3, 2, 1]]}}]

  - name: one-feature
    options: {input_size: 1, hidden_size: 1}
    inputs: [{shape: [3, 2, 1]}]

  - name: projection-onto-one-feature
    only: [torch.nn.LSTM]
    options: {input_size: 3, hidden_size: 2, num_layers: 2, proj_size: 1}
    inputs: [{shape: [3, 2, 3]}]

  - for:
      - {state: hidden, given: [{shape: [2, 2, 4], dtype: float64}, {shape: [1, 2, 4], dtype: float64}]}
      - {state: cell, given: [{shape: [1, 2, 4], dtype: float64}, {shape: [2, 2, 4], dtype: float64}]}
    name: ${state}-state-of-too-many-layers
    only: [torch.nn.LSTM]
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [3, 2, 3], dtype: float64}]
    call: {hx: $given}
    raises: Expected hidden

  - name: packed-input-with-relu
    only: [torch.nn.RNN]
    options: {input_size: 3, hidden_size: 4, num_layers: 2, nonlinearity: relu, dropout: 0.5}
    inputs: [{from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 2, 3]}, [3, 1]]}}]

  - name: packed-input-with-a-state-of-too-many-layers
    options: {input_size: 3, hidden_size: 4}
    inputs: [{from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 2, 3]}, [3, 1]]}}]
    call: {hx: $hx}
    raises: true

  # In float32 a state that is too small can corrupt Python's heap, and so the cases after it.
  - name: packed-input-with-a-state-that-broadcasts
    only: [torch.nn.LSTM]
    options: {input_size: 3, hidden_size: 4}
    inputs:
      - from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 2, 3], dtype: float64}, [3, 3]]}
    call: {hx: [{shape: [1, 2, 4], dtype: float64}, {shape: [1, 1, 4], dtype: float64}]}

  - name: packed-input-with-a-layer-too-many-in-the-state
    only: [torch.nn.LSTM]
    options: {input_size: 3, hidden_size: 4}
    inputs:
      - from: {api: torch.nn.utils.rnn.pack_padded_sequence, inputs: [{shape: [3, 2, 3], dtype: float64}, [3, 3]]}
    call: {hx: [{shape: [1, 2, 4], dtype: float64}, {shape: [2, 2, 4], dtype: float64}]}

  - name: unbatched-input
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [5, 3]}]

  - name: no-input-features
    options: {input_size: 0, hidden_size: 4}
    inputs: [{shape: [3, 2, 0]}]

  - name: empty-sequence
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [0, 2, 3]}]
    raises: true

  - name: input-of-another-size
    options: {input_size: 2, hidden_size: 4}
    inputs: [{shape: [3, 2, 3]}]
    raises: must be equal to input_size

  - name: state-of-another-shape
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [3, 2, 3]}]
    call: {hx: $hx}
    raises: Expected hidden

  - name: state-without-a-batch
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [3, 1, 3]}]
    call: {hx: $flat_hx}
    raises: should also be 3-D

  - name: unbatched-input-with-a-batch-of-states
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [3, 3]}]
    call: {hx: $packed_hx}
    raises: should also be 2-D

  - name: lists-its-weights-by-layer-and-direction
    python: |
      model = nn.${name}(3, 2, num_layers=2, bidirectional=True)
      return [weight for layer in model.all_weights for weight in layer]
    cpp: |
      return nn::${name}(nn::${name}Options(3, 2).num_layers(2).bidirectional(true))->all_weights();

  - name: dropout-above-one
    options: {input_size: 3, hidden_size: 4, num_layers: 2, dropout: 1.5}
    inputs: [{shape: [3, 2, 3]}]
    raises: dropout should be a number in range
---
for:
  - {name: RNNCell, own: {nonlinearity: [tanh, relu]}, hx: {shape: [2, 4]}}
  - {name: GRUCell, own: {}, hx: {shape: [2, 4]}}
  - {name: LSTMCell, own: {}, hx: [{shape: [2, 4]}, {shape: [2, 4]}]}
api: torch.nn.${name}
domains: {input_size: [3], hidden_size: [4]}
cases:
  - name: steps-from-a-given-state
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [2, 3]}]
    call: {hx: $hx}
    domains: $own

  - name: steps-from-zeros
    options: {input_size: 3, hidden_size: 2}
    inputs: [{shape: [2, 3]}]

  - name: one-feature
    options: {input_size: 1, hidden_size: 1}
    inputs: [{shape: [2, 1]}]

  - name: no-hidden-features
    options: {input_size: 3, hidden_size: 0}
    inputs: [{shape: [2, 3]}]

  - name: unbatched-input-without-a-state
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [3]}]

  - name: input-of-another-size
    options: {input_size: 2, hidden_size: 4}
    inputs: [{shape: [2, 3]}]
    raises: true

  - name: state-of-another-batch
    options: {input_size: 3, hidden_size: 4}
    inputs: [{shape: [5, 3]}]
    call: {hx: $hx}
    raises: true
