"""Whether two sets of cases are in part the same cases, judged by their truths and scores alone."""

from math import ceil, log10, sqrt

import numpy as np

from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats

_DIGITS = 6  # what any format keeps of a score
_CLEAR = 3.5  # standard errors
_MANY = 0.05  # of the smaller set


def shared_cases(first: Ranking, second: Ranking) -> int:
    """How many cases match in truth and score; 0 if they are few, or no more than chance gives."""
    ours, theirs = _tallies(first, second)
    matches = round(float(np.minimum(ours, theirs).sum()))
    if not matches or matches < _MANY * min(ours.sum(), theirs.sum()):
        return 0
    return matches if np.array_equal(ours, theirs) or _evenness(ours, theirs) > _CLEAR else 0


def _tallies(*rankings: Ranking) -> list[Floats]:
    """Each one's cases at every pair of truth and score, with the scores rounded as the coarser file rounds them."""
    decimals = min(_decimals(ranking.distinct) for ranking in rankings)
    scores = np.concatenate([ranking.scores for ranking in rankings]).round(decimals)
    distinct, place = np.unique(scores, return_inverse=True)
    places = np.split(place, [len(rankings[0].scores)])
    return [
        ranking.design.counts(2 * rows + ranking.positive, 2 * len(distinct))
        for ranking, rows in zip(rankings, places, strict=True)
    ]


def _decimals(scores: Floats) -> int:
    scores = scores[np.isfinite(scores)]  # an event with no score in its window has none
    most = _DIGITS - ceil(log10(np.abs(scores).max(initial=0) or 1))
    return next((decimals for decimals in range(most) if np.array_equal(scores, scores.round(decimals))), most)


def _evenness(ours: Floats, theirs: Floats) -> float:
    """How much more evenly than by chance each value's cases are split between the two, in standard errors.

    Between independent samples the split is binomial. Each term is its second orthogonal polynomial, which has mean 0
    and variance 2(n − 1) / n. A case that is in both samples makes it −1.
    """
    total = ours + theirs
    share = ours.sum() / total.sum()
    ours, total = ours[total > 1], total[total > 1]
    excess, variance = ours - share * total, total * share * (1 - share)
    terms = (excess**2 - (1 - 2 * share) * excess - variance) / variance
    # One common score whose share really differs, such as 0, must not hide what all the others show.
    terms = np.where(total >= 30, np.minimum(terms, _CLEAR**2), terms)
    return float(-terms.sum() / sqrt((2 * (total - 1) / total).sum()))
