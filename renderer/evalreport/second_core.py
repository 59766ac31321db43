"""Passes over many rows, two at a time. NumPy makes them without the interpreter's lock, so threads are enough."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from threading import Semaphore, Thread
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

MANY_ROWS = 100_000  # with fewer, threads spend longer waiting for the lock than they save
_AT_ONCE = 2  # each holds its own arrays, so more would cost memory
_spare_cores = Semaphore(_AT_ONCE - 1)  # the caller has one already


def beside(work: Callable[[], T], rows: int) -> Callable[[], T]:
    """Starts the work as soon as a core is free, if it has many rows, and returns what gives its outcome."""
    if rows < MANY_ROWS:
        return work
    outcome: Future[T] = Future()

    def run() -> None:
        with _spare_cores:
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

    try:  # the context holds NumPy's `errstate`; and Ctrl-C does not wait for a daemon
        Thread(target=copy_context().run, args=(run,), daemon=True).start()
    except RuntimeError:  # no more threads
        return work
    return partial(_waited_for, outcome)


def _waited_for(outcome: Future[T]) -> T:
    """Whoever waits lends their core, so work that starts more work keeps two busy, and never more."""
    if not outcome.done():
        _spare_cores.release()
        outcome.exception()
        _spare_cores.acquire()
    return outcome.result()


def in_order(work: Callable[[U], T], items: Iterable[U], rows: int) -> Iterator[T]:
    """As `map`, where each item has about so many rows."""
    begun: deque[Callable[[], T]] = deque()
    for item in items:
        begun.append(beside(partial(work, item), rows))
        if len(begun) == _AT_ONCE:
            yield begun.popleft()()
    while begun:
        yield begun.popleft()()
