"""The readers who set the truth: how far they agreed, and how the model did where they did and where they did not."""

from collections.abc import Sequence

from evalreport.documents import numbers
from evalreport.documents.subject import Subject, subject_of
from evalreport.documents.tree import (
    Block,
    Column,
    Group,
    Heading,
    Link,
    Paragraph,
    Row,
    Table,
    Text,
    joined,
    sentences,
    small,
)
from evalreport.documents.validation.evidence import Evidence, defined, fraction
from evalreport.documents.validation.tables import overall_table
from evalreport.results.readers import ReadCases, Readers
from evalreport.wording import capitalised

KAPPA, AGREEMENT = Subject("reader_kappa"), Subject("reader_agreement")
NOT_COVERED = (
    "The readers here only set the truth. Studies of readers with and without the model are not covered: nothing in "
    "this report shows whether the model helps a reader."
)
_LEADING = [*map(Subject, ("sensitivity", "specificity", "ppa", "npa", "auroc"))]
_MOST_ACROSS = 3


def on_the_first_page(evidence: Evidence) -> list[Block | None]:
    if not (counts := evidence.results.readers):
        return []
    parts = _parts(counts)
    subjects = _subjects(evidence, parts)[:_MOST_ACROSS]
    unit = evidence.words.unit
    columns = [Column(""), Column(capitalised(unit), 11, "number")]
    columns += [Column(defined(subject), 21) for subject in subjects]
    rows = [
        Row([name, numbers.count(part.size), *(_cell(evidence, part, subject) for subject in subjects)])
        for name, part in parts.items()
    ]
    said = sentences(*_agreement(evidence, counts), None if parts else _why_not_divided(evidence))
    return [
        Heading(Link("The readers", "readers")),
        Group([said, Table("", columns, rows)], "together") if rows else said,
    ]


def readers(evidence: Evidence) -> list[Block | None]:
    if not (counts := evidence.results.readers):
        return []
    parts = _parts(counts)
    caption = "Cases that were left out for a tie, or for having no score, are counted here."
    return [
        sentences(_who_read(evidence, counts), NOT_COVERED),
        overall_table(evidence, "Agreement among the readers", [AGREEMENT, KAPPA], caption),
        _divided(evidence, parts) if parts else Paragraph(_why_not_divided(evidence)),
    ]


def _agreement(evidence: Evidence, counts: Readers) -> list[Text]:
    agreement, kappa = (evidence.scope()[subject] for subject in (AGREEMENT, KAPPA))
    if agreement.value is None:
        return [f"Their agreement is not given. {agreement.reason}"]
    twice = " that were read more than once" if counts.read_once else ""
    among = f"{numbers.count(counts.read - counts.read_once)} {evidence.words.unit}{twice}"
    return [
        ["They ", defined(AGREEMENT, "agreed"), " on ", evidence.cell(agreement), f" of {among}."],
        [defined(KAPPA, "Their kappa"), " is ", evidence.cell(kappa), "."]
        if kappa.value is not None
        else f"They have no kappa. {kappa.reason}",
    ]


def _who_read(evidence: Evidence, counts: Readers) -> str:
    read = f"{numbers.count(counts.read)} {evidence.words.unit}"
    if counts.read_by_all == counts.read:
        return f"Every reader answered for each of {read}."
    return (
        f"Of {read} with an answer, {numbers.count(counts.read_by_all)} had one from every reader, and "
        f"{numbers.count(counts.read_once)} from only one."
    )


def _why_not_divided(evidence: Evidence) -> str:
    least = evidence.spec.min_group_size
    side = f"fewer than {least} people, and the other would give their figures away" if least > 1 else "no case"
    consensus = evidence.results.rows.consensus
    if consensus and not (consensus.by_majority or consensus.adjudicated):
        return "No case on which they disagreed was analysed."
    return f"The model’s figures are not divided by whether they agreed: one part has {side}."


def _parts(counts: Readers) -> dict[str, ReadCases]:
    if not (counts.agreed and counts.disagreed):
        return {}
    agreed = "Where they agreed, or only one read" if counts.read_once else "Where they agreed"
    return {agreed: counts.agreed, "Where they disagreed": counts.disagreed}


def _subjects(evidence: Evidence, parts: dict[str, ReadCases]) -> Sequence[Subject]:
    present = {subject_of(estimate) for part in parts.values() for estimate in part.estimates}
    return [subject for subject in dict.fromkeys([*_LEADING, *evidence.chosen(present)]) if subject in present]


def _cell(evidence: Evidence, part: ReadCases, subject: Subject, *, counted: bool = False) -> Text:
    estimate = next((each for each in part.estimates if subject_of(each) == subject), None)
    share = fraction(estimate) if counted else ""
    return joined(" ", [evidence.cell(estimate, plain=True), share and small(share)])


def _divided(evidence: Evidence, parts: dict[str, ReadCases]) -> Table:
    columns = [Column("Figure", 24), *(Column(f"{name} ({numbers.count(part.size)})") for name, part in parts.items())]
    rows = [
        Row([defined(subject), *(_cell(evidence, part, subject, counted=True) for part in parts.values())])
        for subject in _subjects(evidence, parts)
    ]
    caption = (
        f"With {evidence.words.level} intervals. Where the readers disagreed the truth itself is less sure, so a lower "
        "figure there need not be the model’s fault. Where they agreed the cases may be the easier ones."
    )
    return Table("The model, by whether the readers agreed", columns, rows, caption)
