# The in-place functions of `torch`. PyTorch's samples reach only the methods of these names.
for:
  - {name: abs_, of: [-1.75, 2.5], is: [1.75, 2.5]}
  - {name: acos_, of: [-0.5, 0.25], is: [2.094395, 1.318116]}
  - {name: arccos_, of: [-0.5, 0.25], is: [2.094395, 1.318116]}
  - {name: acosh_, of: [1.5, 4.0], is: [0.9624237, 2.063437]}
  - {name: arccosh_, of: [1.5, 4.0], is: [0.9624237, 2.063437]}
  - {name: asin_, of: [-0.5, 0.25], is: [-0.5235988, 0.2526803]}
  - {name: arcsin_, of: [-0.5, 0.25], is: [-0.5235988, 0.2526803]}
  - {name: asinh_, of: [-1.75, 2.5], is: [-1.325898, 1.647231]}
  - {name: arcsinh_, of: [-1.75, 2.5], is: [-1.325898, 1.647231]}
  - {name: atan_, of: [-1.75, 2.5], is: [-1.05165, 1.19029]}
  - {name: arctan_, of: [-1.75, 2.5], is: [-1.05165, 1.19029]}
  - {name: atanh_, of: [-0.5, 0.25], is: [-0.5493061, 0.2554128]}
  - {name: arctanh_, of: [-0.5, 0.25], is: [-0.5493061, 0.2554128]}
  - {name: cos_, of: [-1.75, 2.5], is: [-0.1782461, -0.8011436]}
  - {name: cosh_, of: [-1.75, 2.5], is: [2.964188, 6.132289]}
  - {name: sin_, of: [-1.75, 2.5], is: [-0.9839859, 0.5984721]}
  - {name: sinh_, of: [-1.75, 2.5], is: [-2.790414, 6.050204]}
  - {name: tan_, of: [-1.75, 2.5], is: [5.52038, -0.7470223]}
  - {name: tanh_, of: [-1.75, 2.5], is: [-0.9413755, 0.9866143]}
  - {name: sinc_, of: [-1.75, 2.5], is: [-0.1286166, 0.127324]}
  - {name: deg2rad_, of: [-90.0, 45.0], is: [-1.570796, 0.7853982]}
  - {name: rad2deg_, of: [-0.5, 0.25], is: [-28.64789, 14.32394]}
  - {name: ceil_, of: [-1.75, 2.5], is: [-1, 3]}
  - {name: floor_, of: [-1.75, 2.5], is: [-2, 2]}
  - {name: fix_, of: [-1.75, 2.5], is: [-1, 2]}
  - {name: trunc_, of: [-1.75, 2.5], is: [-1, 2]}
  - {name: frac_, of: [-1.75, 2.5], is: [-0.75, 0.5]}
  - {name: exp_, of: [-1.75, 2.5], is: [0.1737739, 12.18249]}
  - {name: exp2_, of: [-1.75, 2.5], is: [0.2973018, 5.656854]}
  - {name: expm1_, of: [-1.75, 2.5], is: [-0.8262261, 11.18249]}
  - {name: log_, of: [0.25, 4.0], is: [-1.386294, 1.386294]}
  - {name: log2_, of: [0.25, 4.0], is: [-2, 2]}
  - {name: log10_, of: [0.25, 4.0], is: [-0.60206, 0.60206]}
  - {name: log1p_, of: [0.25, 4.0], is: [0.2231436, 1.609438]}
  - {name: sigmoid_, of: [-1.75, 2.5], is: [0.1480472, 0.9241418]}
  - {name: erf_, of: [-0.5, 0.25], is: [-0.5204999, 0.2763264]}
  - {name: erfc_, of: [-0.5, 0.25], is: [1.5205, 0.7236736]}
  - {name: i0_, of: [-1.75, 2.5], is: [1.925252, 3.289839]}
  - {name: neg_, of: [-1.75, 2.5], is: [1.75, -2.5]}
  - {name: negative_, of: [-1.75, 2.5], is: [1.75, -2.5]}
  - {name: reciprocal_, of: [0.25, 4.0], is: [4, 0.25]}
  - {name: sqrt_, of: [0.25, 4.0], is: [0.5, 2]}
  - {name: rsqrt_, of: [0.25, 4.0], is: [2, 0.5]}
  - {name: square_, of: [-1.75, 2.5], is: [3.0625, 6.25]}
  - {name: zero_, of: [-1.75, 2.5], is: [0, 0]}
api: torch.${name}
cases:
  - name: overwrites-its-input
    inputs: [{data: $of}]
    expect: {data: $is}
---
for:
  - {name: clamp_, options: {min: -1.0, max: 2.0}, is: [-1, 0.5, 2]}
  - {name: clip_, options: {min: -1.0, max: 2.0}, is: [-1, 0.5, 2]}
  - {name: clamp_min_, options: {min: -1.0}, is: [-1, 0.5, 2.625]}
  - {name: clamp_max_, options: {max: 2.0}, is: [-1.875, 0.5, 2]}
  - {name: round_, options: {decimals: 1}, is: [-1.9, 0.5, 2.6]}
  - {name: logit_, options: {eps: 0.25}, is: [-1.098612, 0, 1.098612]}
  - {name: fill_, options: {value: 7.5}, is: [7.5, 7.5, 7.5]}
api: torch.${name}
cases:
  - name: overwrites-its-input
    options: $options
    inputs: [{data: [-1.875, 0.5, 2.625]}]
    expect: {data: $is}
---
for:
  - {api: torch.gcd_, left: [12, -7], right: [18, 3], is: [6, 1]}
  - {api: torch.lcm_, left: [12, -7], right: [18, 3], is: [36, 21]}
  - {api: torch.ldexp_, left: [1.5, -3.0], right: [2, -1], is: [6, -1.5]}
  - {api: torch.xlogy_, left: [2.0, -1.0], right: [4.0, 0.5], is: [2.772589, 0.6931472]}
api: $api
cases:
  - name: overwrites-the-first-operand
    inputs: [{data: $left}, {data: $right}]
    expect: {data: $is}
---
api: torch.Tensor.float_power_
cases:
  - name: of-doubles
    inputs: [{data: [4.0, 9.0], dtype: float64}, 1.5]
    expect: {data: [8, 27]}
---
api: torch.nan_to_num_
cases:
  - name: replaces-each-kind
    options: {nan: 2.0, posinf: 3.0, neginf: -4.0}
    inputs: [{data: [nan, inf, -inf, 0.5]}]
    expect: {data: [2, 3, -4, 0.5]}
---
api: torch.conj_physical_
cases:
  - name: of-complex-numbers
    inputs: [{data: [1+2j, 3-4j]}]
    expect: {data: [1-2j, 3+4j]}
---
api: torch.addmv_
cases:
  - name: scales-both-terms
    options: {beta: 2, alpha: 3}
    inputs: [{data: [1.0]}, {data: [[1.0, 2.0]]}, {data: [3.0, 4.0]}]
    expect: {data: [35]}
---
api: torch.index_put_
cases:
  - name: accumulates-a-repeated-index
    options: {accumulate: true}
    inputs: [{data: [1.0, 2.0]}, [{data: [1, 1]}], {data: [10.0, 20.0]}]
    expect: {data: [1, 32]}
---
api: torch.Tensor.fill_diagonal_
cases:
  - name: wraps-in-a-tall-matrix
    options: {wrap: true}
    inputs: [{data: [[1, 2], [3, 4], [5, 6], [7, 8]]}, 9]
    expect: {data: [[9, 2], [3, 9], [5, 6], [9, 8]]}
---
api: torch.as_strided_
cases:
  - name: changes-the-tensor-itself
    options: {storage_offset: 1}
    inputs: [{data: [1, 2, 3, 4]}, [2], [2]]
    expect: {data: [2, 4], strides: [2], offset: 1}
---
api: torch.resize_as_
uninitialised: grown
cases:
  - name: takes-the-shape-in-another-format
    options: {memory_format: channels_last}
    inputs: [{data: [1, 2, 3, 4]}, {shape: [1, 2, 1, 2], dtype: int64}]
    expect: {data: [[[[1, 3]], [[2, 4]]]]}
---
for: {api: [torch.resize_as_sparse_, torch.Tensor.resize_as_sparse_]}
api: $api
cases:
  - name: grows-and-keeps-its-entries
    inputs: [{data: [0, 5], layout: sparse_coo}, {data: [1, 0, 2], layout: sparse_coo}]
    expect: {data: [0, 5, 0], layout: sparse_coo}
