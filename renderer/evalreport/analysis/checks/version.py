"""Whether the model is the version that was validated."""

from collections.abc import Collection

import numpy as np

from evalreport.analysis.checks.course import percent, rounded, share_points
from evalreport.analysis.checks.watch import Calendar, Change, ChangeReport, Watch, Watched
from evalreport.data.characteristics.records import Stream
from evalreport.messages import Message
from evalreport.results.characteristics import OTHER_LEVELS
from evalreport.results.checks import Course, UsualFrom
from evalreport.settings import setting
from evalreport.spec.names import fold
from evalreport.stats.table import Floats
from evalreport.wording import listed

_MOST_VERSIONS = 200
_MOST_NAMED = 3
_REFERENCES: dict[UsualFrom, str] = {
    "baseline": "the baseline",
    "first_weeks": "the first four weeks",
    "earlier_days": "the days up to the accepted change",
}

OTHER_VERSION = Message(
    "other_version", "Since {since}, {share} of the {unit} have come from {now}, where {reference} had version {then}."
)


class Versions:
    """The cases of each day from each version. A few with none are no version, but a day's majority is one."""

    def __init__(self, cases: Floats, names: list[str]) -> None:
        self.cases, self.names = cases, names

    @classmethod
    def in_column(cls, stream: Stream, days: int) -> "Versions":
        codes, names = stream.values.levels(stream.entries.cases)
        names = [*names[: min(_MOST_VERSIONS, len(names) - 1)], OTHER_LEVELS, ""]
        codes = np.where(codes < 0, len(names) - 1, np.minimum(codes, len(names) - 2))
        keys = stream.entries.day.astype(np.int64) * len(names) + codes
        cases = np.bincount(keys, stream.entries.cases, days * len(names)).reshape(days, -1).astype(float)
        cases[:, -1] *= 2 * cases[:, -1] > cases.sum(axis=1)
        return cls(cases, names)

    def seen(self, first: int, days: int, fewest: int = 1) -> list[str]:
        totals = self.cases[first : first + days].sum(axis=0)
        return [name for name, cases in zip(self.names, totals, strict=True) if cases >= max(fewest, 1) and name]


class Version(Watch):
    subject = Watched("version")

    def __init__(
        self, versions: Versions, known: Collection[str], calendar: Calendar, start: int, origin: UsualFrom
    ) -> None:
        self._versions, self._known, self._calendar = versions, known, calendar
        self.start, self._origin = start, origin
        self._is_other = np.array([_key(name) not in set(map(_key, known)) for name in versions.names])
        self._others, self._cases = versions.cases[:, self._is_other].sum(axis=1), versions.cases.sum(axis=1)

    def open_change(self, finished: int, newest: int) -> Change | None:
        """One row is enough, so its day need not be finished. The end of a change must wait for a finished day."""
        raised = [change for change in self.changes if change.raised <= newest]
        return raised[-1] if raised and (raised[-1].cleared is None or raised[-1].cleared > finished) else None

    def account(self, change: Change, last: int) -> ChangeReport:
        calendar, days = self._calendar, slice(change.since, last + 1)
        totals = self._versions.cases[days].sum(axis=0) * self._is_other
        # A column of identifiers, named by mistake, must not be printed.
        names = [self._versions.names[at] for at in np.argsort(-totals, kind="stable") if totals[at] >= calendar.fewest]
        named = [name for name in names if name not in ("", OTHER_LEVELS)]
        unnamed = "no stated version" if names == [""] else "another version"
        now = f"version {listed(named, _MOST_NAMED)}" if named else unnamed
        cases = self._cases[days].sum()
        share = float(totals.sum() / cases) if cases >= calendar.fewest else None
        message = OTHER_VERSION.given(
            since=calendar.said(change.since),
            share="some" if share is None else "all" if share == 1 else percent(share),
            unit=calendar.unit,
            now=now,
            reference=_REFERENCES[self._origin],
            then=listed(self._known, _MOST_NAMED),
        )
        course = Course(
            label=f"Share of {calendar.unit} from another version",
            unit="share",
            usual_from=self._origin,
            points=share_points(calendar, (self._others, self._cases, 0 * self._cases), change.since, last),
        )
        title = f"The model is now {now}" if named and share == 1 else "The model’s version has changed"
        return ChangeReport(title, message, course, share and rounded(share), 0, share or 0)

    def _from(self, day: int) -> "Version":
        """Those that had come by the accepted day are known, and no later one is."""
        first = next((change.since for change in reversed(self.changes) if change.since <= day), day)
        known = dict.fromkeys([*self._known, *self._versions.seen(first, day - first + 1)])
        return Version(self._versions, list(known), self._calendar, day + 1, "earlier_days")

    def _scan(self) -> list[Change]:
        with_cases = np.flatnonzero(self._cases)
        found: list[Change] = []
        ended = None
        for day in with_cases[with_cases >= self.start].tolist():
            is_open = found and found[-1].cleared is None
            if self._others[day] and not is_open:
                is_back = ended is not None and day - ended < setting("checks")["version"]["gap"]
                found.append(Change(found[-1].since if is_back else day, day))
            elif is_open and not self._others[day]:
                ended = day
                found[-1] = Change(found[-1].since, found[-1].raised, ended=day, cleared=day)
        return found


def _key(version: str) -> str:
    """A spreadsheet holds version 2.0 as 2."""
    return fold(version).removesuffix(".0")
