"""What `render` and `check` print when they succeed."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from evalreport.cli.terminal import aligned, say, wrapped
from evalreport.data.cases import POSITIVE
from evalreport.documents import numbers
from evalreport.documents.night_words import changes_of, checks_conclusion, whole_conclusion
from evalreport.documents.overview import Line, criterion_line, figure_lines, worst_criteria
from evalreport.documents.words import Words
from evalreport.job.evaluation import Evaluation
from evalreport.job.rendering import Rendering
from evalreport.job.request import Job
from evalreport.results import Results
from evalreport.results.data import Joined, Rows
from evalreport.results.models import ModelSummary
from evalreport.results.verdicts import Caution, Judgement
from evalreport.wording import counted, listed

_MOST_LISTED = 12
_THRESHOLD_SOURCES = {
    "spec": "",
    "evaluation_data": ", searched on this data",
    "tuning_file": ", from the tuning file",
    "baseline": ", from the baseline",
}


def show_rendering(rendering: Rendering) -> None:
    """For someone at a terminal."""
    for finding, results in rendering.results.evaluations.items():
        _show_results(results, finding)
    _show_checks(rendering.results)
    for line in rendering.published.lines:
        say(line)
    say()


def _show_results(results: Results, finding: str | None) -> None:
    words = Words(results)
    say(f"{finding}: {words.title}" if finding else words.title, bold=True)
    say(f"{_rows(results)}; {words.level} intervals")
    say()
    say("\n".join(aligned(figure_lines(results))))
    if criteria := _criteria(results):
        say()
        say(words.conclusion, bold=True)
        table = aligned([(line.note, line.name, line.figure) for _, line in criteria])
        for (judgement, _), row in zip(criteria, table, strict=True):
            say(row, verdict=judgement.verdict)
            if judgement.reason:
                say(wrapped(f"    {judgement.reason}"))
        if len(results.acceptance) > len(criteria):
            say(f"  and {len(results.acceptance) - len(criteria):,} more, none worse")
    say()
    for warning in _warnings(results):
        say(wrapped(warning, hanging=2))
    if results.warnings:
        say()


def _show_checks(results: Results) -> None:
    if results.checks:
        say(checks_conclusion(results), bold=True)
        for change in changes_of(results):
            say(wrapped(f"  {change.line}"), verdict="not_met" if change.failed else None)
        say()


def log_rendering(job: Job, rendering: Rendering) -> None:
    """For a log: each line stands alone, and starts with its spec."""
    evaluations = rendering.results.evaluations.items()
    lines = [f"{finding}: {line}" if finding else line for finding, own in evaluations for line in _logged(own)]
    for line in (*lines, *(change.line for change in changes_of(rendering.results)), *rendering.published.lines):
        say(f"{job.loaded.path}: {' '.join(line.splitlines())}")


def _logged(results: Results) -> list[str]:
    lines = [f"{_rows(results)}, as of {results.provenance.as_of}. {whole_conclusion(results)}".strip()]
    unmet = [(judgement, criterion_line(judgement)) for judgement in results.acceptance if judgement.verdict != "met"]
    lines += [f"{line.note}: {line.name}: {line.figure}. {judgement.reason or ''}".strip() for judgement, line in unmet]
    return lines + _warnings(results)


def show_check(job: Job, evaluation: Evaluation, targets: Sequence[Path]) -> None:
    reading = [("Data", evaluation.source.name), *evaluation.source.reading]
    facts = [("Join", _matches(join)) for join in evaluation.results.rows.joins]
    for finding, results in evaluation.results.evaluations.items():
        facts += [("", ""), ("Finding", finding)] if finding else []
        facts += _to_be_analysed(results)
        facts += [("Warning", _in_full(warning)) for warning in results.warnings]
    facts += [("Check", change.line) for change in changes_of(evaluation.results)]
    facts += [("Would write", str(target)) for target in targets]
    say(f"{job.loaded.path}: the spec and its data are valid.", bold=True)
    say("\n".join([*aligned(reading), "", *aligned(facts)]))


def _to_be_analysed(results: Results) -> Iterator[tuple[str, str]]:
    data, spec = results.data, results.spec
    yield from _steps(results.rows)
    yield "Rows", _analysed(results)
    sizes = [f"{label} ({size:,})" for label, size in zip(data.classes, data.class_counts, strict=False)]
    yield "Classes", listed(sizes or data.classes, _MOST_LISTED)
    if spec.positive_class:
        yield "Positive class", data.classes[POSITIVE]
    if results.follow_up:
        yield "Lost to follow-up", f"{results.follow_up.lost:,}"
    if data.clusters:
        yield "Clusters", f"{data.clusters:,}"
    if period := Words(results).period:
        yield "Dates", period
    yield from (("Comparator" if position else "Model", _model(model)) for position, model in enumerate(results.models))
    yield "Metrics", ", ".join(spec.metrics)
    for subgroup in results.subgroups:
        yield "Subgroups", f"{' by '.join(subgroup.columns)} ({len(subgroup.groups):,})"
    if spec.acceptance:
        yield "Criteria", str(len(spec.acceptance))


def _matches(join: Joined) -> str:
    key = f"on {listed(join.on)}" if join.on else "by position"
    ours = f"{counted(join.matched, 'row')} matched, and {join.unmatched:,} did not"
    return f"{join.name}, {key}: {ours}; {join.unused:,} of its {join.rows:,} went unused"


def _steps(rows: Rows) -> Iterator[tuple[str, str]]:
    kept = rows.read
    for exclusion in rows.exclusions:
        kept -= exclusion.cases
        yield "Excluded", f"{exclusion.reason}: {exclusion.cases:,}, which leaves {kept:,}"
    if truths := rows.consensus:
        yield (
            "Readers",
            (
                f"{truths.agreed:,} agreed, {truths.by_majority:,} by majority, {truths.adjudicated:,} adjudicated, "
                f"{truths.tied:,} tied and {truths.unread:,} unread"
            ),
        )


def _rows(results: Results) -> str:
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in results.rows.excluded.items())
    return _analysed(results) + (f" (excluded: {reasons})" if reasons else "")


def _analysed(results: Results) -> str:
    return f"{results.rows.analysed:,} of {results.rows.read:,} {results.spec.output.unit} analysed"


def _model(model: ModelSummary) -> str:
    if model.threshold is None:
        return f"{model.name} ({model.kind})"
    value = "flags nobody" if model.threshold.value is None else f"at {numbers.threshold(model.threshold.value)}"
    rule = f"{model.threshold.rule.replace('_', ' ')}{_THRESHOLD_SOURCES[model.threshold.source]}"
    return f"{model.name} ({model.kind}) {value} ({rule})"


def _criteria(results: Results) -> list[tuple[Judgement, Line]]:
    return [(judgement, criterion_line(judgement)) for judgement in worst_criteria(results, _MOST_LISTED)]


def _warnings(results: Results) -> list[str]:
    return [f"Warning: {_in_full(warning)}" for warning in results.warnings]


def _in_full(warning: Caution) -> str:
    return f"{warning.title}. {warning.message}"
