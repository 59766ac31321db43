"""The figures against scikit-learn and statsmodels, on random data with ties."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import Table2x2
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint
from tests.figures import THREE_CLASSES, cohort, evaluate, limits, of_table, scored_cases, three_classes

few = settings(max_examples=25)
cell = st.integers(1, 500)

OF_CALLS = {
    "sensitivity": sk.recall_score,
    "specificity": lambda *both, **rest: sk.recall_score(*both, pos_label=0, **rest),
    "ppv": sk.precision_score,
    "npv": lambda *both, **rest: sk.precision_score(*both, pos_label=0, **rest),
    "accuracy": sk.accuracy_score,
    "balanced_accuracy": sk.balanced_accuracy_score,
    "youden": lambda *both, **rest: sk.balanced_accuracy_score(*both, adjusted=True, **rest),
    "f1": sk.f1_score,
    "macro_f1": lambda *both, **rest: sk.f1_score(*both, average="macro", **rest),
    "weighted_f1": lambda *both, **rest: sk.f1_score(*both, average="weighted", **rest),
    "mcc": sk.matthews_corrcoef,
    "kappa": sk.cohen_kappa_score,
    "lr_positive": lambda *both, **rest: sk.class_likelihood_ratios(*both, **rest)[0],
    "lr_negative": lambda *both, **rest: sk.class_likelihood_ratios(*both, **rest)[1],
}
OF_SCORES = {
    "auroc": sk.roc_auc_score,
    "average_precision": sk.average_precision_score,
    "brier": sk.brier_score_loss,
    "log_loss": sk.log_loss,
}


@few
@given(cell, cell, cell, cell)
def test_table_figures(tp, fp, fn, tn):
    results = of_table(tp, fp, fn, tn, metrics=[*OF_CALLS, "risk_ratio", "odds_ratio"])
    for name, reference in OF_CALLS.items():
        expected = reference([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])
        assert results.find(name).value == pytest.approx(expected, abs=1e-12), name
    table = Table2x2([[tp, fp], [fn, tn]])
    assert limits(results.find("risk_ratio")) == pytest.approx(table.riskratio_confint())
    assert limits(results.find("odds_ratio")) == pytest.approx(table.oddsratio_confint())


@few
@given(st.integers(0, 30), st.integers(0, 30), st.sampled_from([0.8, 0.95, 0.99]), st.sampled_from(["wilson", "exact"]))
def test_intervals_of_proportions(tp, fn, level, method):
    tp += not tp + fn
    row = of_table(tp, 1, fn, 1, intervals={"level": level, "proportion": method}).find("sensitivity")
    expected = proportion_confint(tp, tp + fn, 1 - level, "beta" if method == "exact" else method)
    assert limits(row) == pytest.approx(expected, abs=1e-9)


@few
@given(scored_cases(), st.booleans())
def test_figures_of_scores(columns, weighted):
    weights = 1 + np.arange(len(columns["y"])) % 3 / 7 if weighted else None
    data = {"weight": "w"} if weighted else {}
    results = evaluate(columns | ({"w": weights} if weighted else {}), data, metrics=list(OF_SCORES))
    for name, reference in OF_SCORES.items():
        expected = reference(columns["y"], columns["p"], sample_weight=weights)
        assert results.find(name).value == pytest.approx(expected, abs=1e-12), name


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("weighted", [False, True])
def test_three_classes(seed, weighted):
    columns = three_classes(seed=seed)
    truth, weights = columns["y"], {"sample_weight": columns["w"] if weighted else None}
    probabilities = np.column_stack([columns[name] for name in "abc"])
    calls = np.array(list("abc"))[probabilities.argmax(axis=1)]
    names = ["sensitivity", "ppv", "f1", "auroc", "accuracy", "balanced_accuracy", "mcc", "kappa"]
    results = evaluate(columns, {"weight": "w"} if weighted else {}, metrics=names, **THREE_CLASSES)
    for name in names[4:]:
        assert results.find(name).value == pytest.approx(OF_CALLS[name](truth, calls, **weights))
    for average in ("macro", "weighted"):
        for name in names[:3]:
            expected = OF_CALLS[name](truth, calls, average=average, **weights)
            assert results.find(name, average=average).value == pytest.approx(expected)
        expected = sk.roc_auc_score(truth, probabilities, multi_class="ovr", average=average, **weights)
        assert results.find("auroc", average=average).value == pytest.approx(expected)
    assert np.transpose(results.models[0].confusion) == pytest.approx(sk.confusion_matrix(truth, calls, **weights))


@pytest.mark.parametrize("size", [60, 40_000])
def test_calibration_fits(size):
    columns = cohort(size)
    columns["p"] = np.clip(columns["p"] + np.random.default_rng(0).normal(0, 0.002, size), 1e-4, 1 - 1e-4)
    results, log_odds = evaluate(columns), np.log(columns["p"] / (1 - columns["p"]))
    for name, terms, offset in (
        ("calibration_slope", sm.add_constant(log_odds), None),
        ("calibration_intercept", np.ones(size), log_odds),
    ):
        fit = sm.GLM(columns["y"], terms, sm.families.Binomial(), offset=offset).fit(tol=1e-13)
        assert results.find(name).value == pytest.approx(fit.params[-1], abs=1e-8)
        assert limits(results.find(name)) == pytest.approx(fit.conf_int()[-1], abs=1e-5)


def test_a_clustered_slope_holds_the_sandwich_interval_and_little_more():
    columns = cohort(3000)
    terms = sm.add_constant(np.log(columns["p"] / (1 - columns["p"])))
    model = sm.GLM(columns["y"], terms, sm.families.Binomial())
    lower, upper = model.fit(cov_type="cluster", cov_kwds={"groups": columns["patient"]}).conf_int()[-1]
    row = evaluate(columns, {"cluster": "patient"}).find("calibration_slope")
    assert 1 <= (row.upper - row.lower) / (upper - lower) < 1.1


def test_the_calibration_curve_is_a_spline_fit_with_its_band():
    from patsy import dmatrix

    columns = cohort(600)
    (curves,) = evaluate(columns, min_group_size=1).curves
    x, at = (np.log(p / (1 - p)) for p in (columns["p"], np.array(curves.calibration.x)))
    knots = np.quantile(x, [0.05, 0.35, 0.65, 0.95], method="inverted_cdf")
    basis = "cr(x, knots=knots[1:-1], lower_bound=knots[0], upper_bound=knots[-1]) - 1"
    fit = sm.GLM(columns["y"], dmatrix(basis, {"x": x, "knots": knots}), sm.families.Binomial()).fit()
    expected = fit.get_prediction(np.asarray(dmatrix(basis, {"x": at, "knots": knots})))
    assert curves.calibration.y == pytest.approx(expected.predicted_mean, abs=1e-4)
    band = np.column_stack([curves.calibration.lower, curves.calibration.upper])
    assert band == pytest.approx(expected.conf_int(), abs=1e-4)


def test_the_drawn_curves():
    columns = cohort()
    (curves,) = evaluate(columns, min_group_size=1).curves
    fpr, tpr, _ = sk.roc_curve(columns["y"], columns["p"], drop_intermediate=False)
    assert (curves.roc.x, curves.roc.y) == (pytest.approx(fpr, abs=1e-6), pytest.approx(tpr, abs=1e-6))
    precision, _, _ = sk.precision_recall_curve(columns["y"], columns["p"])
    assert curves.precision_recall.y[1:] == pytest.approx(precision[-2::-1], abs=1e-6)


@pytest.mark.filterwarnings("ignore:divide by zero")  # statsmodels also computes the infinite estimate
@pytest.mark.parametrize("table", [(5, 0, 3, 9), (0, 4, 6, 7), (8, 2, 0, 5), (4, 3, 2, 0)])
def test_a_ratio_with_an_empty_cell_has_its_score_bound(table):
    tp, fp, fn, tn = table
    results = of_table(*table, metrics=["odds_ratio", "lr_positive"])
    for name, compare in (("odds_ratio", "or"), ("lr_positive", "ratio")):
        row = results.find(name)
        bound = row.lower if row.value is None else row.upper
        test = sm.stats.test_proportions_2indep(tp, tp + fn, fp, fp + tn, bound, "score", compare, correction=False)
        assert test.pvalue == pytest.approx(0.05, abs=1e-6), name
    assert results.find("odds_ratio").method == "cornfield"


def test_a_change_from_a_baseline_is_newcombes_interval(tmp_path):
    from evalreport.results_file import to_json

    (tmp_path / "then.json").write_text(to_json(of_table(45, 9, 5, 80)), encoding="utf-8")
    row = of_table(30, 9, 12, 80, baseline=str(tmp_path / "then.json")).find("sensitivity", versus="baseline")
    assert limits(row) == pytest.approx(confint_proportions_2indep(30, 42, 45, 50, method="newcomb"))


@pytest.mark.parametrize("level", [0.95, 0.9999])
def test_drawn_limits_are_the_posteriors_quantiles(level):
    from scipy.stats import beta

    row = of_table(30, 20, 10, 140, costs={"miss": 1, "false_alarm": 1}, intervals={"level": level}).find(
        "cost_per_case"
    )
    assert limits(row) == pytest.approx(beta(31, 171).interval(level), abs=0.003)
