"""One number that orders the scores by episode and then by time, and keeps the seconds between them."""

import numpy as np

from evalreport.data.cases import Codes
from evalreport.data.casting.cells import Mask
from evalreport.data.episodes.onsets import NO_ONSET
from evalreport.spec.sections.episodes import Episodes
from evalreport.stats.episodes.snoozing import Seconds
from evalreport.stats.episodes.timeline import HOUR, Timeline
from evalreport.value_class import value_class

_ROW_BITS = 32


@value_class
class Clock:
    """A score's tick is its episode's number times `stride`, plus the seconds since the `first` score of all."""

    first: int
    last: int
    stride: int

    @classmethod
    def of(cls, times: Seconds, rows: Mask, snooze: int) -> "Clock":
        some = times[rows.argmax()]
        first, last = int(times.min(where=rows, initial=some)), int(times.max(where=rows, initial=some))
        return cls(first, last, last - first + snooze + 1)

    def sorted(self, times: Seconds, episode: Codes, rows: Mask) -> tuple[Seconds, Codes]:
        """These rows' ticks, ascending, and their numbers. Rows of one time keep their order."""
        # Sorting plain numbers by episode is quick, and most files are then in order of time already.
        packed = np.flatnonzero(rows)
        packed += episode[rows].astype(np.int64) << _ROW_BITS
        packed.sort()
        order = packed.astype(np.int32)
        ticks = packed
        ticks >>= _ROW_BITS
        ticks *= self.stride
        ticks -= self.first
        ticks += times[order]
        if (ticks[1:] < ticks[:-1]).any():
            order = order[np.argsort(ticks, kind="stable")]
            ticks.sort()
        return ticks, order

    def starts(self, ticks: Seconds, episodes: int) -> Codes:
        return np.searchsorted(ticks, np.arange(episodes + 1) * self.stride)

    def instants(self, ticks: Seconds) -> Seconds:
        return ticks % self.stride + self.first

    def timeline(self, ticks: Seconds, onset: Seconds, keys: Episodes) -> Timeline:
        starts, has_onset = self.starts(ticks, len(onset)), onset != NO_ONSET
        onset_tick = np.arange(len(onset)) * self.stride + np.where(has_onset, onset, self.first) - self.first

        def edge(found: Codes, otherwise: Codes) -> Codes:
            return np.where(has_onset, np.clip(found, starts[:-1], starts[1:]), otherwise)

        first = starts[:-1] if keys.window is None else np.searchsorted(ticks, onset_tick - keys.window)
        after = np.searchsorted(ticks, onset_tick - keys.lead, side="right")
        return Timeline(
            clock=ticks,
            starts=starts,
            span=(edge(first, starts[:-1]), edge(after, starts[1:])),
            onset=np.where(has_onset, onset_tick, np.nan),
            snooze=keys.snooze,
            notice=(keys.lead / HOUR, np.inf if keys.window is None else keys.window / HOUR),
        )
