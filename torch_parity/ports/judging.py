"""Checks one call of a port, and tells another way of rounding from a fault.

A written call is held to the usual tolerances. A derived one, such as a variant or an input at
another scale, may be badly conditioned, so there a difference must stand out from the noise.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import torch

from torch_parity.cases.case import Case, name_of
from torch_parity.cases.input_variants import in_precision
from torch_parity.check.aspects import outcome_difference
from torch_parity.check.call import CallCheck, Policy, check_call, compare_by, complete
from torch_parity.check.rounding import ROUNDING_SHARE, Allowance, Distances
from torch_parity.check.tolerances import Tolerances, epsilon
from torch_parity.check.values import Distance, Place
from torch_parity.harness.protocol import Observation
from torch_parity.harness.sides import CallRequest, Pair
from torch_parity.ports.scales import floating_inputs, scalable_inputs, size_of, with_values
from torch_parity.results.case_result import ASPECTS, Difference

WRITTEN = Policy(
    # How a result lies in memory is a port's own business, and so is how many numbers it draws.
    ignored_properties=("strides", "offset", "storage", "aliasing", "conj", "neg", "generator"),
    tolerances=Tolerances(allows_float_constants=True),
    # Two roundings of one formula are about as far from each other as from the exact value.
    allowance=Allowance(dict.fromkeys(ASPECTS, ROUNDING_SHARE), noise_factor=4, usual=True),
    refuses_empty=True,
)
DERIVED = replace(WRITTEN, tolerances=Tolerances(share=1e-5, finite_only=True), allowance=None)

_NUDGE_EPSILONS = 16
_NOISE_FACTOR = 4
_HALF_EPSILONS = 32
_VANISHED = 1e-3
_CANCELLED_SHARE = 1e-2
_FLOAT32 = epsilon("float32")


def policy_for(case: Case) -> Policy:
    """Returns the policy of a case's own calls."""
    return WRITTEN if case.is_written else DERIVED


@dataclass(frozen=True)
class Callee:
    """What is called on the two sides: a function, a model, or one of its layers."""

    both: Callable[[CallRequest], Pair]
    python: Callable[[Case, bool, float], Observation]
    """Python alone, with or without gradients, and with all its parameters times a factor."""
    precision: torch.dtype | None
    """The other one that a call can be repeated in."""
    is_whole: bool = True
    """A single layer may write to its input."""


def check_port_call(call: Case, callee: Callee, policy: Policy) -> CallCheck:
    """Checks a call, and drops the differences that are only rounding."""
    policy = replace(policy, compares_effects=callee.is_whole)
    check = complete(check_call(call, policy, callee.precision), callee.both)
    if check.comparison is None or check.pair.outcomes != {"returned"}:
        return check
    is_strict = policy.allowance is not None
    if is_strict and call.keys.tolerance:
        return check
    distances, noise = check.comparison.distances, _Noise(check, callee)
    of_values = {(d.aspect, d.where): d for d in check.comparison.differences if d.worst}
    excused = {p for p, d in of_values.items() if noise.covers(p, distances[p], d, is_strict)}
    if excused:
        settled = {p for p in distances if p not in of_values} | excused
        check.comparison = compare_by(call, check.pair, policy, settled)
        aspects = ", ".join(aspect for aspect in ASPECTS if any(p[0] == aspect for p in excused))
        check.notes.append(f"only rounding differs in {aspects}: the call is that sensitive to it")
    return check


def differences_of(check: CallCheck) -> list[Difference]:
    """Returns what differs in a call, also if C++ died."""
    return check.comparison.differences if check.comparison else [outcome_difference(check.pair)]


class _Noise:
    """What rounding alone does to one call. Each kind of evidence is gathered when it is needed."""

    def __init__(self, check: CallCheck, callee: Callee) -> None:
        self._check, self._callee = check, callee

    def covers(self, place: Place, found: Distance, shown: Difference, is_strict: bool) -> bool:
        """Whether rounding explains a difference in values."""
        if not is_strict and self._is_out_of_range:
            return not self._persists(place, found)
        if found.error == np.inf:
            return False
        if is_strict and found.epsilon > _FLOAT32:
            # A fused kernel rounds once, and a port that writes it out rounds at every step.
            if shown.is_within(_HALF_EPSILONS * found.epsilon) and self._vanishes(place, found):
                return True
        elif is_strict and not self._check.is_imprecise and not shown.is_within(_VANISHED):
            return False
        moves = [nudged[place].error if place in nudged else 0.0 for nudged in self._nudged]
        # The smaller move counts, since an input right at a step moves far in one direction.
        if found.epsilon and found.error <= min(moves) < np.inf:
            return True
        # The larger one has the steps that are within rounding, as where a ReLU's input is 1e-8.
        if found.error <= _NOISE_FACTOR * max(moves) < np.inf:
            return self._vanishes(place, found) if is_strict else not self._persists(place, found)
        if is_strict:
            return False
        # Digits that cancel or saturate are lost in one formula and kept in another.
        slack = max(1e-5, 8 * found.epsilon) * max(1.0, found.scale)
        if found.epsilon and found.error <= slack and not self._check.case.is_written:
            return self._vanishes(place, found) or self._in_float64 is None
        share = max(_CANCELLED_SHARE, _HALF_EPSILONS * found.epsilon)
        return found.epsilon > 0 and shown.is_within(share) and self._vanishes(place, found)

    def _vanishes(self, place: Place, found: Distance) -> bool:
        return self._in_float64 is not None and not self._persists(place, found)

    def _persists(self, place: Place, found: Distance) -> bool:
        again = (self._in_float64 or {}).get(place)
        is_near = again and again.error <= _VANISHED * found.error and again.error < np.inf
        return bool(again and again.is_outside and not is_near)

    @cached_property
    def _is_out_of_range(self) -> bool:
        """If an input's square overflows or underflows, the order of operations decides."""
        for tensor in (operand.tensor for operand in floating_inputs(self._check.case)):
            limits, size = torch.finfo(tensor.dtype), size_of(tensor)
            if size > limits.max**0.5 or (0 < size < limits.tiny**0.5 and limits.bits > 16):
                return True
        return False

    @cached_property
    def _nudged(self) -> list[Distances]:
        """How far Python's own values move if the inputs move by a few last bits, both ways."""
        check, moves = self._check, list[Distances]()
        case, operands = check.case, scalable_inputs(check.case)
        eps = epsilon(*(name_of(o.tensor.dtype) for o in floating_inputs(case))) or _FLOAT32
        step = eps if eps > _FLOAT32 else _NUDGE_EPSILONS * eps
        random = np.random.RandomState(0)
        signs = {o: torch.tensor(random.choice([-1.0, 1.0], o.tensor.shape)) for o in operands}
        for signed in (step, -step):
            values = {o: o.tensor * (1 + signed * sign) for o, sign in signs.items()}
            of_weights = 1 if operands else 1 + signed
            seen = self._callee.python(with_values(case, values), check.differentiated, of_weights)
            pair = Pair(check.pair.python, seen)
            is_alike = seen.outcome == "returned"
            moves.append(compare_by(case, pair, check.policy).distances if is_alike else {})
        return moves

    @cached_property
    def _in_float64(self) -> Distances | None:
        """The distances between the sides there, or None if they cannot make the call."""
        check = self._check
        if self._callee.precision != torch.float64:
            return None
        case = in_precision(check.case, torch.float64)
        places = tuple(found.where for found in differences_of(check))
        request = CallRequest(case, check.differentiated, precision=torch.float64, places=places)
        pair = self._callee.both(request)
        if pair.outcomes != {"returned"}:
            return None
        exact = Tolerances(allows_float_constants=True, finite_only=True)
        comparison = compare_by(case, pair, replace(check.policy, tolerances=exact))
        # A place that has no values to compare there would look as if it agreed.
        return comparison.distances if all(d.worst for d in comparison.differences) else None
