"""What the results say of the data, the models and the run itself."""

import hashlib
from datetime import date
from functools import cache
from importlib.metadata import version
from platform import python_version
from typing import Any

import numpy as np

from evalreport.analysis.deviations import deviations_in
from evalreport.analysis.sample import Sample
from evalreport.analysis.setting import Setting
from evalreport.analysis.study import Study
from evalreport.analysis.tables import tables_of
from evalreport.data.cases import Cases, Status
from evalreport.results.data import DataSummary, Provenance
from evalreport.results.models import Certainties, ModelSummary
from evalreport.spec.model import Spec
from evalreport.stats.registry import METRICS
from evalreport.version import VERSION

_version = cache(version)  # each look-up searches the installed packages
_LIBRARIES = ("numpy", "scipy", "duckdb", "matplotlib", "weasyprint")


def summaries(study: Study) -> dict[str, Any]:
    spec, cases = study.spec, study.cases
    return {
        "rows": cases.ledger.rows(),
        "deviations": deviations_in(spec, study.given, cases.ledger.analysed),
        "provenance": _provenance(spec, cases, study.as_of),
        "spec": spec,
        "data": _data_summary(cases, study.sample),
        "models": [_model_summary(study.sample, study.setting, model) for model in range(len(spec.models))],
        "given": study.given,
    }


def spec_checksum(spec: Spec) -> str:
    return hashlib.sha256(spec.model_dump_json(exclude_none=True).encode()).hexdigest()


def _data_summary(cases: Cases, sample: Sample) -> DataSummary:
    design, days = sample.design.drawn, cases.columns.day
    classes = np.where(sample.design.known, sample.truth, len(cases.classes))
    return DataSummary(
        classes=cases.classes,
        class_counts=tuple(round(count) for count in design.counts(classes, len(cases.classes) + 1)[:-1]),
        clusters=design.clusters,
        effective_size=design.total_mass**2 / design.square.sum()
        if design.weighted and design.square is not None
        else None,
        first_day=None if days is None else days.min().item(),
        last_day=None if days is None else days.max().item(),
    )


def _model_summary(sample: Sample, setting: Setting, model: int) -> ModelSummary:
    described = setting.spec.models[model]
    answered, indeterminate, missing = (sample.design.cases(sample.having(model, status)) for status in Status)
    return ModelSummary(
        name=described.name,
        kind=described.kind,
        threshold=setting.thresholds[model],
        answered=answered,
        indeterminate=indeterminate,
        missing=missing,
        confusion=tables_of(sample, setting, [model]).confusion(model).tolist() if setting.makes_calls else (),
        certainties=_certainties(sample, setting, model),
    )


def _certainties(sample: Sample, setting: Setting, model: int) -> Certainties | None:
    if not setting.spec.models[model].gives(METRICS["calibration_slope"]):
        return None
    rows = sample.answered_rows(model)
    values, truth, design = sample.outputs[model].values[rows], sample.truth[rows], sample.design.drawn.take(rows)
    known = sample.design.known[rows]
    counts = np.zeros(4, dtype=int)
    for index, _ in setting.kind.positives(setting):
        scores = values if values.ndim == 1 else values[:, index]
        if not ((zero := scores == 0) | (one := scores == 1)).any():
            continue
        positive = truth == index
        counts += [design.cases(among) for among in (zero, one, zero & positive, one & ~positive & known)]
    return Certainties(**dict(zip(Certainties.model_fields, counts.tolist(), strict=True))) if counts.any() else None


def _provenance(spec: Spec, cases: Cases, as_of: date) -> Provenance:
    return Provenance(
        as_of=as_of,
        data_name=cases.source.name,
        data_sha256=cases.source.sha256,
        files=cases.source.files,
        data_checksum_of=cases.source.checksum_of,
        guessed_encoding=cases.source.guessed_encoding,
        spec_sha256=spec_checksum(spec),
        versions={"evalreport": VERSION, "python": python_version(), **{name: _version(name) for name in _LIBRARIES}},
    )
