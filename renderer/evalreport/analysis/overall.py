"""The figures and curves of all the cases together."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from evalreport.analysis.drift import changes
from evalreport.analysis.estimates import estimates_of
from evalreport.analysis.figures import Found, figures_of, projections
from evalreport.analysis.selection import overall_metrics
from evalreport.analysis.setting import Setting
from evalreport.analysis.stability import score_bins, stability, with_any_truth
from evalreport.analysis.study import Study
from evalreport.messages import Message
from evalreport.results.estimates import Estimate
from evalreport.stats.figure import Figure, undefined

_FLAGS_NOBODY = Message("flags_nobody", "By the threshold rule, it is best to flag nobody.")


def overall(study: Study) -> dict[str, Any]:
    spec, sample, setting = study.spec, study.sample, study.setting
    found = chain(
        _thresholds(setting), figures_of(sample, setting, overall_metrics(spec)), projections(sample, setting)
    )
    estimates = estimates_of(found, setting)
    curves = tuple(setting.kind.curves(sample, setting))
    if baseline := study.given.baseline:
        estimates += [*_stability(study), *changes(estimates, setting, baseline)]
    return {
        "estimates": estimates,
        "curves": curves,
        "usefulness": setting.kind.usefulness(sample, setting, curves[0].sweep if curves else None),
        "score_bins": score_bins(with_any_truth(spec, study.cases, sample), setting),
    }


def _thresholds(setting: Setting) -> Iterator[Found]:
    for model, threshold in enumerate(setting.thresholds):
        if threshold:
            figure = undefined(_FLAGS_NOBODY) if threshold.value is None else Figure(threshold.value)
            yield Found(model, "threshold", figure)


def _stability(study: Study) -> list[Estimate]:
    rows = estimates_of(stability(study.watched, study.setting, study.given.baseline), study.setting)
    cases = study.watched.design.cases()
    return [row.model_copy(update={"cases": None if cases == study.sample.design.cases() else cases}) for row in rows]
