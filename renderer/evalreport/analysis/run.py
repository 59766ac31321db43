"""Cases to Results."""

from datetime import date
from functools import partial
from typing import Any

import numpy as np

from evalreport.analysis.bands.figures import band_figures
from evalreport.analysis.characteristics import characteristics
from evalreport.analysis.groups.subgroups import subgroup_figures
from evalreport.analysis.groups.trend import trend_figures
from evalreport.analysis.kinds.registry import kind_of
from evalreport.analysis.overall import overall
from evalreport.analysis.readers import readers
from evalreport.analysis.sample import Sample, in_order_of_score, sample_of
from evalreport.analysis.study import Part, Study
from evalreport.analysis.summaries import summaries
from evalreport.analysis.thresholds import settle
from evalreport.analysis.verdicts.judge import judgements
from evalreport.analysis.warnings.independence import not_fresh_cases
from evalreport.analysis.warnings.registry import cautions
from evalreport.data.cases import Cases
from evalreport.results import Results
from evalreport.results.models import Given
from evalreport.results.verdicts import Judgement
from evalreport.second_core import beside
from evalreport.spec.model import Spec


def _checks(study: Study) -> dict[str, Any]:
    if not (feed := study.cases.feed):
        return {}
    from evalreport.analysis.checks.night import checks  # slow to load, and most reports have none

    return {"checks": checks(study, feed)}


# Of every study. Each gives nothing if the spec does not ask for it, and a kind of study may add its own.
_PARTS: tuple[Part, ...] = (
    overall,
    readers,
    characteristics,
    _checks,
    summaries,
)


def analyse(spec: Spec, cases: Cases, given: Given, as_of: date) -> Results:
    """`spec` is stored in the results, so it must hold no secret."""
    cases = in_order_of_score(spec, cases)  # the unsorted ones go now: a decorator here would hold on to them
    return _results(spec, cases, given, as_of)


@np.errstate(all="ignore")  # a figure that does not exist is found by its not being finite
def _results(spec: Spec, cases: Cases, given: Given, as_of: date) -> Results:
    sample = sample_of(spec, cases.truth, cases.columns, cases.left_out)
    setting = settle(spec, kind_of(spec), cases, sample, given)
    study = Study(cases, sample, setting, given, as_of)
    about_the_cases = tuple(not_fresh_cases(spec, cases, sample))
    breakdowns = beside(partial(_breakdowns, study), len(cases.truth))
    fields: dict[str, Any] = {"estimates": []}
    aside = beside(lambda: [part(study) for part in setting.kind.aside], len(cases.truth))
    of_the_whole = [*(part(study) for part in (*_PARTS, *setting.kind.parts)), *aside()]
    of_bands = band_figures(study)
    sample.forget_rankings()
    for found in (*of_the_whole, of_bands, breakdowns()):
        fields |= found | {"estimates": [*fields["estimates"], *found.get("estimates", ())]}
    results = Results(**fields)
    results = results.model_copy(update={"warnings": tuple(cautions(results, setting, about_the_cases))})
    verdicts = judgements(results, study, partial(_samples_behind, study))
    return results.model_copy(update={"acceptance": verdicts})


def _breakdowns(study: Study) -> dict[str, Any]:
    divided = study.divided
    subgroups, by_group, gaps = subgroup_figures(divided, study.setting)
    periods, by_period = trend_figures(study.cases, divided, study.setting, study.given.baseline)
    return {"estimates": [*by_group, *by_period], "gaps": gaps, "subgroups": subgroups, "periods": periods}


def _samples_behind(study: Study, row: Judgement) -> list[Sample]:
    if row.metric == "psi":
        return [study.watched]
    if not row.group or (study.sample.is_complete and not study.sample.design.estimated):  # nor does any part lack
        return [study.sample]
    parts = (study.divided.sample_of(row.group), study.divided.compared_with(row.group) if row.against else None)
    return [part for part in parts if part]
