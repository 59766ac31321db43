"""What the sections of a spec are built from: their base class, and the values that take more than one shape."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, TypeAdapter, model_validator

from evalreport.settings import limit
from evalreport.spec.values import Cost, Label, Labels, Text, text


class Section(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_by_name=True, serialize_by_alias=True, defer_build=True
    )

    @classmethod
    def known_keys(cls) -> list[str]:
        return [field.alias or name for name, field in cls.model_fields.items()]

    @model_validator(mode="before")
    @classmethod
    def _without_unset_keys(cls, given: object) -> object:
        if not isinstance(given, Mapping):
            return given
        known = cls.known_keys()
        return cls._from_shorthand(
            {key: value for key, value in given.items() if value is not None or key not in known}
        )

    @classmethod
    def _from_shorthand(cls, given: dict[str, Any]) -> dict[str, Any]:
        return given

    def _exactly_one_of(self, keys: tuple[str, ...]) -> Self:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) > 1:
            raise ValueError(f"give only one of {' and '.join(given)}. `{given[0]}: ~` unsets an inherited one.")
        if not given:
            raise ValueError(f"give one of {', '.join(keys)}.")
        return self


def text_or(section: type[Section]) -> BeforeValidator:
    def read(given: object) -> object:
        return section.model_validate(given) if isinstance(given, Mapping | section) else text(given)

    return BeforeValidator(read, json_schema_input_type=Text | section)


def word_or_labels(word: str) -> BeforeValidator:
    def read(given: object) -> object:
        if isinstance(given, list | tuple) and len(given) > limit("classes"):
            raise ValueError(f"at most {limit('classes'):,} classes can be named. Merge some.")
        return word if isinstance(given, str) and given.lower() == word else LABELS.validate_python(given)

    return BeforeValidator(read)


def _cost_or_costs(given: object) -> object:
    return (_COSTS if isinstance(given, Mapping) else _COST).validate_python(given)


def _labels_or_map(given: object) -> object:
    return (_LABELS_BY_COLUMN if isinstance(given, Mapping) else LABELS).validate_python(given)


# A union is settled before pydantic sees it, so that a mistake gives one message, not one for each member.
_LATE = ConfigDict(defer_build=True)
LABELS: TypeAdapter[tuple[str, ...]] = TypeAdapter(Labels, config=_LATE)
_LABELS_BY_COLUMN = TypeAdapter(dict[Text, Labels], config=_LATE)
_COST: TypeAdapter[float] = TypeAdapter(Cost, config=_LATE)
_COSTS = TypeAdapter(dict[Label, Cost], config=_LATE)
CostByClass = Annotated[
    float | dict[str, float], BeforeValidator(_cost_or_costs, json_schema_input_type=Cost | dict[str, Cost])
]
LabelsByColumn = Annotated[
    tuple[str, ...] | dict[str, tuple[str, ...]],
    BeforeValidator(_labels_or_map, json_schema_input_type=Labels | dict[str, Labels]),
]
