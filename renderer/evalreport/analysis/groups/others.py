"""The figures of the cases outside a group, without a pass over all of them for each of many groups."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import sqrt

import numpy as np

from evalreport.analysis.figures import MAIN, Found, figures_of
from evalreport.analysis.groups.divided import Slices
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.results.estimates import Average
from evalreport.stats.figure import Figure
from evalreport.stats.intervals import proportion_limits
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS
from evalreport.stats.table import Floats

Key = tuple[str, int | None, Average | None]  # a metric, its class and its average
Figures = dict[Key, Figure]

FROM_THE_WHOLE = "mover_rest"  # marks a figure whose limits are the overall figure's, moved
_OF_SCORES = (("auroc", None, None), ("observed_expected", None, None))
_CHEAP = 2_000_000  # groups times cases
_SLIGHT = 0.1  # a group with no more than this share leaves the others' precision all but that of the whole


def by_key(found: Iterable[Found]) -> Figures:
    """The main model's own metrics."""
    return {
        (one.metric, one.class_, one.average): one.figure
        for one in found
        if one.model == MAIN and one.versus is None and one.metric in METRICS
    }


def main_alone(sample: Sample) -> Sample:
    if len(sample.outputs) == 1:
        return sample
    return replace(sample, outputs=sample.outputs[:1], left_out=sample.left_out and main_alone(sample.left_out))


class Others:
    def __init__(
        self,
        slices: Slices,
        parts: int,
        setting: Setting,
        metrics: Sequence[Metric],
        whole: Callable[[Key], Figure | None],
    ) -> None:
        self._slices, self._parts, self._setting, self._metrics, self._whole = slices, parts, setting, metrics, whole
        self._is_costly = parts * slices.sample.design.cases() > _CHEAP

    def of(self, part: int, own: Figures) -> Figures:
        """For each of the group's own figures."""
        subtracted = {key: self._subtracted(key, part, figure) for key, figure in own.items()}
        figures = {key: figure for key, figure in subtracted.items() if figure}
        if lacking := {name for name, *_ in own.keys() - figures.keys()}:
            metrics = [metric for metric in self._metrics if metric.stored_name in lacking]
            found = figures_of(main_alone(self._slices.without(part)), self._setting, metrics)
            correlates = any(figure.influence for figure in own.values())
            figures |= by_key(found if correlates else map(Found.without_influence, found))
        return figures

    def _subtracted(self, key: Key, part: int, own: Figure) -> Figure | None:
        if not own.fraction and not (key in _OF_SCORES and self._is_costly and self._shares[part] <= _SLIGHT):
            return None
        whole = None if self._slices.sample.design.estimated else self._whole(key)
        if whole is None or whole.value is None or whole.limits is None:
            return None
        if own.fraction and whole.fraction:
            hits, cases = whole.fraction[0] - own.fraction[0], whole.fraction[1] - own.fraction[1]
            if key[0] == "majority_accuracy":  # the others may have another commonest class
                return None
            if self._slices.sample.design.simple and cases:
                return Figure(hits / cases, *proportion_limits(hits, cases, self._setting.confidence))
            return self._moved(key, hits, cases, cases / whole.fraction[1])
        return self._of_scores(key, part, own.value or 0.0) if key in _OF_SCORES else None

    def _of_scores(self, key: Key, part: int, own: float) -> Figure | None:
        positives, negatives, expected, pairs = self._sums[:, part]
        all_positives, all_negatives, all_expected, all_pairs = self._sums.sum(axis=1)
        other_positives, other_negatives = all_positives - positives, all_negatives - negatives
        if key[0] == "observed_expected":
            share = min(other_positives / all_positives if all_positives else 1, 1 - expected / all_expected)
            return self._moved(key, other_positives, all_expected - expected, share)
        # Each pair in the right order was counted at both its ends, so those within the group were taken away twice.
        in_order = all_pairs / 2 - pairs + own * positives * negatives
        share = min(other_positives / all_positives, other_negatives / all_negatives)
        return self._moved(key, in_order, other_positives * other_negatives, share)

    @cached_property
    def _shares(self) -> Floats:
        design = self._slices.sample.design
        return design.masses(self._slices.codes, self._parts) / design.total_mass

    @cached_property
    def _sums(self) -> Floats:
        """By part: positives, negatives, scores, and the pairs in the right order that its cases are in."""
        sample = self._slices.sample
        ranking, codes = sample.ranking(MAIN), self._slices.codes[sample.answered_rows(MAIN)]
        ranks = ranking.positive_rows[1]
        below = ranking.negatives - (ranking.fp_at(ranks) + ranking.fp_at(ranks + 1)) / 2
        pairs = ranking.per_row((ranking.tp[:-1] + ranking.tp[1:]) / 2, below)
        columns = ranking.positive, ~ranking.positive, ranking.scores, pairs
        return np.array([np.bincount(codes, ranking.design.weigh(column), self._parts) for column in columns])

    def _moved(self, key: Key, numerator: float, denominator: float, share: float) -> Figure | None:
        if not self._is_costly or share < 1 - _SLIGHT:
            return None
        whole, (least, most) = self._whole(key), METRICS[key[0]].range
        assert whole and whole.limits and whole.value is not None
        value = min(max(float(numerator / denominator), least), most)
        lower, upper = (value + (limit - whole.value) / sqrt(share) for limit in whole.limits)
        return Figure(value, (max(lower, least), min(upper, most)), FROM_THE_WHOLE)
