"""The figures of each day, week or month. Rows whose outcome is not due count only where no truth is needed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evalreport.analysis.estimates import estimates_of
from evalreport.analysis.figures import MAIN, Found, figures_of
from evalreport.analysis.groups.census import Census, Tally, census_of, people_in
from evalreport.analysis.groups.divided import Divided, Slices, populations
from evalreport.analysis.groups.pooling import pooled
from evalreport.analysis.sample import Sample, joined, sample_of
from evalreport.analysis.selection import period_metrics
from evalreport.analysis.setting import Setting
from evalreport.analysis.stability import stability
from evalreport.analysis.tables import tables_of
from evalreport.data.cases import UNKNOWN, Cases, Columns, Status
from evalreport.errors import DataError
from evalreport.results.estimates import Estimate
from evalreport.results.groups import Period
from evalreport.results.models import Baseline
from evalreport.settings import limit
from evalreport.stats.design import Codes, Mask
from evalreport.stats.registry import METRICS

_FIRST_MONDAY = np.datetime64("1969-12-29")
_NO_DAYS = np.array([], dtype="datetime64[D]")


class _Periods(NamedTuple):
    starts: NDArray[np.datetime64]  # of every step from the earliest to the latest
    first: Codes  # for each step, the one that its period starts with, and is known by
    of_due: Codes
    of_left_out: Codes  # -1 for a row that is in no period
    of_waiting: Codes
    have_enough: bool  # people, for any figure


def periods_of_rows(cases: Cases, divided: Divided, setting: Setting) -> Codes:
    """For each analysed row, a code for the printed period that it is in."""
    return _joined_periods(cases, divided, setting, _waiting(cases, setting)).of_due


def trend_figures(
    cases: Cases, divided: Divided, setting: Setting, baseline: Baseline | None
) -> tuple[list[Period], list[Estimate]]:
    spec, sample = setting.spec, divided.sample
    if spec.trend is None:
        return [], []
    waiting = _waiting(cases, setting)
    starts, first, of_due, of_left_out, of_waiting, have_enough = _joined_periods(cases, divided, setting, waiting)
    dues = Slices(sample, of_due, of_left_out)
    wholes = Slices(joined(sample, waiting), np.concatenate([of_due, of_waiting]), of_due[:0]) if waiting else dues
    metrics = [metric for metric in period_metrics(spec) if metric.name != "alert_rate"]
    periods, estimates = [], []
    for code, steps in zip(*np.unique(first, return_counts=True), strict=True):
        due, (start, *later) = dues.of(code), starts[code : code + steps].tolist()
        whole = wholes.of(code) if waiting else due
        found = list(figures_of(due, setting, metrics)) if have_enough and due.design.rows else []
        if have_enough and whole.design.rows:
            found += [*_alert_rates(whole, setting), *stability(whole, setting, baseline)]
        estimates += estimates_of(found, setting, period=start)
        size, events = whole.design.cases(), setting.kind.events(due)
        periods.append(Period(start=start, size=size, due=due.design.cases(), events=events, includes=tuple(later)))
    return periods, estimates


def _joined_periods(cases: Cases, divided: Divided, setting: Setting, waiting: Sample | None) -> _Periods:
    spec, sample = setting.spec, divided.sample
    assert spec.trend
    unscored = cases.left_out.truth != UNKNOWN if cases.left_out else np.zeros(0, bool)
    days = [
        _days(cases.columns),
        _days(cases.left_out.columns if cases.left_out else None)[unscored],
        _days(cases.not_yet_due if waiting else None),
    ]
    undated = np.isnat(days[1])
    days[1] = np.where(undated, days[0].min(), days[1])  # for the census; they are in no period
    starts, codes = _periods(np.concatenate(days), spec.trend, len(setting.classes))
    tally = Tally(_census(sample, waiting, spec.min_group_size), codes, len(starts))
    earlier = [breakdown.division.part_of_row for breakdown in divided.breakdowns]
    parts = pooled(tally, in_order=len(starts), earlier=earlier)
    # A period is known by its first step, and takes in the empty ones between its own.
    first = np.arange(len(starts))
    for part in parts or [[0, len(starts) - 1]]:
        first[part[0] : part[-1] + 1] = part[0]
    of_due, of_unscored, of_waiting = np.split(first[codes], np.cumsum([len(each) for each in days[:2]]))
    of_left_out = np.full(len(unscored), -1)
    of_left_out[unscored] = np.where(undated, -1, of_unscored)
    return _Periods(starts, first, of_due, of_left_out, of_waiting, bool(parts))


def _days(columns: Columns | None) -> NDArray[np.datetime64]:
    return _NO_DAYS if columns is None or columns.day is None else columns.day


def _waiting(cases: Cases, setting: Setting) -> Sample | None:
    """The rows not yet due, unless so few that a period's alerts, less its due rows', would give theirs away."""
    if not cases.not_yet_due:
        return None
    waiting = sample_of(setting.spec, np.zeros(cases.not_yet_due.size, np.int8), cases.not_yet_due)
    design = waiting.design.take(waiting.answered_rows(MAIN))
    return None if 0 < people_in(design) < setting.spec.min_group_size else waiting


def _census(sample: Sample, waiting: Sample | None, fewest: int) -> Census:
    due = sample.with_unscored
    if waiting is None:
        return census_of(due.design, fewest, populations(sample))
    everyone = joined(due, waiting)
    is_waiting: Mask = np.arange(everyone.design.rows) >= due.design.rows
    subsets = [np.pad(rows, (0, waiting.design.rows)) for rows in populations(sample)]
    subsets += [~is_waiting, is_waiting & everyone.having(MAIN, Status.ANSWERED)]
    return census_of(everyone.design, fewest, subsets)


def _alert_rates(sample: Sample, setting: Setting) -> Iterator[Found]:
    if not setting.makes_calls:
        return
    metric = METRICS["alert_rate"]
    # The truth is set aside, so that the interval is the same before and after the outcomes arrive.
    tables = tables_of(replace(sample.as_drawn, truth=np.zeros_like(sample.truth)), setting, [MAIN])
    for index, class_ in setting.kind.positives(setting):
        yield Found(MAIN, metric.name, tables.figure(MAIN, metric, tables.cells(MAIN, index)), class_)


def _periods(days: NDArray[np.datetime64], unit: str, classes: int) -> tuple[NDArray[np.datetime64], Codes]:
    """The first day of every period from the earliest to the latest, and each row's place among them."""
    if unit == "month":
        numbers = days.astype("datetime64[M]").astype(np.int64)
    else:
        numbers = (days - _FIRST_MONDAY).astype(np.int64) // (7 if unit == "week" else 1)
    every = np.arange(numbers.min(), numbers.max() + 1)
    if len(every) > (most := min(limit("periods_in_trend"), limit("tables_in_breakdown") // classes)):
        raise DataError(
            f"trend: from {days.min()} to {days.max()} there are {len(every):,} {unit}s; with {classes} classes the "
            f"limit is {most:,}. Check those dates, use a longer period, or set `data.last`."
        )
    if unit == "month":
        return every.astype("datetime64[M]").astype("datetime64[D]"), numbers - every[0]
    return _FIRST_MONDAY + every * (7 if unit == "week" else 1), numbers - every[0]
