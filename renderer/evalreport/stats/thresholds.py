"""Searches for a threshold, over running totals that go from flagging nobody to flagging everyone."""

import numpy as np

from evalreport.stats.design import Codes
from evalreport.stats.table import NO_STAKES, Floats, Stakes
from evalreport.value_class import value_class


@value_class
class Search:
    rule: str  # youden, min_cost, sensitivity, specificity or alert_rate
    target: float = np.nan
    stakes: Stakes = NO_STAKES
    rounding: float = 0.0  # sums that differ by less than this share are equal
    has_unreachable: bool = False  # as Ranking's: the last totals are then of no threshold

    @property
    def needs_positives(self) -> bool:
        return self.rule in ("youden", "sensitivity")

    @property
    def needs_negatives(self) -> bool:
        return self.rule in ("youden", "specificity")

    def best(self, tp: Floats, fp: Floats) -> Codes:
        """The chosen index along the last axis. Of equally good thresholds, the strictest."""
        positives, negatives = tp[..., -1:], fp[..., -1:]
        if self.has_unreachable:
            tp, fp = tp[..., :-1], fp[..., :-1]
        match self.rule:
            case "youden":
                return _first_greatest(tp, fp, negatives, positives, self.rounding)
            case "min_cost":
                return _first_greatest(tp, fp, self.stakes.miss, self.stakes.false_alarm, self.rounding)
            case "sensitivity":
                return _count(tp < (self.target - self.rounding) * positives)
            case "specificity":
                return _count(fp <= (1 - self.target + self.rounding) * negatives) - 1
            case _:
                return _count(tp + fp <= (self.target + self.rounding) * (positives + negatives)) - 1


def _count(holds: np.typing.NDArray[np.bool_]) -> Codes:
    return np.asarray(np.count_nonzero(holds, axis=-1))


def _first_greatest(tp: Floats, fp: Floats, reward: Floats, penalty: Floats, rounding: float) -> Codes:
    gain = tp * reward
    gain -= fp * penalty
    slack = rounding * (tp[..., -1:] * reward + fp[..., -1:] * penalty)
    return np.asarray(np.argmax(gain >= gain.max(axis=-1, keepdims=True) - slack, axis=-1))
