"""Where the cases are."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from evalreport.spec import values
from evalreport.spec.names import fold, quoted, suggestion
from evalreport.spec.section import LabelsByColumn, Section
from evalreport.spec.sections.classes import bounds_of, check_bounds
from evalreport.spec.values import (
    Choice,
    DatabaseUrl,
    Days,
    Encoding,
    InputPath,
    Label,
    Labels,
    Number,
    Several,
    Switch,
    Text,
    Texts,
    Timezone,
    whole,
)
from evalreport.wording import listed


def _key_pairs(given: object) -> object:
    return given if isinstance(given, Mapping) else {name: name for name in map(values.text, values.as_list(given))}


KeyPairs = Annotated[dict[Text, Text], BeforeValidator(_key_pairs, json_schema_input_type=Texts | dict[str, Text])]


class Join(Section):
    """Another file, whose columns are added to the data's rows: exactly one of `on` and `by_position`."""

    path: InputPath | None = Field(default=None, description="The file, or a glob.")
    on: KeyPairs | None = Field(default=None, description="The key: a column, a list of them, or {ours: theirs}.")
    by_position: Switch = Field(default=False, description="True matches the files line for line.")
    as_: Text | None = Field(default=None, alias="as", description="A prefix: with `gold`, its column y is gold.y.")
    encoding: Encoding | None = Field(default=None, description="Needed only if the guess is wrong.")
    sheet: Text | None = Field(default=None, description="The xlsx or ods sheet, if several hold the columns.")

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if self.path is None and self.as_ is None:
            raise ValueError("give the other file's `path`.")
        if bool(self.on) == self.by_position:
            raise ValueError("give either `on`, the column that both files hold, or `by_position: true`.")
        return self

    def own_name(self, column: str) -> str | None:
        """What the file calls a column that the spec names, if it could be one of its own."""
        if self.as_ is None:
            return column
        prefix, rest = column[: len(self.as_) + 1], column[len(self.as_) + 1 :]
        return rest if rest and fold(prefix) == fold(f"{self.as_}.") else None


def _number_or_date(given: object) -> object:
    is_date = re.fullmatch(r"\d{4}-\d\d-\d\d", str(given))
    return date.fromisoformat(is_date[0]) if is_date else values.number(given)


Bound = Annotated[float | date, BeforeValidator(_number_or_date, json_schema_input_type=Number | date)]


class Condition(Section):
    """What a row's cell must be for the row to be kept. An empty cell fails."""

    values: Labels = Field(default=(), alias="is", description="One of these.")
    not_: Labels = Field(default=(), alias="not", description="None of these.")
    at_least: Bound | None = Field(default=None, description="This number or date, or more.")
    above: Bound | None = Field(default=None, description="More than this.")
    at_most: Bound | None = Field(default=None, description="This number or date, or less.")
    below: Bound | None = Field(default=None, description="Less than this.")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if "" in self.values or not (self.values or self.not_ or bounds_of(self)):
            raise ValueError("give the values to keep, or a bound. An empty cell is never kept.")
        check_bounds(self)
        return self

    @property
    def is_numeric(self) -> bool:
        return any(isinstance(bound, float) for bound in bounds_of(self).values())


def _condition(given: object) -> object:
    if not isinstance(given, Mapping | Condition):
        return {"is": given}
    for key in given.keys() - {*Condition.known_keys()} if isinstance(given, Mapping) else ():
        raise ValueError(f"the key {quoted(str(key))} is not known. {suggestion(str(key), Condition.known_keys())}")
    return given


Conditions = dict[
    Text, Annotated[Condition, BeforeValidator(_condition, json_schema_input_type=Label | list[Label] | Condition)]
]


class Panel(Section):
    """A truth that several readers set."""

    readers: Texts = Field(description="Their columns. The majority of those who answered is the truth.")
    adjudicator: Text | None = Field(default=None, description="The column that decides where they disagree.")

    @model_validator(mode="after")
    def _are_several(self) -> Self:
        if len(self.readers) < 2:
            raise ValueError("list two or more `readers`. For one, give that column as `truth`.")
        if len(set(map(fold, self.columns))) < len(self.columns):
            raise ValueError("a column is named twice, so it would have two votes. Name each once.")
        return self

    @property
    def columns(self) -> tuple[str, ...]:
        return (*self.readers, self.adjudicator) if self.adjudicator else self.readers

    def __str__(self) -> str:
        return f"consensus of {listed(self.columns, 4)}"


def _column_or_panel(given: object) -> object:
    if isinstance(given, list | tuple):
        raise values.expected("one column", given, "For several readers, write {readers: [a, b, c]}.")
    return Panel.model_validate(given) if isinstance(given, Mapping | Panel) else values.text(given)


ColumnOrPanel = Annotated[str | Panel, BeforeValidator(_column_or_panel, json_schema_input_type=Text | Panel)]


def _one_path(given: object) -> object:
    if isinstance(given, list | tuple):
        hint = "For files with the same columns, write a pattern such as days/*.csv; for other columns, use data.join."
        raise values.expected("one path", given, hint)
    return given


class Data(Section):
    """Where the cases are, and what their columns mean."""

    path: Annotated[InputPath, BeforeValidator(_one_path)] | None = Field(
        default=None,
        description="A text, Parquet, spreadsheet, JSON, SPSS, Stata or SAS file; a glob; or a folder.",
    )
    encoding: Encoding | None = Field(default=None, description="Needed only if the guess is wrong.")
    sheet: Text | None = Field(default=None, description="The xlsx or ods sheet, if several hold the columns.")
    database: DatabaseUrl | None = Field(
        default=None, description="An SQLAlchemy URL, in place of `path`. Takes ${NAME}."
    )
    query: Text | None = Field(default=None, description="The SELECT statement that gives the cases, with `database`.")
    round_scores: Annotated[int, whole(0, 15)] | None = Field(
        default=None, description="Round scores to this many decimals, which bounds what a database returns."
    )
    join: Several[Join] = Field(default=(), description="Other files, whose columns are added to the rows.")
    where: Conditions = Field(default={}, description="Keep only the rows that meet these: {split: test}.")
    truth: ColumnOrPanel | None = Field(default=None, description="The column of true labels, or {readers: [a, b, c]}.")
    id: Text | None = Field(default=None, description="A column that names each row once. A repeat stops the run.")
    independent: Switch = Field(
        default=False, description="True states that the rows are independent, and none was used in training."
    )
    count: Text | None = Field(
        default=None, description="A column that says how many identical cases each row stands for."
    )
    weight: Text | None = Field(
        default=None, description="A column of sampling weights. They never change the sample size."
    )
    cluster: Text | None = Field(
        default=None, description="A column shared by rows that are not independent: a patient."
    )
    time: Text | None = Field(default=None, description="The column of dates or times.")
    date_format: Text | None = Field(default=None, description="How dates are written, if ambiguous: '%d/%m/%Y'.")
    timezone: Timezone = Field(default="UTC", description="The zone whose days the times with an offset fall on.")
    # The next three are held as numbers of days.
    last: Days | None = Field(
        default=None, description="Keep only this many days, ending with the as-of date: '30 days'."
    )
    outcome_delay: Days | None = Field(
        default=None, description="Leave out newer rows, whose outcomes are not yet due."
    )
    max_age: Days | None = Field(
        default=None, description="Stop if the newest row is older than this: the feed is broken."
    )
    missing: Choice[Literal["stop", "exclude", "at_random"]] = Field(
        default="stop",
        description="Stop at a missing value, or exclude its row and count it. `at_random` also states that the rows "
        "with no truth are like the rest.",
    )
    missing_codes: LabelsByColumn = Field(
        default=(), description="Cell values that mean missing, in the truth and the outputs; or a map by column."
    )
    reference_standard: Switch = Field(
        default=True, description="False if the truth is only another test: report agreement."
    )

    @property
    def truth_columns(self) -> tuple[str, ...]:
        if self.truth is None:
            return ()
        return self.truth.columns if isinstance(self.truth, Panel) else (self.truth,)
