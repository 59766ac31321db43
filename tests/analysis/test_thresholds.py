from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.analysis.test_doubts import saved
from tests.figures import COSTS, cohort, evaluate, scored_cases

from evalreport.errors import DataError

RULES = ["youden", "min_cost", {"sensitivity": 0.7}, {"specificity": 0.7}, {"alert_rate": 0.3}]


def by_trying_every_score(columns, rule):
    """In exact fractions, strictest first."""
    truth, tried = columns["y"] == 1, []
    for threshold in [None, *sorted(set(columns["p"]), reverse=True)]:
        flagged = columns["p"] >= (np.inf if threshold is None else threshold)
        tp, fp = int((flagged & truth).sum()), int((flagged & ~truth).sum())
        tried.append((threshold, Fraction(tp, int(truth.sum())), 1 - Fraction(fp, int((~truth).sum())), tp, fp))
    if rule == "youden":
        return max(tried, key=lambda row: row[1] + row[2])[0]
    if rule == "min_cost":
        return max(tried, key=lambda row: 3 * row[3] - row[4])[0]
    if "sensitivity" in rule:
        return next(row[0] for row in tried if row[1] >= Fraction(7, 10))
    if "specificity" in rule:
        return [row[0] for row in tried if row[2] >= Fraction(7, 10)][-1]
    return [row[0] for row in tried if Fraction(row[3] + row[4], len(truth)) <= Fraction(3, 10)][-1]


@settings(max_examples=60)
@given(scored_cases(), st.sampled_from(RULES))
def test_each_search(columns, rule):
    results = evaluate(columns, model={"probability": "p", "threshold": rule}, costs={"miss": 0.3, "false_alarm": 0.1})
    assert results.find("threshold").value == by_trying_every_score(columns, rule)
    assert results.warnings[0].code == "threshold_chosen_on_data"


def test_a_score_at_the_threshold_that_costs_imply_is_flagged():
    results = evaluate({"y": [1, 0], "p": [0.125, 0.1]}, costs={"miss": 0.7, "false_alarm": 0.1})
    assert (results.find("threshold").value, results.find("tp").value) == (0.125, 1)


@pytest.mark.parametrize("threshold", [0.7, 0.70000001])
def test_single_precision_is_compared_as_such(threshold):
    results = evaluate({"y": [1, 0], "p": np.float32([0.7, 0.6])}, model={"probability": "p", "threshold": threshold})
    assert results.find("tp").value == 1


def test_a_search_that_needs_both_classes_says_so():
    with pytest.raises(DataError, match="no positive case"):
        evaluate({"y": [0, 0], "p": [1, 2]}, model={"score": "p"})


@pytest.mark.parametrize("design", [{}, {"cluster": "patient"}, {"weight": "w"}])
def test_correction_brings_a_search_on_noise_towards_chance(design):
    searched = [
        evaluate(cohort(80, seed) | {"p": np.random.default_rng(seed + 99).random(80)}, design, model={"score": "p"},
                 metrics=["youden"]).find("youden")
        for seed in range(15)
    ]  # fmt: skip
    apparent, corrected = np.mean([row.value for row in searched]), np.mean([row.corrected for row in searched])
    assert apparent > 0.1
    assert 0 < corrected < 0.7 * apparent


def test_only_figures_at_a_searched_threshold_are_corrected():
    spec = {"comparators": [{"probability": "q"}], "subgroups": ["site"], "prevalence": [0.01], "costs": COSTS}
    results = evaluate(cohort(), model={"score": "p"}, **spec)
    assert results.find("cost_per_case").corrected > results.find("cost_per_case").value
    for about in ({"group": {"site": "A"}}, {"versus": "q"}, {"prevalence": 0.01}):
        assert results.find("ppv", **about).corrected is not None
    assert results.find("auroc").corrected is results.find("prevalence").corrected is None
    assert results.find("ppv", "q").corrected is None


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_the_sweep_and_histogram_hold_exact_counts(direction):
    columns = cohort()
    results = evaluate(columns, model={"score": "p", "direction": direction, "threshold": 0.333}, costs=COSTS)
    sweep, histogram, positives = results.curves[0].sweep, results.curves[0].histogram, columns["p"][columns["y"] == 1]
    flags = np.greater_equal if direction == "higher" else np.less_equal
    assert 0.333 in sweep.thresholds
    assert list(sweep.thresholds) == sorted(sweep.thresholds)
    assert list(sweep.tp) == [flags(positives, threshold).sum() for threshold in sweep.thresholds]
    assert list(histogram.positives) == list(np.histogram(positives, histogram.edges)[0])
    for point in (*results.usefulness.nearby, *results.usefulness.cost_ratios):
        assert point.tp == (0 if point.threshold is None else flags(positives, point.threshold).sum())


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("weight", [0.1, 1.7])
def test_rounding_in_many_equal_weights_moves_no_threshold(rule, weight):
    columns = {"y": [1, 0] * 10_000, "p": np.arange(20_000)[::-1], "w": np.full(20_000, weight)}
    spec = {"model": {"score": "p", "threshold": rule}, "costs": {"miss": 1, "false_alarm": 1}}
    assert evaluate(columns, {"weight": "w"}, **spec).find("threshold") == evaluate(columns, **spec).find("threshold")


def test_a_tuning_file_of_episodes_in_which_an_event_has_no_score_in_its_window(tmp_path):
    stay = np.arange(40)
    onset = np.select([stay == 0, stay < 20], ["2026-01-03 00:00", "2026-01-01 01:00"], "")
    columns = {"stay": stay, "t": ["2026-01-01 00:00"] * 40, "p": 1 - stay / 40, "onset": onset}
    model = {"score": "p", "threshold": {"rule": "youden", "on": saved(columns, tmp_path / "tuning.csv")}}
    episodes = {"id": "stay", "onset": "onset", "window": "24 hours"}
    threshold = evaluate(columns, {"truth": None, "time": "t"}, model=model, episodes=episodes).models[0].threshold
    assert (threshold.value, threshold.shared_cases) == (pytest.approx(0.525), 40)
