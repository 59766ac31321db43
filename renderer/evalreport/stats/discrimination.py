"""How well scores rank: AUROC, Gini, Kolmogorov and Smirnov's statistic, and average precision."""

from dataclasses import replace
from math import exp, hypot, inf, log, sqrt

import numpy as np

from evalreport.stats.cells import Cells
from evalreport.stats.confidence import Confidence
from evalreport.stats.delta_method import delta_figure, score_limits
from evalreport.stats.design import Codes
from evalreport.stats.figure import NO_VARIANCE, TOO_FEW_CLUSTERS, Figure, Limits, undefined
from evalreport.stats.influence import CellInfluence, Influence
from evalreport.stats.intervals import clipped, outer, wald, wilson
from evalreport.stats.ranking import Ranking, running_total
from evalreport.stats.table import NO_STAKES, Amount, Floats, Table

_FEWEST_TO_PLACE_A_GAP = 4.5  # with fewer cases of a class, the true gap may be widest at quite another threshold


def auroc(ranking: Ranking, confidence: Confidence) -> Figure:
    """The Mann-Whitney statistic, with the variance of DeLong (1988), summed by cluster as in Obuchowski (1997)."""
    if ranking.missing_class:
        return undefined(ranking.missing_class)
    value, of_rows = _auroc_and_influence(ranking)
    design, z = ranking.design, confidence.z
    influence = Influence(design, lambda: of_rows, among=ranking.rarer)
    variance = influence.variance(confidence)
    if variance == inf:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    has_spread = variance > NO_VARIANCE and 0 < value < 1
    if has_spread and confidence.auroc == "delong":
        method = confidence.named("delong", design.cluster is None)
        return Figure(value, clipped(wald(value, variance, z), (0, 1)), method, influence=influence)
    if has_spread and not confidence.small_sample:
        return Figure(value, _logit_limits(value, variance, z), "delong_logit", influence=influence)
    design_effect = variance / design.independent_cross(of_rows, of_rows) if has_spread else inf
    limits = _newcombe_limits(value, *_effective_cases(ranking, design_effect), z)
    if not confidence.small_sample:
        return Figure(value, limits, "newcombe", influence=influence)
    if has_spread:
        limits = outer(limits, _logit_limits(value, variance + _unseen_weight(ranking, value), z))
    return Figure(value, limits, confidence.named("delong_newcombe", design.simple), influence=influence)


def gini(ranking: Ranking, confidence: Confidence) -> Figure:
    """2 × AUROC − 1."""
    area = auroc(ranking, confidence)
    if area.value is None:
        return area
    of_area = area.influence
    return replace(
        area,
        value=2 * area.value - 1,
        limits=area.limits and (2 * area.limits[0] - 1, 2 * area.limits[1] - 1),
        influence=of_area and Influence(ranking.design, lambda: 2 * of_area.of_rows(), among=ranking.rarer),
    )


def _auroc_and_influence(ranking: Ranking) -> tuple[float, Floats]:
    design, positives, negatives = ranking.design, ranking.positives, ranking.negatives
    rows, ranks = ranking.positive_rows
    outranked = 2 * negatives - ranking.fp_at(ranks) - ranking.fp_at(ranks + 1)
    pairs = float((outranked if design.mass is None else outranked * design.mass[rows]).sum())
    value = min(max(pairs / (2 * negatives * positives), 0.0), 1.0)
    outranked /= 2 * negatives
    if ranking.fp_at(np.searchsorted(ranking.tp, positives)) == 0:
        value = 1.0  # exactly, whatever the weights' rounding
    outranking = ranking.tp[:-1] + ranking.tp[1:]
    outranking /= 2 * positives
    cases = design.cases(ranking.positive)
    for placements, mass, size in ((outranked, positives, cases), (outranking, negatives, design.cases() - cases)):
        placements -= value
        placements *= sqrt(size / max(size - 1, 1)) / mass
    return value, ranking.per_row(outranking, outranked)


def _effective_cases(ranking: Ranking, design_effect: float) -> tuple[float, float]:
    """Each class's size in independent cases: Kish's (1965), over the clusters' design effect."""
    design = ranking.design
    if design.simple:
        return ranking.positives, ranking.negatives
    positives, negatives = (
        design.total(among) ** 2
        / min(design.independent_cross(among, among) * design_effect, design.cross(among, among))
        for among in (ranking.positive, ~ranking.positive)
    )
    return positives, negatives


def _unseen_weight(ranking: Ranking, value: float) -> float:
    """In each class, the variance that half a case of the heaviest kind, ranked at random, adds beyond a usual one."""
    mean_square = (value - 1 / 2) ** 2 + 1 / 12  # of a uniform placement about the AUROC
    of_positives, of_negatives = ranking.unseen_weight
    return mean_square * (of_positives / ranking.positives**2 + of_negatives / ranking.negatives**2)


def _logit_limits(value: float, variance: float, z: float) -> Limits:
    lower, upper = wald(log(value / (1 - value)), variance / (value * (1 - value)) ** 2, z)
    return 1 / (1 + exp(min(-lower, 700))), 1 / (1 + exp(-upper))  # exp overflows soon after 700


def _newcombe_limits(value: float, positives: float, negatives: float, z: float) -> Limits:
    """Newcombe (2006), method 5: a score interval on Hanley and McNeil's variance, with the class sizes averaged.

    With s = A (1 − A), the limits A solve (A − value)² m n (2 + s) = z² s (2 + s + N (1 + 2s)), N = (m + n) / 2 − 1.
    That is a quartic, solved here in A − value so that a narrow interval keeps its precision.
    """
    pooled = (positives + negatives) / 2 - 1
    spread, one = np.array([-1, 1 - 2 * value, value * (1 - value)]), np.array([0, 0, 1])
    left = np.append(spread + 2 * one, [0, 0]) * positives * negatives
    right = z * z * np.convolve(spread, (2 + pooled) * one + (1 + 2 * pooled) * spread)
    shifts = [float(root.real) for root in np.roots(left - right) if not root.imag]
    lower = value + max((shift for shift in shifts if shift < 0), default=-1)
    upper = value + min((shift for shift in shifts if shift > 0), default=1)
    return clipped((lower, upper), (0.0, 1.0))


@np.errstate(all="ignore")
def kolmogorov_smirnov(ranking: Ranking, confidence: Confidence) -> Figure:
    """The greatest gap between the two classes' distributions of scores, whichever is the higher."""
    if ranking.missing_class:
        return undefined(ranking.missing_class)
    gaps = np.abs(ranking.tp[1:] / ranking.positives - ranking.fp[1:] / ranking.negatives)
    widest = int(np.argmax(gaps >= gaps.max() - 2 * ranking.rounding))
    value, nobody = min(float(gaps[widest]), 1.0), np.zeros(len(ranking.scores), dtype=bool)
    cells = Cells(
        ranking.design, positive=ranking.positive, flagged=ranking.rank <= widest, unanswered=nobody, stakes=NO_STAKES
    )
    table = cells.table
    sign = 1 if table.tp / table.positives >= table.fp / table.negatives else -1

    def gap(table: Table) -> Amount:
        return sign * (table.tp / table.positives - table.fp / table.negatives)

    share = cells.effective_share(gap, confidence)
    if not share > 0:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    classes = [
        (table.tp / table.positives, share * table.positives),
        (table.fp / table.negatives, share * table.negatives),
    ]
    (high, high_size), (low, low_size) = classes[::sign]
    smirnov = sqrt(-2 * log(confidence.tail))  # the critical gap, in standard errors of a gap at the median
    fall = rise = smirnov * sqrt(1 / high_size + 1 / low_size) / 2
    if confidence.small_sample:
        fall = hypot(high - wilson(high, high_size, smirnov)[0], wilson(low, low_size, smirnov)[1] - low)
    if confidence.small_sample and min(high_size, low_size) >= _FEWEST_TO_PLACE_A_GAP:
        rise = hypot(wilson(high, high_size, confidence.z)[1] - high, low - wilson(low, low_size, confidence.z)[0])
    method = confidence.named("widest_gap" if confidence.small_sample else "smirnov", ranking.design.simple)
    return Figure(value, clipped((value - fall, value + rise), (0.0, 1.0)), method, influence=CellInfluence(cells, gap))


def average_precision(ranking: Ranking, confidence: Confidence) -> Figure:
    """Σ (rise in sensitivity) × PPV."""
    if ranking.missing_class:
        return undefined(ranking.missing_class)
    design = ranking.design
    # Only the scores at which sensitivity rises add to the area.
    rises = ranking.tp[1:] > ranking.tp[:-1]
    after = np.flatnonzero(rises) + 1
    value, unflattered, lift, drag = _at_the_rises(ranking, after)
    above = running_total(rises)[:-1]  # the rises above each score
    of_rows = ranking.per_row(drag[above], lift[above[ranking.positive_rows[1]]])

    influence = Influence(design, lambda: of_rows, among=ranking.rarer)
    # One more positive, at the very bottom or the very top.
    unseen = design.half_a_case(max(value, 1 - value) / ranking.positives, ranking.heaviest[0], ranking.positive)
    figure = delta_figure(value, influence, (0, 1), confidence, unseen, "influence_precision")
    if not (figure.limits and confidence.small_sample):
        return figure
    lower, _ = score_limits(min(unflattered, value), influence.variance(confidence), unseen, (0, 1), confidence.z)
    return replace(figure, limits=(lower, figure.limits[1]))


def _at_the_rises(ranking: Ranking, after: Codes) -> tuple[float, float, Floats, Floats]:
    """Average precision; the same, unflattered; and the influence of a positive and of a negative before each rise."""
    found = ranking.tp[after]
    flagged = found + ranking.fp_at(after)
    gain = np.diff(found, prepend=0) / ranking.positives
    # Each positive counts itself in its own PPV, which flatters a sample with few of them.
    own = ranking.design.independent_cross(ranking.positive, ranking.positive) / ranking.positives
    unflattered = float((gain * np.maximum(found - own, 0) / np.maximum(flagged - own, own)).sum())
    precision = np.divide(found, flagged, out=found)
    value = 1.0 if precision[-1] == 1 else min(float((gain * precision).sum()), 1.0)
    # A case moves the PPV of every rise at or below its score.
    gain /= flagged
    lift = _sums_from_the_end(gain * (1 - precision))
    lift[:-1] += (precision - value) / ranking.positives
    return value, unflattered, lift, _sums_from_the_end(-gain * precision)


def _sums_from_the_end(values: Floats) -> Floats:
    """With a last one, of nothing."""
    totals = np.zeros(len(values) + 1)
    np.cumsum(values[::-1], out=totals[-2::-1])
    return totals
