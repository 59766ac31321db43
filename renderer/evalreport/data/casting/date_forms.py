"""The forms that dates come in, as patterns and SQL. Files and databases are held to the same ones."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

QUARTER_HOUR = 900  # in every zone, midnight falls on one, and clocks change on one
ISO_DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}"
ISO_TIME = "[T ]([01][0-9]|2[0-3]):[0-5][0-9](:[0-5][0-9]([.][0-9]+)?)?"
ISO_OFFSET = "(Z|[+-](0[0-9]|1[0-4])(:?[0-5][0-9])?)"

# With a space for any separator. A two-digit year comes first, since %Y would read it as one of the first century.
ORDERS = {"day first": ("%d %m %y", "%d %m %Y"), "month first": ("%m %d %y", "%m %d %Y"), "year first": ("%y %m %d",)}
OWN_ORDER = ("%Y %m %d", "%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y", "%Y %b %d")
_SHAPES = {"%Y": r"\d{4}", "%y": r"\d\d", "%m": r"\d\d?", "%d": r"\d\d?", "%b": "[a-z]{3}"}
_RESPELLINGS = (
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |[.日]$", ""),
    (r"(\d)(st|nd|rd|th)\b", r"\1"),
    (r"([a-z]{3})(uary|ruary|ch|il|ust|tember|ober|ember|e|y|t)?", r" \1 "),
    (r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3"),
    (r"[-/., 年月\pZ]+", " "),
)
_WITH_CLOCK = (
    r"(?i)^(.*?[\d日])\.?(?:T|:|,? +(?:at )?)([01]?\d|2[0-3]):([0-5]\d)(?::([0-6]\d)(?:[.,]\d+)?)?[\s\pZ]*"
    r"(?:([ap])\.?m\.?)? *(Z|UTC|GMT)? *(?:([-+])([01]?\d)(?::?([0-5]\d))?)?(?: UTC|\[[\w/+-]+\])?$"
)
_CLOCK_PARTS = "['day', 'hour', 'minute', 'second', 'half', 'utc', 'sign', 'hours', 'minutes']"


class Epoch(NamedTuple):
    start: int  # in Unix seconds
    per_second: int
    is_instant: bool  # rather than a reading of the local clock


_YEAR_1960 = -315_619_200
EPOCHS = {
    "unix": Epoch(0, 1, True),
    "unix_ms": Epoch(0, 1000, True),
    "sas": Epoch(_YEAR_1960, 1, False),
    "stata": Epoch(_YEAR_1960, 1000, False),
}
UNIX_FIX = (
    "Say what it counts in data.date_format: stata (milliseconds from 1960), sas (seconds from 1960), unix, unix_ms, "
    'or a format such as "%Y%m%d%H".'
)


def unix_ranges(as_of: date = date.min) -> dict[int, tuple[int, int]]:
    """The numbers that pass for Unix times, by their units in a second. Stata's and SAS's would be ten years ahead."""
    a_year_ahead = ((max(as_of, date.today()) - date(1970, 1, 1)).days + 366) * 86_400
    return {per_second: (10**9 * per_second, a_year_ahead * per_second) for per_second in (1, 1000)}


def day_by(formats: Sequence[str]) -> str:
    """SQL for `day` by the first format that fits, or NULL."""
    text = "lower(day)"
    for pattern, replacement in _RESPELLINGS:
        text = f"regexp_replace({text}, '{pattern}', '{replacement}', 'g')"
    cases = []
    for form in formats:
        shape = r"\d\d \d\d \d\d" if form.startswith("%y") else " ".join(_SHAPES[code] for code in form.split())
        cases.append(f"WHEN regexp_full_match(trim({text}), '{shape}') THEN try_strptime(trim({text}), '{form}')")
    return f"CASE {' '.join(cases)} END"


def split_at_clock(rows: str) -> str:
    """SQL for each row's `day` as written, and the `seconds` since its midnight: in UTC if it `is_instant`."""

    def number(part: str) -> str:
        return f"coalesce(try_cast(part.{part} AS INTEGER), 0)"

    hour = f"if(part.half = '', {number('hour')}, {number('hour')} % 12 + if(lower(part.half) = 'p', 12, 0))"
    offset = f"if(part.sign = '-', -1, 1) * ({number('hours')} * 60 + {number('minutes')})"
    return (
        f"SELECT row, if(part.day = '', text, part.day) AS day, "
        f"({hour} * 60 + {number('minute')} - {offset}) * 60 + least({number('second')}, 59) AS seconds, "
        f"{_is_instant('part')} AS is_instant FROM (SELECT *, {_clock_parts('text')} AS part FROM {rows})"
    )


def names_a_zone(text: str) -> str:
    return _is_instant(_clock_parts(text))


def _clock_parts(text: str) -> str:
    return f"(regexp_extract({text}, '{_WITH_CLOCK}', {_CLOCK_PARTS}))"


def _is_instant(parts: str) -> str:
    return f"{parts}.utc <> '' OR {parts}.sign <> ''"
