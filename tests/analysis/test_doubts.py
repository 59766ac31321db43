"""Each way in which a figure can be within its bounds without the data showing that the criterion is met."""

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
from tests.figures import COSTS, THREE_CLASSES, cohort, evaluate, rows_of, three_classes

import evalreport

SENSITIVE = {"metric": "sensitivity", "at_least": 0.9}
RANKS = {"metric": "auroc", "at_least": 0.6}
LABELS = {"prediction": "call", "indeterminate": ["none"]}


def of_counts(rows, acceptance, names=("y", "call", "n"), data=(), **spec):
    columns = dict(zip(names, map(list, zip(*(row.split(",") for row in rows.split()), strict=True)), strict=True))
    spec.setdefault("model", LABELS)
    return evaluate(columns, {"count": "n", **dict(data)}, acceptance=acceptance, **spec)


def outcome(results):
    """For each judgement, its verdict, or its doubts if it has any."""
    return [" ".join(doubt.code for doubt in row.doubts) if row.doubts else row.verdict for row in results.acceptance]


def fine_cases(size=600, seed=0):
    generator = np.random.default_rng(seed)
    risk = generator.beta(1, 2, size)
    return {"y": (generator.random(size) < risk).astype(int), "p": risk}


def saved(columns, path):
    pa.csv.write_csv(pa.table(columns), path)
    return str(path)


@pytest.mark.parametrize(
    ("rows", "criterion", "expected"),
    [
        ("1,1,90 1,none,2 0,0,900", SENSITIVE, "met"),
        ("1,1,890 1,0,70 1,none,40 0,0,900", SENSITIVE, "fails_with_no_answers"),
        ("1,1,990 1,none,70 0,0,900", SENSITIVE, "met"),  # over 5%, but met at the worst
        ("1,1,890 1,0,70 1,none,40 0,0,900", {"metric": "fnr", "at_most": 0.1}, "fails_with_no_answers"),
        ("0,0,890 0,1,70 0,none,40 1,1,900", {"metric": "fpr", "at_most": 0.1}, "fails_with_no_answers"),
        ("1,1,90 1,none,10 0,0,9000 0,1,1", {"metric": "ppv", "at_least": 0.9}, "many_no_answers"),
        ("1,1,96 1,none,4 0,0,9000 0,1,1", {"metric": "ppv", "at_least": 0.9}, "met"),
        ("1,1,90 1,none,10 0,0,9000", {"metric": "sensitivity_worst_case", "at_least": 0.8}, "met"),
        ("1,1,10 1,0,80 1,none,10 0,0,900", SENSITIVE, "not_met"),
    ],
)
def test_no_answers(rows, criterion, expected):
    assert outcome(of_counts(rows, [criterion])) == [expected]


@pytest.mark.parametrize(("limit", "expected"), [(0.15, "met"), (0.01, "fails_with_no_answers")])
def test_a_stated_limit_on_no_answers_must_hold_in_each_class(limit, expected):
    criteria = [SENSITIVE, {"metric": "indeterminate_rate", "at_most": limit}]
    assert outcome(of_counts("1,1,90 1,none,10 0,0,9000", criteria)) == [expected, "met"]


def test_a_missing_score_is_a_no_answer():
    criteria = [SENSITIVE, {"metric": "indeterminate_rate", "at_most": 0.5}]
    results = of_counts("1,1,90 1,,110 0,0,900", criteria, data={"missing": "exclude"}, model={"prediction": "call"})
    assert outcome(results) == ["fails_with_no_answers", "met"]
    assert results.find("indeterminate_rate").value == pytest.approx(110 / 1100)
    assert results.find("sensitivity").denominator == 90


def test_no_answers_are_counted_at_their_weight():
    rows, names = "1,1,1,990 1,none,20,10 0,0,1,900", ("y", "call", "w", "n")
    results = of_counts(rows, [{"metric": "npv", "at_least": 0.9}], names, {"weight": "w"})
    assert outcome(results) == ["many_no_answers"]


@pytest.mark.parametrize("rows", ["1,1,1,180 1,none,1,100 0,0,0,660", "1,1,1,180 1,1,,100 0,0,0,660"])
def test_a_comparison_in_which_either_model_declines_many(rows):
    criterion = {"metric": "sensitivity", "versus": "old", "at_least": -0.05}
    results = of_counts(rows, [criterion], ("y", "call", "old", "n"), comparators=[{"prediction": "old"}])
    assert outcome(results) == ["many_no_answers"]


def test_no_answers_in_one_class_of_several():
    columns = {"y": ["a", "a", "b", "c"], "call": ["a", "none", "b", "c"], "n": [900, 100, 900, 900]}
    criteria = [{**SENSITIVE, "class": "a"}, {**SENSITIVE, "class": "b"}, {"metric": "accuracy", "at_least": 0.9}]
    results = evaluate(columns, {"count": "n"}, classes="all", model=LABELS, acceptance=criteria)
    assert outcome(results) == ["fails_with_no_answers", "met", "many_no_answers"]


def test_what_is_rare_overall_may_be_common_in_a_group():
    rows = "A,1,1,9000 A,0,0,9000 B,1,1,90 B,1,none,20 B,0,0,90 C,1,1,90 C,0,0,90 C,,0,50"
    criteria = [SENSITIVE, {**SENSITIVE, "in_each": "g"}]
    results = of_counts(rows, criteria, ("g", "y", "call", "n"), {"missing": "exclude"})
    assert outcome(results) == ["met", "met", "fails_with_no_answers", "truth_missing"]


@pytest.mark.parametrize(
    ("unchecked", "missing", "expected"),
    [
        (",0,1800", "exclude", "truth_missing"),
        (",1,40", "exclude", "truth_missing"),  # 2% of all, and 12% of the flagged
        (",0,100", "exclude", "met"),
        (",0,1800", "at_random", "met"),
    ],
)
def test_cases_whose_truth_was_never_checked(unchecked, missing, expected):
    results = of_counts(f"1,1,190 0,1,100 1,0,5 0,0,2000 {unchecked}", [SENSITIVE], data={"missing": missing})
    assert outcome(results) == [expected]


def test_the_misses_have_no_weight_recorded():
    rows, names = "1,1,1,190 1,0,,100 0,0,1,300", ("y", "call", "w", "n")
    assert outcome(of_counts(rows, [SENSITIVE], names, {"weight": "w", "missing": "exclude"})) == ["values_missing"]


@pytest.mark.parametrize("key", ["time", "weight", "cluster"])
def test_no_answers_that_lack_another_value_too(key):
    value = "2026-03-01" if key == "time" else "1"
    rows = f"1,1,{value},190 1,,,60 0,0,{value},3000 1,1,{value[:-1]}2,190 0,0,{value[:-1]}2,3000"
    spec = {"trend": "day"} if key == "time" else {}
    criterion = {**SENSITIVE, "judge": "estimate"}
    results = of_counts(rows, [criterion], ("y", "call", "x", "n"), {key: "x", "missing": "exclude"}, **spec)
    assert outcome(results) == ["fails_with_no_answers"]


def test_the_no_answers_are_filtered_out():
    results = of_counts("1,1,190 1,none,100 0,0,300", [SENSITIVE], data={"where": {"call": {"not": ["none"]}}})
    assert outcome(results) == ["chosen_by_output"]


def test_a_comparator_takes_the_main_threshold_and_cannot_be_beaten_at_it():
    columns = fine_cases(3000)
    criterion = {"metric": "sensitivity", "versus": "copy", "at_least": -0.05}
    spec = {"model": {"probability": "p", "threshold": 0.2}, "acceptance": [criterion]}
    columns["copy"] = columns["p"]
    results = evaluate(columns, comparators=[{"probability": "copy"}], **spec)
    assert (results.find("sensitivity", versus="copy").value, outcome(results)) == (0, ["comparator_threshold"])
    assert outcome(evaluate(columns, comparators=[{"probability": "copy", "threshold": 0.2}], **spec)) == ["met"]
    assert outcome(evaluate(columns, comparators=[{"probability": "copy"}], costs=COSTS, **spec)) == ["met"]


@pytest.mark.parametrize(("threshold", "expected"), [(None, "assumed_threshold"), (0.5, "met")])
def test_nobody_flagged(threshold, expected):
    columns = fine_cases()
    columns["p"] /= 3
    criteria = [{"metric": "specificity", "at_least": 0.9}, RANKS]
    results = evaluate(columns, model={"probability": "p", "threshold": threshold}, acceptance=criteria)
    assert outcome(results) == [expected, "met"]


@pytest.mark.parametrize(
    ("extra", "data", "expected"),
    [
        ({"patient_id": np.arange(600) // 5}, {}, "repeated_cases"),
        ({"patient_id": np.arange(600) // 5}, {"cluster": "patient_id"}, "met"),
        ({"patient_id": np.arange(600) // 5}, {"independent": True}, "met"),
        ({"patient_id": np.arange(600) % 590}, {}, "met"),
        ({"split": ["train"] * 50 + ["test"] * 550}, {}, "training_rows"),
        ({"split": ["train"] * 50 + ["test"] * 550}, {"independent": True}, "met"),
    ],
)
def test_rows_that_are_not_fresh_cases(extra, data, expected):
    results = evaluate(fine_cases() | extra, data, acceptance=[RANKS])
    assert outcome(results) == [expected]
    assert (expected in [warning.code for warning in results.warnings]) == (expected != "met")


def test_a_table_pasted_under_itself():
    assert outcome(evaluate(rows_of(fine_cases(), np.arange(1200) % 600), acceptance=[RANKS])) == ["copied_cases"]


def tuned_on(tuning, columns, tmp_path):
    model = {"probability": "p", "threshold": {"rule": "youden", "on": saved(tuning, tmp_path / "tuning.csv")}}
    return outcome(evaluate(columns, model=model, acceptance=[{"metric": "youden", "at_least": 0.1}]))


@pytest.mark.parametrize(
    ("rows", "decimals"),
    [(slice(600, None, -1), 15), (slice(600, None, -1), 2), (slice(400, 1000), 4), (slice(6000), 15), (slice(100), 5)],
)
def test_a_tuning_file_that_holds_cases_of_the_data(tmp_path, rows, decimals):
    everyone = fine_cases(6000)
    tuning = rows_of(everyone, rows)
    tuning["p"] = tuning["p"].round(decimals)
    assert tuned_on(tuning, rows_of(everyone, slice(600)), tmp_path) == ["tuned_on_these_cases"]


@pytest.mark.parametrize("decimals", [1, 2, 3, 4, 15])
def test_other_cases_that_tie_by_chance_are_a_fair_tuning_file(tmp_path, decimals):
    for seed in range(4):
        tuning, columns = fine_cases(3000, 2 * seed), fine_cases(1000, 2 * seed + 1)
        for cases in (tuning, columns):
            cases["p"] = cases["p"].round(decimals)
        assert tuned_on(tuning, columns, tmp_path) == ["met"]


def test_a_searched_threshold_cannot_come_back_through_a_baseline_of_the_same_cases(tmp_path):
    columns, spec = fine_cases(), {"data": {"truth": "y"}, "positive_class": 1, "model": {"score": "p"}}
    evalreport.render(spec, saved(columns, tmp_path / "first.csv"), tmp_path, formats="json")
    spec |= {"baseline": str(tmp_path / "report.json"), "acceptance": [{"metric": "youden", "at_least": 0.1}]}
    again = saved(rows_of(columns, slice(None, None, -1)), tmp_path / "again.csv")
    assert outcome(evalreport.evaluate(spec, again)) == ["threshold_chosen_on_data"]
    assert outcome(evalreport.evaluate(spec, pa.table(fine_cases(seed=1)))) == ["met"]


def test_an_average_over_classes_of_which_one_never_occurs():
    columns = {"y": ["a", "b"], "call": ["a", "b"], "n": [500, 500]}
    criteria = [{**SENSITIVE, "average": "macro"}, {"metric": "balanced_accuracy", "at_least": 0.9}]
    results = evaluate(columns, {"count": "n"}, classes=["a", "b", "c"], model=LABELS, acceptance=criteria)
    assert outcome(results) == ["class_absent"] * 2
    criteria = [{"metric": "balanced_accuracy", "at_least": 0.4}]
    assert outcome(evaluate(three_classes(), {"independent": True}, **THREE_CLASSES, acceptance=criteria)) == ["met"]


@pytest.mark.parametrize(("truth", "expected"), [(0, "met"), (1, "certain_and_wrong")])
def test_a_slope_that_leaves_out_a_wrong_certainty(truth, expected):
    columns = fine_cases(3000)
    columns["p"][0], columns["y"][0] = 0, truth
    results = evaluate(columns, acceptance=[{"metric": "calibration_slope", "at_least": 0.7, "at_most": 1.3}])
    assert outcome(results) == [expected]
    assert results.models[0].certainties.wrong_at_zero == truth


@pytest.mark.parametrize(("direction", "expected"), [("higher", "met"), ("lower", "worse_than_chance")])
def test_ks_of_scores_that_point_the_wrong_way(direction, expected):
    model = {"score": "p", "direction": direction, "threshold": 0.3}
    assert outcome(evaluate(fine_cases(), model=model, acceptance=[{"metric": "ks", "at_least": 0.2}])) == [expected]


def test_ks_of_scores_that_point_the_wrong_way_in_one_group_or_class():
    columns, criterion = fine_cases(1500) | {"g": ["A"] * 1200 + ["B"] * 300}, {"metric": "ks", "at_least": 0.1}
    columns["p"][1200:] = 1 - columns["p"][1200:]
    results = evaluate(columns, metrics=["ks"], acceptance=[{**criterion, "in_each": "g"}])
    assert outcome(results) == ["met", "worse_than_chance"]
    columns = three_classes(900)
    columns["b"], columns["c"] = columns["c"], columns["b"]
    criteria = [{**criterion, "class": name} for name in "ab"]
    results = evaluate(columns, {"independent": True}, **THREE_CLASSES, acceptance=criteria)
    assert outcome(results) == ["met", "worse_than_chance"]


def causes(results):
    return [(row.group, row.cause.code if row.cause else row.verdict) for row in results.acceptance]


def test_a_group_that_was_not_tested_does_not_pass():
    rows = "A,1,1,200 A,0,0,200 B,1,1,100 B,0,0,100 C,1,,50 D,1,1,3 ,1,1,2"
    results = of_counts(rows, [{**SENSITIVE, "in_each": "g"}], ("g", "y", "call", "n"), {"missing": "exclude"})
    verdicts = {row.group["g"]: row.verdict for row in results.acceptance}
    assert verdicts == {"A": "met", "B": "met", "C": "inconclusive", "D": "inconclusive"}


@pytest.mark.parametrize("key", ["in_each", "gap"])
def test_a_blank_column_is_no_test(key):
    criterion = {"metric": "sensitivity", key: "g", "at_least": 0}
    assert of_counts(",1,1,200 ,0,0,200", [criterion], ("g", "y", "call", "n")).verdict == "inconclusive"


def test_a_reference_with_nobody_to_compare_is_no_test():
    criterion, entry = {"metric": "sensitivity", "gap": "g", "at_least": -0.5}, {"column": "g", "reference": "A"}
    results = of_counts("A,1,1,200 A,0,0,200", [criterion], ("g", "y", "call", "n"), subgroups=[entry])
    assert causes(results) == [({}, "one_group")]


def test_a_gap_that_is_closed_by_declining_the_hard_cases():
    rows = "A,1,1,900 A,1,0,100 A,0,0,900 B,1,1,900 B,1,0,100 B,1,none,300 B,0,0,900"
    criteria = [{"metric": "sensitivity", "gap": "g", "at_least": -0.05}]
    assert outcome(of_counts(rows, criteria, ("g", "y", "call", "n"))) == ["many_no_answers"] * 2


def test_a_group_of_the_baseline_that_has_gone(tmp_path):
    columns, spec = (
        cohort(900),
        {"data": {"truth": "y", "cluster": "patient"}, "positive_class": 1, "model": {"probability": "p"}},
    )
    spec["acceptance"] = [{**RANKS, "in_each": "site"}]
    assert evalreport.render(spec, pa.table(columns), tmp_path, formats="json").verdict == "met"
    spec["baseline"] = str(tmp_path / "report.json")
    results = evalreport.evaluate(spec, pa.table(rows_of(columns, columns["site"] != "B")))
    assert ({"site": "B"}, "group_empty") in causes(results)


IN_EACH_SITE = {**SENSITIVE, "in_each": "g"}
TWO_SITES = "A,1,1,9000,1 A,1,0,200,1 A,0,0,9000,1 B,1,1,90,1 B,0,0,90,1"


@pytest.mark.parametrize(
    ("dropped", "data", "expected"),
    [
        ("B,1,,20,1", {"missing": "exclude"}, "fails_with_no_answers"),
        ("B,1,0,20,0", {"weight": "x"}, "cases_left_out"),
        ("B,1,0,20,", {"weight": "x", "missing": "exclude"}, "cases_left_out"),
        ("B,1,0,20,", {"where": {"x": 1}}, "cases_left_out"),
        ("B,1,1,20,", {"where": {"x": 1}}, "met"),
        ("A,1,0,20,", {"where": {"x": 1}}, "met"),
        ("B,1,0,20,", {"where": {"x": 1}, "missing": "at_random"}, "met"),
    ],
)
def test_errors_that_were_all_dropped_from_one_small_group(dropped, data, expected):
    criteria = [SENSITIVE, IN_EACH_SITE, {"metric": "npv", "at_least": 0.9, "in_each": "g"}]
    results = of_counts(f"{TWO_SITES} {dropped}", criteria, ("g", "y", "call", "n", "x"), data)
    assert outcome(results)[:3] == ["met", "met", expected]
    assert [row.verdict == "met" for row in results.acceptance[3:]] == [True, expected == "met"]


@pytest.mark.parametrize(("entry", "where"), [("g", [1, 2, 3]), ({"column": "g", "cuts": [2, 3]}, {"at_least": 1})])
def test_dropped_cases_of_no_known_group_are_not_laid_on_one(entry, where):
    rows = "1,1,1,90 2,1,1,9000 2,0,0,9000 3,1,1,90 ,1,0,20"
    results = of_counts(rows, [IN_EACH_SITE], ("g", "y", "call", "n"), {"where": {"g": where}}, subgroups=[entry])
    assert outcome(results) == ["met"] * 3


@pytest.mark.parametrize("cuts", [None, [2]])
@pytest.mark.parametrize(("first_lacked", "expected"), [(0, "cases_left_out"), (200, "met")])
def test_labelled_cases_that_the_scores_lack_in_one_small_group(tmp_path, cuts, first_lacked, expected):
    k = np.arange(6000)
    labels = {"k": k, "y": k % 2, "g": np.where(k < 200, 2, 1)}
    scores = rows_of({"k": k, "p": 0.1 + 0.8 * (k % 2)}, (k < first_lacked) | (k >= first_lacked + 40))
    join = [{"path": saved(labels, tmp_path / "labels.csv"), "on": "k"}]
    data = {"path": saved(scores, tmp_path / "scores.csv"), "join": join, "truth": "y"}
    spec = {"data": data, "positive_class": 1, "model": {"probability": "p"}, "acceptance": [IN_EACH_SITE]}
    spec["subgroups"] = [{"column": "g", "cuts": cuts} if cuts else "g"]
    assert outcome(evalreport.evaluate(spec)) == ["met", expected]


def test_a_worst_case_must_survive_the_cases_that_were_dropped_too():
    criteria = [{**SENSITIVE, "metric": "sensitivity_worst_case"}, {"metric": "indeterminate_rate", "at_most": 0.1}]
    rows = "1,1,190,1 1,none,2,1 1,0,20,0 0,0,3000,1"
    assert outcome(of_counts(rows, criteria, ("y", "call", "n", "w"), {"weight": "w"})) == ["cases_left_out", "met"]


def test_a_groups_average_over_classes_of_which_it_lacks_one():
    columns = {"g": list("AAABB"), "y": list("abcab"), "call": list("abcab"), "n": [200] * 5}
    criteria = [{**IN_EACH_SITE, "average": "macro"}]
    results = evaluate(columns, {"count": "n"}, classes="all", model=LABELS, acceptance=criteria)
    assert outcome(results) == ["met", "class_absent"]
