"""A wrong entry in the registry is refused, and a right one agrees with itself."""

import numpy as np
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import roc_auc_score
from tests.figures import cohort, evaluate, limits, rows_of

from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Design
from evalreport.stats.families import proportion, table_function
from evalreport.stats.methods import METHODS
from evalreport.stats.metric import Answers
from evalreport.stats.registry import METRICS
from evalreport.stats.table import Table

WORDS = {"name": "new", "label": "New", "meaning": "", "formula": ""}


@pytest.mark.parametrize(
    ("family", "entry", "fault"),
    [
        (proportion, {"fraction": lambda t: (t.tp, t.fn)}, "its range"),
        (proportion, {"fraction": lambda t: (t.fn, t.n)}, "a worse model scores higher"),
        (proportion, {"fraction": lambda t: (t.tp, t.n), "uses_threshold": False}, "uses_threshold"),
        (table_function, {"value": lambda t: t.tp, "range": (0, np.inf)}, "is_total"),
        (table_function, {"value": lambda t: t.tp / t.n, "method": "wilson"}, "method"),
        (proportion, {"fraction": lambda t: (t.tp, t.n), "whole_table": True}, "whole_table"),
    ],
)
def test_a_wrong_entry_is_refused(family, entry, fault):
    with pytest.raises((ValueError, TypeError), match=fault):
        family(**WORDS, **entry)


@pytest.mark.parametrize(
    "metric", [each for each in METRICS.values() if callable(each.of_whole_table)], ids=lambda m: m.name
)
def test_the_whole_table_of_two_classes_gives_the_two_class_figure(metric):
    design = Design.of(6, count=np.array([30.0, 7, 11, 52, 2, 3]))
    answers = Answers(np.array([1, 0, 1, 0, 1, 0]), np.array([1, 1, 0, 0, 2, 2]), 2, design)
    table = Table(30, 7, 11, 52, unanswered_positives=2, unanswered_negatives=3)
    assert metric.of_whole_table(answers, Confidence()).value == pytest.approx(metric.value(table))


def test_every_metric_names_a_known_method():
    assert {metric.method for metric in METRICS.values()} <= METHODS.keys()


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_gini_and_ks(direction):
    columns = cohort()
    results = evaluate(columns, model={"score": "p", "direction": direction}, metrics=["gini", "ks"])
    positive, sign = columns["y"] == 1, 1 if direction == "higher" else -1
    assert results.find("gini").value == pytest.approx(2 * roc_auc_score(positive, sign * columns["p"]) - 1)
    assert results.find("ks").value == pytest.approx(
        ks_2samp(columns["p"][positive], columns["p"][~positive]).statistic
    )


def test_calibration_is_fitted_between_the_certainties():
    columns = cohort()
    columns["p"][:9], columns["y"][:9] = [0] * 6 + [1] * 3, [1, 0, 0, 0, 0, 0, 0, 0, 1]
    whole, between = evaluate(columns), evaluate(rows_of(columns, slice(9, None)))
    for name in ("calibration_intercept", "calibration_slope"):
        assert limits(whole.find(name)) == pytest.approx(limits(between.find(name)))
    assert tuple(whole.models[0].certainties.model_dump().values()) == (6, 3, 1, 2)
