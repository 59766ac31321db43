"""The feed's whole history, in as little detail as the checks need."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.accounting.truth import read_truth
from evalreport.data.cases import UNKNOWN, Grouping, Status
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.classes import Classes
from evalreport.data.casting.groups import banded, grouped, read_group_labels
from evalreport.data.casting.labels import seen_labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.outputs import read_model
from evalreport.data.characteristics.casting import read_values
from evalreport.data.characteristics.extracts import Bins, Detail, Extract, Extracts
from evalreport.data.characteristics.records import Entries, Feed, Outputs, Stream
from evalreport.data.characteristics.values import Codes, Floats, edges_of, in_order, significant
from evalreport.data.columns import is_worked_out, missing_codes, numeric_columns, uses
from evalreport.settings import limit, setting
from evalreport.spec.model import Factor, Spec
from evalreport.spec.names import tidy
from evalreport.spec.rules.checks import checks_run, why_not
from evalreport.spec.sections.classes import Measured, bounds_of
from evalreport.value_class import value_class

_FEWEST_OPENING_DAYS = 4
_MOST_DAYS = 20 * 366
_NOT_IN_THE_FEED = -1


@value_class
class Dated:
    """The rows of the table of cases, as the feed has them."""

    first: date
    day: Codes  # from 0, or _NOT_IN_THE_FEED
    each_count: Floats | None
    volume: Floats

    @classmethod
    def of(cls, days: NDArray[np.datetime64], inside: Mask, each_count: Floats | None, sizes: Floats | None) -> "Dated":
        """A stray date, such as 1 January 1970, does not open the feed: its first weeks have rows on several days."""
        dated = inside & ~np.isnat(days)
        earliest = days[dated].min()
        numbers = np.where(dated, (days - earliest).astype(np.int64), _NOT_IN_THE_FEED)
        with_rows = np.flatnonzero(np.bincount(numbers[dated]))
        following = np.searchsorted(with_rows, with_rows + setting("checks")["first_days"]) - np.arange(len(with_rows))
        start = int(with_rows[(following >= _FEWEST_OPENING_DAYS).argmax()])
        kept = (numbers >= start) & (numbers < start + _MOST_DAYS)
        day = np.where(kept, numbers - start, _NOT_IN_THE_FEED).astype(np.int32)
        volume = np.bincount(day[kept], None if sizes is None else sizes[kept]).astype(float)
        return cls(earliest.item() + timedelta(start), day, each_count, volume)


@value_class
class _Part:
    extract: Extract
    cells: Cells
    rows: Mask  # those of the cells that are entries
    entries: Entries
    sizes: Floats | None  # of all the cells' rows


class FeedReader:
    def __init__(self, spec: Spec, extracts: Extracts, dated: Dated) -> None:
        self._spec, self._extracts, self._cuts, self._dated = spec, extracts, extracts.cuts, dated
        self._site: Factor | None = None
        self._entries_of_the_table: dict[tuple[object, ...], tuple[Mask, Entries, Floats | None]] = {}

    def feed(self, classes: Classes) -> Feed:
        spec, run = self._spec, set(checks_run(self._spec))
        factors = {factor.column: factor for entry in reversed(spec.subgroups) for factor in entry}
        columns = dict.fromkeys(factor.column for entry in spec.subgroups for factor in entry)
        groups = {column: self._volumes(factors[column]) for column in columns}
        if (first := next(iter(columns), None)) and 1 < len(groups[first]) <= setting("checks")["most_sites"]:
            self._site = factors[first]
        version = spec.model.version_column if "version" in run else None
        watches_outputs = run & {"missing", "outputs", "outcomes"} and not why_not(spec, "outputs")
        return Feed(
            first=self._dated.first,
            volume=self._dated.volume,
            groups=groups,
            site_column=self._site.column if self._site else None,
            version=self._version(version) if version else None,
            outputs=self._outputs(classes, "outcomes" in run) if watches_outputs else None,
            columns={column: self._column(column) for column in spec.characteristics if run & {"missing", "shift"}},
        )

    def _volumes(self, factor: Factor) -> dict[str, Floats]:
        part, days = self._part({factor.column: _detail_of(factor)}), len(self._dated.volume)
        grouping = lenient_grouping(part.cells, factor, part.rows, part.sizes)
        if len(grouping.labels) > limit("groups_in_subgroup"):
            return {}
        keys = grouping.codes[part.rows].astype(np.int64) * days + part.entries.day
        counts = np.bincount(keys, part.entries.cases, len(grouping.labels) * days).astype(float)
        return dict(zip(grouping.labels, counts.reshape(-1, days), strict=True))

    def _version(self, column: str) -> Stream:
        part = self._part({column: "exact"})
        return Stream(part.entries, part.extract.values(self._spec, column, as_words=True).take(part.rows))

    def _column(self, column: str) -> Stream:
        edges = None
        if column not in self._cuts:
            early = self._part({column: "significant"}, first_weeks=True)
            values = early.extract.values(self._spec, column).take(early.rows)
            if values.is_numeric(early.entries.cases):
                edges = self._edges(values.numbers, early.entries.cases)
        cuts = self._cuts.get(column, () if edges is None else edges.tolist())
        part = self._part({column: Bins(cuts, rounded=True) if cuts else "significant"})
        return Stream(part.entries, part.extract.values(self._spec, column).take(part.rows), edges)

    def _outputs(self, classes: Classes, with_truth: bool) -> Outputs:
        spec, model, edges = self._spec, self._spec.model, None
        turn, cuts = -1 if model.direction == "lower" else 1, list(self._cuts.get(None, ()))
        columns = [use.column for use in uses(spec) if use.model is model]
        detail: Detail = "largest" if model.probabilities else "exact"
        if model.gives_scores and not spec.baseline:
            early = self._part(
                dict.fromkeys(columns, "exact" if is_worked_out(model) else "significant"), first_weeks=True
            )
            scores, answered = self._scores(early, classes)
            edges = self._edges(np.where(answered, turn * significant(scores), np.nan), early.entries.cases)
            cuts += (turn * edges).tolist()
        if model.gives_scores and not (model.order or model.of):
            detail = _in_cells(cuts, spec)
        wanted: dict[str, Detail] = dict.fromkeys(columns, detail)
        if with_truth:
            bounds = list(bounds_of(spec.positive_class).values()) if isinstance(spec.positive_class, Measured) else []
            wanted |= dict.fromkeys(spec.data.truth_columns, Bins(bounds) if bounds else "exact")
        part = self._part(wanted)
        values, answered = self._scores(part, classes)
        truth = None
        if with_truth:
            read = read_truth(spec, self._numbers(part.cells))
            truth = np.where(read.missing, UNKNOWN, classes.of(read.labels))[part.rows]
        return Outputs(part.entries, turn * values, answered, truth, edges)

    def _scores(self, part: _Part, classes: Classes) -> tuple[NDArray[Any], Mask]:
        output = read_model(self._spec, self._spec.model, self._numbers(part.cells)).output(classes, part.rows)
        values = output.values if output.values.ndim == 1 else output.values.argmax(axis=1)
        answered = np.isfinite(values)
        return values, answered if output.status is None else answered & (output.status == Status.ANSWERED)

    def _numbers(self, cells: Cells) -> NumberReader:
        """Rows inside the window have been judged already, and no other stops the run."""
        cells.judged = np.zeros(cells.size, bool)
        return NumberReader(cells, [column for column in numeric_columns(self._spec) if column in cells.columns])

    def _edges(self, numbers: Floats, cases: Floats | None) -> Floats:
        ordered, mass = in_order(numbers, cases)
        total = len(ordered) if mass is None else mass.sum()
        return edges_of(ordered, mass, total, self._spec.min_group_size) if total else np.empty(0)

    def _part(self, wanted: Mapping[str, Detail], *, first_weeks: bool = False) -> _Part:
        """With each entry's site, once that is chosen."""
        dated, site = self._dated, None if first_weeks else self._site
        days = setting("checks")["first_days"] if first_weeks else len(dated.volume)
        if site:
            wanted = {**wanted, site.column: "exact" if site.column in wanted else _detail_of(site)}
        extract = self._extracts.by_day(self._spec, wanted, dated.first + timedelta(days - 1) if first_weeks else None)
        cells = extract.cells.without({column: missing_codes(self._spec, column) for column in wanted})
        if extract.rows is not None or (site, days) not in self._entries_of_the_table:
            at = slice(None) if extract.rows is None else extract.rows
            day, sizes = dated.day[at], None if dated.each_count is None else dated.each_count[at]
            if cells.multiplicity is not None:
                sizes = cells.multiplicity * (1 if sizes is None else sizes)
            rows = (day != _NOT_IN_THE_FEED) & (day < days)
            sites = (
                lenient_grouping(cells, site, rows, sizes).codes[rows]
                if site
                else np.zeros(np.count_nonzero(rows), np.int8)
            )
            entries = Entries(day[rows], sites, None if sizes is None else sizes[rows])
            self._entries_of_the_table[site, days] = rows, entries, sizes
        return _Part(extract, cells, *self._entries_of_the_table[site, days])


def _detail_of(factor: Factor) -> Detail:
    return Bins(factor.cuts) if factor.cuts else "exact"


def _in_cells(cuts: list[float], spec: Spec) -> Detail:
    """Edges of the scores as edges of the cells that hold them, with room for the rounding error of the conversion."""
    if spec.model.scale is None:
        return Bins(cuts)
    if spec.data.round_scores is not None:
        return "exact"
    inner = np.clip(cuts, 1e-300, 1 - 1e-16)
    edges = inner * 100 if spec.model.scale == "percent" else np.log(inner / (1 - inner))
    return Bins([*(edges - 1e-9), *(edges + 1e-9)])


def lenient_grouping(cells: Cells, factor: Factor, rows: Mask, sizes: Floats | None) -> Grouping:
    """As the subgroup's, but a bad cell is missing."""
    if factor.cuts:
        return banded(read_values(cells, factor.column).numbers, sorted(factor.cuts), rows)
    labels = read_group_labels(cells, factor.column)
    return grouped(labels, seen_labels(labels.tally(rows, sizes), tidy))
