"""What a spec expects of its model, gathered from `plan` and the criteria."""

import numpy as np
from scipy.optimize import lsq_linear

from evalreport.spec.model import Criterion, Spec
from evalreport.spec.names import fold
from evalreport.spec.sections.plan import Plan
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS
from evalreport.stats.table import Floats, Table
from evalreport.value_class import value_class

# The proportions that can be compared between two models, and the figure of the model's own that each rests on.
PAIRED = {"sensitivity": 0, "fnr": 0, "ppa": 0, "specificity": 1, "fpr": 1, "npa": 1}
RATES = ("sensitivity", "specificity")


@value_class
class Assumptions:
    plan: Plan
    figures: dict[str, float]  # the model's own, by metric; those that the spec leaves open are absent
    rates: tuple[float, float]  # sensitivity and specificity, with a stand-in for one that nothing rests on

    @property
    def table(self) -> Table:
        return _table(self.plan.prevalence, *self.rates)

    @property
    def design_effect(self) -> float:
        """Kish's. It is an upper bound for a figure of one class, which has only part of each cluster."""
        return 1 + ((self.plan.cluster_size or 1) - 1) * (self.plan.cluster_correlation or 0)

    def clusters_in(self, cases: float) -> float:
        """The effective number that hold the rarer class, of which some have many cases and some none."""
        rarer = min(self.plan.prevalence, 1 - self.plan.prevalence)
        return cases * rarer / ((1 - rarer) * self.design_effect + (self.plan.cluster_size or 1) * rarer)

    def shares(self, criterion: Criterion) -> dict[tuple[str, ...], float]:
        """Of each group that it is judged in, by the group's labels. Crossed columns are taken as independent."""
        groups: dict[tuple[str, ...], float] = {(): 1.0}
        for column in criterion.in_each:
            own = shares_of(self.plan, column)
            groups = {(*labels, label): share * own[label] for labels, share in groups.items() for label in own}
        return groups


def primary_criteria(spec: Spec) -> dict[int, Criterion]:
    return {position: one for position, one in enumerate(spec.acceptance) if one.role == "primary"}


def is_proportion(metric: Metric) -> bool:
    return bool(metric.fraction) and metric.needs == "labels" and metric.name != "majority_accuracy"


def assumptions_of(spec: Spec, plan: Plan) -> Assumptions:
    stated = [(name, getattr(plan, name)) for name in (*RATES, "auroc")]
    stated += [(one.metric, one.expect) for one in spec.acceptance if not (one.versus or one.compared_column)]
    figures = {name: value for name, value in reversed(stated) if value is not None}
    equations = [
        _equation(name, value, plan.prevalence) for name, value in figures.items() if is_proportion(METRICS[name])
    ]
    system = np.array(equations).reshape(-1, 3)
    slopes, constants = system[:, :2], system[:, 2]
    pull = 1e-5 * np.eye(2)  # towards a half, which settles a rate that the expectations leave open
    solved = lsq_linear(np.vstack([slopes, pull]), [*-constants, *pull @ [0.5, 0.5]], (0.001, 0.999), "bvls").x
    rank = np.linalg.matrix_rank([*slopes, (0, 0)], 1e-9)
    for name, direction, rate in zip(RATES, np.eye(2), solved.tolist(), strict=True):
        if np.linalg.matrix_rank([*slopes, direction], 1e-9) == rank:
            figures.setdefault(name, rate)
    sensitivity, specificity = (figures.get(name, rate) for name, rate in zip(RATES, solved.tolist(), strict=True))
    return Assumptions(plan, figures, (sensitivity, specificity))


def _table(prevalence: float, sensitivity: float | Floats, specificity: float | Floats) -> Table:
    negatives = 1 - prevalence
    return Table(
        prevalence * sensitivity, negatives * (1 - specificity), prevalence * (1 - sensitivity), negatives * specificity
    )


def linear_parts(name: str, prevalence: float) -> list[Floats]:
    """A proportion's numerator and denominator, each as a × sensitivity + b × specificity + c."""
    fraction = METRICS[name].fraction
    assert fraction
    corners = fraction(_table(prevalence, np.array([1.0, 0, 0]), np.array([0.0, 1, 0])))
    return [np.array([part[0] - part[2], part[1] - part[2], part[2]]) for part in corners]


def _equation(name: str, value: float, prevalence: float) -> Floats:
    numerator, denominator = linear_parts(name, prevalence)
    return (numerator - value * denominator) / (denominator @ [0.5, 0.5, 1])


def shares_of(plan: Plan, column: str) -> dict[str, float]:
    return next((shares for name, shares in plan.shares.items() if fold(name) == fold(column)), {})
