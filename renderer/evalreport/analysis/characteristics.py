"""Who was tested: each characteristic over all the cases and by true class, and beside the baseline's."""

from collections.abc import Iterator
from math import sqrt
from typing import Any

import numpy as np

from evalreport.analysis.groups.census import Population, Tally
from evalreport.analysis.study import Study
from evalreport.data.casting.text import natural_order
from evalreport.data.characteristics.records import Described
from evalreport.data.characteristics.values import NO_WORD, edges_of, in_order, ranked, significant
from evalreport.results.characteristics import OTHER_LEVELS, Characteristic, Profile, Spread, Statistic
from evalreport.spec.names import fold
from evalreport.stats.design import Codes, Mask
from evalreport.stats.table import Floats

_QUARTILES: dict[Statistic, float] = {"median": 0.5, "q1": 0.25, "q3": 0.75}
_FEW_NUMBERS = 5  # so few different ones may be codes, and are counted too
_MOST_LEVELS = 30
_CLASS_NOT_KNOWN = {"no_truth", "follow_up"}  # kinds of study in which some cases have none
Rows = Mask | slice


def characteristics(study: Study) -> dict[str, Any]:
    spec, described = study.spec, study.cases.described
    if not described:
        return {}
    columns = [_Column(each, spec.min_group_size) for each in described[: len(spec.characteristics)]]
    reference = study.given.baseline and study.given.baseline.reference
    earlier = (
        {(fold(row.column), row.statistic, fold(row.level or "")): row for row in reference.characteristics}
        if reference
        else {}
    )
    present = np.flatnonzero(np.bincount(described[0].truth)) if _CLASS_NOT_KNOWN.isdisjoint(spec.kinds) else ()
    classes = {int(code): study.cases.classes[code] for code in present}
    grouped = {fold(factor.column) for factor in spec.factors}
    rows: list[Characteristic] = []
    for column in columns:
        overall = list(column.figures(slice(None), None))
        rows += [*overall, *_differences(overall, earlier)]
        # Groups and bands pool rare values in their own way, so subtraction would give those cases' outcomes away.
        is_pooled_twice = column.has_rare_values and fold(column.name) in grouped
        for name, among in () if is_pooled_twice else column.parts(classes).items():
            rows += column.figures(among, name)
    versions = _Column(described[-1], spec.min_group_size).commonest if spec.model.version_column else ()
    return {"characteristics": rows, "profile": Profile(spreads=[one.spread() for one in columns], versions=versions)}


class _Column:
    def __init__(self, described: Described, fewest: int) -> None:
        self._of, self._fewest = described, max(fewest, 1)
        values, count, weight = described.values, described.count, described.weight
        self._mass = count if weight is None else weight if count is None else count * weight
        self._is_numeric = values.is_numeric(count)
        self._has_value: Mask = np.isfinite(values.numbers)
        self._levels: list[str] = []
        self._has_others = False
        self._codes: Codes | None = None  # into those, and one more for the other levels
        if self._is_numeric:
            self._ordered, self._ordered_mass = in_order(values.numbers, self._mass)
        if not self._is_numeric or self._has_few_numbers():
            codes, names = values.levels(count)
            self._has_value = self._has_value if self._is_numeric else codes != NO_WORD
            self._name_levels(codes, names)
        self._is_shown = self._people(self._has_value) >= self._fewest

    @property
    def commonest(self) -> tuple[str, ...]:
        counts = self._tally(slice(None), self._of.count)
        return tuple(sorted(self._levels, key=lambda level: -counts[self._levels.index(level)]))

    @property
    def name(self) -> str:
        return self._of.column

    @property
    def has_rare_values(self) -> bool:
        return self._has_others or (bool(self._levels) and 0 < self._people(~self._has_value) < self._fewest)

    def parts(self, classes: dict[int, str]) -> dict[str, Mask]:
        """The classes that have enough people with a value, and leave enough in the others."""
        rows = {name: self._of.truth == code for code, name in classes.items()}
        people = {name: self._people(among & self._has_value) for name, among in rows.items()}
        hidden = [name for name in rows if 0 < people[name] < self._fewest]
        large = sorted((name for name in rows if people[name] >= self._fewest), key=people.__getitem__)
        if hidden and self._people(np.any([rows[name] for name in hidden], axis=0) & self._has_value) < self._fewest:
            hidden += large[:1]
        return {name: among for name, among in rows.items() if name not in hidden}

    def figures(self, rows: Rows, class_: str | None) -> Iterator[Characteristic]:
        def figure(statistic: Statistic, value: float, **more: Any) -> Characteristic:
            return Characteristic(column=self._of.column, statistic=statistic, class_=class_, value=value, **more)

        lacking, words = ~self._has_value[rows], self._of.values.words
        yield figure("missing", _sum(lacking, self._of.count, rows), share=self._share(lacking, rows))
        if self._is_numeric and words is not None and (bad := _sum(words[rows] != NO_WORD, self._of.count, rows)):
            yield figure("unreadable", bad)
        if not self._is_shown or lacking.all():
            return
        if self._is_numeric:
            yield from (figure(statistic, value) for statistic, value in self._summary(rows).items())
        if self._levels:
            counts, masses = self._tally(rows, self._of.count), self._tally(rows, self._mass)
            for code, level in enumerate([*self._levels, OTHER_LEVELS][: len(self._levels) + self._has_others]):
                yield figure("count", counts[code], level=level, share=masses[code] / masses.sum())

    def spread(self) -> Spread:
        everyone, count = slice(None), self._of.count
        cases, edges, masses = _sum(np.ones(len(self._has_value), bool), count, everyone), None, np.empty(0)
        if self._is_shown and self._is_numeric:
            with_value = _sum(self._has_value, count, everyone)
            each_bin = round(self._fewest * with_value / self._people(self._has_value))
            edges = edges_of(self._ordered, self._ordered_mass, with_value, each_bin)
            ends = np.searchsorted(significant(self._ordered), [*edges, np.inf], side="right")
            reached = ends if self._ordered_mass is None else np.append(0, np.cumsum(self._ordered_mass))[ends]
            masses = np.diff(reached, prepend=0)
        elif self._is_shown:
            masses = self._tally(everyone, self._mass)
        return Spread(
            column=self._of.column,
            cases=round(cases),
            missing=self._share(~self._has_value, everyone),
            edges=None if edges is None else edges.tolist(),
            levels=() if self._is_numeric else self._levels,
            shares=(masses / masses.sum()).tolist(),
        )

    def _summary(self, rows: Rows) -> dict[Statistic, float]:
        values, mass = self._of.values, None if self._mass is None else self._mass[rows]
        has_value = self._has_value[rows]
        is_everyone = isinstance(rows, slice)
        ordered, weights = (self._ordered, self._ordered_mass) if is_everyone else in_order(values.numbers[rows], mass)
        cases = _sum(has_value, self._of.count, rows)
        exact, within, masses = ordered, 0.0, weights
        if values.means is not None and values.variances is not None and mass is not None:
            exact, masses = values.means[rows][has_value], mass[has_value]
            within = _mean(values.variances[rows][has_value], masses)
        mean = _mean(exact, masses)
        found: dict[Statistic, float] = {"mean": mean}
        if cases > 1:
            found["sd"] = sqrt((_mean((exact - mean) ** 2, masses) + within) * cases / (cases - 1))
        places = np.array(list(_QUARTILES.values())) * (cases - 1)
        below, above = significant(ranked(ordered, weights, cases, np.array([np.floor(places), np.ceil(places)])))
        return found | dict(zip(_QUARTILES, (below + (above - below) * (places % 1)).tolist(), strict=True))

    def _has_few_numbers(self) -> bool:
        """A glance at some of them settles most columns."""
        some = self._ordered[:: max(len(self._ordered) // 20, 1)]
        return all(np.count_nonzero(np.diff(significant(numbers))) < _FEW_NUMBERS for numbers in (some, self._ordered))

    def _name_levels(self, codes: Codes, names: list[str]) -> None:
        """The commonest levels that have enough people. The rest are one, which takes in more until it has too."""
        everyone = Population(slice(None), self._of.count, self._of.cluster, self._fewest).take(self._has_value)
        tally = Tally((everyone,), codes[self._has_value], len(names))
        present = sorted(np.flatnonzero(tally.cases).tolist(), key=lambda code: (-tally.cases[code], names[code]))
        large = (code for code in present if tally.cases[code] >= self._fewest and names[code] != OTHER_LEVELS)
        kept = [code for code in large if not tally.is_small([code])][:_MOST_LEVELS]
        others = sorted(set(present) - set(kept))
        while kept and others and tally.is_small(others):
            others.append(kept.pop())
        kept.sort(key=lambda code: natural_order(names[code]))
        level_of = np.full(len(names), len(kept))
        level_of[kept] = np.arange(len(kept))
        self._levels, self._codes, self._has_others = [names[code] for code in kept], level_of[codes], bool(others)

    def _tally(self, rows: Rows, mass: Floats | None) -> Floats:
        if self._codes is None:
            return np.zeros(1)
        has_value = self._has_value[rows]
        sizes = None if mass is None else mass[rows][has_value]
        return np.bincount(self._codes[rows][has_value], sizes, len(self._levels) + 1).astype(float)

    def _people(self, rows: Mask) -> float:
        if self._of.cluster is None:
            return _sum(rows, self._of.count, slice(None))
        return float(np.count_nonzero(np.bincount(self._of.cluster[rows])))

    def _share(self, some: Mask, rows: Rows) -> float:
        return _mean(some, None if self._mass is None else self._mass[rows])


def _sum(some: Mask, sizes: Floats | None, rows: Rows) -> float:
    """Of some of these rows."""
    return float(np.count_nonzero(some) if sizes is None else sizes[rows][some].sum())


def _mean(values: Floats | Mask, mass: Floats | None) -> float:
    return float(values.sum() / len(values) if mass is None else (values * mass).sum() / mass.sum())


def _differences(now: list[Characteristic], earlier: dict[Any, Characteristic]) -> Iterator[Characteristic]:
    """From the baseline's mean or share, over the root mean square of the two SDs (Austin 2009)."""
    sds = [row.value for row in now if row.statistic == "sd"]
    for row in now:
        then = earlier.get((fold(row.column), row.statistic, fold(row.level or "")))
        if then and row.statistic == "mean" and sds and (sd := earlier.get((fold(row.column), "sd", ""))):
            difference, variances = row.value - then.value, (sds[0] ** 2, sd.value**2)
        elif then and row.statistic == "count" and row.level != OTHER_LEVELS:
            ours, theirs = row.share or 0, then.share or 0
            difference, variances = ours - theirs, (ours * (1 - ours), theirs * (1 - theirs))
        else:
            continue
        if sum(variances) > 0:
            value = difference / sqrt(sum(variances) / 2)
            yield Characteristic(column=row.column, statistic="standardised_difference", level=row.level, value=value)
