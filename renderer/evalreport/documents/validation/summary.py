"""The first page: the conclusion, the criteria, what the kind of study leads with, and the warnings."""

from collections.abc import Sequence

from evalreport.documents import numbers
from evalreport.documents.judgements import by_criterion, gravest_first
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Document, Heading, Link, Paragraph, Section, Text, joined, strong
from evalreport.documents.tree.measure import first_page_type
from evalreport.documents.validation import deviations, ranking
from evalreport.documents.validation.costs import cost_comparison
from evalreport.documents.validation.criteria import criteria_table
from evalreport.documents.validation.data import claims
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.notices import every_notice, titles_only
from evalreport.documents.validation.tables import tiles
from evalreport.documents.words import spelt
from evalreport.wording import shortened, uncapitalised

_MOST_TILES = 4
_FEWEST_CRITERIA_BESIDE_THE_MODELS = 20  # the ranked models give way before any criterion does
_ONLY_IF_CHOSEN = ("f1", "accuracy")  # reviewers do not ask for them
# The most criteria, whether warnings are given whole, and the smallest type for that: the first that fits is taken.
_ABRIDGEMENTS = ((20, True, 0.88), *((most, False, 0.85) for most in (20, 12, 8, 5, 3)))


def heading(evidence: Evidence, sections: Sequence[Section]) -> Document:
    """Sections under the report's title."""
    words, results = evidence.words, evidence.results
    tested = evidence.kind.tested
    model = f"{shortened(words.model, 120)}, {tested} on " if evidence.spec.title else f"{tested.capitalize()} on "
    period = f", {words.period}" if words.period else ""
    name = shortened(results.provenance.data_name, 80)
    standfirst = f"{model}{words.sample} from {name}{period}{evidence.kind.scope(evidence)}."
    return Document("Validation report", words.title, standfirst, words.date, sections)


def summary(evidence: Evidence) -> list[Block]:
    """What it has no room for, it defers to a section of its own."""
    conclusion = evidence.words.conclusion
    opening = Paragraph([[strong(conclusion), " "] if conclusion else "", _finding(evidence)], "lead")
    figures = [block for block in evidence.kind.first_page(evidence) if block]
    protocol, models = deviations.on_first_page(evidence), ranking.on_first_page(evidence)
    for most_criteria, whole, smallest_type in _ABRIDGEMENTS:
        ranked = models if most_criteria >= _FEWEST_CRITERIA_BESIDE_THE_MODELS else []
        blocks = [opening, *protocol, *_criteria(evidence, most_criteria), *ranked, *figures]
        if evidence.cautions:
            blocks += [Heading("Warnings"), *(every_notice(evidence) if whole else [titles_only(evidence)])]
        if first_page_type(heading(evidence, [Section("", "", blocks)]), evidence.paper) >= smallest_type:
            break
    deferred = {"criteria": len(by_criterion(evidence.results)) > most_criteria, "warnings": not whole}
    evidence.deferred.update(name for name in deferred if deferred[name])
    return blocks


def every_criterion(evidence: Evidence) -> list[Block]:
    if "criteria" not in evidence.deferred:
        return []
    return [criteria_table(evidence, by_criterion(evidence.results), "Every criterion")]


def every_warning(evidence: Evidence) -> list[Block]:
    return every_notice(evidence) if "warnings" in evidence.deferred else []


def headline_figures(evidence: Evidence, wanted: Sequence[Subject]) -> list[Block | None]:
    """The first few that exist, and what the errors cost."""
    if evidence.has_default_metrics:
        wanted = [subject for subject in wanted if subject.metric not in _ONLY_IF_CHOSEN]
    present = [subject for subject in dict.fromkeys([*wanted, Subject("alert_rate")]) if subject in evidence.scope()]
    costs = cost_comparison(evidence)
    return [
        Heading("Headline figures") if present else None,
        tiles(evidence, present[:_MOST_TILES]),
        Paragraph(costs, "note") if costs else None,
    ]


def _finding(evidence: Evidence) -> str:
    if evidence.model.indeterminate and not evidence.model.answered:
        return f"The model gave no answer for any of the {evidence.words.unit}."
    text = evidence.kind.finding(evidence)
    if evidence.weighted:
        text = f"With sampling weights, {uncapitalised(text)}"
    if unanswered := evidence.model.indeterminate:
        text += (
            f" That leaves out {numbers.count(unanswered)} of the {numbers.count(evidence.results.rows.analysed)} "
            f"{evidence.words.unit}, for which it gave no answer."
        )
    return text


def _criteria(evidence: Evidence, at_most: int) -> list[Block]:
    criteria = by_criterion(evidence.results)
    if not criteria:
        return []
    notes: list[Text] = [*claims(evidence)]
    if len(criteria) > at_most:
        whole = Link(f"“Acceptance criteria” gives all {len(criteria)}.", "criteria")
        shown = f"These are the {spelt(at_most)} with the worst verdicts."
        if any(judgements[0].secondary for judgements in criteria):
            shown = "Not all fit here. Primary criteria come first, and then those with the worst verdicts."
        notes = [shown, whole, *notes]
        criteria = sorted(criteria, key=gravest_first)[:at_most]
    blocks: list[Block] = [Heading("Acceptance criteria"), criteria_table(evidence, criteria)]
    return [*blocks, Paragraph(joined(" ", notes), "note")] if notes else blocks
