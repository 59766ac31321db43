"""Cases lost before a horizon: the weights by which the others stand for them (Robins and Rotnitzky 1992).

The weights are estimated, so a case moves a figure in two ways: by its own outcome, and by changing the others'
weights. `FollowedDesign.traced` adds the second to the first, for any figure.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from enum import IntEnum
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes, Design, Mask, Rows, compact
from evalreport.stats.table import Floats
from evalreport.value_class import value_class


class Ending(IntEnum):
    """How a case stood at the horizon. Those that end at the same time do so in this order."""

    EVENT = 0
    COMPETING = 1
    LOST = 2
    EVENT_FREE = 3


@value_class
class Ends:
    """When and how each row's follow-up ended, cut at the horizon."""

    horizon: float
    time: Floats
    ending: Codes
    turn: Codes  # orders the rows by time and then by ending. Slices keep it, so the times are sorted once

    @classmethod
    def of(cls, horizon: float, time: Floats, status: Codes) -> Self:
        """`status` is at each row's own time: EVENT, COMPETING, or LOST where follow-up merely stopped."""
        time = np.where(np.isnan(time), horizon, time)  # only a row that is left out can lack one
        ending = np.where(time < horizon, np.int8(Ending.LOST), np.int8(Ending.EVENT_FREE))
        ending = np.where((status != Ending.LOST) & (time <= horizon), status, ending)
        return cls._ordered(horizon, np.minimum(time, horizon), ending)

    @classmethod
    def _ordered(cls, horizon: float, time: Floats, ending: Codes) -> Self:
        early = time < horizon
        distinct, places = np.unique(time[early], return_inverse=True)
        place = np.full(len(time), len(distinct))
        place[early] = places
        return cls(horizon, time, ending, compact(place * len(Ending) + ending)[1])

    @cached_property
    def lost(self) -> Mask:
        lost: Mask = self.ending == Ending.LOST
        return lost

    @property
    def are_blind(self) -> bool:
        """Whether some were lost, and none reached the horizon."""
        return bool(self.lost.any() and self.time.max() < self.horizon)

    def take(self, rows: Rows) -> "Ends":
        return Ends(self.horizon, self.time[rows], self.ending[rows], self.turn[rows])

    def followed_by(self, other: "Ends") -> "Ends":
        time, ending = np.concatenate([self.time, other.time]), np.concatenate([self.ending, other.ending])
        return self._ordered(self.horizon, time, ending)


class Losses:
    """The reverse Kaplan–Meier estimate G: the chance of not yet having been lost.

    A step is a run of losses with no other ending between them, or a run of other endings. Taking a run at once changes
    no weight.
    """

    def __init__(self, ends: Ends, mass: Floats | None) -> None:
        turns, place = compact(ends.turn)
        is_loss = np.zeros(len(turns), dtype=bool)
        is_loss[place] = ends.lost
        starts = np.diff(is_loss, prepend=~is_loss[:1])
        self._mass, self._step, is_loss = mass, (np.cumsum(starts) - 1)[place], is_loss[starts]
        leaving = np.bincount(self._step, mass).astype(float, copy=False)
        staying = _sums_after(leaving)
        self._hazard = is_loss * leaving / (leaving + staying)
        self._per_stayer = np.divide(is_loss, staying, out=np.zeros(len(staying)), where=staying > 0)
        kept = np.cumprod(1 - self._hazard)
        self.weights: Floats = np.divide(1, kept, out=np.zeros(len(kept)), where=~is_loss)[self._step]

    def traced(self, influence: NDArray[Any]) -> Floats:
        """A lost case takes on the mean influence of those who outlast it, and all who were at risk then pay for it."""
        traced: Floats = self.weights * influence
        inherited = _sums_after(np.bincount(self._step, traced if self._mass is None else traced * self._mass))
        inherited *= self._per_stayer
        inherited -= np.cumsum(inherited * self._hazard)
        traced += inherited[self._step]
        return traced


@value_class
class FollowedDesign(Design):
    """Each row's weight is its sampling weight over G, or 0 if it was lost. Every slice of it has its own G.

    If some were lost and none reached the horizon, no case can stand for them, and every weight is 0.
    """

    _: KW_ONLY
    sampling: Design
    ends: Ends
    strata: Codes | None = None  # each has its own G
    factor: Floats | None = None  # 1 / G, or 0; None if nobody was lost
    losses: Sequence[tuple[Rows, Losses]] = ()  # of each stratum

    @classmethod
    def fitted(cls, sampling: Design, ends: Ends, strata: Codes | None = None) -> Self:
        rows, count, cluster = sampling.rows, sampling.count, sampling.cluster
        given: dict[str, Any] = {"sampling": sampling, "ends": ends, "strata": strata}
        if not ends.lost.any():
            return cls(rows, count, sampling.mass, sampling.square, cluster, sampling.weighted, **given)
        losses, factor = _losses(sampling, ends, strata), np.zeros(rows)
        for among, of_stratum in losses:
            factor[among] = of_stratum.weights
        mass = sampling.weigh(factor)
        square = factor**2 if sampling.square is None else factor**2 * sampling.square
        return cls(rows, count, mass, square, cluster, True, factor=factor, losses=losses, **given)

    def within(self, strata: Codes) -> "FollowedDesign":
        return self.fitted(self.sampling, self.ends, strata)

    @property
    def drawn(self) -> Design:
        return self.sampling

    @property
    def estimated(self) -> bool:
        return self.factor is not None

    @property
    def is_blind(self) -> bool:
        return self.estimated and not self.losses

    @cached_property
    def known(self) -> Mask:
        return ~self.ends.lost

    @cached_property
    def weights(self) -> Floats:
        return self.sampling.weights if self.factor is None else self.factor * self.sampling.weights

    @cached_property
    def greatest_factor(self) -> float:
        return 1.0 if self.factor is None else float(self.factor.max())

    def extreme_weights(self, codes: Codes, size: int) -> Floats:
        """Whatever its class or its call, an unseen case might have been followed for as long as any."""
        return self.sampling.extreme_weights(codes, size) * [[1], [max(self.greatest_factor, 1)]]

    def take(self, rows: Rows) -> "FollowedDesign":
        strata = None if self.strata is None else self.strata[rows]
        return self.fitted(self.sampling.take(rows), self.ends.take(rows), strata)

    def followed_by(self, other: Design) -> "FollowedDesign":
        return self.fitted(self.sampling.followed_by(other.drawn), self.ends.followed_by(followed(other).ends))

    def traced(self, influence: NDArray[Any]) -> NDArray[Any]:
        if not self.estimated:
            return influence
        if self.strata is None and self.losses:
            return self.losses[0][1].traced(influence)
        traced = np.zeros(self.rows)
        for rows, losses in self.losses:
            traced[rows] = losses.traced(influence[rows])
        return traced

    def variance(self, influence: Floats, confidence: Confidence, among: Mask | None = None) -> float:
        return self.sampling.variance(self.traced(influence), confidence, among)

    def widening(self, confidence: Confidence, among: Mask | None = None) -> float:
        return self.sampling.widening(confidence, among)


def followed(design: Design) -> FollowedDesign:
    """For code that only a study with follow-up reaches."""
    assert isinstance(design, FollowedDesign)
    return design


def _losses(sampling: Design, ends: Ends, strata: Codes | None) -> list[tuple[Rows, Losses]]:
    parts: list[Rows] = [slice(None)] if strata is None else [np.flatnonzero(strata == s) for s in compact(strata)[0]]
    losses = []
    for rows in parts:
        own = ends.take(rows)
        if own.are_blind:
            return []
        losses.append((rows, Losses(own, None if sampling.mass is None else sampling.mass[rows])))
    return losses


def _sums_after(values: NDArray[Any]) -> Floats:
    sums = np.zeros(len(values))
    np.cumsum(values[:0:-1], out=sums[-2::-1])
    return sums


def risk_by(times: Floats, design: FollowedDesign) -> Floats:
    """The Aalen–Johansen risk of the event by each time: Kaplan and Meier's, when nothing competes with it."""
    ends, mass = design.ends, design.sampling.mass
    events = ends.ending == Ending.EVENT
    weights = Losses(ends, mass).weights if design.is_blind else design.weights / design.sampling.weights
    masses = np.bincount(
        np.searchsorted(times, ends.time[events]), design.sampling.weigh(weights)[events], len(times) + 1
    )
    risks: Floats = np.minimum(np.cumsum(masses[:-1]) / design.sampling.total_mass, 1)
    return risks


def median_follow_up(time: Floats, stopped: Mask, mass: Floats | None) -> float | None:
    """The first time by which follow-up would have stopped for half, had no event cut it short (Schemper 1996)."""
    distinct, place = np.unique(time, return_inverse=True)
    everyone, stopping = np.bincount(place, mass), np.bincount(place, stopped if mass is None else stopped * mass)
    at_risk = _sums_after(everyone) + stopping
    kept = np.cumprod(1 - np.divide(stopping, at_risk, out=np.zeros(len(at_risk)), where=at_risk > 0))
    return float(distinct[np.argmax(kept <= 0.5 + 1e-9)]) if kept[-1] <= 0.5 + 1e-9 else None
