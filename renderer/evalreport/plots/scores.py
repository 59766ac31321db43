"""The plots of a model's scores: ROC, precision-recall, their distribution and their calibration."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle, pairwise
from math import inf

from evalreport.plots.chart import SHARE, Axis, Band, Boxes, Chart, Dash, Line, Mark, Points
from evalreport.plots.drawing import Point
from evalreport.plots.palette import Palette
from evalreport.results.curves import Curve, Histogram


def model_pens(count: int, colours: Palette) -> list[tuple[str, Dash]]:
    """The main model in the accent, then comparators that differ from it, and from each other, in greyscale."""
    dashes: tuple[Dash, ...] = ("dashed", "dotted")
    others = cycle([(colour, dash) for colour in (colours.ink, colours.grey, colours.accent) for dash in dashes])
    return [(colours.accent, "solid"), *(next(others) for _ in range(count - 1))]


def traced(lines: Iterable[Line], *, coarse: bool, lowest: float = -inf) -> Iterator[Mark]:
    """A coarse curve is known only at its points, so those are marked, and the line is a thin guide between them."""
    for line in lines:
        if not coarse:
            yield line
            continue
        known = list(zip(line.x, line.y, strict=True))[line.steps :]  # a first step has no point of its own
        yield replace(line, x=[x for x, _ in known], y=[y for _, y in known], width=0.6, steps=False)
        shown = [(x, y) for x, y in known if y >= lowest]
        yield Points([x for x, _ in shown], [y for _, y in shown], line.colour, 4)


def roc(curves: Sequence[Curve | None], point: Point | None, colours: Palette, *, coarse: bool = False) -> Chart:
    chance = Line((0, 1), (0, 1), colours.grey, 0.7)
    lines = traced(_lines(curves, colours, steps=False), coarse=coarse)
    return Chart(SHARE, SHARE, [chance, *lines, *_point(point, colours)])


def precision_recall(
    curves: Sequence[Curve | None], point: Point | None, chance: float, colours: Palette, *, coarse: bool
) -> Chart:
    floor = Line((0, 1), (chance, chance), colours.grey, 0.7)
    lines = traced(_lines(curves, colours, steps=True), coarse=coarse)
    return Chart(SHARE, SHARE, [floor, *lines, *_point(point, colours)])


def distribution(histogram: Histogram, threshold: float | None, colours: Palette) -> Chart:
    """Positives above the line and negatives below, each as shares of its own class."""
    edges = histogram.edges
    up, down = _shares(edges, histogram.positives), _shares(edges, histogram.negatives)
    top, bottom = max(*up, 0.05) * 1.05, -max(*down, 0.05) * 1.05
    marks: list[Mark] = [
        Boxes(_bars(edges, up), colours.accent),
        Boxes(_bars(edges, [-share for share in down]), colours.grey),
    ]
    low, high = (edges[0], edges[-1]) if edges[0] < edges[-1] else (edges[0] - 0.5, edges[0] + 0.5)
    if threshold is not None:
        low, high = min(low, threshold), max(high, threshold)
        marks.append(Line((threshold, threshold), (bottom, top), colours.warm, 1.1, "dashed"))
    step = next(step for step in (5, 10, 20, 50) if (top - bottom) * 100 / step < 6)
    ticks = [(at / 100, f"{abs(at)}%") for at in range(-100, 101, step) if bottom <= at / 100 <= top]
    return Chart(Axis(low, high, "number"), Axis(bottom, top, ticks=ticks), marks, height=96)


def calibration(curve: Curve, histogram: Histogram | None, colours: Palette) -> Chart:
    """Both axes end where the curve does, so that a rare outcome's is not squeezed into a corner."""
    reach = max(*curve.x, *curve.y)
    end = next((end for end in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if reach <= end), 1.0)
    rug = 0.13 * end
    marks: list[Mark] = []
    if curve.lower and curve.upper:
        marks.append(Band(curve.x, curve.lower, [min(upper, end) for upper in curve.upper], colours.soft))
    marks += [Line((0, end), (0, end), colours.muted, 0.7, "dashed"), Line(curve.x, curve.y, colours.accent)]
    if histogram:
        counts = [sum(pair) for pair in zip(histogram.positives, histogram.negatives, strict=True)]
        totals = _shares(histogram.edges, counts)
        heights = [0.85 * rug * max(total / max(totals), 0.03) if total else 0 for total in totals]
        marks.append(Boxes(_bars(histogram.edges, heights, base=-rug, end=end), colours.grey))
    ticks = [(end * fifth / 5, f"{end * fifth * 20:.6g}%") for fifth in range(6)]
    return Chart(Axis(0, end, ticks=ticks), Axis(-rug if histogram else 0, end, ticks=ticks), marks, height=146)


def _lines(curves: Sequence[Curve | None], colours: Palette, *, steps: bool) -> list[Line]:
    pens = model_pens(len(curves), colours)
    return [
        Line(curve.x, curve.y, colour, 1.6 if index == 0 else 1, dash, steps)
        for index, (curve, (colour, dash)) in reversed(list(enumerate(zip(curves, pens, strict=True))))
        if curve
    ]


def _point(point: Point | None, colours: Palette) -> list[Mark]:
    return [Points([point[0]], [point[1]], colours.warm)] if point else []


def _shares(edges: Sequence[float], counts: Sequence[float]) -> list[float]:
    """For the width of the narrowest bin, so that a joined one's share is its area."""
    total, narrowest = sum(counts) or 1, _narrowest(edges)
    widths = (right - left for left, right in pairwise(edges))
    return [
        count / total / (width / narrowest if width > narrowest else 1)
        for count, width in zip(counts, widths, strict=True)
    ]


def _narrowest(edges: Sequence[float]) -> float:
    return min(right - left for left, right in pairwise(edges))


def _bars(
    edges: Sequence[float], heights: Sequence[float], base: float = 0, end: float = inf
) -> list[tuple[float, float, float, float]]:
    gap = _narrowest(edges) * 0.07
    return [
        (left + gap, base, min(right - gap, end), base + height)
        for (left, right), height in zip(pairwise(edges), heights, strict=True)
        if height and left < end
    ]
