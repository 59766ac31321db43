"""Planning a job's study, and writing its protocol."""

from dataclasses import replace

from evalreport.analysis.planning.problems import problems_in
from evalreport.analysis.planning.protocol import protocol_of
from evalreport.documents.build import check_output
from evalreport.documents.protocol.files import protocol_files
from evalreport.errors import SpecError
from evalreport.job.evaluation import given_beforehand, refuse_a_range
from evalreport.job.rendering import destination_of
from evalreport.job.request import Job
from evalreport.output.destination import Destination
from evalreport.output.publish import Published, publish
from evalreport.progress import step
from evalreport.results.protocol import AgreedProtocol, Protocol
from evalreport.spec.problems import Mistake, spec_error
from evalreport.spec.public import public_spec
from evalreport.value_class import value_class


@value_class
class Planning:
    agreed: AgreedProtocol
    published: Published


def plan_job(job: Job) -> Planning:
    refuse_a_range(job)
    folder, output = job.loaded.folder, job.spec.output
    destination = _destination(job)
    _check_targets(job, destination)
    check_output(output, folder)
    agreed = AgreedProtocol(name=destination.results_name, text=_protocol(job).text)
    with step("Laying out the protocol"):
        pages = protocol_files(agreed, job.formats, output, folder)
    files = {f"{destination.name}.{format_}": content for format_, content in pages.items()}
    files[agreed.name] = agreed.text.encode()
    return Planning(agreed, publish(destination, files, None, agreed.sha256))


def _destination(job: Job) -> Destination:
    """It has a name, and so a receipt, of its own: a report never takes these files for its stale ones."""
    return replace(destination_of(job), name=f"{job.loaded.name}-protocol", archive_date=None)


def _check_targets(job: Job, destination: Destination) -> None:
    file = destination.folder / destination.results_name
    if job.spec.protocol and destination.is_input(file):
        raise SpecError(
            f"{job.loaded.locate('protocol')}: protocol: the study is held to {file}, so that is left as it is. "
            "To plan another study, write it to another folder, or copy the spec under a new name."
        )
    destination.check([file.with_suffix(f".{format_}") for format_ in ("json", *job.formats)])


def _protocol(job: Job) -> Protocol:
    spec, tree = public_spec(job.spec), job.loaded.tree
    if problems := list(problems_in(spec)):
        raise spec_error(Mistake(tree.find(problem.keys)[0], problem.keys, problem.message) for problem in problems)
    given = given_beforehand(job)
    with step("Finding the number of cases"):
        try:
            return protocol_of(spec, given, job.as_of)
        except SpecError as error:
            raise SpecError(f"{job.loaded.locate('acceptance')}: acceptance: {error}") from None
