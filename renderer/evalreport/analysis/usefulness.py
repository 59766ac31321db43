"""The main two-class model in use: at other thresholds, cost ratios and prevalences, and in whole numbers."""

from collections.abc import Iterator
from math import floor, isclose, isfinite

import numpy as np

from evalreport.analysis.curves import series
from evalreport.analysis.figures import COUNTS, MAIN
from evalreport.analysis.sample import Sample, sign
from evalreport.analysis.setting import Setting
from evalreport.analysis.tables import tables_of
from evalreport.analysis.thresholds import implied_by_costs, other_costs
from evalreport.data.cases import POSITIVE
from evalreport.results.curves import Curve, Frequencies, OperatingPoint, Sweep, Usefulness
from evalreport.stats.logistic import logit
from evalreport.stats.registry import METRICS
from evalreport.stats.table import Table
from evalreport.stats.thresholds import Search

_ODDS_FACTORS = (2 / 3, 3 / 2, 2 / 5, 5 / 2, 1 / 5, 5)
_WORKLOADS = (0.85, 1.15, 0.7, 1.3, 0.5, 1.6)  # times the reported alert rate
_CLOSE = 0.1  # of the thresholds within about this share of a step, the roundest is taken
_DENOMINATORS = (1_000, 10_000, 100_000)
_FEWEST_TO_COUNT = 10


def usefulness_of(sample: Sample, setting: Setting, sweep: Sweep | None) -> Usefulness:
    spec = setting.spec
    if not (table := tables_of(sample, setting, [MAIN]).cells(MAIN, POSITIVE).table).n:
        return Usefulness()
    both_classes = bool(table.positives and table.negatives)
    frequencies = [_frequencies(table, None)]
    frequencies += [_frequencies(table.at_prevalence(at), at) for at in spec.prevalence if both_classes]
    return Usefulness(
        nearby=tuple(_nearby(table, sweep, setting)) if sweep else (),
        cost_ratios=tuple(_cost_ratios(sample, setting, sweep)) if sweep and both_classes else (),
        ppv_by_prevalence=_by_prevalence("ppv", table, spec.prevalence) if both_classes else None,
        npv_by_prevalence=_by_prevalence("npv", table, spec.prevalence) if both_classes else None,
        frequencies=tuple(frequencies),
    )


def _point(threshold: float | None, table: Table, **about: float | bool | None) -> OperatingPoint:
    names = ("sensitivity", "specificity", "ppv", "alert_rate", "cost_per_case")
    values = {name: float(METRICS[name].value(table)) for name in names}
    return OperatingPoint.model_validate(
        {"threshold": threshold, **about}
        | {name: float(getattr(table, name)) for name in COUNTS}
        | {name: value if isfinite(value) else None for name, value in values.items()}
    )


def _nearby(reported: Table, sweep: Sweep, setting: Setting) -> Iterator[OperatingPoint]:
    """The reported threshold, and round ones of the sweep on either side of it: strictest first."""
    threshold, turn = setting.thresholds[MAIN], sign(setting.spec.model)
    value = threshold.value if threshold else None
    grid, tp, fp = np.array(sweep.thresholds), np.array(sweep.tp), np.array(sweep.fp)
    if setting.spec.model.kind == "probability" and value is not None and 0 < value < 1:
        # Steps in the odds, which are steps in the cost ratio that the threshold implies.
        distances = [np.abs(logit(grid) - logit(np.float64(value)) - np.log(factor)) for factor in _ODDS_FACTORS]
    else:
        workload = reported.flagged or reported.n / 4
        distances = [np.abs(np.log((tp + fp) / (workload * factor))) for factor in _WORKLOADS]
    points = {round(float(reported.flagged), 6): _point(value, reported, reported=True)}
    digits = np.array([len(f"{number:g}".strip("0")) for number in grid])
    for distance in distances:
        close = np.flatnonzero(distance <= max(distance.min(), _CLOSE))
        index = min(close, key=lambda i: (digits[i], distance[i], -turn * grid[i]))
        table = Table(tp[index], fp[index], sweep.positives - tp[index], sweep.negatives - fp[index], reported.stakes)
        points.setdefault(round(float(table.flagged), 6), _point(sweep.thresholds[index], table))
    return (points[flagged] for flagged in sorted(points))


def _cost_ratios(sample: Sample, setting: Setting, sweep: Sweep) -> Iterator[OperatingPoint]:
    """The cheapest of the sweep's thresholds: the reported one, if that flags the same cases."""
    stakes, model, reported = setting.stakes[POSITIVE], setting.spec.model, setting.thresholds[MAIN]
    strictest_first = slice(None, None, -sign(model))
    thresholds = [None, *sweep.thresholds[strictest_first]]
    tp, fp = (np.array([0, *counts[strictest_first]]) for counts in (sweep.tp, sweep.fp))
    own = thresholds.index(reported.value if reported else None)
    for changed in other_costs(stakes):
        index = int(Search("min_cost", np.nan, changed, sample.ranking(MAIN).rounding).best(tp, fp))
        yield _point(
            thresholds[own if index and (tp[own], fp[own]) == (tp[index], fp[index]) else index],
            Table(tp[index], fp[index], sweep.positives - tp[index], sweep.negatives - fp[index], changed),
            reported=isclose(changed.miss, stakes.miss),
            cost_ratio=changed.miss / changed.false_alarm,
            cost_implied=implied_by_costs(changed.miss, changed.false_alarm) if model.kind == "probability" else None,
        )


def _by_prevalence(name: str, table: Table, named: tuple[float, ...]) -> Curve | None:
    marked = [float(table.positives / table.n), *named]
    low, high = min(min(marked) / 2, 0.005), max(min(3 * max(marked), 0.99), *marked)
    grid = np.union1d(np.geomspace(low, high, 40), np.linspace(low, high, 40)[1:-1])
    values = METRICS[name].value(table.at_prevalence(grid))
    return Curve(x=series(grid), y=series(values)) if np.isfinite(values).all() else None


def _frequencies(table: Table, prevalence: float | None) -> Frequencies:
    rarer = min(table.positives, table.negatives) / table.n
    out_of = next((size for size in _DENOMINATORS if not rarer or rarer * size >= _FEWEST_TO_COUNT), _DENOMINATORS[-1])
    positives = _whole_part(table.positives, table.n, out_of)
    tp, fp = (
        _whole_part(table.tp, table.positives, positives),
        _whole_part(table.fp, table.negatives, out_of - positives),
    )
    return Frequencies(
        prevalence=prevalence, out_of=out_of, tp=tp, fp=fp, fn=positives - tp, tn=out_of - positives - fp
    )


def _whole_part(part: float, whole: float, out_of: int) -> int:
    """The nearest whole number, but never none or all of them unless it is so."""
    if not part or part == whole:
        return out_of if part else 0
    nearest = floor(part / whole * out_of + 0.5)
    return min(max(nearest, 1), out_of - 1) if out_of > 1 else nearest
