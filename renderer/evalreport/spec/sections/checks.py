"""The nightly checks, and the changes that someone has accepted."""

from datetime import date
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from evalreport.spec import values
from evalreport.spec.section import Section
from evalreport.spec.values import Choice, Label, Text

CheckName = Literal["volume", "version", "missing", "shift", "outputs", "outcomes"]
CHECKS: tuple[CheckName, ...] = get_args(CheckName)  # causes before their effects


def _day(given: object) -> date:
    try:
        return date.fromisoformat(str(given))
    except ValueError:
        raise values.expected("a date such as 2026-03-01", given) from None


class Accepted(Section):
    """A known change, which stops failing its check."""

    check: Choice[CheckName] = Field(description="The check that it fails.")
    column: Text | None = Field(default=None, description="The column, for `missing` and `shift`. By default, any.")
    group: dict[Text, Label] | None = Field(default=None, description="The group: {site: South}. By default, any.")
    since: Annotated[date, BeforeValidator(_day)] = Field(description="The day on which it began.")
    reason: Text = Field(description="Why it is no fault. The report prints this.")
