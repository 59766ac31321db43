"""Whether the study followed its protocol: in short on the first page, and in full among its particulars."""

from evalreport.documents import numbers
from evalreport.documents.protocol_words import as_typed, conclusion, criterion_in_words
from evalreport.documents.tree import (
    BREAK,
    Block,
    Column,
    Group,
    Heading,
    Link,
    Paragraph,
    Row,
    Span,
    Table,
    Text,
    joined,
    sentences,
    strong,
)
from evalreport.documents.validation.checklist import is_provided
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.words import spelt
from evalreport.results.protocol import AgreedProtocol, Deviation
from evalreport.spec.model import Criterion
from evalreport.wording import listed, plural, shortened

WHAT_A_CHECKSUM_SHOWS = "A checksum shows that a report agrees with a protocol, not when the protocol was written."

_MOST_ON_THE_FIRST_PAGE = 4
_LONGEST_VALUE = 40  # there
_START_OF_A_CHECKSUM = 16
_NOT_SET = "not set"


def on_first_page(evidence: Evidence) -> list[Block]:
    if not (agreed := evidence.results.given.protocol):
        return []
    deviations = evidence.results.deviations or ()
    named = f"dated {numbers.day(agreed.protocol.as_of)} (SHA-256 {agreed.sha256[:_START_OF_A_CHECKSUM]}…)"
    if not deviations:
        sizes = f"It planned to analyse {numbers.count(agreed.protocol.analysed)} {evidence.words.unit}."
        return [sentences([strong("The analysis followed the protocol"), f" {named}."], sizes, WHAT_A_CHECKSUM_SHOWS)]
    ways = f"{spelt(len(deviations))} {plural('way', len(deviations))}"
    by_need = sorted(deviations, key=lambda one: one.key == "acceptance")  # the table of criteria shows those too
    told = [_in_short(evidence, agreed, one) for one in by_need[:_MOST_ON_THE_FIRST_PAGE]]
    more = [f"the other {spelt(rest)}"] if (rest := len(deviations) - len(told)) else []
    more += ["the authors’ reasons"] if is_provided(evidence.spec.study.deviations) else []
    return [
        sentences(
            [strong("The study departed from the protocol"), f" {named}, in {ways}."],
            *told,
            [Link("“Study”", "study"), f" gives {listed(more) or 'the details'}."],
            _unexplained(evidence),
            WHAT_A_CHECKSUM_SHOWS,
        )
    ]


def in_full(evidence: Evidence) -> list[Block]:
    if not (agreed := evidence.results.given.protocol):
        return []
    protocol, deviations = agreed.protocol, evidence.results.deviations
    first_day = evidence.results.data.first_day
    planned = sentences(
        f"{agreed.name}, dated {numbers.day(protocol.as_of)}, concluded: “{conclusion(protocol)}”",
        f"It planned to analyse {numbers.count(protocol.analysed)}, with about {numbers.count(protocol.positives)} "
        f"positive; {numbers.count(evidence.results.rows.analysed)} were analysed.",
        None if deviations else "The analysis is as it laid down.",
        "It is dated after the first of the cases." if first_day and first_day < protocol.as_of else None,
        "A protocol fixes the analysis, and cannot show how the cases were collected or chosen. Its SHA-256 is",
    )
    topic = Group([Heading("Protocol"), Paragraph([planned.text, BREAK, agreed.sha256])], "topic")
    if not deviations:
        return [topic]
    rows = [Row(_sides(evidence, agreed, one)) for one in deviations]
    columns = [Column("What differs", 24), Column("In the protocol"), Column("In this study")]
    caption = ["A criterion that a change could have helped is at best inconclusive.", _unexplained(evidence)]
    return [topic, Table("Deviations from the protocol", columns, rows, joined(" ", caption), dense=True)]


def _unexplained(evidence: Evidence) -> Text | None:
    is_explained = is_provided(evidence.spec.study.deviations)
    return None if is_explained else ["No reason is given (", Span("study.deviations", "code"), ")."]


def _sides(evidence: Evidence, agreed: AgreedProtocol, deviation: Deviation) -> tuple[Text, str, str]:
    """What differs, what the protocol has, and what the study has."""
    planned, used = deviation.planned, deviation.used
    if deviation.key is None:
        return "Number analysed", numbers.count(planned), numbers.count(used)
    if deviation.key != "acceptance":
        then, now = (_NOT_SET if value in (None, [], {}) else as_typed(value) for value in (planned, used))
        return Span(deviation.key, "code"), then, now
    criterion = Criterion.model_validate(planned or used)
    marks = f"{criterion.role}{', on the estimate' * (criterion.judge == 'estimate')}"
    stated = f"{criterion_in_words(criterion, agreed.protocol.spec if planned else evidence.spec)} ({marks})"
    if planned:
        return "A criterion", stated, "Dropped or changed, but still judged"
    return "A criterion", "Not there in this form", stated


def _in_short(evidence: Evidence, agreed: AgreedProtocol, deviation: Deviation) -> Text:
    what, then, now = _sides(evidence, agreed, deviation)
    if deviation.key is None:
        return f"It analysed {now} {evidence.words.unit}, where {then} were planned."
    if deviation.key == "acceptance":
        verb, stated = ("dropped or changed", then) if deviation.planned else ("added", now)
        return f"It {verb} “{shortened(stated, 2 * _LONGEST_VALUE)}”."
    if max(len(then), len(now)) > _LONGEST_VALUE:
        return ["It changed ", what, "."]
    if _NOT_SET in (then, now):
        return ["It set ", what, f" to {now}."] if then == _NOT_SET else ["It unset ", what, "."]
    return ["It changed ", what, f" from {then} to {now}."]
