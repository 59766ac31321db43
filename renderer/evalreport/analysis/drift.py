"""The change in each of the main model's figures from a baseline's."""

from collections.abc import Iterator
from math import inf

from evalreport.analysis.estimates import estimate
from evalreport.analysis.setting import Setting
from evalreport.messages import Message
from evalreport.results.estimates import Estimate
from evalreport.results.models import Baseline
from evalreport.spec.names import BASELINE, class_key
from evalreport.stats.confidence import Confidence
from evalreport.stats.differences import independent_difference
from evalreport.stats.figure import Figure, undefined
from evalreport.stats.registry import METRICS

_NOT_IN_BASELINE = Message(
    "not_in_baseline", "The baseline has no such figure, or has it at other costs. Render the baseline again to match."
)
_UNDEFINED_NOW = Message("undefined_now", "This data gives no value or no interval for it.")
_UNDEFINED_IN_BASELINE = Message("undefined_in_baseline", "The baseline has no value or no interval for it.")


def changes(overall: list[Estimate], setting: Setting, baseline: Baseline | None) -> Iterator[Estimate]:
    """Each of the main model's figures minus the baseline's, as independent samples."""
    if baseline is None:
        return
    earlier = {_identity(row): row for row in baseline.estimates}
    # A baseline's limits at another level are stretched to this one.
    stretch = setting.confidence.z / Confidence(baseline.level).z
    for row in overall:
        if not is_trackable(row, setting.spec.model.name):
            continue
        if then := earlier.get(_identity(row)):
            change = independent_difference(
                _figure(row, 1, _UNDEFINED_NOW), _figure(then, stretch, _UNDEFINED_IN_BASELINE), setting.confidence
            )
        else:
            change = undefined(_NOT_IN_BASELINE)
        about = {"model": row.model, "metric": row.metric, "class_": row.class_, "average": row.average}
        yield estimate(change, versus=BASELINE, **about)


def is_trackable(row: Estimate, model: str) -> bool:
    """Whether a figure means the same in a sample of another size."""
    metric = METRICS.get(row.metric)
    if metric is None or metric.is_total or metric.needs == "baseline":
        return False
    return row.model == model and (row.group, row.versus, row.prevalence, row.period) == (None,) * 4


def _identity(row: Estimate) -> tuple[str | None, ...]:
    return row.metric, row.class_ and class_key(row.class_), row.average


def _figure(row: Estimate, stretch: float, lacking: Message) -> Figure:
    if row.value is None or row.lower is None:
        return Figure(row.value, reason=lacking)
    upper = inf if row.upper is None else row.upper
    return Figure(row.value, (row.value - stretch * (row.value - row.lower), row.value + stretch * (upper - row.value)))
