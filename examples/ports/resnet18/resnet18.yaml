api: resnet.ResNet18
port:
  header: resnet.h
  type: resnet::ResNet18
cases:
  - name: inference
    mode: eval
    inputs: [{shape: [1, 3, 224, 224]}]
  - name: training-a-narrow-one
    options: {classes: 10, width: 8}
    inputs: [{shape: [4, 3, 64, 64]}]
