"""Seeded synthetic results of every kind that the report must set."""

from datetime import date, timedelta
from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from evalreport.analysis.baseline import from_baseline
from evalreport.analysis.run import analyse
from evalreport.data.read import read_cases
from evalreport.results.models import Given
from evalreport.spec.load import load_spec
from evalreport.spec.public import public_spec

AS_OF = date(2027, 1, 2)
TEN = {"y": [1, 1, 1, 0, 1, 0, 0, 0, 0, 0], "p": [0.95, 0.88, 0.72, 0.65, 0.51, 0.4, 0.33, 0.21, 0.15, 0.08]}


def results_of(columns, *, data=None, earlier=None, **keys):
    defaults = {"model": {"probability": "p"}} | ({} if "classes" in keys else {"positive_class": "sepsis"})
    spec = load_spec({"data": {"truth": "y", **(data or {})}, **defaults, **keys}).spec
    cases = read_cases(spec, Path(), as_of=AS_OF, data=pa.table(columns))
    given = from_baseline(spec, earlier, "earlier.json", "0" * 64) if earlier else Given()
    return analyse(public_spec(spec), cases, given, AS_OF)


def long_label(number, unbroken=False):
    text = f"{number:03} Well-differentiated malignant neoplasm of the upper lobe of the left lung, with more"[:80]
    return text.replace(" ", "_").replace("-", "_") if unbroken else text


def cohort(size=1500, seed=1, groups=3, days=60, shift=0.0):
    random = np.random.default_rng(seed)
    risk = random.normal(-2, 1.5, size)
    ill = random.random(size) < 1 / (1 + np.exp(-risk))
    probability = 1 / (1 + np.exp(-risk - shift))
    return {
        "y": np.where(ill, "sepsis", "well"),
        "p": probability.round(4),
        "score": (50 - 10 * risk + random.normal(0, 8, size)).round(1),
        "call": np.where(random.random(size) < 0.04, "unsure", np.where(probability > 0.25, "sepsis", "well")),
        "site": [f"Site {number}" for number in random.integers(groups, size=size)],
        "ward": [long_label(number, number % 7 == 0) for number in random.integers(groups, size=size)],
        "sex": random.choice(["F", "M", "X"], size, p=[0.5, 0.497, 0.003]),
        "patient": random.integers(size // 2, size=size),
        "weight": random.uniform(0.5, 4, size),
        "day": [AS_OF - timedelta(days=int(back)) for back in random.integers(days, size=size)],
    }


def classes(names, size, seed=2):
    random = np.random.default_rng(seed)
    truth = np.arange(size) % len(names)
    odds = np.exp(random.normal(size=(size, len(names))) + 2.5 * np.eye(len(names))[truth])
    shares = odds / odds.sum(axis=1, keepdims=True)
    columns = {"y": np.array(names)[truth], "call": np.array(names)[shares.argmax(axis=1)]}
    columns |= {
        "other": np.where(random.random(size) < 0.2, names[0], columns["call"]),
        "sex": random.choice(["F", "M"], size),
    }
    return columns | ({f"p{index}": shares[:, index] for index in range(len(names))} if len(names) <= 30 else {})


def _with_probabilities(names, size, **keys):
    model = {"name": "Typer", "probabilities": {name: f"p{index}" for index, name in enumerate(names)}}
    return results_of(classes(names, size), classes=names, model=model, **keys)


def _many_classes(count, size):
    return results_of(classes([f"class {n}" for n in range(count)], size), classes="all", model={"prediction": "call"})


def _crowded():
    positive = long_label(1)
    columns = cohort(6000, groups=200)
    columns["y"] = np.where(columns["y"] == "sepsis", positive, long_label(2, unbroken=True))
    goals = [{"metric": name, "at_least": goal} for name in ("sensitivity", "ppv", "npv") for goal in (0.3, 0.6, 0.8)]
    return results_of(
        columns,
        title=f"{long_label(3)} {long_label(4, unbroken=True)}",
        positive_class=positive,
        model={"name": long_label(5, unbroken=True), "probability": "p", "threshold": "youden"},
        comparators=[{"name": long_label(6), "score": "score", "direction": "lower"}],
        costs={"miss": 250000, "false_alarm": 12000, "unit": "USD"},
        subgroups=["ward"],
        acceptance=[*goals, {"metric": "auroc", "at_least": 0.6, "in_each": "ward"}],
        output={"paper": "Letter", "organisation": long_label(7)},
    )


def _huge_and_rare():
    columns = cohort()
    columns |= {"p": columns["p"] / 1000, "n": np.where(columns["y"] == "sepsis", 70, 80_000)}
    return results_of(
        columns,
        data={"count": "n"},
        costs={"miss": 50_000, "false_alarm": 10},
        subgroups=["site", ["site", "sex"]],
        prevalence=[0.00001],
    )


def _drifted():
    return results_of(
        cohort(seed=5, shift=0.9),
        data={"time": "day", "last": "40 days", "outcome_delay": "10 days"},
        earlier=results_of(cohort(), model={"probability": "p", "threshold": 0.2}),
        baseline="earlier.json",
        trend="week",
        acceptance=[{"metric": "ppv", "versus": "baseline", "at_least": -0.05}, {"metric": "psi", "at_most": 0.1}],
    )


_SCENARIOS = {
    "ten": lambda: results_of(TEN, positive_class=1, costs={"miss": 1, "false_alarm": 1}),
    "default": lambda: results_of(cohort(), subgroups=["site", "sex"], costs={"miss": 5, "false_alarm": 1}),
    "searched": lambda: results_of(
        cohort(),
        data={"weight": "weight", "cluster": "patient", "round_scores": 1},
        model={"score": "score", "direction": "lower", "threshold": {"sensitivity": 0.9}},
        comparators=[{"name": "Risk", "probability": "p"}, {"prediction": "call", "indeterminate": ["unsure"]}],
        metrics=["sensitivity", "specificity", "lr_positive", "odds_ratio", "macro_f1", "mcc", "auroc"],
        prevalence=[0.0002, 0.05],
        acceptance=[{"metric": "sensitivity", "at_least": 0.8}, {"metric": "specificity", "at_least": 0.9}],
    ),
    "labels": lambda: results_of(cohort(), model={"prediction": "call", "indeterminate": ["unsure"]}),
    "agreement": lambda: results_of(
        cohort(),
        data={"reference_standard": False, "time": "day"},
        model={"probability": "p", "threshold": "youden"},
        comparators=[{"score": "score", "direction": "lower", "threshold": 60}],
        subgroups=["site"],
        trend="month",
        acceptance=[{"metric": "ppa", "at_least": 0.6}],
    ),
    "no_positives": lambda: results_of(
        {"y": ["well"] * 30, "p": np.linspace(0, 0.4, 30), "site": ["A", "B"] * 15},
        negative_class="well",
        costs={"miss": 1, "false_alarm": 1},
        subgroups=["site"],
        acceptance=[{"metric": "sensitivity", "at_least": 0.8}],
    ),
    "all_tied": lambda: results_of(
        {"y": ["sepsis", "well", "well"] * 5, "p": [3.0] * 15},
        model={"score": "p"},
        costs={"miss": 1, "false_alarm": 1},
    ),
    "three_classes": lambda: _with_probabilities(
        ["tall", "medium", "short"],
        900,
        comparators=[{"prediction": "other"}],
        costs={"miss": {"tall": 3, "medium": 1, "short": 2}, "false_alarm": 1},
        subgroups=["sex"],
    ),
    "24_classes": lambda: _with_probabilities([long_label(n, n % 7 == 0) for n in range(24)], 2400),
    "100_classes": lambda: _many_classes(100, 3000),
    "1000_classes": lambda: _many_classes(1000, 8000),
    "crowded": _crowded,
    "2000_groups": lambda: results_of(cohort(60000, groups=2000), subgroups=["site"]),
    "huge_and_rare": _huge_and_rare,
    "drifted": _drifted,
    "daily": lambda: results_of(cohort(20000, days=800), data={"time": "day"}, trend="day"),
}
NAMES = tuple(_SCENARIOS)


@cache
def scenario(name):
    return _SCENARIOS[name]()
