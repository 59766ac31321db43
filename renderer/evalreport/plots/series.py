"""Figures along a row of periods or groups."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from math import isnan, nan

from evalreport.plots.chart import Axis, Boxes, Chart, Line, Mark, Points, padded
from evalreport.plots.palette import Palette
from evalreport.plots.strip import Limits
from evalreport.results.estimates import Estimate
from evalreport.stats.metric import Metric

Ticks = Sequence[tuple[float, str]]

_HEIGHT = 92
_MOST_POINTS = 40  # with more, markers would run together


def estimates(
    row: Sequence[Estimate | None], metric: Metric, overall: float | None, ticks: Ticks, colours: Palette
) -> Chart:
    """Each estimate with its interval, at 0, 1, 2 and so on, against a dashed line at `overall`."""
    ends = (-0.5, len(row) - 0.5)
    few = len(row) <= _MOST_POINTS
    half = len(row) / 380 if few else 0.5
    intervals = [
        (x - half, each.lower, x + half, each.upper)
        for x, each in enumerate(row)
        if each and each.lower is not None and each.upper is not None
    ]
    values = [nan if each is None or each.value is None else each.value for each in row]
    marks: list[Mark] = [Boxes(intervals, colours.accent if few else colours.soft)]
    if overall is not None:
        marks.append(Line(ends, (overall, overall), colours.muted, 0.7, "dashed"))
    known = [(x, value) for x, value in enumerate(values) if not isnan(value)]
    if few:
        marks.append(Points([x for x, _ in known], [value for _, value in known], colours.accent, 5))
    spread = [*(value for _, value in known), *(bound for box in intervals for bound in box[1::2])]
    y_axis = _axis([*spread, *([] if overall is None else [overall])], metric)
    if not few:  # a dash for each, since a line would lose a value that stands between two gaps
        thickness, reach = (y_axis.upper - y_axis.lower) / 120, max(0.5, len(row) / 330)
        marks.append(Boxes([(x - reach, y - thickness, x + reach, y + thickness) for x, y in known], colours.accent))
    return Chart(Axis(*ends, ticks=ticks), y_axis, marks, height=_HEIGHT)


def history(
    days: Sequence[date], figures: Sequence[Limits | None], metric: Metric, goals: Sequence[float], colours: Palette
) -> Chart | None:
    """A figure from run to run, with each goal as a dashed line. A run without it leaves a gap."""
    x = [(day - days[0]).days for day in days]
    span = x[-1] or 1
    ends, few = (-0.03 * span, 1.03 * span), len(days) <= _MOST_POINTS
    values = [nan if figure is None or figure[0] is None else figure[0] for figure in figures]
    known = [(at, value) for at, value in zip(x, values, strict=True) if not isnan(value)]
    if not known:
        return None
    half = span / 200 if few else 0.5
    intervals = [
        (at - half, figure[1], at + half, figure[2])
        for at, figure in zip(x, figures, strict=True)
        if figure and figure[1] is not None and figure[2] is not None
    ]
    marks: list[Mark] = [
        Boxes(intervals, colours.soft),
        *(Line(ends, (goal, goal), colours.warm, 0.8, "dashed") for goal in goals),
        Line(x, values, colours.accent, 1),
        Points([at for at, _ in known], [value for _, value in known], colours.accent, 4.5 if few else 1.8),
    ]
    spread = [*(value for _, value in known), *(bound for box in intervals for bound in box[1::2]), *goals]
    ticks = {0: days[0].isoformat(), x[-1]: days[-1].isoformat()}
    return Chart(Axis(*ends, ticks=list(ticks.items())), _axis(spread, metric), marks, height=_HEIGHT)


def with_baseline(chart: Chart, baseline: float | None, metric: Metric, colours: Palette) -> Chart:
    """A dotted line behind the other marks, on a scale that reaches it."""
    if baseline is None:
        return chart
    line = Line((chart.x.lower, chart.x.upper), (baseline, baseline), colours.ink, 1.1, "dotted")
    lower, upper = padded([chart.y.lower, baseline, chart.y.upper], metric.range)
    y_axis = replace(
        chart.y,
        lower=lower if baseline <= chart.y.lower else chart.y.lower,
        upper=upper if baseline >= chart.y.upper else chart.y.upper,
    )
    return replace(chart, y=y_axis, marks=[line, *chart.marks])


def _axis(values: Sequence[float], metric: Metric) -> Axis:
    return Axis(*padded(values, metric.range), "percent" if metric.style == "percent" else "number")


def volumes(sizes: Sequence[float], due: Sequence[float], ticks: Ticks, colours: Palette) -> Chart:
    marks = [Boxes(_bars(sizes), colours.warm_soft)] if list(sizes) != list(due) else []
    marks.append(Boxes(_bars(due), colours.grey))
    y_axis = Axis(0, max(*sizes, 1) * 1.08, "count")
    return Chart(Axis(-0.5, len(sizes) - 0.5, ticks=ticks), y_axis, marks, height=_HEIGHT)


def _bars(heights: Sequence[float]) -> list[tuple[float, float, float, float]]:
    return [(x - 0.35, 0, x + 0.35, height) for x, height in enumerate(heights) if height]
