"""The table of checks, as it stands on one night."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np

from evalreport.analysis.checks.causes import FoundChange, in_order
from evalreport.analysis.checks.volume import Volume
from evalreport.analysis.checks.watch import Calendar, Change, Watch, Watched
from evalreport.analysis.checks.watches import volume_watches, watches
from evalreport.analysis.study import Study
from evalreport.data.cases import Columns
from evalreport.data.characteristics.records import Feed
from evalreport.results.checks import Check
from evalreport.results.models import Baseline
from evalreport.results.record import explained
from evalreport.settings import setting
from evalreport.spec.model import Spec
from evalreport.spec.names import fold
from evalreport.spec.rules.checks import checks_run
from evalreport.spec.sections.checks import CHECKS, Accepted, CheckName
from evalreport.value_class import value_class


def checks(study: Study, feed: Feed) -> list[Check]:
    rows_a_person = _rows_a_person(study.cases.columns, study.spec.min_group_size)
    night = Night(study.spec, feed, study.cases.classes, study.given.baseline, study.as_of, rows_a_person)
    return night.rows()


def _rows_a_person(columns: Columns, people: int) -> int:
    """The feed knows no people, so its days are taken to hold those with the most rows in a day of the window.

    It is rounded up to a power of two, which seldom changes from night to night.
    """
    if columns.cluster is None or columns.day is None or not people:
        return 1
    days = (columns.day - columns.day.min()).astype(np.int64)
    person_day = np.unique(days * (int(columns.cluster.max()) + 1) + columns.cluster, return_inverse=True)[1]
    return int(2 ** np.ceil(np.log2(np.sort(np.bincount(person_day, columns.count))[-people:].mean())))


@value_class
class _Span:
    finished: int  # the last day whose rows are all there
    newest: int  # the last that may be looked at


class Night:
    def __init__(
        self,
        spec: Spec,
        feed: Feed,
        classes: Sequence[str],
        baseline: Baseline | None,
        as_of: date,
        rows_a_person: int = 1,
    ) -> None:
        self._spec, self._baseline = spec, baseline
        self._calendar = calendar = Calendar(feed.first, spec.output.unit, spec.min_group_size * rows_a_person)
        self._today = calendar.day_of(as_of)
        days, key = max(len(feed.volume), self._today + 1), (baseline and baseline.sha256, calendar)
        if key not in feed.scans:
            feed.scans[key] = watches(spec, feed, classes, baseline, calendar)
        if (key, days) not in feed.scans:
            feed.scans[key, days] = volume_watches(feed, days, calendar)
        self._volumes: list[Volume] = feed.scans[key, days]
        self._others: list[Watch] = feed.scans[key]

    def rows(self) -> list[Check]:
        if self._today < 0:
            return []
        by_subject: dict[Watched, list[FoundChange]] = {}
        for volume in self._volumes if "volume" in checks_run(self._spec) else ():
            span = self._span(volume, "volume")
            if volume.start <= span.finished and volume.cases_by(self._today) >= self._calendar.fewest:
                by_subject[volume.subject] = list(self._found(volume, span, self._spec.accepted))
        spans = {check: self._span(self._volumes[0], check) for check in CHECKS}
        for watch in self._others:  # a site's watch has no row of its own, unless it finds something
            span = spans[watch.subject.check]
            if watch.start <= (span.newest if watch.subject.check == "version" else span.finished):
                found = by_subject.setdefault(Watched(watch.subject.check, watch.subject.column), [])
                found += self._found(watch, span, self._spec.accepted)
        changed = [one for found in by_subject.values() for one in _distinct(found)]
        quiet = sorted((one for one in by_subject if not by_subject[one]), key=lambda one: CHECKS.index(one.check))
        in_turn = map(self._row, in_order(changed, self._spec.characteristics))
        return [*in_turn, *(_check(subject, verdict="met") for subject in quiet)]

    def _span(self, volume: Volume, check: CheckName) -> _Span:
        """The as-of day may be unfinished. So may the newest day of a feed, or a group, that lags within max_age."""
        data, today = self._spec.data, self._today
        newest = int(volume.newest[today])
        finished = (newest if data.max_age is not None and today - newest <= data.max_age else today) - 1
        due = today - (data.outcome_delay or 0) if check == "outcomes" else today
        return _Span(min(finished, due), due)

    def _found(self, watch: Watch, span: _Span, entries: Sequence[Accepted]) -> Iterator[FoundChange]:
        change = watch.open_change(span.finished, span.newest)
        if change is None:
            return
        reference = self._baseline and self._baseline.reference
        validated = self._calendar.day_of(reference.last_day) if reference and reference.last_day else -1
        if isinstance(watch, Volume) and change.raised <= validated < self._today:  # the model was validated after it
            yield from self._found(watch.afresh(change.since), span, entries)
            return
        last = span.newest if watch.subject.check == "version" else max(span.finished, change.raised)
        if not (account := watch.account(change, last)):
            return
        subject = replace(watch.subject, group=account.group or watch.subject.group)
        found = FoundChange(subject, change, account, is_of_all=watch.subject.group is None)
        covering = (entry for entry in entries if self._covers(entry, subject, watch, change))
        if not (entry := min(covering, key=lambda entry: entry.since, default=None)):
            yield found
            return
        # What is accepted becomes the usual, so that a further change still fails.
        afresh = watch.afresh(max(self._calendar.day_of(entry.since), change.since))
        later = list(self._found(afresh, span, [other for other in entries if other.since > entry.since]))
        yield from later or [replace(found, accepted=entry.reason)]

    def _covers(self, entry: Accepted, subject: Watched, watch: Watch, change: Change) -> bool:
        """Only the change that was going on at its date, or was the first to begin just after."""
        day, slack = self._calendar.day_of(entry.since), setting("checks")["slack"]
        groups = [(fold(column), fold(label)) for column, label in (entry.group or {}).items()]
        if entry.check != subject.check or (entry.column and fold(entry.column) != fold(subject.column or "")):
            return False
        if groups and (not subject.group or groups != [tuple(map(fold, subject.group))]):
            return False
        first = next((one for one in watch.changes if one is change or (one.ended or 0) > day), change)
        return first.since == change.since <= day + slack and day <= self._today + slack

    def _row(self, found: FoundChange) -> Check:
        account = found.account
        return _check(
            found.subject,
            verdict="not_met" if found.fails else "met",
            since=self._calendar.date_of(found.change.since),
            title=account.title,
            value=account.value,
            usual=account.usual,
            follows=found.follows,
            accepted=found.accepted,
            course=account.course,
            **explained(account.message),
        )


def _distinct(found: list[FoundChange]) -> list[FoundChange]:
    """Of one check and column: the change in all the cases stands for those in each site that began with it."""
    faults = [one for one in found if one.account.is_fault] or found
    if len(faults) < 2 or not faults[0].is_of_all:
        return faults
    whole, *sites = faults
    if len(sites) == 1 and sites[0].change.raised < whole.change.raised:  # it has been reported as that site's
        same = whole.change.since <= sites[0].change.raised + setting("checks")["slack"]
        return sites if same else faults
    later = [one for one in sites if one.change.since > whole.change.raised + setting("checks")["slack"]]
    return [whole, *later] if whole.accepted else [whole]


def _check(subject: Watched, **fields: Any) -> Check:
    return Check(check=subject.check, column=subject.column, group=subject.group and dict([subject.group]), **fields)
