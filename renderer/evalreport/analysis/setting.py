"""What holds for every slice of the cases: the thresholds, the stakes and the interval settings."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from evalreport.analysis.sample import Sample, sign
from evalreport.data.cases import Status
from evalreport.results.models import Threshold
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes, Mask
from evalreport.stats.optimism import Optimism
from evalreport.stats.table import NO_STAKES, Floats, Stakes
from evalreport.value_class import value_class

if TYPE_CHECKING:
    from evalreport.analysis.kinds.kind import Kind


def at_precision(thresholds: Floats, single_precision: bool) -> Floats:
    """Thresholds as a column of that precision would hold them."""
    if not single_precision:
        return thresholds
    return np.array([float(str(threshold)) for threshold in thresholds.astype(np.float32)])


def cost_stakes(spec: Spec, label: str = "") -> Stakes:
    if spec.costs is None:
        return NO_STAKES
    miss, false_alarm = (
        np.float64({class_key(name): cost for name, cost in costs.items()}.get(class_key(label), np.nan))
        if isinstance(costs, dict)
        else np.float64(costs)
        for costs in (spec.costs.miss, spec.costs.false_alarm)
    )
    return Stakes(miss, false_alarm, false_alarm / miss if miss else np.nan)


@value_class
class Setting:
    spec: Spec
    kind: "Kind"
    classes: tuple[str, ...]
    thresholds: tuple[Threshold | None, ...]  # as Spec.models, like the next
    optimism: tuple[Optimism | None, ...]
    edges: tuple[float, ...] = ()  # of bands and groups that are ranges of the main model's score, turned

    @cached_property
    def confidence(self) -> Confidence:
        return Confidence(**self.spec.intervals.model_dump())

    @cached_property
    def stakes(self) -> tuple[Stakes, ...]:
        """For each class, when it is the positive one."""
        if self.spec.costs:
            return tuple(cost_stakes(self.spec, label) for label in self.classes)
        fixed, stakes = self.thresholds[0], NO_STAKES
        if self.spec.model.kind == "probability" and fixed and fixed.source != "evaluation_data":
            stakes = Stakes(odds=fixed.value / (1 - fixed.value) if fixed.value not in (None, 1) else np.nan)
        return (stakes,) * len(self.classes)

    @property
    def no_answer(self) -> int:
        """The call on a row that a model did not answer."""
        return len(self.classes)

    @property
    def makes_calls(self) -> bool:
        """Scores with no threshold flag nobody, and have no table of calls against the truth."""
        return self.thresholds[0] is not None or not self.spec.model.gives_scores

    def cut(self, sample: Sample, model: int) -> float:
        """The model's threshold, as the sample's scores are compared with it. Infinite if it flags nobody."""
        threshold = self.thresholds[model]
        if threshold is None or threshold.value is None:
            return np.inf
        turned = np.array([sign(self.spec.models[model]) * threshold.value])
        return float(at_precision(turned, sample.outputs[model].single_precision)[0])

    def calls(self, sample: Sample, model: int) -> Codes:
        """The class that the model gives each row."""
        output = sample.outputs[model]
        if output.values.ndim > 1:
            calls: Codes | Mask = output.likeliest
        elif output.values.dtype.kind != "f":  # labels
            calls = output.values
        else:
            calls = output.values >= self.cut(sample, model)
        codes: Codes = calls.astype(np.int16)
        if output.status is not None:
            codes[output.status != Status.ANSWERED] = self.no_answer
        return codes
