"""Logistic regression of grouped outcomes on a few columns, by Newton's method."""

from collections.abc import Callable

import numpy as np

from evalreport.stats.table import Amount, Floats
from evalreport.value_class import value_class

# From some scores: the design matrix, one row per term, and the offset.
Terms = Callable[[Floats], tuple[Floats, Floats | float]]

BLOCK = 65_536  # keeps the work in the processor's cache, and memory flat
_MOST_STEPS = 100
_MOST_LOG_ODDS = 700  # exp overflows soon after
_SETTLED = 1e-5  # the error that is left after a Newton step is about its square


@value_class
class Fit:
    coefficients: Floats
    covariance: Floats  # the inverse of the information, with masses taken as counts


def logit(probability: Amount) -> Floats:
    log_odds: Floats = np.log(probability / (1 - probability))
    return log_odds


def expit(log_odds: Floats) -> Floats:
    probability: Floats = 1 / (1 + np.exp(-np.maximum(log_odds, -_MOST_LOG_ODDS)))
    return probability


def fit_logistic(terms: Terms, scores: Floats, tp: Floats, fp: Floats, start: Floats) -> Fit | None:
    """`tp` and `fp` are running totals from 0 over `scores`. None when the likelihood has no maximum."""
    coefficients = start
    likelihood, gradient, information = _derivatives(terms, scores, tp, fp, coefficients)
    for _ in range(_MOST_STEPS):
        if not np.linalg.cond(information) < 1e13:
            return None
        step = np.linalg.solve(information, gradient)
        if np.abs(step).max() < _SETTLED:
            return Fit(coefficients + step, np.linalg.inv(information).astype(np.float64))
        step *= min(1.0, max(10.0, np.abs(coefficients).max()) / np.abs(step).max())
        while True:
            trial = _derivatives(terms, scores, tp, fp, coefficients + step)
            if trial[0] >= likelihood - 1e-10 * abs(likelihood) or not np.abs(step).max() > _SETTLED:
                break
            step /= 2
        coefficients = coefficients + step
        likelihood, gradient, information = trial
    return None


def _derivatives(terms: Terms, scores: Floats, tp: Floats, fp: Floats, at: Floats) -> tuple[float, Floats, Floats]:
    likelihood, gradient, information = 0.0, np.zeros(len(at)), np.zeros((len(at), len(at)))
    for first in range(0, len(scores), BLOCK):
        columns, offset = terms(scores[first : first + BLOCK])
        events = np.diff(tp[first : first + BLOCK + 1])
        trials = events + np.diff(fp[first : first + BLOCK + 1])
        log_odds = (np.einsum("k,ki->i", at, columns) + offset).clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS)
        odds = np.exp(log_odds)
        spared = 1 / (1 + odds)  # as 1 − risk, it would lose its digits near 0
        expected = odds * spared * trials
        likelihood += float(np.einsum("i,i", events, log_odds) + np.einsum("i,i", trials, np.log(spared)))
        gradient += np.einsum("ki,i->k", columns, events - expected)
        information += np.einsum("ki,li->kl", columns * (expected * spared), columns)
    return likelihood, gradient, information
