"""One figure minus another, by the method of variance estimates recovery (Newcombe 1998; Zou and Donner 2008)."""

from dataclasses import replace
from math import erfc, inf, isclose, isfinite, sqrt

from evalreport.messages import Message
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import JEFFREYS
from evalreport.stats.figure import NO_VARIANCE, TOO_FEW_CLUSTERS, Figure, Limits, undefined
from evalreport.stats.influence import Influence
from evalreport.stats.intervals import clipped, outer, wald

ONE_UNDEFINED = Message("one_undefined", "One of the two figures does not exist. {why}")

_MOST_CORRELATED = 0.999999  # so that rounding cannot close the interval of two models that are the same


def independent_difference(first: Figure, second: Figure, confidence: Confidence) -> Figure:
    return mover(first, second, 0.0, "mover", confidence)


def paired_difference(first: Figure, second: Figure, bounds: Limits, confidence: Confidence) -> Figure:
    """For two figures of the same rows. For two proportions this is method 10 of Newcombe's paired intervals."""
    figure, span = _paired(first, second, confidence), bounds[1] - bounds[0]
    return replace(figure, limits=figure.limits and clipped(figure.limits, (-span, span)))


def _paired(first: Figure, second: Figure, confidence: Confidence) -> Figure:
    one, other = first.influence, second.influence
    if not (one and other):
        return mover(first, second, 0.0, "mover_paired", confidence)
    step = max(one.call_step(), other.call_step())
    # Newcombe's continuity correction: models that never disagreed in the sample may yet disagree.
    is_newcombes = one.design.simple and all(f.fraction and isclose(step * f.fraction[1], 1) for f in (first, second))
    correction = JEFFREYS * step**2 if is_newcombes or confidence.small_sample else 0.0
    method = "mover_paired" if is_newcombes or not correction else "mover_corrected"
    correlation = _correlation(one, other, correction)
    figure = mover(first, second, correlation, method, confidence)
    if figure.value is None or figure.limits is None or step:
        return figure
    variance = one.design.drawn.variance(one.traced() - other.traced(), confidence, one.among)
    if variance == inf:
        return Figure(figure.value, reason=TOO_FEW_CLUSTERS)
    if variance <= NO_VARIANCE:
        return figure
    limits, p_value = wald(figure.value, variance, confidence.z), two_sided(figure.value / sqrt(variance))
    is_delongs = (first.method or "").startswith(("delong", "newcombe"))
    if not confidence.small_sample or (is_delongs and confidence.auroc == "delong"):
        method = confidence.named("delong", one.design.cluster is None) if is_delongs else "delta"
        return Figure(figure.value, limits, method, p_value=p_value)
    limits = outer(limits, figure.limits)
    if is_delongs:
        return Figure(figure.value, limits, "delong_mover", p_value=p_value)
    return Figure(figure.value, limits, "delta_mover", p_value=_p_from_limits(figure.value, limits, confidence))


def _correlation(first: Influence, second: Influence, correction: float) -> float:
    design, of_first, of_second = first.design.drawn, first.traced(), second.traced()
    covariance = design.cross(of_first, of_second)
    covariance = max(covariance - correction, 0.0) if covariance > 0 else covariance
    variances = design.cross(of_first, of_first), design.cross(of_second, of_second)
    return min(correlation_of(covariance, *variances), _MOST_CORRELATED)


def correlation_of(covariance: float, first: float, second: float) -> float:
    """0 if either variance is only rounding: that follows the order of the rows, and would seem to correlate."""
    return covariance / sqrt(first * second) if min(first, second) > NO_VARIANCE * max(first, second, 1) else 0.0


def mover(first: Figure, second: Figure, correlation: float, method: str, confidence: Confidence) -> Figure:
    if first.value is None or second.value is None:
        figure = undefined(ONE_UNDEFINED.given(why=first.reason or second.reason))
        if not (first.limits and second.limits) or first.value == second.value:
            return figure
        # A ratio with no finite value still has one finite limit, and so has its difference from one that has.
        return replace(
            figure, limits=(first.limits[0] - second.limits[1], first.limits[1] - second.limits[0]), method=method
        )
    value = first.value - second.value
    if first.limits is None or second.limits is None:
        return Figure(value, reason=first.reason or second.reason)

    def reach(one: float, other: float) -> float:
        return sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0)) if isfinite(one + other) else inf

    limits = (
        value - reach(first.value - first.limits[0], second.limits[1] - second.value),
        value + reach(first.limits[1] - first.value, second.value - second.limits[0]),
    )
    return Figure(value, limits, method, p_value=_p_from_limits(value, limits, confidence))


def _p_from_limits(value: float, limits: Limits, confidence: Confidence) -> float:
    """From the limit nearer to zero (Altman and Bland 2011), so that the test and the interval never disagree."""
    reach = value - limits[0] if value > 0 else limits[1] - value
    if value == 0:
        return 1.0
    return two_sided(confidence.z * value / reach) if reach else 0.0


def two_sided(z: float) -> float:
    return erfc(abs(z) / sqrt(2))
