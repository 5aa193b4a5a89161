api: tutorial.Net
port:
  header: tutorial.h
  type: Net
  rename: {body.layers.2: body.layers.1}
cases:
  - name: $style
    for:
      style:
        [residual, packed, functional, stack, shared, average, in-place, hidden, facts, nothing]
    options: {style: $style}
    inputs: &inputs [{shape: [3, 4]}]
  - {name: conv, options: {style: conv}, inputs: [{shape: [2, 1, 6, 6]}]}
  - {name: tagger, options: {style: tagger}, inputs: [{data: [[1, 2, 8], [0, 2, 5]]}]}
  - {name: encoder, options: {style: encoder}, inputs: [{shape: [3, 2, 4]}]}
  - {name: all-nan, options: {style: "nan"}, inputs: [{data: [-1.0, 2.0]}]}
  - {name: wrong-rate, options: {style: shared, fault: rate}, mode: eval, inputs: *inputs}
  - {name: wrong-decay, options: {style: average, fault: decay}, inputs: *inputs}
  - {name: wrong-kind, options: {style: average, fault: kind}, inputs: *inputs}
  - {name: wrong-factor, options: {style: in-place, fault: factor}, inputs: *inputs}
