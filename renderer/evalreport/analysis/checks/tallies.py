"""A watch of daily tallies, against the baseline's shares or those of the feed's own first weeks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalreport.analysis.checks.course import percent, rounded, share_points
from evalreport.analysis.checks.shares import Bounds, Shares
from evalreport.analysis.checks.watch import Calendar, Change, ChangeReport, Watch, Watched
from evalreport.data.characteristics.records import Entries, Feed
from evalreport.messages import Message
from evalreport.results.checks import Course, UsualFrom
from evalreport.settings import setting
from evalreport.stats.design import Codes
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

REFERENCES: dict[UsualFrom, str] = {
    "baseline": "in the baseline",
    "first_weeks": "in the first four weeks",
    "earlier_days": "after the accepted change",
}
_CONFINED = 0.25  # the other groups show no more than this part of a change that is confined to one

SHARE_CHANGED = Message("share_changed", "Since {since}, {share} of {whose} {what}, against {usual} {reference}.")


@value_class
class Series:
    """The words for one share: `60% of [the cases] [have had no lactate]`."""

    whose: str
    what: str
    label: str
    titles: tuple[str, str]  # of a fall, and of a rise


@value_class
class Tallies:
    """[day, site, series]."""

    hits: Floats
    cases: Floats
    series: Sequence[Series]
    bounds: Bounds
    plainest: int | None = None  # the series that tells of a change, if that is large in it too


@value_class
class Usual:
    shares: Floats  # of each series
    known: Floats  # from this many cases
    origin: UsualFrom
    start: int = 0


def tally(feed: Feed, entries: Entries, bins: Codes, size: int) -> Floats:
    """The cases by day, site and bin."""
    shape = len(feed.volume), max(len(feed.sites), 1), size
    keys = (entries.day.astype(np.int64) * shape[1] + entries.site) * size + bins
    return np.bincount(keys, entries.cases, int(np.prod(shape))).reshape(shape).astype(float)


def above_each_edge(by_bin: Floats) -> Floats:
    return np.cumsum(by_bin[..., ::-1], axis=-1)[..., -2::-1]


def weeks_from(day: int) -> slice:
    return slice(day, day + setting("checks")["first_days"])


class SharesWatch(Watch):
    """Of all the sites together, or of one."""

    def __init__(self, subject: Watched, tallies: Tallies, usual: Usual, feed: Feed, calendar: Calendar) -> None:
        self.subject, self._tallies, self._usual, self._feed, self._calendar = subject, tallies, usual, feed, calendar
        self.start = usual.start if usual.known.max() >= max(calendar.fewest, 1) else len(feed.volume) + usual.start
        self._overall: SharesWatch | None = None

    @classmethod
    def of(cls, subject: Watched, tallies: Tallies, usual: Usual | None, feed: Feed, calendar: Calendar) -> list[Watch]:
        """Overall, and then in each site against its own first weeks, since sites differ."""
        overall = cls(subject, tallies, usual or _own(tallies, None, 0, "first_weeks"), feed, calendar)
        watches: list[Watch] = [overall]
        bounds = replace(tallies.bounds, z=tallies.bounds.z + setting("checks")["site_margin"])
        for at, site in enumerate(feed.sites):
            there = replace(subject, group=(feed.site_column or "", site))
            watch = cls(there, replace(tallies, bounds=bounds), _own(tallies, at, 0, "first_weeks"), feed, calendar)
            watch._overall = overall
            watches.append(watch)
        return watches

    @cached_property
    def shares(self) -> Shares:
        hits, cases = (_at(daily, self._site) for daily in (self._tallies.hits, self._tallies.cases))
        known = np.maximum(self._usual.known, 1)
        return Shares(hits, cases, cases * self._usual.shares, known, self._tallies.bounds, self._calendar.fewest)

    def account(self, change: Change, last: int) -> ChangeReport | None:
        shares, split, last = self.shares, change.split, min(last, len(self._feed.volume) - 1)
        if shares.totals(change.since, last, split)[1] < self._calendar.fewest:  # too few people to speak of yet
            return None
        if self._overall and not self._is_unlike(self._overall, change):
            return None
        plainest = self._tallies.plainest
        if plainest is not None and shares.is_large(change.since, last, plainest, change.rising):
            split = plainest
        site = self._site if self._overall else self._confined_to(change)
        hits, cases = (_at(daily, site)[:, split] for daily in (self._tallies.hits, self._tallies.cases))
        days, usual, series = (
            slice(change.since, last + 1),
            float(self._usual.shares[split]),
            self._tallies.series[split],
        )
        share, group = hits[days].sum() / cases[days].sum(), None
        if site is not None:
            group = self._feed.site_column or "", self._feed.sites[site]
        where = f" in {group[0]} “{group[1]}”" if group else ""
        reference = f"{'there ' * bool(self._overall)}{'overall ' * bool(group and not self._overall)}"
        message = SHARE_CHANGED.given(
            since=self._calendar.said(change.since),
            share=percent(share),
            whose=series.whose + where,
            what=series.what,
            usual=percent(usual),
            reference=reference + REFERENCES[self._usual.origin],
        )
        points = share_points(self._calendar, (hits, cases, usual * cases), change.since, last)
        course = Course(label=series.label + where, unit="share", usual_from=self._usual.origin, points=points)
        moved, _, expected = shares.totals(change.since, last, split)
        reach = abs(moved - expected) / self._tallies.cases[days, :, split].sum()
        return ChangeReport(
            series.titles[change.rising] + where, message, course, rounded(share), rounded(usual), reach, group
        )

    @property
    def _site(self) -> int | None:
        return self._feed.sites.index(self.subject.group[1]) if self.subject.group else None

    def _is_unlike(self, overall: "SharesWatch", change: Change) -> bool:
        """A site that has come into line with the rest has been mended."""
        hits, cases, _ = self.shares.totals(change.since, change.raised, change.split)
        gap = hits / cases - overall._usual.shares[change.split]
        return bool((gap if change.rising else -gap) > self._tallies.bounds.points[change.split])

    def _confined_to(self, change: Change) -> int | None:
        """By the days that raised it, so that every night names the same site."""
        days, split, fewest = slice(change.since, change.raised + 1), change.split, self._calendar.fewest
        hits, cases = (daily[days, :, split].sum(axis=0) for daily in (self._tallies.hits, self._tallies.cases))
        excess = (hits - cases * self._usual.shares[split]) * (1 if change.rising else -1)
        site = int(excess.argmax())
        others = cases.sum() - cases[site]
        if min(cases[site], others) < max(fewest, 1) or others < _CONFINED * cases.sum():
            return None
        return site if abs(excess.sum() - excess[site]) / others < _CONFINED * excess.sum() / cases.sum() else None

    def _scan(self) -> list[Change]:
        return self.shares.changes(self.start)

    def _from(self, day: int) -> Watch:
        usual = _own(self._tallies, self._site, day, "earlier_days")
        watch = SharesWatch(self.subject, self._tallies, usual, self._feed, self._calendar)
        watch._overall = self._overall
        return watch


def _at(daily: Floats, site: int | None) -> Floats:
    return daily.sum(axis=1) if site is None else daily[:, site]


def _own(tallies: Tallies, site: int | None, first: int, origin: UsualFrom) -> Usual:
    weeks = weeks_from(first)
    hits, cases = (_at(daily[weeks], site).sum(axis=0) for daily in (tallies.hits, tallies.cases))
    return Usual(hits / np.maximum(cases, 1), cases, origin, weeks.stop)
