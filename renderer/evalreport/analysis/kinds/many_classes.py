"""The figures and curves of each class against the rest, and the figures over all classes."""

from collections.abc import Iterator, Sequence

from evalreport.analysis.curves import with_calibration, with_score_curves
from evalreport.analysis.figures import Found, of_class, with_pairs
from evalreport.analysis.groups.stops import Stops
from evalreport.analysis.kinds.kind import OF_COSTS, OF_NO_ANSWERS, Kind
from evalreport.analysis.over_classes import OverClasses
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.tables import tables_of
from evalreport.results.curves import Curves
from evalreport.second_core import in_order
from evalreport.stats.metric import Metric
from evalreport.stats.ranking import Ranking
from evalreport.stats.registry import METRICS

_SHARE_RIGHT = ("accuracy", "overall_agreement")


def _figures(sample: Sample, setting: Setting, models: list[int], metrics: Sequence[Metric]) -> Iterator[Found]:
    tables = tables_of(sample, setting, models)
    wholes = {model: OverClasses(sample, tables, model, metrics) for model in models}

    def of_one(index: int) -> list[Found]:
        rankings: dict[int, Ranking] = {}
        found = list(of_class(sample, tables, index, wholes[models[0]].per_class, rankings))
        if sample.curves is not None:  # now, so that no class is sorted twice
            sample.curves.update({(at, index): _drawn(each, setting, at, index) for at, each in rankings.items()})
        return found

    ranked = any(metric.of_ranking for metric in wholes[models[0]].per_class)
    for index, figures_of_class in enumerate(in_order(of_one, range(len(setting.classes)), ranked * len(sample.truth))):
        for found in figures_of_class:
            if found.versus is None:
                wholes[found.model].add(index, found.metric, found.figure)
            yield found._replace(class_=index)
    figures = {model: whole.figures() for model, whole in wholes.items()}
    for name, average in dict.fromkeys(key for of_model in figures.values() for key in of_model):
        by_model = {
            model: of_model[name, average] for model, of_model in figures.items() if (name, average) in of_model
        }
        yield from (found._replace(average=average) for found in with_pairs(METRICS[name], by_model, setting))


def _curves(sample: Sample, setting: Setting) -> Iterator[Curves]:
    for index, model in enumerate(setting.spec.models):
        for positive in range(len(setting.classes)) if model.kind == "probabilities" else ():
            drawn = (sample.curves or {}).get((index, positive))
            yield drawn or _drawn(sample.ranking(index, positive), setting, index, positive)


def _drawn(ranking: Ranking, setting: Setting, model: int, positive: int) -> Curves:
    curves = Curves(model=setting.spec.models[model].name, class_=setting.classes[positive])
    curves = with_score_curves(curves, Stops(ranking, setting.spec.min_group_size), setting, model)
    return with_calibration(curves, ranking, setting)


KIND = Kind(
    overall=(
        *("sensitivity", "specificity", "ppa", "npa"),
        *OF_COSTS,
        *("ppv", "npv", "accuracy", "majority_accuracy", "overall_agreement", "prevalence", "alert_rate"),
        *OF_NO_ANSWERS,
        *("auroc", "psi", "f1", "brier", "observed_expected", "calibration_slope"),
    ),
    in_groups=_SHARE_RIGHT,
    in_periods=(*_SHARE_RIGHT, "psi"),
    gaps=(*_SHARE_RIGHT, "indeterminate_rate"),
    figures=_figures,
    curves=_curves,
    positives=lambda setting: [(index, index) for index in range(len(setting.classes))],
    computed_as=lambda metric: metric.stored_name,
)
