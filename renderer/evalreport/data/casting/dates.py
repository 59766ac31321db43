"""The time column as times on the spec's clock, or as calendar days."""

import re
from datetime import date

import duckdb
import numpy as np
from numpy.typing import NDArray

from evalreport.data.casting.cells import Cells, trimmed
from evalreport.data.casting.date_forms import (
    EPOCHS,
    ISO_DAY,
    ISO_OFFSET,
    ISO_TIME,
    ORDERS,
    OWN_ORDER,
    UNIX_FIX,
    day_by,
    split_at_clock,
    unix_ranges,
)
from evalreport.data.casting.numbers import is_missing
from evalreport.data.workspace import literal
from evalreport.errors import SpecError
from evalreport.spec.model import Data
from evalreport.spec.names import quoted

Seconds = NDArray[np.int64]  # since 1970
NO_TIME = -(2**40)
_EARLIEST, _LATEST = np.array(["1800", "3000"], "datetime64[s]").view(np.int64)
FORMAT_FIX = (
    'Write dates like 2027-01-31, or say how they are written in data.date_format, such as "%d/%m/%Y". '
    "A spreadsheet's day numbers must be formatted as dates."
)
_LIKE_A_COUNT = r"\d{9,}(\.\d+)?"
_YEAR_TO_HOUR = r"(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])([01]\d|2[0-3])"


def read_days(cells: Cells, column: str, data: Data, as_of: date) -> NDArray[np.datetime64]:
    """NaT where the cell is missing. A time with an offset falls on its day in the spec's time zone."""
    return read_times(cells, column, data, as_of).astype("datetime64[D]")


def read_times(cells: Cells, column: str, data: Data, as_of: date) -> NDArray[np.datetime64]:
    """To the second."""
    kind, text = cells.kind(column), trimmed(cells.text(column))
    if is_zoned(kind):
        numbers = cells.array(_seconds(_local(cells.cell(column), data)))
    elif kind == "DATE" or kind.startswith("TIMESTAMP"):
        numbers = cells.array(_seconds(cells.cell(column)))
    else:
        try:
            numbers = _from_text(cells, column, data, as_of)
        except (duckdb.InvalidInputException, duckdb.BinderException):
            raise _not_a_format(data.date_format or "") from None
    unread = (numbers < _EARLIEST) | (numbers >= _LATEST)
    if unread.any():
        wrong = unread & ~cells.array(is_missing(text))
        if data.date_format:
            problem = f"is not a date in the format {quoted(data.date_format)}"
            cells.refuse(column, wrong, problem, "Correct the cell, or data.date_format.")
        counts = wrong & cells.array(f"regexp_full_match({text}, '{_LIKE_A_COUNT}')")
        cells.refuse(column, counts, "is not a date: as a Unix time it is before 2001, or over a year ahead", UNIX_FIX)
        cells.refuse(column, wrong, "is not a date that can be read", FORMAT_FIX)
    times = numbers.view("datetime64[s]")
    times[unread] = np.datetime64("NaT", "s")
    return times


def is_zoned(kind: str) -> bool:
    return kind.startswith("TIMESTAMPTZ") or kind.endswith("TIME ZONE")


def has_unix_times(cells: Cells, column: str, data: Data) -> bool:
    if cells.kind(column).startswith(("DATE", "TIMESTAMP")):
        return False
    if data.date_format:
        return data.date_format in EPOCHS and EPOCHS[data.date_format].is_instant
    text = cells.text(column)
    within = " OR ".join(f"try_cast({text} AS DOUBLE) BETWEEN {low} AND {high}" for low, high in unix_ranges().values())
    return cells.anywhere(f"if(contains({text}, ':'), false, {within})")


def _from_text(cells: Cells, column: str, data: Data, as_of: date) -> Seconds:
    """What machines write is cast whole, which is quick. The rest is parted from its time of day first."""
    if data.date_format and data.date_format not in EPOCHS and not re.search("%[YyGcx]", data.date_format):
        raise _not_a_format(data.date_format)
    rows = f"(SELECT rowid AS row, {trimmed(cells.text(column))} AS text FROM {cells.table})"
    [days] = cells.workspace.arrays(f"SELECT {_seconds(_whole(cells, rows, data, as_of))} FROM {rows}")
    if (days == NO_TIME).any() and data.date_format not in EPOCHS:
        left = cells.workspace.store_columns({"row": np.flatnonzero(days == NO_TIME)})
        parts = cells.workspace.store(split_at_clock(f"(FROM {rows} SEMI JOIN {left} USING (row))"))
        days = np.maximum(days, _from_parts(cells, column, parts, data))
    return days


def _whole(cells: Cells, rows: str, data: Data, as_of: date) -> str:
    """SQL for `text` on the spec's clock, or NULL."""
    given, number = data.date_format, "try_cast(text AS DOUBLE)"
    if given in EPOCHS:
        epoch = EPOCHS[given]
        seconds = f"floor({number} / {epoch.per_second}) + {epoch.start}"
        time = (
            f"to_timestamp(if(abs({number}) > 1e5 AND abs({seconds}) < 1e11, {seconds}, NULL))"  # not a count of days
        )
        return _local(time, data) if epoch.is_instant else time
    iso = {
        f"{ISO_DAY}({ISO_TIME})?": "try_cast(text AS TIMESTAMP)",
        f"{ISO_DAY}{ISO_TIME}{ISO_OFFSET}": _local("try_cast(text AS TIMESTAMPTZ)", data),
    }
    cases = [f"WHEN regexp_full_match(text, '{pattern}') THEN {time}" for pattern, time in iso.items()]
    if given:
        time = f"try_strptime(text, {literal(given)})"
        time = _local(time, data) if "%z" in given.lower() else time
        return time if given.startswith("%Y-%d") else f"coalesce({time}, CASE {' '.join(cases)} END)"
    unlike_hours = f"NOT {is_missing('text')} AND NOT regexp_full_match(text, '{_YEAR_TO_HOUR}')"
    if cells.workspace.rows(f"FROM {rows} WHERE {unlike_hours} LIMIT 1"):
        for per_second, (first, last) in unix_ranges(as_of).items():
            time = _local(f"to_timestamp(floor({number} / {per_second}))", data)
            cases.append(f"WHEN NOT contains(text, 'E') AND {number} BETWEEN {first} AND {last} THEN {time}")
    return f"CASE {' '.join(cases)} END"


def _from_parts(cells: Cells, column: str, parts: str, data: Data) -> Seconds:
    spellings = cells.workspace.store(f"SELECT DISTINCT day FROM {parts}")  # far fewer than the rows

    def read(day: str) -> Seconds:
        time = "midnight + to_seconds(seconds)"
        local = f"if(is_instant, {_local(f'({time})::TIMESTAMPTZ', data)}, {time})"
        known = cells.workspace.store(f"SELECT day, {day} AS midnight FROM {spellings}")
        rows, found = cells.workspace.arrays(
            f"SELECT row, {_seconds(local)} FROM {parts} JOIN {known} USING (day) WHERE year(midnight) < 3000"
        )
        days = np.full(cells.size, NO_TIME)
        days[rows] = found
        return days

    if data.date_format:
        return read(f"try_strptime(day, {literal(re.split(r'[T:, ]*%[HITXR]', data.date_format)[0])})")
    readings = {order: read(day_by(formats)) for order, formats in ORDERS.items()}
    return np.maximum(read(day_by(OWN_ORDER)), _in_one_order(cells, column, readings))


def _in_one_order(cells: Cells, column: str, readings: dict[str, Seconds]) -> Seconds:
    """Dates such as 03/04/2026, in the order that the whole column allows."""
    fits = {order: days != NO_TIME for order, days in readings.items()}
    numeric = np.any(list(fits.values()), axis=0)
    best = max(fits, key=lambda order: fits[order].sum())
    problem = f"is not {best}, as most dates are"
    cells.refuse(column, numeric & ~fits[best], problem, "Write every date in the column the same way.")
    possible = [order for order in fits if (fits[order] == fits[best]).all()]
    doubtful = np.any([readings[order] != readings[best] for order in possible], axis=0)
    if doubtful.any():
        example = cells.first_text(column, doubtful)
        formats = " or ".join(f'"{_format_of(example, order)}" ({order})' for order in possible)
        cells.refuse(column, doubtful, "could be more than one date", f"Set data.date_format to {formats}.")
    if numeric.any():
        cells.notes["Dates"] = best
    return readings[best]


def _format_of(example: str, order: str) -> str:
    separator: str = (re.findall(r"(?<=\d)[-/. ]+(?=\d)", example) or ["/"])[0]
    return ORDERS[order][-1 if re.search(r"\d{4}", example) else 0].replace(" ", separator)


def _local(instant: str, data: Data) -> str:
    return (
        f"make_timestamp(epoch_us(({instant})::TIMESTAMPTZ))"
        if data.timezone == "UTC"
        else f"timezone({literal(data.timezone)}, {instant})"
    )


def _seconds(time: str) -> str:
    return f"coalesce(try_cast(floor(epoch({time})) AS BIGINT), {NO_TIME})"


def _not_a_format(date_format: str) -> SpecError:
    return SpecError(f'data.date_format: {quoted(date_format)} does not give a date. Use codes such as "%d/%m/%Y".')
