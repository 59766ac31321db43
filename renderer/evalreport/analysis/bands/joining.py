"""The bands that are printed: those with too few people join a neighbour."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

import numpy as np

from evalreport.analysis.bands.cutting import Cutting, cutting_of
from evalreport.analysis.figures import MAIN
from evalreport.analysis.groups.census import Tally, census_of
from evalreport.analysis.groups.pooling import Part, part_of_values, pooled
from evalreport.analysis.groups.trend import periods_of_rows
from evalreport.analysis.sample import Sample
from evalreport.analysis.study import Study
from evalreport.results.bands import Band, Banding
from evalreport.spec.names import MISSING_GROUP
from evalreport.stats.design import Codes, compact
from evalreport.value_class import value_class


@value_class
class Banded:
    """The cases that the main model answered, with its output alone. A no-answer is in no band."""

    sample: Sample
    codes: Codes  # each row's place in `banding.bands`
    banding: Banding

    def of(self, place: int) -> Sample:
        return self.sample.take(np.flatnonzero(self.codes == place))

    @cached_property
    def reduced(self) -> "Banded":
        """One row for each band and truth, where that changes no figure of a table. Its outputs mean nothing."""
        design = self.sample.design
        if design.cluster is not None or design.estimated:
            return self
        distinct, position = compact(2 * self.codes.astype(np.intp) + self.sample.truth)
        example = np.empty(len(distinct), np.intp)
        example[position] = np.arange(len(position))
        sample = replace(self.sample.take(example), design=design.merged(position, len(distinct)))
        return Banded(sample, self.codes[example], self.banding)


def banded(study: Study, answered: Sample) -> Banded:
    census = census_of(answered.design, study.spec.min_group_size)
    cutting = cutting_of(study, census)
    tally = Tally(census, cutting.codes, len(cutting.names))
    rows, analysed = study.sample.answered_rows(MAIN), len(study.sample.truth)
    # A group of the same grades, pooled in another way, would give a small one away by subtraction.
    earlier = [each.division.part_of_row[:analysed][rows] for each in study.divided.breakdowns if each.division.parts]
    if study.spec.trend:
        earlier.append(periods_of_rows(study.cases, study.divided, study.setting)[rows])
    parts = pooled(tally, in_order=sum(name != MISSING_GROUP for name in cutting.names), earlier=earlier)
    runs = _with_empty_bands(parts, cutting) if parts else []
    bands = [_band(run, cutting, tally) for run in runs]
    if cutting.by == "tenths" and cutting.cuts is not None:  # whose edges can take many digits
        bands = [band.model_copy(update={"name": f"band {place}"}) for place, band in enumerate(bands, 1)]
    codes = part_of_values(runs, tally.size)[cutting.codes]
    return Banded(answered, codes, Banding(by=cutting.by, bands=_told_apart(bands)))


def _with_empty_bands(parts: list[Part], cutting: Cutting) -> list[Part]:
    """A part takes in the empty bands between its own. Any other empty band stands alone, to say that it is empty."""
    if cutting.by == "column":
        return parts
    runs = [list(range(part[0], part[-1] + 1)) for part in parts]
    taken = {code for run in runs for code in run}
    return sorted([*runs, *([code] for code in range(len(cutting.names)) if code not in taken)])


def _band(run: Part, cutting: Cutting, tally: Tally) -> Band:
    start, end = cutting.range_of(run)
    includes = tuple(dict.fromkeys(cutting.names[code] for code in run)) if len(run) > 1 else ()
    return Band(name=cutting.name_of(run), start=start, end=end, size=round(tally.cases[run].sum()), includes=includes)


def _told_apart(bands: list[Band]) -> tuple[Band, ...]:
    """Several may be made only of values that are not named."""
    uses = Counter(band.name for band in bands)
    return tuple(
        band.model_copy(update={"name": f"{band.name} {place}"}) if uses[band.name] > 1 else band
        for place, band in enumerate(bands, 1)
    )
