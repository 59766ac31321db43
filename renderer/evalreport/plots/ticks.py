"""Round numbers along an axis."""

from math import floor, log10

from evalreport.plots.chart import Axis
from evalreport.stats.round_numbers import round_steps

Ticks = list[tuple[float, str]]


def ticks_of(axis: Axis, most_steps: float) -> Ticks:
    if axis.ticks is not None:
        return list(axis.ticks)
    most = max(2, int(most_steps))
    tried = (_places(axis, steps) for steps in range(most, 5 * most))
    places = next((found for found in tried if len(found) > 1), None) or _places(axis, most)
    step = places[1] - places[0] if len(places) > 1 else 0.01
    scale, suffix = (100, "%") if axis.style == "percent" else (1, "")
    decimals = max(0, -floor(log10(step * scale * 1.001)))
    ticks = [(at, f"{at * scale:z,.{decimals}f}{suffix}".replace("-", "−")) for at in places]
    crowded = len(ticks) > 4 and max(len(label) for _, label in ticks) > 8
    return ticks[::2] if crowded else ticks


def _places(axis: Axis, most_steps: int) -> list[float]:
    slack = (axis.upper - axis.lower) * 1e-9
    proposed = round_steps(axis.lower, axis.upper, most_steps, whole=axis.style == "count").tolist()
    return [at for at in proposed if axis.lower - slack <= at <= axis.upper + slack]
