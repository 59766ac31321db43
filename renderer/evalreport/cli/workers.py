"""Typesetting PDFs in other processes, while the command reads, computes and writes. A worker sees only pages.

Not `multiprocessing`: its workers start later, and print a traceback if Ctrl-C comes as they start.
"""

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from evalreport.cli import process
from evalreport.frames import with_room

T = TypeVar("T")
U = TypeVar("U")

_MOST_WORKERS = 4
# WeasyPrint 70 loses about 0.7 MB of native memory with each PDF, which only ending the process gives back.
LAYOUTS_IN_A_LIFE = 20


class Workers:
    """With no workers, or where one cannot be started, fails or is killed, the command does the work itself."""

    def __init__(self, count: int = 0) -> None:
        self.count = count
        self._in_turn: deque[_Worker] = deque()
        self._to_close = ExitStack()

    def expect(self, specs: int) -> None:
        """Allow as many as would save time or memory."""
        cores = process.usable_cores()
        can_overlap = cores > 1 and (specs > 1 or "weasyprint" not in sys.modules)
        self.count = min(cores, specs, _MOST_WORKERS) if can_overlap or specs > LAYOUTS_IN_A_LIFE else 0

    def prepare(self) -> None:
        """Start one more, if there is room, so that it has loaded its libraries by the time that there is a page."""
        if len(self._in_turn) < self.count:
            with suppress(OSError, RuntimeError):  # no more processes, or no more threads
                worker = _Worker(self._scratch)
                self._to_close.callback(worker.end)
                self._in_turn.appendleft(worker)

    def dismiss_unused(self) -> None:
        """They would take a core from the reading."""
        while self._in_turn and not self._in_turn[0].given:
            self._in_turn.popleft().kill()

    def start(self, work: Callable[[Callable[[], U]], T], supply: Callable[[], U]) -> Callable[[], T]:
        """Gives what waits for its outcome. `supply` runs here meanwhile, and the work asks for what it gave."""
        if not self._in_turn:
            self.prepare()
        if worker := self._in_turn.popleft() if self._in_turn else None:
            worker.begin(work)
        supplied = supply()
        unaided = partial(work, lambda: supplied)
        if not worker:
            return unaided
        outcome = worker.finish(supplied)
        if worker.given < LAYOUTS_IN_A_LIFE:
            self._in_turn.append(worker)
        else:
            outcome.add_done_callback(lambda _: worker.kill())
        return partial(_collect, outcome, unaided)

    def close(self) -> None:
        self._to_close.close()

    @cached_property
    def _scratch(self) -> Path:
        """For WeasyPrint's copies of the fonts, which a worker that is killed cannot remove."""
        from evalreport.data.scratch import scratch_folder

        return self._to_close.enter_context(scratch_folder())


@contextmanager
def workers_for(arguments: Sequence[str]) -> Iterator[Workers]:
    """One starts before the command line is parsed, if it seems to ask for a PDF. A wrong guess costs only time."""
    options = " ".join(arguments[1:]).lower()
    with closing(Workers()) as workers:
        if list(arguments[:1]) == ["render"] and ("--format" not in options or "pdf" in options):
            workers.expect(1)
            workers.prepare()
        yield workers


class _Worker:
    def __init__(self, scratch: Path) -> None:
        self.given = 0
        self._courier = ThreadPoolExecutor(1)
        self._courier.submit(int)  # starts its thread, or fails, now
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": str(scratch)},
        )

    def begin(self, work: object) -> None:
        self.given += 1
        self._courier.submit(self._send, work)

    def finish(self, supplied: object) -> Future[Any]:
        return self._courier.submit(self._exchange, supplied)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                pipe.close()

    def end(self) -> None:
        self.kill()
        self._courier.shutdown(cancel_futures=True)

    def _send(self, message: object) -> None:
        pickle.dump(message, self._process.stdin)
        self._process.stdin.flush()

    def _exchange(self, message: object) -> Any:
        self._send(message)
        return pickle.load(self._process.stdout)


def _collect(outcome: Future[T], work: Callable[[], T]) -> T:
    """A fault in the work ends its worker, and is raised when it is met again here."""
    return work() if outcome.exception() else outcome.result()


def _serve() -> None:
    """Until the command kills it, or ends and so closes its pipes."""
    process.set_up()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # libraries print
    from evalreport.cli import worker_caches
    from evalreport.documents.pdf import warm_up

    worker_caches.install()
    warm_up()
    gc.freeze()
    while True:
        work, supplied = pickle.load(sys.stdin.buffer), cache(partial(pickle.load, sys.stdin.buffer))
        outcome = work(supplied)
        supplied()  # or one that was not asked for would pass for the next work
        pickle.dump(outcome, answers)
        answers.flush()
        gc.collect()


if __name__ == "__main__":
    with_room(_serve)
