"""One group's figure against another's: their difference, their ratio, and how unlikely the gap is by chance."""

from dataclasses import replace
from math import copysign, inf, isfinite, log, sqrt

import numpy as np

from evalreport.messages import Message
from evalreport.stats.confidence import Confidence
from evalreport.stats.differences import correlation_of, mover, two_sided
from evalreport.stats.figure import Figure, Limits, undefined
from evalreport.value_class import value_class

ZERO_DIVISOR = Message("zero_divisor", "The figure that it is compared with is 0, so the ratio has no finite value.")
NEGATIVE_FIGURE = Message("negative_figure", "The figure can be negative, so a ratio has no meaning.")


@value_class
class Gap:
    difference: Figure
    ratio: Figure
    distance: float | None  # first minus second, as a normal deviate that holds far into the tail

    @property
    def p_value(self) -> float | None:
        return None if self.distance is None else two_sided(self.distance)


def gap(first: Figure, second: Figure, bounds: Limits, confidence: Confidence) -> Gap:
    """For one metric, whose range is `bounds`, in two groups that share no row. They may share clusters."""
    correlation = _correlation(first, second, confidence)
    difference = replace(mover(first, second, correlation, "mover_groups", confidence), p_value=None)
    if first.value is None or second.value is None:
        return Gap(difference, undefined(difference.reason or ZERO_DIVISOR), None)
    ratio = undefined(NEGATIVE_FIGURE) if bounds[0] < 0 else _ratio(first, second, correlation)
    if first.limits is None or second.limits is None:
        return Gap(difference, ratio, None)
    sides = sorted([(first.value, first.limits), (second.value, second.limits)])
    (low, (_, low_limit)), (high, (high_limit, _)) = sides
    distance = _distance(low, low_limit, high, high_limit, correlation, bounds, confidence.z)
    return Gap(difference, ratio, copysign(distance, first.value - second.value))


def _correlation(first: Figure, second: Figure, confidence: Confidence) -> float:
    """From the clusters that have cases in both groups."""
    if not (first.influence and second.influence) or first.influence.design.cluster is None:
        return 0.0
    (codes, totals), (other_codes, other_totals) = first.influence.by_cluster(), second.influence.by_cluster()
    places = np.minimum(np.searchsorted(other_codes, codes), len(other_codes) - 1)
    shared = other_codes[places] == codes
    variances = first.influence.variance(confidence), second.influence.variance(confidence)
    return correlation_of(float(totals[shared] @ other_totals[places[shared]]), *variances)


def _ratio(first: Figure, second: Figure, correlation: float) -> Figure:
    """MOVER-R (Donner and Zou 2012): the ratios R at which the MOVER interval of first − R × second touches 0."""
    assert first.value is not None and second.value is not None
    figure = Figure(first.value / second.value) if second.value else undefined(ZERO_DIVISOR)
    if first.limits is None or second.limits is None:
        return replace(figure, reason=figure.reason or first.reason or second.reason)
    if not (first.value or second.value):
        return figure
    lower = _least_ratio(first.value, first.limits[0], second.value, second.limits[1], correlation)
    inverse = _least_ratio(second.value, second.limits[0], first.value, first.limits[1], correlation)
    return replace(figure, limits=(lower, 1 / inverse if inverse else inf), method="mover_ratio")


def _least_ratio(top: float, top_lower: float, bottom: float, bottom_upper: float, correlation: float) -> float:
    if top_lower <= 0 or bottom_upper == inf:
        return 0.0
    # The smaller root of a quadratic, in the form that stands a leading coefficient of 0.
    constant, leading = top_lower * (2 * top - top_lower), bottom_upper * (2 * bottom - bottom_upper)
    middle = top * bottom - correlation * (top - top_lower) * (bottom_upper - bottom)
    return constant / (middle + sqrt(max(middle**2 - constant * leading, 0)))


def _distance(
    low: float, low_upper: float, high: float, high_lower: float, correlation: float, bounds: Limits, z: float
) -> float:
    """The root of the likelihood ratio statistic, with Yates' half a case, at the sizes that the intervals imply.

    Stretching a 95% interval into the far tail would make one error in a small group look all but impossible.
    """
    rise, fall = low_upper - low, high - high_lower
    if low == high or not (0 < rise < inf and 0 < fall < inf):
        return 0.0
    independent = rise**2 + fall**2
    sharpening = sqrt(independent / (independent - 2 * correlation * rise * fall))
    floor, ceiling = bounds
    if not isfinite(floor):
        return sharpening * z * (high - low) / sqrt(independent)
    # Each figure becomes a count of events: binomial within two bounds, and Poisson above one.
    bounded = isfinite(ceiling)
    span = ceiling - floor if bounded else 1.0

    def counted(value: float, limit: float) -> tuple[float, float]:
        rate, edge = (value - floor) / span, (limit - floor) / span
        size = z**2 * edge * (1 - bounded * edge) / (rate - edge) ** 2
        return rate * size, size

    (low_events, low_size), (high_events, high_size) = counted(low, low_upper), counted(high, high_lower)
    if not (low_size and high_size):
        return 0.0
    pooled = (low_events + high_events) / (low_size + high_size)
    shift = min(0.5, pooled * low_size - low_events)
    deviance = 0.0
    for events, size in ((low_events + shift, low_size), (high_events - shift, high_size)):
        deviance += _deviance(events, pooled * size) + bounded * _deviance(size - events, (1 - pooled) * size)
    return sharpening * sqrt(max(deviance, 0.0))


def _deviance(seen: float, due: float) -> float:
    return 2 * seen * log(seen / due) if seen > 0 and due > 0 else 0.0
