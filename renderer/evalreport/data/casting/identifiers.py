"""Columns that name a person or a case. Their values go no further than here, and never into a message."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from evalreport.data.cases import Codes
from evalreport.data.casting.cells import Cells, Mask, trimmed
from evalreport.data.casting.numbers import is_missing
from evalreport.spec.names import quoted

WHOLE_KINDS = ("TINYINT", "SMALLINT", "INTEGER", "BIGINT")
NO_HASH = 0


def identifiers(
    cells: Cells, columns: Sequence[str], *, as_numbers: bool = False, beside: Mapping[str, str] | None = None
) -> str:
    """SQL for each `row`, its identifiers from `id0` on, and the cells `beside` them, by their aliases.

    An identifier is trimmed text, in which letter case counts, or NULL.
    """
    read = [f"{cells.cell(column)}::BIGINT" if as_numbers else cells.text(column) for column in columns]
    inner = {"row": "rowid"} | {f"t{at}": cell for at, cell in enumerate(read)} | dict(beside or {})
    ids = [f"{f't{at}' if as_numbers else _cleaned(f't{at}')} AS id{at}" for at in range(len(columns))]
    selected = ", ".join(f"{cell} AS {alias}" for alias, cell in inner.items())
    return f"(SELECT {', '.join(['row', *ids, *(beside or ())])} FROM (SELECT {selected} FROM {cells.table}))"


def are_whole_numbers(cells: Cells, columns: Sequence[str]) -> bool:
    """Then they are equal exactly when their text is, and much quicker to compare."""
    return all(cells.kind(column) in WHOLE_KINDS for column in columns)


def read_clusters(cells: Cells, column: str) -> Codes:
    """Each identifier's rank, or -1 if it is missing."""
    refuse_shortened(cells, column)
    rows, ranks = cells.workspace.arrays(
        "SELECT row::UINTEGER, (dense_rank() OVER (ORDER BY id0) - 1)::INTEGER "
        f"FROM {identifiers(cells, [column])} WHERE id0 IS NOT NULL"
    )
    codes = np.full(cells.size, -1, np.int32)
    codes[rows] = ranks
    return codes


def hashes(cells: Cells, columns: Sequence[str]) -> NDArray[np.uint64]:
    """For each row; NO_HASH if it lacks any of the identifiers. Sorting these is far quicker than grouping text."""
    ids = [f"id{at}" for at in range(len(columns))]
    rows = identifiers(cells, columns, as_numbers=are_whole_numbers(cells, columns))
    return cells.workspace.arrays(
        f"SELECT if({' OR '.join(f'{name} IS NULL' for name in ids)}, {NO_HASH}, hash({', '.join(ids)}) | 1)::UBIGINT "
        f"FROM {rows}"
    )[0]


def first_repeat(cells: Cells, columns: Sequence[str], rows: Mask) -> tuple[Mask, int] | None:
    """Those of the rows that repeat an earlier one's identifiers, and the row that the first of them repeats."""
    hashed = hashes(cells, columns)
    rows = rows & (hashed != NO_HASH)
    ordered = np.sort(hashed[rows])
    alike = ordered[1:][ordered[1:] == ordered[:-1]]
    if not len(alike):
        return None
    suspects = cells.workspace.store_columns({"row": np.flatnonzero(rows & np.isin(hashed, alike))})
    ids = ", ".join(f"id{at}" for at in range(len(columns)))
    later, earliest = cells.workspace.arrays(
        f"SELECT row, min(row) OVER (PARTITION BY {ids}) AS earliest "
        f"FROM {identifiers(cells, columns)} SEMI JOIN {suspects} USING (row) QUALIFY row > earliest"
    )
    repeats = np.zeros(cells.size, bool)
    repeats[later] = True
    return (repeats, int(earliest[later.argmin()])) if len(later) else None


def refuse_shortened(cells: Cells, column: str) -> None:
    """Excel saves a long number as 1.23457E+11, which makes many identifiers one."""
    if are_whole_numbers(cells, [column]):
        return
    text = cells.text(column)
    shortened = rf"if(contains({text}, 'E+'), regexp_full_match({text}, '\d([.,]\d{{1,5}})?E\+\d\d'), false)"
    if cells.anywhere(shortened) and (rows := cells.array(shortened) & cells.judged).any():
        raise cells.fault(
            rows,
            f"the identifier in column {quoted(column)} has lost digits to scientific notation",
            "Format the column as text in the spreadsheet, and export it again.",
            column,
        )


def _cleaned(text: str) -> str:
    """Most identifiers plainly need nothing done, and seeing that takes a quarter of the time."""
    no_space = f"{text} BETWEEN '!' AND '~' AND {text}[-1] BETWEEN '!' AND '~'"
    is_plain = f"(strlen({text}) > 4 OR {text} < 'A') AND {no_space}"  # nor is it a word for a missing value
    return (
        f"CASE WHEN {is_plain} AND NOT ends_with({text}, '.0') THEN {text} WHEN {is_missing(text)} THEN NULL "
        rf"ELSE regexp_replace({trimmed(text)}, '^(\d+)\.0$', '\1') END"
    )
