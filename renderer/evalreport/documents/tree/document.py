"""A whole document: its sections, the numbers of its tables and figures, and where its links lead."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from evalreport.documents.tree.blocks import Block, Group, Illustration, Notice, Table, walk
from evalreport.documents.tree.inline import WEB_SCHEMES, Text
from evalreport.value_class import value_class

_ADDRESSES = (*WEB_SCHEMES, "./")  # the last is a file beside the document


@value_class
class Section:
    name: str  # its anchor, and its block in the document's template
    title: str  # one without a title is not in the contents, and its headings stand in for it
    blocks: Sequence[Block]
    number: int = 0


@value_class
class Document:
    kind: str  # "Validation report"
    title: str
    standfirst: Text
    date: str
    sections: Sequence[Section]  # the first is the first page
    language: str = "en-GB"

    @property
    def contents(self) -> list[Section]:
        return [section for section in self.sections if section.number]

    def address(self, to: str) -> str | None:
        """Where a Link leads: an address, `#` and an anchor in this document, or nowhere."""
        if to.lower().startswith(_ADDRESSES):
            return to
        return f"#{self._anchors[to]}" if to in self._anchors else None

    @cached_property
    def _anchors(self) -> dict[str, str]:
        """By name. The first block to claim a name has it."""
        anchors = {section.name: section.name for section in self.sections}
        for block in walk([block for section in self.sections for block in section.blocks]):
            if isinstance(block, Table):
                anchors |= {row.anchor: row.anchor for row in block.rows if row.anchor}
            if isinstance(block, Table | Illustration | Notice) and block.anchor:
                for name in (block.anchor, *(() if isinstance(block, Notice) else block.names)):
                    anchors.setdefault(name, block.anchor)
        return anchors


def numbered(sections: Sequence[Section]) -> list[Section]:
    """With a number for each section, table and figure that has a title."""
    chapters, tables, illustrations = count(1), count(1), count(1)

    def with_number(block: Block) -> Block:
        if isinstance(block, Group):
            return replace(block, blocks=[with_number(inner) for inner in block.blocks])
        if isinstance(block, Table | Illustration) and block.title:
            return replace(block, number=next(tables if isinstance(block, Table) else illustrations))
        return block

    return [
        replace(section, blocks=list(map(with_number, section.blocks)), number=next(chapters) if section.title else 0)
        for section in sections
    ]
