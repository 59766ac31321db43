"""The protocol's document in each format."""

from collections.abc import Collection
from pathlib import Path

from evalreport.documents.house_style import HouseStyle, house_style
from evalreport.documents.pdf import Attachment, Page, to_pdf
from evalreport.documents.protocol.page import document
from evalreport.documents.tree import Document
from evalreport.results.protocol import AgreedProtocol
from evalreport.spec.model import Output
from evalreport.spec.paths import resolve


def protocol_files(agreed: AgreedProtocol, formats: Collection[str], output: Output, folder: Path) -> dict[str, bytes]:
    """By format. `output` is the spec's own, whose paths may be absolute."""
    style = house_style(output, folder)
    tree, files = document(agreed, style), {}
    templates = resolve(output.templates, folder).resolve() if output.templates else None
    if "html" in formats:
        files["html"] = _page(tree, agreed, style, templates, "html").html.encode()
    if "pdf" in formats:
        file = Attachment(agreed.name, agreed.text, "The protocol, for evalreport", "Source", agreed.protocol.as_of)
        files["pdf"] = to_pdf(_page(tree, agreed, style, templates, "pdf"), [file]).content
    if "docx" in formats:
        from evalreport.documents import word

        files["docx"] = word.write(tree, style, resolve(output.word_template, folder) if output.word_template else None)
    if "md" in formats:
        from evalreport.documents import summary_text

        files["md"] = summary_text.write(tree).encode()
    return files


def _page(tree: Document, agreed: AgreedProtocol, style: HouseStyle, templates: Path | None, format_: str) -> Page:
    from evalreport.documents.html.environment import render_template, without_results
    from evalreport.documents.html.pictures import Plates
    from evalreport.documents.html.writer import Writer

    plates = Plates()
    context = {
        "page": Writer(tree) if format_ == "html" else Writer(tree, screen=False, drawn=plates.place),
        "protocol": agreed.protocol,
        "spec": agreed.protocol.spec,
        **without_results(tree.title, agreed.protocol.as_of, style, format_),
    }
    return Page(render_template("study-protocol.html", context, templates), plates.painted)
