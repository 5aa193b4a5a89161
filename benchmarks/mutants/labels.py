"""Reads unobservable.yaml: the mutants that no rule excuses, but that no shared call can show."""

from collections.abc import Iterable
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from torch_parity.support.errors import ParityError

from .mutant import Mutant

LABELS_FILE = Path(__file__).with_name("unobservable.yaml")


class Label(BaseModel):
    """One entry of the file."""

    model_config = ConfigDict(extra="forbid")

    id: str
    change: str
    reason: str = Field(min_length=1)


def read_labels(path: Path = LABELS_FILE) -> list[Label]:
    """Returns the entries of a file."""
    try:
        return TypeAdapter(list[Label]).validate_python(yaml.safe_load(path.read_bytes()) or [])
    except (yaml.YAMLError, ValidationError) as error:
        raise ParityError(f"cannot read {path}: {error}") from None


def reasons_by_id(labels: Iterable[Label]) -> dict[str, str]:
    """Returns each entry's reason, marked so that it cannot be taken for a rule's."""
    return {label.id: f"{label.reason} (model-labelled)" for label in labels}


def unmatched(labels: Iterable[Label], mutants: Iterable[Mutant]) -> list[Label]:
    """Returns the entries that describe none of these mutants."""
    changes = {mutant.id: mutant.change for mutant in mutants}
    return [label for label in labels if changes.get(label.id) != label.change]
