"""How the main model's outputs are spread, and how far that has moved from a baseline's."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import reduce
from math import inf

import numpy as np

from evalreport.analysis.figures import MAIN, Found
from evalreport.analysis.grid import roundest
from evalreport.analysis.sample import Sample, joined, sample_of, sign
from evalreport.analysis.setting import Setting
from evalreport.analysis.tables import tables_of
from evalreport.data.cases import Cases
from evalreport.results.models import Baseline, ScoreBins
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key
from evalreport.stats.figure import NO_ANSWERS, Figure, undefined
from evalreport.stats.ranking import Ranking
from evalreport.stats.stability import population_stability
from evalreport.stats.table import Floats

_DECILES = [tenth / 10 for tenth in range(1, 10)]
_MOST_GRADES = 30


def score_bins(sample: Sample, setting: Setting, edges: tuple[float, ...] | None = None) -> ScoreBins | None:
    """The main model's outputs by predicted class, or between edges: its own deciles, unless others are given."""
    if not setting.spec.model.gives_scores:
        masses = tables_of(sample.as_drawn, setting, [MAIN]).confusion(MAIN).sum(axis=1)
        return ScoreBins(classes=setting.classes, shares=(masses / masses.sum()).tolist()) if masses.any() else None
    ranking, turn = sample.ranking(MAIN).as_drawn, sign(setting.spec.model)
    if not len(ranking.distinct):
        return None
    cuts = _own_edges(ranking) if edges is None else np.sort(turn * np.array(edges))
    flagged = ranking.flagged_at(np.nextafter(cuts, inf))
    above = (ranking.tp[flagged] + ranking.fp[flagged]) / (ranking.positives + ranking.negatives)
    shares = np.abs(np.diff(above, prepend=1, append=0))
    return ScoreBins(edges=(turn * cuts[::turn] + 0.0).tolist(), shares=shares[::turn].tolist())


def _own_edges(ranking: Ranking) -> Floats:
    """Deciles, or each of a few grades. A score tied across deciles is kept from those below, so a fall shows."""
    deciles, repeats = np.unique(ranking.quantiles(_DECILES), return_counts=True)
    edges = ranking.distinct if len(ranking.distinct) <= _MOST_GRADES else deciles
    edges = np.union1d([_rounded_up(ranking, edge) for edge in edges], np.nextafter(deciles[repeats > 1], -inf))
    return edges[edges > -inf]


def _rounded_up(ranking: Ranking, score: float) -> float:
    """To four digits, or as many as keep it below the next score, so that an edge is not one case's own."""
    [place] = ranking.flagged_at(np.array([score]))
    above = ranking.distinct[place - 2] if place > 1 else inf
    return -roundest(-above, -float(score), digits=4)


def with_any_truth(spec: Spec, cases: Cases, sample: Sample, *, since: date | None = None) -> Sample:
    """The rows whose outputs are watched, from that day on: with an outcome, with none, or with one not yet due."""
    parts = [(replace(sample, left_out=None) if cases.left_out else sample, cases.columns)]
    if cases.left_out and sample.left_out:
        parts.append((replace(sample.left_out, truth=np.maximum(sample.left_out.truth, 0)), cases.left_out.columns))
    if waiting := cases.not_yet_due:
        parts.append((sample_of(spec, np.zeros(waiting.size, np.int8), waiting), waiting))
    recent = (
        part if since is None or columns.day is None else part.take(columns.day >= np.datetime64(since))
        for part, columns in parts
    )
    return reduce(joined, recent)


def stability(sample: Sample, setting: Setting, baseline: Baseline | None) -> Iterator[Found]:
    if baseline is None:
        return
    then = baseline.score_bins
    now = then and score_bins(sample, setting, then.edges)
    if not (then and now):
        yield Found(MAIN, "psi", undefined(NO_ANSWERS))
        return
    by_bin = [_by_bin(now), _by_bin(then)]
    shares, reference = (np.array([side.get(name, 0.0) for name in by_bin[0] | by_bin[1]]) for side in by_bin)
    value = population_stability(shares, sample.design.cases(), reference, baseline.analysed)
    yield Found(MAIN, "psi", Figure(value, method="none"))


def _by_bin(bins: ScoreBins) -> dict[str | int, float]:
    return {class_key(bins.classes[index]) if bins.classes else index: share for index, share in enumerate(bins.shares)}
