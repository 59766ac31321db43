"""The 2×2 table. Its cells are numbers or arrays, so one formula gives an estimate, its draws and its curve."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.value_class import value_class

Floats = NDArray[np.float64]
Amount = Any  # a float64, or an array of them


@value_class
class Stakes:
    """What errors cost. `odds` is the weight of a false alarm in net benefit."""

    miss: Amount = np.nan
    false_alarm: Amount = np.nan
    odds: Amount = np.nan


NO_STAKES = Stakes()


@value_class
class Table:
    tp: Amount
    fp: Amount
    fn: Amount
    tn: Amount
    stakes: Stakes = NO_STAKES
    unanswered_positives: Amount = 0.0
    unanswered_negatives: Amount = 0.0

    @property
    def positives(self) -> Amount:
        return self.tp + self.fn

    @property
    def negatives(self) -> Amount:
        return self.fp + self.tn

    @property
    def flagged(self) -> Amount:
        return self.tp + self.fp

    @property
    def unflagged(self) -> Amount:
        return self.fn + self.tn

    @property
    def n(self) -> Amount:
        return self.positives + self.negatives

    @property
    def unanswered(self) -> Amount:
        return self.unanswered_positives + self.unanswered_negatives

    @property
    def cost(self) -> Amount:
        return self.stakes.miss * self.fn + self.stakes.false_alarm * self.fp

    def at_prevalence(self, prevalence: Amount) -> "Table":
        """One case, shared out by Bayes' rule: the same sensitivity and specificity at another prevalence."""
        positive, negative = prevalence / self.positives, (1 - prevalence) / self.negatives
        return replace(self, tp=self.tp * positive, fn=self.fn * positive, fp=self.fp * negative, tn=self.tn * negative)
