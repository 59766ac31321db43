"""What each class's share of right answers would be with the cases of known truth that never reached the analysis."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from evalreport.analysis.figures import MAIN
from evalreport.analysis.sample import Sample, sample_of
from evalreport.analysis.setting import Setting
from evalreport.data.cases import Cases, Status
from evalreport.stats.design import Codes, paired
from evalreport.stats.intervals import wilson
from evalreport.stats.table import Floats

Movement = tuple[float, float, float]  # in a share, its lower limit and its upper


@dataclass(frozen=True)
class PutBack:
    """It is of all the cases. A group is taken to have lost its part of them."""

    cases: Cases
    whole: Sample
    setting: Setting

    def change(self, class_: int, unscored: float = 0) -> Movement:
        """`unscored` is any more cases with no score, for each one analysed. Those count as wrong."""
        analysed, weighted, set_aside = (table[class_] for table in self._tables)
        if not (size := analysed.sum()):
            return 0, 0, 0
        unscored += self.cases.unscored[class_] if self.cases.unscored else 0
        # Heavier errors already stand for some that were set aside.
        before = min(analysed[1] / size, weighted[1] / (weighted.sum() or 1))
        new_size = size * (1 + unscored) + set_aside.sum()
        if new_size == size:
            return 0, 0, 0
        after, z = (analysed[1] + set_aside[1]) / new_size, self.setting.confidence.z
        lower, upper = np.subtract(wilson(after, new_size, z), wilson(before, size, z))
        return after - before, lower, upper

    @cached_property
    def _tables(self) -> tuple[Floats, ...]:
        """By class, then wrong and right: the cases analysed, their weights, and the cases set aside."""
        whole, aside, cells = self.whole, self.cases.set_aside, 2 * len(self.setting.classes)
        codes, others = self._cells(whole), np.zeros(cells)
        if aside:
            sample = sample_of(self.setting.spec, aside.truth, aside.columns)
            sample = sample.take(~sample.having(MAIN, Status.MISSING))  # such as a label of no class
            others = sample.design.counts(self._cells(sample), cells)
        tables = whole.design.counts(codes, cells), whole.design.masses(codes, cells), others
        return tuple(table.reshape(-1, 2) for table in tables)

    def _cells(self, sample: Sample) -> Codes:
        calls = self.setting.calls(sample, MAIN)
        if not self.setting.makes_calls and len((ranking := self.whole.ranking(MAIN)).distinct):
            calls[sample.outputs[MAIN].values > ranking.quantiles([0.5])[0]] += (
                1  # the median stands in for a threshold
            )
        return paired(sample.truth, calls == sample.truth, 2)
