"""A model's threshold, and how it was chosen, in sentences."""

from evalreport.documents import numbers
from evalreport.documents.validation.evidence import Evidence
from evalreport.results.models import ModelSummary, Threshold
from evalreport.spec.model import Model
from evalreport.wording import listed


def as_given(evidence: Evidence, threshold: float, digits: int = 4) -> str:
    """A grade's word, or else the number."""
    word = evidence.spec.model.word_at(threshold)
    return f"“{word}”" if word else numbers.threshold(threshold, digits)


def in_a_legend(evidence: Evidence, threshold: float | None) -> str:
    return "Flagging no one" if threshold is None else f"Threshold {as_given(evidence, threshold)}"


def in_full(model: Model, threshold: float) -> str:
    """So that a reader who applies it gets the same table."""
    if word := model.word_at(threshold):
        return f"“{word}”"
    text = numbers.to_apply(threshold)
    return text if text == numbers.exact(threshold) else f"{text} (about {numbers.threshold(threshold)})"


def flags(model: Model, threshold: float) -> str:
    """`at or above 0.2`."""
    return f"at or {'above' if model.direction == 'higher' else 'below'} {in_full(model, threshold)}"


def flagging_rule(evidence: Evidence, model: ModelSummary) -> str | None:
    if model.threshold is None:
        return None
    if model.threshold.value is None:
        return "No case is flagged: no threshold served the rule better than flagging no one."
    declared = next(each for each in evidence.spec.models if each.name == model.name)
    rule = flags(declared, model.threshold.value)
    if declared.word_at(model.threshold.value):
        scale = listed(f"“{grade}”" for grade in declared.order or ())
        return f"A case is flagged when its grade is {rule}. The grades {scale} are scored from 1."
    return f"A case is flagged when its {model.kind} is {rule}."


def origin(evidence: Evidence, threshold: Threshold | None) -> str | None:
    if threshold is None:
        return None
    match threshold.source, threshold.rule:
        case "baseline", _:
            return f"The threshold is kept from the baseline, {threshold.source_name}."
        case "tuning_file", _:
            return f"The threshold was chosen on other data, {threshold.source_name}, {_aim(evidence, threshold)}."
        case "evaluation_data", _:
            return f"The threshold was chosen on this same data, {_aim(evidence, threshold)}."
        case _, "cost_implied":
            return "The threshold follows from the stated costs alone; it was not searched for in this data."
        case _, "main_model":
            return "It takes the model’s threshold."
        case _, "default":
            return "The threshold is the default, since the spec gives no threshold and no costs."
        case _:
            return "The threshold was fixed in the spec; it was not searched for in this data."


def _aim(evidence: Evidence, threshold: Threshold) -> str:
    found, cleared = evidence.kind.terms.found, evidence.kind.terms.cleared
    target = numbers.goal(threshold.target or 0, "alert_rate")
    return {
        "youden": f"for the highest sum of {found} and {cleared}",
        "min_cost": "for the lowest total cost",
        "sensitivity": f"as the strictest that reaches a {found} of {target}",
        "specificity": f"as the most lenient that keeps a {cleared} of {target}",
        "alert_rate": f"as the most lenient that flags at most {target} of {evidence.words.unit}",
    }[threshold.rule]
