"""The cases as the spec's subgroups divide them."""

from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from evalreport.analysis.groups.census import census_of
from evalreport.analysis.groups.division import Division, divisions
from evalreport.analysis.sample import Sample, partition
from evalreport.analysis.setting import Setting
from evalreport.data.cases import UNKNOWN, Cases, Grouping, Status
from evalreport.results.estimates import group_key
from evalreport.results.groups import Subgroup
from evalreport.results.models import Baseline
from evalreport.spec.model import Factor
from evalreport.stats.design import Codes, Mask
from evalreport.value_class import value_class

_NO_ROWS = np.array([], dtype=np.intp)


def populations(sample: Sample) -> Iterator[Mask]:
    """Within `sample.with_unscored`, the rows that figures rest on: those analysed, and each model's answered."""
    counted = sample.with_unscored
    analysed = np.zeros(len(counted.truth), bool)
    analysed[: len(sample.truth)] = True
    yield analysed
    yield from (analysed & counted.having(model, Status.ANSWERED) for model in range(len(sample.outputs)))


class Slices:
    """A sample cut by a code for each of its rows, and for each row that it left out."""

    def __init__(self, sample: Sample, codes: Codes, left_out_codes: Codes) -> None:
        self.sample, self.codes, self._left_out_codes = sample, codes, left_out_codes

    @cached_property
    def _rows(self) -> tuple[dict[int, Codes], dict[int, Codes]]:
        left_out = dict(partition(self._left_out_codes + 1)) if len(self._left_out_codes) else {}
        return dict(partition(self.codes)), left_out

    def of(self, code: int) -> Sample:
        return self.sample.take(self._rows[0].get(code, _NO_ROWS), self._rows[1].get(code + 1, _NO_ROWS))

    def without(self, code: int) -> Sample:
        return self.sample.take(np.flatnonzero(self.codes != code), self._left_out_codes != code)


@value_class
class Breakdown:
    """One entry of `subgroups`."""

    division: Division
    slices: Slices  # by part
    cells: Slices  # by value, before pooling
    subgroup: Subgroup  # without sizes or findings
    reference: int | None  # its part, if it could be assessed


@value_class
class Divided:
    sample: Sample
    groupings: dict[Factor, Grouping]  # of the analysed rows
    breakdowns: tuple[Breakdown, ...]

    def sample_of(self, labels: Mapping[str, str]) -> Sample | None:
        """Of a printed group."""
        breakdown, part = self._places.get(group_key(labels), (None, 0))
        return breakdown.slices.of(part) if breakdown else None

    def compared_with(self, labels: Mapping[str, str]) -> Sample | None:
        """The other cases, or the reference group's."""
        breakdown, part = self._places.get(group_key(labels), (None, 0))
        if breakdown and breakdown.subgroup.reference is None:
            return breakdown.slices.without(part)
        return breakdown.slices.of(breakdown.reference) if breakdown and breakdown.reference is not None else None

    @cached_property
    def _places(self) -> dict[object, tuple[Breakdown, int]]:
        return {
            group_key(group.labels): (breakdown, part)
            for breakdown in self.breakdowns
            for part, group in enumerate(breakdown.division.printed)
        }


def divide(cases: Cases, sample: Sample, setting: Setting, baseline: Baseline | None) -> Divided:
    """The divisions cover `sample.with_unscored`, since a group's no-answers count its cases with no score."""
    spec, groupings = setting.spec, cases.columns.groups
    if not spec.subgroups:
        return Divided(sample, cases.columns.groups, ())
    if left_out := cases.left_out:
        unscored = left_out.truth != UNKNOWN
        groupings = {
            factor: Grouping(np.concatenate([own.codes, left_out.columns.groups[factor].codes[unscored]]), own.labels)
            for factor, own in groupings.items()
        }
    census = census_of(sample.with_unscored.design, spec.min_group_size, populations(sample))
    breakdowns = []
    for division in divisions(list(dict.fromkeys(spec.subgroups)), groupings, census, len(setting.classes)):
        cells = _left_out_cells(division, cases)
        part_of_cell = np.append(division.part_of_cell, -1)
        subgroup = division.subgroup(baseline.groups if baseline else ())
        references = (at for at, group in enumerate(division.printed) if group.labels == subgroup.reference)
        breakdowns.append(
            Breakdown(
                division,
                Slices(sample, division.part_of_row[: len(sample.truth)], part_of_cell[cells]),
                Slices(sample, division.cell_of_row[: len(sample.truth)], cells),
                subgroup,
                next(references, None),
            )
        )
    return Divided(sample, cases.columns.groups, tuple(breakdowns))


def _left_out_cells(division: Division, cases: Cases) -> Codes:
    """Each left-out row's cell, or -1 if its group has only rows with no truth."""
    if not cases.left_out:
        return _NO_ROWS
    columns = [cases.left_out.columns.groups[factor].codes for factor in division.factors]
    distinct, position = np.unique(np.column_stack(columns), axis=0, return_inverse=True)
    cell_of = {codes: cell for cell, codes in enumerate(division.codes_of_cell)}
    return np.array([cell_of.get(tuple(codes), -1) for codes in distinct.tolist()], np.intp)[position.ravel()]
