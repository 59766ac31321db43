"""The columns that divide the cases."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from evalreport.spec.section import Section
from evalreport.spec.values import Number, Several, Text, as_list


class Factor(Section):
    """One column that divides the cases: by its values, or into bands at `cuts`."""

    column: Text = Field(description="The column.")
    cuts: Several[Number] = Field(
        default=(), description="Where each band starts, ascending: [40, 65] gives three bands."
    )

    reference: Text | None = Field(
        default=None, description="The group that the others are compared with. By default, each is with the rest."
    )

    @field_validator("cuts")
    @classmethod
    def _ascend(cls, cuts: tuple[float, ...]) -> tuple[float, ...]:
        if any(lower >= upper for lower, upper in pairwise(cuts)):
            raise ValueError("each cut must be above the one before it. Write decimals with a point.")
        return cuts


def _factors(given: object) -> object:
    factors = as_list(given)
    if not factors:
        raise ValueError("expected a column, or the columns of an intersection, found an empty list.")
    return [factor if isinstance(factor, Mapping | Factor) else {"column": factor} for factor in factors]


Subgroup = Annotated[
    tuple[Factor, ...], BeforeValidator(_factors, json_schema_input_type=Text | Factor | list[Text | Factor])
]
