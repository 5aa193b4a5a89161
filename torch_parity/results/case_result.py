"""The result of one case. The fields' docstrings become part of docs/results.schema.json."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from torch_parity.results.ids import CaseId
from torch_parity.support.errors import Location

Status = Literal["match", "refused", "diverge", "missing", "crash", "timeout", "skip", "error"]
Aspect = Literal["raises", "result", "effects", "gradients", "state", "inference"]
Side = Literal["python", "cpp"]
Outcome = Literal["returned", "raised", "missing", "crash", "timeout", "error"]
"""How a call ended on one side."""
Lacks = Literal["api", "option", "value", "default"]
LayerVerdict = Literal["match", "wrong", "inherits", "known", "unchecked"]
InputVerdict = Literal["match", "wrong", "unsafe", "refused"]
SIDE_NAMES: dict[Side, str] = {"cpp": "C++", "python": "Python"}
STATUSES: tuple[Status, ...] = get_args(Status)
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)
_FIRST_WORDS: dict[str, Outcome] = {"returned": "returned", "raised": "raised", "no": "timeout"}
SECOND_DERIVATIVE = "second derivative"
"""How the `where` of a difference in second derivatives begins."""
ALL_NAN = "the result is all NaN; give it an `expect` if that is its point"
"""A note on a written case whose gradients still show something."""


def finite_share(share: float | None) -> float | None:
    """Rounds an error for the results. JSON has no infinity, which a NaN on one side comes to."""
    return share if share is None else float(f"{min(share, 1e30):.3g}")


@dataclass(slots=True, kw_only=True)
class Preview:
    """The values of both sides around the worst element."""

    place: str
    """As an index: `[0, 1, 4:10]`."""
    python: list[str]
    cpp: list[str]
    worst: int
    """The position of the worst element in these lists."""


@dataclass(slots=True, kw_only=True)
class Planes:
    """Where a tensor differs, as pictures of its last two dimensions that are longer than 1."""

    shape: list[int]
    axes: list[int]
    """The dimensions that run down and across a picture. A vector has only the second."""
    steps: list[int]
    """For each axis, how many elements one digit stands for."""
    pictures: dict[str, list[str]]
    """By index, such as `[0, 1, :, :]`. The first has the worst element."""
    differing: int
    """How many planes differ, pictured or not."""


@dataclass(slots=True, kw_only=True)
class WorstElement:
    """The element furthest out of tolerance. Numbers are text, since JSON has no NaN."""

    index: list[int]
    python: str
    cpp: str
    error: str
    tolerance: str
    differing: int
    """How many elements are out of tolerance."""
    total: int
    relative_error: float | None = None
    """The largest error as a share of the tensor's largest value, if it is finite."""
    preview: Preview | None = None
    """Absent if the difference's own texts show the element."""

    def __post_init__(self) -> None:
        """Older results subtracted large integers as floats, in which neighbours are equal."""
        values = self.python, self.cpp
        is_lost = self.error == "0" and all(text.lstrip("-").isdecimal() for text in values)
        if is_lost and (error := abs(int(self.python) - int(self.cpp))):
            self.error, self.relative_error = str(error), None


@dataclass(slots=True, kw_only=True)
class Difference:
    """One way in which the two sides differ."""

    aspect: Aspect
    where: str = ""
    """The part that differs: `result[1]`, `input 0`, `weight`."""
    what: str = ""
    """Its property that differs: `values`, `shape`, `dtype`, ..."""
    python: str
    cpp: str
    worst: WorstElement | None = None
    picture: list[str] | None = None
    """The plane with the worst element, a string per row and a digit per block of elements: 0 is
    within tolerance, and n from 1 to 9 is out by about 10^(n-1) times the tolerance."""
    planes: Planes | None = None
    outcomes: dict[Side, Outcome] | None = None
    """In the aspect `raises`: how the call ended on each side."""
    known: str | None = None
    departs_from: str | None = None
    """The entry that would cover it, if its values were those that the entry has on record."""

    def __post_init__(self) -> None:
        """Results that were stored without `outcomes` have them as each text's first word."""
        if self.aspect == "raises" and self.outcomes is None:
            first = {side: self.text_of(side).partition(" ")[0] for side in SIDE_NAMES}
            self.outcomes = {side: _FIRST_WORDS.get(word, "crash") for side, word in first.items()}

    @property
    def failed_side(self) -> Side:
        """In the aspect `raises`: the side that did not return."""
        return "python" if self.outcomes and self.outcomes["python"] != "returned" else "cpp"

    @property
    def error(self) -> float:
        """The error of the worst element, or 0 if the difference is not in values."""
        return float(self.worst.error) if self.worst else 0.0

    @property
    def hides_values(self) -> bool:
        """Whether it leaves open what the values are, so that a further fault could go unseen."""
        is_absent = "None" in (self.python, self.cpp) and self.aspect == "gradients"
        return self.what in ("values", "shape", "structure", "names") and not is_absent

    @property
    def is_structural(self) -> bool:
        """Whether it is of how a port's model is built, and not of what a call gives."""
        is_of_a_call = self.where.startswith(("final ", "initial", "layer ", "gradient left in "))
        return self.aspect == "state" and self.what != "values" and not is_of_a_call

    def text_of(self, side: Side) -> str:
        """Returns what one side gave."""
        return self.python if side == "python" else self.cpp

    def is_within(self, share: float) -> bool:
        """Whether it is of values alone, and at most this share of the tensor's largest."""
        error = self.worst.relative_error if self.worst else None
        return error is not None and error <= share


@dataclass(slots=True, kw_only=True)
class Incident:
    """Why one side gave nothing to compare."""

    kind: Literal["missing", "crash", "timeout"]
    side: Side
    lacks: Lacks | None = None
    """What is `missing`."""
    option: str | None = None
    """The option that C++ lacks, or lacks a value of."""
    message: str
    other_side: Outcome | None = None
    """How the other side's call ended."""
    known: str | None = None


@dataclass(slots=True, kw_only=True)
class Layer:
    """One layer or block of a port, run alone on the input that the Python layer saw."""

    name: str
    """Python's dotted name, or `(model)` for the whole."""
    python: str
    """Its type."""
    cpp: str
    """The C++ layer's type; empty if there is none."""
    verdict: LayerVerdict
    forward: float | None = None
    """The largest error as a share of its tolerance; null if nothing was compared."""
    backward: float | None = None
    """The same of its gradients."""
    detail: str = ""
    known: list[str] = field(default_factory=list)
    """The divergences of libtorch that it hits. They explain, and excuse nothing."""
    impact: float | None = None
    """How far a wrong layer moves the whole model's result, as a share of its largest value."""

    @property
    def urgency(self) -> tuple[float, bool]:
        """Of layers that leave the result alone, one with wrong values comes before the others."""
        return self.impact or 0.0, max(self.forward or 0, self.backward or 0) > 1


@dataclass(slots=True, kw_only=True)
class DerivedInput:
    """One of the inputs that an exported model or an operator was tried on."""

    name: str
    """How it differs from the case's own, such as `batch of 6`."""
    verdict: InputVerdict
    """`wrong` fails the case. `unsafe` is wrong or crashes on an input that is not promised."""
    error: float | None = None
    """The largest error as a share of its tensor's largest value; null if none was measured."""
    detail: str = ""


@dataclass(slots=True, kw_only=True)
class CaseResult:
    """The status of one case, and what was found in it."""

    id: CaseId
    api: str
    status: Status
    known: list[str] = field(default_factory=list)
    compared: list[Aspect] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    incidents: list[Incident] = field(default_factory=list)
    reason: str = ""
    """Why a case is a `skip`, an `error` or `refused`, or how it goes against its spec."""
    call: str = ""
    """The call in Python's terms; absent on a `match`."""
    source: Location | None = None
    largest_error: float = 0.0
    """The largest error that stayed within its tolerance, as a share of it."""
    shows_little: bool = False
    """The result and gradients agree, but are only empty, 0 or NaN."""
    is_undefined: bool = False
    """A known entry says that its behaviour is undefined, so another run may end otherwise."""
    fingerprints: dict[Aspect, dict[Side, str]] = field(default_factory=dict)
    """A digest of each side's values, for the aspects in which those differ."""
    has_unconfirmed_values: bool = False
    """A patch fixes one of its causes, so another cause's values on record no longer apply."""
    proves: str | None = None
    """The known entry whose workaround it runs."""
    notes: list[str] = field(default_factory=list)
    layers: list[Layer] = field(default_factory=list)
    """A port's, in the order in which Python's calls return."""
    inputs: list[DerivedInput] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What does not fail the gate, but would go wrong in a deployment, with the remedy."""
    features: dict[str, float] = field(default_factory=dict)
    """Of a failing case: its options, dtypes and so on, each with the share of its API's passing
    cases that have it too."""

    @staticmethod
    def of(
        case_id: CaseId, status: Status, reason: str = "", source: Location | None = None
    ) -> "CaseResult":
        """Makes a result that has no findings yet."""
        return CaseResult(id=case_id, api=case_id.api, status=status, reason=reason, source=source)

    @property
    def findings(self) -> list[Difference | Incident]:
        return [*self.incidents, *self.differences]

    @property
    def fails_gate(self) -> bool:
        return self.status not in ("match", "refused", "skip") and not self.known

    @property
    def first_wrong_layer(self) -> Layer | None:
        """The wrong layer to look at first: the one that moves the result most."""
        wrong = [layer for layer in self.layers if layer.verdict == "wrong"]
        return max(wrong, key=lambda layer: layer.urgency) if wrong else None

    @property
    def causes(self) -> list[str]:
        """The known entries that explain some of what is wrong with it."""
        if not (self.known or self.differences or self.incidents or self.layers):
            return []
        of_findings = (finding.known for finding in self.findings if finding.known)
        of_layers = (e for layer in self.layers if layer.verdict == "wrong" for e in layer.known)
        return list(dict.fromkeys([*self.known, *of_findings, *of_layers]))

    def shows(self, entry_id: str) -> bool:
        """Whether it has a finding of this entry's kind, whatever its values."""
        departed = (difference.departs_from for difference in self.differences)
        return entry_id in (*(finding.known for finding in self.findings), *departed)

    @property
    def agrees_on_result(self) -> bool:
        is_compared = "result" in self.compared and self.status != "refused"
        return is_compared and all(d.aspect != "result" for d in self.differences)

    @property
    def covers_api(self) -> bool:
        return self.agrees_on_result and not self.shows_little and not self.proves
