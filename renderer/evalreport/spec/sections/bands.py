"""How the cases are put into bands of risk."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from evalreport.spec import values
from evalreport.spec.names import class_key
from evalreport.spec.section import Section
from evalreport.spec.sections.groups import Factor
from evalreport.spec.sections.models import Model
from evalreport.spec.values import Number, Text

MOST_BANDS = 100
NamedBands = Literal["tenths", "none"]


class BandColumn(Section):
    """Bands that the data already names, such as rating grades."""

    column: Text = Field(description="The column of grades or zones. They are put in order of mean output.")

    @property
    def factor(self) -> Factor:
        return Factor(column=self.column)


def _bands(given: object) -> object:
    if isinstance(given, Mapping | BandColumn):
        return BandColumn.model_validate(given)
    if isinstance(given, list | tuple) or values.is_number(given):
        cuts = values.as_list(given)
        if not 0 < len(cuts) < MOST_BANDS:
            raise ValueError(f"give from 1 to {MOST_BANDS - 1} cuts, each where a band starts: [0.1, 0.3].")
        return tuple(map(_number_or_word, cuts))
    if str(given).lower() in ("tenths", "none"):
        return str(given).lower()
    raise values.expected("cuts such as [0.1, 0.3], `tenths` or `none`", given, "For a column, write {column: grade}.")


def _number_or_word(cut: object) -> float | str:
    try:
        return values.number(cut)
    except ValueError:
        return values.text(cut)


Bands = Annotated[
    tuple[float | str, ...] | NamedBands | BandColumn,
    BeforeValidator(_bands, json_schema_input_type=list[Number | str] | Number | NamedBands | BandColumn),
]


def on_the_scale(cut: float | str, model: Model) -> float | None:
    """A cut as a value of the model's output. With `order`, it must be one of the words; without, a number."""
    if not model.order:
        return None if isinstance(cut, str) else cut
    return model.ranks.get(class_key(cut if isinstance(cut, str) else f"{cut:g}"))
