"""Cases in order of score: the counts at each distinct score, from which every curve and rank figure follows."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.messages import Message
from evalreport.stats.design import JEFFREYS, Codes, Design, Mask
from evalreport.stats.sorting import falling_order
from evalreport.stats.table import Floats

NO_POSITIVES = Message("no_positives", "There is no positive case.")
NO_NEGATIVES = Message("no_negatives", "There is no negative case.")


class Ranking:
    """A higher score means positive.

    `tp[i]` and `fp[i]` are the masses flagged at the i-th strictest threshold: 0 flags nobody, and i > 0 is
    `distinct[i - 1]`. `rank` is each row's place in `distinct`.
    """

    def __init__(self, scores: Floats, positive: Mask, design: Design) -> None:
        self.scores, self.positive, self.design = scores, positive, design
        order = slice(None) if (scores[:-1] >= scores[1:]).all() else falling_order(scores)
        descending = scores[order]
        is_last = np.ones(len(scores), dtype=bool)
        np.not_equal(descending[:-1], descending[1:], out=is_last[:-1])
        self._order, self._is_last, self._untied = order, is_last, bool(is_last.all())
        self.distinct: Floats = descending if self._untied else descending[is_last]
        self._positive_in_order = self.in_order(positive)
        self.tp = self._mass_down_to(self._positive_in_order)
        self.positives, self.negatives = float(self.tp[-1]), float(self.fp_at(len(self.distinct)))

    @cached_property
    def fp(self) -> Floats:
        return self._mass_down_to(~self._positive_in_order)

    def fp_at(self, steps: Any) -> Any:
        """As `fp[steps]`. Where each step is one case, it spares making an array as large as the rows."""
        return steps - self.tp[steps] if self._untied and self.design.mass is None else self.fp[steps]

    def _mass_down_to(self, in_order: Mask) -> Floats:
        running = running_total(in_order if self.design.mass is None else in_order * self.in_order(self.design.mass))
        return (running if self._untied else running[np.append(True, self._is_last)]).astype(float, copy=False)

    def in_order(self, of_rows: NDArray[Any]) -> NDArray[Any]:
        """From the highest score down."""
        return of_rows[self._order]

    @cached_property
    def rank(self) -> Codes:
        rank: Codes = np.empty(len(self.scores), dtype=np.int32 if len(self.scores) < 2**31 else np.int64)
        rank[self._order] = np.cumsum(self._is_last, dtype=rank.dtype) - self._is_last
        return rank

    @cached_property
    def positive_rows(self) -> tuple[Codes, Codes]:
        """The positive rows, from the highest score down, and the `rank` of each."""
        places = np.flatnonzero(self._positive_in_order)
        rows = places if isinstance(self._order, slice) else self._order[places]
        return rows, places if self._untied else self.rank[rows]

    @property
    def as_drawn(self) -> "Ranking":
        """For what needs only the scores, which every case has."""
        return self._as_drawn if self.design.estimated else self

    @cached_property
    def _as_drawn(self) -> "Ranking":
        return Ranking(self.scores, self.positive, self.design.drawn)

    @property
    def rounding(self) -> float:
        """The relative error that the running totals may have. Whole numbers add up exactly; weights do not."""
        return 1e-14 + self.design.weighted * self.design.rows * 2e-16

    @property
    def has_unreachable(self) -> bool:
        """Whether some cases score −∞, which no threshold flags. They rank below all others."""
        return bool(len(self.distinct) and self.distinct[-1] == -np.inf)

    @property
    def within_reach(self) -> "Ranking":
        """For curves and thresholds: without the last step, if no threshold takes it."""
        if not self.has_unreachable:
            return self
        shorter = copy(self)
        shorter.distinct, shorter.tp, shorter.fp = self.distinct[:-1], self.tp[:-1], self.fp[:-1]
        return shorter

    @property
    def missing_class(self) -> Message | None:
        if self.positives and self.negatives:
            return None
        return NO_NEGATIVES if self.positives else NO_POSITIVES

    @cached_property
    def rarer(self) -> Mask:
        """The rows of the class with fewer cases."""
        return self.positive if 2 * self.design.cases(self.positive) <= self.design.cases() else ~self.positive

    @cached_property
    def heaviest(self) -> tuple[float, float]:
        """The greatest weight that a positive may have, and a negative."""
        return self.design.heaviest_by_class(self.positive)

    @cached_property
    def unseen_weight(self) -> tuple[float, float]:
        """In each class, the squared weight that half a case of the heaviest kind has beyond a usual one."""
        if not self.design.weighted:
            return 0.0, 0.0
        usual = self.design.squares(~self.positive * 1, 2) / (self.positives, self.negatives)
        of_positives, of_negatives = (JEFFREYS * np.maximum(np.square(self.heaviest) - usual**2, 0)).tolist()
        return of_positives, of_negatives

    def flagged_at(self, thresholds: Floats) -> Codes:
        """For each threshold, its index in `tp` and `fp`."""
        return len(self.distinct) - np.searchsorted(self.distinct[::-1], thresholds)

    def quantiles(self, shares: Sequence[float]) -> Floats:
        """The lowest scores that have at least these shares of the mass at or below them."""
        total, places = self.positives + self.negatives, range(1, len(self.tp))
        above = [
            bisect_right(places, (1 - share + self.rounding) * total, key=lambda i: self.tp[i] + self.fp[i])
            for share in shares
        ]
        scores: Floats = self.distinct[np.minimum(np.array(above, dtype=int), len(self.distinct) - 1)]
        return scores

    def per_row(self, by_rank: Floats, of_positive_rows: Floats | None = None) -> Floats:
        """Each row's value by its rank, unless the positive rows have their own. It may write over `by_rank`."""
        if not self._untied:
            values: Floats = by_rank[self.rank]
        elif isinstance(self._order, slice):
            values = by_rank
        else:
            values = np.empty_like(by_rank)
            values[self._order] = by_rank
        if of_positive_rows is not None:
            values[self.positive_rows[0]] = of_positive_rows
        return values

    def landmarks(self, most: int) -> Codes:
        """At most about `most` indices into `tp` and `fp`, ends included, evenly spaced within each class."""
        if len(self.tp) <= most:
            return np.arange(len(self.tp))
        steps = np.linspace(0, 1, most // 2)
        found = [np.searchsorted(running, steps * running[-1]) for running in (self.tp, self.fp)]
        marks = np.sort(np.concatenate([*found, [0, 1, len(self.distinct)]]))
        return marks[np.diff(marks, prepend=-1) > 0]  # `unique` takes many times as long


def running_total(values: Floats | Mask) -> NDArray[Any]:
    """From 0. A mask is counted in integers, which add up four times as fast."""
    running = np.zeros(len(values) + 1, np.min_scalar_type(len(values)) if values.dtype == bool else float)
    running[1:] = values
    return np.cumsum(running, dtype=running.dtype, out=running)
