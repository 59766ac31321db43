"""The thresholds at which the counts are kept."""

from decimal import ROUND_FLOOR, Context, Decimal

import numpy as np

from evalreport.stats.design import Codes
from evalreport.stats.ranking import Ranking
from evalreport.stats.round_numbers import round_steps
from evalreport.stats.table import Floats

_STEPS = 200
_WORKLOADS = np.arange(1, 100) / 100


def roundest(below: float, score: float, *, digits: int) -> float:
    """The shortest number of so many digits or more, above one score and at most the next. It hides the exact score."""
    shortened = (float(Context(kept, ROUND_FLOOR).plus(Decimal(repr(score)))) for kept in range(digits, 18))
    return next(number for number in shortened if number > below) + 0.0


def is_whole(ranking: Ranking) -> bool:
    return len(ranking.distinct) <= 10 * _STEPS and bool((ranking.distinct % 1 == 0).all())


def threshold_grid(ranking: Ranking, places: list[int], *, probability: bool) -> tuple[Floats, Floats]:
    """Even steps over the scores; and others for these places, each whole percent flagged, and each cheapest one."""
    low, high = (0.0, 1.0) if probability else (float(ranking.distinct[-1]), float(ranking.distinct[0]))
    even = round_steps(low, high, _STEPS, whole=not probability and is_whole(ranking))
    wanted = dict.fromkeys([*places, *places_nearest(ranking, _WORKLOADS).tolist(), *_convex_hull(ranking)])
    known = {0, *ranking.flagged_at(even).tolist()}
    return even, np.array([_flagging_the_same(ranking, index) for index in wanted if index not in known])


def places_nearest(ranking: Ranking, shares: Floats) -> Codes:
    """For each share, the place in the ranking that comes nearest to flagging so much of the mass."""
    flagged = ranking.tp + ranking.fp
    targets = shares * flagged[-1]
    above = np.searchsorted(flagged, targets)
    # Weights sum with rounding, which must not decide between two places that are equally near.
    nearest: Codes = above - (targets - flagged[above - 1] < flagged[above] - targets - ranking.rounding * flagged[-1])
    return nearest


def _convex_hull(ranking: Ranking) -> list[int]:
    """The corners of the ROC curve's upper hull. Each stretch is split at the point furthest above its chord."""
    tp, fp, last = ranking.tp, ranking.fp, len(ranking.distinct)
    is_corner = (tp[1:-1] > tp[:-2]) & (fp[2:] > fp[1:-1])
    hull, stretches = [last], [(0, last, np.flatnonzero(is_corner) + 1)]
    while stretches:
        start, end, between = stretches.pop()
        height = (tp[between] - tp[start]) * (fp[end] - fp[start]) - (fp[between] - fp[start]) * (tp[end] - tp[start])
        if len(above := between[height > 0]):
            hull.append(top := int(between[height.argmax()]))
            stretches += [(start, top, above[above < top]), (top, end, above[above > top])]
    return hull


def _flagging_the_same(ranking: Ranking, index: int) -> float:
    below = ranking.distinct[index] if index < len(ranking.distinct) else -np.inf
    return roundest(below, float(ranking.distinct[index - 1]), digits=2)
