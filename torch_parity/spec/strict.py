"""Validates located YAML against a model, with errors that name file, line and value."""

from contextlib import suppress
from typing import Annotated, TypeVar, get_args

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from torch_parity.spec.reading import Map, Seq
from torch_parity.support.errors import Location, ParityError, did_you_mean
from torch_parity.support.versions import release_of


class Strict(BaseModel):
    """A model that refuses unknown keys and converts no value."""

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, defer_build=True)


def _version_range(value: object) -> str:
    if isinstance(value, str):
        with suppress(InvalidSpecifier):
            return str(SpecifierSet(value))
    raise ValueError('expected a quoted version range, such as ">=2.10,<2.14"')


VersionRange = Annotated[str, BeforeValidator(_version_range)]


class Versioned(Strict):
    """Something that may hold only for some versions."""

    python_torch: VersionRange = ""
    libtorch: VersionRange = ""

    def holds_for(self, python_torch: str, libtorch: str) -> bool:
        """Whether both versions are in their ranges."""
        if not (self.python_torch or self.libtorch):
            return True
        pairs = ((self.python_torch, python_torch), (self.libtorch, libtorch))
        return all(not limit or release_of(found) in SpecifierSet(limit) for limit, found in pairs)


ModelT = TypeVar("ModelT", bound=BaseModel)


def validate(model: type[ModelT], raw: object, place: Location) -> ModelT:
    """Makes a model of a mapping, or raises an error that names the line and the cause."""
    if not isinstance(raw, Map):
        raise ParityError(f"expected a mapping, found {shown(raw)}", place)
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing; the former says more.
        first = min(error.errors(), key=lambda e: e["type"] != "extra_forbidden")
    place, path, value = _follow(raw, first["loc"])
    key = str(first["loc"][-1]) if first["loc"] else ""
    if first["type"] == "extra_forbidden":
        suggestion = did_you_mean(key, _keys_beside(model, first["loc"]))
        raise ParityError(f"unknown key '{key}'{suggestion}", place)
    if first["type"] == "missing":
        raise ParityError(f"'{key}' is missing here", place)
    if first["type"] == "literal_error":
        choices = first["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        raise ParityError(f"{path} cannot be {shown(value)}{did_you_mean(value, choices)}", place)
    cause = first["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    raise ParityError(f"{path} is {shown(value)}: {cause}" if path else cause, place)


def shown(value: object) -> str:
    """Writes a value for a message, cut short if it is long."""
    text = repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def _follow(raw: Map, steps: tuple[int | str, ...]) -> tuple[Location, str, object]:
    place, path = raw.start, ""
    value: object = raw
    for step in steps:
        if isinstance(value, Map) and isinstance(step, str) and step in value:
            place, path, value = value.at(step), f"{path}.{step}", value[step]
        elif isinstance(value, Seq) and isinstance(step, int):
            place, path, value = value.places[step], f"{path}[{step}]", value[step]
    return place, path.removeprefix("."), value


def _keys_beside(model: type[BaseModel], steps: tuple[int | str, ...]) -> list[str]:
    for step in steps[:-1]:
        field = model.model_fields.get(str(step))
        model = (field and _model_in(field.annotation)) or model
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: object) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
