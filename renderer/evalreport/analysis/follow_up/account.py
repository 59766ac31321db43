"""How much follow-up there was, and the risk over time."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np

from evalreport.analysis.bands.cutting import range_name
from evalreport.analysis.bands.figures import banded_cases
from evalreport.analysis.bands.joining import Banded
from evalreport.analysis.curves import series
from evalreport.analysis.figures import MAIN
from evalreport.analysis.follow_up.losses import check_on_losses
from evalreport.analysis.groups.census import people_in
from evalreport.analysis.study import Study
from evalreport.data.cases import NEGATIVE, POSITIVE
from evalreport.errors import DataError
from evalreport.results.bands import Banding
from evalreport.results.follow_up import Followed, RiskCurve
from evalreport.spec.sections.follow_up import FollowUp
from evalreport.stats.censoring import Ending, FollowedDesign, followed, median_follow_up, risk_by
from evalreport.stats.design import Codes
from evalreport.stats.round_numbers import round_steps
from evalreport.stats.table import Floats

_STEPS = 60  # of a curve: at even times, so that it shows no case's own
_MOST_CURVES = 5
_MOST_YEARS_MARKED = 10
Groups = Iterator[tuple[str, FollowedDesign]]


def account(study: Study) -> dict[str, Any]:
    design, asked, columns = followed(study.sample.design), study.spec.follow_up, study.cases.columns
    assert asked and columns.follow_up is not None and columns.last_status is not None
    if design.ends.take(study.sample.answered_rows(MAIN)).are_blind:
        raise DataError(
            f"{study.cases.source.name}: the model answered for nobody who was followed to the horizon. Choose an "
            "earlier follow_up.horizon, or check model.indeterminate."
        )
    counts = design.counts(design.ends.ending, len(Ending))
    median = median_follow_up(columns.follow_up, columns.last_status == Ending.LOST, design.sampling.mass)
    times, marks = np.linspace(0, asked.horizon, _STEPS + 1), _marks(asked)
    by, groups = _groups(study)
    bands, shifts = check_on_losses(study)
    summary = Followed(
        events=round(counts[Ending.EVENT]),
        competing=round(counts[Ending.COMPETING]),
        event_free=round(counts[Ending.EVENT_FREE]),
        lost=round(counts[Ending.LOST]),
        median=median and float(f"{median:.3g}"),
        greatest_weight=design.greatest_factor,
        by=by,
        times=series(times),
        marks=series(marks),
        curves=tuple(_curve(name, own, times, marks) for name, own in groups if own.rows),
        bands_of_risk=bands,
        shifts=shifts,
    )
    return {"follow_up": summary}


def _marks(asked: FollowUp) -> Floats:
    """Each year, or round times and then the horizon."""
    if asked.years and 1 < asked.years <= _MOST_YEARS_MARKED:
        return np.linspace(0, asked.horizon, asked.years + 1)
    steps = round_steps(0, asked.horizon, 6)
    return np.append(steps[steps < 0.9 * asked.horizon], asked.horizon)


def _groups(study: Study) -> tuple[Literal["bands", "answer", "all"], Groups]:
    design = followed(study.sample.design)
    if (banded := banded_cases(study)) and len(banded.banding.bands) > 1:
        return "bands", _of_bands(banded)
    if study.setting.makes_calls:
        calls = study.setting.calls(study.sample, MAIN)
        answers = {"not flagged": np.flatnonzero(calls == NEGATIVE), "flagged": np.flatnonzero(calls == POSITIVE)}
        people = [people_in(design.sampling.take(rows)) for rows in answers.values()]
        if min(people) >= max(study.spec.min_group_size, 1):
            return "answer", ((name, design.take(rows)) for name, rows in answers.items())
    return "all", iter([("all", design)])


def _of_bands(banded: Banded) -> Groups:
    """More curves than a plot can tell apart are joined with their neighbours."""
    places = [place for place, band in enumerate(banded.banding.bands) if band.size]
    for run in np.array_split(places, min(len(places), _MOST_CURVES)):
        rows = np.flatnonzero((banded.codes >= run[0]) & (banded.codes <= run[-1]))
        yield _name(banded.banding, run), followed(banded.sample.design).take(rows)


def _name(banding: Banding, run: Codes) -> str:
    first, last = banding.bands[int(run[0])], banding.bands[int(run[-1])]
    if first is last:
        return first.name
    if banding.by != "cuts" or first.end is None:
        return f"{first.name} to {last.name}"
    return range_name(first.start, last.end)


def _curve(name: str, design: FollowedDesign, times: Floats, marks: Floats) -> RiskCurve:
    time = design.ends.time
    reach = times[times <= time.max()] if design.is_blind else times
    leaving = design.counts(np.searchsorted(marks, time, side="right") - 1, len(marks))
    at_risk = np.cumsum(leaving[::-1])[::-1].round().astype(int)
    return RiskCurve(name=name, risk=series(risk_by(reach, design)), at_risk=at_risk.tolist())
