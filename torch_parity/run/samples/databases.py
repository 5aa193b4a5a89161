"""Reads op_db, module_db and optim_db: the only use of torch.testing._internal.

Importing that package freezes `torch.backends`, reseeds every generator and replaces Hypothesis's
settings, so this module is for the generating process alone.
"""

import importlib
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch

from torch_parity.frontends.python import parameters_of
from torch_parity.results.ids import SampleOrigin
from torch_parity.run.samples.calls import NOT_PUBLIC, Unpassable, api_of, call_of
from torch_parity.run.samples.conversion import Sample
from torch_parity.run.samples.forms import form_samples
from torch_parity.support.errors import ParityError

_PACKAGE = "torch.testing._internal"
# The default set also has the error inputs, and the operations that take no float32.
_DEFAULT_DTYPE = torch.float32
_FALLBACK_DTYPES = (torch.int64, torch.complex64)
_SEED = 1234

Reader = Callable[[Any, torch.dtype], Iterator[Sample]]


def all_samples(dtype: torch.dtype) -> Iterator[Sample]:
    """Yields every sample. Use each before the next: some generators reuse their tensors."""
    readers: tuple[tuple[str, str, Reader], ...] = (
        ("common_methods_invocations", "op_db", _of_operation),
        ("common_modules", "module_db", _of_module),
        ("common_optimizers", "optim_db", _of_optimizer),
    )
    databases = [(name, _database(module, name), read) for module, name, read in readers]
    for name, entries, read in databases:
        faults = []
        for entry in entries:
            _seed()
            try:
                yield from read(entry, dtype)
            except Exception as error:
                faults.append(f"{type(error).__name__}: {error}".partition("\n")[0])
                reason = f"PyTorch's entry cannot make its samples: {faults[-1]}"
                yield Sample(_name_of(entry), "sample", [], {}, skip=reason)
        if len(faults) * 2 >= len(entries):
            raise _moved(f"the entries of {name} cannot be read ({(*faults, 'it is empty')[0]})")


def _database(module: str, name: str) -> list[Any]:
    try:
        return list(getattr(importlib.import_module(f"{_PACKAGE}.{module}"), name))
    except ModuleNotFoundError as error:
        if (package := (error.name or "torch").partition(".")[0]) != "torch":
            raise ParityError(
                f"PyTorch's samples need the package {package}; install it with "
                f"`pip install {package}`"
            ) from None
        raise _moved(f"there is no {error.name}") from None
    except Exception as error:
        raise _moved(f"{_PACKAGE}.{module} gives no {name} ({error})") from None


def _moved(fact: str) -> ParityError:
    return ParityError(
        f"torch {torch.__version__} does not keep its samples where torch-parity expects them: "
        f"{fact}; upgrade torch-parity, or run without --samples"
    )


def _seed() -> None:
    torch.default_generator.manual_seed(_SEED)
    random.seed(_SEED)
    np.random.seed(_SEED)


def _each_seeded(samples: Iterable[Any]) -> Iterator[Any]:
    """So that none depends on those before it. PyTorch's own seeding costs more than a sample."""
    _seed()
    for sample in samples:
        yield sample
        _seed()


def _name_of(entry: Any) -> str:
    owner = getattr(entry, "module_cls", None) or getattr(entry, "optim_cls", None)
    if owner is not None:
        return api_of(owner) or f"{owner.__module__}.{owner.__name__}"
    name = str(getattr(entry, "name", "unnamed"))
    return f"torch.{name.removeprefix('torch.')}"


def _of_operation(entry: Any, asked: torch.dtype) -> Iterator[Sample]:
    def sample_of(given: Any, origin: SampleOrigin) -> Sample:
        inputs = [given.input, *given.args]
        try:
            call = call_of(entry.op, entry.name, inputs, given.kwargs)
        except Unpassable as reason:
            return Sample(_name_of(entry), origin, inputs, given.kwargs, skip=str(reason))
        return Sample(call.api, origin, call.inputs, call.options)

    candidates = (asked, *(_FALLBACK_DTYPES if asked == _DEFAULT_DTYPE else ()))
    dtype = next((d for d in candidates if d in entry.supported_dtypes("cpu")), None)
    if dtype is None:
        return
    differentiable = dtype in entry.supported_backward_dtypes("cpu")
    seen = []
    for given in _each_seeded(entry.sample_inputs("cpu", dtype, differentiable, set_seed=False)):
        seen.append(given)
        yield sample_of(given, "sample")
    yield from form_samples(entry, seen)
    if asked == _DEFAULT_DTYPE and entry.error_inputs_func is not None:
        for error in _each_seeded(entry.error_inputs("cpu", set_seed=False)):
            yield sample_of(error.sample_input, "sample-error")


def _of_module(entry: Any, dtype: torch.dtype) -> Iterator[Sample]:
    if dtype not in entry.dtypes:
        return
    for training in (True, False) if entry.train_and_eval_differ else (True,):
        asked = {"device": "cpu", "dtype": dtype, "requires_grad": True, "training": training}
        for given in entry.module_inputs_func(entry, **asked):
            yield _module_sample(entry, given, "sample", training, dtype)
    if dtype == _DEFAULT_DTYPE and entry.module_error_inputs_func is not None:
        asked = {"device": "cpu", "dtype": dtype, "requires_grad": False, "training": True}
        for error in entry.module_error_inputs_func(entry, **asked):
            yield _module_sample(entry, error.module_error_input, "sample-error", True, dtype)


def _module_sample(
    entry: Any, given: Any, origin: SampleOrigin, training: bool, dtype: torch.dtype
) -> Sample:
    api, built, called = api_of(entry.module_cls), given.constructor_input, given.forward_input
    names = [p.name for p in (api and parameters_of(api)) or () if p.positional and not p.variadic]
    numbered = (*names, *map(str, range(len(names), len(built.args))))
    sample = Sample(
        _name_of(entry),
        origin,
        list(called.args) if called else [],
        dict(zip(numbered, built.args, strict=False)) | built.kwargs,
        dict(called.kwargs) if called else {},
        "train" if training else "eval",
    )
    if origin == "sample":  # PyTorch's tests move the module, and so its buffers, to the dtype.
        sample.options.update(
            (name, value.to(dtype))
            for name, value in dict(sample.options).items()
            if isinstance(value, torch.Tensor) and value.is_floating_point()
        )
    if api is None:
        return replace(sample, skip=NOT_PUBLIC)
    if len(built.args) > len(names):
        return replace(sample, skip="a positional argument of the constructor has no name")
    if called is None or not (called.args or called.kwargs):
        return replace(sample, skip="it builds the module and has no inputs to call it with")
    return sample


def _of_optimizer(entry: Any, dtype: torch.dtype) -> Iterator[Sample]:
    if not (dtype.is_floating_point or (dtype.is_complex and entry.supports_complex)):
        return
    for given in entry.optim_inputs_func(device="cpu", dtype=dtype):
        yield _optimizer_sample(entry, given, "sample", dtype)
    if dtype == _DEFAULT_DTYPE and entry.optim_error_inputs_func is not None:
        for error in entry.optim_error_inputs_func(device="cpu", dtype=dtype):
            if not issubclass(error.error_type, Warning):
                yield _optimizer_sample(entry, error.optimizer_error_input, "sample-error", dtype)


def _optimizer_sample(entry: Any, given: Any, origin: SampleOrigin, dtype: torch.dtype) -> Sample:
    params = given.params
    if params is None:  # PyTorch's tests bring their own. Muon takes only matrices.
        params = [torch.randn(shape, dtype=dtype).requires_grad_() for shape in ((2, 3), (3, 1))]
    sample = Sample(_name_of(entry), origin, [params], given.kwargs)
    if api_of(entry.optim_cls) is None:
        return replace(sample, skip=NOT_PUBLIC)
    if not isinstance(params, list) or not all(isinstance(p, torch.Tensor) for p in params):
        return replace(sample, skip="the parameters are not a list of tensors")
    if any(parameter.grad is not None for parameter in params):
        return replace(sample, skip="the parameters come with gradients of their own")
    return replace(sample, inputs=params)
