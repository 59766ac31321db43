"""What a section is made of. A `role` says what a thing is for, and a writer with no style for it sets it plainly."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY
from typing import Literal, TypeAlias

from evalreport.documents.tree.inline import Text, joined
from evalreport.plots.chart import Chart
from evalreport.plots.strip import Strip
from evalreport.value_class import value_class


@value_class
class Paragraph:
    text: Text
    role: str = ""  # lead, note, command, code, rule (an empty one, drawn as a line)


@value_class
class Heading:
    """Below its section's title. A `minor` one is an author's own, and stays out of the outline."""

    text: Text
    minor: bool = False


@value_class
class Items:
    """A list, with bullets unless it has a number to start from."""

    items: Sequence[Sequence["Block"]]
    start: int | None = None


@value_class
class Notice:
    """A warning, with the letter that marks the figures that it concerns."""

    letter: str
    title: Text
    text: Text
    anchor: str = ""


@value_class
class Column:
    head: Text
    width: float | None = None  # per cent of the table; those without one share the rest
    role: Literal["", "number", "prose", "verdicts", "picture"] = ""
    scale: tuple[str, str] | None = None  # the two ends of the Strips below, which are no part of the heading


@value_class
class Cell:
    text: Text | Strip
    span: int = 1
    role: str = ""  # small, diagonal, agree, differ
    shade: str = ""  # #rrggbb


@value_class
class Row:
    cells: Sequence[Text | Cell]  # the first names the row
    role: Literal["", "overall", "total", "first"] = ""  # `first` opens a run of rows
    anchor: str = ""


@value_class
class Table:
    """One with a title is numbered. One whose columns have no heads has no row of them."""

    title: str
    columns: Sequence[Column]
    rows: Sequence[Row]
    caption: Text = ""
    role: str = ""  # criteria, two-by-two, matrix, grid, forest, light (thousands of rows), definitions, signatures
    dense: bool = False  # in smaller type
    wide: bool = False  # it needs the whole width of a page
    bands: Sequence[Cell] = ()  # headings over several columns
    names: Sequence[str] = ()  # by which links ask for it
    number: int = 0  # given by `numbered`

    @property
    def label(self) -> str:
        return f"Table {self.number}"

    @property
    def anchor(self) -> str:
        return f"table-{self.number}" if self.number else ""


@value_class
class Illustration:
    """What a reader calls a figure. Its caption says how to read it. One with a title is numbered."""

    title: str
    caption: Text
    _: KW_ONLY
    names: Sequence[str] = ()
    number: int = 0

    @property
    def label(self) -> str:
        return f"Figure {self.number}"

    @property
    def anchor(self) -> str:
        return f"figure-{self.number}" if self.number else ""


@value_class
class Plot(Illustration):
    charts: Sequence[Chart]
    across: int = 1


@value_class
class Stage:
    count: str
    text: str
    lost: Sequence["Stage"] = ()  # on the way to the next stage


@value_class
class Flow(Illustration):
    """The cases, from those read to those analysed, and how these divide."""

    stages: Sequence[Stage]
    outcomes: Sequence[Stage] = ()


@value_class
class Group:
    """Blocks that belong together. Setting them one after another is never wrong.

    `beside`: two halves of a page. `aside`: an illustration, with its caption and any table at its side.
    `tiles`: paragraphs in a row. `topic`: a heading in the margin of its text. `notices`: a box of them.
    `together`: on one page. `references`: small, in two columns. `quote`: an author's quotation.
    """

    blocks: Sequence["Block"]
    role: str


Block: TypeAlias = Paragraph | Heading | Items | Notice | Table | Plot | Flow | Group


def cell_of(given: Text | Cell) -> Cell:
    return given if isinstance(given, Cell) else Cell(given)


def walk(blocks: Sequence[Block]) -> Iterator[Block]:
    """Each block, and then those inside it."""
    for block in blocks:
        yield block
        if isinstance(block, Group):
            yield from walk(block.blocks)
        elif isinstance(block, Items):
            yield from walk([inner for item in block.items for inner in item])


def sentences(*parts: Text | None) -> Paragraph:
    """A paragraph of the sentences that there are."""
    return Paragraph(joined(" ", parts))


def in_pairs(plots: Sequence[Plot | None]) -> list[Block]:
    present = [plot for plot in plots if plot]
    pairs = (present[start : start + 2] for start in range(0, len(present), 2))
    return [Group(pair, "beside" if len(pair) == 2 else "aside") for pair in pairs]
