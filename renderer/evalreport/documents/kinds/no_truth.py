"""A report with no truth: how often the model gave each answer, and that nothing shows whether it was right."""

from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Heading
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.kind import Kind
from evalreport.documents.validation.tables import overall_table, tiles
from evalreport.documents.validation.threshold_words import in_full

_NOT_JUDGED = "The spec names no truth, so this report cannot show whether the model is right."
_OF_THE_TRUTH = ("threshold", "bands", "discrimination", "calibration", "costs", "comparators")
_MOST_CLASSES = 12  # on the first page


def variant(kind: Kind) -> Kind:
    return replace(
        kind,
        finding=_finding,
        first_page=_first_page,
        makeup=lambda _: "No truth was read.",
        outcomes=lambda _: (),
        events=lambda _: None,
        chapters=dict.fromkeys(_OF_THE_TRUTH),
        truth_source=lambda _: "no truth",
        tested="run",
    )


def _finding(evidence: Evidence) -> str:
    rate, unit, threshold = evidence.overall("alert_rate"), evidence.words.unit, evidence.model.threshold
    if not (rate and rate.numerator is not None and rate.denominator):
        return f"The model answered for {numbers.count(evidence.model.answered)} {unit}. {_NOT_JUDGED}"
    subject = "The model"
    if threshold and threshold.value is not None:
        subject = f"At a threshold of {in_full(evidence.spec.model, threshold.value)} the model"
    return f"{subject} flagged {evidence.some_of(rate.numerator, rate.denominator)} {unit}. {_NOT_JUDGED}"


def _first_page(evidence: Evidence) -> list[Block | None]:
    by_class = [subject for subject in evidence.scope() if subject.class_ and subject.metric == "alert_rate"]
    by_class.sort(key=lambda subject: -(evidence.scope()[subject].value or 0))
    caption = f"The {_MOST_CLASSES} commonest answers. The results file has all." * (len(by_class) > _MOST_CLASSES)
    blocks: list[Block | None] = [
        tiles(evidence, [Subject(name) for name in ("alert_rate", "indeterminate_rate", "psi")]),
        overall_table(evidence, "The model’s answers", by_class[:_MOST_CLASSES], caption),
    ]
    return [Heading("What the model said"), *blocks] if any(blocks) else []
