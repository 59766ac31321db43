"""Whether the sicker were lost sooner: each figure again, with the weights for losses fitted within bands of risk."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, sqrt

import numpy as np

from evalreport.analysis.figures import MAIN, figures_of
from evalreport.analysis.sample import Sample
from evalreport.analysis.study import Study
from evalreport.results.follow_up import Shift
from evalreport.settings import setting
from evalreport.stats.censoring import Ending, followed
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes
from evalreport.stats.differences import two_sided
from evalreport.stats.figure import NO_VARIANCE, Figure
from evalreport.stats.registry import METRICS

_ALWAYS_TESTED = ("prevalence", "observed_expected", "auroc", "sensitivity", "specificity")
UNWEIGHTED = ("alert_rate", "indeterminate_rate")  # they need no outcome


def check_on_losses(study: Study) -> tuple[int, tuple[Shift, ...]]:
    """The number of bands, and the figures."""
    rules = setting("follow-up")
    if not study.sample.design.estimated or not (strata := _bands_of_risk(study)).any():
        return 0, ()
    shifts = list(_shifts(study, strata))
    if any(shift.p_value * len(shifts) <= rules["false_warnings"] for shift in shifts):
        shifts = [shift.model_copy(update={"moved": shift.p_value < rules["moved"]}) for shift in shifts]
    return int(strata.max()) + 1, tuple(shifts)


def _shifts(study: Study, strata: Codes) -> Iterator[Shift]:
    sample, spec = study.sample, study.spec
    usual = [name for name in _ALWAYS_TESTED if study.setting.makes_calls or not METRICS[name].uses_threshold]
    names = dict.fromkeys([*usual, *(criterion.metric for criterion in spec.acceptance)])
    metrics = [METRICS[name] for name in names if name not in (*UNWEIGHTED, "c_index")]
    by_identity = {metric.average_of or (metric.name, None): metric for metric in metrics}
    plain = replace(sample, left_out=None) if sample.left_out else sample
    refitted = Sample(sample.truth, sample.outputs, followed(sample.design).within(strata))
    for one, banded in zip(*(figures_of(each, study.setting, metrics) for each in (plain, refitted)), strict=True):
        metric = by_identity.get((one.metric, one.average))
        if not (metric and (one.model == MAIN or metric.depends_on_model)):
            continue
        if (p_value := _p_value(one.figure, banded.figure, study.setting.confidence)) is not None:
            values = {"value": one.figure.value, "within_bands": banded.figure.value, "p_value": p_value}
            yield Shift(model=spec.models[one.model].name, metric=metric.name, **values)


def _bands_of_risk(study: Study) -> Codes:
    """From 0, the highest risk. The cases with no answer come last."""
    sample, rules = study.sample, setting("follow-up")
    design, answered = followed(sample.design), sample.answered_rows(MAIN)
    count = int(np.clip(design.cases() // rules["cases_in_a_band"], 2, rules["bands_of_risk"]))
    codes = np.full(design.rows, count)
    if study.spec.model.kind == "prediction":
        codes[answered] = 1 - sample.outputs[MAIN].values[answered]
    elif len((ranking := sample.ranking(MAIN)).distinct):
        masses = ranking.design.drawn.masses(ranking.rank, len(ranking.distinct))
        middles = (np.cumsum(masses) - masses / 2) / masses.sum()
        codes[answered] = (middles * count + 1e-9).astype(int)[ranking.rank]
    reached = design.sampling.counts(np.where(design.ends.ending == Ending.EVENT_FREE, codes, count + 1), count + 2)
    joined, band, so_far = np.zeros(count + 1, np.int8), 0, 0.0
    for code in range(count + 1):
        joined[code], so_far = band, so_far + reached[code]
        if min(so_far, reached[code + 1 : -1].sum()) >= rules["followed_in_a_band"]:
            band, so_far = band + 1, 0.0
    bands: Codes = joined[codes]
    return bands


def _p_value(usual: Figure, banded: Figure, confidence: Confidence) -> float | None:
    if usual.value is None or banded.value is None or not (usual.influence and banded.influence):
        return None
    variance = usual.influence.design.drawn.variance(banded.influence.traced() - usual.influence.traced(), confidence)
    return two_sided((banded.value - usual.value) / sqrt(variance)) if NO_VARIANCE < variance < inf else None
