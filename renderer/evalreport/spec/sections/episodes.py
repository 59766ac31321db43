"""A model that scores each stay many times."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer, WithJsonSchema

from evalreport.spec import values
from evalreport.spec.names import fold
from evalreport.spec.section import Section, text_or
from evalreport.spec.sections.data import Conditions
from evalreport.spec.values import Encoding, InputPath, Text

HOUR, DAY = 3600, 86_400
_UNITS = {"w": 7 * DAY, "d": DAY, "h": HOUR, "m": 60, "s": 1}
_DURATION = r"([0-9]{1,9}(?:\.[0-9]{1,20})?) ?(w|weeks?|d|days?|h|hrs?|hours?|mins?|minutes?|s|secs?|seconds?)"
_LONGEST = 36_500 * DAY


def _seconds(given: object) -> int:
    if match := re.fullmatch(_DURATION, fold(str(given))):
        given = round(Decimal(match[1]) * _UNITS[match[2][0]])
    if not isinstance(given, int) or not 0 <= given <= _LONGEST:
        raise values.expected("a length of time with its unit, such as '24 hours' or '30 minutes'", given)
    return given


def in_units(seconds: int) -> tuple[int, str]:
    """As a whole number of the unit that people would use: a day is 24 hours, and a week is 7 days."""
    if seconds > 3 * DAY and not seconds % DAY:
        return seconds // DAY, "day"
    if not seconds % HOUR:
        return seconds // HOUR, "hour"
    return (seconds, "second") if seconds % 60 else (seconds // 60, "minute")


def in_words(seconds: int) -> str:
    number, unit = in_units(seconds)
    return f"{number} {unit}{'s' * (number != 1)}"


Seconds = Annotated[
    int,
    BeforeValidator(_seconds),
    PlainSerializer(in_words, return_type=str),
    WithJsonSchema({"type": "string", "pattern": f"^{_DURATION}$"}),
]


class OnsetFile(Section):
    """A file with a row for each event."""

    path: InputPath = Field(description="The file, or a glob.")
    column: Text = Field(description="Its column of times at which the events began.")
    id: Text | None = Field(default=None, description="Its column of episodes, if not named as `episodes.id` is.")
    where: Conditions = Field(default={}, description="Keep only the events that meet these: {event: sepsis}.")
    encoding: Encoding | None = Field(default=None, description="Needed only if the guess is wrong.")
    sheet: Text | None = Field(default=None, description="The xlsx or ods sheet, if several hold the columns.")


ColumnOrFile = Annotated[str | OnsetFile, text_or(OnsetFile)]


class Episodes(Section):
    """Each row is one of many scores in an episode, such as a stay. The episode is the case."""

    id: Text = Field(description="The column that says which episode a score belongs to.")
    onset: ColumnOrFile = Field(description="When the event began: a column of the data, or {path, column}.")
    window: Seconds | None = Field(
        default=None, description="An alert longer than this before the onset does not find the event: '24 hours'."
    )
    lead: Seconds = Field(default=0, description="Nor does an alert with less notice than this.")
    snooze: Seconds = Field(
        default=0, description="After an alert, none sounds for this long. It changes the workload."
    )
    end: Text | None = Field(
        default=None, description="A column of end times. An episode with no end and no onset is not yet due."
    )

    @property
    def file(self) -> OnsetFile | None:
        return self.onset if isinstance(self.onset, OnsetFile) else None

    @property
    def onset_column(self) -> str:
        return self.onset.column if isinstance(self.onset, OnsetFile) else self.onset

    @property
    def terms(self) -> str:
        """What two reports must share for their figures to be compared."""
        window = "no limit" if self.window is None else in_words(self.window)
        return f"episodes (window {window}, lead {in_words(self.lead)}, snooze {in_words(self.snooze)})"

    @property
    def time_columns(self) -> tuple[str, ...]:
        """Those of the data."""
        return tuple(column for column in (self.onset, self.end) if isinstance(column, str))
