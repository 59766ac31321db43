"""The plots of a model in use: cost, net benefit, and predictive values at other prevalences."""

from collections.abc import Sequence
from math import inf

from evalreport.plots.chart import SHARE, Axis, Chart, Line, Mark, Points, Values, padded
from evalreport.plots.drawing import Point
from evalreport.plots.palette import Palette
from evalreport.plots.scores import model_pens, traced
from evalreport.results.curves import Curve, DecisionCurve

_HEIGHT = 114
_STEPS = 60


def cost(
    curve: Curve, point: Point | None, flag_all: float, flag_none: float, colours: Palette, *, coarse: bool = False
) -> Chart:
    x, y = _without_flat_tail(curve, point)
    ends = padded(x, (-inf, inf), 1e-12 if len(x) > 1 else 0.5)
    marks: list[Mark] = [
        Line(ends, (flag_all, flag_all), colours.grey, 1.2),
        Line(ends, (flag_none, flag_none), colours.warm, 0.8),
        *traced([Line(x, y, colours.accent)], coarse=coarse or len(x) == 1),
    ]
    if point:
        marks.append(Points([point[0]], [point[1]], colours.warm))
    top = max(*curve.y, flag_all, flag_none) * 1.08 or 1
    return Chart(Axis(*ends, "number"), Axis(0, top, "number"), marks, height=_HEIGHT)


def _without_flat_tail(curve: Curve, point: Point | None) -> tuple[Values, Values]:
    """Above the highest score nothing changes, and for a rare outcome that is nearly all of 0 to 1."""
    changing = [x for x, before in zip(curve.x[1:], curve.y, strict=False) if before != curve.y[-1]]
    last = max([curve.x[0], *changing, *(point[:1] if point else ())])
    end = last + (last - curve.x[0]) * 0.05
    if not curve.x[0] < end < (curve.x[0] + curve.x[-1]) / 2:
        return curve.x, curve.y
    kept = sum(x <= end for x in curve.x)
    return curve.x[:kept], curve.y[:kept]


def decision(curve: DecisionCurve, others: Sequence[DecisionCurve | None], colours: Palette, *, coarse: bool) -> Chart:
    """Cut off a little below zero: how far a useless choice falls is of no interest."""
    x = curve.threshold_probability
    top = max(*curve.model, *curve.flag_all, *(y for other in others if other for y in other.model), 1e-6) * 1.08
    choices = [
        Line((0, max(x)), (0, 0), colours.warm, 0.8),
        Line(*_flagging_all(curve), colours.grey, 1.2, clipped=True),
    ]
    models = [
        Line(other.threshold_probability, other.model, colour, 1, dash, clipped=True)
        for other, (colour, dash) in zip(others, model_pens(len(others) + 1, colours)[1:], strict=True)
        if other
    ]
    models.append(Line(x, curve.model, colours.accent, clipped=True))
    marks = [*choices, *traced(models, coarse=coarse, lowest=-top / 5)]
    return Chart(Axis(0, max(x)), Axis(-top / 5, top, "number"), marks, height=_HEIGHT)


def _flagging_all(curve: DecisionCurve) -> tuple[Values, Values]:
    """At a risk t it gains 1 − (1 − prevalence) / (1 − t), so one point gives its bend, however few are kept."""
    first, last = curve.threshold_probability[0], curve.threshold_probability[-1]
    negatives = (1 - curve.flag_all[0]) * (1 - first)
    x = [first + (last - first) * step / _STEPS for step in range(_STEPS + 1)]
    return x, [1 - negatives / (1 - risk) for risk in x]


def predictive_values(ppv: Curve | None, npv: Curve | None, observed: list[Point], colours: Palette) -> Chart:
    marks: list[Mark] = []
    if npv:
        marks.append(Line(npv.x, npv.y, colours.ink, 1, "dashed"))
    if ppv:
        marks.append(Line(ppv.x, ppv.y, colours.accent))
    marks.append(Points([x for x, _ in observed], [y for _, y in observed], colours.warm))
    prevalences = [x for mark in marks if isinstance(mark, Line | Points) for x in mark.x]
    return Chart(Axis(0, 1 if max(prevalences) > 0.9 else max(prevalences)), SHARE, marks, height=_HEIGHT)
