"""The whole protocol."""

from evalreport.documents import numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.kinds import kind_of
from evalreport.documents.protocol import methods, size
from evalreport.documents.protocol_words import conclusion, criterion_in_words, expected
from evalreport.documents.tree import (
    BREAK,
    Block,
    Column,
    Document,
    Group,
    Heading,
    Paragraph,
    Row,
    Section,
    Table,
    Text,
    joined,
    numbered,
    small,
    strong,
)
from evalreport.documents.validation.checklist import not_provided
from evalreport.documents.validation.deviations import WHAT_A_CHECKSUM_SHOWS
from evalreport.documents.validation.record import signatures
from evalreport.documents.validation.study import topics
from evalreport.results.protocol import AgreedProtocol, Protocol
from evalreport.wording import shortened


def document(agreed: AgreedProtocol, style: HouseStyle) -> Document:
    protocol, spec = agreed.protocol, agreed.protocol.spec
    model = " ".join(filter(None, (spec.model.name, spec.model.stated_version)))
    sections = [
        Section("summary", "", _summary(protocol)),
        Section("study", "Study", _study(protocol)),
        Section("model", "Model and threshold", methods.models(protocol)),
        Section("methods", "Methods", methods.methods(protocol)),
        Section("size", "Sample size", size.sample_size(protocol, style.colours)),
        Section("record", "Checksum and sign-off", _record(agreed)),
    ]
    standfirst = f"The plan for a study of “{shortened(model, 120)}”."
    title = spec.title or f"Evaluation of “{model}”"
    return Document("Study protocol", title, standfirst, numbers.day(protocol.as_of), numbered(sections))


def _summary(protocol: Protocol) -> list[Block]:
    blocks: list[Block] = [Paragraph([strong(conclusion(protocol)), " ", size.makeup(protocol)], "lead")]
    if protocol.spec.acceptance:
        blocks += [Heading("Acceptance criteria"), _criteria(protocol)]
    if protocol.precision:
        rows = [Row([aim, numbers.count(cases)]) for aim, cases in size.sizes(protocol)]
        blocks += [Heading("Precision"), Table("", [Column("Aim"), Column("Needs alone", 16, "number")], rows)]
    return blocks


def _criteria(protocol: Protocol) -> Table:
    spec, sized = protocol.spec, {one.criterion: one for one in protocol.criteria}
    rows = []
    for at, criterion in enumerate(spec.acceptance):
        note = small("Judged on the estimate alone.") if criterion.judge == "estimate" else None
        needs: list[Text] = [numbers.DASH] * 2
        if own := sized.get(at):
            needs = [numbers.count(own.cases), ">99%" if own.power > 0.99 else f"{own.power:.0%}"]
        name = joined(BREAK, [criterion_in_words(criterion, spec), note])
        rows.append(Row([name, criterion.role.capitalize(), expected(criterion), *needs]))
    columns = [
        Column("Criterion"),
        Column("Role", 12),
        Column("Expected", 15, "number"),
        Column("Needs alone", 13, "number"),
        Column(f"Power at {numbers.count(protocol.cases)}", 15, "number"),
    ]
    return Table("", columns, rows)


def _study(protocol: Protocol) -> list[Block]:
    study = protocol.spec.study
    lacking = Group([Heading("Intended use"), Paragraph(not_provided("study.intended_use"))], "topic")
    reference = kind_of(protocol.spec).terms.reference
    return [*([] if study.intended_use else [lacking]), *topics(study, reference)]


def _record(agreed: AgreedProtocol) -> list[Block]:
    protocol = agreed.protocol
    what = (
        f"This document was made by evalreport {protocol.version} from {agreed.name}, which holds the whole spec and "
        "is attached to the PDF. The report will quote that file’s SHA-256:"
    )
    lodge = "Lodge the signed document where its date can be shown, before anyone sees the outcomes."
    blocks: list[Block] = [
        Paragraph(what),
        Paragraph(agreed.sha256, "command"),
        Paragraph(f"{WHAT_A_CHECKSUM_SHOWS} {lodge}", "note"),
        signatures(protocol.spec.study),
    ]
    return [Group(blocks, "together")]
