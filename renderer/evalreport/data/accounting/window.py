"""Which days a run covers."""

from datetime import date

import numpy as np
from numpy.typing import NDArray

from evalreport.data.accounting.ledger import Account
from evalreport.data.casting.cells import Mask
from evalreport.errors import DataError
from evalreport.messages import Message
from evalreport.spec.model import Data
from evalreport.wording import counted

Dates = NDArray[np.datetime64]

OUTSIDE_WINDOW = Message("outside_window", "outside the window")
AFTER_AS_OF = Message("after_as_of", "after the as-of date")
NOT_YET_DUE = Message("not_yet_due", "outcome not yet due")


def days_kept(data: Data, as_of: date) -> tuple[date | None, date | None]:
    """The first and last day that a run looks at, due or not. None is no bound."""
    if data.last is None:
        return None, None if data.outcome_delay is None else as_of
    return _before(last_due(data, as_of), data.last - 1), as_of


def last_due(data: Data, as_of: date) -> date:
    """The last day whose outcomes are in."""
    return _before(as_of, data.outcome_delay or 0)


def _before(day: date, days: int) -> date:
    return date.fromordinal(max(1, day.toordinal() - days))


def apply_window(data: Data, as_of: date, days: Dates, account: Account, name: str) -> Mask:
    """Excludes the rows outside the window, and returns those whose outcome is not yet due."""
    today = np.datetime64(as_of, "D")
    dated = days[account.kept & ~np.isnat(days)]
    if len(dated) and dated.min() > today:
        raise DataError(
            f"{name}: every row is dated after the as-of date, {today}: they run from {dated.min()} to {dated.max()}. "
            "Check --as-of, and data.date_format.",
            note="Every row is dated after this night.",
        )
    check_age(dated, as_of, data.max_age, name, "row")
    first, last = days_kept(data, as_of)
    if last is None:
        return np.zeros(len(days), bool)
    if first is not None:
        account.exclude(days < np.datetime64(first), OUTSIDE_WINDOW)
    account.exclude(days > today, AFTER_AS_OF)
    due = np.datetime64(last_due(data, as_of))
    if len(dated) and not (account.kept & (days <= due)).any():
        window = f"from {first} to {due}" if first else f"up to {due}"
        raise DataError(
            f"{name} has no rows in the window {window}: its rows run from {dated.min()} to {dated.max()}. "
            "Check that the feed is running, and check --as-of, data.last and data.outcome_delay.",
            note=f"There are no rows in the window {window}.",
        )
    return days > due


def check_age(dated: Dates, as_of: date, max_age: int | None, name: str, row: str) -> None:
    """A row dated in the future must not hide a feed that has stopped."""
    if max_age is None or not len(dated):
        return
    today = np.datetime64(as_of, "D")
    past = dated[dated <= today]
    if not len(past):
        raise DataError(f"{name}: every {row} is dated after the as-of date, {today}. Check --as-of.")
    age = int((today - past.max()).astype(int))
    if age > max_age:
        raise DataError(
            f"{name}: the newest {row} is dated {past.max()}, {counted(age, 'day')} before {today}, and data.max_age "
            f"allows {counted(max_age, 'day')}. Check that the feed is running.",
            note=f"The feed is stale: its newest {row} is {counted(age, 'day')} old, and the spec allows {max_age:,}.",
        )
