"""Sending a night's news to each address, and keeping what could not be sent for the next run."""

from datetime import date, timedelta

from evalreport.documents.index.nights import Night, Run, run_of
from evalreport.errors import EnvironmentFailure
from evalreport.job.notify.addresses import addresses_of
from evalreport.job.notify.news import Known, News, news_of
from evalreport.job.notify.sending import send
from evalreport.job.request import Job
from evalreport.output.destination import Destination
from evalreport.output.publish import Published
from evalreport.output.receipt import HiddenRecord
from evalreport.output.staging import explained_failures, replace_files, sole_writer
from evalreport.progress import step
from evalreport.results import Results

_MOST_KEPT = 10  # for one address
_ANY_TIME_ZONE = timedelta(days=1)


class _Ledger(HiddenRecord):
    """A hidden file beside the reports. It knows an address only by its position. Without one, any failure is news."""

    known: Known = Known()
    unsent: tuple[tuple[News, ...], ...] = ()  # for each address, the oldest first

    def owed(self, addresses: int) -> list[tuple[News, ...]]:
        """If addresses have come or gone, their positions say nothing, so each is owed the most that any was."""
        if len(self.unsent) == addresses:
            return list(self.unsent)
        return [max(self.unsent, key=len, default=())] * addresses


def tell_of_run(
    job: Job, destination: Destination, results: Results, published: Published
) -> EnvironmentFailure | None:
    files = (path.name for path in published.written if path != destination.index)
    run = run_of(results, name=destination.name, files=files)
    # Untitled specs go by their names, as when they are refused: a report's own default may be the same for them all.
    return tell(job, destination, run.model_copy(update={"title": job.spec.title or run.name}))


def tell(job: Job, destination: Destination, night: Night) -> EnvironmentFailure | None:
    """Returns what went wrong, since a message that was not sent must not hide the night's own status."""
    if not (addresses := addresses_of(job)):
        return None
    try:
        with explained_failures(destination.root), sole_writer(destination.root):
            problems = _tell(addresses, destination, night)
    except EnvironmentFailure as failure:
        return EnvironmentFailure(
            f"{job.loaded.locate('notify')}: notify: no record of messages can be kept. {failure}"
        )
    if not problems:
        return None
    return EnvironmentFailure(
        f"{job.loaded.locate('notify')}: notify: {' '.join(problems)} The message is tried again at the next run."
    )


def _tell(addresses: list[str], destination: Destination, night: Night) -> list[str]:
    path = destination.root / f".{destination.name}.told"
    ledger = _Ledger.read(path)
    known, owed = ledger.known, ledger.owed(len(addresses))

    def keep() -> None:
        replace_files(destination.root, {path: _Ledger(known=known, unsent=tuple(owed)).model_dump_json().encode()}, ())

    # Making up an old night is no news. But a date that was mistyped far ahead must not silence the nights before it.
    if not night.as_of < known.as_of <= date.today() + _ANY_TIME_ZONE:
        news, known = news_of(night, known, _where(destination, night))
        owed = [(*earlier, news)[-_MOST_KEPT:] if news else earlier for earlier in owed]
    keep()  # first, so that a run that is killed while it sends loses nothing
    problems = []
    for position, address in enumerate(addresses):
        if owed[position]:
            with step("Sending a message"):
                problem = send(address, _as_one(owed[position]))
            if problem:
                problems.append(f"Address {position + 1} {problem}")
            else:
                owed[position] = ()
                keep()
    return problems


def _where(destination: Destination, night: Night) -> str:
    if not isinstance(night, Run) or not night.files:
        return ""
    return f"Report: {(destination.folder / night.links[0][0]).relative_to(destination.root).as_posix()}"


def _as_one(owed: tuple[News, ...]) -> News:
    *earlier, latest = owed
    if not earlier:
        return latest
    bodies = [latest.body, "Earlier, and not sent at the time:", *(news.body for news in reversed(earlier))]
    return latest.model_copy(update={"body": "\n\n".join(bodies)})
