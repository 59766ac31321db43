"""Results to finished documents. A format's writer is imported only when that format is asked for."""

import logging
from collections.abc import Callable, Collection
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import yaml

from evalreport.documents.catalogue import BUILT_IN, built_in, files_of
from evalreport.documents.house_style import house_style
from evalreport.documents.pdf import Attachment, Delegate, Pdf, first_to_fit, here, on_one_page, within_first_page
from evalreport.errors import SpecError
from evalreport.results import Results
from evalreport.results_file import RESULTS_ATTACHMENT, SPEC_ATTACHMENT, to_json
from evalreport.spec.model import Output
from evalreport.spec.paths import resolve
from evalreport.wording import listed

if TYPE_CHECKING:
    from evalreport.documents.html.press import Press
    from evalreport.documents.tree import Document

log = logging.getLogger("evalreport")

_SQUEEZES = range(5)  # each is tighter than the last
_ONE_PAGE = ("brief",)  # these say less as they are squeezed; the others only set their first page smaller


def begin_documents(
    results: Results, name: str, formats: Collection[str], folder: Path, output: Output, delegate: Delegate = here
) -> Callable[[], dict[str, bytes]]:
    """Returns what gives each document in each format, by file name.

    The PDFs are begun first, so that `delegate` can typeset them while the other formats are written.
    """
    wanted = [format_ for format_ in ("html", "pdf", "docx", "md") if format_ in formats]
    if not wanted:
        return dict
    edition = _Edition(results, name, output, folder)
    pdfs = {document: edition.begin_pdf(document, delegate) for document in output.documents if "pdf" in wanted}
    files = {
        file: pdfs[document] if format_ == "pdf" else _WRITERS[format_](edition, document)
        for file, (document, format_) in files_of(name, output.documents, formats).items()
    }
    for document in output.documents:
        if "docx" in wanted and document not in BUILT_IN:
            log.warning("%s is your own template, so it has no Word form.", document)
    if output.documents and not files:
        raise SpecError(f"output.documents: your own templates have no {listed(wanted)} form. Ask for html or pdf.")
    return lambda: {file: made if isinstance(made, bytes) else made().content for file, made in files.items()}


def check_output(output: Output, folder: Path) -> None:
    """Refuse a logo, a language, a template or a document that cannot be used, without making anything."""
    _templates_folder(output, folder)
    style = house_style(output, folder)
    if "brief" in output.documents and isinstance(style.language, Path):
        from evalreport.documents.brief.language import language_of

        language_of(style.language)
    if output.word_template:
        from evalreport.documents import word

        word.check_template(resolve(output.word_template, folder), output.word_template)


def rebuild_validation_pdf(results: Results, logo: Path | None = None) -> bytes:
    """The validation report from our templates alone. It reads no file that the results name."""
    sealed = {"logo": str(logo) if logo else None, "templates": None, "documents": ("validation",), "language": "en"}
    output = results.spec.output.model_copy(update=sealed)
    return _Edition(results, "", output, Path()).begin_pdf("validation")().content


class _Edition:
    """One set of results in one house style. A document's tree is built once, for every format."""

    def __init__(self, results: Results, name: str, output: Output, folder: Path) -> None:
        self._results, self._name, self._output, self._folder = results, name, output, folder
        self._templates = _templates_folder(output, folder)
        self._style = house_style(output, folder)
        self._trees: dict[tuple[object, ...], Document] = {}

    def html(self, document: str) -> bytes:
        return self._press.for_screen(document).encode()

    def begin_pdf(self, document: str, delegate: Delegate = here) -> Callable[[], Pdf]:
        versions = [partial(self._press.for_pdf, document, squeeze) for squeeze in _SQUEEZES]
        fits = on_one_page if document in _ONE_PAGE else partial(within_first_page, "summary")
        attachments = cache(lambda: _attachments(self._results) if document == "validation" else ())
        return first_to_fit(versions, fits, attachments, delegate)

    def docx(self, document: str) -> bytes:
        from evalreport.documents import word

        template = resolve(self._output.word_template, self._folder) if self._output.word_template else None
        if document in _ONE_PAGE:
            return word.write_one_page((self._tree(document, squeeze) for squeeze in _SQUEEZES), self._style, template)
        return word.write(self._tree(document, 0), self._style, template)

    def md(self, document: str) -> bytes:
        from evalreport.documents import summary_text

        return summary_text.write(self._tree(document, 0)).encode()

    def _tree(self, document: str, squeeze: int) -> "Document":
        tighter = (squeeze,) if document in _ONE_PAGE and squeeze else ()
        key = (document, *tighter)
        if key not in self._trees:
            self._trees[key] = built_in(document).document(self._results, self._style, *tighter)
        return self._trees[key]

    @cached_property
    def _press(self) -> "Press":
        from evalreport.documents.html.press import Press

        return Press(self._results, self._name, self._style, self._templates, self._tree)


_WRITERS = {"html": _Edition.html, "docx": _Edition.docx, "md": _Edition.md}


def _templates_folder(output: Output, folder: Path) -> Path | None:
    templates = resolve(output.templates, folder).resolve() if output.templates else None
    if templates and not templates.is_dir():
        raise SpecError(
            f"output.templates: there is no folder {output.templates}. Give its path from the spec's folder."
        )
    for document in output.documents:
        if document not in BUILT_IN and not (
            templates and any(path.name == f"{document}.html" for path in templates.iterdir())
        ):
            raise SpecError(
                f"output.documents: there is no document named {document!r}. Choose "
                f"{listed(BUILT_IN, before_last=' or ')}, or put {document}.html in the folder that output.templates "
                "names."
            )
    return templates


def spec_attachment(stored_spec: object) -> str:
    return yaml.safe_dump(stored_spec, sort_keys=False, allow_unicode=True)


def _attachments(results: Results) -> tuple[Attachment, ...]:
    dated, spec = results.provenance.as_of, spec_attachment(results.spec.model_dump(mode="json", exclude_none=True))
    return (  # in order of name, as a PDF's name tree must be
        Attachment(RESULTS_ATTACHMENT, to_json(results), "Every figure in this report", "Data", dated),
        Attachment(SPEC_ATTACHMENT, spec, "The resolved spec, with secrets removed", "Source", dated),
    )
