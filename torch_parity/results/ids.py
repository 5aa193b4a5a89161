"""Case ids: `API/name`, or `API/name[variant]` for a derived case."""

from typing import Literal

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

SampleOrigin = Literal["sample", "sample-error", "sample-form"]
FOUND_PREFIX = "found-"


class CaseId(str):
    """The text of an id, with its parts. A name has no brackets, and an API no slash."""

    __slots__ = ()

    @property
    def api(self) -> str:
        """The Python name of the API."""
        return self.partition("/")[0]

    @property
    def within_api(self) -> str:
        """The name with its variant, if any."""
        return self.partition("/")[2]

    @property
    def name(self) -> str:
        """The name of the written case or sample."""
        return self.within_api.partition("[")[0]

    @property
    def variant(self) -> str | None:
        """The label between the brackets, or None if the case is not derived."""
        return self.partition("[")[2][:-1] or None

    @property
    def base(self) -> "CaseId":
        """The id without its variant."""
        return CaseId(self.partition("[")[0])

    def with_variant(self, label: str) -> "CaseId":
        """Returns the id of a variant. The labels of a variant's variant are joined by a comma."""
        return CaseId(f"{self[:-1]},{label}]" if self.variant else f"{self}[{label}]")

    def is_sample(self, origin: SampleOrigin = "sample") -> bool:
        """Whether the name is like that of one of PyTorch's samples, or of those of `origin`."""
        return self.within_api.startswith(f"{origin}-")

    @property
    def is_found(self) -> bool:
        """Whether the name is like that of a case which `explore` found."""
        return self.within_api.startswith(FOUND_PREFIX)

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _source: type, _handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, core_schema.str_schema())
