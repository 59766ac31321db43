"""How a figure moves with the weight of each row. Averages and paired differences are built from it."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from evalreport.stats.cells import FN, TN, TP, Cells, Formula
from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes, Design, Mask, Rows
from evalreport.stats.table import Floats


class Influence:
    def __init__(
        self, design: Design, of_rows: Callable[[], Floats], call_step: float = 0.0, among: Mask | None = None
    ) -> None:
        self.design, self.of_rows, self._call_step = design, of_rows, call_step
        self.among = among  # the rows whose clusters limit what is known of the variance
        self._variances: dict[Confidence, float] = {}

    def call_step(self) -> float:
        """How far the figure moves when one case's call changes: 0 for a figure of scores."""
        return self._call_step

    def traced(self) -> Floats:
        """With what each row does to any estimated weights. It goes with `design.drawn`."""
        return self.design.traced(self.of_rows())

    def variance(self, confidence: Confidence) -> float:
        if confidence not in self._variances:
            self._variances[confidence] = self.design.variance(self.of_rows(), confidence, self.among)
        return self._variances[confidence]

    def with_size(self, truth: Codes, positive: int) -> float:
        """The figure's covariance with the mass of its positive class."""
        return self.design.cross(truth == positive, self.of_rows())

    def by_cluster(self) -> tuple[Codes, Floats]:
        """Each cluster's code, and its total influence."""
        return self.design.cluster_codes, self.design.drawn.by_cluster(self.traced())

    def parts(self) -> tuple[float, Rows, Floats]:
        """What most rows have, the rows that differ from that, and by how much."""
        return 0.0, slice(None), self.of_rows()


class CellInfluence(Influence):
    """Of a figure of a 2×2 table. Rows in one cell are alike, so many classes need not mean many passes over them."""

    def __init__(self, cells: Cells, formula: Formula) -> None:
        super().__init__(cells.design, lambda: _slopes(cells, formula)[cells.codes])
        self._cells, self._formula = cells, formula

    @cached_property
    def _of_cells(self) -> Floats:
        return _slopes(self._cells, self._formula)

    def call_step(self) -> float:
        with np.errstate(all="ignore"):
            return self._cells.call_step(self._of_cells)

    def variance(self, confidence: Confidence) -> float:
        return self.design.widened(*self._cells.variances(self._of_cells), confidence)

    def with_size(self, truth: Codes, positive: int) -> float:
        return float((self._cells.moments @ self._of_cells)[[TP, FN]].sum())

    def parts(self) -> tuple[float, Rows, Floats]:
        rows, usual = self._cells.besides_true_negatives, float(self._of_cells[TN])
        return usual, rows, self._of_cells[self._cells.codes[rows]] - usual


@np.errstate(all="ignore")
def _slopes(cells: Cells, formula: Formula) -> Floats:
    return cells.gradient(formula, cells.masses)
