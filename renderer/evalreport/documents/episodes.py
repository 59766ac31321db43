"""What the report, the brief and the explorer all take from a study of episodes."""

from typing import NamedTuple

from evalreport.results import Results
from evalreport.results.estimates import value_of

BEDS = 30  # in the ward that workloads are put in terms of
_BEYOND_THE_REPORTED = 4  # times its alerts: further out, a plot would show only what nobody would choose


class AlertSetting(NamedTuple):
    threshold: float
    sensitivity: float
    rate: float  # alerts per 100 days
    per_case_found: float | None
    lead_time: float | None


def on_a_ward(rate: float) -> float:
    """Alerts a day, from those per 100 days."""
    return rate * BEDS / 100


def too_late(results: Results) -> int:
    """The episodes that were left out because their onset came before any score."""
    return sum(each.cases for each in results.rows.exclusions if each.cause.code == "no_score_before_onset")


def settings(results: Results) -> list[AlertSetting]:
    """At each threshold of the sweep, the strictest first. None, without events or days."""
    episodes, sweep = results.episodes, results.curves[0].sweep if results.curves else None
    if not (episodes and episodes.workload and episodes.days and sweep and sweep.positives):
        return []
    columns = sweep.thresholds, sweep.tp, episodes.workload.alerts, episodes.workload.lead_time
    found = [
        AlertSetting(threshold, tp / sweep.positives, 100 * alerts / episodes.days, alerts / tp if tp else None, lead)
        for threshold, tp, alerts, lead in zip(*columns, strict=True)
    ]
    return found[::-1] if results.spec.model.direction == "higher" else found


def highest_rate_shown(results: Results) -> float:
    """Far enough to take in the reported setting, and most of the events that any threshold finds."""
    every = settings(results)
    most_found = next(one.rate for one in every if one.sensitivity >= 0.9 * every[-1].sensitivity)
    reported = value_of(results.find("alerts_per_100_days")) or 0
    return min(max(_BEYOND_THE_REPORTED * reported, most_found), every[-1].rate) or 1
