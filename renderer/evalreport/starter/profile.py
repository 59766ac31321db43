"""What each column of a file holds, in summary."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from evalreport.data.building.stacking import stacked
from evalreport.data.cases import Codes, Floats
from evalreport.data.casting.labels import Seen, read_labels, seen_labels
from evalreport.data.casting.numbers import NumberReader, is_missing
from evalreport.data.casting.text import MISSING_KEYS, natural_order
from evalreport.data.sources.files import find_files, printable_name
from evalreport.data.sources.formats.detect import read_file
from evalreport.data.sources.raw import Wanted
from evalreport.data.workspace import Workspace, literal
from evalreport.errors import DataError
from evalreport.spec.names import class_key, class_name, tidy
from evalreport.spec.threshold_plan import DEFAULT_PROBABILITY_THRESHOLD
from evalreport.starter.names import has_word, is_promising
from evalreport.value_class import value_class

FEW_VALUES = 30
AT_EACH_END = 40  # of a very wide file, this many columns are examined, and as many with promising names
SAMPLE = 5000
_NUMBER = r"\s*(true|false|[-+−]?[\d.,]+(e[-+]?\d+)?\s*%?)\s*"
_DATE = r"\s*(\d{1,4}[-/.]\d\d?[-/.]\d{2,4}|\d\d?[- ][a-z]{3,9}[- ]\d{2,4})([T ].*)?"


@value_class
class Spread:
    lowest: float
    highest: float
    thirds: tuple[float, float]
    whole: bool
    flagged: int  # rows at or above the default threshold of a probability


@dataclass(frozen=True, eq=False)
class Column:
    file: "Profile" = field(repr=False)
    heading: str  # in its file
    name: str  # in the spec
    hint: str  # the words that may show its part
    distinct: int
    missing: int
    labels: dict[str, Seen]  # by key, in natural order; empty unless there are few
    numbers: Spread | None
    dates: bool

    @property
    def is_probability(self) -> bool:
        numbers = self.numbers
        return numbers is not None and numbers.lowest >= 0 and numbers.highest <= 1 and not numbers.whole

    @property
    def repeats(self) -> bool:
        return self.distinct < self.file.rows - self.missing

    def is_named(self, among: str) -> bool:
        return has_word(self.hint, among)

    def sample(self) -> Floats:
        """For the same cases in every column: its numbers, or else each label's position. NaN where it has none."""
        if self.numbers:
            values = self.file.numbers.values(self.heading)
        else:
            positions = {key: position for position, key in enumerate(self.labels)}
            codes = read_labels(self.file.cells, self.heading, class_key).recode(positions, -1)
            values = np.where(codes < 0, np.nan, codes)
        return np.where(self.file.sampled < 0, np.nan, values[self.file.sampled])


class Profile:
    """One file, or the files of one pattern."""

    def __init__(self, workspace: Workspace, path: Path) -> None:
        name = printable_name(path.name)
        first, *others = find_files(path, name)
        table = read_file(workspace, first, Wanted(pick=_worth_examining))
        tables = [table, *(read_file(workspace, file, Wanted(tuple(table.columns))) for file in others)]
        self.path = path
        self.stem = Path(path.name.removesuffix(".gz")).stem
        self.sheet = dict(table.reading).get("Sheet")
        self.headings = [name for heading in table.headings or table.columns if (name := tidy(heading))]
        self.cells = stacked(workspace, tables, name)
        self.rows = self.cells.size
        numeric = [column for column in self.cells.names if self._mostly(column, _NUMBER)]
        self.numbers = NumberReader(self.cells, numeric)
        self.columns = [self._column(column, column in numeric) for column in self.cells.names]
        self.unmatched = 0  # how many of the cases a join finds no row for here
        # In a random order. A join puts the matching rows here, and -1 where there is none.
        self.sampled: Codes = np.random.default_rng(1).choice(self.rows, min(self.rows, SAMPLE), replace=False)

    def _column(self, heading: str, numeric: bool) -> Column:
        cells = self.cells
        [(distinct, missing)] = cells.workspace.rows(
            "SELECT count(DISTINCT cell) FILTER (NOT absent), count(*) FILTER (absent) "
            f"FROM (SELECT {cells.cell(heading)} AS cell, {is_missing(cells.text(heading))} AS absent "
            f"FROM {cells.table})"
        )
        labels = self._labels(heading) if distinct <= FEW_VALUES else {}
        spread = self._spread(heading) if numeric else None
        dates = not numeric and self._mostly(heading, _DATE)
        return Column(self, heading, tidy(heading), heading, len(labels) or distinct, missing, labels, spread, dates)

    def _labels(self, heading: str) -> dict[str, Seen]:
        seen = seen_labels(read_labels(self.cells, heading, class_key).tally(self.cells.judged, None), class_name)
        return {key: seen[key] for key in sorted(seen, key=natural_order) if key not in MISSING_KEYS}

    def _spread(self, heading: str) -> Spread | None:
        with suppress(DataError):
            values = self.numbers.values(heading)
            if len(values := values[np.isfinite(values)]):
                lowest, lower, upper, highest = np.quantile(values, [0, 1 / 3, 2 / 3, 1]).tolist()
                whole, flagged = (values == np.floor(values)).all(), (values >= DEFAULT_PROBABILITY_THRESHOLD).sum()
                return Spread(lowest, highest, (lower, upper), bool(whole), int(flagged))
        return None

    def _mostly(self, heading: str, pattern: str) -> bool:
        text = self.cells.text(heading)
        cells = f"SELECT {text} AS text FROM {self.cells.table} WHERE NOT {is_missing(text)} LIMIT {SAMPLE}"
        matching = f"SELECT avg(regexp_full_match(text, {literal(pattern)}, 'i')::INT) FROM ({cells})"
        return bool((self.cells.workspace.value(matching) or 0) >= 0.8)


def _worth_examining(headings: Sequence[str]) -> list[str]:
    # Among score_1 to score_2000, the outcome's is the name with no number.
    promising = sorted(filter(is_promising, headings[AT_EACH_END:-AT_EACH_END]), key=lambda name: name[-1].isdigit())
    chosen = {*headings[:AT_EACH_END], *headings[-AT_EACH_END:], *promising[:AT_EACH_END]}
    return [heading for heading in headings if heading in chosen]
