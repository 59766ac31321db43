"""The raw tables of one source, end to end, without their empty rows and repeated headers."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from evalreport.data.casting.cells import Cells, StoredColumn, as_text
from evalreport.data.sources.raw import RawTable
from evalreport.data.workspace import Workspace, literal
from evalreport.errors import DataError
from evalreport.spec.names import fold, quoted

RowNumbers = NDArray[np.intp]


def stacked(workspace: Workspace, parts: Sequence[RawTable], name: str, *, line_for_line: bool = False) -> Cells:
    """With `line_for_line`, an empty row keeps its place."""
    starts = [0, *accumulate(workspace.value(f"SELECT count(*) FROM {part.relation}") for part in parts)]

    def place(row: int) -> str:
        part = bisect_right(starts, row) - 1
        return parts[part].place(row - starts[part])

    table, columns = _one_table(workspace, parts, name)
    cells = Cells(workspace, table, name, columns, place, points_may_group=all(p.points_may_group for p in parts))
    empty = np.empty(0, np.intp) if line_for_line else _empty_rows(cells, parts, starts)
    cells = _without_rows(cells, np.union1d(empty, _repeated_headers(cells, parts[0])))
    if not cells.size:
        problem = f"{name} has its column names but no rows. Check the export or query that made it."
        raise DataError(problem, note="The data has no rows.")
    if parts[0].multiplicity:
        cells.multiplicity, cells.repeats = cells.array(f"({parts[0].multiplicity})::DOUBLE"), parts[0].repeats
    return cells


def _one_table(workspace: Workspace, parts: Sequence[RawTable], source: str) -> tuple[str, dict[str, StoredColumn]]:
    """A column whose type differs between files becomes text, which loses nothing. One that a file lacks is empty."""
    spellings = {fold(heading): heading for part in reversed(parts) for heading in part.others}
    each = [_columns_of(workspace, part, spellings) for part in parts]
    if len(parts) == 1:
        return parts[0].relation, each[0]
    columns = {}
    for position, name in enumerate(dict.fromkeys(name for found in each for name in found)):
        held = [found[name] for found in each if name in found]
        kind = held[0].kind if len({column.kind for column in held}) == 1 else "VARCHAR"
        columns[name] = StoredColumn(f"c{position}", kind, _shared_labels(held, name, source))
    table = workspace.store(f"SELECT {', '.join(f'NULL::{c.kind} AS {c.sql}' for c in columns.values())} LIMIT 0")
    for part, found in zip(parts, each, strict=True):
        cells = (_as_kind(found.get(name), column.kind) for name, column in columns.items())
        workspace.db.execute(f"INSERT INTO {table} SELECT {', '.join(cells)} FROM {part.relation}")
        workspace.db.execute(f"DROP TABLE {part.relation}")
    return table, columns


def _columns_of(workspace: Workspace, part: RawTable, spellings: Mapping[str, str]) -> dict[str, StoredColumn]:
    others = {spellings[fold(heading)]: (heading, sql) for heading, sql in part.others.items()}
    named = {name: (name, sql) for name, sql in part.columns.items()}
    cells = named | {name: other for name, other in others.items() if name not in named}
    if not cells:
        return {}
    kinds = workspace.db.sql(f"SELECT {', '.join(sql for _, sql in cells.values())} FROM {part.relation}").types
    return {
        name: StoredColumn(sql, str(kind), part.value_labels.get(own_name, {}))
        for (name, (own_name, sql)), kind in zip(cells.items(), kinds, strict=True)
    }


def _as_kind(column: StoredColumn | None, kind: str) -> str:
    if column is None:
        return "NULL"
    return column.sql if column.kind == kind else as_text(column.sql, column.kind)


def _shared_labels(held: Sequence[StoredColumn], name: str, source: str) -> dict[str, str]:
    labels = {code: label for column in held for code, label in column.value_labels.items()}
    if any(fold(labels[code]) != fold(label) for column in held for code, label in column.value_labels.items()):
        raise DataError(f"{source}: the files label one code of column {quoted(name)} differently. Code them alike.")
    return labels


def _rows_where(cells: Cells, condition: str) -> RowNumbers:
    return cells.workspace.arrays(f"SELECT rowid FROM {cells.table} WHERE {condition}")[0]


def _is_blank(text: str) -> str:
    """Most cells are settled by their first byte, far sooner than they are trimmed."""
    return f"({text} IS NULL OR {text} < '!' OR {text} > '~') AND coalesce(trim({text}), '') = ''"


def _empty_rows(cells: Cells, parts: Sequence[RawTable], starts: Sequence[int]) -> RowNumbers:
    """The other columns are only read if some row is empty in those in use."""
    tests = (
        _is_blank(f"({column.sql})") if column.kind == "VARCHAR" else f"({column.sql}) IS NULL"
        for column in cells.columns.values()
    )
    rows = _rows_where(cells, " AND ".join(tests) or "true")
    part_of = np.searchsorted(starts, rows, side="right") - 1
    empty = np.zeros(len(rows), bool)
    for part in np.unique(part_of):
        if find := parts[part].empty_rows:
            empty[part_of == part] = find()[rows[part_of == part] - starts[part]]
    return rows[empty]


def _repeated_headers(cells: Cells, first: RawTable) -> RowNumbers:
    """As joining files end to end leaves them. Names that are also values, such as 0 and 1, make no header."""
    header = {name: heading for name, heading in first.header.items() if name in cells.columns}
    if all(fold(heading).isdigit() for heading in header.values()):
        return np.empty(0, np.intp)
    texts = {name: f"lower(trim({cells.text(name)}))" for name in header}
    headings = ", ".join(literal(heading) for heading in first.headings if fold(heading))
    known = cells.workspace.store(f"SELECT lower(trim(unnest([{headings}])))")
    tests = [f"{text} IN (FROM {known})" for text in texts.values()]
    # A cell that starts with a digit is passed over unread, unless a heading does so too.
    digits_too = any(fold(heading)[:1].isdigit() for heading in first.headings)
    worded = [f"({digits_too} OR {cells.text(name)} < '0' OR {cells.text(name)} >= ':')" for name in header]
    if not all(map(cells.anywhere, [*worded, *tests])):
        return np.empty(0, np.intp)
    rows = _rows_where(cells, " AND ".join(tests))
    if not len(rows):
        return rows
    in_place = [f"{text} = lower(trim({literal(header[name])}))" for name, text in texts.items()]
    repeats = _rows_where(cells, " AND ".join(in_place))
    # Labels may be column names too, but then they are in most rows, not in one for each file.
    if len(moved := np.setdiff1d(rows, repeats)) and 2 * len(rows) < cells.size and not _has_labels_of(cells, tests):
        raise DataError(
            f"{cells.place(int(moved[0]))}: the column names come again in another order, so the rows below would "
            "be misread. Keep the parts as separate files, and name them with a pattern such as parts/*.csv."
        )
    return np.empty(0, np.intp) if len(repeats) and _has_labels_of(cells, in_place) else repeats


def _has_labels_of(cells: Cells, tests: Sequence[str]) -> bool:
    """Whether each of the tests also holds in some row where the others do not."""
    return all(cells.anywhere(f"{test} AND NOT ({' AND '.join(tests)})") for test in tests)


def _without_rows(cells: Cells, rows: RowNumbers) -> Cells:
    if not len(rows):
        return cells
    workspace = cells.workspace
    whole, dropped = workspace.changeable(cells.table), workspace.store_columns({"row": rows})
    workspace.db.execute(f"DELETE FROM {whole} WHERE rowid IN (FROM {dropped})")
    table = workspace.store(f"FROM {whole}")
    workspace.db.execute(f"DROP TABLE {whole}")
    origin = np.delete(np.arange(cells.size), rows)
    return replace(cells, table=table, row_place=lambda row: cells.place(int(origin[row])))
