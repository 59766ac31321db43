"""The characteristics and the feed's history, counted by the engine one column at a time.

In the statement for the cases they would make every row its own group. So each has a statement of its own, which
repeats those of the cases' columns that decide how a row counts. By them, its rows are matched with the cases'.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path

from evalreport.data.building.stacking import stacked
from evalreport.data.casting.cells import Cells
from evalreport.data.characteristics.extracts import Bins, Cuts, Detail, Extract, Extracts
from evalreport.data.characteristics.values import DECIMALS
from evalreport.data.sources.database.allowance import Allowance
from evalreport.data.sources.database.conditions import NUMBER_TYPES, double, is_plain_number
from evalreport.data.sources.database.connection import Database, open_database
from evalreport.data.sources.database.engines.base import GroupingEngine, SqlType
from evalreport.data.sources.database.query_text import Query
from evalreport.data.sources.database.reduction import Term, as_double, outside, reduced, rows_of
from evalreport.data.sources.database.staging import PLACE, stage
from evalreport.data.sources.selection import Selection
from evalreport.spec.model import Spec
from evalreport.value_class import value_class

Terms = Mapping[str, Term]
_OFFSETS = ("mean_offset", "mean_square")
_MOST_RIVALS = 30  # of `probabilities`; the statement grows with their square


@value_class
class Deferred:
    """What the statement for the cases left for later."""

    engine: GroupingEngine
    query: Query
    selection: Selection  # with every column in use
    values: Terms  # of each of those, as it is
    day_keys: Terms  # the terms of the cases' statement that give a row its day and its count
    case_keys: Terms  # and those that decide whether, and as what, it is analysed
    time: str | None  # the key for data.time
    left_out: str | None  # SQL, on the keys, for rows that are certainly not analysed


class QueryExtracts(Extracts):
    def __init__(self, cells: Cells, plan: Deferred, address: str, folder: Path, cuts: Cuts) -> None:
        super().__init__(cells)
        self._plan, self._engine, self._address, self._folder, self.cuts = plan, plan.engine, address, folder, cuts
        self._database: Database | None = None

    @contextmanager
    def connected(self) -> Iterator[None]:
        with open_database(self._address, self._folder) as self._database:
            yield

    def of_cases(self, spec: Spec, column: str, detail: Detail) -> Extract:
        return self._extract(spec, self._plan.case_keys, {column: detail}, self._plan.left_out)

    def by_day(self, spec: Spec, wanted: Mapping[str, Detail], until: date | None = None) -> Extract:
        keys, time = self._plan.day_keys, self._plan.time
        later = outside(time, keys[time], spec.data, (None, until)) if time and until else None
        return self._extract(spec, keys, wanted, later)

    def _extract(self, spec: Spec, keys: Terms, wanted: Mapping[str, Detail], unwanted: str | None) -> Extract:
        selection, workspace = self._plan.selection, self._cells.workspace
        columns = {name: selection.columns[name][:1] for name in wanted}
        details: dict[str, Detail] = {}
        for name, (at,) in columns.items():  # an item of a list, or a column with two names, is needed whole
            details[f"c{at}"] = "exact" if name in selection.items or f"c{at}" in details else wanted[name]
        sent, statement = self._statement(spec, keys, details, unwanted)
        assert self._database
        relation = stage(self._database.batches(self._plan.query.statement(statement)), sent, workspace)
        items = {name: item for name, item in selection.items.items() if name in columns}
        own = replace(selection, columns=columns, items=items, others={})
        table = own.table(workspace, self._matched(relation, keys), lambda _: PLACE)
        found = stacked(workspace, [replace(table, multiplicity="n")], self._cells.name)
        offsets = [found.array(f"coalesce({name}, 'nan')") for name in _OFFSETS if name in sent]
        return Extract(found, found.array("case_row"), (offsets[0], offsets[1]) if offsets else None)

    def _statement(
        self, spec: Spec, keys: Terms, details: Mapping[str, Detail], unwanted: str | None
    ) -> tuple[dict[str, Term], str]:
        """For a column c1, `vc1` is its value, `sc1` that rounded, and `gc1` and `oc1` are what it is grouped by."""
        values = {key: self._value(key, spec) for key in details}
        named = {key: replace(term, sql=f"v{key}") for key, term in values.items()}
        merged = {key: named[key] for key in details if details[key] != "exact" and named[key].type in NUMBER_TYPES}
        rows = rows_of({**keys, **{f"v{key}": term for key, term in values.items()}}, self._plan.query)
        rows += f" WHERE CASE WHEN {unwanted} THEN 1 ELSE 0 END = 0" if unwanted else ""
        rounded = "".join(f", {_significant(term, self._engine)} AS s{key}" for key, term in merged.items())
        cells = "".join(
            ", {} AS g{key}, {} AS o{key}".format(*self._cell(key, merged, details, spec), key=key) for key in merged
        )
        sent = {f"k{key}": replace(term, sql=key) for key, term in keys.items()} | named
        groups = [term.sql for name, term in sent.items() if name not in merged]
        for key, term in merged.items():
            groups += [f"g{key}", f"o{key}"]
            sent[key] = replace(term, sql=f"MAX({term.sql})")  # a value that is really there stands for the rest
            if details[key] == "largest":
                type_ = SqlType.UNTYPED if term.type is SqlType.UNTYPED else SqlType.DOUBLE
                sent[key] = replace(term, sql=f"COALESCE(g{key}, o{key})", type=type_)
            elif details == {key: "significant"}:
                offset = f"({as_double(term, self._engine)} - g{key})"
                for name, sql in zip(_OFFSETS, (offset, f"{offset} * {offset}"), strict=True):
                    sent[name] = Term(f"AVG({sql})", SqlType.DOUBLE, Allowance())
        return sent, (
            f"SELECT {', '.join(term.sql for term in sent.values())}, COUNT(*) "
            f"FROM (SELECT s.*{cells} FROM (SELECT r.*{rounded} FROM {rows}) s) e GROUP BY {', '.join(groups)}"
        )

    def _matched(self, relation: str, keys: Iterable[str]) -> str:
        """A row that has arrived since the cases were read, and matches none of them, is dropped."""
        cases = f"SELECT {', '.join(keys)}, min(rowid) AS case_row FROM {self._cells.table} GROUP BY ALL"
        same = " AND ".join(f"ours.k{key} IS NOT DISTINCT FROM cases.{key}" for key in keys)
        return self._cells.workspace.store(
            f"SELECT ours.*, case_row FROM {relation} ours JOIN ({cases}) cases ON {same}"
        )

    def _value(self, key: str, spec: Spec) -> Term:
        """Only the model's own scores are rounded, as they are among the cases."""
        term = self._plan.values[key]
        return reduced(replace(term, allowance=replace(term.allowance, to_its_day=False)), self._engine, spec.data)

    def _cell(self, key: str, merged: Terms, details: Mapping[str, Detail], spec: Spec) -> tuple[str, str]:
        """SQL for what the numbers that may be merged have in common; and for any other value, or a code."""
        engine, term, detail = self._engine, merged[key], details[key]
        number = as_double(term, engine)
        rivals = [as_double(merged[rival], engine) for rival in merged if details[rival] == "largest"]
        if isinstance(detail, Bins):
            cell = _bin(f"s{key}" if detail.rounded else number, detail.edges)
        elif detail == "significant":
            cell = f"s{key}"
        elif len(rivals) <= _MOST_RIVALS:
            cell = f"CASE WHEN {' AND '.join(f'{number} >= {rival}' for rival in rivals)} THEN 1e0 ELSE 0e0 END"
        else:
            cell = number
        names = [name for name, found in self._plan.selection.columns.items() if f"c{found[0]}" == key]
        is_plain = is_plain_number(term, engine, [spec], names)
        other = term.sql if term.type is SqlType.UNTYPED else number
        return f"CASE WHEN {is_plain} THEN {cell} END", f"CASE WHEN {is_plain} THEN NULL ELSE {other} END"


def _significant(term: Term, engine: GroupingEngine) -> str:
    """As values.significant."""
    number = as_double(term, engine)
    choices = " ".join(f"WHEN abs({number}) < {double(bound)} THEN 1e{decimals}" for bound, decimals in DECIMALS)
    scale = f"CAST(CASE {choices} ELSE 1e0 END AS {engine.double})"
    return f"CASE WHEN abs({number}) < 1e15 THEN floor({number} * {scale} + 5e-1) / {scale} ELSE {number} END"


def _bin(number: str, edges: Sequence[float]) -> str:
    """A number at an edge has a bin of its own, so the reader may put it on either side. It is found by halving."""
    ordered = sorted(set(map(float, edges)))

    def among(low: int, high: int) -> str:
        if low == high:
            return str(2 * low)
        middle = (low + high) // 2
        edge = double(ordered[middle])
        return (
            f"CASE WHEN {number} < {edge} THEN {among(low, middle)} WHEN {number} = {edge} THEN {2 * middle + 1} "
            f"ELSE {among(middle + 1, high)} END"
        )

    return among(0, len(ordered))
