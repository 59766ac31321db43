"""Evaluating a job, making its files in memory, and only then writing them."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from evalreport.documents.catalogue import files_of
from evalreport.documents.pdf import Delegate, here
from evalreport.errors import EnvironmentFailure, SpecError
from evalreport.job.evaluation import evaluate_job
from evalreport.job.notify.addresses import check_addresses
from evalreport.job.notify.refusal import refusal_told
from evalreport.job.request import Job
from evalreport.output.destination import Destination
from evalreport.output.publish import Published, publish
from evalreport.progress import step
from evalreport.results import Results
from evalreport.results_file import to_json
from evalreport.spec.paths import resolve
from evalreport.value_class import value_class

Documents = Callable[[], dict[str, bytes]]  # gives them by file name

_LAYING_OUT = "Laying out the documents"


@value_class
class Rendering:
    results: Results
    published: Published
    pdf_failure: EnvironmentFailure | None = None  # why only the other formats were written
    unsent: EnvironmentFailure | None = None  # why a message of `notify` was not sent


def destination_of(job: Job) -> Destination:
    loaded, output = job.loaded, job.spec.output
    return Destination(
        root=job.out or resolve(output.dir, loaded.folder),
        name=loaded.name,
        archive_date=job.as_of if output.archive else None,
        owner=None if job.out else loaded.path,
        inputs=tuple(job.inputs),
        force=job.force,
        style=output,
        spec_folder=loaded.folder,
        defers_index=job.replay_from is not None,
    )


def targets_of(job: Job) -> list[Path]:
    """The files that it will write, apart from an archive's index."""
    destination = destination_of(job)
    names = list(files_of(destination.name, job.spec.output.documents, job.formats))
    return [destination.folder / name for name in names + [destination.results_name] * ("json" in job.formats)]


def check_targets(job: Job) -> None:
    """Refuse, before any work is done, what would be refused when the files are ready."""
    targets = targets_of(job)
    if not targets:
        raise SpecError(f"{job.loaded.locate('output', 'documents')}: nothing would be written. Name a document.")
    destination_of(job).check(targets)


def render_job(job: Job) -> Rendering:
    return begin_rendering(job)()


def begin_rendering(
    job: Job, delegate: Delegate = here, meanwhile: AbstractContextManager[None] | None = None
) -> Callable[[], Rendering]:
    """Do all but typesetting and writing, and return what finishes the job.

    `delegate` may begin the typesetting elsewhere, and `meanwhile` lasts for the evaluation.
    """
    check_addresses(job)
    with refusal_told(job):
        check_targets(job)
        with meanwhile or nullcontext():
            results = evaluate_job(job).results
        documents = _begin_documents(job, results, delegate)

    def finish() -> Rendering:
        with refusal_told(job):
            rendering = _finish(job, results, documents)
        return _told(job, rendering)

    return finish


def render_results(job: Job, results: Results) -> Rendering:
    """Write them, and tell nobody."""
    return _finish(job, results, _begin_documents(job, results))


def _told(job: Job, rendering: Rendering) -> Rendering:
    if not job.loaded.spec.notify:
        return rendering
    from evalreport.job.notify.telling import tell_of_run

    return replace(rendering, unsent=tell_of_run(job, destination_of(job), rendering.results, rendering.published))


def _begin_documents(job: Job, results: Results, delegate: Delegate = here) -> Documents:
    if not job.has_pages:
        return dict
    with step(_LAYING_OUT):
        from evalreport.documents.build import begin_documents

        return begin_documents(results, job.loaded.name, job.formats, job.loaded.folder, job.spec.output, delegate)


def _finish(job: Job, results: Results, documents: Documents) -> Rendering:
    results_file = to_json(results).encode()
    try:
        with step(_LAYING_OUT):
            files = documents()
    except EnvironmentFailure as failure:
        others = replace(job, formats=tuple(format_ for format_ in job.formats if format_ != "pdf"))
        if others.formats in ((), job.formats):
            raise
        pdf_failure = EnvironmentFailure(f"Only the other formats were written. {failure}")
        return replace(_finish(others, results, _begin_documents(others, results)), pdf_failure=pdf_failure)
    with step("Writing the files"):
        destination = destination_of(job)
        if "json" in job.formats:
            files[destination.results_name] = results_file
        return Rendering(results, publish(destination, files, results, sha256(results_file).hexdigest()))
