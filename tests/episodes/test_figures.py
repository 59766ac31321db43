from datetime import timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import roc_auc_score
from tests import figures as plain
from tests.episodes.wards import ALERT_METRICS, at, each_stay, evaluate, figures, found, in_hours, ward

from evalreport import DataError, SpecError
from evalreport.results_file import to_json
from evalreport.stats.episodes import sweep

WARD = ward()
RULES = {"window": 12, "lead": 2, "snooze": 5}
EVERY = ["auroc", *ALERT_METRICS]


@settings(max_examples=15)
@given(st.integers(0, 999), st.sampled_from([None, 6, 24]), st.integers(0, 6), st.integers(0, 6), st.integers(1, 9))
def test_the_figures_are_a_plain_loops(seed, window, lead, snooze, tenths):
    rows, rules = ward(25, seed), {"window": window, "lead": lead, "snooze": snooze}
    results = evaluate(rows, in_hours(**rules), model={"score": "p", "threshold": tenths / 10})
    assert found(results) == approx(figures(each_stay(rows, tenths / 10, **rules)))


@settings(max_examples=10)
@given(plain.scored_cases(), st.sampled_from([{}, {"weight": "w"}, {"cluster": "who"}]))
def test_one_score_for_each_stay_gives_the_plain_figures(cases, design):
    cases |= {"w": 1.0 + np.arange(len(cases["y"])) % 3, "who": np.arange(len(cases["y"])) // 2}
    rows = [
        {"stay": stay, "hour": 0, "onset": 3 if y else None, "p": p, "w": w, "who": who}
        for stay, (y, p, w, who) in enumerate(zip(*(column.tolist() for column in cases.values()), strict=True))
    ]
    keys = {"model": {"name": "p", "score": "p", "threshold": 0.5}, "metrics": ["sensitivity", "ppv", "auroc", "ks"]}
    ours, usual = evaluate(rows, data=design, **keys), plain.evaluate(cases, design, **keys)
    assert plain.numbers(ours, lambda row: row.metric not in ALERT_METRICS) == approx(plain.numbers(usual))
    assert ours.curves == usual.curves
    assert ours.episodes.shuffled.auroc == approx(0.5)


def test_groups_periods_and_comparators_have_their_own_stays_figures():
    comparator = {"score": "q", "threshold": 0.4}
    keys = {"subgroups": ["site"], "trend": "week", "comparators": [comparator], "metrics": EVERY, "min_group_size": 1}
    results, stays = evaluate(WARD, in_hours(**RULES), **keys), list(each_stay(WARD, **RULES))
    assert found(results, group={"site": "B"}) == approx(figures(stay for stay in stays if stay["site"] == "B"))
    monday = results.periods[1].start
    week = [stay for stay in stays if timedelta(0) <= at(stay["hour"]).date() - monday < timedelta(7)]
    assert found(results, period=monday) == approx(figures(week))
    ours, theirs = figures(stays), figures(each_stay(WARD, 0.4, column="q", **RULES))
    assert found(results, model="q") == approx(theirs)
    for name in ALERT_METRICS:
        difference = results.find(name, versus="q")
        assert difference.lower < difference.value == approx(ours[name] - theirs[name])


def test_a_weight_counts_as_so_many_copies_of_the_stay():
    copies = [stay for stay in each_stay(WARD, **RULES) for _ in range(int(stay["w"]))]
    assert found(evaluate(WARD, in_hours(**RULES), {"weight": "w"})) == approx(figures(copies))


def test_a_score_that_falls_with_risk_gives_the_same():
    model = {"score": "p", "direction": "lower", "threshold": -0.5}
    turned = evaluate([row | {"p": -row["p"]} for row in WARD], in_hours(**RULES), model=model, min_group_size=1)
    usual = evaluate(WARD, in_hours(**RULES), min_group_size=1)
    assert found(turned) == found(usual)
    assert turned.episodes.workload.alerts == usual.episodes.workload.alerts[::-1]
    assert turned.episodes.shuffled == usual.episodes.shuffled


@pytest.mark.parametrize("snooze", [0, 5])
@pytest.mark.parametrize("design", [{}, {"weight": "w"}])
def test_the_workload_at_every_threshold_is_a_plain_loops(snooze, design, monkeypatch):
    monkeypatch.setattr(sweep, "_BLOCK", 100)
    rows, rules = ward(40), RULES | {"snooze": snooze}
    results = evaluate(rows, in_hours(**rules), design, min_group_size=1)
    counts, workload = results.curves[0].sweep, results.episodes.workload
    assert len(counts.thresholds) > 64  # which take a word of bits
    for threshold, *ours in zip(counts.thresholds, counts.tp, workload.alerts, workload.lead_time, strict=True):
        stays = [stay for stay in each_stay(rows, threshold, **rules) for _ in range(int(stay["w"]) if design else 1)]
        leads = [stay["lead"] for stay in stays if stay["lead"]]
        assert ours == [len(leads), sum(stay["alerts"] for stay in stays), np.median(leads) if leads else None]


def test_shuffled_scores_get_what_shuffling_gives():
    stays, generator = list(each_stay(WARD, **RULES)), np.random.default_rng(1)
    pool, edges = [p for stay in stays for p in stay["kept"]], np.cumsum([stay["span"] for stay in stays])
    areas = [
        roc_auc_score([stay["ill"] for stay in stays], [max(dealt, default=-1) for dealt in hands[:-1]])
        for hands in (np.split(generator.permutation(pool), edges) for _ in range(150))
    ]
    assert np.mean(areas) < 0.3
    assert evaluate(WARD, in_hours(**RULES)).episodes.shuffled.auroc == approx(np.mean(areas), abs=0.01)


def test_chance_is_not_a_half():
    generator = np.random.default_rng(2)
    rows = [
        {"stay": stay, "hour": hour, "onset": 30 if stay % 2 else None, "p": generator.random()}
        for stay in range(200)
        for hour in range(30)
    ]
    guesses = evaluate(rows, in_hours(window=3))
    assert guesses.find("auroc").upper < 0.5
    assert "worse_than_chance" not in {warning.code for warning in guesses.warnings}
    reversed_ = evaluate([row | {"p": row["p"] - 0.3 * (row["stay"] % 2)} for row in rows], in_hours(window=3))
    assert "worse_than_chance" in {warning.code for warning in reversed_.warnings}
    by_length = [
        row | {"p": row["p"] * (0.7 if row["stay"] % 2 else 1)} for row in rows if row["stay"] % 2 or not row["hour"]
    ]
    assert "no_better_than_shuffled" in {warning.code for warning in evaluate(by_length).warnings}


def test_no_search_flags_an_event_with_no_score_in_time():
    costs = {"miss": 1000, "false_alarm": 1}
    results = evaluate(WARD, in_hours(**RULES), model={"score": "p"}, costs=costs)
    assert results.find("fn").value == results.episodes.out_of_reach > 0
    assert found(results) == approx(figures(each_stay(WARD, results.models[0].threshold.value, **RULES)))
    with pytest.raises(DataError, match="no threshold gives “p” that sensitivity"):
        evaluate(WARD, in_hours(**RULES), model={"score": "p", "threshold": {"sensitivity": 0.99}})


def test_the_lead_times_are_those_found():
    leads = [stay["lead"] for stay in each_stay(WARD) if stay["lead"]]
    spread = evaluate(WARD).episodes.lead_times
    assert spread.quartiles == approx(np.quantile(leads, [0.25, 0.5, 0.75], method="averaged_inverted_cdf"))
    assert list(spread.events) == np.histogram(leads, spread.edges)[0].tolist()
    assert sum(spread.events) == len(leads)
    few = evaluate(WARD, min_group_size=200).episodes
    assert (few.lead_times, set(few.workload.lead_time)) == (None, {None})


def test_a_probability_has_no_calibration():
    results = evaluate(WARD, model={"probability": "p", "threshold": 0.5})
    assert found(results) == approx(figures(each_stay(WARD)))
    assert not any(results.find(name) for name in ("brier", "observed_expected", "calibration_slope"))
    assert (results.curves[0].calibration, results.curves[0].decision) == (None, None)


def test_criteria_judge_the_alerts():
    acceptance = [{"metric": "lead_time", "at_least": 1}, {"metric": "alerts_per_100_days", "at_most": 5}]
    assert [row.verdict for row in evaluate(WARD, acceptance=acceptance).acceptance] == ["met", "not_met"]


def test_a_baseline_must_have_the_same_rules(tmp_path):
    (baseline := tmp_path / "then.json").write_bytes(to_json(then := evaluate(WARD, in_hours(**RULES))).encode())
    now = evaluate(ward(seed=1), in_hours(**RULES), baseline=baseline)
    change = now.find("alerts_per_100_days").value - then.find("alerts_per_100_days").value
    assert now.find("alerts_per_100_days", versus="baseline").value == approx(change)
    assert now.find("psi").value > 0
    with pytest.raises(SpecError, match=r"snooze 5 hours.*snooze 0 hours.*same `episodes`"):
        evaluate(WARD, in_hours(**RULES | {"snooze": 0}), baseline=baseline)


def test_the_lead_times_of_a_few_people_are_hidden_however_many_stays_they_have():
    rows = [{**row, "who": int(str(row["stay"])[-1]) % 4} for row in WARD]
    few = evaluate(rows, data={"cluster": "who"}, min_group_size=5).episodes
    assert (few.lead_times, set(few.workload.lead_time)) == (None, {None})
    enough = evaluate(rows, data={"cluster": "who"}, min_group_size=4).episodes
    assert enough.lead_times and any(enough.workload.lead_time)
