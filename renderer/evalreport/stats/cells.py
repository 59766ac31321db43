"""Rows sorted into the cells of a 2×2 table, and the sample size that their weights and clusters are worth."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from evalreport.stats.confidence import Confidence
from evalreport.stats.design import JEFFREYS, Codes, Design, Mask, few_clusters_widening
from evalreport.stats.table import Amount, Floats, Stakes, Table

TP, FP, FN, TN = range(4)
CELLS = 6  # those, then the positives and the negatives with no answer

Formula = Callable[[Table], Amount]

_STEP = 1e-20  # of a complex-step derivative (Squire and Trapp 1998), whose error is of the order of its square


class Cells:
    def __init__(self, design: Design, *, positive: Mask, flagged: Mask, unanswered: Mask, stakes: Stakes) -> None:
        self.design, self.stakes, self._positive = design, stakes, positive
        self.codes: Codes = np.where(unanswered, np.int8(4), ~flagged * np.int8(2)) + ~positive
        self.masses = design.masses(self.codes, CELLS)
        self.table = self.table_of(self.masses)

    def table_of(self, cells: Amount) -> Table:
        tp, fp, fn, tn, unanswered_positives, unanswered_negatives = cells
        return Table(tp, fp, fn, tn, self.stakes, unanswered_positives, unanswered_negatives)

    def gradient(self, formula: Formula, at: Floats) -> Floats:
        """The figure's slope in each cell. A complex step is exact, and needs no room on either side of zero."""
        step = _STEP * at.sum()
        moved = at[:, None] + 1j * step * np.eye(CELLS)
        slopes: Floats = np.imag(formula(self.table_of(moved))) / step
        return np.nan_to_num(slopes, nan=0.0, posinf=0.0, neginf=0.0)

    def call_step(self, gradient: Floats) -> float:
        """How far the figure moves when the call on one typical case, or cluster, changes."""
        moves = np.abs(gradient[[TP, FP]] - gradient[[FN, TN]])
        units = self._by_class(self.squares) / self._by_class(self.masses) * self._cluster_sizes
        return float(np.nan_to_num(moves * units).max())

    def effective_share(self, formula: Formula, confidence: Confidence) -> float:
        """The factor that shrinks the table to one of independent cases with this figure's variance.

        This is Korn and Graubard's (1998) effective sample size. A few errors, or none, cannot show how heavy or how
        clustered errors are, so the guarded form first adds half an unseen case to each cell.
        """
        if self.design.simple:
            return 1.0
        smoothed = self.masses + JEFFREYS * self._unseen_masses
        slopes = self.gradient(formula, smoothed)
        used = np.abs(slopes) > 1e-12 * np.abs(slopes).max()
        if not self.masses[used].any():
            return 1 / float(self._unseen_masses.max())
        if confidence.small_sample:
            design_effect = float(max(self.variances(slopes)) / (self.squares @ slopes**2))
            variance = design_effect * (self.masses * self._typical_weights) @ slopes**2
            variance += JEFFREYS * np.square(self._unseen_masses * slopes).sum()
            share = smoothed @ slopes**2 / variance
        else:
            slopes = self.gradient(formula, self.masses)
            variance = self.variances(slopes)[1]
            has_spread = np.isfinite(formula(self.table)) and variance > 1e-12 * (self.squares @ slopes**2)
            kish = self.masses[used].sum() / (used @ self.moments @ used)
            share = self.masses @ slopes**2 / variance if has_spread else kish
        return float(share / self._widening(used, confidence))

    def scales(self, formula: Formula, confidence: Confidence) -> Floats:
        """How much each cell's draws are spread, with the figure's variance kept: a heavy case makes a coarse cell."""
        if not (self.design.weighted and confidence.small_sample) or self.design.estimated:
            return np.ones(CELLS)
        smoothed = self.masses + JEFFREYS * self._unseen_masses
        parts = smoothed * self.gradient(formula, smoothed) ** 2
        return self._typical_weights * parts.sum() / (parts @ self._typical_weights) if parts.any() else np.ones(CELLS)

    def variances(self, slopes: Floats) -> tuple[Amount, Amount]:
        """Of a figure with these slopes in the cells: if the rows were independent, and as they are."""
        if not self.design.estimated:
            return self.squares @ slopes**2, slopes @ self.moments @ slopes
        filled = slopes[self.masses > 0]
        return filled @ self._covariances[0] @ filled, filled @ self._covariances[1] @ filled

    @cached_property
    def _covariances(self) -> tuple[Floats, Floats]:
        return self.design.covariances(self.codes == cell for cell in np.flatnonzero(self.masses))

    def _widening(self, used: Mask, confidence: Confidence) -> float:
        if self.design.cluster is None:
            return 1.0
        if not confidence.small_sample:
            return self.design.widening(confidence, used[self.codes])
        squared_mass = self.masses[used].sum() ** 2
        clusters, cases = squared_mass / (used @ self.moments @ used), squared_mass / self.squares[used].sum()
        return few_clusters_widening(clusters, cases, confidence)

    @cached_property
    def squares(self) -> Floats:
        return self.design.squares(self.codes, CELLS) if self.design.weighted else self.masses

    @cached_property
    def moments(self) -> Floats:
        """The covariance of the cells' masses, before centring."""
        if self.design.cluster is None:
            return np.diag(self.squares)
        return self.design.moments(self.codes, CELLS, TN, self.besides_true_negatives)

    @cached_property
    def besides_true_negatives(self) -> Codes:
        return np.flatnonzero(self.codes != TN)

    @staticmethod
    def _by_class(of_cells: Floats) -> Floats:
        sums: Floats = of_cells.reshape(3, 2).sum(axis=0)
        return sums

    @cached_property
    def _cluster_sizes(self) -> Floats:
        """The cases in a typical cluster, among positives and among negatives."""
        sizes: Floats = np.einsum("acbc->c", self.moments.reshape(3, 2, 3, 2)) / self._by_class(self.squares)
        return np.where(np.isnan(sizes), sizes[::-1], sizes)

    @cached_property
    def _typical_weights(self) -> Floats:
        """A cell of few cases may by chance hold only light ones, so each counts one more, of the heaviest kind."""
        if not self.design.weighted:
            return np.ones(CELLS)
        # Weights often follow the call, as when few unflagged cases are verified.
        by_call = self.design.extreme_weights(self.codes // 2, 3)[1]
        by_class = self.design.heaviest_by_class(self._positive)
        heaviest = np.minimum.outer(np.where(by_call, by_call, np.inf), by_class).ravel()
        weights: Floats = (self.squares + heaviest**2) / (self.masses + heaviest)
        return weights

    @cached_property
    def _unseen_masses(self) -> Floats:
        """For each cell, a typical cluster of cases of its typical weight."""
        return self._typical_weights * np.tile(self._cluster_sizes, 3)
