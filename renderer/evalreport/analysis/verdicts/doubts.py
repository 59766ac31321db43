"""Every doubt that any kind of study can raise, the gravest first. A kind may add its own."""

from evalreport.analysis.figures import MAIN
from evalreport.analysis.verdicts import left_out, missing, no_answers, provenance
from evalreport.analysis.verdicts.claim import Claim, Doubt
from evalreport.messages import Message
from evalreport.results.estimates import value_of
from evalreport.stats.discrimination import auroc

_CLASS_ABSENT = Message(
    "class_absent",
    "There is no case of {classes}, so the average leaves it out. Take it out of `classes`, or plan a new study.",
)
_ONE_CLASS = Message(
    "class_absent", "Every case is of one class, and this figure depends on the mix. Plan a new study with both."
)
_OF_BOTH_CLASSES = ("ppv", "npv", "accuracy", "overall_agreement", "f1", "number_needed_to_evaluate", "alert_ppv")
_NONE_UNFLAGGED = Message(
    "none_unflagged", "Every case is flagged, so no miss could be seen. Add the cases that the model did not flag."
)
_OF_MISSES = ("sensitivity", "sensitivity_worst_case", "fnr", "ppa", "f1")
_REVERSED = Message(
    "worse_than_chance", "Negative cases tend to outrank positive ones. Check the positive class and the `direction`."
)
_CERTAIN_AND_WRONG = Message(
    "certain_and_wrong",
    "The figure leaves out probabilities of exactly 0 or 1, and {cases:,} of those were wrong. "
    "Export the probabilities with more digits, or judge `observed_expected`.",
)


def _class_absent(claim: Claim) -> Message | None:
    metric, classes = claim.metric, claim.setting.classes
    if not (claim.criterion.average == "macro" or metric.average_of or metric.name == "balanced_accuracy"):
        return None
    sample = claim.study.sample_of(claim.judgement.group)
    masses = sample.design.masses(sample.truth, len(classes))
    absent = tuple(f"“{name}”" for name, mass in zip(classes, masses, strict=True) if not mass)
    return _CLASS_ABSENT.given(classes=absent) if absent else None


def _one_class(claim: Claim) -> Message | None:
    """In a series of positives alone, any model has a PPV of 100%."""
    is_one_class = sum(map(bool, claim.results.data.class_counts)) == 1
    return _ONE_CLASS if is_one_class and claim.metric.name in _OF_BOTH_CLASSES else None


def _none_unflagged(claim: Claim) -> Message | None:
    """A log of alerts holds no miss."""
    is_log = value_of(claim.results.find("alert_rate")) == 1 and all(claim.results.data.class_counts)
    return _NONE_UNFLAGGED if is_log and claim.metric.name in _OF_MISSES else None


def _certain_and_wrong(claim: Claim) -> Message | None:
    if claim.metric.name not in ("calibration_intercept", "calibration_slope"):
        return None
    summaries = (claim.results.models[model].certainties for model in claim.models)
    wrong = sum(counts.wrong_at_zero + counts.wrong_at_one for counts in summaries if counts)
    return _CERTAIN_AND_WRONG.given(cases=wrong) if wrong else None


def _reversed(claim: Claim) -> Message | None:
    """KS is as large for scores that point the wrong way."""
    if claim.metric.name != "ks":
        return None
    setting, sample, named = claim.setting, claim.study.sample_of(claim.judgement.group), claim.judgement.class_
    judged = (index for index, _ in setting.kind.positives(setting) if named in (None, setting.classes[index]))
    areas = (auroc(sample.ranking(MAIN, index), setting.confidence).value for index in judged)
    return _REVERSED if any(area is not None and area < 0.5 for area in areas) else None


DOUBTS: tuple[Doubt, ...] = (
    provenance.deviation,
    provenance.warned_of,
    provenance.searched_threshold,
    provenance.assumed_threshold,
    provenance.comparator_threshold,
    no_answers.no_answers,
    missing.no_truth,
    missing.other_values,
    missing.unweighed,
    left_out.put_back,
    missing.chosen_by_output,
    missing.chosen_by_outcome,
    _class_absent,
    _one_class,
    _none_unflagged,
    _certain_and_wrong,
    _reversed,
)
