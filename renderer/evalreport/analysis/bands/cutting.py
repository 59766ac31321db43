"""Each answered case's band, before any are joined."""

from itertools import pairwise
from typing import Literal

import numpy as np

from evalreport.analysis.figures import MAIN
from evalreport.analysis.grid import places_nearest, roundest
from evalreport.analysis.groups.census import Census, Tally
from evalreport.analysis.groups.naming import fit_to_print, pool_names
from evalreport.analysis.sample import Sample, sign
from evalreport.analysis.setting import at_precision
from evalreport.analysis.study import Study
from evalreport.data.cases import Cases, Grouping
from evalreport.errors import DataError
from evalreport.spec.model import Model, Spec
from evalreport.spec.names import MISSING_GROUP, quoted
from evalreport.spec.sections.bands import MOST_BANDS, BandColumn, on_the_scale
from evalreport.stats.design import Codes
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Floats
from evalreport.value_class import value_class

FEWEST_FOR_TENTHS = 200
_TENTHS = np.arange(1, 10) / 10


@value_class
class Cutting:
    by: Literal["cuts", "tenths", "words", "column"]
    codes: Codes  # for each row that the main model answered
    names: tuple[str, ...]  # in rising order of the output, and then "(missing)"
    cuts: tuple[float, ...] | None = None  # where the bands are ranges of a number

    def range_of(self, run: list[int]) -> tuple[float | None, float | None]:
        if self.cuts is None:
            return None, None
        edges = (None, *self.cuts, None)
        return edges[run[0]], edges[run[-1] + 1]

    def name_of(self, run: list[int]) -> str:
        """Of neighbours that are printed as one."""
        if self.cuts is not None:
            return range_name(*self.range_of(run))
        names = dict.fromkeys(self.names[code] for code in run)
        ranked = [(name,) for name in names if name != MISSING_GROUP]
        parts = [*(pool_names(ranked, in_order=True) if ranked else ()), *names.keys() & {MISSING_GROUP}]
        return " or ".join(parts)


def is_banded(spec: Spec, sample: Sample) -> bool:
    if spec.bands is None and spec.model.threshold == "none" and "no_truth" not in spec.kinds:
        return sample.design.drawn.take(sample.answered_rows(MAIN)).cases() >= FEWEST_FOR_TENTHS
    return spec.bands not in (None, "none")


def cutting_of(study: Study, census: Census) -> Cutting:
    asked, model, ranking = study.spec.bands, study.spec.model, study.sample.ranking(MAIN).as_drawn
    outputs = ranking.scores if sign(model) > 0 else -ranking.scores
    if isinstance(asked, BandColumn):
        column = study.cases.columns.groups[asked.factor]
        answered = Grouping(column.codes[study.sample.answered_rows(MAIN)], column.labels)
        return _by_column(asked.column, answered, outputs, ranking, census)
    by, cuts, held = _cuts(study.spec, study.sample)
    return _by_cuts(by, cuts, np.searchsorted(held, outputs, side="right").astype(np.int16), model)


def printed_edges(spec: Spec, cases: Cases, sample: Sample) -> tuple[float, ...]:
    """The thresholds, turned, that part the main model's cases as its bands do, or as a column such as a grade does."""
    if not spec.model.gives_scores:
        return ()
    rows, edges = sample.answered_rows(MAIN), []
    for grouping in cases.columns.groups.values():
        codes = grouping.codes[rows]  # in order of score
        if np.count_nonzero(changes := codes[:-1] != codes[1:]) < len(grouping.labels):
            edges += sample.outputs[MAIN].values[rows][:-1][changes].tolist()
    if is_banded(spec, sample) and not isinstance(spec.bands, BandColumn) and len(sample.ranking(MAIN).distinct):
        *_, held = _cuts(spec, sample)
        edges += (held if sign(spec.model) > 0 else np.nextafter(-held, np.inf)).tolist()
    return tuple(edges)


def _cuts(spec: Spec, sample: Sample) -> tuple[Literal["cuts", "tenths", "words"], list[float], Floats]:
    """Where they came from, the cuts, and the same as the outputs are compared with them."""
    asked, model = spec.bands, spec.model
    if isinstance(asked, tuple):
        cuts = [cut for typed in asked if (cut := on_the_scale(typed, model)) is not None]
        return "cuts", cuts, at_precision(np.array(cuts), sample.outputs[MAIN].single_precision)
    if model.order and asked is None:
        cuts = list(map(float, range(2, len(model.order) + 1)))
        return "words", cuts, np.array(cuts)
    cuts = _tenths(sample.ranking(MAIN).as_drawn, sign(model))
    return "tenths", cuts, np.array(cuts)


def _by_cuts(by: Literal["cuts", "tenths", "words"], cuts: list[float], codes: Codes, model: Model) -> Cutting:
    if not model.order:
        return Cutting(by, codes, tuple(range_name(*ends) for ends in pairwise([None, *cuts, None])), tuple(cuts))
    starts = [0, *(int(np.ceil(cut)) - 1 for cut in cuts), len(model.order)]
    runs = [model.order[start:end] for start, end in pairwise(starts)]
    return Cutting(by, codes, tuple(_run_name(run, model.order[0]) for run in runs))


def _run_name(words: tuple[str, ...], lowest: str) -> str:
    return " or ".join(words or [f"below {lowest}"]) if len(words) < 3 else f"{words[0]} to {words[-1]}"


def range_name(start: float | None, end: float | None) -> str:
    low, high = (None if cut is None else np.format_float_positional(cut, trim="-") for cut in (start, end))
    if low and high:
        return f"{low} to <{high}"
    return f"≥{low}" if low else f"<{high}" if high else "all"


def _tenths(ranking: Ranking, turn: int) -> list[float]:
    """Equal scores stay together: each cut is at the gap between scores that is nearest to a tenth of the mass."""
    places = places_nearest(ranking, _TENTHS)
    gaps = np.unique(np.clip(places, 1, len(ranking.distinct) - 1)) if len(ranking.distinct) > 1 else ()
    return sorted(roundest(*sorted((turn * ranking.distinct[gap - 1 : gap + 1]).tolist()), digits=1) for gap in gaps)


def _by_column(column: str, grouping: Grouping, outputs: Floats, ranking: Ranking, census: Census) -> Cutting:
    codes, size, design = grouping.codes, len(grouping.labels), ranking.design
    masses = design.masses(codes, size)
    present = np.flatnonzero(masses).tolist()
    if len(present) > MOST_BANDS:
        raise DataError(
            f"bands: column {quoted(column)} has {len(present):,} different values, and there can be {MOST_BANDS} "
            "bands. Name a column of grades, or give cuts of the model's output: [0.1, 0.3]."
        )
    means = np.bincount(codes, design.weigh(outputs), size) / masses
    names = fit_to_print(grouping.labels, Tally(census, codes, size))
    # Rounded, so that grades with one probability keep the order of their names.
    order = sorted(present, key=lambda code: (names[code] == MISSING_GROUP, float(f"{means[code]:.10g}")))
    place = np.zeros(size, np.int16)
    place[order] = np.arange(len(order))
    return Cutting("column", place[codes], tuple(names[code] for code in order))
