"""What a kind of study decides about its spec."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import field

from evalreport.spec.model import Criterion, ModelKind, Spec
from evalreport.spec.problems import Problem
from evalreport.spec.sections.checks import CheckName
from evalreport.spec.sections.classes import positive_labels
from evalreport.spec.sections.findings import PLACEHOLDER
from evalreport.stats.metric import Metric
from evalreport.value_class import value_class

Rule = Callable[[Spec], Iterator[Problem]]
Refusal = Callable[[Metric], Problem | None]  # why the study has no such figure; the caller gives it its keys


def _same_truth(spec: Spec) -> Iterator[Problem]:
    if not any(PLACEHOLDER in text for text in (*spec.data.truth_columns, *positive_labels(spec.positive_class))):
        fix = f'Put {PLACEHOLDER} in its name, in quotes: "gold.{PLACEHOLDER}".'
        yield Problem(("data", "truth"), f"every finding would have the same truth. {fix}", ("data.truth",))


@value_class
class Kind:
    default_metrics: Mapping[ModelKind, tuple[str, ...]]  # shown when the spec lists none, by what the model gives
    refusals: Mapping[str, Refusal]  # by name, so that a variant can replace one
    rules: tuple[Rule, ...]
    completed_criterion: Callable[[Criterion], Criterion] = lambda criterion: criterion
    needs_truth: bool = True  # in data.truth
    data_keys: tuple[str, ...] = ()  # any more keys of `data` without which no case can be made, as of a tuning file
    # By key of the spec: in words, what a baseline must share for its figures to be compared.
    question: Mapping[str, Callable[[Spec], str]] = field(default_factory=dict)
    without_checks: Mapping[CheckName, str] = field(default_factory=dict)  # those that it cannot have at night, and why
    one_truth_for_all_findings: Rule = _same_truth

    def refusal(self, metric: Metric) -> Problem | None:
        return next(filter(None, (refusal(metric) for refusal in self.refusals.values())), None)
