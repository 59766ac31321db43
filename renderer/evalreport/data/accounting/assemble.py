"""The one path from raw cells to Cases, whatever they were read from."""

from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.accounting.independence import refuse_repeated_id, repeated, training
from evalreport.data.accounting.ledger import Account
from evalreport.data.accounting.truth import Truth, read_truth
from evalreport.data.accounting.unscored import unscored_shares
from evalreport.data.accounting.window import NOT_YET_DUE, apply_window, check_age, days_kept
from evalreport.data.building.build import Built
from evalreport.data.building.where import Failure, failures, undecided
from evalreport.data.cases import UNKNOWN, Cases, Codes, Columns, Grouping, LeftOut, Status
from evalreport.data.casting.cells import Mask
from evalreport.data.casting.classes import Classes, FoundLabels, described
from evalreport.data.casting.groups import read_grouping
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.outputs import ModelCells, read_model, refuse_truth_as_output
from evalreport.data.casting.plain import Plain, read_plain
from evalreport.data.characteristics.read import Counted
from evalreport.data.columns import CLUSTER, COUNT, TIME, WEIGHT, Use, missing_codes, numeric_columns, uses
from evalreport.data.kinds import kind_of
from evalreport.results.data import ZERO_WEIGHT
from evalreport.spec.model import Factor, Spec

_UNDECIDED = (
    "the truth is missing: the readers tie, or none of them answered",
    "Name the column that settles such rows as `adjudicator` in data.truth, and fill it in",
)


class Assembly:
    """Reads each column for every row, decides which rows count, then keeps those."""

    def __init__(self, spec: Spec, built: Built, as_of: date) -> None:
        data, self._spec, self._as_of = spec.data, spec, as_of
        self._built, cells = built, built.cells
        refuse_truth_as_output(spec, cells)
        self._cells = cells = cells.without({use.column: missing_codes(spec, use.column) for use in uses(spec)})
        self._numbers = numbers = NumberReader(cells, numeric_columns(spec))
        failed = self._failures()
        self._account = account = Account(data, numbers)
        for reason, rows, _ in failed:
            account.exclude(rows, reason, even_if_none=True)
        self._undecided = undecided(failed, cells.size) if spec.acceptance else None
        self._inside = account.kept
        plain = {use.purpose: use for use in uses(spec) if use.purpose.field}
        self._time = read_plain(plain[TIME], numbers, data, as_of) if TIME in plain else None
        self._not_due = np.zeros(cells.size, bool)
        if self._time:
            self._not_due = apply_window(data, as_of, self._time.values, account, cells.name)
        cells.judged = account.kept
        refuse_repeated_id(data, cells)
        self._truth = self._read_truth()
        self._models = self._read_models()
        self._no_truth = self._truth.missing & ~self._not_due
        self._no_output = self._models[0].status == Status.MISSING
        self._plain = {purpose: self._read(use) for purpose, use in plain.items() if purpose is not TIME}
        if self._time:
            # Rows that keep coming with no output are a broken feed too.
            scored = cells.judged & ~self._no_output & ~self._time.missing
            check_age(self._time.values[scored], as_of, data.max_age, cells.name, "row with the model's output")

    def cases(self) -> Cases:
        spec, account, source = self._spec, self._account, self._built.source
        waiting, left_out = self._choose_rows()
        due, vote = self._cells.judged & ~self._not_due, self._truth.vote
        consensus = vote.consensus(due, account.cases) if vote else None
        ledger = replace(account.close(), joins=self._built.joins, consensus=consensus)
        analysed = account.kept
        found = self._labels(analysed, waiting, due)
        classes = kind_of(spec).classes(spec, found)
        arrays = self._arrays([analysed, waiting, left_out]) | {"readers": self._truth.of_readers(classes, due)}
        groups = {each: read_grouping(spec, self._numbers, each, analysed, account.sizes) for each in spec.factors}
        truth = classes.of(self._truth.labels)
        truth[self._no_truth] = UNKNOWN
        truth, arrays = kind_of(spec).outcomes(spec, found, truth, arrays, analysed)
        reading = (*source.reading, *self._cells.notes.items(), ("Labels", described(found.in_truth)))
        counted = Counted(self._inside, analysed, truth, arrays, self._cells.multiplicity)

        def columns(rows: Mask) -> Columns:
            return self._columns(classes, arrays, groups, rows)

        return Cases(
            classes=classes.names,
            truth=truth[analysed],
            columns=columns(analysed),
            ledger=ledger,
            source=replace(source, reading=reading),
            not_yet_due=columns(waiting) if waiting.any() else None,
            left_out=LeftOut(truth[left_out], columns(left_out)) if left_out.any() else None,
            lacking=self._lacking(truth, due & ~left_out & ~analysed, len(classes.names)),
            set_aside=self._set_aside(truth, due & ~analysed, classes, groups),
            unscored=unscored_shares(spec, self._built.unused, classes, self._as_of),
            repeated=repeated(spec, self._cells, analysed, arrays.get("cluster")),
            training=training(spec, self._cells, analysed, account),
            described=self._built.watcher.described(spec, counted),
            feed=self._built.watcher.feed(spec, counted, classes),
        )

    def _failures(self) -> list[Failure]:
        return failures(self._spec.data, self._numbers, self._as_of)

    def _read_truth(self) -> Truth:
        return read_truth(self._spec, self._numbers)

    def _read_models(self) -> list[ModelCells]:
        return [read_model(self._spec, model, self._numbers) for model in self._spec.models]

    def _read(self, use: Use) -> Plain:
        if use.purpose is COUNT and self._account.sizes is not None:
            return Plain(use, self._account.sizes, self._account.no_count)
        return read_plain(use, self._numbers, self._spec.data, self._as_of)

    def _choose_rows(self) -> tuple[Mask, Mask]:
        """Leaves the rows to analyse in the account. Returns those that await their outcome, and those of LeftOut."""
        spec, account = self._spec, self._account
        if WEIGHT in self._plain:
            account.exclude(self._plain[WEIGHT].values == 0, ZERO_WEIGHT)
        left_out = account.kept & ~self._not_due & (self._no_truth | self._no_output)
        if self._time:
            account.exclude_missing(self._time.missing, TIME.noun, [self._time.use.column])
        output = "prediction" if spec.model.kind == "prediction" else "score"
        wording = _UNDECIDED if self._truth.vote else ()
        account.exclude_missing(self._no_truth, "truth", spec.data.truth_columns, *wording)
        account.exclude_missing(self._no_output, output, [use.column for use in uses(spec) if use.model is spec.model])
        for purpose, plain in self._plain.items():
            account.exclude_missing(plain.missing, purpose.noun, [plain.use.column])
        waiting = account.kept & self._not_due
        account.exclude(waiting, NOT_YET_DUE)
        return waiting, left_out

    def _lacking(self, truth: Codes, dropped: Mask, classes: int) -> tuple[float, ...]:
        incomplete = [plain.missing for plain in (*self._plain.values(), self._time) if plain]
        rows = np.flatnonzero(dropped & np.logical_or.reduce(incomplete) & (truth >= 0) if incomplete else [])
        sizes = None if self._account.sizes is None else self._account.sizes[rows]
        return tuple(np.bincount(truth[rows], sizes, classes)[:classes].tolist())

    def _set_aside(
        self, truth: Codes, dropped: Mask, classes: Classes, groups: dict[Factor, Grouping]
    ) -> LeftOut | None:
        if self._undecided is None or not (rows := dropped | self._undecided).any():
            return None
        rows &= (truth >= 0) & ~self._no_output & ~self._not_due
        if self._time and (first := days_kept(self._spec.data, self._as_of)[0]):
            rows &= ~(self._time.values < np.datetime64(first))
        counts = {"count": self._account.sizes}
        return LeftOut(truth[rows], self._columns(classes, counts, groups, rows)) if rows.any() else None

    def _labels(self, analysed: Mask, waiting: Mask, due: Mask) -> FoundLabels:
        truth = self._truth.labels, analysed
        # A reader's slip could make a tie, so it is looked for in the excluded rows too.
        answers = [(labels, rows & due) for labels, rows in self._truth.answers] or [truth]
        predictions = [
            (model.labels, (analysed | waiting) & (model.status == Status.ANSWERED))
            for model in self._models
            if model.labels
        ]
        return FoundLabels(self._spec, self._cells, truth, [*answers, *predictions], self._account.sizes)

    def _arrays(self, parts: list[Mask]) -> dict[str, NDArray[Any] | None]:
        """By field of Columns. A database's grouping gives counts even where the spec has none."""
        read = self._plain | ({TIME: self._time} if self._time else {})
        arrays = {purpose: plain.values for purpose, plain in read.items()} | {COUNT: self._account.sizes}
        if WEIGHT in read and (unweighed := read[WEIGHT].missing).any():  # a left-out row counts at the usual weight
            arrays[WEIGHT] = np.where(unweighed, read[WEIGHT].values[parts[0]].mean(), read[WEIGHT].values)
        if CLUSTER in read:
            arrays[CLUSTER] = _renumbered(read[CLUSTER].values, parts)
        return {str(purpose.field): array for purpose, array in arrays.items()}

    def _columns(self, classes: Classes, arrays: dict[str, Any], groups: dict[Factor, Grouping], rows: Mask) -> Columns:
        outputs = tuple(model.output(classes, rows) for model in self._models)
        return replace(Columns.of((), groups, arrays).take(rows), outputs=outputs)


def _renumbered(cluster: Codes, parts: list[Mask]) -> Codes:
    """From 0 with no gaps: the first part's clusters, then those that are new in each later part."""
    turn = np.full(int(cluster.max()) + 1, len(parts), np.int8)
    for position, rows in reversed(list(enumerate(parts))):
        turn[cluster[rows]] = position
    numbers = np.empty(len(turn), np.int32)
    numbers[np.argsort(turn, kind="stable")] = np.arange(len(turn))
    return numbers[cluster]
