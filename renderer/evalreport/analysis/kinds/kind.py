"""What a kind of study decides about its analysis."""

from collections.abc import Callable, Iterator, Sequence

from evalreport.analysis.figures import Found
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.study import Part
from evalreport.analysis.verdicts.claim import Doubt
from evalreport.analysis.warnings.concern import Concerns
from evalreport.results import Results
from evalreport.results.curves import Curves, Sweep, Usefulness
from evalreport.stats.metric import Metric
from evalreport.value_class import value_class

OF_NO_ANSWERS = ("indeterminate_rate", "sensitivity_worst_case", "specificity_worst_case")
OF_COSTS = ("cost_per_case", "total_cost", "cost_flag_all", "cost_flag_none")
Names = tuple[str, ...]


@value_class
class Kind:
    # The metrics that the documents show whatever the spec lists. Each is kept only where the spec can give it.
    overall: Names
    in_groups: Names
    in_periods: Names
    gaps: Names
    figures: Callable[[Sample, Setting, list[int], Sequence[Metric]], Iterator[Found]]  # of models with the same rows
    curves: Callable[[Sample, Setting], Iterator[Curves]]
    positives: Callable[[Setting], list[tuple[int, int | None]]]  # each class taken as positive, and its Found.class_
    usefulness: Callable[[Sample, Setting, Sweep | None], Usefulness] = lambda *_: Usefulness()
    events: Callable[[Sample], int | None] = lambda sample: None  # the positive cases, where one class is positive
    parts: tuple[Part, ...] = ()  # of the results, beyond those of every study
    aside: tuple[Part, ...] = ()  # likewise, but computed on the second core, while the overall figures are
    doubts: tuple[Doubt, ...] = ()  # likewise
    concerns: tuple[Concerns, ...] = ()  # likewise
    chance_auroc: Callable[[Results], float] = lambda results: 0.5  # below it, the scores seem to be reversed
    computed_as: Callable[[Metric], str] = lambda metric: metric.name
