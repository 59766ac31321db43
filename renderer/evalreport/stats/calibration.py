"""Whether probabilities mean what they say: observed to expected, and the intercept and slope of Cox (1958)."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import inf, log

import numpy as np

from evalreport.messages import Message
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import JEFFREYS, Mask
from evalreport.stats.figure import NO_VARIANCE, TOO_FEW_CLUSTERS, Figure, undefined
from evalreport.stats.influence import Influence
from evalreport.stats.intervals import gamma_quantile, wald
from evalreport.stats.logistic import BLOCK, Terms, expit, fit_logistic, logit
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats

NO_CONVERGENCE = Message("no_convergence", "The logistic fit does not converge.")
NONE_EXPECTED = Message("none_expected", "Every probability is 0, so no positive case is expected.")
ONE_PROBABILITY = Message("one_probability", "Every case has the same probability.")
SEPARATED = Message(
    "separated", "The probabilities separate the classes completely, so the logistic fit has no finite solution."
)
ONLY_CERTAIN = Message(
    "only_certain",
    "It is fitted on the probabilities that are not exactly 0 or 1, and those cases do not hold both classes.",
)


def observed_expected(ranking: Ranking, confidence: Confidence) -> Figure:
    """With the gamma interval of Fay and Feuer (1997), which for rare, independent events is the exact Poisson one."""
    design, drawn = ranking.design, ranking.design.drawn  # every case has a prediction, whether or not an outcome
    expected = drawn.total(ranking.scores)
    if expected < 1e-100:
        return undefined(NONE_EXPECTED)
    value, scores, positive = ranking.positives / expected, ranking.scores, ranking.positive

    def of_rows() -> Floats:
        values = scores * -value
        values += design.traced(positive)
        values /= expected
        return values

    values = of_rows()
    variance = drawn.variance(values, confidence)
    independent = variance if drawn.cluster is None else drawn.independent_cross(values, values)
    del values  # it is large, and seldom needed again
    influence = Influence(drawn, cache(of_rows))
    if variance == inf:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    heaviest = ranking.heaviest[0] if confidence.small_sample else float(design.weights.max())
    together, method = 1.0, "gamma"
    if confidence.small_sample and not design.simple:
        # An unseen event brings its whole cluster, unless the sample shows that clusters matter less.
        design_effect = variance / independent if variance > NO_VARIANCE else inf
        together = min(design.cluster_size(ranking.positive if ranking.positives else ~ranking.positive), design_effect)
    one_more = together * heaviest / expected
    upper = gamma_quantile(value + one_more, variance + one_more**2, confidence.z)
    if confidence.small_sample and value:
        # A few events may follow the risks by luck. The risks themselves, rescaled, say how far events can stray.
        risks = ranking.scores * value
        np.minimum(risks, 1, out=risks)
        spread = drawn.independent_cross(risks, np.broadcast_to(1.0, len(risks))) - drawn.independent_cross(
            risks, risks
        )
        floor = max(together * spread / expected**2, JEFFREYS * one_more**2)
        if variance < floor * (1 - 1e-9):
            variance, method = floor, "gamma_floor"
    limits = gamma_quantile(value, variance, -confidence.z), max(upper, value)
    return Figure(value, limits, confidence.named(method, design.simple), influence=influence)


def intercept(ranking: Ranking, confidence: Confidence) -> Figure:
    """a in logit P(positive) = a + logit(probability)."""
    return _on_uncertain_cases(_intercept, ranking, confidence)


def slope(ranking: Ranking, confidence: Confidence) -> Figure:
    """b in logit P(positive) = a + b × logit(probability)."""
    return _on_uncertain_cases(_slope, ranking, confidence)


def _on_uncertain_cases(
    fitted: Callable[[Ranking, Confidence], Figure], ranking: Ranking, confidence: Confidence
) -> Figure:
    """A probability of exactly 0 or 1 has no finite log odds, so its case has no part in the fit."""
    if ranking.missing_class:
        return undefined(ranking.missing_class)
    if not has_certainty(ranking):
        return fitted(ranking, confidence)
    kept = (ranking.scores > 0) & (ranking.scores < 1)
    uncertain = Ranking(ranking.scores[kept], ranking.positive[kept], ranking.design.take(kept))
    if uncertain.missing_class:
        return undefined(ONLY_CERTAIN)
    figure = fitted(uncertain, confidence)
    if (of_kept := figure.influence) is None:
        return figure

    def of_rows() -> Floats:
        values = np.zeros(len(kept))
        values[kept] = of_kept.traced()
        return values

    return replace(figure, influence=Influence(ranking.design.drawn, of_rows, among=kept))


def _intercept(ranking: Ranking, confidence: Confidence) -> Figure:
    middle = ranking.distinct[len(ranking.distinct) // 2]
    start = log(ranking.positives / ranking.negatives) - logit(middle)
    return _last_coefficient(lambda p: (np.ones((1, len(p))), logit(p)), [float(start)], ranking, confidence)


def _slope(ranking: Ranking, confidence: Confidence) -> Figure:
    if reason := separation(ranking):
        return undefined(reason)
    start = [log(ranking.positives / ranking.negatives), 0.0]
    return _last_coefficient(lambda p: (np.stack([np.ones(len(p)), logit(p)]), 0.0), start, ranking, confidence)


def separation(ranking: Ranking) -> Message | None:
    """Why no curve through the scores has a best fit, if none has."""
    if len(ranking.distinct) == 1:
        return ONE_PROBABILITY
    for first, second in ((ranking.tp, ranking.fp), (ranking.fp, ranking.tp)):
        if second[np.searchsorted(first, first[-1]) - 1] == 0:
            return SEPARATED
    return None


def has_certainty(ranking: Ranking) -> bool:
    return bool(ranking.distinct[0] == 1 or ranking.distinct[-1] == 0)


def _last_coefficient(terms: Terms, start: list[float], ranking: Ranking, confidence: Confidence) -> Figure:
    coefficients = np.array(start)
    if len(ranking.distinct) > BLOCK:
        # A fit to thinned scores leaves only a step or two to take over all of them.
        marks = ranking.landmarks(BLOCK // 8)
        middles = ranking.distinct[(marks[:-1] + marks[1:]) // 2]
        rough = fit_logistic(terms, middles, ranking.tp[marks], ranking.fp[marks], coefficients)
        coefficients = rough.coefficients if rough else coefficients
    fit = fit_logistic(terms, ranking.distinct, ranking.tp, ranking.fp, coefficients)
    if fit is None:
        return undefined(NO_CONVERGENCE)

    def influence_if(outcomes: Mask) -> Floats:
        values = np.empty(len(ranking.scores))
        for first in range(0, len(values), BLOCK):
            rows = slice(first, first + BLOCK)
            columns, offset = terms(ranking.scores[rows])
            residual = outcomes[rows] - expit(np.einsum("k,ki->i", fit.coefficients, columns) + offset)
            values[rows] = np.einsum("k,ki->i", fit.covariance[-1], columns) * residual
        return values

    of_rows = cache(lambda: influence_if(ranking.positive))
    design, value, variance = ranking.design, float(fit.coefficients[-1]), float(fit.covariance[-1, -1])
    if not design.simple:
        variance = _sandwich_variance(ranking, of_rows(), influence_if, variance, confidence)
    if variance == inf:
        return Figure(value, reason=TOO_FEW_CLUSTERS)
    method = "wald" if design.simple else confidence.named("sandwich", design.simple)
    return Figure(value, wald(value, variance, confidence.z), method, influence=Influence(design, of_rows))


def _sandwich_variance(
    ranking: Ranking,
    influence: Floats,
    influence_if: Callable[[Mask], Floats],
    model_based: float,
    confidence: Confidence,
) -> float:
    """Binder's (1983), which is too small and too unsteady in small samples.

    So when guarded it is no less than the model's variance (which takes masses as counts) times the design effect,
    and is widened as Student's t is, on Satterthwaite's (1946) degrees of freedom. Under weights, each class also gains
    half a case of the heaviest kind, with any case's probability.
    """
    design = ranking.design
    as_counts = design.total(influence**2)
    if as_counts < 1e-100:
        return model_based * design.overall_unit
    variance = design.variance(influence, confidence)
    if not confidence.small_sample:
        return variance
    squares = np.square(influence * design.weights)
    squares /= squares.max()
    cases = 1.0 if design.count is None else design.count
    freedom = 2 * float((cases * squares).sum() ** 2 / (cases * squares**2).sum())
    variance *= max(1.0, model_based / as_counts)
    for outcome, excess in zip((True, False), ranking.unseen_weight, strict=True):
        if excess:
            variance += excess * design.total(influence_if(np.full(design.rows, outcome)) ** 2) / design.total_mass
    return variance * (confidence.t(freedom) / confidence.z) ** 2
