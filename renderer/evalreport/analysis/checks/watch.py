"""One thing that is watched, and the changes in it. Days are numbered from the feed's first."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache, cached_property

from evalreport.messages import Message
from evalreport.results.checks import Course
from evalreport.spec.sections.checks import CheckName
from evalreport.value_class import value_class


@value_class
class Change:
    since: int
    raised: int  # the day whose rows made it certain
    split: int = 0  # which of the watch's series shows it best
    rising: bool = True
    is_early: bool = False  # the days before `raised` nearly showed it, so that day need not be finished
    ended: int | None = None  # the first day that was as usual again
    cleared: int | None = None  # the day whose rows made that certain


@value_class
class Watched:
    check: CheckName
    column: str | None = None
    group: tuple[str, str] | None = None  # a column and a label


@value_class
class ChangeReport:
    """A change up to some night."""

    title: str
    message: Message
    course: Course
    value: float | None
    usual: float | None
    reach: float  # the share of all the cases that it has moved
    group: tuple[str, str] | None = None  # to which it is confined, though all the cases show it
    is_fault: bool = True


@value_class
class Calendar:
    first: date
    unit: str  # what a case is called
    fewest: int  # the cases that make sure of min_group_size people

    def date_of(self, day: int) -> date:
        return self.first + timedelta(day)

    def day_of(self, when: date) -> int:
        return (when - self.first).days

    def said(self, day: int) -> str:
        when = self.date_of(day)
        return f"{when.day} {when:%B %Y}"


class Watch(ABC):
    subject: Watched
    start: int  # the first day that has something to be compared with

    @cached_property
    def changes(self) -> list[Change]:
        return self._scan()

    @cached_property
    def afresh(self) -> Callable[[int], "Watch"]:
        """The same watch, for which the days from one on are the usual."""
        return cache(self._from)

    def open_change(self, finished: int, newest: int) -> Change | None:
        """`finished` is the last day whose rows are all there."""
        for change in reversed(self.changes):
            if change.raised <= finished or (change.is_early and change.raised == finished + 1 <= newest):
                return change if change.cleared is None or change.cleared > finished else None
        return None

    @abstractmethod
    def account(self, change: Change, last: int) -> ChangeReport | None:
        """None if there is, after all, nothing to say."""

    @abstractmethod
    def _scan(self) -> list[Change]: ...

    @abstractmethod
    def _from(self, day: int) -> "Watch": ...
