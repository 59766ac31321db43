"""The paper, and what runs along the top and bottom of it."""

from collections.abc import Iterator
from typing import Any

from docx.oxml.ns import qn
from docx.shared import Inches, Mm

from evalreport.documents.house_style import HouseStyle
from evalreport.documents.word.height import height_of
from evalreport.documents.word.ooxml import TAB, bookmark, bookmark_name, elements, field, right_tab
from evalreport.documents.word.runs import runs
from evalreport.documents.word.sheet import FIRST_ID, Sheet
from evalreport.plots.lettering import wrapped
from evalreport.value_class import value_class

_PAPERS = {"a4": (Mm(210), Mm(297)), "letter": (Inches(8.5), Inches(11))}
_MARGINS = {"top_margin": 20, "bottom_margin": 19, "left_margin": 18, "right_margin": 18, "gutter": 0}  # mm
_MARGINS |= {"header_distance": 10, "footer_distance": 10}
_ONE_PAGE_MARGINS = _MARGINS | {"top_margin": 15, "bottom_margin": 13}
_SOMETHING = ".//w:t[normalize-space()] | .//w:drawing | .//w:pict | .//w:fldChar | .//w:fldSimple"
_PAGE_NUMBER = ".//w:instrText[contains(., 'PAGE')] | .//w:fldSimple[contains(@w:instr, 'PAGE')]"


@value_class
class Page:
    """The room for the body, in points."""

    width: float
    height: float


def set_paper(section: Any, paper: str, *, one_page: bool) -> None:
    """Whatever a template has set stands."""
    if section.page_width is None or section.page_height is None:
        section.page_width, section.page_height = _PAPERS[paper.lower()]
    for name, millimetres in (_ONE_PAGE_MARGINS if one_page else _MARGINS).items():
        if getattr(section, name) is None:
            setattr(section, name, Mm(millimetres))


def page_of(section: Any, sheet: Sheet) -> Page:
    """A template's header or footer that is higher than its margin pushes the body away."""
    width = section.page_width.pt - section.left_margin.pt - section.right_margin.pt - section.gutter.pt
    first = section.different_first_page_header_footer
    header, footer = (
        (section.first_page_header, section.first_page_footer) if first else (section.header, section.footer)
    )
    top, bottom = (
        max(abs(margin.pt), 0 if strip.is_linked_to_previous else distance.pt + height_of(strip._element, sheet, width))
        for strip, margin, distance in (
            (header, section.top_margin, section.header_distance),
            (footer, section.bottom_margin, section.footer_distance),
        )
    )
    return Page(width, section.page_height.pt - top - bottom)


def add_running_lines(section: Any, sheet: Sheet, width: float) -> None:
    """Ours stand where a template has none, and its pages get numbers if they have none."""

    def slot(name: str, offset: int) -> str:
        return bookmark(f"running-{name}", FIRST_ID - offset, "")

    def line(style: str, left: str, right: str) -> list[Any]:
        # The tab stops of a template's style would catch the tab first.
        theirs = section.part.styles.element.get_by_id(sheet.style_ids[style]).xpath("w:pPr/w:tabs/w:tab/@w:pos")
        return elements(sheet.paragraph(style, left + TAB + right, right_tab(width, cleared=theirs)))

    header, footer = section.header._element, section.footer._element
    one = runs("1", sheet)
    numbers = runs("Page ", sheet) + field("PAGE", one) + runs(" of ", sheet) + field("NUMPAGES", one)
    if not header.xpath(_SOMETHING):
        header[:] = line("header", slot("title", 1), slot("date", 2))
    if not footer.xpath(_SOMETHING):
        footer[:] = line("footer", slot("kind", 3), numbers)
    if not header.xpath(_PAGE_NUMBER) and not footer.xpath(_PAGE_NUMBER):
        footer.extend(elements(sheet.paragraph("footer", numbers, '<w:jc w:val="right"/>')))


def fill_running_lines(section: Any, sheet: Sheet, style: HouseStyle, width: float) -> None:
    """They are found by their bookmarks, so a template made from one of our reports does not keep its title."""
    document = sheet.document
    kind = " · ".join(filter(None, (style.organisation, document.kind)))
    for name, text in {"title": document.title, "date": document.date, "kind": kind}.items():
        first, *rest = wrapped(text, 0.7 * width, 8) or [""]
        for start in _slots(section, name):
            old = start.getnext()
            while old is not None and old.tag != qn("w:bookmarkEnd"):
                old.getparent().remove(old)
                old = start.getnext()
            for run in reversed(elements(runs(f"{first}…" if rest else first, sheet))):
                start.addnext(run)


def _slots(section: Any, name: str) -> Iterator[Any]:
    for strip in (section.header, section.footer, section.first_page_header, section.first_page_footer):
        if not strip.is_linked_to_previous:
            yield from strip._element.xpath(f".//w:bookmarkStart[@w:name='{bookmark_name(f'running-{name}')}']")
