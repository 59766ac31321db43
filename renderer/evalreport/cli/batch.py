"""`render` and `check`: each spec in turn, whatever became of the one before."""

import gc
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Self

from evalreport.cli import process, shell, terminal
from evalreport.cli.progress_line import progress_line
from evalreport.cli.status import FAILED, OF_VERDICT, explained, gravest
from evalreport.cli.workers import Workers
from evalreport.documents.html.preload import loading_for
from evalreport.errors import InputError
from evalreport.job.request import Job, job_for, read_formats, read_nights
from evalreport.output.claims import Claims
from evalreport.progress import watched_by
from evalreport.value_class import value_class

if TYPE_CHECKING:
    from evalreport.job.rendering import Rendering


@value_class
class Options:
    data: Path | None
    as_of: str | None
    out: Path | None
    formats: tuple[str, ...] | None
    force: bool
    quiet: bool

    @classmethod
    def read(
        cls,
        data: list[Path] | None,
        as_of: str | None,
        out: Path | None = None,
        formats: list[str] | None = None,
        *,
        force: bool,
        quiet: bool,
    ) -> Self:
        if data and len(data) > 1:
            raise InputError(
                "--data was given more than once, and it replaces only `data.path`. Name the parts of one table with a "
                "pattern in quotes, and files to join under `data.join`."
            )
        if as_of is not None:
            read_nights(as_of)  # so that a mistake is reported once, not for each spec
        return cls(data[0] if data else None, as_of, out, read_formats(formats) if formats else None, force, quiet)

    def job(self, spec: Path) -> Job:
        return job_for(spec, data=self.data, as_of=self.as_of, out=self.out, formats=self.formats, force=self.force)


def render_all(specs: Sequence[Path], options: Options, workers: Workers) -> int:
    specs = _specs_meant(specs, options.data)
    workers.expect(len(specs))
    with _progress(options):
        queue = _Queue(options, workers)
        for spec in specs:
            queue.statuses.append(explained(partial(queue.begin, spec), str(spec)))
            queue.finish(leaving=2 * workers.count)
            if len(specs) > 1:
                gc.collect()  # pages and figures hold cycles
        process.give_back_freed_memory()
        queue.finish(leaving=0)
    return gravest(queue.statuses)


def check_all(specs: Sequence[Path], options: Options) -> int:
    specs, claims = _specs_meant(specs, options.data), Claims()
    with _progress(options):
        return gravest([explained(partial(_check, spec, options, claims), str(spec)) for spec in specs])


class _Queue:
    """Specs that have been evaluated, and are written in their order as their documents become ready."""

    def __init__(self, options: Options, workers: Workers) -> None:
        self.statuses: list[int] = []
        self._options, self._workers = options, workers
        self._claims = Claims()
        self._waiting: deque[tuple[Job, Callable[[], Rendering]]] = deque()

    def begin(self, spec: Path) -> int:
        job = self._options.job(spec)
        if "pdf" in job.formats and not job.replay_from:
            self._workers.prepare()
        else:
            self._workers.dismiss_unused()
        from evalreport.job.rendering import begin_rendering, targets_of  # slow to load, and a bad spec needs none

        if self._claims.include_any(job.inputs):  # such as a baseline that an earlier spec writes
            self.finish(leaving=0)
        self._claims.add(spec, targets_of(job))
        if job.replay_from:
            from evalreport.cli.replay import replay_aloud

            self.finish(leaving=0)
            return _status_of(replay_aloud(job, quiet=self._options.quiet))
        # With a PDF, matplotlib loads while the page is laid out.
        loading = loading_for(job.spec.output.documents, plots="pdf" not in job.formats)
        meanwhile = loading if {"html", "pdf"} & set(job.formats) else None
        self._waiting.append((job, begin_rendering(job, self._workers.start, meanwhile)))
        return 0

    def finish(self, *, leaving: int) -> None:
        while len(self._waiting) > leaving:
            job, finish = self._waiting.popleft()
            self.statuses.append(explained(partial(self._finish, job, finish), str(job.loaded.path)))

    def _finish(self, job: Job, finish: Callable[[], "Rendering"]) -> int:
        from evalreport.cli import summary

        rendering = finish()
        if not self._options.quiet:
            if terminal.is_watched():
                summary.show_rendering(rendering)
            else:
                summary.log_rendering(job, rendering)
        return _status_of(rendering)


def _status_of(rendering: "Rendering") -> int:
    """A message that was not sent must not hide the status that it was to tell of."""
    if rendering.unsent:
        terminal.complain(str(rendering.unsent))
    if rendering.pdf_failure:
        raise rendering.pdf_failure
    return OF_VERDICT[rendering.results.verdict] or (FAILED if rendering.unsent else 0)


def _check(spec: Path, options: Options, claims: Claims) -> int:
    from evalreport.cli import summary
    from evalreport.documents.build import check_output
    from evalreport.job.evaluation import evaluate_job
    from evalreport.job.notify.addresses import check_addresses
    from evalreport.job.rendering import check_targets, targets_of

    job = options.job(spec)
    claims.add(spec, targets_of(job))
    check_targets(job)
    check_addresses(job)
    check_output(job.spec.output, job.loaded.folder)
    evaluation = evaluate_job(job)
    if not options.quiet:
        summary.show_check(job, evaluation, targets_of(job))
    return 0


def _specs_meant(typed: Sequence[Path], data: Path | None) -> list[Path]:
    specs = [spec for pattern in typed for spec in shell.matches(pattern)]
    if data and data.suffix not in ("", ".json") and (more := [spec for spec in specs if spec.suffix == data.suffix]):
        raise InputError(
            f"{more[0]}: this looks like more data, not a spec, and --data took only {data}. "
            f'Put a pattern in quotes: --data "{data.with_stem("*")}".'
        )
    return list({spec.absolute(): spec for spec in specs}.values())


def _progress(options: Options) -> AbstractContextManager[None]:
    return nullcontext() if options.quiet else watched_by(progress_line)
