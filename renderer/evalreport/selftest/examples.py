"""The worked examples in config/selftest/, and how each is put through the package."""

from datetime import date
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import yaml
from pydantic import BaseModel

from evalreport.job.evaluation import evaluate_job
from evalreport.job.request import job_for
from evalreport.results import Results
from evalreport.stats.registry import METRICS
from evalreport.value_class import value_class

Field = Literal["value", "lower", "upper", "p_value"]

_FOLDER = files("evalreport.config") / "selftest"
_RECORDED = ("recorded.json", "recorded-follow-up.json")
_ABOUT = {"average": "{} average", "class_": "class {}", "model": "of “{}”", "versus": "minus that of “{}”"}
_FIELDS: dict[Field, str] = {"value": "estimate", "lower": "lower limit", "upper": "upper limit", "p_value": "p-value"}


class Expectation(BaseModel):
    metric: str
    about: dict[str, Any] = {}  # keywords of Results.find
    tolerance: float
    call: str | None = None  # in R
    expected: dict[Field, float]

    @property
    def label(self) -> str:
        about = [
            ", ".join(f"{column} {label}" for column, label in value.items())
            if isinstance(value, dict)
            else _ABOUT[key].format(value)
            for key, value in self.about.items()
        ]
        return ", ".join([METRICS[self.metric].label, *about])


class Example(BaseModel):
    title: str
    source: str
    csv: str | None = None
    file: str = ""
    spec: dict[str, Any]
    checks: list[Expectation]


class Collection(BaseModel):
    set_up: list[str] = []  # the R that comes before the calls
    examples: list[Example]


@value_class
class Comparison:
    part: str
    expected: float
    computed: float | None
    tolerance: float

    @property
    def agrees(self) -> bool:
        return self.computed is not None and abs(self.computed - self.expected) <= self.tolerance


def collections() -> list[Collection]:
    return [
        Collection.model_validate(yaml.safe_load((_FOLDER / "published.yaml").read_bytes())),
        *(Collection.model_validate_json((_FOLDER / name).read_bytes()) for name in _RECORDED),
    ]


def results_of(example: Example, as_of: date) -> Results:
    """From a CSV file, as a user's data would come."""
    metrics = list(dict.fromkeys(check.metric for check in example.checks))
    with TemporaryDirectory() as folder:
        path = Path(folder) / "example.csv"
        path.write_bytes(example.csv.encode() if example.csv else (_FOLDER / example.file).read_bytes())
        return evaluate_job(job_for({**example.spec, "metrics": metrics}, data=path, as_of=as_of)).results


def compare(check: Expectation, results: Results) -> list[Comparison]:
    row = results.find(check.metric, **check.about)
    return [
        Comparison(_FIELDS[field], expected, getattr(row, field, None), check.tolerance)
        for field, expected in check.expected.items()
    ]
