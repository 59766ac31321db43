"""Where the characteristics and the feed's history are read from: the table of cases, or more work by a database."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import field
from datetime import date
from typing import Literal

from evalreport.data.casting.cells import Cells
from evalreport.data.characteristics.casting import read_values
from evalreport.data.characteristics.values import Codes, Floats, Values
from evalreport.data.columns import missing_codes
from evalreport.spec.model import Spec
from evalreport.value_class import value_class

# The edges of a baseline's bins, by characteristic. None stands for the model's output.
Cuts = Mapping[str | None, Sequence[float]]


@value_class
class Bins:
    """Numbers may be merged unless an edge is between them, or at one of them."""

    edges: Sequence[float]
    rounded: bool = False  # whether they are compared as `significant` leaves them


# How much of a column is needed: each value, its numbers as `significant` leaves them, or whether it is the largest.
Detail = Literal["exact", "significant", "largest"] | Bins


@value_class
class Extract:
    cells: Cells
    rows: Codes | None = None  # for each of its rows, one in the table of cases that counts alike; None for itself
    # Of the numbers that a row stands for: how far they are on average from their rounded value, and the mean square.
    offsets: tuple[Floats, Floats] | None = None
    _cast: dict[tuple[object, ...], Values] = field(default_factory=dict)

    def values(self, spec: Spec, column: str, *, as_words: bool = False) -> Values:
        codes = missing_codes(spec, column)
        if (key := (column, codes, as_words)) not in self._cast:
            self._cast[key] = read_values(self.cells.without({column: codes}), column, as_words=as_words)
        return self._cast[key]


class Extracts:
    """Of a table that holds every column of every row."""

    def __init__(self, cells: Cells) -> None:
        self._cells, self._whole = cells, Extract(cells)
        self.cuts: Cuts = {}  # needed only where values are merged

    def connected(self) -> AbstractContextManager[object]:
        return nullcontext()

    def of_cases(self, spec: Spec, column: str, detail: Detail) -> Extract:
        """One column, in at least the rows that could be analysed."""
        return self._whole

    def by_day(self, spec: Spec, wanted: Mapping[str, Detail], until: date | None = None) -> Extract:
        """Some columns, in at least the rows inside data.where. Only the day and the count are as in their `rows`."""
        return self._whole
