"""A section's blocks, one after another or side by side."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from evalreport.documents.tree import (
    BREAK,
    Block,
    Flow,
    Group,
    Heading,
    Items,
    Notice,
    Paragraph,
    Plot,
    Span,
    Table,
    joined,
    plain,
    walk,
)
from evalreport.documents.word.captions import caption
from evalreport.documents.word.grid import grid, grid_cell, grid_row, inside
from evalreport.documents.word.illustrations import charts, flow, plot
from evalreport.documents.word.ooxml import TAB, rule, twips
from evalreport.documents.word.runs import runs
from evalreport.documents.word.sheet import Numbering, Sheet
from evalreport.documents.word.tables import table
from evalreport.plots.drawing import WHITE
from evalreport.value_class import value_class

LIST_INDENT = 16  # points, at each depth
DEEPEST_LIST = 8
UNNUMBERED = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="0"/></w:numPr>'
_PARAGRAPHS = {
    "lead": "Report Lead",
    "note": "Report Note",
    "muted": "Report Note",
    "command": "Report Code",
    "code": "Report Code",
}
_GROUPS = {"references": "Report Reference", "quote": "Quote"}
_TOPIC_SHARE = 0.22


@value_class
class Place:
    """Where blocks stand."""

    width: float
    style: str = "Normal"  # of a plain paragraph
    numbered: bool = True  # whether a template may number headings here
    depth: int = 0  # of lists
    boxed: bool = False  # a heading here is a minor one


def blocks(given: Sequence[Block], sheet: Sheet, place: Place) -> str:
    written = []
    for are_topics, run in groupby(given, lambda each: isinstance(each, Group) and each.role == "topic"):
        if are_topics:
            written.append(_topics([each for each in run if isinstance(each, Group)], sheet, place))
        else:
            written += [_block(each, sheet, place) for each in run]
    return "".join(written)


def _block(block: Block, sheet: Sheet, place: Place) -> str:
    match block:
        case Paragraph(role="rule"):
            return sheet.paragraph("Table End", "", f"<w:pBdr>{rule('bottom', 0.5, sheet.colours.rule)}</w:pBdr>")
        case Paragraph():
            text = (
                joined(BREAK, [[line] for line in plain(block.text).split("\n")])
                if block.role == "code"
                else block.text
            )
            indent = f'<w:ind w:left="{twips(place.depth * LIST_INDENT)}"/>' if place.depth else ""
            return sheet.paragraph(_PARAGRAPHS.get(block.role, place.style), runs(text, sheet), indent)
        case Heading():
            minor = block.minor or place.boxed
            numbering = "" if place.numbered and not minor else UNNUMBERED
            return sheet.paragraph("heading 3" if minor else "heading 2", runs(block.text, sheet), numbering)
        case Items():
            return _items(block, sheet, place)
        case Notice():
            letter = sheet.anchored(block.anchor, runs(Span(block.letter, "letter"), sheet))
            text = runs(joined(" ", [block.title and Span([block.title, "."], "strong"), block.text]), sheet)
            return sheet.paragraph("Report Warning", letter + TAB + text)
        case Table():
            return table(block, sheet, place.width)
        case Plot():
            return plot(block, sheet, place.width)
        case Flow():
            return flow(block, sheet, place.width)
        case Group():
            return _group(block, sheet, place)
        case _:
            assert_never(block)


def _items(block: Items, sheet: Sheet, place: Place) -> str:
    depth = min(place.depth, DEEPEST_LIST)
    numbering = sheet.new_list(Numbering(block.start, depth))
    within = replace(place, style="List Paragraph", depth=depth + 1)
    written = []
    for item in block.items:
        opening = item[0] if item and isinstance(item[0], Paragraph) and not item[0].role else None
        written.append(sheet.paragraph("List Paragraph", runs(opening.text, sheet) if opening else "", numbering))
        written.append(blocks(item[1:] if opening else item, sheet, within))
    return "".join(written)


def _group(group: Group, sheet: Sheet, place: Place) -> str:
    """A numbered table is never put inside another, where it would be hard to edit or to move."""
    first, others = group.blocks[0] if group.blocks else None, group.blocks[1:]
    has_table = any(isinstance(block, Table) and block.number for block in walk(group.blocks))
    match group.role:
        case "aside" | "beside" if isinstance(first, Plot) and (has_table or not others):
            return _with_caption_beside(first, sheet, place) + blocks(others, sheet, place)
        case "beside" if first and not has_table:
            return _columns(group.blocks, sheet, place)
        case "tiles" if first:
            return _columns(
                group.blocks, sheet, replace(place, style="Table Text"), rule("top", 0.75, sheet.colours.ink)
            )
        case "forbidden":
            topics = [block for block in group.blocks if isinstance(block, Group)]
            return _topics(topics, sheet, place, sheet.colours.warm_tint)
        case "notices":
            content = blocks(group.blocks, sheet, replace(place, width=inside(place.width)))
            box = grid_cell(content, place.width, shade=sheet.colours.warm_tint)
            return grid([grid_row([box])], [place.width], sheet)
        case role:
            return blocks(group.blocks, sheet, replace(place, style=_GROUPS.get(role, place.style)))


def _columns(columns: Sequence[Block], sheet: Sheet, place: Place, lines: str = "") -> str:
    each = place.width / len(columns)
    cells = []
    for at, block in enumerate(columns):
        is_card = isinstance(block, Group) and block.role == "card"
        shade = (sheet.colours.wash if at else sheet.colours.tint) if is_card else ""
        lines = rule("insideV", 6, WHITE) if is_card else lines
        content = _block(block, sheet, replace(place, width=inside(each), boxed=is_card))
        cells.append(grid_cell(content, each, shade=shade))
    return grid([grid_row(cells)], [each] * len(columns), sheet, lines=lines)


def _with_caption_beside(block: Plot, sheet: Sheet, place: Place) -> str:
    half = place.width / 2
    words = grid_cell(caption(block, sheet, leads=False), half, place="center")
    return grid([grid_row([grid_cell(charts(block, sheet, inside(half)), half), words])], [half, half], sheet)


def _topics(topics: Sequence[Group], sheet: Sheet, place: Place, shade: str = "") -> str:
    """Each heading in the margin of its text."""
    margin, rest = place.width * _TOPIC_SHARE, place.width * (1 - _TOPIC_SHARE)
    within = replace(place, width=inside(rest), style="Table Text")
    rows = []
    for topic in topics:
        headings = [block for block in topic.blocks[:1] if isinstance(block, Heading)]
        name = sheet.paragraph("Table Text", runs([heading.text for heading in headings], sheet, ("strong",)))
        text = blocks(topic.blocks[len(headings) :], sheet, within)
        rows.append(grid_row([grid_cell(name, margin, shade=shade), grid_cell(text, rest, shade=shade)]))
    lines = rule("top", 0.5, sheet.colours.rule) + rule("insideH", 0.5, sheet.colours.rule)
    return grid(rows, [margin, rest], sheet, lines=lines)
