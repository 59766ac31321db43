"""Times as seconds that have really passed, so that an hour is an hour when the clocks change."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import numpy as np

from evalreport.data.casting.cells import Cells, trimmed
from evalreport.data.casting.date_forms import QUARTER_HOUR, names_a_zone
from evalreport.data.casting.dates import has_unix_times, is_zoned, read_times
from evalreport.data.casting.numbers import is_missing
from evalreport.errors import DataError
from evalreport.spec.model import Data
from evalreport.spec.names import quoted
from evalreport.stats.design import compact
from evalreport.stats.episodes.snoozing import Seconds

NO_TIME = np.iinfo(np.int64).min  # NumPy's NaT


def read_instants(cells: Cells, column: str, data: Data, as_of: date) -> Seconds:
    """Since 1970 in UTC. A time with no offset is on the clock of data.timezone."""

    def on_the_clock_of(zone: str) -> Seconds:
        return read_times(cells, column, data.model_copy(update={"timezone": zone}), as_of).view(np.int64)

    seconds, kind = on_the_clock_of("UTC"), cells.kind(column)
    if data.timezone == "UTC" or is_zoned(kind):
        return seconds
    is_local = seconds != NO_TIME
    if not kind.startswith(("TIMESTAMP", "DATE")):
        is_local &= seconds == on_the_clock_of("Etc/GMT-1")  # only a time with an offset reads differently there
    if is_local.any():
        seconds[is_local] -= _offsets(seconds[is_local], ZoneInfo(data.timezone))
    return seconds


def _offsets(local: Seconds, zone: ZoneInfo) -> Seconds:
    """In the hour that comes twice, the first is taken."""
    quarters = local // QUARTER_HOUR
    first = int(quarters.min())
    distinct, position = compact(quarters - first)
    clocks = [(first + quarter) * QUARTER_HOUR for quarter in distinct.tolist()]
    offsets = [clock - datetime.fromtimestamp(clock, UTC).replace(tzinfo=zone).timestamp() for clock in clocks]
    return np.array(offsets, np.int64)[position]


def refuse_two_clocks(data: Data, *columns: tuple[Cells, str]) -> None:
    """Local times beside times with an offset would be hours out, if the zone were assumed."""
    if "timezone" in data.model_fields_set or data.timezone != "UTC":
        return
    zoned = [_has_instants(cells, column, data) for cells, column in columns]
    if not (with_offset := [column for (_, column), has in zip(columns, zoned, strict=True) if has]):
        return
    each = zip(columns, zoned, strict=True)
    local = [column for (cells, column), has in each if _has_local_times(cells, column, among_instants=has)]
    if local:
        raise DataError(
            f"{columns[0][0].name}: some times in {quoted(with_offset[0])} are in UTC or have an offset, and some in "
            f"{quoted(local[0])} have none. Name the zone of those in data.timezone, such as Europe/Berlin, or UTC."
        )


def _has_instants(cells: Cells, column: str, data: Data) -> bool:
    kind, text = cells.kind(column), cells.text(column)
    if is_zoned(kind) or has_unix_times(cells, column, data):
        return True
    sure = "true" if "%z" in (data.date_format or "").lower() else names_a_zone(trimmed(text))
    return kind == "VARCHAR" and cells.anywhere(f"if({_may_name_a_zone(text)}, {sure}, false)")


def _has_local_times(cells: Cells, column: str, *, among_instants: bool) -> bool:
    if among_instants and cells.kind(column) != "VARCHAR":
        return False
    text = cells.text(column)
    is_instant = f"{_may_name_a_zone(text)} OR try_cast({text} AS DOUBLE) IS NOT NULL" if among_instants else "false"
    return cells.anywhere(f"if({is_instant}, false, NOT {is_missing(text)})")


def _may_name_a_zone(text: str) -> str:
    """It spares nearly every cell the reader's own pattern, which is far slower."""
    letters = (f"suffix(rtrim({text}), '{ending}')" for ending in "ZzCcTt")  # of Z, UTC and GMT
    return f"contains({text}, '+') OR {text} LIKE '%:%-%' OR {' OR '.join(letters)}"
