"""What the one page has room for, and users' texts cut to fit it."""

import re
from collections.abc import Iterator, Sequence

from evalreport.documents.tree import Block, Cell, Group, Heading, Items, Paragraph, Table, parsed, plain
from evalreport.value_class import value_class

_SENTENCE_END = re.compile(r"[.!?](?=\s)|[。؟]|(?=\s•)")


@value_class
class Room:
    scale: float  # of the type
    air: float  # the gap between parts, in rem
    icon_rows: int
    name: int  # characters, like the next three
    text: int
    action: int
    do_not_use: int
    items: int  # in a list
    rows: int  # in a table
    run_on: bool = False  # whether paragraphs and lists are run together


# Tried in turn until the page holds everything. The picture and the type shrink first, and `do_not_use` is cut last.
# The last one holds any spec at all. Whatever is left out, the page says so.
ROOMS = (
    Room(0.99, 0.9, icon_rows=20, name=90, text=600, action=1000, do_not_use=3000, items=10, rows=14),
    Room(0.96, 0.8, icon_rows=16, name=90, text=500, action=1000, do_not_use=3000, items=8, rows=12),
    Room(0.88, 0.6, icon_rows=10, name=60, text=300, action=800, do_not_use=3000, items=5, rows=10, run_on=True),
    Room(0.8, 0.5, icon_rows=10, name=44, text=140, action=500, do_not_use=2400, items=3, rows=5, run_on=True),
    Room(0.76, 0.4, icon_rows=8, name=26, text=60, action=200, do_not_use=500, items=2, rows=3, run_on=True),
)


@value_class
class Passage:
    blocks: Sequence[Block]
    cut: bool = False


def passage(markdown: str | None, longest: int, *, run_on: bool) -> Passage | None:
    """A study text, cut after a whole sentence if it must be cut."""
    blocks = parsed(markdown)
    flat = " ".join(" ".join(_flat(blocks)).split())
    if not flat:
        return None
    if len(flat) <= longest:
        is_one_paragraph = len(blocks) == 1 and isinstance(blocks[0], Paragraph) and "\n" not in plain(blocks[0].text)
        return Passage([Paragraph(flat)] if run_on and not is_one_paragraph else blocks)
    ends = [found.end() for found in _SENTENCE_END.finditer(flat, longest // 3, longest)]
    return Passage([Paragraph(flat[: ends[-1]] if ends else flat[:longest].rsplit(" ", 1)[0] + "…")], cut=True)


def _flat(blocks: Sequence[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Paragraph() | Heading():
                yield plain(block.text)
            case Items():
                yield from (" ".join(["•", *_flat(item)]) for item in block.items)
            case Group():
                yield from _flat(block.blocks)
            case Table():
                cells = [column.head for column in block.columns] + [cell for row in block.rows for cell in row.cells]
                yield from (f"{plain(cell)};" for cell in cells if not isinstance(cell, Cell))


def without_middle(name: str, longest: int) -> str:
    """Long names often differ only at the end, so both ends are kept."""
    if len(name) <= longest:
        return name
    tail = longest // 3
    return f"{name[: longest - tail - 1].rstrip()}…{name[-tail:].lstrip()}"
