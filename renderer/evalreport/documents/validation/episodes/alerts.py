"""How early the alerts come, and how many there are: at the reported threshold, and at others."""

from math import log

from evalreport.documents import numbers
from evalreport.documents.episodes import BEDS, AlertSetting, highest_rate_shown, on_a_ward, settings
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Column, Plot, Row, Table, in_pairs, sentences, small, strong
from evalreport.documents.validation.episodes.words import a_day, hours, rules, summary_of
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.tables import overall_table
from evalreport.documents.validation.threshold_words import in_a_legend
from evalreport.plots import episodes as plots
from evalreport.plots.chart import Key
from evalreport.stats.episodes.metrics import METRICS

_WORKLOADS = (0.25, 0.5, 0.75, 1.5, 2, 4)  # times the reported one
_CLOSE = 0.12  # of the thresholds within about this share of a workload, the roundest is taken


def alerts(evidence: Evidence) -> list[Block | None]:
    summary, unit = summary_of(evidence), evidence.words.unit
    counted = (
        f"There were {numbers.count(summary.alerts)} alerts in {numbers.count(round(summary.days, 1))} days, and "
        f"{numbers.count(summary.timely_alerts)} of them came in time to find an event. The intervals take {unit}, "
        "not scores, as their units."
    )
    return [
        sentences(*rules(evidence), *_misses(evidence)),
        overall_table(evidence, "Figures of the alerts", [Subject(metric.name) for metric in METRICS], counted),
        *in_pairs([_lead_times(evidence), _workload(evidence)]),
        _other_thresholds(evidence),
    ]


def _misses(evidence: Evidence) -> list[str]:
    summary, said = summary_of(evidence), []
    if untimely := summary.flagged_out_of_span:
        said.append(f"Of the events that were missed, {numbers.count(untimely)} had an alert too early or too late.")
    if unscored := summary.out_of_reach:
        verb = "event has no score in time, so is" if unscored == 1 else "events have no score in time, so are"
        said.append(f"{numbers.count(unscored)} {verb} missed at every threshold.")
    return said


def _lead_times(evidence: Evidence) -> Plot | None:
    if not (leads := summary_of(evidence).lead_times):
        return None
    early, median, late = leads.quartiles
    spread = f"The middle half had from {hours(early).split()[0]} to {hours(late)} of notice."
    chart = plots.lead_times(leads.edges, leads.events, median, evidence.colours).titled(
        f"The lead times of the events found. {spread}",
        "Share of the events found",
        "Hours from the first flagging score to the onset",
        [Key(f"Median: {hours(median)}", evidence.colours.warm, "dashed")],
    )
    return Plot("Lead times", f"{spread} Missed events have no lead time, and are not shown.", [chart])


def _workload(evidence: Evidence) -> Plot | None:
    every, threshold = settings(evidence.results), evidence.model.threshold
    if not (every and threshold):
        return None
    point = evidence.value("alerts_per_100_days") or 0, evidence.value("sensitivity") or 0
    rates, found = [one.rate for one in every], [one.sensitivity for one in every]
    chart = plots.workload(rates, found, point, highest_rate_shown(evidence.results), evidence.colours).titled(
        "Sensitivity against alerts per 100 days, over the thresholds.",
        "Events found (sensitivity)",
        "Alerts per 100 days",
        [Key(in_a_legend(evidence, threshold.value), evidence.colours.warm, "dot")],
    )
    caption = "Each point on it is one threshold. Where it flattens, more alerts find few more events."
    return Plot("Sensitivity against workload", caption, [chart])


def _other_thresholds(evidence: Evidence) -> Table | None:
    every, threshold = [one for one in settings(evidence.results) if one.rate], evidence.model.threshold
    reported = next((one for one in every if threshold and one.threshold == threshold.value), None)
    if not every:
        return None
    middle = reported.rate if reported else highest_rate_shown(evidence.results) / max(_WORKLOADS)
    chosen = {one.rate: one for one in (_roundest_near(every, middle * factor) for factor in _WORKLOADS)}
    chosen |= {reported.rate: reported} if reported else {}
    if len(chosen) < 2:
        return None
    heads = "Sensitivity", "Lead time in hours", "Alerts per 100 days", f"A day, on {BEDS} beds", "Per case found"
    columns = [Column("Threshold"), *(Column(head, role="number") for head in heads)]
    rows = [_row(evidence, chosen[rate], is_reported=chosen[rate] is reported) for rate in sorted(chosen)]
    caption = "These have no intervals. A threshold picked here is fitted to this data: test it on new data."
    return Table("Alerts at other thresholds", columns, rows, caption)


def _roundest_near(every: list[AlertSetting], rate: float) -> AlertSetting:
    distances = {one: abs(log(one.rate / rate)) for one in every}
    near_enough = max(min(distances.values()), _CLOSE)
    close = (one for one in every if distances[one] <= near_enough)
    return min(close, key=lambda one: (len(numbers.exact(one.threshold).strip("0")), distances[one]))


def _row(evidence: Evidence, one: AlertSetting, *, is_reported: bool) -> Row:
    at = evidence.spec.model.word_at(one.threshold) or numbers.exact(one.threshold)
    figures = [
        numbers.percent(one.sensitivity),
        numbers.value(one.lead_time, "lead_time"),
        numbers.value(one.rate, "alerts_per_100_days"),
        a_day(on_a_ward(one.rate)),
        numbers.value(one.per_case_found, "alerts_per_case_found"),
    ]
    return Row([[strong(at), " ", small("reported")], *map(strong, figures)] if is_reported else [at, *figures])
