"""The trend within the data, and the drift from a baseline."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from evalreport.documents import numbers
from evalreport.documents.subject import Subject, subject_of
from evalreport.documents.tree import Block, Column, Heading, Plot, Row, Table, sentences
from evalreport.documents.validation.comparisons import differences, sides
from evalreport.documents.validation.evidence import Evidence, defined, evidence_for
from evalreport.documents.validation.groups import fewest
from evalreport.documents.words import spelt
from evalreport.plots import series
from evalreport.plots.chart import Key
from evalreport.plots.series import with_baseline
from evalreport.results.estimates import Estimate
from evalreport.results.groups import Period
from evalreport.results.models import Baseline
from evalreport.spec.names import BASELINE
from evalreport.stats.registry import METRICS
from evalreport.wording import listed, plural

_MOST_PANELS = 8
_MOST_ROWS = 31
_MOST_COLUMNS = 4
_MOST_SPANS = 4

Scopes = Sequence[Mapping[Subject, Estimate]]


def over_time(evidence: Evidence) -> list[Block]:
    baseline = evidence.results.given.baseline
    drift = _drift(evidence, baseline) if baseline else []
    trend = _trend(evidence) if evidence.results.periods else []
    if drift and trend:
        return [Heading("Drift from the baseline"), *drift, Heading("Trend"), *trend]
    return drift or trend


def _drift(evidence: Evidence, baseline: Baseline) -> list[Block]:
    finding, psi = sides(evidence, BASELINE), evidence.said("psi")
    opening = sentences(
        f"The baseline is {baseline.name}, a report of {numbers.day(baseline.as_of)} on "
        f"{numbers.count(baseline.analysed)} {evidence.words.unit}.",
        finding,
        psi and f"The population stability index of the model’s outputs is {psi}; 0 is no movement.",
        "The two samples are taken to be independent.",
    )
    earlier = {subject_of(estimate): estimate for estimate in baseline.estimates}
    table = differences(evidence, BASELINE, earlier, "Change from the baseline", ("Now", "Baseline", "Change"))
    return [opening, table] if table else [opening]


def _trend(evidence: Evidence) -> list[Block]:
    periods, step = evidence.results.periods, evidence.spec.trend
    scopes = [evidence.scope(period=period.start) for period in periods]
    available = {subject for scope in scopes for subject, estimate in scope.items() if estimate.value is not None}
    warning_signs = [Subject(name) for name in ("alert_rate", "psi", "prevalence") if Subject(name) in available]
    chosen = [subject for subject in evidence.chosen(available) if subject not in warning_signs]
    chosen.sort(key=lambda subject: subject.metric not in ("sensitivity", "specificity", "ppv", "auroc"))
    subjects = [*warning_signs, *chosen][: _MOST_PANELS - 1]
    waiting = sum(period.size - period.due for period in periods)
    steps = len(_steps(periods))
    opening = sentences(
        f"The data spans {spelt(steps)} {plural(str(step), steps)}.",
        _joining(evidence),
        f"Each {step} uses the overall threshold." if evidence.model.threshold else None,
        _incomplete(evidence),
        f"The outcomes of {numbers.count(waiting)} of the newest {evidence.words.unit} are not yet due. They count "
        "only in the volume and in the figures that need no outcome, which give the earliest warning."
        if waiting
        else None,
    )
    blocks: list[Block] = [opening, _panels(evidence, subjects, scopes, bool(waiting))]
    if len(periods) <= _MOST_ROWS:
        early = [each for each in warning_signs if each.metric == "psi" or (waiting and each.metric == "alert_rate")]
        tabled = list(dict.fromkeys([*chosen[: _MOST_COLUMNS - len(early)], *early, *warning_signs]))
        blocks.append(_table(evidence, tabled[:_MOST_COLUMNS], scopes))
    return blocks


def _steps(periods: Sequence[Period]) -> list[date]:
    return [start for period in periods for start in (period.start, *period.includes)]


def _joining(evidence: Evidence) -> str | None:
    joined, step = [period for period in evidence.results.periods if period.includes], evidence.spec.trend
    if not joined:
        return None
    spans = listed((_span(period, step) for period in joined), _MOST_SPANS)
    return f"So that no figure rests on, or gives away, fewer than {fewest(evidence)}, some are joined: {spans}."


def _span(period: Period, step: str | None) -> str:
    if not period.includes:
        return _tick(period.start, step, with_year=True)
    first, last = period.start, period.includes[-1] + timedelta(days=6 if step == "week" else 0)
    return f"{_tick(first, step, with_year=first.year != last.year)} to {_tick(last, step, with_year=True)}"


def _incomplete(evidence: Evidence) -> str | None:
    data, step = evidence.results.data, evidence.spec.trend
    if step == "day" or not data.first_day or not data.last_day:
        return None
    periods, after = evidence.results.periods, data.last_day + timedelta(days=1)
    ends_whole = after > _steps(periods)[-1] and (after.day == 1 if step == "month" else after.weekday() == 0)
    ends = [end for end, whole in (("first", data.first_day <= periods[0].start), ("last", ends_whole)) if not whole]
    return f"The {' and the '.join(ends)} {step} may be incomplete." if ends else None


def _panels(evidence: Evidence, subjects: Sequence[Subject], scopes: Scopes, waiting: bool) -> Plot:
    periods, colours, words = evidence.results.periods, evidence.colours, evidence.words
    starts = _steps(periods)
    long = starts[0].year != starts[-1].year
    every = -(-len(starts) // (3 if long else 6))
    ticks = [(x, _tick(starts[x], evidence.spec.trend, long)) for x in range(0, len(starts), every)]
    shared = [(period, len(period.includes) + 1) for period in periods for _ in (period.start, *period.includes)]
    sizes = [period.size / steps for period, steps in shared]
    volumes = series.volumes(sizes, [period.due / steps for period, steps in shared], ticks, colours)
    alt = f"From {numbers.count(min(sizes))} to {numbers.count(max(sizes))} {words.unit} a {evidence.spec.trend}."
    keys = [Key("Outcome due", colours.grey, "box"), Key("Not yet due", colours.warm_soft, "box")] if waiting else []
    panels = [volumes.titled(alt, f"Number of {words.unit}", legend=keys)]
    baseline = evidence.results.given.baseline
    earlier = {subject_of(estimate): estimate.value for estimate in baseline.estimates} if baseline else {}
    for subject in subjects:
        row = [
            scope.get(subject) if at == len(period.includes) // 2 else None
            for period, scope in zip(periods, scopes, strict=True)
            for at in range(len(period.includes) + 1)
        ]
        overall = evidence.scope().get(subject)
        values = [estimate.value for estimate in row if estimate and estimate.value is not None]
        lowest, highest = (numbers.value(end(values), subject.metric) for end in (min, max))
        chart = series.estimates(row, METRICS[subject.metric], overall.value if overall else None, ticks, colours)
        chart = with_baseline(chart, earlier.get(subject), METRICS[subject.metric], colours)
        panels.append(chart.titled(f"{subject.label} runs from {lowest} to {highest}.", subject.label))
    caption = (
        f"Each figure has its {words.level} interval, and the dashed line is the overall figure. The scales differ."
    )
    if any(earlier.get(subject) is not None for subject in subjects):
        caption += " The dotted line is the baseline."
    if len(starts) > len(periods):
        caption += (
            f" Joined {evidence.spec.trend}s share their {words.unit} evenly, and have one figure at their middle."
        )
    if any(subject not in scope or scope[subject].value is None for scope in scopes for subject in subjects):
        caption += f" A figure is left out for a {evidence.spec.trend} in which it does not exist."
    return Plot(f"Trend by {evidence.spec.trend}", caption, panels, across=2, names=evidence_for(*subjects))


def _tick(start: date, step: str | None, with_year: bool) -> str:
    if step == "month":
        return f"{start:%b %Y}" if with_year else f"{start:%b}"
    return f"{start.day} {start:%b %Y}" if with_year else f"{start.day} {start:%b}"


def _table(evidence: Evidence, subjects: Sequence[Subject], scopes: Scopes) -> Table:
    step = evidence.spec.trend
    sizes = ("Size", "Due") if any(period.due < period.size for period in evidence.results.periods) else ("Size",)
    rows = [
        Row(
            [
                _span(period, step),
                *map(numbers.count, (period.size, period.due)[: len(sizes)]),
                *(evidence.cell(scope.get(subject)) or _absent(period) for subject in subjects),
            ]
        )
        for period, scope in zip(evidence.results.periods, scopes, strict=True)
    ]
    columns = [
        Column({"week": "Week from", "month": "Month"}.get(step or "", "Day")),
        *(Column(head, 6.5, "number") for head in sizes[:-1]),
        Column(sizes[-1], 8, "number"),
    ]
    columns += [Column(defined(subject), 18.2) for subject in subjects]
    return Table(f"Figures by {step}", columns, rows, f"With {evidence.words.level} intervals.", dense=True, wide=True)


def _absent(period: Period) -> str:
    return f"{numbers.DASH} {'too few' if period.due else 'not yet due' if period.size else 'no cases'}"
