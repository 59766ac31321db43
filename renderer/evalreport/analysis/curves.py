"""The curves that the documents draw, thinned to a bounded number of points, which are `Stops`."""

from dataclasses import replace

import numpy as np

from evalreport.analysis.figures import MAIN
from evalreport.analysis.grid import is_whole, threshold_grid
from evalreport.analysis.groups.stops import Stops
from evalreport.analysis.sample import Sample, sign
from evalreport.analysis.setting import Setting, at_precision
from evalreport.analysis.tables import tables_of
from evalreport.analysis.thresholds import cheapest_at_other_costs
from evalreport.data.cases import POSITIVE
from evalreport.results.curves import Curve, Curves, DecisionCurve, Histogram, Sweep
from evalreport.results.record import Series
from evalreport.spec.model import Model
from evalreport.stats.calibration_curve import CalibrationCurve, calibration_curve
from evalreport.stats.design import Codes
from evalreport.stats.ranking import Ranking
from evalreport.stats.registry import METRICS
from evalreport.stats.round_numbers import round_steps
from evalreport.stats.table import Floats, Stakes, Table

_POINTS = 300
_HISTOGRAM_BINS = 40


def series(values: Floats) -> Series:
    return tuple(float(f"{value:.6g}") for value in values.tolist())


def _table_at(ranking: Ranking, flagged: Codes, stakes: Stakes) -> Table:
    tp, fp = ranking.tp[flagged], ranking.fp[flagged]
    return Table(tp, fp, ranking.positives - tp, ranking.negatives - fp, stakes)


def stops_of(sample: Sample, setting: Setting, model: int) -> Stops:
    """Of a single score. Its curves share them: the sweep chooses first, and those of `with_score_curves` last."""
    edges = setting.edges if model == MAIN else ()
    return Stops(sample.ranking(model).within_reach, setting.spec.min_group_size, [setting.cut(sample, model)], edges)


def with_score_curves(curves: Curves, stops: Stops, setting: Setting, model: int) -> Curves:
    if not len((ranking := stops.ranking).distinct):
        return curves
    parts: dict[str, object] = {"histogram": histogram_of(stops, setting.spec.models[model])}
    if not ranking.missing_class:
        marks = stops.nearest(ranking.landmarks(_POINTS))
        marks = marks[(marks == 0) | (ranking.tp[marks] + ranking.fp[marks] > 0)]  # the top scores may have no mass
        table = _table_at(ranking, marks, setting.stakes[POSITIVE])
        found, ppv = series(table.tp / ranking.positives), series(table.tp[1:] / table.flagged[1:])
        parts["roc"] = Curve(x=series(table.fp / ranking.negatives), y=found)
        parts["precision_recall"] = Curve(x=found, y=(ppv[0], *ppv))
    return curves.model_copy(update=parts)


def with_calibration(curves: Curves, ranking: Ranking, setting: Setting) -> Curves:
    if not len(ranking.distinct):
        return curves
    if not isinstance(fitted := calibration_curve(ranking, setting.confidence), CalibrationCurve):
        return curves.model_copy(update={"calibration_reason": str(fitted)})
    lower, upper = map(series, fitted.band) if fitted.band else (None, None)
    curve = Curve(x=series(fitted.predicted), y=series(fitted.observed), lower=lower, upper=upper)
    return curves.model_copy(update={"calibration": curve})


def histogram_of(stops: Stops, model: Model) -> Histogram:
    """Each bin holds its lower edge, and the last one its upper edge too. One with too few people joins another."""
    ranking, turn = stops.ranking, sign(model)
    edges, places = _bins(stops, model)
    marks = [len(ranking.distinct), *places[::turn], 0]
    positives, negatives = (np.abs(np.diff(running[marks]))[::turn].tolist() for running in (ranking.tp, ranking.fp))
    return Histogram(edges=edges.tolist(), positives=positives, negatives=negatives)


def _bins(stops: Stops, model: Model) -> tuple[Floats, Codes]:
    """The edges, and the place in the ranking of each inner one."""
    ranking, turn = stops.ranking, sign(model)
    low, high = sorted((turn * float(ranking.distinct[-1]), turn * float(ranking.distinct[0])))
    if model.kind != "score":
        edges = round_steps(0, 1 if high > 0.5 or not high else high, _HISTOGRAM_BINS + 10)
    elif is_whole(ranking):
        edges = round_steps(low, high + 1, _HISTOGRAM_BINS, whole=True)
    else:
        edges = round_steps(low, high if high > low else low + max(abs(low), 1), _HISTOGRAM_BINS)
    if len(edges) < 2:
        edges = np.array([low, np.nextafter(high, np.inf)])
    inner = edges[1:-1]
    places = ranking.flagged_at(inner if turn > 0 else np.nextafter(-inner, np.inf))
    kept = stops.admit_round(inner, places)
    return edges[[True, *kept, True]], places[kept]


def sweep_thresholds(stops: Stops, sample: Sample, setting: Setting) -> Floats:
    """Ascending, and turned as the sample's scores are."""
    model, reported = setting.spec.model, setting.thresholds[MAIN]
    cheapest = cheapest_at_other_costs(sample.ranking(MAIN), setting.stakes[POSITIVE])
    stops.admit(np.array(cheapest, np.intp))
    _bins(stops, model)  # which would otherwise be left few
    even, others = threshold_grid(stops.ranking, cheapest, probability=model.kind == "probability")
    even = even[stops.admit_round(even, flagged_at(sample, MAIN, even))]
    others = others[stops.admit(flagged_at(sample, MAIN, others))]
    own = [sign(model) * reported.value] if reported and reported.value is not None else []
    return np.unique([*even, *others, *own])


def with_sweep(curves: Curves, stops: Stops, sample: Sample, setting: Setting) -> Curves:
    ranking, turn = sample.ranking(MAIN), sign(setting.spec.model)
    grid = sweep_thresholds(stops, sample, setting)[::turn]
    table = _table_at(ranking, flagged_at(sample, MAIN, grid), setting.stakes[POSITIVE])
    thresholds = (turn * grid + 0.0).tolist()
    sweep = Sweep(
        thresholds=thresholds,
        tp=table.tp.tolist(),
        fp=table.fp.tolist(),
        positives=ranking.positives,
        negatives=ranking.negatives,
    )
    cost = Curve(x=thresholds, y=series(METRICS["cost_per_case"].value(table))) if setting.spec.costs else None
    return curves.model_copy(update={"sweep": sweep, "cost": cost})


def flagged_at(sample: Sample, model: int, thresholds: Floats) -> Codes:
    return sample.ranking(model).flagged_at(at_precision(thresholds, sample.outputs[model].single_precision))


def decision_curve(stops: Stops | None, sample: Sample, setting: Setting, model: int) -> DecisionCurve | None:
    """A probability is cut at each threshold probability; any other model keeps its one call throughout."""
    spec, reported = setting.spec, setting.thresholds[MAIN]
    if spec.model.kind != "probability" or sample.ranking(MAIN).missing_class:
        return None
    is_cut = spec.models[model].kind == "probability"
    if not is_cut and not setting.makes_calls:
        return None
    reach = max(float(sample.ranking(MAIN).quantiles([0.99])[0]), 1.5 * ((reported and reported.value) or 0), 1e-4)
    grid = round_steps(0, min(reach, 1), 100)
    grid = grid[(grid > 0) & (grid < 1)]
    if is_cut and stops:
        grid = grid[stops.admit_round(grid, flagged_at(sample, model, grid))]
    stakes = Stakes(odds=grid / (1 - grid))
    if is_cut:
        table = _table_at(sample.ranking(model), flagged_at(sample, model, grid), stakes)
    else:
        table = replace(tables_of(sample, setting, [model]).cells(model, POSITIVE).table, stakes=stakes)
    if len(grid) < 2 or not np.all(table.n):
        return None
    benefit, everyone = METRICS["net_benefit"].value, Table(table.positives, table.negatives, 0, 0, stakes)
    return DecisionCurve(
        threshold_probability=series(grid), model=series(benefit(table)), flag_all=series(benefit(everyone))
    )
