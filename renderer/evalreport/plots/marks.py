"""A chart's marks as shapes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from math import isfinite
from typing import assert_never

from evalreport.plots.chart import Axis, Band, Boxes, Dash, Icon, Icons, Label, Line, Mark, Points
from evalreport.plots.drawing import WHITE, Drawing, Point, Shape, Text, box, diamond
from evalreport.value_class import value_class

TO_BASELINE = 0.33  # from the middle of a digit, in ems
_DASHES = {"solid": (), "dashed": (3.2, 1.8), "dotted": (1, 1.4)}  # in pen widths


@value_class
class Frame:
    """Where the axes lie in the drawing."""

    x: Axis
    y: Axis
    left: float
    top: float
    right: float
    bottom: float

    def across(self, x: float) -> float:
        return self.left + _share(x, self.x) * (self.right - self.left)

    def down(self, y: float) -> float:
        return self.bottom - _share(y, self.y) * (self.bottom - self.top)

    def points(self, x: Iterable[float], y: Iterable[float]) -> list[Point]:
        return list(zip(map(self.across, x), map(self.down, y), strict=True))


def add_mark(drawing: Drawing, mark: Mark, frame: Frame) -> None:
    match mark:
        case Line():
            drawing.shapes.append(stroked(list(_runs(mark, frame)), mark.colour, mark.width, mark.dash))
        case Band():
            edge = [*frame.points(mark.x, mark.lower), *reversed(frame.points(mark.x, mark.upper))]
            drawing.shapes.append(Shape([list(filter(_exists, edge))], mark.colour))
        case Boxes():
            corners = (frame.points((x0, x1), (y0, y1)) for x0, y0, x1, y1 in _joined(mark.corners))
            drawing.shapes.append(Shape([box(*first, *second) for first, second in corners], mark.colour))
        case Points():
            centres = list(filter(_exists, frame.points(mark.x, mark.y)))
            drawing.shapes += [dots(centres, mark.size * 8 / 7, WHITE), dots(centres, mark.size * 6 / 7, mark.colour)]
        case Icons():
            columns = [(frame.across(x), frame.down(y), length) for x, y, length in mark.columns]
            drawing.shapes += icons(mark.icon, columns, frame.across(mark.pitch) - frame.across(0), mark.colour)
        case Label():
            baseline = frame.down(mark.y) + TO_BASELINE * mark.size
            drawing.texts.append(Text(frame.across(mark.x), baseline, mark.text, mark.colour, mark.size, mark.align))
        case _:
            assert_never(mark)


def stroked(runs: Sequence[Sequence[Point]], colour: str, width: float, dash: Dash = "solid") -> Shape:
    return Shape(runs, colour, width, [length * width for length in _DASHES[dash]])


def dots(centres: Iterable[Point], diameter: float, colour: str) -> Shape:
    return Shape([[(x, y), (x + 0.02, y + 0.02)] for x, y in centres], colour, diameter, round_ends=True)


def icons(icon: Icon, columns: Sequence[tuple[float, float, int]], pitch: float, colour: str) -> list[Shape]:
    if icon == "diamond":
        centres = ((x, y + step * pitch) for x, y, length in columns for step in range(length))
        return [Shape([diamond(x, y, pitch * 0.46) for x, y in centres], colour)]
    # A dotted line with round ends draws a column of discs, far more cheaply than a circle each.
    # It leans a little, since PDF readers snap an upright line to their pixels and so put a ring off centre.
    lines = [[(x, y), (x + 0.02, y + (length - 0.5) * pitch)] for x, y, length in columns]
    layers = {"disc": [(colour, 0.74)], "ring": [(colour, 0.74), (WHITE, 0.52)], "faint": [(colour, 0.56)]}[icon]
    return [Shape(lines, ink, size * pitch, (0.02, pitch - 0.02), round_ends=True) for ink, size in layers]


def _joined(boxes: Iterable[tuple[float, float, float, float]]) -> list[tuple[float, float, float, float]]:
    """A box that carries on from the one before it, at the same height, only widens that."""
    joined: list[tuple[float, float, float, float]] = []
    for x0, y0, x1, y1 in boxes:
        carries_on = joined and joined[-1][1::2] == (y0, y1) and joined[-1][0] <= x0 <= joined[-1][2] <= x1
        joined.append((joined.pop()[0] if carries_on else x0, y0, x1, y1))
    return joined


def _share(value: float, axis: Axis) -> float:
    return (value - axis.lower) / (axis.upper - axis.lower) if axis.upper != axis.lower else 0.5


def _exists(point: Point) -> bool:
    return isfinite(point[0]) and isfinite(point[1])


def _runs(line: Line, frame: Frame) -> Iterator[list[Point]]:
    """The unbroken parts of a line."""
    for exists, group in groupby(frame.points(line.x, line.y), _exists):
        run = list(group)
        if exists and line.steps:
            run = [run[0], *(corner for (x, _), end in pairwise(run) for corner in ((x, end[1]), end))]
        if exists and len(run) > 1:
            yield from _between(run, frame.top, frame.bottom) if line.clipped else [run]


def _between(run: list[Point], top: float, bottom: float) -> list[list[Point]]:
    """The parts that lie between two heights. Cut here, a drawing needs no clipping path, and so no id."""
    parts: list[list[Point]] = []
    for (x0, y0), (x1, y1) in pairwise(run):
        if max(y0, y1) < top or min(y0, y1) > bottom:
            continue
        start_y, end_y = (min(max(y, top), bottom) for y in (y0, y1))
        start_x = x0 if start_y == y0 else x0 + (x1 - x0) * (start_y - y0) / (y1 - y0)
        end_x = x1 if end_y == y1 else x0 + (x1 - x0) * (end_y - y0) / (y1 - y0)
        if not parts or parts[-1][-1] != (start_x, start_y):
            parts.append([(start_x, start_y)])
        parts[-1].append((end_x, end_y))
    return parts
