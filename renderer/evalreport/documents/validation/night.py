"""A night's report. Its reader is the model's owner, who wants to know first whether anything is wrong."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.night_words import Incident, changes_of, checks_conclusion
from evalreport.documents.reasons import unmet_criteria
from evalreport.documents.tree import Block, Document, Heading, Link, Paragraph, Section, Span, Text, joined, strong
from evalreport.documents.validation.checks import beside_its_plot, checks_section, verdict_of
from evalreport.documents.words import Words, spelt
from evalreport.results import Results
from evalreport.wording import shortened

# What a first page has room for.
_MOST_PLOTTED, _MOST_LISTED, _MOST_CRITERIA = 3, 4, 3
_LONGEST_LINE = 330


def named(document: Document, results: Results) -> Document:
    if not results.spec.is_nightly:
        return document
    night = strong(f"The night of {numbers.day(results.provenance.as_of)}.")
    return replace(document, kind="Nightly report", standfirst=[night, " ", document.standfirst])


def opening(results: Results, style: HouseStyle, usual: Sequence[Section]) -> list[Section]:
    """`usual` starts with the study's own first page. Faults take its place, and it follows as a section."""
    if not checks_conclusion(results):
        return list(usual)
    (first, *rest), changes = usual, changes_of(results)
    is_crowded = len(changes) > _MOST_PLOTTED or results.criteria_verdict not in (None, "met")
    plotted = [change for change in changes if change.failed][: _MOST_PLOTTED - is_crowded]
    others = changes[len(plotted) :]
    checks = [Section("checks", "Checks", checks_section(results, style, plotted))] if results.checks else []
    if not plotted:
        return [replace(first, blocks=_quiet(results, others, first.blocks)), *checks, *rest]
    conclusion = joined(" ", [strong(checks_conclusion(results)), _criteria_conclusion(results)])
    blocks = [
        Paragraph(conclusion, "lead"),
        *(beside_its_plot(change, style) for change in plotted),
        *_listed(others),
        *_criteria(results),
        Paragraph(_where_next(results), "note"),
    ]
    return [replace(first, blocks=blocks), *checks, Section("figures", "Figures", first.blocks), *rest]


def _quiet(results: Results, changes: Sequence[Incident], usual: Sequence[Block]) -> list[Block]:
    """It leads only if it is the whole of the news."""
    said = Link(checks_conclusion(results), "checks")
    if results.checks and results.verdict in (None, "met"):
        return [Paragraph(strong(said), "lead"), *_listed(changes), *usual]
    return [*usual[:1], Paragraph(said), *_listed(changes), *usual[1:]]


def _criteria_conclusion(results: Results) -> str:
    if not results.findings:
        return Words(results).conclusion
    return "A criterion is not met." if results.criteria_verdict == "not_met" else ""


def _listed(changes: Sequence[Incident]) -> list[Block]:
    lines: list[Block] = [
        Paragraph([verdict_of(change), " ", shortened(change.in_short, _LONGEST_LINE)])
        for change in changes[:_MOST_LISTED]
    ]
    if more := len(changes) - len(lines):
        lines.append(Paragraph(Link(f"“Checks” has {spelt(more)} more.", "checks"), "note"))
    return lines


def _criteria(results: Results) -> list[Block]:
    unmet = sorted(unmet_criteria(results), key=lambda reason: reason.verdict != "not_met")
    lines: list[Block] = [Paragraph(shortened(reason.text, _LONGEST_LINE)) for reason in unmet[:_MOST_CRITERIA]]
    if more := len(unmet) - len(lines):
        lines.append(Paragraph(Link(f"“Figures” has {spelt(more)} more.", "figures"), "note"))
    return [Heading("Acceptance criteria"), *lines] if lines else []


def _where_next(results: Results) -> Text:
    late = "They are of the cases whose outcome is due, so they may not show a fault yet. "
    return [
        Link("“Figures”", "figures"),
        f" has the model’s figures{', with their warnings' if results.warnings else ''}. ",
        late if results.spec.data.outcome_delay else "",
        "If a change is known and harmless, list it under ",
        Span("accepted", "code"),
        " in the spec.",
    ]
