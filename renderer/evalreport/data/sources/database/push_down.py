"""The share of the work that a grouping engine does: what it sends, what it sets aside, and what it only counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from evalreport.column_names import could_be_an_identifier
from evalreport.data.accounting.window import last_due
from evalreport.data.building.where import empty_keys
from evalreport.data.columns import BAND, DESCRIPTION, GROUP, ID, SCORE, TIME, Use, missing_codes, uses
from evalreport.data.sources.database.allowance import Allowance
from evalreport.data.sources.database.conditions import (
    LABEL_TYPES,
    MOST_LABELS,
    NUMBER_TYPES,
    as_verdict,
    beyond_bounds,
    days_within,
    failing_labels,
    is_plain_number,
)
from evalreport.data.sources.database.connection import Database
from evalreport.data.sources.database.engines.base import GroupingEngine, SqlType
from evalreport.data.sources.database.extracts import Deferred
from evalreport.data.sources.database.query_text import Query
from evalreport.data.sources.database.reduction import DayRange, Term, as_double, grouping, outside, reduced, rows_of
from evalreport.data.sources.database.signs import identifier, training_mark
from evalreport.data.sources.selection import Selection
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key


class PushDown:
    """Identifiers would make each row its own group, so the engine counts their repeats and does not send them."""

    def __init__(
        self,
        specs: Sequence[Spec],
        database: Database,
        engine: GroupingEngine,
        query: Query,
        selection: Selection,
        terms: Mapping[str, Term],
        days: DayRange,
    ) -> None:
        self._specs, self._data, self._days = specs, specs[0].data, days
        self._database, self._engine, self._query = database, engine, query
        self._whole, self._unreduced, others, data = selection, terms, {}, self._data
        self._uses = [use for spec in specs for use in uses(spec) if use.purpose is not DESCRIPTION]
        columns = {use.column: selection.columns[use.column] for use in self._uses}
        self._identifiers: dict[str, Term] = {}
        if data.id and self._has_one_use(data.id, selection):
            self._identifiers[data.id] = terms[f"c{columns.pop(data.id)[0]}"]
        self.terms = {f"c{at}": reduced(terms[f"c{at}"], engine, data) for found in columns.values() for at in found}
        for heading, at in selection.others.items():
            term = terms[f"c{at}"]
            if not could_be_an_identifier(heading):
                mark = training_mark(term.sql, heading, engine)
                others[heading], self.terms[f"c{at}"] = at, replace(term, sql=mark, type=SqlType.TEXT)
            elif data.cluster:  # each cluster has its own rows already
                others[heading], self.terms[f"c{at}"] = at, reduced(term, engine, data)
            elif not data.count:
                self._identifiers[heading] = term
        self.selection = replace(selection, columns=columns, others=others)
        self._empty: list[str | None] = []  # SQL for rows that fail `where` for a missing value
        self._failing = [test for column in data.where for test in self._push(column, terms)]
        is_described = any(use.purpose is DESCRIPTION for spec in specs for use in uses(spec))
        self._case_keys = dict(self._keys_of_a_case()) if is_described else {}
        self.terms |= self._case_keys

    def statement(self) -> str:
        """A verdict must survive putting back the rows that `where` could not decide, so those come whole."""
        left_out = self._left_out(self._days, if_empty=not any(spec.acceptance for spec in self._specs))
        return grouping(self.terms, self._query, " OR ".join(left_out) or None)

    def plan(self) -> Deferred:
        return Deferred(
            self._engine,
            self._query,
            self._whole,
            self._unreduced,
            day_keys={name: term for name, term in self.terms.items() if term.allowance.needed_in_every_row},
            case_keys=self._case_keys,
            time=self._data.time and self._name(self._data.time),
            left_out=" OR ".join(self._left_out(self._days)) or None,
        )

    def repeats(self) -> dict[str, tuple[int, int]]:
        """As RawTable.repeats: data.id among the rows that are looked at, and the others among those analysed."""
        if not self._identifiers:
            return {}
        terms, counts = dict(self.terms), []
        for at, (heading, term) in enumerate(self._identifiers.items()):
            terms[f"i{at}"] = replace(term, sql=identifier(term.sql, self._engine))
            left_out = self._left_out(self._days) if heading == self._data.id else self._not_analysed()
            kept = f"CASE WHEN {' OR '.join(left_out)} THEN NULL ELSE i{at} END" if left_out else f"i{at}"
            counts += [f"COUNT({kept})", f"COUNT({kept}) - COUNT(DISTINCT {kept})"]
        statement = f"SELECT {', '.join(counts)} FROM {rows_of(terms, self._query)}"
        [[row]] = self._database.batches(self._query.statement(statement))
        return {heading: (int(row[2 * at]), int(row[2 * at + 1])) for at, heading in enumerate(self._identifiers)}

    def _keys_of_a_case(self) -> Iterator[tuple[str, Term]]:
        """What decides whether a row is analysed, and as what. Of a score, or a day with no window, that it has one."""
        main = [spec.model for spec in self._specs]
        deciding: dict[str, list[Use]] = {}
        for use in self._uses:
            if use.purpose not in (GROUP, BAND, ID) and (use.model is None or use.model in main):
                deciding.setdefault(self._name(use.column), []).append(use)
        for name, own in deciding.items():
            term, purposes = self.terms[name], {use.purpose for use in own}
            if purposes == {SCORE} and term.type in NUMBER_TYPES:
                is_plain = is_plain_number(term, self._engine, self._specs, [use.column for use in own])
                untyped = term.type is SqlType.UNTYPED
                sql = (
                    f"CASE WHEN {is_plain} THEN 1e300 ELSE {term.sql if untyped else as_double(term, self._engine)} END"
                )
                yield f"has_{name}", Term(sql, term.type if untyped else SqlType.DOUBLE, Allowance())
            elif purposes == {TIME} and term.type is SqlType.DATE and self._days == (None, None):
                yield f"has_{name}", Term(f"CASE WHEN {term.sql} IS NOT NULL THEN 1 END", SqlType.WHOLE, Allowance())
            else:
                yield name, term

    def _name(self, column: str) -> str:
        return f"c{self.selection.columns[column][0]}"

    def _has_one_use(self, column: str, selection: Selection) -> bool:
        """And is one whole column, which the spec calls by no other name."""
        names = [name for name, found in selection.columns.items() if found == selection.columns[column]]
        purposes = {use.purpose for use in self._uses if use.column in names}
        return len(names) == len(purposes) == len(selection.columns[column]) == 1 and column not in selection.items

    def _push(self, column: str, unreduced: Mapping[str, Term]) -> Iterator[str | None]:
        """SQL for rows that fail the column's condition."""
        name, condition, engine = self._name(column), self._data.where[column], self._engine
        self._empty.append(f"{name} IS NULL")
        codes = missing_codes(self._specs[0], column)
        if column in self.selection.items:
            return
        by_label = condition.values or condition.not_
        if by_label and self.terms[name].type in LABEL_TYPES:
            distinct = f"SELECT DISTINCT {name} FROM {rows_of(self.terms, self._query)} LIMIT {MOST_LABELS}"
            found = [label for batch in self._database.batches(self._query.statement(distinct)) for (label,) in batch]
            missing = empty_keys(condition) | set(map(class_key, codes))
            empty = [label for label in found if class_key(str(label)) in missing]
            self._empty.append(failing_labels(name, empty, condition))
            yield failing_labels(name, (label for label in found if label not in empty), condition)
        if not condition.is_numeric:
            yield outside(name, self.terms[name], self._data, days_within(condition))
        elif unreduced[name].type in NUMBER_TYPES:
            if self._has_one_use(column, self.selection) and not by_label and not codes:
                self.terms[name] = as_verdict(unreduced[name], condition, engine)
            term = replace(self.terms[name], sql=name)
            beyond = beyond_bounds(term, condition, engine)
            self._empty.append(beyond if codes else None)
            yield f"{beyond} AND {is_plain_number(term, engine, self._specs, [column])}" if codes else beyond

    def _left_out(self, days: DayRange, *, if_empty: bool = True) -> list[str]:
        time = self._data.time and self._name(self._data.time)
        tests = (time and outside(time, self.terms[time], self._data, days), *self._failing, *(self._empty * if_empty))
        return [f"({test})" for test in tests if test]

    def _not_analysed(self) -> list[str]:
        first, last = self._days
        needed = [
            {
                use.column
                for use in uses(spec)
                if use.column == spec.data.truth or use.purpose.field or use.model == spec.model
            }
            for spec in self._specs
        ]
        missing = (f"{self._name(name)} IS NULL" for name in sorted(set.intersection(*needed)))
        return [*self._left_out((first, last and last_due(self._data, last))), *missing]
