"""`plan`: the cases that a study needs, and its protocol."""

from pathlib import Path

from evalreport.cli.progress_line import progress_line
from evalreport.cli.terminal import aligned, say, wrapped
from evalreport.documents.protocol.size import sizes
from evalreport.documents.protocol_words import conclusion
from evalreport.job.planning import plan_job
from evalreport.job.request import job_for
from evalreport.progress import watched_by


def plan_study(spec: Path, out: Path | None, formats: list[str] | None, as_of: str | None, force: bool) -> int:
    job = job_for(spec, as_of=as_of, out=out, formats=formats or None, force=force, reads_data=False)
    with watched_by(progress_line):
        planning = plan_job(job)
    protocol = planning.agreed.protocol
    say(wrapped(conclusion(protocol)), bold=True)
    say("\n".join(aligned([(f"{cases:,}", f"for {aim}") for aim, cases in sizes(protocol)])))
    say()
    for line in planning.published.lines:
        say(line)
    say(f"SHA-256 of {planning.agreed.name}: {planning.agreed.sha256}")
    say(wrapped("Sign the document, and keep that file. When the data is in, name it in the spec as `protocol`."))
    return 0
