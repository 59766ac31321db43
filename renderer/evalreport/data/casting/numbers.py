"""Cells as numbers, however people write them."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from evalreport.data.cases import Floats
from evalreport.data.casting.cells import Cells, Mask, trimmed
from evalreport.data.casting.decimal_marks import (
    MARK_NAMES,
    cleaned,
    decimal_mark,
    is_doubtful,
    with_mark,
    written_number,
)
from evalreport.data.casting.text import MISSING_WORDS
from evalreport.data.workspace import literal
from evalreport.spec.names import class_key
from evalreport.value_class import value_class

NUMERIC_KINDS = ("BOOLEAN", "FLOAT", "DOUBLE", "DECIMAL", "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT")
_WORDS_EXAMINED = 1000


@value_class
class Numbers:
    values: Floats  # NaN where the cell is missing or indeterminate
    indeterminate: Mask | None = None


class NumberReader:
    def __init__(self, cells: Cells, columns: Sequence[str]) -> None:
        """`columns` are all those that hold numbers: one's decimal mark may settle another's."""
        self.cells = cells
        self._text_columns = [column for column in dict.fromkeys(columns) if not is_numeric(cells.kind(column))]

    @cached_property
    def _every_point_is_decimal(self) -> bool:
        commas = " OR ".join(f"contains({self.cells.text(column)}, ',')" for column in self._text_columns)
        return not self.cells.points_may_group and not self.cells.anywhere(commas)

    def read(self, column: str, *, indeterminate: Sequence[str] = (), whole: bool = False, fix: str = "") -> Numbers:
        cells = self.cells
        values = self.values(column, whole=whole)
        no_answer = self._indeterminate(column, values, indeterminate) if indeterminate else None
        if no_answer is not None:
            values[no_answer] = np.nan
        unread = ~np.isfinite(values) if no_answer is None else ~np.isfinite(values) & ~no_answer
        if unread.any():
            unread &= ~cells.array(is_missing(cells.text(column)))
            cells.refuse(column, unread, "is not a finite number", f"Correct it, or leave the cell empty.{fix}")
            values[unread] = np.nan  # in rows that data.where leaves out
        return Numbers(values, no_answer)

    def values(self, column: str, *, whole: bool = False) -> Floats:
        """NaN where a cell is not a number."""
        return self._from_text(column, whole) if column in self._text_columns else self._from_numbers(column)

    def _from_numbers(self, column: str) -> Floats:
        # Through text, a single-precision 0.7 becomes the double 0.7; a long DECIMAL is rounded only once.
        exact = "::VARCHAR" if self.cells.kind(column).startswith(("FLOAT", "DECIMAL")) else ""
        return self.cells.array(f"coalesce({self.cells.cell(column)}{exact}::DOUBLE, 'nan')")

    def _from_text(self, column: str, whole: bool) -> Floats:
        cells, text = self.cells, self.cells.text(column)
        # Quick for the commonest spellings; _settle puts right any 1,234 that this takes for a fraction.
        respelt = f"replace(if(suffix({text}, '%'), rtrim(left({text}, -1)) || 'e-2', {text}), ',', '.')"
        # Outside an `if`, DuckDB would respell every cell beforehand, since it is used more than once.
        usual = f"coalesce({_plain_number(text)}, if({text} IS NULL, NULL, {_plain_number(respelt)}))"
        values: Floats = cells.array(f"coalesce({usual}, 'nan')")
        if np.isnan(values).any():
            self._fill(values, column, f"{usual} IS NULL AND {text} <> ''", written_number)
        self._settle(values, column, whole)
        return values

    def _fill(self, values: Floats, column: str, condition: str, parse: Callable[[str], str]) -> None:
        rows = (
            f"SELECT rowid AS row, {cleaned(self.cells.text(column))} AS text FROM {self.cells.table} WHERE {condition}"
        )
        positions, found = self.cells.workspace.arrays(f"SELECT row, coalesce({parse('text')}, 'nan') FROM ({rows})")
        values[positions] = found

    def _settle(self, values: Floats, column: str, whole: bool) -> None:
        """Gives cells like 1,234 the meaning that the other cells show, or refuses them."""
        doubtful = is_doubtful(self.cells.text(column))
        if self._every_point_is_decimal or not self.cells.anywhere(doubtful):
            return
        if mark := decimal_mark(self.cells, column, self._text_columns, whole):
            self.cells.notes["Decimal mark"] = MARK_NAMES[mark]
            self._fill(values, column, doubtful, lambda cell: with_mark(cell, mark))
        else:
            self.cells.refuse(
                column,
                self.cells.array(doubtful),
                "could have a decimal mark or a thousands separator, and the other numbers do not settle which",
                "Save the file with a decimal point and no thousands separators.",
            )

    def _indeterminate(self, column: str, values: Floats, words: Sequence[str]) -> Mask:
        """A code such as -1 matches by value; any other word as a label does."""
        cells, keys = self.cells, set(map(class_key, words))
        codes = cells.workspace.rows("SELECT " + ", ".join(_plain_number(literal(key)) for key in keys))[0]
        found = np.isin(values, [code for code in codes if code is not None])
        if np.isnan(values).any():
            text = f"coalesce({cells.text(column)}, '')"
            unread = cells.workspace.rows(
                f"SELECT {text} FROM {cells.table} WHERE coalesce(isnan({_plain_number(text)}), true) "
                f"GROUP BY ALL ORDER BY regexp_matches(min({text}), '\\pL') DESC, count(*) DESC LIMIT {_WORDS_EXAMINED}"
            )
            if spellings := [literal(word) for (word,) in unread if class_key(word) in keys]:
                found |= cells.array(f"{text} IN ({', '.join(spellings)})")
        return found


def is_numeric(kind: str) -> bool:
    return kind.removeprefix("U").startswith(NUMERIC_KINDS) and not kind.endswith("]")


def is_missing(text: str) -> str:
    """SQL for whether a cell's text stands for no value."""
    return f"lower({trimmed(text)}) IN ({', '.join(map(literal, MISSING_WORDS))})"


def _plain_number(text: str) -> str:
    # DuckDB's cast would also take 1_0 and +-1.
    return f"if(contains({text}, '_') OR contains({text}, '+-'), NULL, try_cast({text} AS DOUBLE))"
