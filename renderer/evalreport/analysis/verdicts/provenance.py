"""Doubts about where the cases, the thresholds and the goals came from."""

from evalreport.analysis.deviations import could_have_helped
from evalreport.analysis.figures import MAIN
from evalreport.analysis.verdicts.claim import Claim
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.estimates import value_of

# The warnings that put every figure in doubt.
_OF_WARNINGS = (
    Message(
        "training_rows",
        "“{column}” marks some of the cases as training data. Leave those out with `data.where`, or set "
        "`data.independent: true`.",
    ),
    Message(
        "repeated_cases",
        "“{column}” repeats, so the rows may not be independent. Name it as `data.cluster`, or as `episodes.id` if "
        "each row is a timed score, or set `data.independent: true`.",
    ),
    Message(
        "copied_cases",
        "Cases seem to be in the data more than once. Remove the copies, or set `data.independent: true`.",
    ),
    Message(
        "one_label_for_a_stay",
        "All the rows of a “{column}” share one truth, so scores after the onset may count as finds. Use `episodes`, "
        "or set `data.independent: true` if no row comes after the event.",
    ),
)
_SEARCHED = Message(
    "threshold_chosen_on_data", "The threshold was chosen on this same data. Fix it, and test it on other cases."
)
_TUNED = Message(
    "tuned_on_these_cases", "The threshold was chosen on a file that holds cases of this data. Tune it on other cases."
)
_ASSUMED = Message(
    "assumed_threshold",
    "No threshold was set, and at the assumed 0.5 every case gets the same answer. Set `threshold`.",
)
_COMPARATOR = Message(
    "comparator_threshold", "Nobody chose the threshold of “{model}”. Give it the `threshold` at which it is used."
)
_DEVIATION = Message(
    "protocol_deviation", "A change from the protocol, to {keys}, could have helped it. Undo that, or plan a new study."
)


def deviation(claim: Claim) -> Message | None:
    agreed, deviations = claim.results.given.protocol, claim.results.deviations
    keys = could_have_helped(deviations, claim.criterion, agreed.protocol.spec) if agreed and deviations else []
    return _DEVIATION.given(keys=tuple(f"`{key}`" for key in keys)) if keys else None


def warned_of(claim: Claim) -> Message | None:
    found = {warning.code: warning.parameters or {} for warning in claim.results.warnings}
    return next((doubt.given(**found[doubt.code]) for doubt in _OF_WARNINGS if doubt.code in found), None)


def searched_threshold(claim: Claim) -> Message | None:
    if not claim.metric.uses_threshold:
        return None
    thresholds = [threshold for model in claim.models if (threshold := claim.setting.thresholds[model])]
    if any(threshold.source == "evaluation_data" for threshold in thresholds) or _is_the_baseline_again(claim.results):
        return _SEARCHED
    return (
        _TUNED
        if any(threshold.shared_cases and threshold.source == "tuning_file" for threshold in thresholds)
        else None
    )


def _is_the_baseline_again(results: Results) -> bool:
    """Whether these are the cases on which the baseline searched for the threshold, saved again with other bytes."""
    baseline, now = results.given.baseline, results.models[MAIN].threshold
    if not (baseline and baseline.threshold and now and baseline.threshold.source == "evaluation_data"):
        return False
    then = value_of(next((row for row in baseline.estimates if row.metric == "auroc"), None))
    is_same = then is not None and abs(then - (value_of(results.find("auroc")) or 0)) < 1e-9
    return is_same and baseline.analysed == results.rows.analysed and baseline.threshold.value == now.value


def assumed_threshold(claim: Claim) -> Message | None:
    threshold = claim.setting.thresholds[MAIN]
    is_assumed = claim.metric.uses_threshold and threshold and threshold.rule == "default"
    return _ASSUMED if is_assumed and value_of(claim.results.find("alert_rate")) in (0, 1) else None


def comparator_threshold(claim: Claim) -> Message | None:
    if len(claim.models) == 1 or not claim.metric.uses_threshold or claim.setting.spec.costs:
        return None
    threshold = claim.setting.thresholds[claim.models[-1]]
    is_assumed = threshold and threshold.rule in ("default", "main_model")
    return _COMPARATOR.given(model=claim.criterion.versus) if is_assumed else None
