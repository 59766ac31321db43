"""What is worth a message, given what was told before."""

from datetime import date
from typing import Literal

from evalreport.documents import numbers
from evalreport.documents.index.nights import Night
from evalreport.documents.reasons import Reason
from evalreport.results.record import Record
from evalreport.wording import shortened

State = Literal["well", "failed", "refused"]

_MOST_REASONS = 5
_LONGEST_TITLE = 80


class News(Record):
    state: State
    title: str
    body: str


class Known(Record):
    """What those who are told last heard."""

    as_of: date = date.min
    state: State = "well"
    since: date | None = None
    about: tuple[str, ...] = ()  # all that has failed since it was last well


def news_of(night: Night, known: Known, where: str) -> tuple[News | None, Known]:
    """A change of state is news, and so is a second fault on top of the first. `where` names the night's report."""
    state: State = "refused" if night.status == "refused" else "failed" if night.status == "not_met" else "well"
    failures = [reason for reason in night.why if reason.verdict == "not_met"] if state == "failed" else []
    fresh = [reason for reason in failures if not set(reason.about) <= set(known.about)]
    about = dict.fromkeys((*known.about, *(each for reason in failures for each in (*reason.about, *reason.covers))))
    since = known.since if (state == "well") == (known.state == "well") else night.as_of
    now = Known(as_of=night.as_of, state=state, since=since, about=() if state == "well" else tuple(about))
    if state == known.state and not fresh:
        return None, now
    word, opening = _opening(night, known, state)
    reasons = sorted(
        (reason for reason in night.why if reason.verdict != "met"), key=lambda reason: reason not in fresh
    )
    lines = [f"{numbers.day(night.as_of)}: {opening}", *_listed(reasons, fresh if state == known.state else []), where]
    subject = shortened(" ".join((night.title or night.name).split()), _LONGEST_TITLE)
    return News(state=state, title=f"{subject}: {word}", body="\n".join(filter(None, lines))), now


def _opening(night: Night, known: Known, state: State) -> tuple[str, str]:
    if state == "refused":
        return "refused", "the night was refused, and has no new report."
    if state == "failed":
        return "failed", "something else has failed too." if known.state == "failed" else "the night failed."
    ended = f"the nights that failed or were refused from {numbers.day(known.since or known.as_of)} are over"
    if night.status == "inconclusive":
        return "recovered, but inconclusive", f"{ended}, but there is too little evidence to say that all is met."
    return "recovered", f"{ended}, and nothing fails."


def _listed(reasons: list[Reason], marked: list[Reason]) -> list[str]:
    lines = [f"- {'New: ' * (reason in marked)}{' '.join(reason.text.split())}" for reason in reasons]
    more = len(lines) - _MOST_REASONS
    return lines if more <= 1 else [*lines[:_MOST_REASONS], f"- The report has {more:,} more."]
