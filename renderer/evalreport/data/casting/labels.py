"""Columns of text as small integer codes."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set

import numpy as np

from evalreport.data.cases import Codes, Floats
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.workspace import literal
from evalreport.errors import DataError
from evalreport.settings import limit
from evalreport.spec.names import quoted
from evalreport.stats.design import sums
from evalreport.value_class import value_class

_SOONER_COMPARED = 6  # more spellings than this are sooner looked up


@value_class
class Labels:
    column: str
    codes: Codes  # for each row, into `spellings` and `keys`
    spellings: tuple[str, ...]
    keys: tuple[str, ...]  # the same for spellings that match

    def rows_with(self, keys: Iterable[str]) -> Mask:
        wanted = set(keys)
        return np.array([key in wanted for key in self.keys])[self.codes]

    def tally(self, rows: Mask, sizes: Floats | None) -> list[tuple[str, str, float]]:
        """The key, spelling and number of cases of each spelling in these rows."""
        totals = sums(self.codes[rows], None if sizes is None else sizes[rows], len(self.keys))
        return [(self.keys[code], self.spellings[code], float(totals[code])) for code in np.flatnonzero(totals)]

    def recode(self, codes: Mapping[str, int], otherwise: int = 0) -> Codes:
        """Each row's code by its key."""
        return narrow(np.array([codes.get(key, otherwise) for key in self.keys]))[self.codes]


@value_class
class Seen:
    name: str  # the commonest spelling
    cases: float


def read_labels(cells: Cells, column: str, key: Callable[[str], str], named: Set[str] = frozenset()) -> Labels:
    """`named` are the keys that the spec gives for this column, which may be value labels or their codes."""
    workspace, text = cells.workspace, f"coalesce({cells.text(column)}, '')"
    distinct = workspace.store(f"SELECT DISTINCT {text} AS label FROM {cells.table} LIMIT {limit('labels') + 1}")
    if workspace.value(f"SELECT count(*) FROM {distinct}") > limit("labels"):
        raise DataError(
            f"{cells.name}: column {quoted(column)} has more than {limit('labels'):,} different values, the limit for "
            "a column of labels. Check that it is the right column; numbers need `score`, `cuts` in a subgroup, "
            "or bounds such as {at_least: 7} in positive_class or data.where."
        )
    spellings = tuple(label for (label,) in workspace.rows(f"FROM {distinct} ORDER BY label"))
    if 1 < len(spellings) <= _SOONER_COMPARED:
        choices = " ".join(
            f"WHEN {literal(label)} THEN {code}::UTINYINT" for code, label in enumerate(spellings[1:], 1)
        )
        codes = cells.array(f"CASE {text} {choices} ELSE 0::UTINYINT END")
    else:
        codes = cells.array(f"enum_code({text}::{workspace.enum(f'FROM {distinct} ORDER BY label')})")
    spellings = _labelled(spellings, cells.columns[column].value_labels, key, named)
    return Labels(column, codes, spellings, tuple(map(key, spellings)))


def _labelled(
    codes: Sequence[str], labels: Mapping[str, str], key: Callable[[str], str], named: Set[str]
) -> tuple[str, ...]:
    """A code is read as its label, unless the spec speaks of it, or of the whole column, in codes."""
    by_label, by_code = named & set(map(key, labels.values())), named & set(map(key, labels))
    if by_code and not by_label:
        return tuple(codes)
    return tuple(code if key(code) in by_code - by_label else labels.get(code, code) for code in codes)


def seen_labels(tallies: Iterable[tuple[str, str, float]], display: Callable[[str], str]) -> dict[str, Seen]:
    """By key. A tie between spellings goes to the first in Unicode order, so the order of the rows plays no part."""
    names: dict[str, dict[str, float]] = {}
    for key, spelling, cases in tallies:
        found, name = names.setdefault(key, {}), display(spelling)
        found[name] = found.get(name, 0) + cases
    return {key: Seen(max(sorted(found), key=found.__getitem__), sum(found.values())) for key, found in names.items()}


def narrow(codes: Codes) -> Codes:
    return codes.astype(np.min_scalar_type(-int(codes.max(initial=0)) - 1))
