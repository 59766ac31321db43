"""The plots of alerts: how early they come, and what finding more events costs in alerts."""

from itertools import pairwise

from evalreport.plots.chart import SHARE, Axis, Boxes, Chart, Line, Mark, Points, Values
from evalreport.plots.drawing import Point
from evalreport.plots.palette import Palette

_HEIGHT = 132
_MOST_TICKS = 9


def lead_times(edges: Values, events: Values, median: float, colours: Palette) -> Chart:
    shares = [count / sum(events) for count in events]
    gap, top = (edges[1] - edges[0]) * 0.07, max(shares) * 1.08
    bars = [(left + gap, 0.0, right - gap, share) for (left, right), share in zip(pairwise(edges), shares, strict=True)]
    marks: list[Mark] = [
        Boxes([bar for bar in bars if bar[-1]], colours.accent),
        Line((median, median), (0, top), colours.warm, 1.1, "dashed"),
    ]
    ticks = [(edge, f"{edge:,g}") for edge in edges[:: -(-len(edges) // _MOST_TICKS)]]
    return Chart(Axis(0, edges[-1], ticks=ticks), Axis(0, top), marks, height=_HEIGHT)


def workload(rates: Values, found: Values, point: Point, most: float, colours: Palette) -> Chart:
    """The rates ascend, and are cut off at `most`."""
    shown = sum(rate <= most for rate in rates)
    x, y = [0.0, *rates[:shown]], [0.0, *found[:shown]]
    if shown < len(rates):
        y.append(y[-1] + (found[shown] - y[-1]) * (most - x[-1]) / (rates[shown] - x[-1]))
        x.append(most)
    marks: list[Mark] = [Line(x, y, colours.accent, 1.6), Points([point[0]], [point[1]], colours.warm)]
    return Chart(Axis(0, most, "number"), SHARE, marks, height=_HEIGHT)
