"""Doubts about the cases that a figure leaves out: those with no answer, no truth, or no value in another column."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from evalreport.analysis.figures import MAIN, figures_of
from evalreport.analysis.sample import Sample, joined
from evalreport.analysis.verdicts.bounds import verdict_on
from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.verdicts.putting_back import Change
from evalreport.data.cases import NEGATIVE, POSITIVE, UNKNOWN, Status
from evalreport.data.columns import FOLLOW_UP, model_columns, uses
from evalreport.messages import Message
from evalreport.results.data import ZERO_WEIGHT
from evalreport.settings import setting
from evalreport.spec.names import fold
from evalreport.spec.sections.bands import BandColumn
from evalreport.stats.design import Design, Mask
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
_NO_TRUTH = Message(
    "truth_missing",
    "The truth is missing for {share:.1%} of the cases with one of the model’s answers, and errors may hide there. "
    "Find it, weight the cases that were checked, or state `data.missing: at_random`.",
)
_OTHER_VALUES = Message(
    "values_missing",
    "{share:.1%} of the cases of a class were left out for a missing time, weight or other value. Fill those in, or "
    "state `data.missing: at_random`.",
)
_BY_OUTPUT = Message(
    "chosen_by_output",
    "`data.where` left cases out by what “{column}” said of them. Keep them, and list no-answers in `indeterminate`.",
)
_BY_OUTCOME = Message(
    "chosen_by_outcome",
    "`data.where` left out {share:.1%} of the cases by “{column}”, which is part of their outcome, and errors may hide "
    "there. Keep them, or state `data.missing: at_random`.",
)
_UNWEIGHED = Message(
    "truth_missing",
    "{share:.1%} of the cases weigh 0 and all the others weigh the same, so none stands for them. Give each checked "
    "case the number that it stands for, or state `data.missing: at_random`.",
)
_LEFT_OUT = Message(
    "cases_left_out",
    "Cases of known truth never reached the analysis, and hold enough errors to put it in doubt: they {why}. Bring "
    "them in, remove them from the files if they are no part of the study, or state `data.missing: at_random`.",
)
_SET_ASIDE = Message("set_aside", "weigh 0, or have an empty cell in a column that the spec uses")
_NOT_IN_THE_DATA = Message("not_in_the_data", "are in the joined file alone, which counts as no answer")
# Each figure's worst case, and whether the figure is 1 minus that.
_WORST_CASES = {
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
    if criterion.metric in _WORST_CASES and not (criterion.versus or criterion.compared_column):
        if not _holds_at_worst(claim):
            return _WORST_CASE.given(metric=_WORST_CASES[criterion.metric][0])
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
    name, is_complement = _WORST_CASES[claim.criterion.metric]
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


def no_truth(claim: Claim) -> Message | None:
    if claim.setting.spec.data.missing == "at_random" or claim.metric.needs == "nothing":
        return None
    share = max(_unverified(sample, claim) for sample in claim.samples)
    return _NO_TRUTH.given(share=share) if share > setting("warnings")["most_missing"] else None


def _unverified(sample: Sample, claim: Claim) -> float:
    """The greatest share with no truth, among the cases flagged as a class or among the others."""
    if sample.left_out is None or not (sample.left_out.truth == UNKNOWN).any():
        return 0.0
    everyone = joined(sample, sample.left_out)
    calls, unknown = claim.setting.calls(everyone, MAIN), everyone.truth == UNKNOWN
    flagged = (calls == positive for positive, _ in claim.setting.kind.positives(claim.setting))
    return max(_share(unknown, among, everyone.design.drawn) for rows in flagged for among in (rows, ~rows))


def _share(rows: Mask, among: Mask, design: Design) -> float:
    return design.total(rows & among) / (design.total(among) or 1)


def other_values(claim: Claim) -> Message | None:
    """Rows that lack a time, count, weight or cluster are not seen by the other two rules."""
    lacked, sizes = claim.cases.lacking, claim.results.data.class_counts
    counts = zip(lacked, sizes, strict=False) if sizes else [(sum(lacked), claim.results.rows.analysed)]
    share = max((lacking / (lacking + analysed) for lacking, analysed in counts if lacking), default=0.0)
    is_many = share > setting("warnings")["most_missing"]
    return _OTHER_VALUES.given(share=share) if is_many and claim.setting.spec.data.missing != "at_random" else None


def put_back(claim: Claim) -> Message | None:
    """However few they are, the cases that were dropped may be the errors."""
    cases = claim.cases
    why = [*[_SET_ASIDE] * bool(cases.set_aside), *[_NOT_IN_THE_DATA] * bool(cases.unscored)]
    if not why or claim.setting.spec.data.missing == "at_random" or claim.metric.needs in ("indeterminate", "nothing"):
        return None
    if other_values(claim) or unweighed(claim):  # which say more
        return None
    if (class_ := class_judged(claim)) is not None:
        holds = holds_after(claim.put_back.change(class_), claim)
    else:
        falls = (-claim.put_back.change(class_)[1] for class_ in range(len(cases.classes)))
        holds = max(falls) <= setting("warnings")["most_unanswered"]
    return None if holds else _LEFT_OUT.given(why=tuple(why))


def class_judged(claim: Claim) -> int | None:
    """The class whose share of right answers, or of wrong ones, the criterion sets a bound on."""
    criterion, name = claim.criterion, _WORST_CASES.get(claim.metric.name, (claim.metric.name,))[0]
    if criterion.versus or criterion.compared_column or criterion.average:
        return None
    if claim.judgement.class_:
        return claim.setting.classes.index(claim.judgement.class_) if name == "sensitivity_worst_case" else None
    return {"sensitivity_worst_case": POSITIVE, "specificity_worst_case": NEGATIVE}.get(name)


def holds_after(change: Change, claim: Claim) -> bool:
    row, (value, lower, upper) = claim.judgement, change
    is_complement = claim.metric.name in _WORST_CASES and _WORST_CASES[claim.metric.name][1]
    steps = (-value, -upper, -lower) if is_complement else change
    numbers = zip((row.value, row.lower, row.upper), steps, strict=True)
    return (
        verdict_on(claim.criterion, *(None if number is None else number + step for number, step in numbers)) == "met"
    )


def chosen_by_output(claim: Claim) -> Message | None:
    """A column of grades is the model's output too."""
    spec = claim.setting.spec
    outputs = [column for model in claim.models for column in model_columns(spec.models[model])]
    columns = _left_out_by(claim, [*outputs, *([spec.bands.column] if isinstance(spec.bands, BandColumn) else [])])
    return _BY_OUTPUT.given(column=next(iter(columns))) if columns else None


def chosen_by_outcome(claim: Claim) -> Message | None:
    spec = claim.setting.spec
    columns = _left_out_by(claim, [use.column for use in uses(spec) if use.is_truth or use.purpose is FOLLOW_UP])
    share = _share_if_many(sum(columns.values()), claim)
    return _BY_OUTCOME.given(column=next(iter(columns)), share=share) if share else None


def unweighed(claim: Claim) -> Message | None:
    """A weight of 0 is sound only if heavier cases stand for those that have it."""
    rows, weights = claim.results.rows, claim.cases.columns.weight
    if weights is None or weights.min() < weights.max():
        return None
    share = _share_if_many(sum(one.cases for one in rows.exclusions if one.cause.code == ZERO_WEIGHT.code), claim)
    return _UNWEIGHED.given(share=share) if share else None


def _left_out_by(claim: Claim, columns: Sequence[str]) -> dict[str, int]:
    """Those of the columns by which `data.where` left anything out, with how many rows."""
    wanted = [column for column in claim.setting.spec.data.where if fold(column) in map(fold, columns)]
    scores = claim.cases.episodes.scores.exclusions if claim.cases.episodes else ()
    found = Counter[str]()
    for exclusion in (*claim.results.rows.exclusions, *scores):
        if (column := (exclusion.cause.parameters or {}).get("column")) in wanted and exclusion.cases:
            found[column] += exclusion.cases
    return found


def _share_if_many(left_out: int, claim: Claim) -> float | None:
    share = left_out / (left_out + claim.results.rows.analysed)
    is_many = share > setting("warnings")["most_missing"]
    return share if is_many and claim.setting.spec.data.missing != "at_random" else None
