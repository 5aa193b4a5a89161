# Layers are built in separate statements, so that both sides draw their weights in one order.
api: torch.nn.Sequential
rounding: {epsilons: 16, reason: Its Linear layers round differently., when: "inputs[0].ndim != 2"}
cases:
  - name: applies-layers-in-order
    inputs: [{shape: [2, 3]}]
    python: |
      model = nn.Sequential(nn.Linear(3, 4), nn.Tanh(), nn.Linear(4, 2))
      return model(inputs[0]), dict(model.named_parameters())
    cpp: |
      nn::Linear first(3, 4);
      nn::Linear last(4, 2);
      nn::Sequential model(first, nn::Tanh(), last);
      return std::tuple(model->forward(inputs[0]), model->named_parameters());

  - name: named-and-appended-layers
    python: |
      from collections import OrderedDict
      model = nn.Sequential(OrderedDict(hidden=nn.Linear(3, 2), squash=nn.Tanh()))
      model.append(nn.Linear(2, 1))
      model.extend(nn.Sequential(nn.Linear(1, 2)))
      return len(model), model[2].weight, dict(model.named_parameters())
    cpp: |
      nn::Sequential model({{"hidden", nn::Linear(3, 2)}, {"squash", nn::Tanh()}});
      model->push_back(nn::Linear(2, 1));
      model->extend(*nn::Sequential(nn::Linear(1, 2)));
      return std::tuple(model->size(), model[2]->as<nn::Linear>()->weight, model->named_parameters());

  - name: eval-reaches-the-layers
    python: |
      model = nn.Sequential(nn.Dropout(1.0))
      dropped = model(torch.ones(2))
      model.eval()
      return dropped, model(torch.ones(2))
    cpp: |
      nn::Sequential model(nn::Dropout(1.0));
      const auto dropped = model->forward(torch::ones(2));
      model->eval();
      return std::tuple(dropped, model->forward(torch::ones(2)));
    expect: [{data: [0, 0]}, {data: [1, 1]}]

  - name: empty
    python: return nn.Sequential()(torch.ones(2))
    cpp: return nn::Sequential()->forward(torch::ones(2));

  - name: name-given-twice
    python: |
      model = nn.Sequential()
      model.add_module("layer", nn.Tanh())
      model.add_module("layer", nn.ReLU())
      return model(torch.ones(2))
    cpp: |
      nn::Sequential model;
      model->push_back("layer", nn::Tanh());
      model->push_back("layer", nn::ReLU());
      return model->forward(torch::ones(2));

  - name: index-out-of-range
    python: return nn.Sequential(nn.Tanh())[1].training
    cpp: return nn::Sequential(nn::Tanh())[1]->is_training();
    raises: out of range
---
api: torch.nn.ModuleList
rounding: {epsilons: 16, reason: Its Linear layers round differently., when: "inputs[0].ndim != 2"}
cases:
  - name: registers-its-modules
    inputs: [{shape: [2, 3]}]
    python: |
      layers = nn.ModuleList([nn.Linear(3, 4)])
      layers.append(nn.Linear(4, 2))
      layers.extend(nn.ModuleList([nn.Linear(2, 1)]))
      x = inputs[0]
      for layer in layers:
          x = layer(x)
      return x, len(layers), dict(layers.named_parameters())
    cpp: |
      nn::ModuleList layers(nn::Linear(3, 4));
      layers->push_back(nn::Linear(4, 2));
      layers->extend(*nn::ModuleList(nn::Linear(2, 1)));
      Tensor x = inputs[0];
      for (const auto& layer : *layers) x = layer->as<nn::Linear>()->forward(x);
      return std::tuple(x, layers->size(), layers->named_parameters());

  - for: [{place: before-the-first, index: 0}, {place: before-the-last, index: 1}, {place: at-the-end, index: 2}]
    name: insert-${place}
    options: {index: $index}
    python: |
      layers = nn.ModuleList([nn.Linear(1, 1), nn.Linear(1, 1)])
      layers.insert(options["index"], nn.Linear(1, 1))
      return [layer.weight for layer in layers], dict(layers.named_parameters())
    cpp: |
      nn::ModuleList layers(nn::Linear(1, 1));
      layers->push_back(nn::Linear(1, 1));
      layers->insert(options.get<int64_t>("index"), nn::Linear(1, 1));
      std::vector<Tensor> weights;
      for (const auto& layer : *layers) weights.push_back(layer->as<nn::Linear>()->weight);
      return std::tuple(weights, layers->named_parameters());

  - name: insert-past-the-end
    python: |
      layers = nn.ModuleList([nn.Tanh()])
      layers.insert(3, nn.ReLU())
      return len(layers)
    cpp: |
      nn::ModuleList layers(nn::Tanh{});
      layers->insert(3, nn::ReLU());
      return layers->size();

  - name: index-out-of-range
    python: return nn.ModuleList([nn.Tanh()])[1].training
    cpp: return nn::ModuleList(nn::Tanh())[1]->is_training();
    raises: out of range
---
api: torch.nn.ModuleDict
rounding: {epsilons: 16, reason: Its Linear layers round differently., when: "inputs[0].ndim != 2"}
cases:
  - name: keeps-insertion-order-and-replaces-in-place
    inputs: [{shape: [2, 3]}]
    python: |
      layers = nn.ModuleDict({"b": nn.Linear(3, 4)})
      layers.update([("a", nn.Linear(3, 1))])
      layers.update({"b": nn.Linear(3, 2)})
      found = ["a" in layers, "c" in layers]
      return layers["b"](inputs[0]), list(layers.keys()), found, dict(layers.named_parameters())
    cpp: |
      using Items = std::vector<std::pair<std::string, std::shared_ptr<nn::Module>>>;
      nn::ModuleDict layers(Items{{"b", nn::Linear(3, 4).ptr()}});
      layers->update(Items{{"a", nn::Linear(3, 1).ptr()}});
      layers->update(Items{{"b", nn::Linear(3, 2).ptr()}});
      const std::tuple found(layers->contains("a"), layers->contains("c"));
      const auto output = layers["b"]->as<nn::Linear>()->forward(inputs[0]);
      return std::tuple(output, layers->keys(), found, layers->named_parameters());

  - for: [{removal: pop, call: 'pop("a")'}, {removal: clear, call: clear()}]
    name: parameters-after-${removal}
    python: |
      layers = nn.ModuleDict({"a": nn.Linear(1, 1)})
      layers.${call}
      return len(layers), dict(layers.named_parameters())
    cpp: |
      using Items = std::vector<std::pair<std::string, std::shared_ptr<nn::Module>>>;
      nn::ModuleDict layers(Items{{"a", nn::Linear(1, 1).ptr()}});
      layers->${call};
      return std::tuple(layers->size(), layers->named_parameters());

  - name: key-reused-after-pop
    python: |
      layers = nn.ModuleDict({"a": nn.Tanh()})
      layers.pop("a")
      layers.update({"a": nn.ReLU()})
      return len(layers)
    cpp: |
      using Items = std::vector<std::pair<std::string, std::shared_ptr<nn::Module>>>;
      nn::ModuleDict layers(Items{{"a", nn::Tanh().ptr()}});
      layers->pop("a");
      layers->update(Items{{"a", nn::ReLU().ptr()}});
      return layers->size();

  - name: key-with-a-dot
    python: |
      return len(nn.ModuleDict({"a.b": nn.Tanh()}))
    cpp: |
      using Items = std::vector<std::pair<std::string, std::shared_ptr<nn::Module>>>;
      return nn::ModuleDict(Items{{"a.b", nn::Tanh().ptr()}})->size();
    raises: module name can

  - name: absent-key
    python: return nn.ModuleDict()["a"].training
    cpp: return nn::ModuleDict()["a"]->is_training();
    raises: KeyError
---
api: torch.nn.ParameterList
cases:
  - name: registers-its-parameters
    inputs: [{shape: [2, 3]}]
    python: |
      weights = nn.ParameterList([nn.Parameter(torch.randn(3))])
      weights.append(nn.Parameter(torch.randn(2), requires_grad=False))
      weights.extend(nn.ParameterList([nn.Parameter(torch.randn(1))]))
      return inputs[0] * weights[0], len(weights), dict(weights.named_parameters())
    cpp: |
      nn::ParameterList weights(torch::randn(3, torch::requires_grad()));
      weights->append(torch::randn(2));
      weights->extend(*nn::ParameterList(torch::randn(1, torch::requires_grad())));
      return std::tuple(inputs[0] * weights[0], weights->size(), weights->named_parameters());

  - name: plain-tensor
    python: |
      weights = nn.ParameterList()
      weights.append(torch.ones(2))
      return weights[0]
    cpp: |
      nn::ParameterList weights;
      weights->append(torch::ones(2));
      return Tensor(weights[0]);

  - name: index-out-of-range
    python: return nn.ParameterList([torch.ones(2)])[1]
    cpp: return Tensor(nn::ParameterList(torch::ones(2))[1]);
    raises: out of range
---
api: torch.nn.ParameterDict
cases:
  - name: registers-its-parameters
    inputs: [{shape: [2, 3]}]
    python: |
      weights = nn.ParameterDict()
      for key in ["c", "b", "a"]:
          weights[key] = nn.Parameter(torch.randn(3))
      popped = weights.pop("b")
      weights.update([("c", nn.Parameter(torch.randn(1)))])
      found = ["a" in weights, "b" in weights]
      return inputs[0] * weights["a"], popped, list(weights.keys()), found, dict(weights.named_parameters())
    cpp: |
      nn::ParameterDict weights;
      for (const char* key : {"c", "b", "a"}) weights->insert(key, torch::randn(3, torch::requires_grad()));
      const auto popped = weights->pop("b");
      weights->update(OrderedDict<std::string, Tensor>{{"c", torch::randn(1, torch::requires_grad())}});
      const std::tuple found(weights->contains("a"), weights->contains("b"));
      return std::tuple(inputs[0] * weights["a"], popped, weights->keys(), found, weights->named_parameters());

  - name: parameters-after-clear
    python: |
      weights = nn.ParameterDict({"a": torch.ones(2)})
      weights.clear()
      return len(weights), len(list(weights.parameters()))
    cpp: |
      nn::ParameterDict weights;
      weights->insert("a", torch::ones(2));
      weights->clear();
      return std::tuple(weights->size(), weights->parameters().size());
    expect: [0, 0]

  - name: plain-tensor
    python: |
      weights = nn.ParameterDict()
      weights["a"] = torch.ones(2)
      return weights["a"]
    cpp: |
      nn::ParameterDict weights;
      weights->insert("a", torch::ones(2));
      return Tensor(weights["a"]);

  - name: update-with-a-new-key
    python: |
      weights = nn.ParameterDict()
      weights.update({"a": torch.ones(2)})
      return len(weights)
    cpp: |
      nn::ParameterDict weights;
      weights->update(OrderedDict<std::string, Tensor>{{"a", torch::ones(2)}});
      return weights->size();

  - name: get-and-update-from-another
    python: |
      weights = nn.ParameterDict({"a": nn.Parameter(torch.zeros(2))})
      weights.update(nn.ParameterDict({"a": nn.Parameter(torch.ones(3))}))
      return weights.get("a").detach(), len(weights)
    cpp: |
      nn::ParameterDict weights, other;
      weights->insert("a", torch::zeros(2, torch::requires_grad()));
      other->insert("a", torch::ones(3, torch::requires_grad()));
      weights->update(*other);
      return std::tuple(weights->get("a").detach(), weights->size());
    expect: [{data: [1, 1, 1]}, 1]

  - name: built-with-a-dotted-key
    python: |
      return len(nn.ParameterDict({"a.b": torch.ones(2)}))
    cpp: |
      return nn::ParameterDict(OrderedDict<std::string, Tensor>{{"a.b", torch::ones(2)}})->size();

  - name: absent-key
    python: return nn.ParameterDict()["a"]
    cpp: return Tensor(nn::ParameterDict()["a"]);
    raises: has no attribute
