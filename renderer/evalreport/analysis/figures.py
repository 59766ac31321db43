"""The figures of one slice of cases: for each model and class, and the main model's differences from the others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.tables import Tables, tables_of
from evalreport.data.cases import POSITIVE, Status
from evalreport.results.estimates import Average
from evalreport.stats.differences import paired_difference
from evalreport.stats.figure import NO_ANSWERS, Figure, undefined
from evalreport.stats.metric import Metric
from evalreport.stats.ranking import Ranking
from evalreport.stats.registry import METRICS

MAIN = 0
COUNTS = ("tp", "fp", "fn", "tn")


class Found(NamedTuple):
    model: int
    metric: str
    figure: Figure
    class_: int | None = None
    average: Average | None = None
    versus: int | None = None
    prevalence: float | None = None

    def without_influence(self) -> "Found":
        return self._replace(figure=replace(self.figure, influence=None)) if self.figure.influence else self


def figures_of(sample: Sample, setting: Setting, metrics: Sequence[Metric]) -> Iterator[Found]:
    """The figures that count no-answers also count the cases that were left out for having no score."""
    metrics = [metric for metric in metrics if not metric.stands_apart]
    counting = [metric for metric in metrics if metric.needs == "indeterminate" and sample.left_out]
    yield from _of_each_model(sample, setting, [metric for metric in metrics if metric not in counting])
    if counting:
        yield from (one for one in _of_each_model(sample.with_unscored, setting, counting) if one.metric not in COUNTS)


def _of_each_model(sample: Sample, setting: Setting, metrics: Sequence[Metric]) -> Iterator[Found]:
    """A comparator's own figures rest on the rows where it has an output, and its pairs on the rows that both have."""
    models = range(len(sample.outputs))
    alike = [model for model in models if _same_rows(sample, model)]
    yield from setting.kind.figures(sample, setting, alike, metrics)
    for model in (model for model in models if model not in alike):
        present = sample.take(~sample.having(model, Status.MISSING))
        yield from setting.kind.figures(present, setting, [model], metrics)
        answered = present.take(present.having(MAIN, Status.ANSWERED) & present.having(model, Status.ANSWERED))
        for rows, with_unanswered in ((answered, False), (present, True)):
            wanted = [metric for metric in metrics if (metric.needs == "indeterminate") == with_unanswered]
            pairs = setting.kind.figures(rows, setting, [MAIN, model], wanted) if wanted else ()
            yield from (found for found in pairs if found.versus is not None)


def projections(sample: Sample, setting: Setting) -> Iterator[Found]:
    names = ("ppv", "npv", *(("cost_per_case",) if setting.spec.costs else ()))
    for model in range(len(sample.outputs)) if setting.spec.prevalence else ():
        tables = tables_of(sample, setting, [model])
        cells = tables.cells(model, POSITIVE)
        for prevalence in dict.fromkeys(setting.spec.prevalence):
            for name in names:
                yield Found(model, name, tables.figure(model, METRICS[name], cells, prevalence), prevalence=prevalence)


def _same_rows(sample: Sample, model: int) -> bool:
    return model == MAIN or all(
        np.array_equal(sample.having(MAIN, status), sample.having(model, status))
        for status in (Status.ANSWERED, Status.MISSING)
    )


def of_class(
    sample: Sample, tables: Tables, positive: int, metrics: Sequence[Metric], rankings: dict[int, Ranking]
) -> Iterator[Found]:
    """`rankings` receives each model's, if a metric needs it."""
    setting = tables.setting
    cells = {model: tables.cells(model, positive) for model in tables.calls}
    for model, of_model in cells.items() if setting.makes_calls else ():
        yield from (
            Found(model, name, Figure(float(mass))) for name, mass in zip(COUNTS, of_model.masses, strict=False)
        )
    for metric in metrics:
        by_model = {}
        for model in (model for model in cells if setting.spec.models[model].gives(metric)):
            if metric.of_ranking is None:
                by_model[model] = tables.figure(model, metric, cells[model])
            elif not cells[model].table.n:
                by_model[model] = undefined(NO_ANSWERS)
            else:
                if model not in rankings:
                    rankings[model] = sample.ranking(model, positive)
                by_model[model] = metric.of_ranking(rankings[model], setting.confidence)
        yield from with_pairs(metric, by_model, setting)


def with_pairs(metric: Metric, by_model: dict[int, Figure], setting: Setting) -> Iterator[Found]:
    yield from (Found(model, metric.name, figure) for model, figure in by_model.items())
    if MAIN not in by_model or not metric.depends_on_model:
        return
    main = by_model[MAIN]
    for model, other in by_model.items():
        if model != MAIN:
            difference = paired_difference(main, other, metric.range, setting.confidence)
            yield Found(MAIN, metric.name, _corrected(difference, main, other), versus=model)


def _corrected(difference: Figure, first: Figure, second: Figure) -> Figure:
    if first.value is None or second.value is None or (first.corrected is None and second.corrected is None):
        return difference
    minuend = first.value if first.corrected is None else first.corrected
    return replace(difference, corrected=minuend - (second.value if second.corrected is None else second.corrected))
