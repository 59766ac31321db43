"""However few they are, the cases of known truth that were dropped may be the errors."""

from evalreport.analysis.verdicts.bounds import verdict_on
from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.verdicts.missing import other_values, unweighed
from evalreport.analysis.verdicts.no_answers import WORST_CASES
from evalreport.analysis.verdicts.putting_back import Movement, PutBack
from evalreport.data.cases import NEGATIVE, POSITIVE
from evalreport.messages import Message
from evalreport.settings import setting

_LEFT_OUT = Message(
    "cases_left_out",
    "Cases of known truth never reached the analysis, and could overturn it: they {why}. Bring "
    "them in, remove them from the files if they are no part of the study, or state `data.missing: at_random`.",
)
_SET_ASIDE = Message("set_aside", "weigh 0, or have an empty cell in a column that the spec uses")
_NOT_IN_THE_DATA = Message("not_in_the_data", "are in the joined file alone, and so count as errors")


def put_back(claim: Claim) -> Message | None:
    cases = claim.cases
    why = [*[_SET_ASIDE] * bool(cases.set_aside), *[_NOT_IN_THE_DATA] * bool(cases.unscored)]
    if not why or claim.is_at_random or claim.metric.needs == "nothing" or claim.metric.name == "indeterminate_rate":
        return None
    if other_values(claim) or unweighed(claim):  # which say more
        return None
    group = claim.judgement.group
    holds = _survives(claim, claim.put_back) and (not group or _survives(claim, PutBack(claim.study, group)))
    return None if holds else _LEFT_OUT.given(why=tuple(why))


def _survives(claim: Claim, put_back: PutBack) -> bool:
    if (class_ := class_judged(claim)) is not None:
        return holds_after(put_back.change(class_), claim)
    falls = (-put_back.change(class_)[1] for class_ in range(len(claim.setting.classes)))
    return bool(max(falls) <= setting("warnings")["most_unanswered"])


def class_judged(claim: Claim) -> int | None:
    """The class whose share of right answers, or of wrong ones, the criterion sets a bound on."""
    criterion, name = claim.criterion, WORST_CASES.get(claim.metric.name, (claim.metric.name,))[0]
    if criterion.versus or criterion.compared_column or criterion.average:
        return None
    if claim.judgement.class_:
        return claim.setting.classes.index(claim.judgement.class_) if name == "sensitivity_worst_case" else None
    return {"sensitivity_worst_case": POSITIVE, "specificity_worst_case": NEGATIVE}.get(name)


def holds_after(change: Movement, claim: Claim) -> bool:
    row, (value, lower, upper) = claim.judgement, change
    is_complement = claim.metric.name in WORST_CASES and WORST_CASES[claim.metric.name][1]
    steps = (-value, -upper, -lower) if is_complement else change
    numbers = zip((row.value, row.lower, row.upper), steps, strict=True)
    return (
        verdict_on(claim.criterion, *(None if number is None else number + step for number, step in numbers)) == "met"
    )
