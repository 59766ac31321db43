"""Where two results, as parsed JSON, disagree. Any list of records is a table, whose rows are matched by subject."""

import json
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import field, replace
from itertools import groupby
from typing import Any

from evalreport.value_class import value_class

# Processors and library versions round the last digits of a long sum differently.
RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12
# A plotted point is stored to six digits, so the same noise can tip the sixth.
PLOTTED = ("x", "y", "lower", "upper", "model", "flag_all")
PLOTTED_TOLERANCE = 1e-5
# The keys that say what a row is about. The rows of a table that has none of them are matched in their order.
NAMES = ("metric", "code", "check", "statistic", "name", "key")
QUALIFIERS = (
    *("model", "finding", "criterion", "column", "columns", "level", "group", "labels", "band", "class", "average"),
    *("versus", "against", "prevalence", "period", "start", "cost_ratio", "threshold", "between"),
)
ORDER = "order"  # in place of a key: the same rows, in another order
LONGEST_VALUE = 200

Row = dict[str, Any]


@value_class
class Place:
    keys: tuple[str, ...] = ()  # from the top of the results, with no positions: ("estimates", "lower")
    rows: tuple[str, ...] = ()  # the name of each row on the way
    within: str = ""  # the rest of the way, from the last of those
    row: Mapping[str, Any] = field(default_factory=dict)  # that row, as reported if it was

    def key(self, key: str) -> "Place":
        return replace(self, keys=(*self.keys, key), within=f"{self.within}.{key}".removeprefix("."))

    def of_row(self, name: str, row: Row) -> "Place":
        name = name if self.keys == ("estimates",) else f"{self.within} ({name})"
        return Place(self.keys, (*self.rows, name), "", row)


@value_class
class Difference:
    place: Place
    reported: Any
    recomputed: Any
    more: int = 0  # other points of the same curve

    @property
    def is_whole_row(self) -> bool:
        return not self.place.within

    def described(self, ours: str) -> str:
        if self.is_whole_row:
            row = self.reported or self.recomputed
            gist = next((f" ({_shown(row[key])})" for key in ("verdict", "message", "value") if key in row), "")
            return f"reported{gist}, but not {ours}" if self.reported else f"not reported, but {ours}{gist}"
        more = f", and {self.more:,} more of its points" if self.more else ""
        return f"{self.place.within} reported {_shown(self.reported)}, {ours} {_shown(self.recomputed)}{more}"


def differences(reported: Row, recomputed: Row) -> list[Difference]:
    """In every part but the provenance and the spec, which have checksums."""
    theirs, ours = (
        {part: value for part, value in results.items() if part not in ("provenance", "spec")}
        for results in (reported, recomputed)
    )
    return list(_compare(Place(), theirs, ours))


def lines_of(found: Iterable[Difference], ours: str = "recomputed") -> tuple[str, ...]:
    """One for each row that differs, and for each difference outside a table."""
    lines = []
    for rows, together in groupby(found, lambda difference: difference.place.rows):
        described = [difference.described(ours) for difference in together]
        lines += [f"{', '.join(rows)}: {'; '.join(described)}"] if rows else described
    return tuple(lines)


def _as_tables(place: Place, reported: Row, recomputed: Row) -> list[list[Row]]:
    """Of a mapping whose keys are not the format's own: findings' names, or reasons that have been reworded."""
    if place.keys == ("findings",) and not place.rows:
        return [[own | {"name": name} for name, own in side.items()] for side in (reported, recomputed)]
    if place.keys[-2:] == ("rows", "excluded") and reported.keys() != recomputed.keys():
        by_size = (sorted((cases, reason) for reason, cases in side.items()) for side in (reported, recomputed))
        return [[{"reason": reason, "cases": cases} for cases, reason in side] for side in by_size]
    return []


def _compare(place: Place, reported: Any, recomputed: Any) -> Iterator[Difference]:
    if reported == recomputed:
        return
    if isinstance(reported, dict) and isinstance(recomputed, dict):
        reported, recomputed = _as_tables(place, reported, recomputed) or (reported, recomputed)
    if isinstance(reported, dict) and isinstance(recomputed, dict):
        for key in recomputed | reported:
            yield from _compare(place.key(key), reported.get(key), recomputed.get(key))
    elif _is_table(reported) and _is_table(recomputed):
        yield from _tables(place, reported, recomputed)
    elif isinstance(reported, list) and isinstance(recomputed, list) and len(reported) == len(recomputed):
        yield from _lists(place, reported, recomputed)
    elif not _close(place, reported, recomputed):
        yield Difference(place, reported, recomputed)


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) and row for row in value)


def _tables(place: Place, reported: list[Row], recomputed: list[Row]) -> Iterator[Difference]:
    theirs, ours = _by_name(reported), _by_name(recomputed)
    for name, row in (ours | theirs).items():
        yield from _compare(place.of_row(name, row), theirs.get(name), ours.get(name))
    if theirs.keys() == ours.keys() and list(theirs) != list(ours):
        yield Difference(place.key(ORDER), list(theirs), list(ours))


def _by_name(rows: list[Row]) -> dict[str, Row]:
    named, seen = {}, Counter[str]()
    for row in rows:
        name = _name(row)
        seen[name] += 1
        named[name if name and seen[name] == 1 else f"{name}, entry {seen[name]}".removeprefix(", ")] = row
    return named


def _name(row: Row) -> str:
    names = [str(row[key]) for key in NAMES if row.get(key) is not None]
    about = [_qualifier(key, row[key]) for key in QUALIFIERS if row.get(key) is not None]
    return ", ".join(filter(None, names + about))


def _qualifier(key: str, value: Any) -> str:
    if isinstance(value, dict):  # a group's labels; a model's threshold is a record of its own
        return "" if key == "threshold" else " and ".join(f"{column} = {value[column]}" for column in sorted(value))
    if isinstance(value, list):
        return f"{key} {' and '.join(map(str, value))}"
    return f"{key} {value}"


def _lists(place: Place, reported: list[Any], recomputed: list[Any]) -> Iterator[Difference]:
    found = [
        difference
        for index, (theirs, ours) in enumerate(zip(reported, recomputed, strict=True))
        for difference in _compare(replace(place, within=f"{place.within}[{index}]"), theirs, ours)
    ]
    is_curve = found and all(isinstance(value, float) for value in recomputed)
    yield from [replace(found[0], more=len(found) - 1)] if is_curve else found


def _close(place: Place, reported: Any, recomputed: Any) -> bool:
    if not (isinstance(reported, float) and isinstance(recomputed, float)):
        return False
    are_counts = reported.is_integer() and recomputed.is_integer()
    is_plotted = place.keys[-1] in PLOTTED and place.within.endswith("]")
    tolerance = PLOTTED_TOLERANCE if is_plotted else RELATIVE_TOLERANCE
    return not are_counts and math.isclose(reported, recomputed, rel_tol=tolerance, abs_tol=ABSOLUTE_TOLERANCE)


def _shown(value: Any) -> str:
    if value is None:
        return "nothing"
    text = f"{value:.12g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"
