"""Each group's figures against those of the other cases, or of a reference group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from evalreport.analysis.estimates import stored_limits
from evalreport.analysis.groups.divided import Breakdown
from evalreport.analysis.groups.others import FROM_THE_WHOLE, Figures, Key
from evalreport.analysis.selection import gap_metrics
from evalreport.analysis.setting import Setting
from evalreport.messages import Message
from evalreport.results.groups import Gap
from evalreport.results.record import explained
from evalreport.spec.names import class_key, fold
from evalreport.stats import gaps
from evalreport.stats.figure import Figure
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS

NO_OTHERS = Message("no_other_cases", "The group holds every case, so there is none to compare it with.")
NO_REFERENCE = Message(
    "reference_not_assessed",
    "The reference group “{reference}” could not be assessed alone. Choose a larger one, or leave `reference` out.",
)
MANY_PARTS = 50


class Comparison(NamedTuple):
    key: Key
    against: str
    own: float | None
    theirs: float | None
    gap: gaps.Gap


def compared_figures(breakdown: Breakdown, setting: Setting) -> tuple[list[Metric], list[Key]]:
    """The metrics to compute, and which of their figures to compare.

    Some figures take a pass over all cases for each group, so among many groups a criterion must ask for their gap.
    """
    columns, few = list(map(fold, breakdown.subgroup.columns)), len(breakdown.division.parts) <= MANY_PARTS
    metrics, classes = gap_metrics(setting.spec), list(map(class_key, setting.classes))
    keys: list[Key] = [(metric.name, None, None) for metric in metrics if metric.name in setting.kind.gaps]
    for criterion in setting.spec.acceptance:
        name, average = METRICS[criterion.metric].average_of or (criterion.metric, criterion.average)
        label = criterion.class_ and class_key(criterion.class_)
        if (few or [fold(criterion.compared_column or "")] == columns) and (label is None or label in classes):
            keys.append((name, None if label is None else classes.index(label), average))
    names = {name for name, *_ in keys}
    metrics_named = [metric for metric in metrics if metric.stored_name in names]
    computed = {metric.stored_name for metric in metrics_named}
    return metrics_named, [key for key in dict.fromkeys(keys) if key[0] in computed]


def comparisons(own: Figures, theirs: Figures | Message, against: str, setting: Setting) -> Iterator[Comparison]:
    for key, figure in own.items():
        if isinstance(theirs, Message):
            nothing = Figure(None, reason=theirs)
            yield Comparison(key, against, figure.value, None, gaps.Gap(nothing, nothing, None))
            continue
        gap = gaps.gap(figure, theirs[key], METRICS[key[0]].range, setting.confidence)
        if theirs[key].method == FROM_THE_WHOLE and gap.difference.method:
            gap = replace(gap, difference=replace(gap.difference, method=FROM_THE_WHOLE))
        yield Comparison(key, against, figure.value, theirs[key].value, gap)


def gap_rows(compared: Sequence[Comparison], labels: dict[str, str], setting: Setting) -> Iterator[Gap]:
    as_ratios = {METRICS[criterion.metric].stored_name for criterion in setting.spec.acceptance if criterion.ratio}
    for (name, class_, average), against, own, theirs, gap in compared:
        ratio = gap.ratio if METRICS[name].fraction or name in as_ratios else Figure(None)
        (lower, upper), (ratio_lower, ratio_upper) = stored_limits(gap.difference), stored_limits(ratio)
        yield Gap(
            model=setting.spec.model.name,
            metric=name,
            group=labels,
            class_=None if class_ is None else setting.classes[class_],
            average=average,
            against=against,
            own=own,
            theirs=theirs,
            value=gap.difference.value,
            lower=lower,
            upper=upper,
            method=gap.difference.method,
            ratio=ratio.value,
            ratio_lower=ratio_lower,
            ratio_upper=ratio_upper,
            **explained(gap.difference.reason),
        )
