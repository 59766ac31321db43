"""Comparators, criteria, trend and drift."""

from math import sqrt

import numpy as np
import pyarrow as pa
import pytest
from statsmodels.stats.proportion import proportion_confint
from tests.figures import THREE_CLASSES, cohort, evaluate, limits, numbers, of_table, rows_of, three_classes

from evalreport.errors import DataError, SpecError
from evalreport.results_file import from_json, to_json

INDEPENDENT = {"independent": True}  # the cohort's patients repeat


@pytest.mark.parametrize("cells", [(36, 12, 2, 0), (20, 12, 2, 16), (18, 0, 0, 32), (2, 97, 1, 0), (54, 0, 0, 0)])
def test_paired_proportions_follow_newcombes_formula(cells):
    both, first_only, second_only, neither = cells
    size, first, second = sum(cells), both + first_only, both + second_only
    margins, cross = first * (size - first) * second * (size - second), both * neither - first_only * second_only
    phi = (max(cross - size / 2, 0) if cross > 0 else cross) / sqrt(margins) if margins else 0
    (low1, high1), (low2, high2) = (proportion_confint(hits, size, method="wilson") for hits in (first, second))
    first, second = first / size, second / size

    def reach(a, b):
        return sqrt(a * a - 2 * phi * a * b + b * b)

    columns = {"y": [1] * 4, "new": [1, 1, 0, 0], "old": [1, 0, 1, 0], "n": cells}
    results = evaluate(columns, {"count": "n"}, model={"prediction": "new"}, comparators=[{"prediction": "old"}])
    row, gap = results.find("sensitivity", versus="old"), first - second
    expected = gap - reach(first - low1, high2 - second), gap + reach(high1 - first, second - low2)
    assert limits(row) == pytest.approx(expected, abs=1e-9)
    assert (row.p_value < 0.05) == (row.lower > 0)


def test_a_comparators_gaps_touch_only_its_own_figures_and_pairs():
    columns, spec = cohort(), {"comparators": [{"probability": "q"}]}
    has = np.arange(300) % 5 > 0
    gappy = evaluate({**columns, "q": pa.array(columns["q"], mask=~has)}, **spec)

    def is_main(row):
        return row.model == "p" and not row.versus

    assert numbers(gappy, is_main) == numbers(evaluate(columns, **spec), is_main)
    common = evaluate(rows_of(columns, has), **spec)
    assert numbers(gappy, lambda row: not is_main(row)) == pytest.approx(numbers(common, lambda row: not is_main(row)))
    assert gappy.models[1].missing == 60
    assert "comparator_incomplete" in [warning.code for warning in gappy.warnings]


def test_indeterminate_scores_count_only_in_the_worst_case():
    columns = {"y": [1, 1, 1, 0, 0, 0], "p": ["0.9", "0.2", "blurred", "0.1", "0.3", "blurred"]}
    results = evaluate(columns, model={"probability": "p", "indeterminate": ["blurred"]})
    names = ("sensitivity", "sensitivity_worst_case", "specificity_worst_case", "indeterminate_rate", "auroc")
    assert [results.find(name).value for name in names] == pytest.approx([1 / 2, 1 / 3, 2 / 3, 1 / 3, 3 / 4])


def test_a_wrong_class_costs_its_miss_and_the_others_false_alarm():
    costs = {"miss": {"a": 10, "b": 2, "c": 1}, "false_alarm": {"a": 1, "b": 3, "c": 5}}
    columns = {"y": list("aaabbc"), "call": list("abcbac")}
    results = evaluate(columns, classes=["a", "b", "c"], model={"prediction": "call"}, costs=costs)
    assert [results.find("total_cost", class_=name).value for name in "abc"] == [21, 5, 5]
    assert results.find("cost_per_case").value == pytest.approx(31 / 6)


@pytest.mark.parametrize(
    ("criterion", "verdict"),
    [
        ({"metric": "sensitivity", "at_least": 0.8}, "met"),
        ({"metric": "sensitivity", "at_least": 0.88}, "inconclusive"),
        ({"metric": "sensitivity", "at_least": 0.96}, "not_met"),
        ({"metric": "fnr", "at_most": 0.05}, "not_met"),
        ({"metric": "youden", "at_least": 0.9, "judge": "estimate"}, "met"),
        ({"metric": "macro_f1", "at_least": 0.8}, "met"),
        ({"metric": "lr_positive", "at_least": 2}, "inconclusive"),
        ({"metric": "lr_positive", "at_most": 2, "judge": "estimate"}, "inconclusive"),
    ],
)
def test_verdicts(criterion, verdict):
    assert of_table(90, 0, 10, 100, acceptance=[criterion]).verdict == verdict


def test_a_group_that_is_too_small_has_no_figure_and_cannot_pass():
    columns = cohort()
    columns["site"][:4] = "D"
    results = evaluate(columns, INDEPENDENT, acceptance=[{"metric": "auroc", "at_least": 0.5, "in_each": "site"}])
    assert [(row.group["site"], row.verdict) for row in results.acceptance] == [
        *((site, "met") for site in "ABC"),
        ("D", "inconclusive"),
    ]
    assert not [row for row in results.estimates if row.group == {"site": "D"}]
    assert 4 not in [group.size for group in results.subgroups[0].groups]


def test_a_comparators_search_also_keeps_a_criterion_from_being_met():
    criteria = [{"metric": name, "versus": "q", "at_least": -0.9} for name in ("sensitivity", "auroc")]
    results = evaluate(cohort(), INDEPENDENT, comparators=[{"score": "q"}], acceptance=criteria)
    assert [row.verdict for row in results.acceptance] == ["inconclusive", "met"]


def test_an_interval_is_not_given_from_one_cluster():
    results = evaluate(cohort() | {"patient": np.zeros(300, dtype=int)}, {"cluster": "patient"},
                       acceptance=[{"metric": "auroc", "at_least": 0.5}])  # fmt: skip
    assert all(row.lower is None for row in results.estimates)
    assert results.verdict == "inconclusive"


def test_criteria_on_classes():
    criteria = [{"metric": "f1", "at_least": 0.1, **about} for about in ({"class": "B"}, {"average": "macro"})]
    results = evaluate(three_classes(), acceptance=criteria, **THREE_CLASSES)
    expected = [results.find("f1", class_="b").value, results.find("macro_f1").value]
    assert [row.value for row in results.acceptance] == expected


def test_a_group_that_does_clearly_worse_is_named():
    columns = cohort(900)
    columns["p"] = np.where(columns["site"] == "B", columns["p"] / 3, columns["p"])
    results = evaluate(columns, subgroups=["site"])
    assert [group.labels["site"] for group in results.subgroups[0].groups if "sensitivity" in group.worse] == ["B"]


def test_too_many_groups_in_an_intersection_are_refused():
    rows = np.arange(2500)
    with pytest.raises(DataError, match="2,500 groups"):
        evaluate(cohort(2500) | {"a": rows % 50, "b": rows // 50}, subgroups=[["a", "b"]])


@pytest.fixture
def baseline(tmp_path):
    def save(results):
        (tmp_path / "baseline.json").write_text(to_json(results), encoding="utf-8")
        return str(tmp_path / "baseline.json")

    return save


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_psi_against_the_baselines_deciles(baseline, direction):
    generator = np.random.default_rng(0)
    then, now = generator.normal(size=1000), generator.normal(0.4, 1, 500)
    model = {"score": "p", "direction": direction}
    earlier = evaluate({"y": np.arange(1000) % 2, "p": then}, model=model)
    results = evaluate({"y": np.arange(500) % 2, "p": now}, model=model, baseline=baseline(earlier))
    shares = np.histogram(now, [-np.inf, *earlier.score_bins.edges, np.inf])[0] / 500
    assert earlier.score_bins.shares == pytest.approx([0.1] * 10)
    assert results.find("psi").value == pytest.approx(((shares - 0.1) * np.log(shares / 0.1)).sum())
    assert results.models[0].threshold.value == earlier.models[0].threshold.value


def test_a_baseline_of_another_question_is_refused(baseline):
    path = baseline(evaluate(cohort()))
    with pytest.raises(SpecError, match="positive class '1'"):
        evaluate(cohort(), positive_class="0", negative_class="1", baseline=path)
    with pytest.raises(SpecError, match="lower means positive"):
        evaluate(cohort(), model={"score": "p", "direction": "lower"}, baseline=path)


def test_a_figure_that_the_baseline_lacks_is_inconclusive(baseline):
    criterion = {"metric": "mcc", "versus": "baseline", "at_least": -0.9}
    (judgement,) = evaluate(cohort(), baseline=baseline(evaluate(cohort())), acceptance=[criterion]).acceptance
    assert judgement.verdict == "inconclusive"
    assert "baseline has no such figure" in judgement.reason


def test_rows_that_are_not_due_show_only_volume_alert_rate_and_psi(baseline):
    columns = cohort() | {"at": np.repeat(np.array(["2026-01-15", "2026-03-30"], dtype="datetime64[D]"), 150)}
    data = {"time": "at", "outcome_delay": "14 days"}
    results = evaluate(columns, data, trend="month", baseline=baseline(evaluate(cohort())))
    assert [(period.size, period.due) for period in results.periods] == [(150, 150), (0, 0), (150, 0)]
    march = {row.metric: row.value for row in results.estimates if row.period == results.periods[2].start}
    assert march.keys() == {"alert_rate", "psi"}
    assert march["alert_rate"] == (columns["p"][150:] >= 0.5).mean()
    assert results.find("tp").value == ((columns["p"] >= 0.5) & (columns["y"] == 1))[:150].sum()


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ((350, 583, 95, 1372), (1000, 146, 243, 39, 572)),
        ((16, 900, 4, 99_080), (100_000, 16, 900, 4, 99_080)),
        ((9999, 1, 1, 9999), (1000, 499, 1, 1, 499)),
    ],
)
def test_natural_frequencies_add_up_and_hide_no_error(table, expected):
    counts = of_table(*table).usefulness.frequencies[0]
    assert (counts.out_of, counts.tp, counts.fp, counts.fn, counts.tn) == expected


def test_the_decision_curve():
    columns = cohort()
    decision = evaluate(columns).curves[0].decision
    at = decision.threshold_probability.index(0.2)
    flagged, truth = columns["p"] >= 0.2, columns["y"] == 1
    assert decision.model[at] == pytest.approx((flagged & truth).mean() - (flagged & ~truth).mean() / 4, abs=1e-6)
    assert decision.flag_all[at] == pytest.approx(truth.mean() - (~truth).mean() / 4, abs=1e-6)


@pytest.mark.parametrize(("text", "cause"), [("{", "not a whole results file"), ('{"format": 2}', "Upgrade")])
def test_a_results_file_that_cannot_be_read(text, cause):
    with pytest.raises(DataError, match=cause):
        from_json(text, "then.json")


def test_a_class_that_was_never_answered_still_counts():
    columns = {"y": list("abc") * 100, "call": list("ab?") * 100}
    results = evaluate(columns, classes=list("abc"), model={"prediction": "call", "indeterminate": ["?"]})
    for average in ("macro", "weighted"):
        assert results.find("sensitivity_worst_case", average=average).value == pytest.approx(2 / 3)
    assert results.find("sensitivity", average="macro").value is results.find("balanced_accuracy").value is None


def test_costs_compare_with_a_baseline_only_at_the_same_costs(baseline):
    path = baseline(evaluate(cohort(), costs={"miss": 10, "false_alarm": 1}))
    same, other = (evaluate(cohort(), costs={"miss": miss, "false_alarm": 1}, baseline=path) for miss in (10, 2))
    for name in ("cost_per_case", "net_benefit"):
        assert (same.find(name, versus="baseline").value, other.find(name, versus="baseline").value) == (0, None)


def test_a_baseline_of_other_classes_is_refused(baseline):
    path = baseline(evaluate(three_classes(), **THREE_CLASSES))
    with pytest.raises(SpecError, match="same classes"):
        evaluate({"y": list("xy"), "call": list("xy")}, classes=list("xy"), model={"prediction": "call"}, baseline=path)


def test_a_baseline_cannot_launder_a_search_on_the_same_data(baseline):
    spec = {"data": INDEPENDENT, "model": {"score": "p"}, "acceptance": [{"metric": "youden", "at_least": 0.1}]}
    path = baseline(evaluate(cohort(), **spec))
    assert evaluate(cohort(), baseline=path, **spec).verdict == "inconclusive"
    assert evaluate(cohort(seed=1), baseline=path, **spec).verdict == "met"


def test_psi_sees_a_fall_from_a_score_that_most_cases_shared(baseline):
    truth = np.arange(1000) % 2
    path = baseline(evaluate({"y": truth, "p": np.where(np.arange(1000) < 920, 1, 0.5)}))
    assert evaluate({"y": truth, "p": np.full(1000, 0.01)}, baseline=path).find("psi").value > 5


def test_a_paired_auroc_is_as_unsure_as_its_few_positive_clusters():
    generator, truth = np.random.default_rng(0), np.repeat([1, 0], [90, 300])
    columns = {"y": truth, "p": generator.normal(1.5 * truth), "q": generator.normal(0.7 * truth)}
    spec = {"model": {"score": "p", "threshold": 0}, "comparators": [{"score": "q", "threshold": 0}]}
    patient = np.where(truth, np.arange(390) % 3, np.arange(390))
    assert evaluate(columns, **spec).find("auroc", versus="q").p_value < 0.001
    assert evaluate({**columns, "id": patient}, {"cluster": "id"}, **spec).find("auroc", versus="q").p_value > 0.05


def test_a_period_of_one_case_does_not_give_its_score_away():
    columns = cohort() | {"at": np.repeat(np.array(["2026-01-15", "2026-01-16"], dtype="datetime64[D]"), [299, 1])}
    results = evaluate(columns, {"time": "at"}, trend="day")
    assert [period.size for period in results.periods] == [300]


def test_fractional_weights_in_clusters_leave_the_whole_table_its_interval():
    columns = three_classes() | {"w": np.random.default_rng(0).lognormal(size=200)}
    assert evaluate(columns, {"weight": "w", "cluster": "patient"}, **THREE_CLASSES).find("accuracy").lower > 0.5


def test_a_difference_from_a_ratio_with_no_finite_value_keeps_its_one_limit():
    columns = {"y": [1, 1, 0, 0], "new": [1, 0, 0, 0], "old": [1, 0, 1, 0], "n": [40, 10, 30, 70]}
    spec = {"model": {"prediction": "new"}, "comparators": [{"prediction": "old"}], "metrics": ["lr_positive"]}
    results = evaluate(columns, {"count": "n"}, **spec)
    row, least = results.find("lr_positive", versus="old"), results.find("lr_positive").lower
    assert (row.value, row.lower, row.upper) == (None, least - results.find("lr_positive", "old").upper, None)


def test_a_figure_that_cannot_vary_correlates_with_nothing_in_any_order():
    """One score for all has an AUROC of a half, but for the rounding in the sums of the weights."""
    columns = {**cohort(), "p": np.zeros(300)}
    columns["w"] = columns["w"] * 0.73
    spec = {"model": {"score": "p", "threshold": 0}, "comparators": [{"probability": "q"}]}
    for seed in range(4):
        results = evaluate(rows_of(columns, np.random.default_rng(seed).permutation(300)), {"weight": "w"}, **spec)
        ours, theirs, both = results.find("auroc"), results.find("auroc", "q"), results.find("auroc", versus="q")
        reach = np.hypot(ours.value - ours.lower, theirs.upper - theirs.value)
        assert both.value - both.lower == pytest.approx(reach, abs=1e-9)
