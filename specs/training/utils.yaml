api: torch.nn.utils.clip_grad_norm_
domains:
  max_norm: [0.5, 100.0]
  norm_type: [1.0, 3.0, 0.5, inf, -inf]
cases:
  - name: scales-all-gradients-together
    options: {max_norm: 0.5}
    inputs:
      - - {shape: [2, 3], grad: {shape: [2, 3]}}
        - {shape: [2], grad: {shape: [2]}}
        - {shape: [2]}

  - name: one-parameter
    options: {max_norm: 1.0}
    inputs: [{shape: [2], grad: {data: [3.0, 4.0]}}]

  - name: no-gradients
    options: {max_norm: 1.0}
    inputs: [[{shape: [2]}]]

  - name: refuses-a-non-finite-norm
    options: {max_norm: 1.0, error_if_nonfinite: true}
    inputs: [[{shape: [2], grad: {data: [1.0, inf]}}]]
    raises: is non-finite

  - name: largest-element-of-one-parameter
    options: {max_norm: 1.0, norm_type: inf}
    inputs: [{shape: [2], grad: {data: [3.0, -4.0]}}]

  - name: refuses-a-non-finite-norm-of-one-parameter
    options: {max_norm: 1.0, error_if_nonfinite: true}
    inputs: [&infinite {shape: [2], grad: {data: [1.0, inf]}}]
    raises: is non-finite

  - name: refuses-a-non-finite-norm-of-a-braced-list
    inputs: [*infinite, *infinite]
    python: |
      return float(nn.utils.clip_grad_norm_([inputs[0], inputs[1]], 1.0, 2.0, True))
    cpp: |
      return nn::utils::clip_grad_norm_({inputs[0], inputs[1]}, 1.0, 2.0, true);
    raises: is non-finite

  - name: zero-norm-with-a-zero-gradient
    options: {max_norm: 1.0, norm_type: 0.0}
    inputs: [[{shape: [2], grad: {data: [1.0, 2.0]}}, {shape: [2], grad: {data: [0.0, 0.0]}}]]

  - name: sparse-gradient
    options: {max_norm: 1.0}
    inputs: [[{shape: [3], grad: {data: [3.0, 0.0, 4.0], layout: sparse_coo}}]]

  # The result differs in type, so this compares its value.
  - name: returns-the-norm
    options: {max_norm: 1.0, norm_type: 2.0}
    domains: {norm_type: [1.0, inf]}
    inputs: [{shape: [2], grad: {data: [3.0, 0.0]}}, {shape: [2], grad: {data: [0.0, 4.0]}}]
    python: |
      return float(nn.utils.clip_grad_norm_(inputs, options["max_norm"], options["norm_type"]))
    cpp: |
      return nn::utils::clip_grad_norm_(
          inputs, options.get<double>("max_norm"), options.get<double>("norm_type"));
    expect: 5.0

  - name: braced-list
    inputs: [{shape: [2], grad: {data: [3.0, -1.0]}}, {shape: [1], grad: {data: [4.0]}}]
    python: |
      nn.utils.clip_grad_norm_([inputs[0], inputs[1]], 2.0, 1.0)
      return inputs[0].grad, inputs[1].grad
    cpp: |
      nn::utils::clip_grad_norm_({inputs[0], inputs[1]}, 2.0, 1.0);
      return std::tuple(inputs[0].grad(), inputs[1].grad());
---
api: torch.nn.utils.clip_grad_value_
domains: {clip_value: [0.5, 100.0]}
cases:
  - name: clamps-each-element
    options: {clip_value: 0.5}
    inputs:
      - - {shape: [2, 3], grad: {shape: [2, 3]}}
        - {shape: [2], grad: {shape: [2]}}
        - {shape: [2]}

  - name: one-parameter
    options: {clip_value: 1.0}
    inputs: [{shape: [2], grad: {data: [3.0, -0.5]}}]

  - name: no-gradients
    options: {clip_value: 1.0}
    inputs: [[{shape: [2]}]]

  - name: braced-list
    inputs: [{shape: [2], grad: {data: [3.0, -1.0]}}, {shape: [1], grad: {data: [-4.0]}}]
    python: |
      nn.utils.clip_grad_value_([inputs[0], inputs[1]], 2.0)
      return inputs[0].grad, inputs[1].grad
    cpp: |
      nn::utils::clip_grad_value_({inputs[0], inputs[1]}, 2.0);
      return std::tuple(inputs[0].grad(), inputs[1].grad());
    expect: [{data: [2, -1]}, {data: [-2]}]
---
api: torch.nn.utils.parameters_to_vector
cases:
  - name: joins-in-order
    inputs: [[{data: [[1.0, 2.0], [3.0, 4.0]]}, {data: [5.0, 6.0]}]]
    expect: {data: [1, 2, 3, 4, 5, 6]}
  - name: no-parameters
    inputs: [[]]
    raises: non-empty list
---
api: torch.nn.utils.vector_to_parameters
cases:
  - name: splits-in-order
    inputs: [{shape: [8]}, [{shape: [2, 3]}, {shape: [2]}]]
  - name: refuses-a-short-vector
    inputs: [{shape: [7]}, [{shape: [2, 3]}, {shape: [2]}]]
    raises: invalid for input of size
---
api: torch.nn.utils.rnn.invert_permutation
uninitialised: if_repeated # Nothing is written for the index that a repeated one leaves out.
cases:
  - name: inverts
    inputs: [{data: [2, 0, 1]}]
    expect: {data: [1, 2, 0]}
  - name: repeated-index
    inputs: [{data: [0, 0]}]
    expect: {data: [0, 0]}
  - name: none
    inputs: [null]
---
api: torch.nn.utils.rnn.pack_padded_sequence
cpp: {convert: {lengths: tensor}}
batch_dim: 1
cases:
  - name: sorted-lengths
    inputs: [{shape: [3, 3, 2]}, {data: [3, 2, 2], device: cpu}]

  - name: unsorted-lengths-as-a-list
    options: {batch_first: true, enforce_sorted: false}
    inputs: [{data: [[1.0, 0.0], [2.0, 3.0]]}, [1, 2]]
    expect: [{data: [2, 1, 3]}, {data: [2, 1]}, {data: [1, 0]}, {data: [1, 0]}]

  - name: refuses-unsorted-lengths
    inputs: [{shape: [3, 2, 2]}, [1, 3]]
    raises: must be sorted in decreasing order

  - name: refuses-a-length-of-zero
    inputs: [{shape: [3, 2, 2]}, [3, 0]]
    raises: has to be greater than 0
---
api: torch.nn.utils.rnn.pad_packed_sequence
domains: {padding_value: [-1.5], total_length: [3, 5]}
cases:
  - name: restores-the-order
    inputs:
      - &packed
        from:
          api: torch.nn.utils.rnn.pack_sequence
          options: {enforce_sorted: false}
          inputs: [[{data: [1.0]}, {data: [2.0, 3.0, 4.0]}]]
    expect: [{data: [[1, 2], [0, 3], [0, 4]]}, {data: [1, 3]}]

  - name: sorted-sequences
    inputs: [{from: {api: torch.nn.utils.rnn.pack_sequence, inputs: [[{data: [2.0, 3.0]}, {data: [1.0]}]]}}]
    expect: [{data: [[2, 1], [3, 0]]}, {data: [2, 1]}]

  - name: refuses-a-short-total-length
    options: {total_length: 2}
    inputs: [*packed]
    raises: Expected total_length to be at least
---
api: torch.nn.utils.rnn.pad_sequence
domains: {padding_value: [-1.5], padding_side: [left, right]}
cases:
  - name: pads-to-the-longest
    inputs: [[{data: [[1.0]]}, {data: [[2.0], [3.0], [4.0]]}]]
    expect: {data: [[[1], [2]], [[0], [3]], [[0], [4]]]}

  - name: refuses-an-unknown-side
    options: {padding_side: both}
    inputs: [[{shape: [2]}]]
    raises: padding_side

  - name: no-sequences
    inputs: [[]]
    raises: empty list
---
api: torch.nn.utils.rnn.pack_sequence
cases:
  - name: interleaves
    inputs: [[{data: [1.0, 2.0, 3.0]}, {data: [4.0]}]]
    expect: [{data: [1, 4, 2, 3]}, {data: [2, 1, 1]}, null, null]

  - name: unsorted
    options: {enforce_sorted: false}
    inputs: [[{shape: [1, 2]}, {shape: [3, 2]}, {shape: [2, 2]}]]

  - for:
      - {what: sorted-and-cast, sorted: 1, python: float64, cpp: kFloat64}
      - {what: unsorted-and-cast, sorted: 0, python: float64, cpp: kFloat64}
      - {what: cast-to-its-own-dtype, sorted: 0, python: float32, cpp: kFloat32}
    name: $what
    inputs: [{shape: [3, 2]}, {shape: [2, 2]}, {shape: [1, 2]}]
    python: |
      sequences = inputs if ${sorted} else [inputs[1], inputs[2], inputs[0]]
      return tuple(nn.utils.rnn.pack_sequence(sequences, bool(${sorted})).to(torch.${python}))
    cpp: |
      const auto sequences = ${sorted} ? inputs : std::vector{inputs[1], inputs[2], inputs[0]};
      const auto packed = nn::utils::rnn::pack_sequence(sequences, ${sorted}).to(${cpp});
      return std::tuple(
          packed.data(), packed.batch_sizes(), packed.sorted_indices(), packed.unsorted_indices());

  - name: refuses-unsorted
    inputs: [[{shape: [1]}, {shape: [3]}]]
    raises: must be sorted in decreasing order
