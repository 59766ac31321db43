"""A whole plot as plain values: its marks, titles, legend and alt text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from evalreport.plots.lettering import wrapped
from evalreport.value_class import value_class

Values = Sequence[float]  # NaN leaves a gap
Dash = Literal["solid", "dashed", "dotted"]
Icon = Literal["disc", "diamond", "ring", "faint"]

PAGE_WIDTH = 490  # points, like every size here
HALF_PAGE = 236
TITLE_SIZE = 8.4


@value_class
class Axis:
    lower: float
    upper: float
    style: Literal["percent", "number", "count"] = "percent"
    ticks: Sequence[tuple[float, str]] | None = None  # None leaves them to be chosen
    title: str = ""  # that of y stands above the plot, where it is read without turning the page


@value_class
class Line:
    x: Values
    y: Values
    colour: str
    width: float = 1.5
    dash: Dash = "solid"
    steps: bool = False  # each y holds from the previous x up to its own
    clipped: bool = False


@value_class
class Band:
    x: Values
    lower: Values
    upper: Values
    colour: str


@value_class
class Boxes:
    corners: Sequence[tuple[float, float, float, float]]  # left, bottom, right, top
    colour: str


@value_class
class Points:
    x: Values
    y: Values
    colour: str
    size: float = 6.5


@value_class
class Label:
    x: float
    y: float
    text: str
    colour: str
    align: Literal["left", "center", "right"] = "center"
    size: float = 8


@value_class
class Icons:
    """Columns of one icon. Their axes must have the same scale."""

    icon: Icon
    columns: Sequence[tuple[float, float, int]]  # the centre of the top icon, and how many there are
    pitch: float  # from one icon to the next, in the axes' units
    colour: str


Mark = Line | Band | Boxes | Points | Label | Icons


@value_class
class Key:
    """One entry of a legend."""

    text: str
    colour: str
    shape: Dash | Icon | Literal["box", "dot"] = "solid"
    count: str = ""  # in bold, before the text


@value_class
class Chart:
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # from back to front
    width: float = HALF_PAGE
    height: float = 168  # of the plot and its ticks: the titles and the legend add to it
    grid: bool = True
    alt: str = ""
    legend: Sequence[Key] = ()
    large_legend: bool = False  # the keys' counts are the point of the picture
    heading_lines: int = 0  # in a grid, y's title is a bold heading with this much room

    def titled(self, alt: str, y: str = "", x: str = "", legend: Sequence[Key] = ()) -> "Chart":
        return replace(self, alt=alt, y=replace(self.y, title=y), x=replace(self.x, title=x), legend=tuple(legend))

    def scaled_to(self, width: float) -> "Chart":
        """The same plot at another width. Its words keep their size, and wrap anew."""
        return replace(self, width=width, height=self.height * width / self.width)


def in_grid(charts: Sequence[Chart], across: int) -> list[list[Chart]]:
    """Rows of charts, in each of which the plots are level however their titles wrap."""
    rows = []
    for start in range(0, len(charts), across):
        row = charts[start : start + across]
        lines = max(len(wrapped(chart.y.title, chart.width, TITLE_SIZE, bold=True)) for chart in row)
        rows.append([replace(chart, heading_lines=lines) for chart in row])
    return rows


SHARE = Axis(0, 1)
BARE = Axis(0, 1, ticks=())


def padded(values: Values, within: tuple[float, float], share: float = 0.06) -> tuple[float, float]:
    """A range a little wider than the values, which never has zero width or leaves `within`."""
    low, high = min(values), max(values)
    margin = (high - low) * share or abs(high) * share or share
    return max(low - margin, within[0]), min(high + margin, within[1])
