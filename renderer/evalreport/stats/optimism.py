"""How much a threshold flatters the data that it was searched on: Harrell's (1996) bootstrap."""

from dataclasses import replace

import numpy as np

from evalreport.stats.design import Codes, Design
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats, Table
from evalreport.stats.thresholds import Search
from evalreport.value_class import value_class

RESAMPLES = 500
_BINS = 1000
_BLOCKS = 1000


@value_class
class Optimism:
    """The share of positives, and of negatives, that the search flags beyond what it would flag in new data."""

    true_positive_rate: float
    false_positive_rate: float

    def corrected(self, table: Table) -> Table:
        tp = np.clip(table.tp - self.true_positive_rate * table.positives, 0, table.positives)
        fp = np.clip(table.fp - self.false_positive_rate * table.negatives, 0, table.negatives)
        return replace(table, tp=tp, fn=table.positives - tp, fp=fp, tn=table.negatives - fp)


@np.errstate(all="ignore")
def optimism(ranking: Ranking, search: Search, seed: int) -> Optimism:
    """Repeat the search in each resample, and compare its rates there with its rates in the whole sample."""
    marks = ranking.landmarks(_BINS)
    bins = len(marks) - 1
    cell = np.repeat(np.arange(bins, dtype=np.int16), np.diff(marks))[ranking.rank] + ~ranking.positive * np.int16(bins)
    resample = _resample_cases if ranking.design.cluster is None else _resample_clusters
    masses = resample(ranking.design, cell, 2 * bins, np.random.default_rng(abs(seed)))
    running = np.pad(masses.reshape(RESAMPLES, 2, bins).cumsum(axis=2), ((0, 0), (0, 0), (1, 0)))
    tp, fp = running[:, 0], running[:, 1]
    chosen = search.best(tp, fp)

    def excess(resampled: Floats, observed: Floats) -> float:
        gaps = resampled[np.arange(RESAMPLES), chosen] / resampled[:, -1] - observed[marks[chosen]] / observed[-1]
        usable = np.isfinite(gaps) & ((tp[:, -1] > 0) | ~np.bool_(search.needs_positives))
        usable &= (fp[:, -1] > 0) | ~np.bool_(search.needs_negatives)
        return float(gaps[usable].mean()) if usable.any() else 0.0

    return Optimism(excess(tp, ranking.tp), excess(fp, ranking.fp))


def _resample_cases(design: Design, cell: Codes, cells: int, generator: np.random.Generator) -> Floats:
    masses = design.masses(cell, cells)
    unit = np.nan_to_num(design.squares(cell, cells) / masses, nan=1.0)
    cases = np.round(masses / unit, 6)
    drawn: Floats = generator.multinomial(max(round(cases.sum()), 1), cases / cases.sum(), RESAMPLES) * unit
    return drawn


def _resample_clusters(design: Design, cell: Codes, cells: int, generator: np.random.Generator) -> Floats:
    # Clusters are dealt into blocks in an order that their contents fix, so that their names and places do not matter.
    fingerprint = np.sin(1e3 * design.by_cluster(generator.random(cells)[cell]) / design.overall_unit)
    blocks = min(len(fingerprint), _BLOCKS)
    block = np.empty(len(fingerprint), dtype=int)
    block[np.argsort(fingerprint)] = generator.permutation(len(fingerprint)) % blocks
    masses = design.masses(block[design.cluster_of_row] * cells + cell, blocks * cells).reshape(blocks, cells)
    drawn: Floats = generator.multinomial(blocks, np.full(blocks, 1 / blocks), RESAMPLES).astype(float) @ masses
    return drawn
