# Modules and optimizers together, over several steps.
api: torch.nn.Module
rounding:
  epsilons: 32
  reason: >
    Adam averages the gradients with `lerp_` in Python, and with `mul_` and `add_` in C++. Linear
    rounds differently unless its input is 2-D.
  when: case == 'trains-a-classifier-then-evaluates' or inputs[0].ndim != 2
cases:
  - name: zero-grad
    options: {set_to_none: false}
    domains: {set_to_none: [true]}
    python: |
      model = nn.Sequential(nn.Linear(3, 2))
      model(torch.ones(3)).sum().backward()
      model.zero_grad(options["set_to_none"])
      return model[0].bias.grad
    cpp: |
      nn::Sequential model(nn::Linear(3, 2));
      model->forward(torch::ones({3})).sum().backward();
      model->zero_grad(options.get<bool>("set_to_none"));
      return model->parameters()[1].grad();
    expect: {data: [0, 0]}

  - name: zero-grad-drops-gradients-by-default
    python: |
      model = nn.Linear(3, 2)
      model(torch.ones(3)).sum().backward()
      model.zero_grad()
      return [model.bias.grad]
    cpp: |
      nn::Linear model(3, 2);
      model(torch::ones({3})).sum().backward();
      model->zero_grad();
      return std::tuple(model->bias.grad());
    expect: [null]

  - name: frozen-weight-is-not-trained
    python: |
      model = nn.Linear(1, 1)
      nn.init.ones_(model.weight).requires_grad_(False)
      adamw = torch.optim.AdamW(model.parameters(), lr=0.5)
      model(torch.ones(1)).sum().backward()
      adamw.step()
      return model.weight, model.weight.grad, model.bias
    cpp: |
      nn::Linear model(1, 1);
      nn::init::ones_(model->weight).requires_grad_(false);
      optim::AdamW adamw(model->parameters(), optim::AdamWOptions(0.5));
      model(torch::ones({1})).sum().backward();
      adamw.step();
      return std::tuple(model->weight, model->weight.grad(), model->bias);
    expect: [{data: [[1]]}, null, {requires_grad: true}]

  - name: trains-a-classifier-then-evaluates
    python: |
      model = nn.Sequential(nn.Conv1d(2, 3, 2, bias=False), nn.BatchNorm1d(3), nn.ReLU())
      model.extend([nn.Dropout(0.25), nn.Flatten(), nn.Linear(9, 4)])
      adam = torch.optim.Adam(model.parameters(), lr=0.01)
      losses = []
      for _ in range(5):
          batch = torch.randn(8, 2, 4)
          loss = F.cross_entropy(model(batch), torch.arange(8) % 4)
          adam.zero_grad()
          loss.backward()
          nn.utils.clip_grad_norm_(model.parameters(), 0.5)
          adam.step()
          losses.append(loss.detach())
      model.eval()
      return losses, model(torch.ones(1, 2, 4)), dict(model.named_parameters())
    cpp: |
      nn::Sequential model(
          nn::Conv1d(nn::Conv1dOptions(2, 3, 2).bias(false)), nn::BatchNorm1d(3), nn::ReLU());
      model->extend(*nn::Sequential(nn::Dropout(0.25), nn::Flatten(), nn::Linear(9, 4)));
      optim::Adam adam(model->parameters(), optim::AdamOptions(0.01));
      std::vector<Tensor> losses;
      while (losses.size() < 5) {
        const auto batch = torch::randn({8, 2, 4});
        const auto loss = nn::functional::cross_entropy(model->forward(batch), torch::arange(8) % 4);
        adam.zero_grad();
        loss.backward();
        nn::utils::clip_grad_norm_(model->parameters(), 0.5);
        adam.step();
        losses.push_back(loss.detach());
      }
      model->eval();
      return std::tuple(losses, model->forward(torch::ones({1, 2, 4})), model->named_parameters());

  - name: trains-a-sparse-embedding
    python: |
      model = nn.Embedding(5, 2, sparse=True)
      adagrad = torch.optim.Adagrad(model.parameters(), lr=0.5)
      for _ in range(3):
          adagrad.zero_grad()
          model(torch.randint(5, (4,))).square().sum().backward()
          adagrad.step()
      return model.weight
    cpp: |
      nn::Embedding model(nn::EmbeddingOptions(5, 2).sparse(true));
      optim::Adagrad adagrad(model->parameters(), optim::AdagradOptions(0.5));
      for (int step = 0; step < 3; ++step) {
        adagrad.zero_grad();
        model(torch::randint(5, {4})).square().sum().backward();
        adagrad.step();
      }
      return model->weight;
---
for: {name: [SGD, Adam, AdamW, Adagrad, RMSprop]}
api: torch.optim.${name}
cases:
  - name: step-leaves-gradients-and-returns-the-loss
    python: |
      p = torch.tensor([1.0, -2.0], requires_grad=True)
      optimizer = torch.optim.${name}([p], lr=0.1, weight_decay=0.5)
      p.square().sum().backward()
      without_closure = optimizer.step()
      loss = optimizer.step(lambda: p.new_tensor(7.0))
      kept = p.grad.clone()
      optimizer.zero_grad(set_to_none=False)
      zeroed = p.grad.clone()
      optimizer.zero_grad()
      return without_closure, loss, kept, zeroed, p.grad, p
    cpp: |
      const auto p = torch::tensor({1.0, -2.0}, requires_grad());
      optim::${name} optimizer(std::vector{p}, optim::${name}Options(0.1).weight_decay(0.5));
      p.square().sum().backward();
      const auto without_closure = optimizer.step();
      const auto loss = optimizer.step([] { return torch::tensor(7.0); });
      const auto kept = p.grad().clone();
      optimizer.zero_grad(false);
      const auto zeroed = p.grad().clone();
      optimizer.zero_grad();
      return std::tuple(without_closure, loss, kept, zeroed, p.grad(), p);
    expect: [null, {data: 7.0}, {data: [2, -4]}, {data: [0, 0]}, null, {shape: [2]}]

  - name: refuses-a-non-leaf
    only: [torch.optim.SGD]
    python: |
      torch.optim.SGD([torch.ones(1, requires_grad=True) * 2], lr=0.1)
    cpp: |
      optim::SGD sgd(std::vector{torch::ones({1}, requires_grad()) * 2}, 0.1);
    raises: can't optimize a non-leaf
---
api: torch.optim.LBFGS
cases:
  # A curved valley, on which the history and the line search have work to do.
  - name: descends-rosenbrock
    options: {line_search_fn: strong_wolfe, history_size: 3}
    domains: {line_search_fn: [null], history_size: [1, 100]}
    python: |
      p = torch.tensor([-1.25, 1.0], dtype=torch.float64, requires_grad=True)
      lbfgs = torch.optim.LBFGS([p], max_iter=4, max_eval=100, **options)
      losses = []

      def closure():
          lbfgs.zero_grad()
          loss = (1 - p[0]).square() + 100 * (p[1] - p[0].square()).square()
          loss.backward()
          losses.append(loss.detach())
          return loss

      returned = [lbfgs.step(closure).detach() for _ in range(2)]
      return returned, losses, p
    cpp: |
      const auto p = torch::tensor({-1.25, 1.0}, dtype(kFloat64).requires_grad(true));
      auto settings = optim::LBFGSOptions().max_iter(4).max_eval(100);
      settings.line_search_fn(options.get<std::optional<std::string>>("line_search_fn"));
      optim::LBFGS lbfgs(std::vector{p}, settings.history_size(options.get<int64_t>("history_size")));
      std::vector<Tensor> returned, losses;
      const auto closure = [&] {
        lbfgs.zero_grad();
        const auto loss = (1 - p[0]).square() + 100 * (p[1] - p[0].square()).square();
        loss.backward();
        losses.push_back(loss.detach());
        return loss;
      };
      while (returned.size() < 2) returned.push_back(lbfgs.step(closure).detach());
      return std::tuple(returned, losses, p);
