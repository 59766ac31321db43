"""The scan of shares: of the cases that lack a value, are above an edge, are flagged, or had an outcome."""

from functools import cached_property

import numpy as np

from evalreport.analysis.checks.scan import changes_in, deviance, last_best, running, with_its_end
from evalreport.analysis.checks.watch import Change
from evalreport.settings import setting
from evalreport.stats.design import Codes, Mask
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

_WEEK = 7
_FEWEST_STEPS = 10
_STEPS_DROPPED = 2  # a lasting change makes one large step, and a single odd day two
_LOST_BY_DROPPING = 1.45  # over the root of their number: the part of normal steps' mean square that those hold
_WIDEST_ODDS = 200


@value_class
class Bounds:
    """What counts as a change, in each series."""

    z: float
    rise: Floats  # an odds ratio; infinite where no rise counts
    fall: Floats  # 0 where no fall counts
    points: Floats

    @classmethod
    def named(cls, name: str, series: int) -> "Bounds":
        rule, each = setting("checks")[name], np.ones(series)
        return cls(rule["z"], each * rule["odds"], each / rule["odds"], each * rule["points"])


@value_class
class Shares:
    """A row for each day, and a column for each series."""

    hits: Floats
    cases: Floats
    expected: Floats  # hits
    known: Floats  # for each series: the cases from which its usual share is known
    bounds: Bounds
    fewest: int  # cases, for a change to be raised

    def changes(self, start: int) -> list[Change]:
        return changes_in(start, self._next_change) if start < len(self.hits) else []

    def totals(self, first: int, last: int, split: int) -> tuple[float, float, float]:
        """The hits, cases and expected hits of those days."""
        hits, cases, expected = (sums[last + 1, split] - sums[first, split] for sums in self._sums)
        return float(hits), float(cases), float(expected)

    def is_large(self, first: int, last: int, split: int, rising: bool) -> bool:
        hits, cases, expected = map(np.array, self.totals(first, last, split))
        return bool(self._are_large(hits, cases, expected, split) and (hits > expected) == rising)

    @cached_property
    def _sums(self) -> list[Floats]:
        return [running(daily) for daily in (self.hits, self.cases, self.expected)]

    @cached_property
    def _alarms(self) -> dict[int, tuple[Floats, Floats]]:
        """By window: the last day of each that shows a change, and its strength in each series."""
        found = {}
        for window in setting("checks")["windows"]:
            hits, cases, expected = (sums[window:] - sums[:-window] for sums in self._sums)
            large = self._are_large(hits, cases, expected, slice(None)) & (cases >= self.fewest)
            if len(firsts := np.flatnonzero(large.any(axis=1))):
                z = self._z(hits[firsts], cases[firsts], expected[firsts], firsts, slice(None)) * large[firsts]
                alarming = z.max(axis=1) >= self.bounds.z
                found[window] = firsts[alarming] + window - 1, z[alarming]
        return found

    def _next_change(self, start: int, earliest: int, so_far: list[Change]) -> Change | None:
        candidates = []
        for window, (lasts, z) in self._alarms.items():
            if (at := np.searchsorted(lasts, max(start + window - 1, earliest))) < len(lasts):
                candidates.append((int(lasts[at]), -z[at].max(), window, int(z[at].argmax())))
        if not candidates:
            return None
        raised, _, window, split = min(candidates)
        hits, _, expected = self.totals(raised - window + 1, raised, split)
        rising = hits > expected
        firsts = np.arange(max(start, raised - setting("checks")["memory"] + 1), raised + 1)
        since = int(firsts[last_best(self._strength(firsts, raised, split, rising))])
        is_early = since < raised and (
            self.is_large(since, raised - 1, split, rising)
            and self._strength(np.array([since]), raised - 1, split, rising)[0] >= setting("checks")["corroboration"]
        )
        change = Change(since, raised, split, rising, bool(is_early))
        return with_its_end(change, self._evidence(change), lambda a, b: self.is_large(a, b, split, rising))

    def _strength(self, firsts: Codes, last: int, split: int, rising: bool) -> Floats:
        """Of the days from each of `firsts`. They share the dispersion of the last, so that it favours none."""
        hits, cases, expected = (sums[last + 1, split] - sums[firsts, split] for sums in self._sums)
        z = self._z(hits, cases, expected, np.full(len(firsts), firsts[-1]), split)
        return np.where((hits > expected) == rising, z, 0)

    def _evidence(self, change: Change) -> Floats:
        split, after = change.split, change.raised + 1
        hits, cases, expected = (sums[after:-1, split] - sums[change.since, split] for sums in self._sums)
        so_far, bounds = self._odds_ratio(hits, cases, expected, split), self.bounds
        ratio = np.maximum(so_far, bounds.rise[split]) if change.rising else np.minimum(so_far, bounds.fall[split])
        ratio = np.clip(ratio, 1 / _WIDEST_ODDS, _WIDEST_ODDS)
        hits, cases = self.hits[after:, split], self.cases[after:, split]
        usual = self._usual(cases, self.expected[after:, split], split)
        evidence: Floats = cases * np.log1p(usual * (ratio - 1)) - hits * np.log(ratio)
        return evidence / float(self._dispersion[change.since // _WEEK, split])

    def _usual(self, cases: Floats, expected: Floats, split: int | slice) -> Floats:
        """Never quite 0 or 1, which no sample can show."""
        least = 0.5 / (self.known[split] + 1)
        return np.clip(expected / np.maximum(cases, 1e-9), least, 1 - least)

    def _odds_ratio(self, hits: Floats, cases: Floats, expected: Floats, split: int | slice) -> Floats:
        usual = self._usual(cases, expected, split)
        return hits / np.maximum(cases - hits, 1e-9) * ((1 - usual) / usual)

    def _are_large(self, hits: Floats, cases: Floats, expected: Floats, split: int | slice) -> Mask:
        ratio, excess, bounds = self._odds_ratio(hits, cases, expected, split), hits - expected, self.bounds
        least = bounds.points[split] * cases
        rose, fell = ratio >= bounds.rise[split], ratio < bounds.fall[split]
        return (rose & (excess > least)) | (fell & (-excess > least))

    def _z(self, hits: Floats, cases: Floats, expected: Floats, firsts: Codes, split: int | slice) -> Floats:
        """From the G-test of these cases against those that the usual share is known from, over the dispersion."""
        known = self.known[split]
        earlier = expected / np.maximum(cases, 1e-9) * known
        both = (hits + earlier) / (cases + known)
        cells = ((hits, cases * both), (earlier, known * both))
        others = ((cases - hits, cases * (1 - both)), (known - earlier, known * (1 - both)))
        g = sum(deviance(observed, fitted) for observed, fitted in (*cells, *others))
        z: Floats = np.sqrt(g / self._dispersion[firsts // _WEEK, split])
        return z

    @cached_property
    def _dispersion(self) -> Floats:
        """For each week: how many times more the days before it varied than sampling explains.

        From the steps between days (von Neumann), so that a lasting change does not pass for wobble.
        """
        rules, days = setting("checks"), np.flatnonzero(self.cases.any(axis=1))
        cases, expected = self.cases[days], self.expected[days]
        usual, sizes = self._usual(cases, expected, slice(None)), np.maximum(cases, 1e-9)
        variances = usual * (1 - usual) / sizes
        steps = np.diff((self.hits[days] - expected) / sizes, axis=0) ** 2 / (variances[1:] + variances[:-1])
        floors = 1 + rules["least_wobble"] ** 2 * cases * usual * (1 - usual)
        weeks = np.arange(0, len(self.hits), _WEEK)
        found = np.ones((len(weeks), self.hits.shape[1]))
        ends = np.searchsorted(days, weeks)
        for week, (begin, end) in enumerate(zip(np.searchsorted(days, weeks - rules["memory"]), ends, strict=True)):
            if end - begin > _FEWEST_STEPS:
                kept = np.sort(steps[begin : end - 1], axis=0)[:-_STEPS_DROPPED]
                found[week] = kept.mean(axis=0) / (1 - _LOST_BY_DROPPING / np.sqrt(end - begin - 1))
            # With no earlier days, the floor is that of the next day with cases.
            floor = floors[min(begin, len(days) - 1) : max(end, begin + 1)].mean(axis=0)
            # Two standard errors of the estimate, where it is all there is.
            doubt = 2 * np.sqrt(2 / max(end - begin, 1))
            found[week] = np.maximum(found[week] * np.where(found[week] > 2 * floor, 1 + doubt, 1), floor)
        return found
