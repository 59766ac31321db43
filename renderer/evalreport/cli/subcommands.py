"""The subcommands and their options. Each imports what it needs, so that --help is quick."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from evalreport.cli import terminal
from evalreport.cli.status import exit_with, explained
from evalreport.version import VERSION

_EXIT_STATUSES = """\b
Exit statuses:
  0  written, and every criterion is met
  1  the environment failed, or verify found a difference
  2  the spec, data or command line is wrong; nothing was written
  3  written; a criterion is not met, or a check has failed
  4  written; a criterion is inconclusive. Or verify could not confirm everything"""

app = typer.Typer(
    help="Model-evaluation reports from a YAML spec. Start with: evalreport init DATA",
    epilog=_EXIT_STATUSES,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Specs = Annotated[list[Path], typer.Argument(metavar="SPEC...", help="YAML specs.", readable=False)]
Data = Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Read this in place of the spec's data.")]
AsOf = Annotated[str | None, typer.Option(metavar="DATE", help="The report's date, as 2027-01-31. Default: today.")]
Nights = Annotated[
    str | None,
    typer.Option(metavar="DATE", help="The report's date, as 2027-01-31; or FROM..TO, to replay. Default: today."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace files that are not as evalreport wrote them.")]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print only errors, and faults in a PDF.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        terminal.say(f"evalreport {VERSION}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


@app.command(epilog=_EXIT_STATUSES)
def render(
    context: typer.Context,
    specs: Specs,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: out/ beside the spec.")] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="json,html,pdf,docx,md", help="Default: the spec's, or the first three."),
    ] = None,
    data: Data = None,
    as_of: Nights = None,
    force: Force = False,
    quiet: Quiet = False,
) -> None:
    """Compute the figures and write the reports."""

    def run() -> int:
        from evalreport.cli.batch import Options, render_all
        from evalreport.cli.workers import Workers

        with closing(context.ensure_object(Workers)) as workers:
            return render_all(specs, Options.read(data, as_of, out, formats, force=force, quiet=quiet), workers)

    exit_with(explained(run))


@app.command()
def init(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="A file of predictions, and any to join.")],
    out: Annotated[
        Path | None, typer.Option(metavar="SPEC", help="Default: the first DATA's name, ending in .yaml.")
    ] = None,
) -> None:
    """Write a commented starter spec from data files."""
    from evalreport.cli.commands import write_starter

    exit_with(explained(lambda: write_starter(data, out)))


@app.command()
def plan(
    spec: Annotated[Path, typer.Argument(metavar="SPEC", help="A YAML spec, with a `plan`.", readable=False)],
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: out/ beside the spec.")] = None,
    formats: Annotated[
        list[str] | None,
        typer.Option("--format", metavar="html,pdf,docx,md", help="Of the document. Default: the spec's."),
    ] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="The protocol's date. Default: today.")] = None,
    force: Force = False,
) -> None:
    """Find the cases that a study needs, and write its protocol."""
    from evalreport.cli.plan import plan_study

    exit_with(explained(lambda: plan_study(spec, out, formats, as_of, force)))


@app.command()
def check(specs: Specs, data: Data = None, as_of: AsOf = None, force: Force = False, quiet: Quiet = False) -> None:
    """Validate specs and their data, and write nothing."""
    from evalreport.cli.batch import Options, check_all

    exit_with(explained(lambda: check_all(specs, Options.read(data, as_of, force=force, quiet=quiet))))


@app.command()
def verify(
    report: Annotated[Path, typer.Argument(metavar="REPORT", help="A validation PDF or a results file.")],
    data: Annotated[list[Path], typer.Option(metavar="FILE", help="The report's data: once for each file.")],
    logo: Annotated[Path | None, typer.Option(metavar="FILE", help="The report's logo, to check its pages.")] = None,
) -> None:
    """Recompute a report's figures, and compare."""
    from evalreport.cli.commands import verify_report

    exit_with(explained(lambda: verify_report(report, data, logo)))


@app.command()
def metrics() -> None:
    """List the metrics, with their formulas and intervals."""
    from evalreport.cli.commands import list_metrics

    exit_with(explained(list_metrics))


@app.command()
def schema() -> None:
    """Print the spec's JSON Schema, for an editor."""
    from evalreport.cli.commands import print_schema

    exit_with(explained(print_schema))


@app.command()
def selftest(
    pdf: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the record as a PDF.")] = None,
    force: Force = False,
) -> None:
    """Check this installation against published answers."""
    from evalreport.cli.commands import run_selftest

    exit_with(explained(lambda: run_selftest(pdf, force)))
