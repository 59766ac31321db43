"""What could mislead in a study with losses to follow-up, as warnings and as doubts."""

from collections.abc import Iterator

from evalreport.analysis.follow_up.losses import UNWEIGHTED
from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.warnings.concern import Concern
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.follow_up import Shift
from evalreport.settings import setting
from evalreport.stats.censoring import Ending, followed
from evalreport.stats.registry import METRICS
from evalreport.wording import in_sentence

_CODE = "censoring_follows_risk"
_FOLLOWS_RISK = Message(
    _CODE,
    "How soon a case was lost depends on its predicted risk, and the figures assume that it does not. Allowing for "
    "it moves {figures}.",
)
_SHIFT = Message("shift", "{label} from {shown} to {shown_within}")
_DOUBT = Message(
    _CODE,
    "Losses to follow-up depend on risk, and allowing for that moves this figure. Trace the cases that were lost, or "
    "choose an earlier horizon.",
)
_FEW_FOLLOWED = Message(
    "few_followed",
    "Only {cases:,} of the cases were followed to the horizon without an event, and each stands for {weight:,.1f}. "
    "An earlier horizon would give steadier figures.",
)
_RESTS_ON_FEW = Message(
    "few_followed",
    "Only {cases:,} of the cases behind this figure reached the horizon without an event, and they stand for {lost:,} "
    "that were lost. Choose an earlier horizon, or wait for more follow-up.",
)


def concerns(results: Results) -> Iterator[Concern]:
    summary = results.follow_up
    assert summary
    if moved := [shift for shift in summary.shifts if shift.moved]:
        figures = tuple(_worded(shift, results.spec.model.name) for shift in moved)
        metrics = tuple(dict.fromkeys(shift.metric for shift in moved))
        yield Concern("Losses to follow-up depend on risk", _FOLLOWS_RISK.given(figures=figures), "follow_up", metrics)
    if summary.greatest_weight > setting("follow-up")["greatest_weight"] or _too_few(summary.event_free, summary.lost):
        message = _FEW_FOLLOWED.given(cases=summary.event_free, weight=summary.greatest_weight)
        yield Concern("Few were followed to the horizon", message, "follow_up")


def _worded(shift: Shift, main: str) -> Message:
    metric = METRICS[shift.metric]
    label = in_sentence(metric.label) + ("" if shift.model == main else f" of “{shift.model}”")
    form = ".1%" if metric.style == "percent" else ".3f"
    numbers = {"value": shift.value, "within_bands": shift.within_bands}
    shown = {"shown": format(shift.value, form), "shown_within": format(shift.within_bands, form)}
    return _SHIFT.given(metric=shift.metric, model=shift.model, label=label, **numbers, **shown)


def _too_few(event_free: int, lost: int) -> bool:
    return bool(event_free < min(setting("follow-up")["fewest_followed"], lost))


def few_followed(claim: Claim) -> Message | None:
    if claim.metric.name in UNWEIGHTED or claim.metric.stands_apart:
        return None
    for design in (followed(sample.design) for sample in claim.samples):
        event_free, lost = (design.cases(design.ends.ending == ending) for ending in (Ending.EVENT_FREE, Ending.LOST))
        if _too_few(event_free, lost):
            return _RESTS_ON_FEW.given(cases=event_free, lost=lost)
    return None


def follows_risk(claim: Claim) -> Message | None:
    assert claim.results.follow_up
    models = [claim.setting.spec.models[model].name for model in claim.models]
    moved = (shift for shift in claim.results.follow_up.shifts if shift.moved and shift.model in models)
    return _DOUBT if any(shift.metric == claim.metric.name for shift in moved) else None
