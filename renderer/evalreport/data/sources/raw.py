"""What every reader is asked for, and what it gives: the cells of those columns, not yet cast or judged."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field

import numpy as np
from numpy.typing import NDArray

from evalreport.value_class import value_class


@value_class
class Wanted:
    """Columns, by their names in the spec. With none named, as before there is a spec, `pick` chooses."""

    names: tuple[str, ...] = ()  # these must be there
    optional: tuple[str, ...] = ()
    also: Callable[[str], bool] = lambda heading: False  # the unused columns to bring as RawTable.others
    pick: Callable[[Sequence[str]], Sequence[str]] = tuple  # from the headings that name one column each
    line_for_line: bool = False  # an empty line among the rows is then a row, since later ones go by their position
    in_place: bool = False  # no other table will be made from the rows, so they may be left in their file

    @property
    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.names + self.optional))


@value_class
class RawTable:
    """One file, sheet, data frame or query result. Its rows are numbered from 0, in the relation's order."""

    relation: str  # the name of a table in the workspace's database
    columns: Mapping[str, str]  # a column's name in the spec -> SQL for its cells, as text or in their own type
    place: Callable[[int], str]  # a row's number -> "a.csv, line 12"
    reading: tuple[tuple[str, str], ...] = ()  # as Source.reading
    multiplicity: str | None = None  # SQL for how many source rows each row stands for, if they were aggregated
    empty_rows: Callable[[], NDArray[np.bool_]] | None = None  # the rows that are empty in the unused columns too
    points_may_group: bool = False  # whether the format comes from places where 1.234 may be over a thousand
    header: Mapping[str, str] = field(default_factory=dict)  # by column, in formats that may repeat it among the rows
    headings: Sequence[str] = ()  # the whole header, with the columns that are not in use
    others: Mapping[str, str] = field(default_factory=dict)  # as `columns`, by heading, for Wanted.also
    value_labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by column, then by the cell's code
    guessed_encoding: str | None = None  # of text that is not Unicode, when the spec names none
    # From a database, by heading: the rows with a value, and how many of those repeat an earlier one.
    repeats: Mapping[str, tuple[int, int]] = field(default_factory=dict)
