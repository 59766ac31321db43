"""A Document's blocks as HTML, for its template to place. Python sets them, since a sandboxed template is slow."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from markupsafe import Markup

from evalreport.documents.html.inline import attributes, classes, inline
from evalreport.documents.html.table import table_element
from evalreport.documents.tree import (
    BREAK,
    Block,
    Document,
    Flow,
    Group,
    Heading,
    Illustration,
    Items,
    Notice,
    Paragraph,
    Plot,
    Section,
    Span,
    Stage,
    Table,
    Text,
    parsed,
    strong,
)
from evalreport.documents.tree.measure import HALF
from evalreport.plots.chart import HALF_PAGE, Chart, in_grid
from evalreport.plots.layout import Picture
from evalreport.plots.svg import svg
from evalreport.value_class import value_class


@value_class
class Writer:
    document: Document
    screen: bool = True  # False for a PDF
    drawn: Callable[[Picture], str] = svg
    heading: str = "h3"
    share_of_page: float = 1

    def section(self, name: str) -> Section | None:
        return next((section for section in self.document.sections if section.name == name), None)

    def body(self, name: str) -> Markup:
        """What stands under a section's title, if the document has that section."""
        if (section := self.section(name)) is None:
            return Markup()
        return replace(self, heading="h3" if section.title else "h2").blocks(section.blocks)

    def blocks(self, blocks: Sequence[Block]) -> Markup:
        return Markup("\n".join(map(self._block, blocks)))

    def text(self, text: Text) -> Markup:
        return Markup(inline(text, self.document.address))

    def _element(self, tag: str, text: Text, **named: object) -> str:
        return f"<{tag}{attributes(**named)}>{self.text(text)}</{tag}>"

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph(text, "code"):
                return self._element("pre", text)
            case Paragraph(text, role):
                return self._element("p", text, class_=role)
            case Heading(text, minor):
                return self._element("h4" if minor else self.heading, text)
            case Items():
                return self._list(block)
            case Notice(letter, title, text, anchor):
                said: Text = [Span(letter, "letter"), strong([title, "."]), " ", text]
                return self._element("p", said, class_="caution", id=anchor)
            case Table():
                return self._table(block)
            case Plot() | Flow():
                return self._figure(block)
            case Group():
                return self._group(block)

    def _list(self, block: Items) -> str:
        def item(blocks: Sequence[Block]) -> str:
            match blocks:
                case [Paragraph(text, "")]:
                    return self._element("li", text)
            return f"<li>{self.blocks(blocks)}</li>"

        tag, start = ("ul", "") if block.start is None else ("ol", f' start="{block.start}"')
        return f"<{tag}{start}>{''.join(map(item, block.items))}</{tag}>"

    def _group(self, group: Group) -> str:
        half = replace(self, share_of_page=HALF)
        match group:
            case Group([Plot() | Flow() as figure, *others], "aside"):
                sides = _divs(self._drawing(figure), f"{half.blocks(others)}{self._caption(figure)}")
                return f'<figure class="beside alone"{attributes(id=figure.anchor)}>{sides}</figure>'
            case Group(halves, "beside"):
                return f'<div class="beside">{_divs(*map(half._block, halves))}</div>'
            case Group(entries, "references"):
                middle = (len(entries) + 1) // 2
                columns = _divs(self.blocks(entries[:middle]), self.blocks(entries[middle:]))
                return f'<div class="beside references">{columns}</div>'
            case Group([title, *text], "topic"):
                return f'<div class="topic">{self._block(title)}{_divs(self.blocks(text))}</div>'
            case Group(quoted, "quote"):
                return f"<blockquote>{self.blocks(quoted)}</blockquote>"
        return f"<div{attributes(class_=group.role)}>{self.blocks(group.blocks)}</div>"

    def _table(self, table: Table) -> str:
        element = table_element(table, self.document.address, self.drawn, self.share_of_page)
        if self.screen:
            element = f'<div class="scroll">{element}</div>'
        if not table.title:
            return element
        if not self.screen:  # each box round a long table slows its layout
            return self._caption(table, id=table.anchor) + element
        return f'<div class="table"{attributes(id=table.anchor)}>{self._caption(table)}{element}</div>'

    def _caption(self, block: Table | Illustration, **named: object) -> str:
        if not block.title:
            return ""
        title = f"{block.label}. {block.title}." if block.number else f"{block.title}."
        style = "caption of-table" if isinstance(block, Table) else "caption of-figure"
        return self._element("p", [strong(title), " ", block.caption], class_=style, **named)

    def _figure(self, figure: Plot | Flow) -> str:
        drawing, caption = self._drawing(figure), figure.title and f"<figcaption>{self._caption(figure)}</figcaption>"
        if isinstance(figure, Flow) or figure.across == 1:
            return f"<figure{attributes(id=figure.anchor)}>{drawing}{caption}</figure>"
        style = classes(f"across-{figure.across}", len(figure.charts) % figure.across and "ragged")
        # A grid may run over a page, so its caption leads.
        return f"<figure{attributes(id=figure.anchor, class_=style)}>{caption}{drawing}</figure>"

    def _drawing(self, figure: Plot | Flow) -> str:
        if isinstance(figure, Flow):
            return self._flow(figure)
        drawn = self.drawn
        if figure.across == 1:
            return "".join(map(_at_two_widths if self.screen else drawn, figure.charts))
        rows = ([*map(drawn, row), *[""] * (figure.across - len(row))] for row in in_grid(figure.charts, figure.across))
        return "".join(f'<div class="panels">{_divs(*row)}</div>' for row in rows)

    def _flow(self, flow: Flow) -> str:
        def boxes(stages: Sequence[Stage], style: str, between: Text = " ") -> str:
            return "".join(
                self._element("p", [strong(each.count), between, each.text], class_=style) for each in stages
            )

        drawn = [
            boxes([stage], "stage") + (f'<div class="lost">{boxes(stage.lost, "")}</div>' if stage.lost else "")
            for stage in flow.stages
        ]
        if flow.outcomes:
            drawn.append(f'<div class="lost"></div><div class="outcomes">{boxes(flow.outcomes, "stage", BREAK)}</div>')
        return "".join(drawn)


def markdown(text: str | None) -> Markup:
    """The `markdown` filter."""
    return Writer(Document("", "", "", "", ()), screen=False).blocks(parsed(text))


def _at_two_widths(chart: Chart) -> str:
    """Shrunk to a phone, a page-wide chart could not be read. The style sheet shows one copy or the other."""
    if chart.width <= 1.5 * HALF_PAGE:
        return svg(chart)
    return f'<div class="wide-copy">{svg(chart)}</div><div class="narrow-copy">{svg(chart.scaled_to(HALF_PAGE))}</div>'


def _divs(*contents: str) -> str:
    return "".join(f"<div>{content}</div>" for content in contents)
