"""Studies of the wrong shape, each of which would pass a goal that its data does not show."""

import numpy as np
import pytest
from tests.analysis.test_doubts import RANKS, SENSITIVE, fine_cases, of_counts, outcome, saved
from tests.figures import evaluate, rows_of

import evalreport

PRECISE = {"metric": "ppv", "at_least": 0.9}
SPECIFIC = {"metric": "specificity", "at_least": 0.88}


@pytest.mark.parametrize(
    ("rows", "criterion", "data", "expected"),
    [
        ("1,1,200 1,0,9", PRECISE, {}, "class_absent"),
        ("0,0,200 0,1,9", {"metric": "npv", "at_least": 0.9}, {}, "class_absent"),
        ("1,1,200 1,0,2", SENSITIVE, {}, "met"),
        ("1,1,200 0,1,300", SENSITIVE, {}, "none_unflagged"),
        ("1,1,200 0,1,300 ,0,900", SENSITIVE, {"missing": "at_random"}, "none_unflagged"),
        ("1,1,200 0,1,300 0,0,90 1,0,3 ,0,900", SENSITIVE, {"where": {"y": [0, 1]}}, "chosen_by_outcome"),
        ("1,1,200 0,1,300 0,0,90 1,0,3 unsure,0,9", SENSITIVE, {"where": {"y": [0, 1]}}, "met"),
    ],
)
def test_data_that_holds_only_one_side(rows, criterion, data, expected):
    assert outcome(of_counts(rows, [criterion], data=data)) == [expected]


@pytest.mark.parametrize(("weight", "expected"), [(1, "truth_missing"), (10, "met")])
def test_some_case_must_stand_for_those_of_no_weight(weight, expected):
    rows = f"1,1,2000,1 0,1,300,1 0,0,97,{weight} 1,0,3,{weight} ,0,900,0"
    assert outcome(of_counts(rows, [SENSITIVE], ("y", "call", "n", "w"), {"weight": "w"})) == [expected]


@pytest.mark.parametrize(("key", "value"), [("weight", "1"), ("time", "2026-01-01")])
@pytest.mark.parametrize(("truth", "expected"), [(1, "values_missing"), (0, "met")])
def test_half_of_a_rare_class_is_not_a_few_rows(key, value, truth, expected):
    rows = f"1,1,80,{value} 0,0,3000,{value} {truth},0,80,"
    results = of_counts(rows, [SENSITIVE], ("y", "call", "n", "x"), {key: "x", "missing": "exclude"})
    assert outcome(results) == [expected]


def test_the_middle_grade_may_not_be_left_out():
    columns = fine_cases()
    columns["grade"] = np.array(["low", "middle", "high"])[np.digitize(columns["p"], [0.2, 0.5])]
    results = evaluate(columns, {"where": {"grade": ["low", "high"]}}, bands={"column": "grade"}, acceptance=[RANKS])
    assert outcome(results) == ["chosen_by_output"]


def test_an_episodes_high_scores_may_not_be_left_out():
    stay, hour = np.divmod(np.arange(400), 2)
    columns = {"stay": stay, "t": [f"2026-01-01 0{each}:00" for each in hour], "p": 0.1 + 0.8 * hour}
    columns["onset"] = np.where(stay < 20, "2026-01-01 05:00", "")
    spec = {"model": {"score": "p", "threshold": 0.5}, "episodes": {"id": "stay", "onset": "onset"}}
    data = {"truth": None, "time": "t", "where": {"p": {"below": 0.5}}}
    results = evaluate(columns, data, acceptance=[{"metric": "specificity", "at_least": 0.9}], **spec)
    assert outcome(results) == ["chosen_by_output"]


def test_copies_of_some_of_the_cases():
    columns = fine_cases()
    overlapping, oversampled = np.arange(901) % 600, [*range(600), *np.flatnonzero(columns["y"])]
    for rows in (overlapping, oversampled):
        assert outcome(evaluate(rows_of(columns, rows), acceptance=[RANKS])) == ["copied_cases"]


@pytest.mark.parametrize("decimals", [2, 3, 4])
@pytest.mark.parametrize("scale", [1, 0.05])
def test_rounded_scores_are_not_copies(decimals, scale):
    generator = np.random.default_rng(decimals)
    risk = scale * generator.beta(1, 2, 5000)
    results = evaluate({"y": (generator.random(5000) < risk).astype(int), "p": risk.round(decimals)})
    assert "copied_cases" not in [warning.code for warning in results.warnings]


def joined_study(tmp_path, scores, files, truth, criterion, where=()):
    joins = [{"path": saved(each, tmp_path / f"{name}.csv"), "on": "k", "as": name} for name, each in files.items()]
    data = {"path": saved(scores, tmp_path / "scores.csv"), "join": joins, "truth": truth}
    data["where"] = {f"gold.{column}": value for column, value in dict(where).items()}
    spec = {"data": data, "positive_class": 1, "model": {"probability": "p"}, "acceptance": [criterion]}
    return outcome(evalreport.evaluate(spec))


def test_slices_that_share_their_scans_label(tmp_path):
    scans, k = fine_cases(60), np.arange(600) // 10
    slices = {"k": k, "p": scans["p"][k] + np.arange(600) * 1e-6}
    labels = {"k": np.arange(60), "y": scans["y"]}
    assert joined_study(tmp_path, slices, {"gold": labels}, "gold.y", RANKS) == ["repeated_cases"]
    assert joined_study(tmp_path, fine_cases() | {"k": k}, {"sites": labels}, "y", RANKS) == ["met"]


def test_one_readers_file_joined_twice(tmp_path):
    columns = fine_cases() | {"k": np.arange(600)}
    files = dict.fromkeys("ab", {"k": columns["k"], "y": columns.pop("y")})  # noqa: RUF024
    criterion = {"metric": "reader_kappa", "at_least": 0.8}
    assert joined_study(tmp_path, columns, files, {"readers": ["a.y", "b.y"]}, criterion) == ["copied_cases"]


def test_a_gap_from_blank_cells_is_no_test():
    columns = fine_cases() | {"race": ["White", ""] * 300}
    results = evaluate(columns, acceptance=[{"metric": "auroc", "gap": "race", "at_least": -0.3}])
    assert results.acceptance[-1].cause.code == "one_group"


FOUND = "1,1,170,1,A 1,0,5,1,A 0,0,1800,1,A 0,1,200,1,A"


@pytest.mark.parametrize(
    ("dropped", "data", "expected"),
    [
        ("1,0,12,0,A", {"weight": "w"}, "cases_left_out"),
        ("1,0,12,,A", {"weight": "w", "missing": "exclude"}, "cases_left_out"),
        ("1,0,12,1,", {"where": {"site": "A"}}, "cases_left_out"),
        ("1,0,12,1,NA", {"where": {"site": {"not": ["B"]}}}, "cases_left_out"),
        ("1,0,12,,A", {"where": {"w": {"at_least": 1}}}, "cases_left_out"),
        ("1,0,12,1,", {"where": {"site": "A"}, "missing": "at_random"}, "met"),
        ("1,0,12,1,B", {"where": {"site": "A"}}, "met"),
        ("1,0,12,0,", {"where": {"site": "A", "w": 1}}, "met"),  # the other condition rules them out
        ("1,1,170,1, 1,0,5,1,", {"where": {"site": "A"}}, "met"),  # they are like the rest
        ("1,,170,1,", {"where": {"site": "A"}}, "met"),  # they were never scored
        ("1,pending,170,1,", {"where": {"site": "A"}}, "met"),
        ("0,0,90,0,A", {"weight": "w"}, "met"),
    ],
)
def test_a_verdict_must_survive_the_cases_that_were_dropped(dropped, data, expected):
    criteria = [SENSITIVE, {"metric": "fnr", "at_most": 0.1}, {"metric": "npv", "at_least": 0.99}]
    results = of_counts(f"{FOUND} {dropped}", [*criteria, SPECIFIC], ("y", "call", "n", "w", "site"), data)
    assert outcome(results) == [expected] * 3 + ["met"]


def test_heavy_misses_stand_for_those_of_no_weight():
    rows, criterion = "1,1,1800,1 1,0,20,10 1,0,180,0 0,0,900,10", {"metric": "sensitivity", "at_least": 0.84}
    assert outcome(of_counts(rows, [criterion], ("y", "call", "n", "w"), {"weight": "w"})) == ["met"]


@pytest.mark.parametrize(("class_", "expected"), [("a", "cases_left_out"), ("b", "met")])
def test_dropped_cases_of_one_class_of_several(class_, expected):
    columns = {"y": list("abca"), "call": list("abcb"), "n": [200, 200, 200, 20], "w": [1, 1, 1, 0]}
    spec = {"classes": "all", "model": {"prediction": "call"}, "acceptance": [{**SENSITIVE, "class": class_}]}
    assert outcome(evaluate(columns, {"count": "n", "weight": "w"}, **spec)) == [expected]


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize(("are_errors", "expected"), [(True, "cases_left_out"), (False, "met")])
def test_dropped_cases_with_no_threshold(direction, are_errors, expected):
    columns = fine_cases()
    dropped = (columns["y"] == 1) & (columns["p"] < 0.2) if are_errors else np.arange(600) % 8 == 0
    columns |= {"site": np.where(dropped, "", "A"), "p": columns["p"] * (1 if direction == "higher" else -1)}
    model = {"score": "p", "direction": direction, "threshold": "none"}
    assert outcome(evaluate(columns, {"where": {"site": "A"}}, model=model, acceptance=[RANKS])) == [expected]


@pytest.mark.parametrize(
    ("absent", "where", "expected"),
    [
        (range(30), {}, "cases_left_out"),
        (range(30), {"split": "test"}, "met"),
        (range(2), {}, "met"),
        (range(0, 1000, 3), {}, "met"),  # the labels are of other cases too
        (range(200), {}, "cases_left_out"),
    ],
)
def test_labelled_cases_that_the_scores_lack(tmp_path, absent, where, expected):
    k = np.arange(1000)
    labels = {"k": k, "y": (k < 300).astype(int), "split": np.where(k < 30, "other", "test")}
    scores = rows_of({"k": k, "p": 0.1 + 0.8 * labels["y"]}, ~np.isin(k, absent))
    assert joined_study(tmp_path, scores, {"gold": labels}, "gold.y", SENSITIVE, where) == [expected]


def test_a_sample_of_the_controls_is_no_loss(tmp_path):
    k = np.arange(3000)
    labels = {"k": k, "y": (k < 300).astype(int)}
    scores = rows_of({"k": k, "p": 0.1 + 0.8 * labels["y"]}, k < 600)
    assert joined_study(tmp_path, scores, {"gold": labels}, "gold.y", SPECIFIC) == ["met"]


@pytest.mark.parametrize(("unscored_day", "expected"), [("2025-01-01", "met"), ("2025-03-01", "cases_left_out")])
def test_labelled_cases_count_only_inside_the_window(tmp_path, unscored_day, expected):
    k = np.arange(1000)
    labels = {"k": k, "y": (k < 300).astype(int), "day": np.where(k < 30, unscored_day, "2025-03-01")}
    scores = saved(rows_of({"k": k, "p": 0.1 + 0.8 * labels["y"]}, k >= 30), tmp_path / "scores.csv")
    join = [{"path": saved(labels, tmp_path / "labels.csv"), "on": "k"}]
    data = {"path": scores, "join": join, "truth": "y", "time": "day", "last": "30 days"}
    spec = {"data": data, "positive_class": 1, "model": {"probability": "p"}, "acceptance": [SENSITIVE], "checks": []}
    assert outcome(evalreport.evaluate(spec, as_of="2025-03-02")) == [expected]


@pytest.mark.parametrize("placeholder", [-1, 999, np.inf])
def test_a_placeholder_in_a_row_outside_the_study_is_no_error(placeholder):
    k = np.arange(1000)
    columns = {"y": k % 2, "p": np.where(k < 300, placeholder, 0.1 + 0.8 * (k % 2)), "site": np.where(k < 300, "", "A")}
    results = evaluate(columns, {"where": {"site": "A"}}, acceptance=[SENSITIVE, SPECIFIC])
    assert outcome(results) == ["met", "met"]


@pytest.mark.parametrize("count", [np.full(600, 10), np.arange(600) % 17 + 2])
def test_a_count_that_multiplies_single_cases(count):
    assert outcome(evaluate(fine_cases() | {"n": count}, {"count": "n"}, acceptance=[RANKS])) == ["copied_cases"]


def test_a_true_count_of_many_scores():
    columns = fine_cases(20_000)
    (y, p), n = np.unique([columns["y"], columns["p"].round(3)], axis=1, return_counts=True)
    assert outcome(evaluate({"y": y, "p": p, "n": n}, {"count": "n"}, acceptance=[RANKS])) == ["met"]


@pytest.mark.parametrize(
    ("cluster", "hours_apart", "changes", "expected"),
    [
        ("stay_id", None, False, "one_label_for_a_stay"),
        ("who", 4, False, "one_label_for_a_stay"),
        ("stay_id", 0, False, "met"),
        ("encounter_id", None, False, "met"),
        ("who", 24, False, "met"),  # nightly recordings
        ("stay_id", 4, True, "met"),
        ("who", None, False, "met"),
        ("who", 0, False, "met"),  # the slices of a scan
        ("who", 500, False, "met"),  # visits
    ],
)
def test_a_stays_label_on_each_of_its_scores(cluster, hours_apart, changes, expected):
    stay, turn = np.divmod(np.arange(2400), 24)
    truth = (stay % 3 == 0) & ((turn > 5) | (not changes))
    times = np.datetime64("2025-01-01T00:00:00") + turn * np.timedelta64(hours_apart or 0, "h")
    columns = {
        cluster: stay,
        "t": times,
        "y": truth.astype(int),
        "p": (truth + np.random.default_rng(0).random(2400)) / 2,
    }
    data = {"cluster": cluster, "time": None if hours_apart is None else "t"}
    assert outcome(evaluate(columns, data, acceptance=[RANKS])) == [expected]
