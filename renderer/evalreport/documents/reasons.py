"""Why a night was not met, a sentence for each cause. The index and the messages say the same."""

from collections.abc import Iterator, Sequence

from evalreport.documents import numbers
from evalreport.documents.judgements import by_criterion, goals_of
from evalreport.documents.night_words import changes_of
from evalreport.documents.words import Words
from evalreport.results import Results
from evalreport.results.checks import Check
from evalreport.results.record import Record
from evalreport.results.verdicts import WORST_FIRST, Judgement, Verdict
from evalreport.wording import listed

_MOST_GROUPS = 6


class Reason(Record):
    about: tuple[str, ...]  # the same from night to night, whatever the figures: one for each group that it names
    verdict: Verdict
    text: str
    covers: tuple[str, ...] = ()  # the `about` of the failed checks that follow from it


def reasons_of(results: Results) -> list[Reason]:
    """The gravest first. One that is `met` is a change that fails nothing, such as an accepted one."""
    return sorted([*_checks(results), *unmet_criteria(results)], key=lambda reason: WORST_FIRST.index(reason.verdict))


def _checks(results: Results) -> Iterator[Reason]:
    for change in changes_of(results):
        about, covers = _about([change.check], change.findings), _about(change.followers, change.findings)
        yield Reason(about=about, verdict=change.check.verdict, text=change.in_short, covers=covers)


def _about(rows: Sequence[Check], findings: Sequence[str]) -> tuple[str, ...]:
    return tuple(f"{name} {row.check} {row.column} {row.group}".strip() for row in rows for name in findings or [""])


def unmet_criteria(results: Results) -> Iterator[Reason]:
    for judgements in by_criterion(results):
        for verdict in ("not_met", "inconclusive"):
            if rows := [row for row in judgements if row.verdict == verdict and not row.secondary]:
                yield _criterion(rows)


def _criterion(rows: Sequence[Judgement]) -> Reason:
    """`Sensitivity at least 85% is not met: 71.0% (62.1 to 78.5) in site: South.`"""
    goal, verdict = Words.criterion(rows[0]), rows[0].verdict
    places = [f" in {Words.group(row.group)}" if row.group else "" for row in rows]
    figures = (
        f"{'no figure' if row.value is None else numbers.show(row, goals_of(row))}{place}"
        for row, place in zip(rows, places, strict=True)
    )
    return Reason(
        about=tuple(goal + place for place in places),
        verdict=verdict,
        text=f"{goal} is {verdict.replace('_', ' ')}: {listed(figures, _MOST_GROUPS)}.",
    )
