"""A protocol's conclusion, criteria and settings in words, where there are no results to take them from."""

from collections.abc import Mapping
from typing import Any

from evalreport.documents import numbers
from evalreport.documents.words import Words, spelt
from evalreport.results.groups import OTHERS
from evalreport.results.protocol import Protocol
from evalreport.results.verdicts import Judgement
from evalreport.spec.model import Criterion, Spec
from evalreport.spec.names import fold


def conclusion(protocol: Protocol) -> str:
    needs = f"The study needs {numbers.count(protocol.cases)} {protocol.spec.output.unit}"
    if not (total := len(protocol.criteria)):
        return f"{needs}, for intervals as narrow as planned."
    assert protocol.spec.plan
    which = {1: "its primary criterion", 2: "both primary criteria"}.get(total, f"all {spelt(total)} primary criteria")
    return f"{needs}, to meet {which} with {numbers.goal(protocol.spec.plan.power, 'prevalence')} power."


def criterion_in_words(criterion: Criterion, spec: Spec) -> str:
    """As the report will word it."""
    column = criterion.compared_column
    factors = (factor for entry in spec.subgroups for factor in entry if column and fold(factor.column) == fold(column))
    unjudged = Judgement(
        criterion=0,
        verdict="inconclusive",
        group=dict.fromkeys(criterion.group_columns, ""),
        against=column and next((factor.reference for factor in factors if factor.reference), OTHERS),
        as_ratio=bool(criterion.ratio),
        **criterion.model_dump(include={"metric", "at_least", "at_most", "judge", "versus", "class_", "average"}),
    )
    return Words.criterion(unjudged) + Words.in_each(unjudged)


def expected(criterion: Criterion) -> str:
    if criterion.expect is None:
        return numbers.DASH
    if criterion.ratio:
        return numbers.plain(criterion.expect)
    is_a_difference = bool(criterion.versus or criterion.gap)
    if is_a_difference and criterion.expect == 0:
        return "No difference"
    figure = numbers.goal(float(f"{criterion.expect:.4g}"), criterion.metric, difference=is_a_difference)
    return f"+{figure}" if is_a_difference and criterion.expect > 0 else figure


def as_typed(value: Any) -> str:
    """A value of the spec, much as one would write it there."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {as_typed(item)}" for key, item in value.items() if item not in ([], {})) + "}"
    if isinstance(value, list):
        return as_typed(value[0]) if len(value) == 1 else f"[{', '.join(map(as_typed, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return numbers.exact(value) if isinstance(value, float) else str(value)
