"""What a report says of itself. It may be a stranger's, so it is bounded and nothing in it is acted on."""

import json
import logging
from dataclasses import field
from io import BytesIO
from pathlib import Path
from typing import Any

from evalreport.errors import InputError
from evalreport.results import Results
from evalreport.results_file import RESULTS_ATTACHMENT, SPEC_ATTACHMENT, from_json
from evalreport.settings import limit
from evalreport.value_class import value_class
from evalreport.version import VERSION

WHAT_TO_GIVE = "Give the validation report's PDF, or the results file (.json)."

# pypdf logs each flaw of a damaged file, and Python prints a log that has no handler.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


@value_class
class Claim:
    results: Results
    as_written: Any  # the JSON itself, with anything that Results would ignore or convert
    pdf: bytes | None = None
    attached_spec: bytes = b""
    other_attachments: list[str] = field(default_factory=list)

    @property
    def release(self) -> str:
        """Of evalreport, that made it."""
        return self.results.provenance.versions.get("evalreport", VERSION)

    @property
    def is_of_this_release(self) -> bool:
        return self.release == VERSION


def read_claim(report: Path) -> Claim:
    content = _bounded_content(report)
    if b"%PDF-" not in content[:1024]:
        return Claim(*_parsed(content, report.name))
    names, contents = _attachments(content, report.name)
    results, as_written = _parsed(contents[RESULTS_ATTACHMENT], f"{RESULTS_ATTACHMENT} in {report.name}")
    return Claim(results, as_written, content, contents[SPEC_ATTACHMENT], [n for n in names if n not in contents])


def _bounded_content(report: Path) -> bytes:
    most = limit("report_bytes")
    try:
        if report.stat().st_size > most:
            raise InputError(f"{report}: it is over {most:,} bytes, the limit for a report. {WHAT_TO_GIVE}")
        with report.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(f"{report}: {error.strerror}. {WHAT_TO_GIVE}") from None


def _attachments(pdf: bytes, report: str) -> tuple[list[str], dict[str, bytes]]:
    """Every attachment's name, and the contents of our two."""
    from pypdf import PdfReader
    from pypdf.errors import LimitReachedError

    try:
        files = list(PdfReader(BytesIO(pdf)).attachment_list)
        names = [str(file.alternative_name or file.name) for file in files]
        ours = [name for name in (RESULTS_ATTACHMENT, SPEC_ATTACHMENT) if names.count(name) == 1]
        contents = {name: files[names.index(name)].content for name in ours}
    except LimitReachedError:
        raise InputError(
            f"{report}: an attachment or another part is too large to unpack. Ask for the original."
        ) from None
    except Exception:  # a damaged file can fail anywhere in the parser
        raise InputError(f"{report}: the PDF is damaged or encrypted. Ask for the original.") from None
    for name in (RESULTS_ATTACHMENT, SPEC_ATTACHMENT):
        if name not in contents:
            count = "more than one attachment" if name in names else "no attachment"
            raise InputError(
                f"{report}: it has {count} named {name}. The brief has none, and printing to PDF drops them. "
                + WHAT_TO_GIVE
            )
    return names, contents


def _parsed(content: bytes, name: str) -> tuple[Results, Any]:
    most = limit("results_bytes")
    if len(content) > most:
        raise InputError(f"{name}: it is over {most:,} bytes, the limit for results. Ask for the original.")
    try:
        text = content.decode("utf-8-sig")
        as_written = json.loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"{name}: it is not a results file ({cause}). {WHAT_TO_GIVE}") from None
    return from_json(text, name), as_written


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers disagree on which of a repeated key's values counts."""
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise ValueError("a key is repeated")
    return mapping
