"""Each entry of `subgroups` as the parts that are printed, and the groups that could not be assessed alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from evalreport import settings
from evalreport.analysis.groups import naming
from evalreport.analysis.groups.census import Census, Tally
from evalreport.analysis.groups.naming import Names, key_of
from evalreport.analysis.groups.pooling import Part, host_of, part_of_values, pooled
from evalreport.data.cases import Grouping
from evalreport.errors import DataError
from evalreport.results.groups import UNNAMED, Group, Subgroup, Unassessed
from evalreport.spec.model import Factor
from evalreport.spec.names import MISSING_GROUP, nearest, quoted, quoted_list
from evalreport.stats.design import Codes, compact, paired

Entry = tuple[Factor, ...]
_LAST = (2**62,)  # a place after that of any codes


class Division:
    """A cell is one value, or one combination of values, that some rows have. A part is cells printed as one."""

    def __init__(
        self, factors: Entry, groupings: Sequence[Grouping], census: Census, earlier: Sequence["Division"], most: int
    ) -> None:
        self.factors, self._groupings = factors, groupings
        self.cell_of_row, size = _crossed(groupings)
        if size > most:
            raise DataError(
                f"subgroups: {self._title} makes {size:,} groups; with these classes the limit is {most:,}. "
                "Use fewer columns, band a number with `cuts`, or pool rare values."
            )
        self.tally = Tally(census, self.cell_of_row, size)
        rows = len(self.cell_of_row)
        example = np.empty(size, np.min_scalar_type(rows))
        example[self.cell_of_row] = np.arange(rows, dtype=example.dtype)
        self.codes_of_cell = list(zip(*(grouping.codes[example].tolist() for grouping in groupings), strict=True))
        margins = [other for other in earlier if other.parts and set(other._columns) <= set(self._columns)]
        self._margins = [tuple(int(other.part_of_row[row]) for other in margins) for row in example]
        self._banded = len(factors) == 1 and bool(factors[0].cuts)
        self.parts: list[Part] = pooled(
            self.tally,
            in_order=sum(self._names(codes) != (MISSING_GROUP,) for codes in self.codes_of_cell) if self._banded else 0,
            earlier=[other.part_of_row for other in earlier if other.parts],
            start=self._as_in_margins({column for other in margins for column in other._columns}),
        )
        self.part_of_cell = part_of_values(self.parts, size)
        self.part_of_row: Codes = self.part_of_cell[self.cell_of_row]

    @property
    def _title(self) -> str:
        return " × ".join(factor.column for factor in self.factors)

    @property
    def _columns(self) -> list[tuple[str, tuple[float, ...]]]:
        return [(factor.column, factor.cuts) for factor in self.factors]

    def _as_in_margins(self, covered: set[tuple[str, tuple[float, ...]]]) -> list[Part]:
        """Values that a margin prints as one are one in its crossings too."""
        parts = defaultdict(list)
        for cell, (margins, codes) in enumerate(zip(self._margins, self.codes_of_cell, strict=True)):
            own = (code for column, code in zip(self._columns, codes, strict=True) if column not in covered)
            parts[*margins, *own].append(cell)
        return list(parts.values())

    def _names(self, codes: tuple[int, ...]) -> Names:
        return tuple(grouping.labels[code] for grouping, code in zip(self._groupings, codes, strict=True))

    def _labels(self, names: Names) -> dict[str, str]:
        return {factor.column: name for factor, name in zip(self.factors, names, strict=True)}

    def labels_of_cell(self, cell: int) -> dict[str, str]:
        return self._labels(self._names(self.codes_of_cell[cell]))

    @cached_property
    def _hosts(self) -> list[int | None]:
        """A part that reaches into another group of a printed margin keeps no cell's name, which would be untrue."""
        return [
            host_of(part, self.tally) if len({self._margins[cell] for cell in part}) == 1 else None
            for part in self.parts
        ]

    @cached_property
    def printed(self) -> list[Group]:
        """For each part, still without its sizes."""
        names = [self._names(codes) for codes in self.codes_of_cell]
        hosted = list(zip(self.parts, self._hosts, strict=True))
        pools = [[names[cell] for cell in part] for part, host in hosted if host is None]
        pool_names = naming.told_apart([naming.pool_names(members, self._banded) for members in pools], names)
        return [
            Group(
                labels=self._labels(next(pool_names) if host is None else names[host]),
                includes=tuple(map(self._labels, dict.fromkeys(names[cell] for cell in part if cell != host))),
                is_pool=host is None,
            )
            for part, host in hosted
        ]

    @cached_property
    def hidden_cells(self) -> list[int]:
        hosts = set(self._hosts)
        return [cell for cell in range(self.tally.size) if cell not in hosts]

    def subgroup(self, baseline: Sequence[dict[str, str]]) -> Subgroup:
        """The groups in the columns' order, and then those that only the baseline has."""
        unassessed = list(self._unassessed(baseline))
        placed = [
            (self._place(part, host), group)
            for part, host, group in zip(self.parts, self._hosts, self.printed, strict=True)
        ]
        once = {names: (place, why) for place, names, why in reversed(unassessed)}
        placed += [(place, Group(labels=self._labels(names), unassessed=why)) for names, (place, why) in once.items()]
        groups = tuple(group for _, group in sorted(placed, key=lambda pair: pair[0]))
        return Subgroup(
            columns=tuple(factor.column for factor in self.factors),
            groups=groups,
            reference=self._reference(groups),
            unnamed=sum(UNNAMED in names for _, names, _ in unassessed),
        )

    def _place(self, part: Part, host: int | None) -> tuple[int, ...]:
        if host is not None:
            return self.codes_of_cell[host]
        # After its last member if they share a band's run or the first column's value, and otherwise after all.
        together = self._banded or len({self.codes_of_cell[cell][0] for cell in part}) == 1
        return (self.codes_of_cell[part[-1]][0], *_LAST) if together else _LAST

    def _unassessed(self, baseline: Sequence[dict[str, str]]) -> Iterator[tuple[tuple[int, ...], Names, Unassessed]]:
        for cell in self.hidden_cells:
            yield (
                self.codes_of_cell[cell],
                self._names(self.codes_of_cell[cell]),
                "small" if self.tally.is_small([cell]) else "pooled",
            )
        labels = [grouping.labels for grouping in self._groupings]
        empty = list(naming.without_rows(labels, self.codes_of_cell))
        yield from ((codes, self._names(codes), "empty") for codes in empty)
        if baseline:
            known = {key_of(self._names(codes)) for codes in (*self.codes_of_cell, *empty)}
            earlier = {key_of(names): names for names in naming.of_baseline(baseline, self.factors, labels)}
            gone = [names for key, names in earlier.items() if key not in known]
            yield from (((*_LAST, at), names, "empty") for at, names in enumerate(gone))

    def _reference(self, groups: Sequence[Group]) -> dict[str, str] | None:
        """A crossing has one only when each of its columns has."""
        labels = {}
        for factor, grouping in zip(self.factors, self._groupings, strict=True):
            if factor.reference is None:
                continue
            known = dict.fromkeys([*grouping.labels, *(group.labels[factor.column] for group in groups)])
            spellings = {key_of([label]): label for label in known if label != UNNAMED}
            if key_of([factor.reference]) not in spellings:
                raise DataError(_unknown_reference(factor, [label for label in grouping.labels if label != UNNAMED]))
            labels[factor.column] = spellings[key_of([factor.reference])]
        return labels if len(labels) == len(self.factors) else None


def _crossed(groupings: Sequence[Grouping]) -> tuple[Codes, int]:
    distinct, codes = compact(groupings[0].codes, narrow=True)
    for grouping in groupings[1:]:
        distinct, codes = compact(paired(codes, grouping.codes, len(grouping.labels)), narrow=True)
    return codes.astype(np.min_scalar_type(-len(distinct))), len(distinct)


def _unknown_reference(factor: Factor, labels: list[str]) -> str:
    assert factor.reference is not None
    match = nearest(factor.reference, labels)
    advice = f"Did you mean {quoted(match)}?" if match else f"Choose one of its groups: {quoted_list(labels)}."
    return (
        f"subgroups: the reference {quoted(factor.reference)} is not a group of the column {quoted(factor.column)}. "
        f"{advice if labels else 'None of its groups is large enough to be one.'}"
    )


def divisions(
    entries: Sequence[Entry], groupings: dict[Factor, Grouping], census: Census, classes: int
) -> list[Division]:
    """Coarse ones are settled first, and finer ones give way to them. They are returned in the spec's order."""
    named = {factor: grouping if factor.cuts else _named(grouping, census) for factor, grouping in groupings.items()}
    most = min(settings.limit("groups_in_subgroup"), settings.limit("tables_in_breakdown") // classes)
    settled: dict[Entry, Division] = {}
    for entry in sorted(entries, key=lambda entry: (len(entry), sum(len(named[factor].labels) for factor in entry))):
        settled[entry] = Division(entry, [named[factor] for factor in entry], census, list(settled.values()), most)
    return [settled[entry] for entry in entries]


def _named(grouping: Grouping, census: Census) -> Grouping:
    tally = Tally(census[:1], grouping.codes, len(grouping.labels))
    return Grouping(grouping.codes, naming.fit_to_print(grouping.labels, tally))
