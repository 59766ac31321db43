"""Room for deep calls.

CPython keeps its frames in blocks of 16 KB, which it takes from the system and gives back as the calls go deeper and
return. Where a busy loop lies at a block's edge, as some of WeasyPrint's do, that can be a fifth of the time.
"""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


def with_room(work: Callable[[], T]) -> T:
    return work()


# A frame of just over half a megabyte gets a block of a whole one, and the calls under it have the rest.
with_room.__code__ = with_room.__code__.replace(co_stacksize=2**16)
