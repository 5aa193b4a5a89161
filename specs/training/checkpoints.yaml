# In `before` each side saves a file, and then each loads the other's.
#
# Pickles: `torch.save` and `torch.load` against `torch::pickle_save` and `torch::pickle_load`.
api: torch.save
cases:
  - name: tensor-crosses
    inputs: [{shape: [2, 3], requires_grad: true}]
    before: &save-tensor
      python: |
        torch.save(inputs[0], f"{folder}/python.pt")
      cpp: |
        const auto bytes = pickle_save(inputs[0]);
        std::ofstream(folder + "/cpp.pt", std::ios::binary).write(bytes.data(), bytes.size());
    python: &python-loads |
      return torch.load(f"{folder}/cpp.pt")
    cpp: &cpp-loads-tensor |
      std::ifstream file(folder + "/python.pt", std::ios::binary);
      return pickle_load({std::istreambuf_iterator<char>(file), {}}).toTensor();
    expect: {shape: [2, 3], requires_grad: true}

  # Each direction fails, so each has a case in which the other side reads its own file.
  - name: sparse-tensor-from-python
    inputs: &sparse [{data: [0.0, 2.0], layout: sparse_coo, requires_grad: false}]
    before: *save-tensor
    python: &python-loads-its-own |
      return torch.load(f"{folder}/python.pt")
    cpp: *cpp-loads-tensor

  - name: sparse-tensor-from-cpp
    inputs: *sparse
    before: *save-tensor
    python: *python-loads
    cpp: |
      std::ifstream file(folder + "/cpp.pt", std::ios::binary);
      return pickle_load({std::istreambuf_iterator<char>(file), {}}).toTensor();

  - name: conjugate-view-crosses
    before:
      python: |
        torch.save(torch.complex(torch.ones(1), torch.ones(1)).conj(), f"{folder}/python.pt")
      cpp: |
        const auto bytes = pickle_save(torch::complex(torch::ones({1}), torch::ones({1})).conj());
        std::ofstream(folder + "/cpp.pt", std::ios::binary).write(bytes.data(), bytes.size());
    python: &python-loads-anything |
      return torch.load(f"{folder}/cpp.pt", weights_only=False)
    cpp: *cpp-loads-tensor
    expect: {data: [1-1j]}

  - name: views-of-one-storage-cross
    before:
      python: |
        whole = torch.zeros(3)
        torch.save((whole, whole[1:]), f"{folder}/python.pt")
      cpp: |
        const auto whole = torch::zeros({3});
        const auto bytes = pickle_save(std::tuple(whole, whole.slice(0, 1)));
        std::ofstream(folder + "/cpp.pt", std::ios::binary).write(bytes.data(), bytes.size());
    python: |
      whole, tail = torch.load(f"{folder}/cpp.pt")
      tail.fill_(1)
      return whole
    cpp: |
      std::ifstream file(folder + "/python.pt", std::ios::binary);
      const auto both = pickle_load({std::istreambuf_iterator<char>(file), {}}).toTuple();
      both->elements()[1].toTensor().fill_(1);
      return both->elements()[0].toTensor();

  - for:
      - {name: dict-of-weights-crosses, saved: dict(state), load: *python-loads-anything}
      - {name: dict-from-cpp-as-weights-only, saved: dict(state), load: *python-loads}
      - {name: state-dict-from-python, saved: state, load: *python-loads-its-own}
    name: $name
    before:
      python: |
        state = nn.Linear(3, 2).state_dict()
        torch.save(${saved}, f"{folder}/python.pt")
      cpp: |
        c10::Dict<std::string, Tensor> state;
        for (const auto& item : nn::Linear(3, 2)->named_parameters())
          state.insert(item.key(), item.value().detach());
        const auto bytes = pickle_save(state);
        std::ofstream(folder + "/cpp.pt", std::ios::binary).write(bytes.data(), bytes.size());
    python: $load
    cpp: |
      std::ifstream file(folder + "/python.pt", std::ios::binary);
      OrderedDict<std::string, Tensor> state;
      for (const auto& item : pickle_load({std::istreambuf_iterator<char>(file), {}}).toGenericDict())
        state.insert(item.key().toStringRef(), item.value().toTensor());
      return state;

  # The functions of the same name write different formats.
  - name: save-is-not-read-by-the-other-load
    before:
      python: |
        torch.save(torch.ones(2), f"{folder}/python.pt")
      cpp: |
        torch::save(torch::ones({2}), folder + "/cpp.pt");
    python: *python-loads
    cpp: |
      Tensor loaded;
      torch::load(loaded, folder + "/python.pt");
      return loaded;
    raises: TorchScript archives
---
# Modules: a scripted module against `torch::save` and `torch::load`.
api: torch.load
cases:
  - name: buffers-are-saved-with-the-weights
    python: |
      trained, fresh = nn.BatchNorm1d(2), nn.BatchNorm1d(2)
      trained(torch.rand(4, 2))
      fresh.load_state_dict(trained.state_dict())
      return dict(fresh.named_buffers())
    cpp: |
      nn::BatchNorm1d trained(2), fresh(2);
      trained(torch::rand({4, 2}));
      torch::save(trained, folder + "/cpp.pt");
      torch::load(fresh, folder + "/cpp.pt");
      return fresh->named_buffers();

  - name: module-with-buffers-crosses
    before:
      python: |
        model = nn.Sequential(nn.Linear(3, 2), nn.BatchNorm1d(2))
        model(torch.rand(4, 3))
        torch.jit.script(model).save(f"{folder}/python.pt")
      cpp: |
        nn::Sequential model(nn::Linear(3, 2), nn::BatchNorm1d(2));
        model->forward(torch::rand({4, 3}));
        torch::save(model, folder + "/cpp.pt");
    python: |
      torch.manual_seed(1)
      model = nn.Sequential(nn.Linear(3, 2), nn.BatchNorm1d(2))
      model.load_state_dict(torch.jit.load(f"{folder}/cpp.pt").state_dict())
      return dict(model.named_parameters()), dict(model.named_buffers())
    cpp: |
      torch::manual_seed(1);
      nn::Sequential model(nn::Linear(3, 2), nn::BatchNorm1d(2));
      torch::load(model, folder + "/python.pt");
      return std::tuple(model->named_parameters(), model->named_buffers());

  # Each saves a module whose parameters are the inputs, and loads it into a float32 Linear(2, 2).
  - name: weights-cross
    inputs: [{data: [[1.0, 2.0], [3.0, 4.0]]}, &bias {data: [5.0, 6.0]}]
    <<: &into-linear
      before:
        python: |
          saved = nn.Module()
          for name, tensor in zip(["weight", "bias", "scale"], inputs):
              saved.register_parameter(name, nn.Parameter(tensor, requires_grad=False))
          torch.jit.script(saved).save(f"{folder}/python.pt")
        cpp: |
          const auto saved = std::make_shared<nn::Module>();
          const char* names[] = {"weight", "bias", "scale"};
          for (size_t i = 0; i < inputs.size(); ++i)
            saved->register_parameter(names[i], inputs[i].detach(), false);
          torch::save(saved, folder + "/cpp.pt");
      python: |
        model = nn.Linear(2, 2)
        model.load_state_dict(torch.jit.load(f"{folder}/cpp.pt").state_dict())
        return model.weight, model.bias
      cpp: |
        nn::Linear model(2, 2);
        torch::load(model, folder + "/python.pt");
        return std::tuple(model->weight, model->bias);
    expect: [{data: [[1, 2], [3, 4]]}, {data: [5, 6]}]

  - name: float64-weights-into-float32
    inputs: [{data: [[0.1, 0.1], [0.1, 0.1]], dtype: float64}, *bias]
    <<: *into-linear

  - name: weight-of-the-wrong-shape
    inputs: [{shape: [2, 3]}, *bias]
    <<: *into-linear

  - name: unexpected-key
    inputs: [{shape: [2, 2]}, *bias, {shape: [1]}]
    <<: *into-linear

  - name: missing-key
    inputs: [{shape: [2, 2]}]
    <<: *into-linear
    raises: Missing key
---
# Optimizer state has no common format, so each side resumes from its own file.
for:
  - {name: SGD, python: ", momentum=0.9", cpp: .momentum(0.9)}
  - {name: Adam, python: ", amsgrad=True", cpp: .amsgrad(true)}
  - {name: AdamW, python: ", weight_decay=0.5", cpp: .weight_decay(0.5)}
  - {name: Adagrad, python: ", lr_decay=0.5", cpp: .lr_decay(0.5)}
  - {name: RMSprop, python: ", centered=True", cpp: .centered(true)}
  - {name: LBFGS, python: ", max_iter=2", cpp: .max_iter(2)}
api: torch.optim.${name}
cases:
  - name: resumes-from-a-checkpoint
    python: |
      p = torch.tensor([1.0, -2.0], dtype=torch.float64, requires_grad=True)

      def closure():
          p.grad = None
          loss = p.pow(4).sum()
          loss.backward()
          return loss

      first = torch.optim.${name}([p], lr=0.01${python})
      first.step(closure)
      torch.save(first.state_dict(), f"{folder}/python.pt")
      resumed = torch.optim.${name}([p], lr=0.5)
      resumed.load_state_dict(torch.load(f"{folder}/python.pt"))
      resumed.step(closure)
      return p, resumed.param_groups[0]["lr"]
    cpp: |
      const auto p = torch::tensor({1.0, -2.0}, dtype(kFloat64).requires_grad(true));
      const auto closure = [&] {
        p.mutable_grad().reset();
        const auto loss = p.pow(4).sum();
        loss.backward();
        return loss;
      };
      optim::${name} first(std::vector{p}, optim::${name}Options(0.01)${cpp});
      first.step(closure);
      torch::save(first, folder + "/cpp.pt");
      optim::${name} resumed(std::vector{p}, optim::${name}Options(0.5));
      torch::load(resumed, folder + "/cpp.pt");
      resumed.step(closure);
      return std::tuple(p, resumed.param_groups()[0].options().get_lr());
---
api: torch.load
cases:
  - name: optimizer-state-does-not-cross
    before: &save-optimizer
      python: |
        p = torch.ones(2, dtype=torch.float64, requires_grad=True)
        p.sum().backward()
        sgd = torch.optim.SGD([p], lr=0.5, momentum=0.5)
        sgd.step()
        torch.save(sgd.state_dict(), f"{folder}/python.pt")
      cpp: |
        const auto p = torch::ones({2}, dtype(kFloat64).requires_grad(true));
        p.sum().backward();
        optim::SGD sgd(std::vector{p}, optim::SGDOptions(0.5).momentum(0.5));
        sgd.step();
        torch::save(sgd, folder + "/cpp.pt");
    python: |
      sgd = torch.optim.SGD([torch.ones(2, requires_grad=True)], lr=0.5)
      sgd.load_state_dict(torch.jit.load(f"{folder}/cpp.pt").state_dict())
    cpp: |
      optim::SGD sgd(std::vector{torch::ones({2}, requires_grad())}, 0.5);
      torch::load(sgd, folder + "/python.pt");
    raises: param_groups

  - name: optimizer-state-of-another-dtype
    before: *save-optimizer
    python: |
      p = torch.ones(2, requires_grad=True)
      sgd = torch.optim.SGD([p], lr=0.5)
      sgd.load_state_dict(torch.load(f"{folder}/python.pt"))
      return sgd.state[p]["momentum_buffer"]
    cpp: |
      const auto p = torch::ones({2}, requires_grad());
      optim::SGD sgd(std::vector{p}, 0.5);
      torch::load(sgd, folder + "/cpp.pt");
      auto& state = *sgd.state().at(p.unsafeGetTensorImpl());
      return static_cast<optim::SGDParamState&>(state).momentum_buffer();

  - name: optimizer-state-for-fewer-parameters
    before: *save-optimizer
    python: |
      sgd = torch.optim.SGD(nn.Linear(2, 2).parameters(), lr=0.5)
      sgd.load_state_dict(torch.load(f"{folder}/python.pt"))
    cpp: |
      optim::SGD sgd(nn::Linear(2, 2)->parameters(), 0.5);
      torch::load(sgd, folder + "/cpp.pt");
    raises: doesn't match the size
