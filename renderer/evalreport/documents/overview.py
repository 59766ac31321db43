"""The overall figures as a small table, for a notebook or a terminal."""

from typing import NamedTuple

from evalreport.documents import numbers
from evalreport.documents.judgements import goals_by_metric, goals_of
from evalreport.documents.night_words import changes_of
from evalreport.documents.subject import headline
from evalreport.documents.tree import (
    BREAK,
    VERDICTS,
    Block,
    Column,
    Document,
    Paragraph,
    Row,
    Section,
    Span,
    Table,
    Text,
    small,
    strong,
)
from evalreport.documents.words import Words
from evalreport.results import Results
from evalreport.results.estimates import Estimate
from evalreport.results.verdicts import WORST_FIRST, Judgement
from evalreport.stats.registry import METRICS

_MOST_CRITERIA = 20


class Line(NamedTuple):
    name: str
    figure: str
    note: str


def as_html(results: Results) -> str:
    from evalreport.documents.html.environment import render_template
    from evalreport.documents.html.writer import Writer

    return render_template("notebook.html", {"page": Writer(_document(results), screen=False)})


def _document(results: Results) -> Document:
    words = Words(results)
    frames: Text = [Span("to_pandas()", "code"), " or ", Span("to_polars()", "code")]
    blocks = [
        *(Paragraph(strong(change.line)) for change in changes_of(results)),
        *(block for finding, own in results.evaluations.items() for block in _blocks(own, finding)),
        Paragraph(small([frames, f" gives all {numbers.count(len(results.estimates))} estimates."])),
    ]
    return Document("Overview", words.title, "", words.date, [Section("overview", "", blocks)])


def _blocks(results: Results, finding: str | None) -> list[Block]:
    words = Words(results)

    def table(first: str, last: str, lines: list[Line]) -> list[Block]:
        heads = (first, f"Estimate ({words.level} interval)", last)
        return [Table("", [Column(head) for head in heads], [Row(line) for line in lines])] if lines else []

    return [
        Paragraph([strong(finding or words.title), BREAK, f"{words.sample}. {words.conclusion}"]),
        *table("Figure", "Counts or note", figure_lines(results)),
        *table("Criterion", "Verdict", _criterion_lines(results)),
        *(Paragraph([strong(f"{warning.title}."), f" {warning.message}"]) for warning in results.warnings),
    ]


def as_text(results: Results) -> str:
    changes = [change.line for change in changes_of(results)]
    return "\n\n".join([*changes, *(_text(own, finding) for finding, own in results.evaluations.items())])


def _text(results: Results, finding: str | None) -> str:
    words = Words(results)
    lines = [*figure_lines(results), *_criterion_lines(results)]
    name_width = max((len(line.name) for line in lines), default=0)
    figure_width = max((len(line.figure) for line in lines), default=0)
    heading = f"{finding or words.title}: {words.sample}, {words.level} intervals"
    table = [f"  {line.name:{name_width}}  {line.figure:{figure_width}}  {line.note}".rstrip() for line in lines]
    return "\n".join([heading, *table, *(f"{warning.title}. {warning.message}" for warning in results.warnings)])


def figure_lines(results: Results) -> list[Line]:
    goals = goals_by_metric(results)
    found = (headline(results, name) for name in ("threshold", *results.spec.metrics))
    return [_figure(estimate, goals.get((estimate.metric, None), [])) for estimate in found if estimate]


def _figure(estimate: Estimate, goals: list[float]) -> Line:
    name = METRICS[estimate.metric].label if estimate.metric in METRICS else estimate.metric.capitalize()
    return Line(
        name + (f" ({estimate.average} average)" if estimate.average else ""),
        str(numbers.show(estimate, goals)),
        estimate.reason or numbers.fraction(estimate.numerator, estimate.denominator),
    )


def worst_criteria(results: Results, at_most: int) -> list[Judgement]:
    """Every one; or, where groups make them too many for a screen, the worst few."""
    if len(results.acceptance) <= at_most:
        return list(results.acceptance)
    return sorted(results.acceptance, key=lambda judgement: WORST_FIRST.index(judgement.verdict))[:at_most]


def criterion_line(judgement: Judgement) -> Line:
    return Line(
        Words.criterion(judgement) + (f" ({Words.group(judgement.group)})" if judgement.group else ""),
        str(numbers.show(judgement, goals_of(judgement))),
        VERDICTS[judgement.verdict] + (" (secondary)" if judgement.secondary else ""),
    )


def _criterion_lines(results: Results) -> list[Line]:
    lines = [criterion_line(judgement) for judgement in worst_criteria(results, _MOST_CRITERIA)]
    others = len(results.acceptance) - len(lines)
    return [*lines, Line(f"and {others:,} more, none worse", "", "")] if others else lines
