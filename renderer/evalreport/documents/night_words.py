"""What the checks found, in the words that every page, log and message shares."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evalreport.documents.words import Words, spelt
from evalreport.results import Results
from evalreport.results.checks import Check
from evalreport.spec.rules.checks import checks_run
from evalreport.value_class import value_class
from evalreport.wording import listed, plural

_MOST_NAMED = 5


@value_class
class Incident:
    """One cause: a failed check with those that follow from it, or a change that fails nothing."""

    check: Check
    followers: Sequence[Check] = ()
    findings: Sequence[str] = ()  # those that show it, unless all do

    @property
    def failed(self) -> bool:
        return self.check.verdict == "not_met"

    @property
    def title(self) -> str:
        return self._of_its_findings(self.check.title)

    @property
    def facts(self) -> str:
        return self._of_its_findings(self.check.reason)

    @property
    def acceptance(self) -> str:
        reason = " ".join((self.check.accepted or "").split())
        return reason and f"Accepted: {reason}{'' if reason.endswith(('.', '!', '?')) else '.'}"

    @property
    def consequences(self) -> str:
        titles = listed((f"“{row.title}”" for row in self.followers), _MOST_NAMED)
        these = "This" if len(self.followers) == 1 else "These"
        return titles and f"{these} began with it, and may follow from it: {titles}."

    @property
    def in_short(self) -> str:
        return f"{self.facts} {self.acceptance}".strip()

    @property
    def line(self) -> str:
        """For a terminal, a log or a notebook."""
        label = f"{'Failed check' if self.failed else 'Change'} ({self.check.check})"
        return f"{label}: {self.in_short} {self.consequences}".strip()

    def _of_its_findings(self, text: str | None) -> str:
        return f"{listed(self.findings, _MOST_NAMED)}: {text}" if self.findings else text or ""


def changes_of(results: Results) -> list[Incident]:
    """Failures first. What several findings share, such as a lost site, is one change."""
    alike: dict[object, list[Incident]] = {}
    for change in _runs(results.checks):
        alike.setdefault((change.check.reason, change.failed, change.check.accepted), []).append(change)
    changes = []
    for same in alike.values():
        names = [name for each in same if (name := each.check.finding)]
        followers = {row.title: row for each in same for row in each.followers}
        some = names if len(names) < len(results.findings or ()) else []
        changes.append(replace(same[0], followers=list(followers.values()), findings=some))
    return sorted(changes, key=lambda change: not change.failed)


def _runs(rows: Sequence[Check]) -> Iterator[Incident]:
    for row in rows:
        if row.reason and not row.follows:
            followers = [each for each in rows if each.finding == row.finding and each.follows == row.title]
            yield Incident(row, followers)


def checks_conclusion(results: Results) -> str:
    """`The checks found two faults.` Empty when the spec has none."""
    if faults := sum(change.failed for change in changes_of(results)):
        return f"The checks found {spelt(faults)} {plural('fault', faults)}."
    if results.checks:
        return "No check failed."
    return "No check had anything to compare yet." if checks_run(results.spec) else ""


def whole_conclusion(results: Results) -> str:
    """Of the checks and the criteria, so that neither is read without the other."""
    return f"{checks_conclusion(results)} {Words(results).conclusion}".strip()
