"""How a model's threshold is to be found, with the defaults applied."""

from typing import Literal

from evalreport.spec.model import Model, Spec, ThresholdSearch
from evalreport.value_class import value_class

Rule = Literal[
    "fixed", "default", "main_model", "cost_implied", "youden", "min_cost", "sensitivity", "specificity", "alert_rate"
]
TARGET_RULES: tuple[Rule, ...] = ("sensitivity", "specificity", "alert_rate")
DEFAULT_PROBABILITY_THRESHOLD = 0.5


@value_class
class ThresholdPlan:
    rule: Rule
    number: float | None = None  # a fixed threshold, or a rule's target
    tuning_file: str | None = None

    @property
    def searches_evaluation_data(self) -> bool:
        return self.rule in ("youden", "min_cost", *TARGET_RULES) and self.tuning_file is None


def inherits_threshold(spec: Spec, model: Model) -> bool:
    """Whether the model keeps the threshold at which the baseline validated it."""
    is_unsaid = model.threshold is None and spec.model.threshold != "none"
    return spec.baseline is not None and is_unsaid and model.gives_scores


def threshold_plan(spec: Spec, model: Model) -> ThresholdPlan | None:
    """None when the model has no threshold of its own: it gives labels, inherits the baseline's, or needs none."""
    if model.threshold == "none" or spec.model.threshold == "none":
        return None
    if model.threshold is None and model != spec.model and model.kind == spec.model.kind == "probability":
        return ThresholdPlan("main_model")  # unless a baseline holds a threshold of its own for it
    if model.kind in ("prediction", "probabilities") or inherits_threshold(spec, model):
        return None
    match model.threshold:
        case None if model.kind == "score":
            return ThresholdPlan("min_cost" if spec.costs else "youden")
        case None:
            return (
                ThresholdPlan("cost_implied") if spec.costs else ThresholdPlan("default", DEFAULT_PROBABILITY_THRESHOLD)
            )
        case ThresholdSearch() as search if search.rule:
            return ThresholdPlan(search.rule, tuning_file=search.on)
        case ThresholdSearch() as search:
            rule = next(rule for rule in TARGET_RULES if getattr(search, rule) is not None)
            return ThresholdPlan(rule, getattr(search, rule), search.on)
        case str() as named:
            return ThresholdPlan(named)
        case number:
            return ThresholdPlan("fixed", number)
