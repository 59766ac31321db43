"""What the archive keeps of each night, so that no results file is read again. Every release reads these."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import chain, islice, zip_longest
from typing import Literal, TypeAlias

from evalreport.documents.judgements import goals_of
from evalreport.documents.reasons import Reason, reasons_of
from evalreport.documents.subject import headline, subject_of
from evalreport.documents.tree import VERDICTS
from evalreport.documents.words import Words
from evalreport.results import Results
from evalreport.results.estimates import Estimate
from evalreport.results.record import Record
from evalreport.results.verdicts import Verdict
from evalreport.stats.registry import METRICS

HEADLINE_FIGURES = 6

Status: TypeAlias = Verdict | Literal["refused"] | None


class Headline(Record):
    metric: str
    value: float | None
    lower: float | None = None
    upper: float | None = None
    versus: None = None
    goals: tuple[float, ...] = ()
    baseline: float | None = None


class Run(Record):
    name: str
    title: str
    as_of: date
    verdict: Verdict | None
    reasons: tuple[Reason, ...] = ()
    unmet: tuple[str, ...] = ()  # what the first release kept in place of `reasons`: the criteria, with no figures
    checked: bool = False  # whether any check was run
    analysed: int
    figures: dict[str, Headline]  # by label
    files: tuple[str, ...]

    @property
    def status(self) -> Status:
        return self.verdict or ("met" if self.checked else None)

    @property
    def word(self) -> str:
        return VERDICTS[self.verdict] if self.verdict else "No check failed" if self.checked else "No criteria"

    @property
    def why(self) -> tuple[Reason, ...]:
        verdict = self.verdict or "met"
        return self.reasons or tuple(Reason(about=(goal,), verdict=verdict, text=goal) for goal in self.unmet)

    @property
    def links(self) -> list[tuple[str, str]]:
        """Each file with a short name for it: the report first, and the results last."""
        parts = [(file, *file.removeprefix(self.name).lstrip("-").rpartition(".")[::2]) for file in self.files]
        parts.sort(key=lambda part: (not part[1], part[1] != "validation", part[1], part[2] != "html"))
        return [(file, f"{document or 'results'} {format_.upper()}") for file, document, format_ in parts]


class Refusal(Record):
    """A night with no new report."""

    name: str
    title: str | None = None  # the spec's own
    as_of: date
    note: str  # with no cell of the data, and no secret

    @property
    def status(self) -> Status:
        return "refused"

    @property
    def word(self) -> str:
        return "Refused"

    @property
    def why(self) -> tuple[Reason, ...]:
        return (Reason(about=("refused",), verdict="not_met", text=self.note),)


Night: TypeAlias = Run | Refusal


def run_of(results: Results, *, name: str, files: Iterable[str] = ()) -> Run:
    # With several findings, each has its first figure shown before any has its second.
    in_turn = zip_longest(*(_headlines(own, finding) for finding, own in results.evaluations.items()))
    return Run(
        name=name,
        title=Words(results).title,
        as_of=results.provenance.as_of,
        verdict=results.verdict,
        reasons=tuple(reasons_of(results)),
        checked=bool(results.checks),
        analysed=results.rows.analysed,
        figures=dict(islice(filter(None, chain(*in_turn)), HEADLINE_FIGURES)),
        files=tuple(files),
    )


def _headlines(results: Results, finding: str | None) -> Iterator[tuple[str, Headline]]:
    """A criterion's own figure comes first, since that is the one being watched."""
    metrics = dict.fromkeys((*(criterion.metric for criterion in results.spec.acceptance), *results.spec.metrics))
    for estimate in filter(None, (headline(results, metric) for metric in metrics)):
        label = METRICS[estimate.metric].label + (f", {estimate.average}" if estimate.average else "")
        yield f"{finding}: {label}" if finding else label, _headline(estimate, results)


def _headline(estimate: Estimate, results: Results) -> Headline:
    subject, baseline = subject_of(estimate), results.given.baseline
    criteria = (row for row in results.acceptance if subject_of(row) == subject and not (row.group or row.versus))
    earlier = (each.value for each in (baseline.estimates if baseline else ()) if subject_of(each) == subject)
    return Headline(
        metric=estimate.metric,
        value=estimate.value,
        lower=estimate.lower,
        upper=estimate.upper,
        goals=tuple(goal for row in criteria for goal in goals_of(row)),
        baseline=next(earlier, None),
    )
