"""Plots of a feed, with its baseline drawn on them."""

from datetime import date

from evalreport.plots.chart import Axis, Boxes, Chart, Key, Line, Mark, Points
from evalreport.plots.palette import Palette
from evalreport.results.checks import Check, Point

_HEIGHT = 84
_TICKS = 4
_USUAL = {"baseline": "Baseline", "first_weeks": "The first weeks", "earlier_days": "Usual"}


def course_chart(check: Check, colours: Palette) -> Chart | None:
    """What a check watched, day by day, against what it expected. The days since the change are shaded."""
    if not (check.course and (points := check.course.points)):
        return None
    course, start = check.course, points[0].first
    end = (points[-1].last - start).days + 1
    top = max(max(point.value, point.usual) for point in points) * 1.1 or 1
    y_axis = Axis(
        -0.04 * top, min(top, 1.04) if course.unit == "share" else top, "percent" if course.unit == "share" else "count"
    )
    since = check.since or start
    changed = colours.alarm if check.verdict == "not_met" else colours.warm

    def middle(point: Point) -> float:
        return ((point.first - start).days + (point.last - start).days + 1) / 2

    def dots(some: list[Point], colour: str) -> Points:
        return Points([*map(middle, some)], [point.value for point in some], colour, 3.4 if len(points) < 50 else 2.2)

    middles = [*map(middle, points)]
    marks: list[Mark] = [
        Boxes([(min(max((since - start).days, 0), end), y_axis.lower, end, y_axis.upper)], colours.warm_tint),
        Line(middles, [point.value for point in points], colours.grey, 0.7),
        Line([0, *middles, end], [each.usual for each in (points[0], *points, points[-1])], colours.ink, 1.1, "dotted"),
        dots([point for point in points if point.last < since], colours.accent),
        dots([point for point in points if point.last >= since], changed),
    ]
    keys = [Key(_USUAL[course.usual_from], colours.ink, "dotted"), Key(f"Since {_short(since)}", changed, "dot")]
    alt = f"{course.label}, {_short(start)} to {_short(points[-1].last)}, against what was expected."
    return Chart(Axis(0, end, ticks=_ticks(start, end)), y_axis, marks, height=_HEIGHT).titled(
        alt, course.label, legend=keys
    )


def _ticks(start: date, days: int) -> list[tuple[float, str]]:
    """Back from the last day, which is the one that matters."""
    ages = range(days - 1, -1, -max(-(-days // _TICKS), 1))
    return [(age + 0.5, _short(date.fromordinal(start.toordinal() + age))) for age in reversed(ages)]


def _short(day: date) -> str:
    return f"{day.day} {day:%b}"
