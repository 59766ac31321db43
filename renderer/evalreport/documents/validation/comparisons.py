"""The model against its comparators, on the same cases."""

from collections.abc import Mapping

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import BREAK, Block, Column, Heading, Link, Paragraph, Row, Table, joined, sentences
from evalreport.documents.validation.evidence import Evidence, defined, evidence_for
from evalreport.documents.validation.ranking import ranked_table
from evalreport.documents.validation.threshold_words import flagging_rule, origin
from evalreport.results.estimates import Estimate
from evalreport.results.models import ModelSummary
from evalreport.spec.names import BASELINE
from evalreport.stats.registry import METRICS
from evalreport.wording import in_sentence, listed, uncapitalised

_PAIRED = (
    "Each difference is paired: both models are judged on the same cases. An interval that includes 0 does not show "
    "that the two are equal. The p-values are not adjusted for the number of figures."
)
_SIDES = {"better": "does better on", "worse": "does worse on", "higher": "has a higher", "lower": "has a lower"}


def comparators(evidence: Evidence) -> list[Block | None]:
    blocks = [block for comparator in evidence.results.models[1:] for block in _comparator(evidence, comparator)]
    return [ranked_table(evidence), Paragraph(_PAIRED), *blocks] if blocks else []


def differences(
    evidence: Evidence, versus: str, theirs: Mapping[Subject, Estimate], title: str, heads: tuple[str, str, str]
) -> Table | None:
    """Ours, theirs, and ours minus theirs."""
    ours, changes = evidence.scope(), evidence.scope(versus=versus)
    subjects = _subjects(evidence, versus)
    tested = any(changes[subject].p_value is not None for subject in subjects)
    rows = [
        Row(
            [
                defined(subject),
                evidence.cell(ours.get(subject), plain=True),
                evidence.cell(theirs.get(subject), plain=True),
                joined(BREAK, [evidence.cell(changes[subject]), evidence.correction(changes[subject])]),
                *([numbers.p_value(changes[subject].p_value)] if tested else []),
            ]
        )
        for subject in subjects
    ]
    columns = [Column("Figure"), Column(heads[0], 21), Column(heads[1], 21), Column(heads[2], 28)]
    columns += [Column(Link("p", "term-p"), 8, "number")] if tested else []
    caption = f"With {evidence.words.level} intervals."
    if any(METRICS[subject.metric].style == "percent" for subject in subjects):
        caption += " Points are percentage points."
    names = evidence_for(*subjects, versus=versus)
    return Table(title, columns, rows, caption, dense=True, wide=True, names=names) if rows else None


def sides(evidence: Evidence, versus: str) -> str | None:
    """Which figures are better and which worse, by their whole interval."""
    changes = evidence.scope(versus=versus)
    found = {each: _side(changes[each]) for each in _subjects(evidence, versus) if changes[each].lower is not None}
    clauses = [
        f"{verb} {listed(names)}"
        for side, verb in _SIDES.items()
        if (names := [in_sentence(subject.label) for subject in found if found[subject] == side])
    ]
    if not clauses:
        return "No difference has an interval that excludes 0." if found else None
    first = f"The model {'now ' if versus == BASELINE else ''}{clauses[0]}."
    rest = [f"It {clause}." for clause in clauses[1:]]
    return " ".join([first, *rest, "That counts only differences whose interval excludes 0."])


def _side(change: Estimate) -> str | None:
    """Some figures, such as the alert rate, are better neither way."""
    if change.lower is not None and change.lower > 0:
        side = "higher"
    elif change.upper is not None and change.upper < 0:
        side = "lower"
    else:
        return None
    better = METRICS[change.metric].better
    return side if better is None else "better" if side == better else "worse"


def _subjects(evidence: Evidence, versus: str) -> list[Subject]:
    changes = evidence.scope(versus=versus)
    always = [Subject("prevalence"), Subject("alert_rate")] if versus == BASELINE else [Subject("cost_per_case")]
    return [subject for subject in dict.fromkeys([*evidence.chosen(changes), *always]) if subject in changes]


def _comparator(evidence: Evidence, comparator: ModelSummary) -> list[Block]:
    name = comparator.name
    version = next(model.stated_version for model in evidence.spec.comparators if model.name == name)
    finding = sides(evidence, name)
    rule = flagging_rule(evidence, comparator)
    opening = sentences(
        finding,
        rule and f"For the comparator, {uncapitalised(rule)}",
        origin(evidence, comparator.threshold),
        "The differences use only the cases that both answered, so they need not equal the gap between the columns."
        if any(model.missing or model.indeterminate for model in (comparator, evidence.model))
        else None,
    )
    table = differences(
        evidence, name, evidence.scope(name), f"The model against {name}", ("The model", name, "Difference")
    )
    return [Heading(" ".join(filter(None, ("Against", name, version)))), opening, *([table] if table else [])]
