"""An interval on a line, small enough for a table's cell: a forest plot's row, or a criterion against its goal."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10

from evalreport.plots.chart import padded
from evalreport.plots.drawing import Drawing, Point, Shape, box, diamond
from evalreport.plots.palette import Palette, lighten
from evalreport.value_class import value_class

Limits = tuple[float | None, float | None, float | None]  # value, lower and upper

_HEIGHT, _MIDDLE, _INSET = 11, 5.5, 3.5


@value_class
class Scale:
    lower: float
    upper: float
    width: float  # points

    def place(self, value: float) -> float:
        share = min(max((value - self.lower) / (self.upper - self.lower), 0), 1)
        return round(_INSET + share * (self.width - 2 * _INSET), 1)


def scale_for(values: Iterable[float | None], within: tuple[float, float], width: float, margin: float = 0.01) -> Scale:
    """A scale with round ends that holds every value."""
    low, high = padded([value for value in values if value is not None] or [0, 1], within, margin)
    if high <= low:
        return Scale(low - 0.5, low + 0.5, width)
    step = 10.0 ** floor(log10((high - low) / 1.5))
    step *= 5 if high - low > 7 * step else 1
    return Scale(max(floor(low / step) * step, within[0]), min(ceil(high / step) * step, within[1]), width)


@value_class
class Strip:
    """Not a Chart, since it has no axes or words of its own: its table's heading gives the scale."""

    estimate: Limits
    scale: Scale
    colours: Palette
    alt: str
    marks: Sequence[float] = ()  # upright lines
    zone: tuple[float, float] | None = None  # shaded
    stressed: bool = False

    def drawing(self) -> Drawing:
        place, colours = self.scale.place, self.colours
        shapes = []
        if self.zone:
            left, right = map(place, self.zone)
            shapes.append(Shape([box(left, 0, right, _HEIGHT)], lighten(colours.soft, 0.55)))
        if uprights := [[(x, 0), (x, _HEIGHT)] for x in map(place, self.marks)]:
            shapes.append(Shape(uprights, colours.muted, stroke=0.6))
        if outline := self._outline():
            shapes.append(
                Shape(outline, colours.warm if self.stressed else colours.ink if self.zone else colours.accent)
            )
        return Drawing(round(self.scale.width), _HEIGHT, self.alt, shapes if outline else [])

    def _outline(self) -> list[list[Point]]:
        value, lower, upper = self.estimate
        scale, outline = self.scale, []
        if lower is not None or upper is not None:
            left = scale.place(scale.lower if lower is None else lower)
            right = scale.place(scale.upper if upper is None else upper)
            outline.append(box(left, _MIDDLE - 0.5, right, _MIDDLE + 0.5))
        if value is not None:
            x = scale.place(value)
            outline.append(diamond(x, _MIDDLE, 3.4) if self.stressed else box(x - 2, _MIDDLE - 2, x + 2, _MIDDLE + 2))
        return outline
