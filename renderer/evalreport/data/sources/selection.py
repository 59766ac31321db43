"""From the columns that a reader stored, each as c<position>, to those that the spec names."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from evalreport.data.casting.cells import as_text, trimmed
from evalreport.data.casting.numbers import is_missing
from evalreport.data.sources.header import ITEM, Row, absent, positions_of
from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.workspace import Workspace
from evalreport.errors import DataError
from evalreport.spec.names import quoted, tidy
from evalreport.value_class import value_class


@value_class
class Selection:
    headings: Row
    columns: Mapping[str, Sequence[int]]  # several positions for a heading that is repeated
    items: Mapping[str, int]  # for a name such as p[1], the index into its column's lists
    others: Mapping[str, int]

    @property
    def used(self) -> list[int]:
        return sorted({position for found in self.columns.values() for position in found})

    @property
    def stored(self) -> list[int]:
        """Never empty, since rows cannot be counted without a column."""
        return sorted({*self.used, *self.others.values()}) or [0]

    @property
    def header(self) -> dict[str, str]:
        return {name: self.headings[found[0]] for name, found in self.columns.items() if name not in self.items}

    def table(self, workspace: Workspace, relation: str, place: Callable[[int], str]) -> RawTable:
        stored = workspace.db.table(relation)
        kinds = dict(zip(stored.columns, map(str, stored.types), strict=True))

        def first_place(condition: str) -> str | None:
            row = workspace.value(f"SELECT min(rowid) FROM {relation} WHERE {condition}")
            return None if row is None else place(row)

        columns = {}
        for name, (position, *copies) in self.columns.items():
            cell = columns[name] = f"c{position}"
            for copy in copies:
                ours, theirs = (trimmed(as_text(twin, kinds[twin])) for twin in (cell, f"c{copy}"))
                if differing := first_place(f"{ours} <> {theirs}"):
                    raise DataError(
                        f"{differing}: columns {position + 1} and {copy + 1} are both called {quoted(name)}, and their "
                        "cells differ. Rename one of them."
                    )
            if name in self.items:
                index, values = self.items[name], _as_list(cell, kinds[cell])
                columns[name] = f"({values})[{index + 1}]"
                if short := first_place(f"coalesce(len({values}), 0) <= {index} AND NOT {is_missing(f'{cell}::TEXT')}"):
                    raise DataError(
                        f"{short}: the cell in column {quoted(self.headings[position])} is not a list with an item "
                        f"{index}. Items count from 0, so the second of [0.1, 0.9] is [1]."
                    )
        others = {heading: f"c{position}" for heading, position in self.others.items()}
        return RawTable(relation, columns, place, headings=self.headings, others=others)


def select(headings: Row, wanted: Wanted, where: str) -> Selection:
    if not wanted.named:
        uses = Counter(headings)
        single = {
            heading: position for position, heading in enumerate(headings) if tidy(heading) and uses[heading] == 1
        }
        return Selection(headings, {name: [single[name]] for name in wanted.pick(list(single))}, {}, {})
    found = positions_of(headings, wanted.named)
    if any(name not in found for name in wanted.names):
        raise absent(headings, wanted.names, where)
    items = {
        name: int(item["index"])
        for name, positions in found.items()
        if (item := ITEM.fullmatch(name)) and not ITEM.fullmatch(headings[positions[0]])
    }
    used = {position for positions in found.values() for position in positions}
    others = {name: position for position, name in enumerate(headings) if position not in used and wanted.also(name)}
    return Selection(headings, found, items, others)


def _as_list(cell: str, kind: str) -> str:
    """SQL for a list, a Spark vector, or text such as [0.1, 0.9], [0.1 0.9] or {0.1,0.9}, as a list."""
    if kind.endswith("]"):
        return cell
    if kind.startswith("STRUCT") and all(part in kind for part in ("type", "size", "indices", "values")):
        sparse = f"[coalesce({cell}.values[list_position({cell}.indices, i)], 0) FOR i IN range({cell}.size)]"
        return f"if({cell}.type = 1, {cell}.values, {sparse})"
    inside = rf"nullif(trim(regexp_extract({cell}::VARCHAR, '^\s*[\[{{]([^\[\]]*)[\]}}]\s*$', 1)), '')"
    return rf"regexp_split_to_array({inside}, if(contains({cell}::VARCHAR, ';'), ';', '\s*,\s*|\s+'))"
