"""The data as one table of cells, not yet cast, and the messages that point at a cell of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.cases import Floats
from evalreport.data.workspace import Workspace, literal
from evalreport.errors import DataError
from evalreport.spec.names import class_key, fold, quoted
from evalreport.value_class import value_class
from evalreport.wording import counted

Mask = NDArray[np.bool_]


def trimmed(text: str) -> str:
    """SQL for the text without the space round it, and empty if it is NULL."""
    # DuckDB's trim takes off Unicode's spaces; given a list of characters, it is ten times slower.
    return f"coalesce(trim(replace(replace(replace({text}, chr(9), ' '), chr(10), ' '), chr(0), ' ')), '')"


def as_text(cell: str, kind: str) -> str:
    """SQL for a cell of any type as text. A whole number has no point, whatever type held it."""
    if kind in ("FLOAT", "DOUBLE") or kind.startswith("DECIMAL"):
        return (
            f"CASE WHEN isnan({cell}) THEN NULL WHEN {cell} = trunc({cell}) AND abs({cell}::DOUBLE) < 1e18 "
            f"THEN {cell}::BIGINT::VARCHAR ELSE {cell}::VARCHAR END"
        )
    return f"{cell}::VARCHAR"


@value_class
class StoredColumn:
    sql: str
    kind: str  # its DuckDB type
    value_labels: Mapping[str, str] = field(default_factory=dict)  # by code, from SPSS or Stata
    place: Callable[[int], str] | None = None  # of a row's cell, if that came from a joined file


@dataclass
class Cells:
    """Row numbers are the table's rowid, and the positions in every array made from it."""

    workspace: Workspace
    table: str
    name: str
    columns: dict[str, StoredColumn]  # by their names in the spec; those that it does not use, by their headings
    row_place: Callable[[int], str]
    points_may_group: bool = False
    multiplicity: Floats | None = None  # how many rows each stands for, if a database merged them
    repeats: Mapping[str, tuple[int, int]] = field(default_factory=dict)  # as RawTable.repeats

    def __post_init__(self) -> None:
        self.size: int = self.workspace.value(f"SELECT count(*) FROM {self.table}")
        self.judged: Mask = np.ones(self.size, bool)  # a bad cell in any other row does not stop the run
        self.notes: dict[str, str] = {}  # how the cells were understood, for Source.reading

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def without(self, codes: Mapping[str, Sequence[str]]) -> "Cells":
        """The same rows, to be judged afresh, with each column's codes for a missing value as empty cells."""
        emptied = {
            name: replace(column, sql=f"CASE WHEN {self._is_among(name, codes[name])} THEN NULL ELSE {column.sql} END")
            for name, column in self.columns.items()
            if codes.get(name)
        }
        return replace(self, columns=self.columns | emptied)

    def cell(self, column: str) -> str:
        return f"({self.columns[column].sql})"

    def kind(self, column: str) -> str:
        return self.columns[column].kind

    def text(self, column: str) -> str:
        return as_text(self.cell(column), self.kind(column))

    def array(self, expression: str) -> NDArray[Any]:
        return self.workspace.arrays(f"SELECT {expression} FROM {self.table}")[0]

    def anywhere(self, condition: str) -> bool:
        return bool(self.workspace.rows(f"SELECT 1 FROM {self.table} WHERE {condition} LIMIT 1"))

    def first_text(self, column: str, rows: Mask) -> str:
        return self.workspace.value(f"SELECT {self.text(column)} FROM {self.table} WHERE rowid = {rows.argmax()}") or ""

    def place(self, row: int, column: str | None = None) -> str:
        return ((self.columns[column].place if column else None) or self.row_place)(row)

    def fault(self, rows: Mask, problem: str, fix: str, column: str | None = None) -> DataError:
        """Names the first of the rows, and counts the others."""
        others = int(rows.sum() if self.multiplicity is None else self.multiplicity[rows].sum()) - 1
        more = f" ({counted(others, 'more row')} like it)" if others > 0 else ""
        note = column and f"Column {quoted(column)} is empty or cannot be used in {counted(others + 1, 'row')}."
        return DataError(f"{self.place(int(rows.argmax()), column)}: {problem}{more}. {fix}", note)

    def refuse(self, column: str, rows: Mask, problem: str, fix: str) -> None:
        """Stops the run if there are any such rows, with the first one's cell."""
        if (rows := rows & self.judged).any():
            value = self.first_text(column, rows).strip()
            raise self.fault(rows, f"{quoted(value)} in column {quoted(column)} {problem}", fix, column)

    def _is_among(self, column: str, codes: Sequence[str]) -> str:
        """A number matches by its value, so -1 is also -1.00 and -1,0."""
        text, keys = self.text(column), set(map(class_key, codes))
        codes = [*codes, *(code for code, name in self.columns[column].value_labels.items() if class_key(name) in keys)]
        words = ", ".join(literal(spelling) for code in codes for spelling in (fold(code), class_key(code)))
        numbers = ", ".join(f"try_cast({literal(code)} AS DOUBLE)" for code in codes)
        number = rf"try_cast(regexp_replace(replace({text}, '−', '-'), ',(\d\d?)$', '.\1') AS DOUBLE)"
        return f"lower({trimmed(text)}) IN ({words}) OR {number} IN ({numbers})"
