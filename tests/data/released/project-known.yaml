gaps:
  - id: stored-absent-api
    title: An API that C++ lacks
    reason: The spec names the wrong C++.
    apis: [torch.cos]
