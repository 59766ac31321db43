"""A warning, reason or exclusion: a code with parameters. Its English is for people: no logic reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from evalreport.wording import listed

MOST_LISTED = 4


@dataclass(frozen=True)  # a value_class would hash the parameters too
class Message:
    """Declared as a constant where it is raised. The code is stored in results files, so it never changes."""

    code: str
    template: str = field(compare=False)  # for str.format
    parameters: Mapping[str, Any] = field(default_factory=dict, hash=False)  # text, numbers, messages, tuples of those

    def given(self, **parameters: Any) -> "Message":
        return replace(self, parameters=parameters)

    def __str__(self) -> str:
        return self.template.format_map({name: _worded(value) for name, value in self.parameters.items()})

    @property
    def stored_parameters(self) -> dict[str, Any]:
        return {name: _stored(value) for name, value in self.parameters.items()}


def _worded(value: Any) -> Any:
    return listed(map(str, value), MOST_LISTED) if isinstance(value, tuple) else value


def _stored(value: Any) -> Any:
    if isinstance(value, Message):
        return {"code": value.code, "parameters": value.stored_parameters}
    return [_stored(item) for item in value] if isinstance(value, tuple) else value
