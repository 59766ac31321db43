"""The chance that several criteria are all met in one study."""

from collections.abc import Sequence
from math import prod, sqrt

import numpy as np
from scipy.special import ndtr
from scipy.stats import multivariate_normal

from evalreport.analysis.planning import power
from evalreport.analysis.planning.assumptions import Assumptions, is_proportion, shares_of
from evalreport.analysis.planning.population import Population
from evalreport.spec.model import Criterion
from evalreport.stats.confidence import Confidence
from evalreport.stats.registry import METRICS
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

_LARGE = 1e5  # cases, at which a figure's influence is read
_NEVER_FAILS = 4.5  # a deviate


@value_class
class Goal:
    """A criterion in one of its groups, or in all the cases."""

    deviates: power.Deviates
    influence: Floats  # of each row of the population, with variance 1
    group: dict[str, tuple[str, float]]  # by column: the label and its share

    @property
    def share(self) -> float:
        return prod(share for _, share in self.group.values())


def goals_of(criterion: Criterion, assumed: Assumptions, population: Population, confidence: Confidence) -> list[Goal]:
    influence, metric = _influence(criterion, population), METRICS[criterion.metric]
    smooth = power.of_any_figure(criterion, population, influence)
    goals = []
    for labels, share in assumed.shares(criterion).items():
        if metric.fraction and is_proportion(metric) and not criterion.versus:
            denominator = min(float(metric.fraction(assumed.table)[1]) * share, 1.0)
            deviates = power.of_proportion(criterion, denominator, confidence)
        else:
            deviates = _in_a_share(smooth, share)
        by_column = zip(criterion.in_each, labels, strict=True)
        group = {column: (label, shares_of(assumed.plan, column)[label]) for column, label in by_column}
        goals.append(Goal(deviates, influence, group))
    return goals


def chance_of_all(goals: Sequence[Goal], size: float, population: Population) -> float:
    """Each keeps its own chance, and they are joined by a normal copula with the correlations of their figures."""
    deviates = np.array([goal.deviates(size) for goal in goals])
    open_goals = np.flatnonzero(deviates.min(axis=1) < _NEVER_FAILS).tolist()
    lower, upper = -deviates[open_goals, 0], deviates[open_goals, 1]
    alone = np.maximum(ndtr(upper) - ndtr(lower), 0)
    if len(alone) < 2 or alone.min() < 1e-3:
        return float(alone.prod())
    correlations = [[_correlation(goals[i], goals[j], population) for j in open_goals] for i in open_goals]
    covariance = 0.999 * np.array(correlations) + 0.001 * np.eye(len(alone))  # two criteria may be one figure
    return float(multivariate_normal(cov=covariance, seed=0, abseps=1e-4, maxpts=20_000).cdf(upper, lower_limit=lower))


def _in_a_share(deviates: power.Deviates, share: float) -> power.Deviates:
    return lambda size: deviates(size * share)


def _influence(criterion: Criterion, population: Population) -> Floats:
    alone = criterion.model_copy(update={"versus": None})
    total = np.zeros(len(population.shares))
    for sign, output in zip((1, -1), population.outputs(criterion), strict=False):
        influence = population.figure(alone, [output], _LARGE * population.shares).influence
        assert influence
        total += sign * influence.of_rows()
    total -= population.shares @ total
    return total / (sqrt(population.shares @ total**2) or 1)


def _correlation(first: Goal, second: Goal, population: Population) -> float:
    if any(second.group.get(column, group) != group for column, group in first.group.items()):
        return 0.0
    shared = prod(share for _, share in (first.group | second.group).values())
    return float(population.shares @ (first.influence * second.influence)) * shared / sqrt(first.share * second.share)
