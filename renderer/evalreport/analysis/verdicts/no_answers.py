"""Doubts about the cases that a model gave no answer for."""

import numpy as np

from evalreport.analysis.figures import MAIN, figures_of
from evalreport.analysis.sample import Sample
from evalreport.analysis.verdicts.bounds import verdict_on
from evalreport.analysis.verdicts.claim import Claim
from evalreport.data.cases import Status
from evalreport.messages import Message
from evalreport.settings import setting
from evalreport.stats.registry import METRICS

_WORST_CASE = Message(
    "fails_with_no_answers",
    "It would not be met with the cases that got no answer counted as errors. Judge `{metric}`, or set a limit on "
    "`indeterminate_rate` that each class is within.",
)
_NO_ANSWERS = Message(
    "many_no_answers",
    "“{model}” has no answer for {share:.1%} of the cases of a class, and the figure leaves those out. Get answers for "
    "them, or set a limit on `indeterminate_rate` that each class is within.",
)
# Each figure's worst case, and whether the figure is 1 minus that.
WORST_CASES = {
    "sensitivity": ("sensitivity_worst_case", False),
    "specificity": ("specificity_worst_case", False),
    "ppa": ("sensitivity_worst_case", False),
    "npa": ("specificity_worst_case", False),
    "fnr": ("sensitivity_worst_case", True),
    "fpr": ("specificity_worst_case", True),
}


def no_answers(claim: Claim) -> Message | None:
    if claim.metric.needs in ("indeterminate", "nothing"):
        return None
    shares = {model: max(_unanswered(sample, model) for sample in claim.samples) for model in claim.models}
    model = max(shares, key=shares.__getitem__)
    if shares[model] <= _stated_limit(claim) * (1 + 1e-9):
        return None
    criterion = claim.criterion
    if criterion.metric in WORST_CASES and not (criterion.versus or criterion.compared_column):
        if not _holds_at_worst(claim):
            return _WORST_CASE.given(metric=WORST_CASES[criterion.metric][0])
        if criterion.metric in ("sensitivity", "specificity") and criterion.at_most is None:
            return None
    if shares[model] > setting("warnings")["most_unanswered"]:
        return _NO_ANSWERS.given(model=claim.setting.spec.models[model].name, share=shares[model])
    return None


def _unanswered(sample: Sample, model: int) -> float:
    """The greatest share of a class that has no answer."""
    sample = sample.with_unscored
    if sample.outputs[model].status is None or not len(sample.truth):
        return 0.0
    classes = int(sample.truth.max()) + 1
    codes = sample.truth + classes * ~sample.having(model, Status.ANSWERED)
    # A case that was lost to follow-up has no weight of its own, and its lack of an answer still counts.
    cells = np.array([design.masses(codes, 2 * classes) for design in (sample.design, sample.design.drawn)])
    return float(np.nanmax(cells[:, classes:] / (cells[:, :classes] + cells[:, classes:])))


def _stated_limit(claim: Claim) -> float:
    """The share of no-answers that the spec accepts: the bound of a criterion on them that is met."""
    unmet = {row.criterion for row in claim.results.acceptance if row.verdict != "met"}
    limits = [
        criterion.at_most
        for position, criterion in enumerate(claim.setting.spec.acceptance)
        if criterion.metric == "indeterminate_rate" and criterion.at_most is not None
        if position not in unmet and not (criterion.versus or criterion.compared_column)
    ]
    return min(limits, default=0.0)


def _holds_at_worst(claim: Claim) -> bool:
    name, is_complement = WORST_CASES[claim.criterion.metric]
    classes, wanted = claim.setting.classes, (name, MAIN, claim.judgement.class_, claim.criterion.average, None)
    figure = next(
        one.figure
        for one in figures_of(claim.samples[0], claim.setting, [METRICS[name]])
        if (one.metric, one.model, None if one.class_ is None else classes[one.class_], one.average, one.versus)
        == wanted
    )
    lower, upper = figure.limits or (None, None)
    numbers = [figure.value, lower, upper]
    if is_complement:
        numbers = [None if number is None else 1 - number for number in (figure.value, upper, lower)]
    return verdict_on(claim.criterion, *numbers) == "met"
