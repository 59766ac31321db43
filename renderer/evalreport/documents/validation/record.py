"""What a reviewer needs in order to repeat the figures, find each item, and sign."""

from shlex import quote

from evalreport.documents.tree import BREAK, Block, Column, Group, Heading, Paragraph, Row, Table, Text, joined
from evalreport.documents.validation.checklist import checklist
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.tables import definitions
from evalreport.spec.model import Study
from evalreport.wording import listed

_DEFAULT_SIGNATORIES = ("Prepared by", "Approved by")
_MOST_SIGNATURES_ON_A_PAGE = 9
_SIGN_OFF = (Column("Role"), Column("Name"), Column("Signature"), Column("Date", 16))
_CHECKSUM_OF = {"file": "the file", "files": "the files", "table": "the table’s values", "query": "the query’s rows"}


def record(evidence: Evidence) -> list[Block | None]:
    provenance = evidence.results.provenance
    is_a_file = provenance.data_checksum_of in ("file", "files")
    names = [file.name for file in provenance.files] or [provenance.data_name]
    command = "evalreport verify REPORT.pdf" + "".join(
        f" --data {quote(name)}" for name in (names if is_a_file else ["EXPORT.csv"])
    )
    if logo := evidence.spec.output.logo:
        command += f" --logo {quote(logo)}"
    data = "the data" if is_a_file else "an export of the same rows"
    lines = signatures(evidence.spec.study)
    signed: list[Block] = [
        Heading("Checksums and versions"),
        definitions([Row(entry) for entry in _provenance(evidence)]),
        Heading("Sign-off"),
        lines,
    ]
    return [
        checklist(evidence),
        Heading("Checking the figures"),
        Paragraph(joined(" ", _attachments(evidence)), "note"),
        Paragraph(f"Given {data}, this command recomputes the figures and lists any that differ:"),
        Paragraph(command, "command"),
        # A signature stands under the checksums that it vouches for.
        *([Group(signed, "together")] if len(lines.rows) <= _MOST_SIGNATURES_ON_A_PAGE else signed),
    ]


def signatures(study: Study) -> Table:
    rows = [Row([role, "", "", ""]) for role in study.signatories or _DEFAULT_SIGNATORIES]
    return Table("", _SIGN_OFF, rows, role="signatures")


def _attachments(evidence: Evidence) -> list[str | None]:
    results = evidence.results
    divisions = [name for name, some in (("group", results.subgroups), ("period", results.periods)) if some]
    fewest = evidence.spec.min_group_size
    between = (
        f"at points that are {fewest:,} cases or more apart, except beside the reported threshold"
        if fewest > 1
        else "from which a case’s score and outcome can be read, though not whose they are"
    )
    return [
        "The PDF of this report has two files attached. spec.yaml is the resolved spec, with secrets removed. "
        "results.json holds every figure, printed here or not"
        + (f", and the counts of each {listed(divisions)}." if divisions else "."),
        f"It also holds the counts along each curve, {between}." if results.curves else None,
        "Neither holds a row of the data or an identifier.",
    ]


def _provenance(evidence: Evidence) -> list[tuple[str, Text]]:
    results, model = evidence.results, evidence.spec.model
    provenance = results.provenance
    column = getattr(model, model.kind)
    source = "one column for each class" if isinstance(column, dict) else f"the column “{column}”"
    against = evidence.kind.truth_source(evidence.spec)
    summed = _CHECKSUM_OF.get(provenance.data_checksum_of, provenance.data_checksum_of)
    entries: list[tuple[str, Text]] = [
        ("Date of the report", evidence.words.date),
        ("Model", f"{evidence.words.model}, from {source}, against {against}"),
        ("Data", _summed(f"{provenance.data_name}. SHA-256 of {summed}", provenance.data_sha256)),
        ("Spec", _summed("SHA-256 of the resolved spec", provenance.spec_sha256)),
    ]
    entries += [("File", _summed(f"{file.name}. SHA-256", file.sha256)) for file in provenance.files if file.sha256]
    for each in results.models:
        if each.threshold and each.threshold.source == "tuning_file" and each.threshold.source_sha256:
            name = f"{each.threshold.source_name}, for {each.name}. SHA-256"
            entries.append(("Tuning data", _summed(name, each.threshold.source_sha256)))
    if baseline := results.given.baseline:
        entries.append(("Baseline", _summed(f"{baseline.name}. SHA-256", baseline.sha256)))
    if agreed := results.given.protocol:
        entries.append(("Protocol", _summed(f"{agreed.name}. SHA-256", agreed.sha256)))
    entries = [entry for at, entry in enumerate(entries) if entry not in entries[:at]]
    return [*entries, ("Software", ", ".join(f"{name} {version}" for name, version in provenance.versions.items()))]


def _summed(what: str, checksum: str) -> Text:
    return [f"{what}:", BREAK, checksum]
