"""Every kept score in order of episode and time, and what each episode's scores come to at a threshold."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.stats.design import Codes, Mask, Rows
from evalreport.stats.episodes.snoozing import Seconds, sounded
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

HOUR, DAY = 3600, 86_400
NEVER = -np.inf  # the score that no threshold flags


@dataclass(frozen=True, eq=False)
class Timeline:
    """An episode's span is the scores that decide its call: those that could find its event, or all if it has none."""

    clock: Seconds  # of each score, ascending: the episodes are laid end to end, with more than a snooze between
    starts: Codes  # each episode's first score, then the number of scores
    span: tuple[Codes, Codes]  # each episode's first score in it, and the one after its last
    onset: Floats  # of each episode, on the clock; NaN if it has none
    snooze: int
    notice: tuple[float, float]  # the least and the most that counts, in hours

    @cached_property
    def sizes(self) -> Codes:
        return np.diff(self.starts)

    @cached_property
    def days(self) -> Floats:
        """From each episode's first score to its last."""
        days, scored = np.zeros(len(self.sizes)), self.sizes > 0
        days[scored] = (self.clock[self.starts[1:][scored] - 1] - self.clock[self.starts[:-1][scored]]) / DAY
        return days

    @cached_property
    def has_onset(self) -> Mask:
        return ~np.isnan(self.onset)


@value_class
class Sums:
    """For each episode, at one threshold."""

    alerts: Codes
    timely: Codes  # the alerts in the span before an onset
    lead: Floats  # hours from the first flagging score in that span to the onset; NaN unless the event was found
    days: Floats

    def take(self, rows: Rows) -> "Sums":
        return Sums(self.alerts[rows], self.timely[rows], self.lead[rows], self.days[rows])


@dataclass(frozen=True, eq=False)
class Scores:
    """One model's. A higher one means positive, and where it gave no answer the score is NEVER."""

    timeline: Timeline
    values: Floats
    _sums: dict[float, Sums] = field(default_factory=dict, init=False)

    @cached_property
    def highest(self) -> Floats:
        """In each episode's span."""
        return reduced(np.maximum, self.values, *self.timeline.span, NEVER)

    def sums(self, threshold: float) -> Sums:
        if threshold not in self._sums:
            self._sums[threshold] = self._summed(threshold)
        return self._sums[threshold]

    def _summed(self, threshold: float) -> Sums:
        line = self.timeline
        alerts = flagged = np.flatnonzero(self.values >= threshold)
        if line.snooze:
            alerts = flagged[sounded(line.clock[flagged], line.snooze, np.ones(len(flagged), bool))]
        first, after = (np.searchsorted(flagged, edge) for edge in line.span)
        found = line.has_onset & (first < after)
        lead = np.full(len(found), np.nan)
        lead[found] = (line.onset[found] - line.clock[flagged[first[found]]]) / HOUR
        in_span = np.searchsorted(alerts, line.span[1]) - np.searchsorted(alerts, line.span[0])
        return Sums(np.diff(np.searchsorted(alerts, line.starts)), in_span * line.has_onset, lead, line.days)

    @cached_property
    def fingerprints(self) -> Floats:
        """For each episode, a whole number that depends on every score, and on its time from the first."""
        line = self.timeline
        begun = np.append(line.clock, 0)[line.starts[:-1]]
        elapsed = (line.clock - np.repeat(begun, line.sizes)).astype(np.uint64)
        mixed = _mixed(_mixed((self.values + 0.0).view(np.uint64)) + elapsed)
        totals = reduced(np.add, mixed, line.starts[:-1], line.starts[1:], 0)
        onset = np.where(line.has_onset & (line.sizes > 0), line.onset - begun, 0).astype(np.uint64)
        return (_mixed(totals + onset) >> np.uint64(11)).astype(float)


@value_class
class Track:
    """A model's scores behind some cases, each of which is an episode."""

    scores: Scores
    episodes: Codes

    def take(self, rows: Rows) -> "Track":
        return replace(self, episodes=self.episodes[rows])

    def followed_by(self, other: "Track") -> "Track":
        return replace(self, episodes=np.concatenate([self.episodes, other.episodes]))


def reduced(operation: np.ufunc, values: NDArray[Any], first: Codes, after: Codes, empty: float) -> NDArray[Any]:
    """The operation over each of some stretches of the values, which are in order and do not overlap."""
    results, filled = np.full(len(first), empty, values.dtype), first < after
    if filled.any():
        edges = np.column_stack([first[filled], after[filled]]).ravel()
        results[filled] = operation.reduceat(values[: edges[-1]], edges[:-1])[::2]
    return results


def _mixed(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """The finaliser of SplitMix64 (Steele, Lea and Flood 2014)."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return bits ^ bits >> np.uint64(31)
