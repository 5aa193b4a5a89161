"""Tells rounding from a fault, by making the call again in another precision.

Rounding errors shrink with the precision, and a wrong formula's error does not.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from torch_parity.cases.case import Case, name_of
from torch_parity.check.numbers import array_of, scale_of
from torch_parity.check.tolerances import epsilon, usual_bounds
from torch_parity.check.values import Distance, Place
from torch_parity.harness.protocol import NumberSnapshot, Observation, TensorSnapshot
from torch_parity.harness.snapshot import leaves_in
from torch_parity.results.case_result import SIDE_NAMES, Aspect, Side

ROUNDING_SHARE = 1e-4
"""Float32 values can leave the tolerance by rounding alone, by up to this share of the largest."""

# From float32 to float64 rounding errors shrink by 2e-9. This leaves room for luck.
_SHRUNK = 1e-4
_NO_DISTANCE = Distance(0.0, 0.0, 0.0, is_outside=False, is_usual=True)

Distances = Mapping[Place, Distance]


@dataclass(frozen=True)
class Allowance:
    """How large a float32 difference may be and still pass, if it is gone in float64."""

    shares: Mapping[Aspect, float] = field(default_factory=lambda: {"gradients": ROUNDING_SHARE})
    """Of the tensor's largest value, by aspect."""
    noise_factor: float = 0
    """Or this many times Python's own rounding error."""
    usual: bool = False
    """Or `torch.testing`'s tolerance, for a value that should be 0 or has lost digits."""
    cancelled_share: float = 1e-2
    """The largest share that cancellation is taken to explain."""

    def may_cover(self, aspect: Aspect, found: Distance) -> bool:
        """Whether a second call could show this difference to be rounding."""
        is_float32 = found.epsilon == epsilon("float32")
        has_room = self.noise_factor or found.error <= self.shares.get(aspect, 0) * found.scale
        is_noisy_float64 = found.epsilon == epsilon("float64") and self.noise_factor
        is_finite = found.epsilon > 0 and 0 < found.error < np.inf
        return is_finite and bool(
            (self.usual and found.is_usual) or (is_float32 and has_room) or is_noisy_float64
        )


@dataclass(frozen=True)
class Evidence:
    """What the call in the other precision showed."""

    between_sides: Distances
    within_side: Callable[[Side], Distances]
    """How far one side's values there are from its first ones. It is measured on demand."""

    def has_other_precision(self, place: Place, found: Distance) -> bool:
        """False where the code chooses its own dtype, whatever its inputs have."""
        return self.between_sides.get(place, _NO_DISTANCE).epsilon != found.epsilon

    def shrinks(self, place: Place, found: Distance) -> bool:
        """Whether the difference shrinks with the precision, as rounding does."""
        other = self.between_sides.get(place, _NO_DISTANCE)
        if found.epsilon > epsilon("float64"):
            return not other.is_outside or other.error <= _SHRUNK * found.error
        own = (self.within_side(side).get(place, _NO_DISTANCE).error for side in SIDE_NAMES)
        return found.error <= _SHRUNK * max(other.error, *own) < np.inf

    def is_small(self, place: Place, found: Distance, allowance: Allowance) -> bool:
        """Whether a difference that shrinks is also no larger than rounding makes one."""
        if found.error <= allowance.shares.get(place[0], 0) * found.scale:
            return True
        is_usual = allowance.usual and found.is_usual
        has_cancelled = found.error <= allowance.cancelled_share * found.scale
        if is_usual and (has_cancelled or found.epsilon != epsilon("float32")):
            return True
        own = self.within_side("python").get(place)
        exact_scale = own.scale if own else found.scale
        is_zero = exact_scale <= _SHRUNK * found.error  # As a bias's gradient before a norm.
        noise = allowance.noise_factor * own.error if own and own.error < np.inf else 0.0
        return (is_usual and is_zero) or found.error <= noise


def as_computed(found: Distance, case: Case) -> Distance:
    """Gives float32's epsilon to a float64 value that has rightly passed through float32.

    That is a number from a call on float32 tensors, and any value of a call that mixes the two.
    """
    single, double = epsilon("float32"), epsilon("float64")
    of_inputs = {epsilon(name_of(operand.tensor.dtype)) for operand in case.operands}
    if found.epsilon != double or single not in of_inputs:
        return found
    if found.is_number:
        usual = usual_bounds("float32")
        is_usual = found.error <= usual.atol + usual.rtol * found.scale
        return found._replace(epsilon=single, is_usual=is_usual)
    return found._replace(epsilon=single) if double in of_inputs else found


def is_rounding_by_its_size(place: Place, found: Distance, python: Observation) -> bool:
    """Judges without a second call: against its tensor, and the largest value of its aspect.

    A gradient or a statistic can be a sum that cancels. Results are judged each on its own.
    """
    by_its_tensor = min(1024 * found.epsilon, 0.05) * found.scale
    by_its_aspect = 0 if place[0] == "result" else 32 * found.epsilon * _largest(python, place[0])
    return found.is_usual and found.error <= max(by_its_tensor, by_its_aspect)


def _largest(seen: Observation, aspect: Aspect) -> float:
    scales = [0.0]
    for value, _ in leaves_in(seen.values_of(aspect)):
        if isinstance(value, TensorSnapshot) and value.data and epsilon(value.dtype):
            scales.append(scale_of(array_of(value)))
        elif isinstance(value, NumberSnapshot) and epsilon(value.type):
            scales.append(scale_of(np.array(value.value)))
    return max(scales)
