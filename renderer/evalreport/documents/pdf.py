"""A page of HTML as a tagged PDF/A-3, made from nothing but that page, its pictures and the packaged fonts."""

import logging
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import cache, partial
from io import BytesIO
from threading import Lock, get_ident
from typing import Any, NamedTuple

from evalreport.documents import fonts
from evalreport.errors import EnvironmentFailure
from evalreport.frames import with_room
from evalreport.value_class import value_class

log = logging.getLogger("evalreport")

PICTURE = "picture:"  # the scheme of their addresses

_MISSING_GLYPH = re.compile(r"\.notdef glyph .*\(U\+([0-9A-F]+)\)", re.DOTALL)
_SLOW_SUBSETTER = "Using fontTools instead of HarfBuzz-Subset"
_DEAD_LINK = "No anchor #"  # to a section that a house template took out
_NO_PANGO = (
    "PDF output needs the Pango library, which WeasyPrint could not load. Install it (Debian or Ubuntu: "
    "apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0; macOS: brew install pango; conda: "
    "conda install -c conda-forge pango; Windows with MSYS2: pacman -S mingw-w64-ucrt-x86_64-pango, and set "
    "WEASYPRINT_DLL_DIRECTORIES to its bin folder), or leave the PDF out with --format json,html."
)
_ONE_AT_A_TIME = Lock()  # neither WeasyPrint nor Pango promises to be safe in threads

_VARIANT = "pdf/a-3a"
_LEAST_PAGE = (
    f'<html lang="en"><title>A</title><style>@font-face {{ font-family: A; src: url({fonts.SCHEME}Regular) }}</style>'
    f'<p style="font-family: A">A <svg><image href="{PICTURE}"/></svg>'
)
_LEAST_PICTURE = b'<svg viewBox="0 0 9 9"><path d="M 0 0 L 1 1"/><text>1</text></svg>'

Pages = Sequence[Collection[str]]  # the ids of the elements on each
Fits = Callable[[Pages], bool]


@value_class
class Page:
    html: str
    pictures: Callable[[], Mapping[str, bytes]] = dict  # gives them by address


@value_class
class Attachment:
    name: str
    content: str
    description: str
    relationship: str  # PDF/A-3's word for what the file is to the document
    dated: date


class Enclosures(NamedTuple):
    """What a page needs only once it has been laid out."""

    pictures: Mapping[str, bytes]
    attachments: Sequence[Attachment]


@value_class
class Pdf:
    content: bytes
    pages: int


@value_class
class Proof:
    pdf: Pdf | None  # None if it did not fit
    messages: list[str]


Supply = Callable[[], Enclosures]
Typesetting = Callable[[Supply], Proof]
# It may start in another process while the enclosures are made in this one. It gives what waits for the proof.
Delegate = Callable[[Typesetting, Supply], Callable[[], Proof]]


def here(typesetting: Typesetting, supply: Supply) -> Callable[[], Proof]:
    enclosures = supply()  # not under WeasyPrint, which would only log a fault in them
    return partial(with_room, partial(typesetting, lambda: enclosures))


def on_one_page(pages: Pages) -> bool:
    return len(pages) == 1


def within_first_page(element: str, pages: Pages) -> bool:
    return len(pages) == 1 or not (element in pages[0] and element in pages[1])


def to_pdf(page: Page, attachments: Sequence[Attachment] = ()) -> Pdf:
    return first_to_fit([lambda: page], None, lambda: attachments)()


def warm_up() -> None:
    """Load what the first PDF would."""
    to_pdf(Page(_LEAST_PAGE, lambda: {PICTURE: _LEAST_PICTURE}))


def first_to_fit(
    versions: Sequence[Callable[[], Page]],
    fits: Fits | None,
    attachments: Callable[[], Sequence[Attachment]],
    delegate: Delegate = here,
) -> Callable[[], Pdf]:
    """Begins on the first version of a page, and returns what gives the first that fits, or else the last.

    A character that no font has is printed as its code point, and logged: a blank box would hide it.
    """
    spelt_out: dict[int, str] = {}

    def begin(at: int) -> Callable[[], Proof]:
        page = versions[at]()
        html = page.html.translate(spelt_out) if spelt_out else page.html
        typesetting = partial(_typeset, html, fits if at + 1 < len(versions) else None)
        return delegate(typesetting, lambda: Enclosures(page.pictures(), attachments()))

    def settled(at: int, begun: Callable[[], Proof]) -> Pdf:
        proof = begun()
        if proof.pdf is None:
            return settled(at + 1, begin(at + 1))
        missing = sorted({int(found[1], 16) for found in map(_MISSING_GLYPH.match, proof.messages) if found})
        if missing and not spelt_out:
            log.warning(
                "No installed font has %s, so the PDF shows the code in brackets. Install one that does, such as Noto.",
                ", ".join(f"U+{code:04X}" for code in missing),
            )
            spelt_out.update({code: f"[U+{code:04X}]" for code in missing})
            return settled(at, begin(at))
        _pass_on(proof.messages)
        return proof.pdf

    return partial(settled, 0, begin(0))


def _pass_on(messages: list[str]) -> None:
    for message in dict.fromkeys(messages):
        if message.startswith(_SLOW_SUBSETTER):
            _advise_of_the_subsetter()
        elif not message.startswith(_DEAD_LINK):
            log.warning("PDF: %s", message)


@cache
def _advise_of_the_subsetter() -> None:
    """Once, where WeasyPrint would for each font of each document."""
    log.warning("PDFs are slower to write without HarfBuzz's subsetter. On Debian: apt install libharfbuzz-subset0.")


def _typeset(html: str, fits: Fits | None, supply: Supply) -> Proof:
    weasyprint = load_weasyprint()
    from evalreport.documents.pdf_finisher import serialise_once

    with _ONE_AT_A_TIME, _captured(weasyprint.LOGGER) as messages, _font_configuration(weasyprint) as font_config:
        document = weasyprint.HTML(string=html, url_fetcher=_fetcher(weasyprint, supply)).render(
            font_config, pdf_variant=_VARIANT
        )
        if fits and not fits([page.anchors for page in document.pages]):
            return Proof(None, messages)
        attachments = [_attachment(weasyprint, file) for file in supply().attachments]
        content = document.write_pdf(finisher=serialise_once, pdf_variant=_VARIANT, attachments=attachments)
        return Proof(Pdf(content, len(document.pages)), messages)


@contextmanager
def _font_configuration(weasyprint: Any) -> Iterator[Any]:
    """Its copies of the fonts would otherwise stay on disk until a collection of garbage, which may never come."""
    configuration = weasyprint.text.fonts.FontConfiguration()
    try:
        yield configuration
    finally:
        configuration.__del__()


def load_weasyprint() -> Any:
    try:
        import weasyprint  # type: ignore[import-untyped]
    except OSError:
        raise EnvironmentFailure(_NO_PANGO) from None
    return weasyprint


def _attachment(weasyprint: Any, file: Attachment) -> Any:
    midnight = datetime.combine(file.dated, time())
    return weasyprint.Attachment(
        file_obj=BytesIO(file.content.encode()),
        name=file.name,
        description=file.description,
        relationship=file.relationship,
        created=midnight,
        modified=midnight,
    )


def _fetcher(weasyprint: Any, supply: Supply) -> Any:
    class SealedFetcher(weasyprint.urls.URLFetcher):  # type: ignore[misc]
        """Gives data: URLs, the pictures and the packaged fonts, and refuses every file and address."""

        def fetch(self, url: str, headers: Any = None) -> Any:
            if url.startswith(fonts.SCHEME):
                return weasyprint.urls.URLFetcherResponse(url, fonts.font_file(url.removeprefix(fonts.SCHEME)))
            if url.startswith(PICTURE):
                return weasyprint.urls.URLFetcherResponse(url, supply().pictures[url])
            if not url.lower().startswith("data:"):  # WeasyPrint 68.0's own `allowed_protocols` refuses these too
                raise ValueError(f"URI uses disallowed protocol: {url}")
            return super().fetch(url, headers)

    return SealedFetcher()


@contextmanager
def _captured(logger: logging.Logger) -> Iterator[list[str]]:
    """Takes this thread's warnings, and leaves the rest of the log to the host."""
    messages: list[str] = []
    thread = get_ident()

    def passes(record: logging.LogRecord) -> bool:
        ours = get_ident() == thread and record.levelno >= logging.WARNING
        if ours:
            messages.append(record.getMessage())
        return not ours

    logger.addFilter(passes)
    try:
        yield messages
    finally:
        logger.removeFilter(passes)
