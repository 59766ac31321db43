"""What the parts of one body share while they are written."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from evalreport.documents.tree import Document
from evalreport.documents.word.ooxml import KEEP_WITH_NEXT, bookmark
from evalreport.plots.drawing import Drawing
from evalreport.plots.palette import Palette
from evalreport.value_class import value_class

FIRST_ID = 100_000  # of our bookmarks and pictures: above any in a template's header


@value_class
class Numbering:
    """Of one list, or of the sections."""

    start: int | None  # None gives bullets
    depth: int = 0
    of_sections: bool = False


@dataclass
class Sheet:
    """The body refers to pictures, addresses and lists by ids. They join the file only when the body is chosen."""

    document: Document
    colours: Palette
    style_ids: Mapping[str, str]
    first_list: int
    scale: float = 1  # of type and pictures
    font_allowance: float = 1  # how much wider than ours the typeface may be
    pictures: dict[str, Drawing | bytes] = field(default_factory=dict)
    addresses: dict[str, str] = field(default_factory=dict)  # each one's id
    lists: dict[int, Numbering] = field(default_factory=dict)
    _anchors: set[str] = field(default_factory=set)

    def paragraph(self, style: str, runs: str, properties: str = "", *, keep: bool = False) -> str:
        properties = KEEP_WITH_NEXT + properties if keep else properties
        return f'<w:p><w:pPr><w:pStyle w:val="{self.style_ids[style]}"/>{properties}</w:pPr>{runs}</w:p>'

    def anchored(self, anchor: str, runs: str) -> str:
        if not anchor or anchor in self._anchors:
            return runs
        self._anchors.add(anchor)
        return bookmark(anchor, FIRST_ID + len(self._anchors), runs)

    def new_list(self, numbering: Numbering) -> str:
        """The property that puts a paragraph in it."""
        number = self.first_list + len(self.lists)
        self.lists[number] = numbering
        return f'<w:numPr><w:ilvl w:val="{numbering.depth}"/><w:numId w:val="{number}"/></w:numPr>'
