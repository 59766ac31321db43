"""The figures of alerts. Episodes, not scores, are the independent units of every interval."""

from collections.abc import Callable
from math import exp, inf, isfinite, sqrt

import numpy as np

from evalreport.messages import Message
from evalreport.stats.confidence import Confidence
from evalreport.stats.delta_method import normal_figure, score_limits
from evalreport.stats.design import JEFFREYS, Codes, Design, Mask
from evalreport.stats.episodes.timeline import Sums
from evalreport.stats.figure import TOO_FEW_CLUSTERS, Figure, Limits, undefined
from evalreport.stats.influence import Influence
from evalreport.stats.intervals import gamma_quantile, outer
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

NONE_FOUND = Message("none_found", "No event was found.")
NO_ALERTS = Message("no_alerts", "There is no alert.")
NO_DAYS = Message("no_days", "No episode has scores at two different times, so there are no days to count.")

_ROUNDING = 1e-12


@value_class
class Alerting:
    """Some episodes, at one model's threshold."""

    sums: Sums
    design: Design
    notice: tuple[float, float]  # the least and the most that a lead time can be

    @property
    def found(self) -> Mask:
        return ~np.isnan(self.sums.lead)

    def leads_in_order(self) -> tuple[Floats, Floats]:
        """Of the events found, ascending, and the mass of each."""
        order = np.flatnonzero(self.found)[np.argsort(self.sums.lead[self.found], kind="stable")]
        return self.sums.lead[order], self.design.weigh(np.ones(self.design.rows))[order]


def alerts_per_100_days(episodes: Alerting, confidence: Confidence) -> Figure:
    design, alerts, periods = episodes.design, episodes.sums.alerts, episodes.sums.days / 100
    if not (total := design.total(periods)):
        return undefined(NO_DAYS)

    def limits(value: float, variance: float) -> Limits:
        return _gamma_limits(value, variance, _burst(episodes) / total, confidence.z)

    return _ratio(alerts, periods, design, None, (0, inf), confidence, "gamma_alerts", limits)


def alerts_per_case_found(episodes: Alerting, confidence: Confidence) -> Figure:
    design, found = episodes.design, episodes.found
    if not (total := design.total(found)):
        return undefined(NONE_FOUND)

    def limits(value: float, variance: float) -> Limits:
        """Few finds skew it as a ratio, and few alerts beyond one for each find skew it as a count."""
        one_find = (value * design.unit(found) / total) ** 2
        down, up = (exp(confidence.z * sqrt(variance + part * one_find) / value) for part in (JEFFREYS, 1))
        _, beyond = _gamma_limits(max(value - 1, 0), variance, _burst(episodes) / total, confidence.z)
        return max(value / down, 1), max(value * up, 1 + beyond)

    return _ratio(episodes.sums.alerts, found.astype(float), design, found, (1, inf), confidence, "log_gamma", limits)


def alert_ppv(episodes: Alerting, confidence: Confidence) -> Figure:
    design, alerts = episodes.design, episodes.sums.alerts
    if not (total := design.total(alerts)):
        return undefined(NO_ALERTS)

    def limits(value: float, variance: float) -> Limits:
        unseen = JEFFREYS * (_burst(episodes) * max(value, 1 - value) / total) ** 2
        return score_limits(value, variance, unseen, (0, 1), confidence.z)

    return _ratio(episodes.sums.timely, alerts, design, alerts > 0, (0, 1), confidence, "influence_alerts", limits)


def lead_time(episodes: Alerting, confidence: Confidence) -> Figure:
    """The median, with Woodruff's (1952) interval: that of the share at or below it, read back as lead times."""
    design, found, (least, most) = episodes.design, episodes.found, episodes.notice
    if not found.any():
        return undefined(NONE_FOUND)
    leads, masses = episodes.leads_in_order()
    value = weighted_quantile(leads, masses, 0.5)
    # A tie with the median counts as below it for the variance of independent cases, which is then a half's.
    sides = np.where(found, np.where(episodes.sums.lead > value, 0.5, -0.5), 0) / masses.sum()
    centred = sides - found * design.total(sides) / masses.sum()
    variance = design.independent_cross(sides, sides)
    if design.cluster is not None:
        variance = design.widened(variance, design.cross(centred, centred), confidence, found)
    if variance == inf:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    reach = confidence.z * sqrt(variance)
    lower = _reaching(leads, masses, 0.5 - reach) if reach < 0.5 else least
    upper = -_reaching(-leads[::-1], masses[::-1], 0.5 - reach) if reach < 0.5 else most
    hours = (upper - lower) / (2 * reach)  # for each unit of share: one over the density at the median
    influence = Influence(design, lambda: centred * hours, among=found) if isfinite(hours) else None
    return Figure(value, (lower, upper), "woodruff", influence=influence)


def _reaching(ascending: Floats, masses: Floats, share: float) -> float:
    """The least value that has at least this share of the mass at or below it."""
    running = np.cumsum(masses)
    return float(ascending[np.searchsorted(running, (share - _ROUNDING) * running[-1])])


def weighted_quantile(ascending: Floats, masses: Floats, share: float) -> float:
    """Midway between two values, where the share falls between them."""
    return (_reaching(ascending, masses, share) + _reaching(ascending, masses, share + 2 * _ROUNDING)) / 2


def _ratio(
    above: Codes,
    below: Codes | Floats,
    design: Design,
    among: Mask | None,
    bounds: Limits,
    confidence: Confidence,
    method: str,
    limits: Callable[[float, float], Limits],
) -> Figure:
    """Of two sums over the episodes. `limits` takes its value and its variance, which rests on those `among`."""
    total = design.total(below)
    value = design.total(above) / total
    influence = Influence(design, lambda: (above - value * below) / total, among=among)
    if (variance := influence.variance(confidence)) == inf:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    if not confidence.small_sample:
        return normal_figure(value, variance, influence, bounds, confidence)
    return Figure(value, outer(limits(value, variance), (value, value)), method, influence=influence)


def _gamma_limits(value: float, variance: float, step: float, z: float) -> Limits:
    """Fay and Feuer's (1997) limits for a weighted sum of counts: the upper allows for one more `step`."""
    return gamma_quantile(value, variance, -z), gamma_quantile(value + step, variance + step**2, z)


def _burst(episodes: Alerting) -> float:
    """Alerts come in bursts. This is the weight of the largest: all those of one episode, or of one cluster."""
    design, alerts = episodes.design, episodes.sums.alerts
    totals = design.weigh(alerts) if design.cluster is None else design.by_cluster(alerts)
    return float(totals.max() or design.weights.max())
