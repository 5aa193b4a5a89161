# Casting. Layers are built in separate statements, so that both sides draw in one order.
api: torch.nn.Module
cases:
  - name: cast-converts-parameters
    python: |
      model = nn.Sequential(nn.Linear(3, 2), nn.LayerNorm(2))
      model.to(torch.float64)
      return dict(model.named_parameters()), model(torch.ones(3, dtype=torch.float64))
    cpp: |
      nn::Sequential model(nn::Linear(3, 2), nn::LayerNorm(nn::LayerNormOptions({2})));
      model->to(kFloat64);
      return std::tuple(model->named_parameters(), model->forward(torch::ones({3}, kFloat64)));

  - name: cast-with-an-integer-buffer
    python: |
      model = nn.Module()
      model.register_buffer("positions", torch.tensor([1, 2049]))
      model.to(torch.float16)
      return model.positions
    cpp: |
      nn::Module model;
      const auto positions = model.register_buffer("positions", torch::tensor({1, 2049}));
      model.to(kFloat16);
      return positions;

  - name: cast-after-backward
    python: |
      model = nn.Linear(3, 2)
      model(torch.ones(3)).sum().backward()
      model.to(torch.float64)
      return model.weight.grad
    cpp: |
      nn::Linear model(3, 2);
      model(torch::ones({3})).sum().backward();
      model->to(kFloat64);
      return model->weight.grad();

  - name: cast-to-an-integer-dtype
    python: |
      model = nn.Linear(3, 2).requires_grad_(False)
      model.to(torch.int64)
      return model.weight
    cpp: |
      nn::Linear model(3, 2);
      for (auto& parameter : model->parameters()) parameter.requires_grad_(false);
      model->to(kInt64);
      return model->weight;

  - name: cast-keeps-an-earlier-optimizer
    python: |
      model = nn.Linear(3, 2)
      sgd = torch.optim.SGD(model.parameters(), lr=0.5)
      model.to(torch.float64)
      model(torch.ones(3, dtype=torch.float64)).sum().backward()
      sgd.step()
      return dict(model.named_parameters())
    cpp: |
      nn::Linear model(3, 2);
      optim::SGD sgd(model->parameters(), 0.5);
      model->to(kFloat64);
      model(torch::ones({3}, kFloat64)).sum().backward();
      sgd.step();
      return model->named_parameters();
---
# Copying. All but the first seed again, so that the draws of `clone` do not show in them too.
api: torch.nn.Module
cases:
  - name: clone-then-draw
    python: |
      copy.deepcopy(nn.Linear(3, 2))
      return torch.rand(2)
    cpp: |
      nn::Linear(3, 2)->clone();
      return torch::rand({2});

  - name: clone-is-independent
    python: |
      model = nn.Sequential(nn.Linear(3, 2), nn.BatchNorm1d(2))
      model(torch.rand(4, 3))
      cloned = copy.deepcopy(model)
      torch.manual_seed(0)
      for tensor in (*model.parameters(), *model.buffers()):
          tensor.detach().zero_()
      return dict(cloned.named_parameters()), dict(cloned.named_buffers())
    cpp: |
      nn::Sequential model(nn::Linear(3, 2), nn::BatchNorm1d(2));
      model->forward(torch::rand({4, 3}));
      const auto cloned = model->clone();
      torch::manual_seed(0);
      for (auto& tensor : model->parameters()) tensor.detach().zero_();
      for (auto& tensor : model->buffers()) tensor.zero_();
      return std::tuple(cloned->named_parameters(), cloned->named_buffers());

  - name: clone-with-a-named-child
    python: |
      model = nn.Sequential()
      model.add_module("enc", nn.Linear(3, 2))
      cloned = copy.deepcopy(model)
      torch.manual_seed(0)
      return dict(cloned.named_parameters())
    cpp: |
      nn::Sequential model;
      model->push_back("enc", nn::Linear(3, 2));
      const auto cloned = model->clone();
      torch::manual_seed(0);
      return cloned->named_parameters();

  - name: clone-of-a-frozen-layer
    python: |
      model = nn.Linear(3, 2)
      model.weight.requires_grad_(False)
      cloned = copy.deepcopy(model)
      torch.manual_seed(0)
      return [parameter.requires_grad for parameter in cloned.parameters()]
    cpp: |
      nn::Linear model(3, 2);
      model->weight.requires_grad_(false);
      const auto cloned = model->clone()->parameters();
      torch::manual_seed(0);
      return std::tuple(cloned[0].requires_grad(), cloned[1].requires_grad());

  - name: clone-in-eval-mode
    python: |
      cloned = copy.deepcopy(nn.Sequential(nn.Dropout()).eval())
      return cloned.training, cloned[0].training
    cpp: |
      nn::Sequential model(nn::Dropout(0.5));
      model->eval();
      const auto cloned = model->clone();
      return std::tuple(cloned->is_training(), cloned->children()[0]->is_training());

  - name: clone-of-a-shared-layer
    python: |
      layer = nn.Linear(2, 2)
      cloned = copy.deepcopy(nn.Sequential(layer, layer))
      torch.manual_seed(0)
      return cloned[0].weight is cloned[1].weight
    cpp: |
      nn::Linear layer(2, 2);
      const auto cloned = nn::Sequential(layer, layer)->clone()->children();
      torch::manual_seed(0);
      return cloned[0]->parameters()[0].is_same(cloned[1]->parameters()[0]);

  - name: clone-with-an-added-buffer
    python: |
      model = nn.Linear(3, 2)
      model.register_buffer("mask", torch.ones(2, 3))
      return dict(copy.deepcopy(model).named_buffers())
    cpp: |
      nn::Linear model(3, 2);
      model->register_buffer("mask", torch::ones({2, 3}));
      return model->clone()->named_buffers();

  - name: clone-of-a-cast-lstm
    python: |
      cloned = copy.deepcopy(nn.LSTM(3, 2).to(torch.float64))
      torch.manual_seed(0)
      return cloned(torch.ones(2, 1, 3, dtype=torch.float64))
    cpp: |
      nn::LSTM model(3, 2);
      model->to(kFloat64);
      const auto cloned = model->clone();
      torch::manual_seed(0);
      return cloned->as<nn::LSTM>()->forward(torch::ones({2, 1, 3}, kFloat64));
---
# Tied weights, names and traversal.
api: torch.nn.Module
cases:
  - name: shared-layer-is-listed
    python: |
      layer = nn.Linear(2, 2, bias=False)
      model = nn.Sequential(layer, layer)
      return len(list(model.parameters())), len(list(model.children())), len(list(model.modules()))
    cpp: |
      nn::Linear layer(nn::LinearOptions(2, 2).bias(false));
      nn::Sequential model(layer, layer);
      return std::tuple(model->parameters().size(), model->children().size(), model->modules().size());

  - name: shared-layer-is-trained
    python: |
      layer = nn.Linear(2, 2, bias=False)
      model = nn.Sequential(layer, layer)
      sgd = torch.optim.SGD(model.parameters(), lr=0.5)
      model(torch.ones(2)).sum().backward()
      sgd.step()
      return layer.weight.grad, layer.weight
    cpp: |
      nn::Linear layer(nn::LinearOptions(2, 2).bias(false));
      nn::Sequential model(layer, layer);
      optim::SGD sgd(model->parameters(), 0.5);
      model->forward(torch::ones({2})).sum().backward();
      sgd.step();
      return std::tuple(layer->weight.grad(), layer->weight);

  - name: weight-tied-by-assignment
    python: |
      embedding = nn.Embedding(3, 2)
      head = nn.Linear(2, 3, bias=False)
      head.weight = embedding.weight
      return head(torch.ones(2)), dict(head.named_parameters())
    cpp: |
      nn::Embedding embedding(3, 2);
      nn::Linear head(nn::LinearOptions(2, 3).bias(false));
      head->weight = embedding->weight;
      return std::tuple(head(torch::ones({2})), head->named_parameters());

  - name: keys-of-nested-containers
    python: |
      model = nn.Module()
      model.layers = nn.ModuleList([nn.Sequential(nn.ReLU(), nn.Linear(2, 2))])
      model.heads = nn.ModuleDict({"norm": nn.BatchNorm1d(2)})
      model.scale = nn.Parameter(torch.ones(1))
      return dict(model.named_parameters()), dict(model.named_buffers())
    cpp: |
      const auto model = std::make_shared<nn::Module>();
      model->register_module("layers", nn::ModuleList(nn::Sequential(nn::ReLU(), nn::Linear(2, 2))));
      OrderedDict<std::string, std::shared_ptr<nn::Module>> heads;
      heads.insert("norm", nn::BatchNorm1d(2).ptr());
      model->register_module("heads", nn::ModuleDict(heads));
      model->register_parameter("scale", torch::ones({1}));
      return std::tuple(model->named_parameters(), model->named_buffers());

  - name: lists-with-and-without-its-children
    python: |
      model = nn.BatchNorm1d(2)
      model.add_module("child", nn.BatchNorm1d(3))
      own = [*model.parameters(False), *model.buffers(False)]
      return own, list(model.buffers()), dict(model.named_parameters(recurse=False)), dict(model.named_buffers(recurse=False))
    cpp: |
      nn::BatchNorm1d model(2);
      model->register_module("child", nn::BatchNorm1d(3));
      auto own = model->parameters(false);
      for (const auto& buffer : model->buffers(false)) own.push_back(buffer);
      return std::tuple(own, model->buffers(), model->named_parameters(false), model->named_buffers(false));

  - name: train-after-eval
    python: |
      model = nn.Sequential(nn.Dropout())
      model.eval()
      model.train()
      return model.training, model[0].training
    cpp: |
      nn::Sequential model(nn::Dropout{});
      model->eval();
      model->train();
      return std::tuple(model->is_training(), model[0]->is_training());
    expect: [true, true]

  - name: apply-visits-every-module
    python: |
      model = nn.Sequential(nn.Sequential(nn.ReLU(), nn.Tanh()))
      sizes = []
      model.apply(lambda module: sizes.append(len(list(module.children()))))
      return sizes
    cpp: |
      nn::Sequential inner(nn::ReLU{}, nn::Tanh{});
      nn::Module model;
      model.register_module("0", inner);
      std::vector<size_t> sizes;
      model.apply([&](nn::Module& module) { sizes.push_back(module.children().size()); });
      return sizes;

  - name: buffer-registered-twice
    python: |
      model = nn.Module()
      model.register_buffer("mask", torch.zeros(1))
      model.register_buffer("mask", torch.ones(1))
      return dict(model.named_buffers())
    cpp: |
      nn::Module model;
      model.register_buffer("mask", torch::zeros({1}));
      model.register_buffer("mask", torch::ones({1}));
      return model.named_buffers();

  - name: buffer-named-like-a-parameter
    python: |
      nn.Linear(3, 2).register_buffer("weight", torch.ones(1))
    cpp: |
      nn::Linear(3, 2)->register_buffer("weight", torch::ones({1}));

  - name: refuses-a-dotted-name
    python: |
      nn.Module().register_buffer("a.b", torch.ones(1))
    cpp: |
      nn::Module().register_buffer("a.b", torch::ones({1}));
    raises: buffer name can

  - for:
      - {kind: buffer, python: torch.ones(1), cpp: "torch::ones({1})"}
      - {kind: parameter, python: nn.Parameter(torch.ones(1)), cpp: "torch::ones({1})"}
      - {kind: module, python: nn.Tanh(), cpp: "nn::Tanh()"}
    name: refuses-a-${kind}-without-a-name
    python: |
      nn.Module().register_${kind}("", ${python})
    cpp: |
      nn::Module().register_${kind}("", ${cpp});
    raises: be empty string

  - name: child-registered-and-replaced
    python: |
      model = nn.Module()
      model.register_module("head", nn.Linear(3, 2))
      before = model.head.weight
      model.head = nn.Linear(2, 1)
      return before, dict(model.named_parameters())
    cpp: |
      nn::Module model;
      const auto before = model.register_module("head", nn::Linear(3, 2))->weight;
      model.replace_module("head", nn::Linear(2, 1));
      return std::tuple(before, model.named_parameters());

  - for:
      - {owner: a-module, python: model, cpp: "model->"}
      - {owner: an-optimizer, python: "torch.optim.SGD(model.parameters(), 0.5)", cpp: "optim::SGD(model->parameters(), 0.5)."}
    name: ${owner}-zeroes-a-gradient-that-has-a-graph
    python: |
      model = nn.Linear(3, 2)
      model(torch.ones(3)).square().sum().backward(create_graph=True)
      ${python}.zero_grad(set_to_none=False)
      return model.weight.grad, model.weight
    cpp: |
      nn::Linear model(3, 2);
      model(torch::ones({3})).square().sum().backward({}, true, /*create_graph=*/true);
      ${cpp}zero_grad(/*set_to_none=*/false);
      return std::tuple(model->weight.grad(), model->weight);

  - for:
      - {owner: a-module, python: model, cpp: "model->"}
      - {owner: an-optimizer, python: "torch.optim.SGD(model.parameters(), 0.5)", cpp: "optim::SGD(model->parameters(), 0.5)."}
    name: ${owner}-zeroes-a-gradient-that-is-a-trainable-leaf
    python: |
      model = nn.Linear(3, 2)
      model.weight.grad = torch.ones(2, 3, requires_grad=True)
      ${python}.zero_grad(set_to_none=False)
      return model.weight.grad
    cpp: |
      nn::Linear model(3, 2);
      model->weight.mutable_grad() = torch::ones({2, 3}, requires_grad());
      ${cpp}zero_grad(/*set_to_none=*/false);
      return model->weight.grad();
