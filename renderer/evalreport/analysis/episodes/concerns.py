"""What could flatter a study of episodes, as warnings and as a doubt."""

from collections.abc import Iterator

from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.verdicts.left_out import class_judged, holds_after
from evalreport.analysis.warnings.concern import Concern
from evalreport.data.cases import POSITIVE
from evalreport.data.episodes.assemble import NO_SCORE_BEFORE_ONSET
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.settings import setting

_UNMATCHED = Message(
    "onsets_unmatched",
    "{events:,} of the {all_events:,} episodes with an onset in this period are not in the data. If they went "
    "unscored, the sensitivity in use is lower. If their identifiers are written differently, the figures are wrong.",
)
_MANY_UNMATCHED = Message(
    "events_unscored",
    "{share:.1%} of the period’s onsets are of no episode in the data, and misses may hide there. Mend the "
    "identifiers, choose the events with the onset’s `where`, or state `data.missing: at_random`.",
)
_COULD_DECIDE = Message(
    "events_unscored",
    "It would not be met if the events that {why} counted as missed. Supply their times and scores, or state "
    "`data.missing: at_random`. Patients who were ill on arrival can be left out with `data.where`.",
)
_UNSCORED = Message("unscored", "are of no episode in the data")
_UNDATED = Message("undated", "have an empty onset")
_TOO_EARLY = Message("too_early", "came before any score")
_SCORES_MISSING = Message(
    "scores_excluded",
    "A missing value left out {scores:,} of the {read:,} scores. Any alert among them is not counted.",
)
_SAME_TIME = Message(
    "scores_at_one_time",
    "{scores:,} scores have the same time as an earlier one of their episode. If they are copies, or the times have "
    "lost their hours, the alerts and the lead times are wrong.",
)
_BY_LENGTH = Message(
    "no_better_than_shuffled",
    "AUROC is {value:.3f}, and the same scores dealt out at random would get {shuffled:.3f}, since the episodes with "
    "an onset have more scores that count. Set `episodes.window`.",
)


def concerns(results: Results) -> Iterator[Concern]:
    assert results.episodes
    account, shuffled, auroc = results.episodes.account, results.episodes.shuffled, results.find("auroc")
    if shuffled and auroc and auroc.upper is not None and 0.5 <= auroc.upper < shuffled.auroc:
        message = _BY_LENGTH.given(value=auroc.value, shuffled=shuffled.auroc)
        yield Concern("Worse than shuffled scores", message, "discrimination", ("auroc",))
    if (onsets := account.onsets) and onsets.unscored:
        message = _UNMATCHED.given(events=onsets.unscored, all_events=onsets.unscored + onsets.used)
        yield Concern("Onsets that match no episode", message, "data", ("sensitivity",))
    if account.same_time:
        yield Concern("Scores at the same time", _SAME_TIME.given(scores=account.same_time), "data")
    if missing := account.scores.incomplete:
        yield Concern("Scores left out", _SCORES_MISSING.given(scores=missing, read=account.scores.read), "data")


def unscored_events(claim: Claim) -> Message | None:
    return None if claim.is_at_random else _many_unmatched(claim) or _could_decide(claim)


def _many_unmatched(claim: Claim) -> Message | None:
    onsets = claim.results.episodes and claim.results.episodes.account.onsets
    if not (onsets and onsets.unscored):
        return None
    return claim.if_many_missing(_MANY_UNMATCHED, onsets.unscored / (onsets.unscored + onsets.used))


def _could_decide(claim: Claim) -> Message | None:
    """Some patients are ill on arrival in any study, so the events that came before any score count only if many."""
    results, events = claim.results, claim.results.data.class_counts[POSITIVE]
    if class_judged(claim) != POSITIVE or not events:
        return None
    early = sum(one.cases for one in results.rows.exclusions if one.cause.code == NO_SCORE_BEFORE_ONSET.code)
    is_many = early > setting("warnings")["most_before_any_score"] * (early + events)
    shares = {_TOO_EARLY: early / events} if is_many else {}
    if onsets := results.episodes and results.episodes.account.onsets:
        shares |= {_UNSCORED: onsets.unscored / onsets.used, _UNDATED: onsets.undated / onsets.used}
    why = tuple(reason for reason, share in shares.items() if share)
    if not why or holds_after(claim.put_back.change(POSITIVE, sum(shares.values())), claim):
        return None
    return _COULD_DECIDE.given(why=why)
