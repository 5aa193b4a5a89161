"""Reads unobservable.yaml: the mutants that no rule excuses, but that no shared call can show."""

from pathlib import Path

import yaml
from pydantic import TypeAdapter, ValidationError

from torch_parity.support.errors import ParityError

LABELS_FILE = Path(__file__).with_name("unobservable.yaml")

_DIGESTS_BY_REASON_AND_FUNCTION = TypeAdapter(dict[str, dict[str, list[str]]])


def read_labels(path: Path = LABELS_FILE) -> dict[str, str]:
    """Returns the reason for each listed id, marked so that it cannot be taken for a rule's."""
    try:
        # This loader reads everything as text, and a digest may look like a number.
        written = yaml.load(path.read_bytes(), yaml.BaseLoader)
        labels = _DIGESTS_BY_REASON_AND_FUNCTION.validate_python(written)
    except (yaml.YAMLError, ValidationError) as error:
        raise ParityError(f"cannot read {path}: {error}") from None
    return {
        f"{function}:{digest}": f"{reason} (model-labelled)"
        for reason, functions in labels.items()
        for function, digests in functions.items()
        for digest in digests
    }
