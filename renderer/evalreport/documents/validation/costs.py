"""What using the model would cost and gain."""

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Group, Plot, in_pairs, sentences
from evalreport.documents.tree.measure import fits_half_a_page, halved
from evalreport.documents.validation.choices import cost_ratios, nearby_thresholds
from evalreport.documents.validation.coarse_curves import coarseness, is_coarse
from evalreport.documents.validation.evidence import Evidence, evidence_for
from evalreport.documents.validation.prevalence import prevalence_plot, prevalence_table
from evalreport.documents.validation.tables import tiles
from evalreport.plots import scores, usefulness
from evalreport.plots.chart import Key
from evalreport.plots.palette import Palette

_LABELS = {
    "cost_per_case": "Cost per case",
    "cost_flag_all": "If everyone is flagged",
    "cost_flag_none": "If no one is flagged",
    "total_cost": "Total, with the model",
}
_COSTS = tuple(_LABELS)
_MOST_ROWS_BESIDE = 3


def title(evidence: Evidence) -> str:
    return "Costs and usefulness" if evidence.spec.costs else "Usefulness"


def costs(evidence: Evidence) -> list[Block | None]:
    """The plot by prevalence goes beside a plot that would be alone, or else beside its own table."""
    plots = [plot for plot in (_cost_curve(evidence), _decision_curve(evidence)) if plot]
    choices = [cost_ratios(evidence), nearby_thresholds(evidence)]
    by_prevalence, projected = prevalence_plot(evidence), prevalence_table(evidence)
    if len(plots) == 1 or not by_prevalence:
        return [*totals(evidence), *in_pairs([*plots, by_prevalence]), *choices, projected]
    blocks = [*totals(evidence), *in_pairs(plots), *choices]
    if projected and len(projected.rows) <= _MOST_ROWS_BESIDE and fits_half_a_page(projected):
        return [*blocks, Group([by_prevalence, halved(projected)], "aside")]
    return [*blocks, *in_pairs([by_prevalence]), projected]


def totals(evidence: Evidence) -> list[Block | None]:
    if not evidence.spec.costs:
        return []
    opening = sentences(_stakes(evidence), _net_benefit(evidence))
    return [opening, tiles(evidence, [Subject(name) for name in _COSTS], _LABELS)]


def _net_benefit(evidence: Evidence) -> str | None:
    benefit = evidence.said("net_benefit")
    return benefit and f"The model’s net benefit is {benefit} positives per case."


def cost_comparison(evidence: Evidence) -> str | None:
    model, everyone, no_one = (evidence.value(name) for name in _COSTS[:3])
    if model is None or everyone is None or no_one is None:
        return None
    text = [numbers.value(cost, "cost_per_case") for cost in (model, everyone, no_one)]
    return (
        f"{_stakes(evidence)} The cost per case is {text[0]}{_unit(evidence)} with the model, "
        f"{text[1]} flagging everyone and {text[2]} flagging no one."
    )


def _stakes(evidence: Evidence) -> str:
    costs = evidence.spec.costs
    assert costs

    def amount(cost: float | dict[str, float]) -> str:
        if not isinstance(cost, dict):
            return f"{numbers.plain(cost)}{_unit(evidence)}"
        if len(cost) > 6:
            ends = " to ".join(numbers.plain(end(cost.values())) for end in (min, max))
            return f"from {ends}{_unit(evidence)}, by class"
        return ", ".join(f"{numbers.plain(each)}{_unit(evidence)} for {name}" for name, each in cost.items())

    joint = "; a false alarm costs" if isinstance(costs.miss, dict) else " and a false alarm"
    return f"A miss costs {amount(costs.miss)}{joint} {amount(costs.false_alarm)}."


def _unit(evidence: Evidence, pattern: str = " {}") -> str:
    costs = evidence.spec.costs
    return pattern.format(costs.unit) if costs and costs.unit else ""


def _choices(colours: Palette) -> list[Key]:
    return [
        Key("The model", colours.accent),
        Key("Flag everyone", colours.grey),
        Key("Flag no one", colours.warm),
    ]


def _cost_curve(evidence: Evidence) -> Plot | None:
    curves, threshold = evidence.curves(), evidence.model.threshold
    model, everyone, no_one = (evidence.value(name) for name in _COSTS[:3])
    if not curves or not curves.cost or not threshold or model is None or everyone is None or no_one is None:
        return None
    point = None if threshold.value is None else (threshold.value, model)
    chart = usefulness.cost(curves.cost, point, everyone, no_one, evidence.colours, coarse=is_coarse(evidence))
    up = f"Cost per case{_unit(evidence, ', {}')}"
    chart = chart.titled(cost_comparison(evidence) or "", up, "Threshold", _choices(evidence.colours))
    caption = "The model saves cost where its curve lies below both level lines."
    if point:
        caption += f" The {'large ' * is_coarse(evidence)}dot is the reported threshold."
    caption += coarseness(evidence)
    return Plot("Cost against threshold", caption, [chart], names=evidence_for(*map(Subject, _COSTS)))


def _decision_curve(evidence: Evidence) -> Plot | None:
    curves = evidence.curves()
    if not curves or not curves.decision:
        return None
    comparators = [model.name for model in evidence.spec.comparators]
    others = [theirs.decision if (theirs := evidence.curves(name)) else None for name in comparators]
    pens = scores.model_pens(len(others) + 1, evidence.colours)[1:]
    keys = [Key(name, *pen) for name, other, pen in zip(comparators, others, pens, strict=True) if other]
    benefit = evidence.said("net_benefit")
    chart = usefulness.decision(curves.decision, others, evidence.colours, coarse=is_coarse(evidence)).titled(
        "Net benefit of the model, of flagging everyone and of flagging no one."
        + (f" At the reported threshold it is {benefit}." if benefit else ""),
        "Net benefit per case",
        "Risk at which acting is worthwhile",
        [*_choices(evidence.colours), *keys],
    )
    caption = (
        "Net benefit is positives found, less false alarms weighted by the odds of that risk. "
        f"At the risk where you would act, the highest line is the best choice.{coarseness(evidence)}"
    )
    return Plot("Decision curve", caption, [chart], names=evidence_for(Subject("net_benefit")))
