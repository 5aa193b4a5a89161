api: zoo.Zoo
port:
  header: zoo.h
  type: zoo::inner::Zoo
  sources: [zoo.cpp]
  flags: [-DSLOPE=0.5]
  blocks: ["zoo::inner::Scale<4>"]
cases:
  - name: faithful
    inputs: &inputs [{shape: [2, 3, 4]}]
  - name: $fault
    for:
      fault:
        [subclass, no-bias, extra, dtype, shape, untied, renamed-parameter, renamed-block, momentum,
         table, detached, detour-40, crash, batch-first, no-residual, unchecked, writes-to-input,
         refuses, detour-100000, slope]
    options: {fault: $fault}
    inputs: *inputs
  - name: momentum-in-eval-mode
    options: {fault: momentum}
    mode: eval
    inputs: *inputs
  - name: both-refuse
    options: {fault: "", size: -1}
    inputs: *inputs
    raises: a size is positive
  - name: skips-an-argument
    options: {size: 4}
    inputs: *inputs
  - name: wrong-argument-type
    options: {fault: 3}
    inputs: *inputs
  - name: in-float64
    inputs: [{shape: [2, 3, 4], dtype: float64}]
---
api: zoo.blend
port: {header: blend.h, function: blend}
cases:
  - name: by-keyword
    inputs: &pair [{data: [1.0, 2.0]}, {data: [3.0, 6.0]}]
    options: {extra: {data: [5.0]}, weight: 0.75}
    expect: [{data: [1.5, 3.0]}, {data: 5.0}]
  - name: none
    inputs: *pair
    options: {weight: 0.5, extra: None}
  - name: default-differs
    inputs: *pair
