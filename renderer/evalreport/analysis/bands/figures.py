"""Each band's figures. They come from the kind of study's own `figures`, so whatever weights it uses apply here too."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import isclose
from typing import Any

import numpy as np

from evalreport.analysis.bands.concerns import clearly_understated
from evalreport.analysis.bands.cutting import is_banded
from evalreport.analysis.bands.joining import Banded, banded
from evalreport.analysis.estimates import estimate
from evalreport.analysis.figures import MAIN
from evalreport.analysis.groups.others import main_alone
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.study import Study
from evalreport.data.cases import ModelOutput
from evalreport.results.bands import Band, BandEstimate
from evalreport.stats.bands import (
    LIFT,
    LIKELIHOOD_RATIO,
    ONE_BAND,
    effective_size,
    in_a_bands_words,
    jeffreys_test,
    over_expected,
)
from evalreport.stats.figure import Figure
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS

_PREVALENCE = METRICS["prevalence"]


def banded_cases(study: Study) -> Banded | None:
    if not (is_banded(study.spec, study.sample) and len(study.sample.ranking(MAIN).distinct)):
        return None
    return banded(study, main_alone(study.sample).take(study.sample.answered_rows(MAIN)))


def band_figures(study: Study) -> dict[str, Any]:
    if (cases := banded_cases(study)) is None:
        return {}
    setting, bands, rows = study.setting, [], []
    for place, band in enumerate(cases.banding.bands):
        band, figures = measured(cases, place, setting) if band.size else (band, {"size": Figure(0.0)})
        bands.append(band)
        for name, figure in figures.items():
            row = estimate(figure, model=setting.spec.model.name, metric=name)
            rows.append(BandEstimate(**dict(row), band=band.name))
    understated = {row.band for row in clearly_understated(rows)}
    bands = [band.model_copy(update={"understated": band.name in understated}) for band in bands]
    return {"bands": rows, "banding": cases.banding.model_copy(update={"bands": tuple(bands)})}


def measured(cases: Banded, place: int, setting: Setting) -> tuple[Band, dict[str, Figure]]:
    """A band that has cases, with all its sizes, and its figures."""
    band, sample = cases.banding.bands[place], cases.of(place)
    own, worth = _own_figures(sample, setting)
    sizes = {
        "events": setting.kind.events(sample),
        "people": sample.design.clusters,
        "effective_size": None if worth is None or isclose(worth, band.size) else worth,
    }
    figures = {"size": Figure(float(band.size)), **own, **dict(_against_the_rest(cases.reduced, place, setting))}
    return band.model_copy(update=sizes), figures


def _figures(sample: Sample, setting: Setting, metrics: Sequence[Metric]) -> dict[str, Figure]:
    names = {metric.name for metric in metrics}
    found = setting.kind.figures(sample, setting, [MAIN], metrics)
    return {one.metric: one.figure for one in found if one.metric in names}


def _own_figures(sample: Sample, setting: Setting) -> tuple[dict[str, Figure], float | None]:
    """With the number of independent cases that Jeffreys' test takes the band for."""
    observed, drawn = _figures(sample, setting, [_PREVALENCE])["prevalence"], sample.design.drawn
    if setting.spec.model.kind != "probability":
        return {"prevalence": observed}, None
    expected = drawn.total(sample.outputs[MAIN].values) / drawn.total_mass
    ratio = over_expected(observed, expected)
    worth = effective_size(_by_wilson(observed, sample, setting), setting.confidence.z)
    if worth is not None and observed.value is not None:
        # A risk of 0 is below any posterior, but it is wrong only if a case was positive.
        p_value = jeffreys_test(observed.value, worth, expected) if expected or observed.value else None
        ratio = replace(ratio, p_value=p_value)
    return {"prevalence": observed, "expected": Figure(expected), "observed_expected": ratio}, worth


def _by_wilson(observed: Figure, sample: Sample, setting: Setting) -> Figure:
    spec = setting.spec
    if spec.intervals.proportion == "wilson":
        return observed
    intervals = spec.intervals.model_copy(update={"proportion": "wilson"})
    by_wilson = replace(setting, spec=spec.model_copy(update={"intervals": intervals}))
    return _figures(sample, by_wilson, [_PREVALENCE])["prevalence"]


def _against_the_rest(cases: Banded, place: int, setting: Setting) -> Iterator[tuple[str, Figure]]:
    """Being in the band is taken as the model's answer, which makes these the figures of a 2×2 table."""
    inside = cases.codes == place
    sample = replace(cases.sample, outputs=(ModelOutput(inside.view(np.int8)),))
    as_labels = replace(setting, thresholds=(None,), optimism=(None,))
    for name, figure in _figures(sample, as_labels, [LIFT, LIKELIHOOD_RATIO]).items():
        is_trivial = figure.value is not None and inside.all()
        yield name, Figure(figure.value, reason=ONE_BAND) if is_trivial else in_a_bands_words(figure)
