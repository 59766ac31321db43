"""How rows stand for cases: counts, sampling weights and clusters."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from evalreport.stats.confidence import Confidence
from evalreport.stats.table import Amount, Floats
from evalreport.value_class import value_class

Codes = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Rows = Codes | Mask | slice

JEFFREYS = 0.5  # the cases that Jeffreys' prior adds to each outcome

_BLOCK = 65_536
_FEW_CODES = 32
_FEWEST_CLUSTERS = 1.2  # below this effective number the t quantile is in the thousands


def compact(codes: Codes, *, narrow: bool = False) -> tuple[Codes, Codes]:
    """The distinct codes, ascending, and each row's position among them: if `narrow`, in as few bytes as hold it."""
    if not len(codes) or (most := int(codes.max())) > 4 * len(codes):
        return np.unique(codes, return_inverse=True)
    present = sums(codes, None, most + 1) > 0
    distinct = np.flatnonzero(present)
    kind = np.min_scalar_type(-len(distinct)) if narrow else np.dtype(np.intp)
    return distinct, codes.astype(kind, copy=False) if present.all() else (np.cumsum(present) - 1).astype(kind)[codes]


def paired(first: Codes, second: Codes, size: int) -> Codes:
    """One code for each pair, where the second is below `size`."""
    codes: Codes = first.astype(np.min_scalar_type(-(int(first.max(initial=0)) + 1) * size - 1))
    codes *= size
    codes += second.astype(codes.dtype, copy=False)
    return codes


@value_class
class Design:
    """A row holds `count` cases. `mass` sums their weights, and `square` their squared weights. None is all ones."""

    rows: int
    count: Floats | None = None
    mass: Floats | None = None
    square: Floats | None = None
    cluster: Codes | None = None
    weighted: bool = False
    extremes: Floats | None = None  # each row's least and greatest weight, where rows were merged

    @classmethod
    def of(
        cls,
        rows: int,
        *,
        count: Floats | None = None,
        weight: Floats | None = None,
        cluster: Codes | None = None,
    ) -> Self:
        if weight is None:
            return cls(rows, count, count, count, cluster)
        mass = weight if count is None else count * weight
        return cls(rows, count, mass, mass * weight, cluster, weighted=True)

    @property
    def simple(self) -> bool:
        """Whether the cases are independent and equally weighted."""
        return not self.weighted and self.cluster is None

    @property
    def drawn(self) -> "Design":
        """With the sampling weights alone: for whatever needs no outcome."""
        return self

    @property
    def estimated(self) -> bool:
        """Whether the weights are estimated from the rows, so that a slice has other weights than the whole."""
        return False

    @property
    def known(self) -> Mask:
        """The rows whose outcome is known. Any other has no mass, and is held as a negative."""
        return np.broadcast_to(True, self.rows)

    def traced(self, influence: NDArray[Any]) -> NDArray[Any]:
        """A figure's slope in each row's `drawn` weight, given its slope in the row's weight here."""
        return influence

    def followed_by(self, other: "Design") -> "Design":
        def both(name: str) -> Any:
            parts = [(getattr(design, name), design.rows) for design in (self, other)]
            if all(part is None for part, _ in parts):
                return None
            return np.concatenate([np.ones(size) if part is None else part for part, size in parts])

        arrays = {name: both(name) for name in ("count", "mass", "square", "cluster")}
        return Design(self.rows + other.rows, weighted=self.weighted, **arrays)

    def take(self, rows: Rows) -> "Design":
        count, mass, square = (None if each is None else each[rows] for each in (self.count, self.mass, self.square))
        cluster = None if self.cluster is None else self.cluster[rows]
        size = len(np.empty((self.rows, 0))[rows])
        extremes = None if self.extremes is None else self.extremes[:, rows]
        return Design(size, count, mass, square, cluster, self.weighted, extremes)

    def merged(self, position: Codes, size: int) -> "Design":
        """One row for all that share a position. Without clusters, that changes no variance."""
        count = sums(position, self.count, size)
        mass, square = (sums(position, each, size) if self.weighted else count for each in (self.mass, self.square))
        extremes = self.extreme_weights(position, size) if self.weighted else None
        return Design(size, count, mass, square, None, self.weighted, extremes)

    def extreme_weights(self, codes: Codes, size: int) -> Floats:
        """For each code, the least weight and the greatest: infinity and 0 if no row has it."""
        found = np.repeat([[inf], [0.0]], size, axis=1)
        least, greatest = (self.weights, self.weights) if self.extremes is None else self.extremes
        np.minimum.at(found[0], codes, least)
        np.maximum.at(found[1], codes, greatest)
        return found

    def weigh(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self.mass is None else values * self.mass

    def total(self, values: NDArray[Any]) -> float:
        return float(self.weigh(values).sum())

    @cached_property
    def total_mass(self) -> float:
        return float(self.rows if self.mass is None else self.mass.sum())

    def masses(self, codes: Codes, size: int) -> Floats:
        return sums(codes, self.mass, size)

    def squares(self, codes: Codes, size: int) -> Floats:
        return sums(codes, self.square, size)

    def counts(self, codes: Codes, size: int) -> Floats:
        return sums(codes, self.count, size)

    def cases(self, among: Mask | None = None) -> int:
        if self.count is None:
            return self.rows if among is None else int(np.count_nonzero(among))
        return round(float(self.count.sum() if among is None else self.count[among].sum()))

    @cached_property
    def _clusters(self) -> tuple[Codes, Codes]:
        assert self.cluster is not None
        return compact(self.cluster)

    @property
    def clusters(self) -> int | None:
        return None if self.cluster is None else len(self.cluster_codes)

    @property
    def cluster_codes(self) -> Codes:
        return self._clusters[0]

    @property
    def cluster_of_row(self) -> Codes:
        return self._clusters[1]

    def by_cluster(self, values: NDArray[Any]) -> Floats:
        return sums(self.cluster_of_row, self.weigh(values), len(self.cluster_codes))

    def moments(self, codes: Codes, size: int, usual: int, others: Codes) -> Floats:
        """For each pair of codes, Σ over clusters of the product of their masses with those codes.

        Only the rows in `others` have a code other than `usual`, so only their clusters need a closer look.
        """
        whole = self._cluster_masses
        touched, position = compact(self.cluster_of_row[others])
        mass = None if self.mass is None else self.mass[others]
        table = sums(position * size + codes[others], mass, len(touched) * size).reshape(len(touched), size)
        rest = whole[touched] - table.sum(axis=1)
        table[:, usual] = np.where(rest > 1e-10 * whole[touched], rest, 0)  # not the dust of summing in another order
        moments: Floats = np.einsum("gi,gj->ij", table, table)
        moments[usual, usual] += np.square(np.delete(whole, touched)).sum()
        return moments

    @cached_property
    def _cluster_masses(self) -> Floats:
        return self.by_cluster(np.ones(self.rows))

    def independent_cross(self, first: NDArray[Any], second: NDArray[Any]) -> float:
        """The covariance of two figures with these influences, if the rows were independent."""
        if self.square is None and first.dtype == bool:  # einsum would first turn the whole mask into numbers
            return float(second[np.flatnonzero(first)].sum())
        return float(np.einsum("i,i", first, second if self.square is None else second * self.square, dtype=float))

    def cross(self, first: NDArray[Any], second: NDArray[Any]) -> float:
        """The covariance of two figures with these influences."""
        if self.cluster is None:
            return self.independent_cross(first, second)
        totals = self.by_cluster(first)
        return float((totals * (totals if second is first else self.by_cluster(second))).sum())

    def covariances(self, influences: Iterable[NDArray[Any]]) -> tuple[Floats, Floats]:
        """Of figures with these influences: if the rows were independent, and as they are."""
        drawn, traced = self.drawn, [self.traced(influence) for influence in influences]
        independent = np.zeros((len(traced), len(traced)))
        for i, j in zip(*np.triu_indices(len(traced)), strict=True):
            independent[i, j] = independent[j, i] = drawn.independent_cross(traced[i], traced[j])
        if self.cluster is None:
            return independent, independent
        totals = np.array([drawn.by_cluster(influence) for influence in traced])
        return independent, totals @ totals.T

    def variance(self, influence: Floats, confidence: Confidence, among: Mask | None = None) -> float:
        """Σ (weight × influence)², summed first within clusters. `among` is the rows that the figure rests on."""
        independent = self.independent_cross(influence, influence)
        if self.cluster is None:
            return independent
        return self.widened(independent, self.cross(influence, influence), confidence, among)

    def widened(
        self, independent: Amount, clustered: Amount, confidence: Confidence, among: Mask | None = None
    ) -> float:
        """The variance to use, given those without and with clusters. When guarded, clusters never lower it."""
        widening = self.widening(confidence, among)
        variance = max(independent, clustered) if confidence.small_sample else clustered
        return widening * float(variance) if widening < inf else inf

    def widening(self, confidence: Confidence, among: Mask | None = None) -> float:
        """The factor on a variance for the clusters being few. When guarded, unequal clusters count as fewer."""
        if self.cluster is None:
            return 1.0
        if confidence.small_sample:
            return few_clusters_widening(*(self._kish_overall if among is None else self._kish(among)), confidence)
        clusters = len(self.cluster_codes) if among is None else np.count_nonzero(self.by_cluster(among))
        return few_clusters_widening(int(clusters), self.cases(among), confidence)

    def _kish(self, among: Mask) -> tuple[float, float]:
        """The effective number of clusters, and of cases: (Σ mass)² / Σ mass² (Kish 1965)."""
        squared_mass = self.total(among) ** 2
        return squared_mass / self.cross(among, among), squared_mass / self.independent_cross(among, among)

    @cached_property
    def _kish_overall(self) -> tuple[float, float]:
        return self._kish(np.ones(self.rows, dtype=bool))

    @cached_property
    def weights(self) -> Floats:
        return np.broadcast_to(1.0, self.rows) if self.mass is None or self.square is None else self.square / self.mass

    def heaviest_by_class(self, positive: Mask) -> tuple[float, float]:
        """The greatest weight that a positive case may have, and a negative, whether or not the sample holds one.

        Heavy cases are the ones least often sampled. So a class's weights are taken to span as wide a ratio as the
        other's do, up to the greatest weight of all.
        """
        if not self.weighted:
            return 1.0, 1.0
        least, greatest = self.extreme_weights((~positive).astype(np.intp), 2)
        of_positives, of_negatives = np.minimum(least * (greatest / least).max(), greatest.max()).tolist()
        return of_positives, of_negatives

    def unit(self, among: Mask) -> float:
        """The mass of a typical independent unit, a case or a cluster, among some rows."""
        return 1.0 if self.simple else self.cross(among, among) / self.total(among)

    @cached_property
    def overall_unit(self) -> float:
        return 1.0 if self.simple else self.total_mass / self._kish_overall[0]

    def cluster_size(self, among: Mask) -> float:
        """The cases in a typical cluster, among some rows."""
        return 1.0 if self.cluster is None else self.cross(among, among) / self.independent_cross(among, among)

    def half_a_case(self, influence: float, heaviest: float, among: Mask | None = None) -> float:
        """The variance that half an unseen case of this influence adds, as Jeffreys' prior would."""
        unit = self.overall_unit if among is None else self.unit(among)
        return JEFFREYS * max(unit, heaviest) * heaviest * influence**2


def few_clusters_widening(clusters: float, cases: float, confidence: Confidence) -> float:
    """The factor on a variance that is estimated from this number of clusters, not of cases.

    It is Korn and Graubard's (1998) squared ratio of t quantiles, with the usual m / (m − 1).
    """
    if clusters >= cases * (1 - 1e-9):
        return 1.0
    if clusters < _FEWEST_CLUSTERS:
        return inf
    few, many = (confidence.t(size - 1) ** 2 * size / (size - 1) for size in (clusters, cases))
    return float(few / many)


def sums(codes: Codes, values: NDArray[Any] | None, size: int) -> Floats:
    """For each code, of its rows' values. Without values, the number of its rows."""
    if len(codes) <= _BLOCK or not 0 < size < _BLOCK // 8:
        return np.bincount(codes, values, size).astype(float, copy=False)
    # bincount first copies all the codes into wide integers. A few narrow ones are sooner counted one by one.
    if values is None and size * codes.itemsize <= _FEW_CODES:
        return np.array([np.count_nonzero(codes == code) for code in range(size)], dtype=float)
    totals = np.zeros(size)
    for rows in (slice(first, first + _BLOCK) for first in range(0, len(codes), _BLOCK)):
        totals += np.bincount(codes[rows], None if values is None else values[rows], size)
    return totals
