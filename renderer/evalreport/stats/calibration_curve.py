"""A smooth calibration curve: logistic regression on a restricted cubic spline (Harrell 2015)."""

from functools import partial
from math import floor, inf, log, log10

import numpy as np

from evalreport.messages import Message
from evalreport.stats.calibration import NO_CONVERGENCE, has_certainty, separation
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes
from evalreport.stats.logistic import Fit, expit, fit_logistic, logit
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

_BINS = 2000
_POINTS = 60
_UNSTEADY = 1.5  # a standard error in log odds, at which the band spans risks from 5% to 95%
_DRAWN = (0.005, 0.995)  # the share of cases between which the curve is drawn
# Harrell's (2015) quantiles for 5, 4 and 3 knots, by the fewest cases of the rarer class that we let carry them.
# No knots is a straight line.
_KNOTS = ((500, (0.05, 0.275, 0.5, 0.725, 0.95)), (100, (0.05, 0.35, 0.65, 0.95)), (20, (0.1, 0.5, 0.9)), (0, ()))


@value_class
class CalibrationCurve:
    predicted: Floats
    observed: Floats
    band: tuple[Floats, Floats] | None


def calibration_curve(ranking: Ranking, confidence: Confidence) -> CalibrationCurve | Message:
    """The curve with its pointwise band, or the reason why there is none."""
    if reason := ranking.missing_class or separation(ranking):
        return reason
    # The spline is in the log odds, unless some of those are infinite.
    scale = (lambda probability: probability) if has_certainty(ranking) else logit
    marks = ranking.landmarks(_BINS)
    tp, fp = ranking.tp[marks], ranking.fp[marks]
    centres = scale(ranking.distinct[(marks[:-1] + marks[1:]) // 2])
    events = ranking.design.cases(ranking.rarer)
    low, high = ranking.quantiles(_DRAWN).tolist()
    if low < high:  # rounded, or the points would give two cases' own scores
        low, high = (round(end, 2 - floor(log10(high - low))) for end in (low, high))
    # The middles of equal steps: at the very ends the log odds run far out.
    predicted = low + (high - low) * (np.arange(_POINTS) + 0.5) / _POINTS
    for fewest, shares in _KNOTS:
        knots = np.unique(scale(ranking.quantiles(shares)))
        if events < fewest or len(knots) < len(shares):
            continue
        start = np.zeros(max(len(knots), 2))
        start[0] = log(ranking.positives / ranking.negatives)
        fit = fit_logistic(partial(_terms, knots), centres, tp, fp, start)
        columns = _spline(scale(predicted), knots)
        # A bend through a tail that holds one class only is all but unbounded, so then fewer knots are tried.
        if fit and (not shares or _along(columns, fit.covariance).max() * ranking.design.overall_unit < _UNSTEADY**2):
            break
    else:
        return NO_CONVERGENCE
    log_odds = fit.coefficients @ columns
    variance = _variance(fit, columns, _spline(centres, knots), marks, ranking, confidence)
    if variance is None:
        return CalibrationCurve(predicted, expit(log_odds), None)
    reach = confidence.z * np.sqrt(variance)
    return CalibrationCurve(predicted, expit(log_odds), (expit(log_odds - reach), expit(log_odds + reach)))


def _spline(x: Floats, knots: Floats) -> Floats:
    columns = [np.ones(len(x)), x]
    if len(knots):
        cubes = np.maximum(x - knots[:, None], 0) ** 3 / (knots[-1] - knots[0]) ** 2
        for knot, cube in zip(knots[:-2], cubes, strict=False):
            tails = cubes[-2] * (knots[-1] - knot) - cubes[-1] * (knots[-2] - knot)
            columns.append(cube - tails / (knots[-1] - knots[-2]))
    return np.stack(columns)


def _terms(knots: Floats, x: Floats) -> tuple[Floats, float]:
    return _spline(x, knots), 0.0


def _along(at: Floats, covariance: Floats) -> Floats:
    variance: Floats = np.einsum("ki,kl,li->i", at, covariance, at)
    return variance


def _variance(
    fit: Fit, at: Floats, bins: Floats, marks: Codes, ranking: Ranking, confidence: Confidence
) -> Floats | None:
    """Of the fitted log odds at each column of `at`: the model's, or under weights or clusters the sandwich's."""
    design = ranking.design
    if design.simple:
        return _along(at, fit.covariance)
    widening = design.widening(confidence)
    if widening == inf:
        return None
    in_bin = np.repeat(np.arange(len(marks) - 1), np.diff(marks))[ranking.rank]
    residual = ranking.positive - expit(fit.coefficients @ bins)[in_bin]
    influences = (term[in_bin] * residual for term in fit.covariance @ bins)
    independent, clustered = (_along(at, covariance) for covariance in design.covariances(influences))
    return widening * (np.maximum(independent, clustered) if confidence.small_sample else clustered)
