"""How many people are behind some rows: clusters where there are any, and otherwise cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalreport.stats.design import Codes, Design, Mask, Rows, sums
from evalreport.stats.table import Floats
from evalreport.value_class import value_class


@value_class
class Population:
    """The rows that some figures rest on. Whatever is printed holds none of its people, or at least `fewest`."""

    rows: Rows
    count: Floats | None
    cluster: Codes | None
    fewest: int

    def cases(self, keys: Codes, size: int) -> Floats:
        """For each key. There is a key for each of the population's rows."""
        return sums(keys, self.count, size)

    def people(self, keys: Codes, size: int) -> Floats:
        """For each key: exact below twice `fewest`, and otherwise at least that."""
        if self.cluster is None or not len(keys):
            return self.cases(keys, size)
        # Counting each person under only one of their keys needs no sort, and settles all but the small keys.
        key_of = np.full(int(self.cluster.max()) + 1, size)
        key_of[self.cluster] = keys
        people = np.bincount(key_of, minlength=size + 1)[:size].astype(float)
        unsettled = people < 2 * self.fewest
        people[unsettled] = np.bincount(self.pairs(keys, unsettled)[0], minlength=size)[unsettled]
        return people

    def pairs(self, keys: Codes, wanted: Mask) -> tuple[Codes, Codes]:
        """Each wanted key with each of its clusters, once."""
        assert self.cluster is not None
        rows, clusters = wanted[keys], int(self.cluster.max(initial=0)) + 1
        key, cluster = np.divmod(np.unique(keys[rows].astype(np.int64) * clusters + self.cluster[rows]), clusters)
        return key, cluster

    def take(self, rows: Rows) -> "Population":
        """For counting only: its `rows` no longer say where it lies."""
        count = None if self.count is None else self.count[rows]
        return replace(self, count=count, cluster=None if self.cluster is None else self.cluster[rows])


Census = tuple[Population, ...]  # the first is everyone


def people_in(design: Design) -> int:
    return design.clusters or design.cases()


def census_of(design: Design, fewest: int, subsets: Iterable[Mask] = ()) -> Census:
    """A subset with fewer people than `fewest` in all can only be kept together."""
    everyone = Population(slice(None), design.count, design.cluster, fewest)
    distinct = {subset.tobytes(): subset for subset in subsets if subset.any() and not subset.all()}
    census = [everyone]
    for subset in distinct.values():
        population = replace(everyone.take(subset), rows=subset)
        people = population.people(np.zeros(np.count_nonzero(subset), np.int8), 1)[0]
        census.append(replace(population, fewest=min(fewest, int(people))))
    return tuple(census)


class Tally:
    """The people of each value of a column, and of any set of its values."""

    def __init__(self, census: Census, codes: Codes, size: int) -> None:
        self.census, self.codes, self.size = census, codes, size
        self.cases = census[0].cases(codes, size)
        self._people = np.array([population.people(codes[population.rows], size) for population in census])
        self._fewest = np.array([population.fewest for population in census])

    def people(self, values: Sequence[int]) -> Floats:
        """In each population, and as exact as `Population.people`."""
        each = self._people[:, values]
        if self.census[0].cluster is None or len(values) < 2:
            total: Floats = each.sum(axis=1)
            return total
        shared = [len(set().union(*(clusters[value] for value in values))) for clusters in self._clusters]
        people: Floats = np.maximum(each.max(axis=1), shared)
        return people

    def lacking(self, values: Sequence[int]) -> Mask:
        """The populations in which they have some people, but too few."""
        people = self.people(values)
        lacking: Mask = (people > 0) & (people < self._fewest)
        return lacking

    def is_small(self, values: Sequence[int]) -> bool:
        return bool(self.lacking(values).any())

    def is_slight(self, values: Sequence[int]) -> bool:
        """Whether a group that takes them in is still that group."""
        return bool(self.people(values)[0] < 2 * self._fewest[0])

    @cached_property
    def _clusters(self) -> list[dict[int, list[int]]]:
        found: list[dict[int, list[int]]] = []
        for population, people in zip(self.census, self._people, strict=True):
            clusters = defaultdict(list)
            values, members = population.pairs(self.codes[population.rows], people < 2 * population.fewest)
            for value, member in zip(values.tolist(), members.tolist(), strict=True):
                clusters[value].append(member)
            found.append(clusters)
        return found
