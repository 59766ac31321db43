"""Whether a PDF's pages and attached spec are the ones that its results give."""

from pathlib import Path

from evalreport.documents.build import rebuild_validation_pdf, spec_attachment
from evalreport.errors import EnvironmentFailure
from evalreport.results import Results
from evalreport.results_file import SPEC_ATTACHMENT
from evalreport.verify.claim import Claim
from evalreport.verify.drawing import Drawing, Page
from evalreport.verify.verification import Outcome, Remark

SUBJECT = "Pages"
TYPESETTER = "weasyprint"


def check_attachments(claim: Claim) -> Remark:
    """The attached YAML is never parsed: the spec that is run is the one in the results."""
    subject = "Attachments"
    if claim.other_attachments:
        return Remark(subject, Outcome.DIFFERENT, "Other files have been attached.", tuple(claim.other_attachments))
    if claim.attached_spec == spec_attachment(claim.as_written["spec"]).encode():
        return Remark(subject, Outcome.SAME, f"{SPEC_ATTACHMENT} is the spec in the results.")
    return Remark(subject, Outcome.DIFFERENT, f"{SPEC_ATTACHMENT} is not the spec in the results.")


def check_pages(pdf: bytes, results: Results, versions: dict[str, str], logo: Path | None) -> Remark:
    """`results` have been found to agree with the data; `versions` are this machine's."""
    lacks_logo = results.spec.output.logo is not None and logo is None
    try:
        rebuilt = rebuild_validation_pdf(results, logo if results.spec.output.logo else None)
    except EnvironmentFailure as failure:
        return Remark(SUBJECT, Outcome.NOT_CHECKED, "They cannot be rebuilt on this machine.", (str(failure),))
    if rebuilt == pdf:
        return Remark(SUBJECT, Outcome.SAME, "Rebuilt from the results, the PDF is the same byte for byte.")
    changes = _changes(pdf, rebuilt, lacks_logo)
    obstacle = _obstacle(results, versions)
    if changes and obstacle:
        statement = f"They are not as rebuilt here, and {obstacle}, so an edit could not be told apart."
        return Remark(SUBJECT, Outcome.NOT_CHECKED, statement, changes)
    if changes:
        statement = "They are not the pages that the results give: edited, or typeset with other fonts or Pango."
        return Remark(SUBJECT, Outcome.DIFFERENT, statement, changes)
    if lacks_logo:
        statement = (
            "They match but for the fonts' shapes and one drawing on page 1, which should be the logo and "
            "could be anything. Give the logo's file with --logo."
        )
        return Remark(SUBJECT, Outcome.NOT_CHECKED, statement)
    statement = (
        "Every page has the same text, graphics, fonts and annotations as one rebuilt from the results. "
        "The file's bytes differ; its metadata and accessibility tags were not compared."
    )
    return Remark(SUBJECT, Outcome.SAME, statement)


def _obstacle(results: Results, versions: dict[str, str]) -> str | None:
    """An innocent reason for other pages. It comes from the attachments, so editing pages cannot supply one."""
    if results.spec.output.templates is not None:
        return "the report was made with its author's own templates, which are never loaded"
    theirs = results.provenance.versions.get(TYPESETTER, versions[TYPESETTER])
    return f"the report was made with {TYPESETTER} {theirs}" if theirs != versions[TYPESETTER] else None


def _changes(pdf: bytes, rebuilt: bytes, lacks_logo: bool) -> tuple[str, ...]:
    ours = Drawing(rebuilt, with_fonts=not lacks_logo)
    changes = []
    try:
        theirs = Drawing(pdf, with_fonts=not lacks_logo)
        if theirs.page_count != ours.page_count:
            changes.append(f"it has {theirs.page_count} pages, and the rebuilt report has {ours.page_count}")
        for index in range(min(theirs.page_count, ours.page_count)):
            if parts := _changed_parts(theirs.page(index), ours.page(index), may_add_logo=lacks_logo and index == 0):
                changes.append(f"page {index + 1}: {'; '.join(parts)}")
        if theirs.behaviour() != ours.behaviour():
            changes.append("the whole document: forms, signatures, layers, scripts, bookmarks or link targets")
    except Exception:  # a damaged file can fail anywhere in the parser
        changes.append("the file is malformed or oversized, so what it draws cannot be read")
    return tuple(changes)


def _changed_parts(theirs: Page, ours: Page, *, may_add_logo: bool) -> list[str]:
    same_drawing = theirs.operations == ours.operations or (
        may_add_logo and _adds_one_run(theirs.operations, ours.operations)
    )
    same = {
        "text or graphics": same_drawing,
        "annotations or links": theirs.annotations == ours.annotations,
        "size, rotation or other settings": theirs.frame == ours.frame,
    }
    return [part for part, is_same in same.items() if not is_same]


def _adds_one_run(longer: list[str], shorter: list[str]) -> bool:
    shared = next((index for index, pair in enumerate(zip(longer, shorter, strict=False)) if pair[0] != pair[1]), None)
    rest = [] if shared is None else shorter[shared:]
    return len(longer) > len(shorter) and longer[len(longer) - len(rest) :] == rest
