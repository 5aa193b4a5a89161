"""A port's layers as text: the table, and where to look first."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import get_args

from torch_parity.reports.wording import pointer
from torch_parity.results.case_result import CaseResult, Layer, LayerVerdict
from torch_parity.results.model import Cause
from torch_parity.support.text import count, one_line, table

_HEADINGS = ("layer", "type", "forward", "backward", "verdict")


def table_lines(layers: list[Layer]) -> Iterator[str]:
    """Yields the table of layers, with its legend."""
    rows = [
        (layer.name, types(layer), share(layer.forward), share(layer.backward), _verdict(layer))
        for layer in layers
    ]
    yield from table([_HEADINGS, *rows], right=(2, 3))
    yield "forward, backward: the largest error, in tolerances (1 is the limit)"


def share(of_tolerance: float | None) -> str:
    """Writes an error that is given as a share of its tolerance."""
    if of_tolerance is None:
        return "-"
    if of_tolerance >= 1e9:
        return ">1e9"
    return f"{of_tolerance:,.0f}" if of_tolerance >= 10 else f"{of_tolerance:.2g}"


def tally(layers: list[Layer]) -> str:
    """Counts the layers by verdict, in one line."""
    verdicts = Counter(layer.verdict for layer in layers)
    parts = (f"{verdicts[name]} {name}" for name in get_args(LayerVerdict) if verdicts[name])
    return f"{count(len(layers), 'layer')}: {', '.join(parts)}"


def pointer_lines(case: CaseResult, causes: Mapping[str, Cause]) -> Iterator[str]:
    """Names the first wrong layer, and the known divergences that it hits."""
    if layer := case.first_wrong_layer:
        yield pointer(case)
        if layer.impact:
            wrong = sum(other.verdict == "wrong" for other in case.layers)
            size = f", by {layer.impact:.2g} of its largest value" if layer.impact < 1e9 else ""
            yield f"  of {wrong} wrong layers it changes the model's result most{size}"
        for entry in filter(causes.__contains__, layer.known):
            yield f"  {entry}: {causes[entry].title}"
            if causes[entry].workaround:
                yield f"  workaround: {one_line(causes[entry].workaround, 600)}"
                yield from (f"    {line}" for line in causes[entry].workaround_code.splitlines())


def types(layer: Layer) -> str:
    """Names a layer's type, or both types if the sides differ."""
    return layer.python if layer.cpp in ("", layer.python) else f"{layer.python}/{layer.cpp}"


def _verdict(layer: Layer) -> str:
    verdict = "WRONG" if layer.verdict == "wrong" else layer.verdict
    detail = f": {one_line(layer.detail, 160)}" if layer.detail else ""
    return verdict + detail + "".join(f" [{entry}]" for entry in layer.known)
