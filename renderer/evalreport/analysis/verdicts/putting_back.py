"""What each class's share of right answers would be with the cases of known truth that never reached the analysis."""

from functools import cached_property

import numpy as np

from evalreport.analysis.figures import MAIN
from evalreport.analysis.groups.naming import key_of
from evalreport.analysis.sample import Sample, sample_of
from evalreport.analysis.study import Study
from evalreport.data.cases import Grouping, Status
from evalreport.spec.model import Factor
from evalreport.stats.design import Codes, Mask, paired
from evalreport.stats.intervals import wilson
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

Movement = tuple[float, float, float]  # in a share, its lower limit and its upper


@value_class
class PutBack:
    study: Study
    group: dict[str, str] | None = None  # then only its cases count, and only the dropped ones known to be of it

    def change(self, class_: int, unscored: float = 0) -> Movement:
        """`unscored` is any more cases with no score, for each one analysed. Those count as wrong."""
        analysed, weighted = (table[class_] for table in self._analysed)
        size, set_aside = analysed.sum(), self._set_aside[class_]
        new_size = size * (1 + unscored) + set_aside.sum() + self._not_in_the_data[class_]
        if not size or new_size == size:
            return 0, 0, 0
        # Heavier errors already stand for some that were set aside.
        before = min(analysed[1] / size, weighted[1] / (weighted.sum() or 1))
        after, z = (analysed[1] + set_aside[1]) / new_size, self.study.setting.confidence.z
        lower, upper = np.subtract(wilson(after, new_size, z), wilson(before, size, z))
        return after - before, lower, upper

    @property
    def _classes(self) -> int:
        return len(self.study.setting.classes)

    @cached_property
    def _analysed(self) -> list[Floats]:
        """By class, then wrong and right: the cases, and their weights."""
        sample = self.study.sample_of(self.group)
        cells = self._cells(sample)
        return [sums(cells, 2 * self._classes).reshape(-1, 2) for sums in (sample.design.counts, sample.design.masses)]

    @cached_property
    def _set_aside(self) -> Floats:
        if not (aside := self.study.cases.set_aside):
            return np.zeros((self._classes, 2))
        sample = sample_of(self.study.spec, aside.truth, aside.columns)
        has_output = ~sample.having(MAIN, Status.MISSING)  # a label of no class is none
        sample = sample.take(has_output & self._in_group(aside.columns.groups, len(aside.truth)))
        return sample.design.counts(self._cells(sample), 2 * self._classes).reshape(-1, 2)

    @cached_property
    def _not_in_the_data(self) -> Floats:
        """By class. Only so many of the joined file's count as would have been analysed."""
        if not (unscored := self.study.cases.unscored):
            return np.zeros(self._classes)
        truth, whole = unscored.truth, self.study.sample
        in_all = np.multiply(unscored.shares, whole.design.counts(whole.truth, self._classes))
        own = np.bincount(truth, self._in_group(unscored.groups, len(truth)), self._classes)
        return in_all * own / np.maximum(np.bincount(truth, minlength=self._classes), 1)

    def _in_group(self, groupings: dict[Factor, Grouping], size: int) -> Mask:
        rows = np.ones(size, bool)
        for column, label in (self.group or {}).items():
            has_label = np.zeros(size, bool)
            for grouping in (grouping for factor, grouping in groupings.items() if factor.column == column):
                codes = [code for code, name in enumerate(grouping.labels) if key_of([name]) == key_of([label])]
                has_label |= np.isin(grouping.codes, codes)
            rows &= has_label
        return rows

    def _cells(self, sample: Sample) -> Codes:
        setting = self.study.setting
        calls = setting.calls(sample, MAIN)
        if not setting.makes_calls and len((ranking := self.study.sample.ranking(MAIN)).distinct):
            [median] = ranking.quantiles([0.5])  # which stands in for a threshold
            calls[sample.outputs[MAIN].values > median] += 1
        return paired(sample.truth, calls == sample.truth, 2)
