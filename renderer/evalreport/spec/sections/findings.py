"""One of several findings that are evaluated on the same rows."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from evalreport.spec.section import Section
from evalreport.spec.sections.criteria import Criterion
from evalreport.spec.values import Several, Text

PLACEHOLDER = "{finding}"


class Finding(Section):
    """A finding's name, and what it changes in the spec."""

    name: Text = Field(description="It stands for {finding} in the names of columns.")
    model: dict[str, Any] | None = Field(default=None, description="Keys of `model` that differ for this finding.")
    costs: dict[str, Any] | None = Field(default=None, description="Keys of `costs` that differ for this finding.")
    acceptance: Several[Criterion] | None = Field(default=None, description="Its criteria, in place of the spec's.")


def _named(given: object) -> object:
    return given if isinstance(given, Mapping | Finding) else {"name": given}


NamedFinding = Annotated[Finding, BeforeValidator(_named, json_schema_input_type=Text | Finding)]
