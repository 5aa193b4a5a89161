api: block.TransformerBlock
port:
  header: block.h
  type: TransformerBlock
cases:
  - name: causal-inference
    options: {width: 32, heads: 4}
    mode: eval
    inputs: [{shape: [4, 2, 32]}]
    call:
      mask:
        data: [[0, 1, 1, 1], [0, 0, 1, 1], [0, 0, 0, 1], [0, 0, 0, 0]]
        dtype: bool
  - name: training-with-dropout
    options: {width: 32, heads: 4, dropout: 0.25}
    inputs: [{shape: [6, 2, 32]}]
