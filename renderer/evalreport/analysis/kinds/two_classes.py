"""The figures and curves of one positive class."""

from collections.abc import Iterator, Sequence

from evalreport.analysis.curves import decision_curve, stops_of, with_calibration, with_score_curves, with_sweep
from evalreport.analysis.figures import MAIN, Found, of_class
from evalreport.analysis.kinds.kind import OF_COSTS, OF_NO_ANSWERS, Kind
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.tables import tables_of
from evalreport.analysis.usefulness import usefulness_of
from evalreport.data.cases import POSITIVE
from evalreport.results.curves import Curves
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS

_OF_EACH_CLASS = ("sensitivity", "specificity", "ppa", "npa")


def _figures(sample: Sample, setting: Setting, models: list[int], metrics: Sequence[Metric]) -> Iterator[Found]:
    return map(_as_stored, of_class(sample, tables_of(sample, setting, models), POSITIVE, metrics, {}))


def _as_stored(found: Found) -> Found:
    metric = METRICS.get(found.metric)
    name, average = metric.average_of if metric and metric.average_of else (found.metric, None)
    return found._replace(metric=name, average=average)


def _curves(sample: Sample, setting: Setting) -> Iterator[Curves]:
    for index, model in enumerate(setting.spec.models):
        has_scores = model.kind != "prediction" and len(sample.ranking(index).distinct)
        curves, stops = Curves(model=model.name), stops_of(sample, setting, index) if has_scores else None
        if stops and index == MAIN and setting.makes_calls:
            curves = with_sweep(curves, stops, sample, setting)
        curves = curves.model_copy(update={"decision": decision_curve(stops, sample, setting, index)})
        if stops:
            curves = with_score_curves(curves, stops, setting, index)
        if stops and model.kind == "probability":
            curves = with_calibration(curves, stops.ranking, setting)
        if curves.decision or curves.histogram:
            yield curves


KIND = Kind(
    overall=(
        *_OF_EACH_CLASS,
        *OF_COSTS,
        *("ppv", "npv", "accuracy", "majority_accuracy", "overall_agreement", "prevalence", "alert_rate"),
        *OF_NO_ANSWERS,
        *("auroc", "psi", "number_needed_to_evaluate", "net_benefit", "average_precision", "brier", "scaled_brier"),
        *("observed_expected", "calibration_intercept", "calibration_slope"),
    ),
    in_groups=(*_OF_EACH_CLASS, *OF_COSTS),
    in_periods=(*_OF_EACH_CLASS, "prevalence", "alert_rate", "psi"),
    gaps=(*_OF_EACH_CLASS, "ppv", "alert_rate", "auroc", "observed_expected", "indeterminate_rate"),
    figures=_figures,
    curves=_curves,
    positives=lambda setting: [(POSITIVE, None)],
    usefulness=usefulness_of,
    events=lambda sample: sample.design.cases(sample.truth == POSITIVE),
)
