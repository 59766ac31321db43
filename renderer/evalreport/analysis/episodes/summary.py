"""The main model's alerts over all the episodes: how early they come, at other thresholds, and by chance."""

from typing import Any

import numpy as np

from evalreport.analysis.curves import series, stops_of, sweep_thresholds
from evalreport.analysis.episodes.alerting import alerting
from evalreport.analysis.figures import MAIN
from evalreport.analysis.groups.census import people_in
from evalreport.analysis.sample import sign
from evalreport.analysis.setting import at_precision
from evalreport.analysis.study import Study
from evalreport.data.cases import POSITIVE
from evalreport.results.curves import Curve
from evalreport.results.episodes import EpisodeSummary, LeadTimes, Shuffled, Workload
from evalreport.stats.design import Codes
from evalreport.stats.episodes.chance import area_under, shuffled_roc
from evalreport.stats.episodes.figures import Alerting, weighted_quantile
from evalreport.stats.episodes.sweep import alerts_at, lead_times_at
from evalreport.stats.episodes.timeline import NEVER, Scores
from evalreport.stats.round_numbers import round_steps
from evalreport.stats.table import Floats

_MOST_BINS = 16
_HOURS_IN_A_BIN = (0.25, 0.5, 1, 2, 3, 4, 6, 12, 24)
_POINTS = 100


def episode_summary(study: Study) -> dict[str, Any]:
    sample, rows = study.sample, study.sample.answered_rows(MAIN)
    output, episodes = sample.outputs[MAIN], alerting(sample, study.setting, MAIN)
    assert output.track and study.cases.episodes
    scores, design, sums = output.track.scores, episodes.design, episodes.sums
    masses = np.zeros(len(scores.timeline.sizes))
    masses[output.track.episodes[rows]] = design.weigh(np.ones(design.rows))
    people = np.arange(len(masses))
    if design.cluster is not None:
        people[output.track.episodes[rows]] = design.cluster
    enough_found = episodes.found.any() and people_in(design.take(episodes.found)) >= study.spec.min_group_size
    positive, ranking = sample.truth[rows] == POSITIVE, sample.ranking(MAIN)
    summary = EpisodeSummary(
        account=study.cases.episodes,
        out_of_reach=design.cases(output.values[rows] == NEVER),
        flagged_out_of_span=design.cases(positive & ~episodes.found & (sums.alerts > 0)),
        alerts=design.total(sums.alerts),
        timely_alerts=design.total(sums.timely),
        days=design.total(sums.days),
        lead_times=_lead_times(episodes) if enough_found else None,
        workload=_workload(study, scores, masses, people) if len(ranking.within_reach.distinct) else None,
        shuffled=None if ranking.missing_class else _shuffled(scores, masses),
    )
    return {"episodes": summary}


def _lead_times(episodes: Alerting) -> LeadTimes:
    leads, masses = episodes.leads_in_order()
    width = next((hours for hours in _HOURS_IN_A_BIN if hours * _MOST_BINS >= leads[-1]), None)
    if width:
        edges = width * np.arange(np.ceil(leads[-1] / width) + 1)
    else:
        edges = 24 * round_steps(0, leads[-1] / 24, _MOST_BINS, whole=True)
    return LeadTimes(
        edges=edges.tolist(),
        events=np.histogram(leads, edges, weights=masses)[0].tolist(),
        quartiles=tuple(weighted_quantile(leads, masses, share) for share in (0.25, 0.5, 0.75)),
    )


def _workload(study: Study, scores: Scores, masses: Floats, people: Codes) -> Workload:
    turn = sign(study.spec.model)
    thresholds = sweep_thresholds(stops_of(study.sample, study.setting, MAIN), study.sample, study.setting)
    cuts = at_precision(thresholds, study.sample.outputs[MAIN].single_precision)
    leads = lead_times_at(scores, masses, people, cuts, study.spec.min_group_size)
    return Workload(alerts=alerts_at(scores, masses, cuts)[::turn].tolist(), lead_time=leads[::turn])


def _shuffled(scores: Scores, masses: Floats) -> Shuffled:
    x, y = shuffled_roc(scores, masses)
    shown = np.unique(np.searchsorted(x + y, np.linspace(0, 2, _POINTS)).clip(max=len(x) - 1))
    return Shuffled(auroc=area_under(x, y), roc=Curve(x=series(x[shown]), y=series(y[shown])))
