"""Each model's threshold: as the spec fixes it, as another file gave it, or searched for on the cases."""

from fractions import Fraction
from math import isclose
from typing import TYPE_CHECKING

import numpy as np

from evalreport.analysis.bands.cutting import printed_edges
from evalreport.analysis.sample import Sample, sign
from evalreport.analysis.setting import Setting, cost_stakes
from evalreport.data.cases import Cases, Source
from evalreport.errors import DataError, SpecError
from evalreport.results.models import Given, Threshold
from evalreport.spec.model import Model, Spec
from evalreport.spec.threshold_plan import ThresholdPlan, inherits_threshold, threshold_plan
from evalreport.stats.optimism import Optimism, optimism
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Stakes
from evalreport.stats.thresholds import Search

if TYPE_CHECKING:
    from evalreport.analysis.kinds.kind import Kind

_COST_FACTORS = (0.2, 0.5, 1, 2, 5)
_OF_A_SEARCH = {"value", "rule", "target", "searched_on"}


def settle(spec: Spec, kind: "Kind", cases: Cases, sample: Sample, given: Given) -> Setting:
    thresholds: list[Threshold | None] = []
    flattery: list[Optimism | None] = []
    for index, model in enumerate(spec.models):
        plan = threshold_plan(spec, model)
        if plan and plan.searches_evaluation_data:
            threshold: Threshold | None = searched_threshold(spec, model, plan, sample.ranking(index), cases.source)
        elif plan and plan.rule == "main_model" and model.name not in given.thresholds:
            threshold = thresholds[0] and Threshold(value=thresholds[0].value, rule=plan.rule, source="spec")
        else:
            threshold = _fixed_threshold(spec, model, plan, given)
        # By way of a baseline, a threshold can come back to the very data that it was searched on.
        if threshold and threshold.searched_on == cases.source.sha256:
            threshold = Threshold(**threshold.model_dump(include=_OF_A_SEARCH), source="evaluation_data")
            search = _search(spec, ThresholdPlan(threshold.rule, threshold.target), sample.ranking(index))
            has_outcomes = sample.ranking(index).design.total_mass > 0
            flattery.append(optimism(sample.ranking(index), search, spec.intervals.seed) if has_outcomes else None)
        else:
            flattery.append(None)
        thresholds.append(threshold)
    return Setting(spec, kind, cases.classes, tuple(thresholds), tuple(flattery), printed_edges(spec, cases, sample))


def searched_threshold(spec: Spec, model: Model, plan: ThresholdPlan, ranking: Ranking, source: Source) -> Threshold:
    ranking = ranking.as_drawn if plan.rule == "alert_rate" else ranking
    search = _search(spec, plan, ranking)
    for lacking, what in (
        (not len(ranking.distinct), "case with a score"),
        (search.needs_positives and not ranking.positives, "positive case"),
        (search.needs_negatives and not ranking.negatives, "negative case"),
    ):
        if lacking:
            raise DataError(
                f"{source.name}: the threshold of “{model.name}” cannot be chosen by {plan.rule}, as there is no "
                f"{what}. Give `threshold` a number, or choose it on a file that holds both classes."
            )
    if (index := int(search.best(ranking.tp, ranking.fp))) > len(ranking.within_reach.distinct):
        raise DataError(
            f"{source.name}: no threshold gives “{model.name}” that sensitivity, since some events have no score in "
            f"time. The most is {ranking.tp[-2] / ranking.positives:.1%}. Lower the target."
        )
    value = sign(model) * float(ranking.distinct[index - 1]) + 0.0 if index else None
    return Threshold(
        value=value, rule=plan.rule, target=plan.number, source="evaluation_data", searched_on=source.sha256
    )


def other_costs(stakes: Stakes) -> list[Stakes]:
    """The stated costs, and a miss at some multiples of its cost."""
    factors = _COST_FACTORS if stakes.miss > 0 and stakes.false_alarm > 0 else ()
    return [Stakes(float(f"{stakes.miss * factor:.12g}"), stakes.false_alarm) for factor in factors]


def cheapest_at_other_costs(ranking: Ranking, stakes: Stakes) -> list[int]:
    """The cheapest place in the ranking at each of those, the stated costs' first."""
    costs = sorted(other_costs(stakes), key=lambda changed: not isclose(changed.miss, stakes.miss))
    searches = (Search("min_cost", np.nan, changed, ranking.rounding, ranking.has_unreachable) for changed in costs)
    return [int(search.best(ranking.tp, ranking.fp)) for search in searches]


def implied_by_costs(miss: float, false_alarm: float) -> float:
    """In exact decimals, so that costs of 0.7 and 0.1 give the threshold that a score of 0.125 meets."""
    exact_miss, exact_false_alarm = Fraction(str(miss)), Fraction(str(false_alarm))
    return float(exact_false_alarm / (exact_false_alarm + exact_miss))


def _search(spec: Spec, plan: ThresholdPlan, ranking: Ranking) -> Search:
    target = np.nan if plan.number is None else plan.number
    return Search(plan.rule, target, cost_stakes(spec), ranking.rounding, ranking.has_unreachable)


def _fixed_threshold(spec: Spec, model: Model, plan: ThresholdPlan | None, given: Given) -> Threshold | None:
    if inherits_threshold(spec, model) or (plan and plan.tuning_file):
        if model.name not in given.thresholds:
            raise SpecError(f"The threshold of “{model.name}” comes from another file, which was not given.")
        return given.thresholds[model.name]
    if plan is None:
        return None
    stakes = cost_stakes(spec)
    value = implied_by_costs(stakes.miss, stakes.false_alarm) if plan.rule == "cost_implied" else plan.number
    return Threshold(value=value, rule=plan.rule, source="spec")
