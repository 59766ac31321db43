"""The places in a ranking at which counts are given. Two of them give the outcomes between, so they are kept apart."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Sequence
from decimal import Decimal
from functools import cached_property

import numpy as np

from evalreport.stats.design import Codes, Mask
from evalreport.stats.ranking import Ranking, running_total
from evalreport.stats.table import Floats

_FEWEST_STEPS = 10  # too few clusters for so many steps are likelier sites than people, and cases are counted


class Stops:
    """First come, first served: a place is admitted if `fewest` people lie between it and those on either side.

    The ends and the `reported` thresholds are stops whatever lies between them. Counts at the `edges` of bands and
    groups may be printed elsewhere, so stops keep clear of those too. All are held as the number of cases above them.
    """

    def __init__(
        self, ranking: Ranking, fewest: int, reported: Sequence[float] = (), edges: Sequence[float] = ()
    ) -> None:
        self.ranking, self._fewest = ranking, fewest
        given = np.array([*ranking.flagged_at(np.array(reported)), 0, len(ranking.distinct)], np.intp)
        self._places = dict(zip(self._cases_above(given), given.tolist(), strict=True))
        self._taken = sorted({*self._places, *self._cases_above(ranking.flagged_at(np.array(edges)))})
        self._by_cluster = fewest > 1 and (ranking.design.clusters or 0) >= _FEWEST_STEPS * fewest

    def admit(self, places: Codes) -> Mask:
        """Tries each in turn."""
        return np.array(list(map(self._admit, self._cases_above(places), places.tolist())), bool)

    def admit_round(self, thresholds: Floats, places: Codes) -> Mask:
        """Tries the places of the roundest thresholds first."""
        numbers = [Decimal(repr(threshold)).normalize().as_tuple() for threshold in thresholds.tolist()]
        odd, decimals = np.array([(one.digits[-1] % 2, -int(one.exponent)) for one in numbers]).reshape(-1, 2).T
        order = np.lexsort((places, odd, decimals))
        return self.admit(places[order])[np.argsort(order)]

    def nearest(self, places: Codes) -> Codes:
        """Those that can be admitted, and the next stop in place of each other one: ascending, and each once."""
        self.admit(places)
        stops = np.sort(list(self._places.values()))
        return np.unique(stops[np.searchsorted(stops, places)])

    def _admit(self, cases: float, place: int) -> bool:
        if cases not in self._places:
            taken = self._taken
            before, after = taken[bisect_left(taken, cases) - 1], taken[bisect_right(taken, cases)]
            if cases - before < self._fewest or after - cases < self._fewest:
                return False
            if self._by_cluster and not (self._has_clusters(before, cases) and self._has_clusters(cases, after)):
                return False
            self._places[cases] = place
            insort(taken, cases)
        return True

    def _cases_above(self, places: Codes) -> list[float]:
        ranking = self.ranking
        above = self._running[places] if ranking.design.weighted else ranking.tp[places] + ranking.fp[places]
        cases: list[float] = above.tolist()
        return cases

    @cached_property
    def _running(self) -> Floats:
        return running_total(self.ranking.design.counts(self.ranking.rank, len(self.ranking.distinct)))

    def _has_clusters(self, start: float, end: float) -> bool:
        """A glance at the first few rows settles most stretches."""
        clusters, ends = self._rows
        first, after = (int(start), int(end)) if ends is None else ends.searchsorted((start, end), side="right")
        rows, glance = clusters[first:after], 2 * self._fewest
        while len(set(rows[:glance].tolist())) < self._fewest:
            if glance >= len(rows):
                return False
            glance *= 4
        return True

    @cached_property
    def _rows(self) -> tuple[Codes, Floats | None]:
        """Down the ranking: each row's cluster, and the cases up to its end, if a row can hold several."""
        design, in_order = self.ranking.design, self.ranking.in_order
        assert design.cluster is not None
        return in_order(design.cluster), None if design.count is None else np.cumsum(in_order(design.count))
