gaps:
  - id: module-device-and-dtype
    title: Module constructors take no device or dtype
    reason: C++ modules always create their parameters in the default dtype on the CPU.
    workaround: Build the module, then call `module->to(device, dtype)`.
    apis: ["torch.nn.[A-Z]*"]
    options: [device, dtype]
