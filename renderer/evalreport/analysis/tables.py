"""Some models' calls on the same rows, reduced to the fewest rows that keep every figure and its variance."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.stats.cells import Cells
from evalreport.stats.design import Codes, Design, Mask, compact, paired
from evalreport.stats.figure import Figure
from evalreport.stats.metric import Metric
from evalreport.stats.table import Floats
from evalreport.stats.table_figures import table_figure, table_formula
from evalreport.value_class import value_class


@value_class
class Tables:
    setting: Setting
    truth: Codes
    calls: dict[int, Codes]  # by model
    design: Design

    def answered(self, model: int) -> Mask:
        answered: Mask = self.calls[model] != self.setting.no_answer
        return answered

    def cells(self, model: int, positive: int) -> Cells:
        """One class against the rest."""
        return Cells(
            self.design,
            positive=self.truth == positive,
            flagged=self.calls[model] == positive,
            unanswered=~self.answered(model),
            stakes=self.setting.stakes[positive],
        )

    def confusion(self, model: int) -> Floats:
        """Masses by call (rows) and truth (columns)."""
        size = len(self.setting.classes)
        codes = self.calls[model].astype(np.intp) * size + self.truth
        return self.design.masses(codes, (size + 1) * size).reshape(size + 1, size)[:size]

    def figure(self, model: int, metric: Metric, cells: Cells, prevalence: float | None = None) -> Figure:
        figure = table_figure(metric, cells, self.setting.confidence, prevalence)
        optimism = self.setting.optimism[model]
        if optimism is None or not metric.uses_threshold or figure.value is None:
            return figure
        corrected = table_formula(metric, cells, prevalence)(optimism.corrected(cells.table))
        return replace(figure, corrected=float(np.clip(corrected, *metric.range)))


def tables_of(sample: Sample, setting: Setting, models: Sequence[int]) -> Tables:
    calls = {model: setting.calls(sample, model) for model in models}
    if sample.design.cluster is not None or sample.design.estimated:
        return Tables(setting, sample.truth, calls, sample.design)
    position, size = sample.truth, len(setting.classes)
    truth, merged_calls = np.arange(size), dict[int, Codes]()
    for model, codes in calls.items():
        distinct, position = compact(paired(codes, position, size), narrow=True)
        call, earlier = np.divmod(distinct.astype(np.intp), size)
        truth, merged_calls = truth[earlier], {each: of[earlier] for each, of in merged_calls.items()} | {model: call}
        size = len(distinct)
    return Tables(setting, truth, merged_calls, sample.design.merged(position, size))
