"""Whether cases have stopped, fallen or doubled, against the same days of the week in the weeks before."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from evalreport.analysis.checks.course import rounded, volume_points
from evalreport.analysis.checks.scan import changes_in, deviance, last_best, running, with_its_end
from evalreport.analysis.checks.watch import Calendar, Change, ChangeReport, Watch, Watched
from evalreport.messages import Message
from evalreport.results.checks import Course
from evalreport.settings import setting
from evalreport.spec.names import MISSING_GROUP
from evalreport.stats.design import Codes, Mask
from evalreport.stats.table import Floats
from evalreport.value_class import value_class
from evalreport.wording import capitalised

_WEEK = 7
_ODD_DAYS = 3  # left out of the wobble: holidays and outages
_MEDIAN_VARIANCE = 1.5  # times a mean's
_LEAST_RATIO = 0.02
_LEAST_FOR_A_RISE = 0.25  # of the average day: a day that is usually empty has not doubled with its first cases
_DAYS_TO_END_A_RISE = 3  # since a doubled holiday looks usual
_SURELY_STOPPED = 10  # cases that were expected

STOPPED = Message("volume_stopped", "{who} has sent no {unit} since {since}; it usually sends {usual} a day.")
CHANGED = Message(
    "volume_changed",
    "{who} has sent {sent} since {since}; on those days of the week it usually sends {usual} a day.",
)


@value_class
class _Usual:
    """What the days before each day had led one to expect. Days in a change do not count."""

    by_weekday: Floats  # [day, that day's number modulo 7]; NaN where there is nothing to go by
    dispersion: Floats
    known_days: Codes

    def of(self, known_by: int, days: Codes) -> Floats:
        usual: Floats = self.by_weekday[known_by, days % _WEEK]
        return usual


class Volume(Watch):
    def __init__(self, subject: Watched, cases: Floats, whole: Floats, calendar: Calendar, first: int = 0) -> None:
        self.subject, self._cases, self._whole, self._calendar = subject, cases, whole, calendar
        self._rules = setting("checks")["volume"]
        self._first = max(first, int(cases.astype(bool).argmax())) + 1  # the first day may not be a whole one
        self.start = self._first + self._rules["fewest_days"]
        self._sums = running(cases)
        self._weeks: dict[int, Floats] = {}  # the usual week, by the day on which a change was raised
        self.newest = np.maximum.accumulate(np.where(cases > 0, np.arange(len(cases)), -1))

    def cases_by(self, day: int) -> float:
        return float(self._sums[day + 1])

    def account(self, change: Change, last: int) -> ChangeReport:
        calendar, group, week = self._calendar, self.subject.group, self._weeks[change.raised]
        usual, days = week[np.arange(last + 1) % _WEEK], slice(change.since, last + 1)
        cases, expected, silent_from = self._cases[days], usual[days], max(int(self.newest[last]) + 1, change.since)
        name = _name(*group) if group else None
        who = capitalised(name) if name else "The feed"
        is_shown = not 0 < cases.sum() < calendar.fewest
        if not cases.any() or usual[silent_from:].sum() >= _SURELY_STOPPED:
            title = f"No {calendar.unit} from {name or 'the feed'}"
            message = STOPPED.given(
                who=who, unit=calendar.unit, since=calendar.said(silent_from), usual=_n(week.mean())
            )
        else:
            title = f"{'More' if change.rising else 'Fewer'} {calendar.unit}{f' from {name}' if name else ''}"
            sent = f"{_n(cases.mean())} {calendar.unit} a day" if is_shown else f"hardly any {calendar.unit}"
            message = CHANGED.given(who=who, sent=sent, since=calendar.said(change.since), usual=_n(expected.mean()))
        label = f"{calendar.unit.capitalize()} a day{f' from {name}' if name else ''}"
        points = volume_points(calendar, self._cases, usual, change.since, last)
        before = slice(max(change.since - 4 * _WEEK, 0), change.since)
        share = self._cases[before].sum() / max(self._whole[before].sum(), 1)
        return ChangeReport(
            title,
            message,
            Course(label=label, unit="cases", usual_from="earlier_days", points=points),
            value=rounded(cases.mean()) if is_shown else None,
            usual=rounded(expected.mean()),
            reach=float(share * abs(cases.sum() / max(expected.sum(), 1) - 1)),
        )

    def _from(self, day: int) -> "Volume":
        return Volume(self.subject, self._cases, self._whole, self._calendar, day)

    def _scan(self) -> list[Change]:
        return changes_in(self.start, self._next_change) if self.start < len(self._cases) else []

    def _next_change(self, start: int, earliest: int, so_far: list[Change]) -> Change | None:
        counted = np.arange(len(self._cases)) >= self._first
        for change in so_far:
            counted[change.since : change.ended] = False
        usual = self._usual(counted)
        alarms = [alarm for window in self._rules["windows"] if (alarm := self._alarm(usual, window, start, earliest))]
        if not alarms:
            return None
        raised, _, first, rising = min(alarms)
        firsts = np.arange(max(start, raised - max(self._rules["windows"]) + 1), raised + 1)
        cases, expected = (running(daily[::-1])[:0:-1] for daily in (self._cases[firsts], usual.of(first, firsts)))
        since = int(firsts[last_best(np.where((cases > expected) == rising, deviance(cases, expected + 1e-3), 0))])
        known_by = since if np.isfinite(usual.by_weekday[since, 0]) else first
        week = self._weeks[raised] = usual.by_weekday[known_by]
        return self._ended(Change(since, raised, rising=rising), week, usual.dispersion[known_by])

    def _alarm(self, usual: _Usual, window: int, start: int, earliest: int) -> tuple[int, float, int, bool] | None:
        """The first such window to show a change: its last day, its strength negated, its first day, and if a rise."""
        rules, firsts = self._rules, np.arange(max(start, earliest - window + 1), len(self._cases) - window + 1)
        if not len(firsts):
            return None
        weeks, cases = usual.by_weekday[firsts], self._sums[firsts + window] - self._sums[firsts]
        each = np.sort(np.take_along_axis(weeks, (firsts[:, None] + np.arange(window)) % _WEEK, axis=1), axis=1)
        holidays = min(window, rules["holidays"])
        lowest = each[:, :-holidays].sum(axis=1) + holidays * weeks.min(axis=1)
        highest = np.maximum(each, _LEAST_FOR_A_RISE * weeks.mean(axis=1, keepdims=True)).sum(axis=1)
        rose = cases >= rules["rise"] * highest
        fell = cases < rules["fall" if window > holidays + 1 else "sudden_fall"] * lowest
        uncertainty = 1 + _MEDIAN_VARIANCE * max(window, _WEEK) / usual.known_days[firsts]
        z = np.sqrt(deviance(cases, np.where(rose, highest, lowest)) / (usual.dispersion[firsts] * uncertainty))
        alarming = (rose | fell) & (z >= rules["z"])
        at = int(alarming.argmax())
        return (int(firsts[at]) + window - 1, -z[at], int(firsts[at]), bool(rose[at])) if alarming[at] else None

    def _ended(self, change: Change, week: Floats, dispersion: float) -> Change:
        usual, after = week[np.arange(len(self._cases)) % _WEEK], change.raised + 1
        sums, bound = running(usual), self._rules["rise" if change.rising else "fall"]
        so_far = (self._sums[after:-1] - self._sums[change.since]) / np.maximum(sums[after:-1] - sums[change.since], 1)
        ratio = np.maximum(so_far, bound) if change.rising else np.clip(so_far, _LEAST_RATIO, bound)
        evidence = (usual[after:] * (ratio - 1) - self._cases[after:] * np.log(ratio)) / dispersion
        if change.rising:
            evidence = np.minimum(evidence, setting("checks")["recovery"] / (_DAYS_TO_END_A_RISE - 0.5))

        def is_large(first: int, last: int) -> bool:
            cases, expected = self._sums[last + 1] - self._sums[first], sums[last + 1] - sums[first]
            return bool(cases > bound * expected if change.rising else cases < bound * expected)

        return with_its_end(change, evidence, is_large)

    def _usual(self, counted: Mask) -> _Usual:
        """Each weekday's median. A feed whose cases mostly come outside that pattern, say monthly, has no usual."""
        memory, days = setting("checks")["memory"], np.arange(len(self._cases))
        medians = [_medians(self._cases, days[counted & (days % _WEEK == at)], memory // _WEEK) for at in range(_WEEK)]
        by_weekday = np.stack(medians, axis=1)
        past, known = _latest(days[counted], len(days), memory)
        cases = np.where(past >= 0, self._cases[past], 0)
        fitted = np.where(past >= 0, np.take_along_axis(by_weekday, past % _WEEK, axis=1), 0)
        misfit = np.sort((cases - fitted) ** 2 / np.maximum(fitted, 1), axis=1)[:, :-_ODD_DAYS].sum(axis=1)
        least = 1 + setting("checks")["least_wobble"] ** 2 * by_weekday.mean(axis=1)
        dispersion = np.maximum(misfit / np.maximum(known - _WEEK - _ODD_DAYS, 1), least)
        is_regular = (known >= self._rules["fewest_days"]) & (2 * fitted.sum(axis=1) > cases.sum(axis=1))
        return _Usual(np.where(is_regular[:, None], by_weekday, np.nan), dispersion, np.maximum(known, 1))


def _latest(among: Codes, days: int, most: int) -> tuple[Codes, Codes]:
    """For each day: the last few of these days before it, with -1 where there are fewer; and how many there are."""
    before = np.searchsorted(among, np.arange(days))
    return sliding_window_view(np.append(np.full(most, -1), among), most)[before], np.minimum(before, most)


def _medians(cases: Floats, among: Codes, most: int) -> Floats:
    past, known = _latest(among, len(cases), most)
    ordered, rows = np.sort(np.where(past >= 0, cases[past], np.nan), axis=1), np.arange(len(cases))
    medians: Floats = (ordered[rows, np.maximum(known - 1, 0) // 2] + ordered[rows, known // 2]) / 2
    return medians


def _name(column: str, label: str) -> str:
    """`South` reads by itself, and `F` or `3` does not."""
    if label == MISSING_GROUP:
        return f"the group with no {column}"
    return label if label.istitle() and len(label) > 2 else f"{column} “{label}”"


def _n(cases: float) -> str:
    return f"{cases:,.0f}" if cases >= 3 else f"{cases:.2g}"
