import re
from collections import Counter

import numpy as np
import pytest
from tests.documents.validation.pages import build, html_of, text_of
from tests.documents.validation.scenarios import NAMES, TEN, classes, cohort, results_of, scenario


@pytest.mark.parametrize("name", [name for name in NAMES if name not in ("1000_classes", "2000_groups")])
def test_every_kind_of_results_makes_one_sound_page(name):
    source = html_of(name)
    assert not re.search(r"\b(nan|inf|None\.|Markup)\b|\{\{|\.\.(?!\.)", text_of(source))
    ids = Counter(re.findall(r'\sid="([^"]+)"', source))
    assert max(ids.values()) == 1
    assert set(re.findall(r'(?:href="|url\()#([^")]+)', source)) <= set(ids)
    assert not re.search(r'(src|href)="(?!data:|#)|url\((?!data:|#)', source)
    assert source.count("<svg") <= source.count("<title>") + source.count('<section id="explorer"') * 2


def test_the_summary_gives_the_table_with_its_margins():
    summary = text_of(html_of("ten"), "summary")
    assert summary.startswith("At a threshold of 0.5 the model flagged 4 of the 4 cases with y = 1 and missed none.")
    assert (
        "Truth: y = 1 Truth: y = 0 "
        "Model: Flagged 4 found 1 false alarm PPV 4/5 80.0% (37.6 to 96.4) "
        "Model: Not flagged 0 missed 5 rightly not flagged NPV 5/5 100.0% (56.6 to 100.0) "
        "Sensitivity 4/4 100.0% (51.0 to 100.0) Specificity 5/6 83.3% (43.6 to 97.0) Accuracy 9/10 90.0%"
    ) in summary
    assert "AUROC 0.958" in summary
    assert "0.10 with the model, 0.60 flagging everyone and 0.40 flagging no one" in summary


def test_a_class_table_has_predictions_as_rows():
    columns = {"y": ["a", "a", "a", "b", "b", "c"], "call": ["a", "b", "b", "b", "b", "a"]}
    source = build(results_of(columns, classes=["a", "b", "c"], model={"prediction": "call"}), "html")
    assert "True class Predicted a b c All a 1 0 1 2 b 2 2 0 4 c 0 0 0 0 All 3 2 1 6" in text_of(source, "summary")


def test_a_section_with_nothing_to_say_is_left_out():
    assert re.findall(r'<section id="(\w+)"', html_of("labels")) == [
        *("summary", "data", "threshold", "costs", "methods", "record")
    ]


def test_an_agreement_report_never_speaks_of_sensitivity_or_specificity():
    source = re.sub(r"<style.*?</style>", "", html_of("agreement"), flags=re.DOTALL)
    assert "Positive agreement" in source
    assert not re.search("sensitivit|specificit|false alarms|accuracy", source, re.IGNORECASE)


@pytest.mark.parametrize("count", [3, 8, 31])
def test_another_tests_classes_are_not_called_the_truth(count):
    columns = classes([f"class {number}" for number in range(count)], 200)
    results = results_of(columns, data={"reference_standard": False}, classes="all", model={"prediction": "call"})
    section = text_of(build(results, "html"), "threshold")
    assert "Against the other test." in section
    assert "truth" not in section


def test_a_threshold_from_the_costs_is_a_fraction_that_flags_the_same_cases():
    source = html_of("default")
    assert "flagged when its probability is at or above 1/6 (about 0.1667)." in text_of(source, "threshold")
    assert "0.16666" not in text_of(source)
    assert scenario("default").find("alert_rate").numerator == (cohort()["p"] >= 1 / 6).sum()


def test_a_change_in_the_case_mix_is_not_rounded_up_to_a_notable_one():
    ages = np.linspace(-1, 1, 1000)
    earlier = results_of(cohort(1000) | {"age": ages}, characteristics=["age"])
    now = results_of(
        cohort(1000, 2) | {"age": ages + 0.197 * ages.std(ddof=1)},
        characteristics=["age"],
        earlier=earlier,
        baseline="e.json",
    )
    section = text_of(build(now, "html"), "characteristics")
    assert "No mean or level that both have differs" in section
    assert "+0.197" in section


def test_a_level_that_is_new_or_gone_since_the_baseline_is_named():
    earlier = results_of(cohort(300) | {"site": ["A", "B", "C"] * 100}, characteristics=["site"])
    columns = cohort(300, 2) | {"site": ["A", "B", "D"] * 100}
    now = results_of(columns, characteristics=["site"], earlier=earlier, baseline="e.json")
    assert "Only one side lists “site: D” and “site: C”" in text_of(build(now, "html"), "characteristics")


def test_a_large_ratio_of_costs_is_given_as_it_was_stated():
    results = results_of(cohort(300), costs={"miss": 1234, "false_alarm": 1})
    assert "1,234, as stated" in text_of(build(results, "html"), "costs")


def test_a_comparator_that_takes_a_searched_threshold_is_not_said_to_have_a_fixed_one():
    columns = cohort(300) | {"q": cohort(300)["p"] ** 2}
    results = results_of(columns, model={"probability": "p", "threshold": "youden"}, comparators=[{"probability": "q"}])
    section = text_of(build(results, "html"), "comparators")
    assert "It takes the model’s threshold." in section
    assert "not searched" not in section


def test_a_searched_threshold_is_said_so_beside_its_figures():
    results, source = scenario("searched"), html_of("searched")
    section = text_of(source, "threshold")
    assert f"flagged when its score is at or below {results.models[0].threshold.value}." in section
    assert "chosen on this same data, as the strictest that reaches a sensitivity of 90%" in section
    assert "aThreshold chosen on this data." in section
    corrected = f"{results.find('sensitivity').corrected:.1%}"
    assert re.search(rf"Sensitivity [\d.]+% \([^)]*\) a \S+ {corrected}", section)
    assert re.search(r"Macro F1 [\d.]+ \([^)]*\) a ", section)
    assert f"{corrected} corrected for optimism" in text_of(source, "summary")


def test_the_design_of_the_sample_is_stated():
    data = text_of(html_of("searched"), "data")
    for fact in ("clusters by “patient”", "weighted by “weight”", "rounded to one decimal place"):
        assert fact in data


def test_a_figure_that_does_not_exist_is_a_dash_with_its_reason():
    reason = scenario("no_positives").find("sensitivity").reason
    for section in ("summary", "threshold", "subgroups"):
        assert f"— {reason}" in text_of(html_of("no_positives"), section)


def test_a_goal_changes_the_rounding_wherever_its_figure_is_shown():
    criterion = {"metric": "specificity", "at_least": 0.8333, "judge": "estimate"}
    text = text_of(build(results_of(TEN, positive_class=1, acceptance=[criterion]), "html"))
    assert text.count("83.333% (43.6 to 97.0)") == 3
    assert "83.3% (" not in text


def test_every_warning_is_listed_and_repeated_in_its_section():
    for name in ("searched", "crowded", "drifted"):
        source = html_of(name)
        listing = text_of(source, next(name for name in ("warnings", "figures", "summary") if f'id="{name}"' in source))
        for warning in scenario(name).warnings:
            message = warning.message.replace("`", "")
            assert message in listing
            assert message in text_of(source, warning.section)


def test_criteria_that_do_not_fit_the_summary_get_a_section():
    source = html_of("crowded")
    assert "gives all 10" in text_of(source, "summary")
    assert "PPV at least 80%" in text_of(source, "summary")
    assert len(re.findall("Met|Not met|Inconclusive", text_of(source, "criteria"))) == 10


@pytest.mark.parametrize("secondary", [False, True])
def test_an_abridged_summary_says_which_criteria_it_shows(secondary):
    passing = [{"metric": "auroc", "at_least": 0.3 + step / 1000} for step in range(24)]
    failing = {"metric": "sensitivity", "at_least": 0.9999, "role": "secondary" if secondary else "primary"}
    text = text_of(build(results_of(cohort(), acceptance=[*passing, failing]), "html"), "summary")
    assert "“Acceptance criteria” gives all 25." in text
    assert ("99.99%" in text) == bool(re.search(r"These are the \S+ with the worst verdicts", text)) != secondary
    assert ("Primary criteria come first" in text) == secondary


def test_the_flow_accounts_for_every_row():
    columns = {"y": [*TEN["y"], None, 1], "p": [*TEN["p"], 0.5, None]}
    source = build(results_of(columns, positive_class=1, data={"missing": "exclude"}), "html")
    flow = text_of(source, "data")
    assert re.search(r"12 cases read (1 excluded: missing \w+ ){2}10 analysed 4 y = 1 6 y = 0", flow)


@pytest.mark.parametrize("groups", [3, 60, 320])
def test_every_group_has_its_row(groups):
    results = results_of(cohort(groups * 40, groups=groups), subgroups=["site"], metrics=["sensitivity"])
    text = text_of(build(results, "html"), "subgroups")
    for group in results.subgroups[0].groups:
        found = results.find("specificity", group=group.labels)
        row = text.split(f"site: {group.labels['site']} ")[1].split("site: ")[0]
        assert f"{found.numerator:,.0f}/{found.denominator:,.0f}" in row


def test_a_small_group_is_named_without_figures():
    assert "sex: X under 11: too small for figures" in text_of(html_of("default"), "subgroups")


def test_the_trend_keeps_the_early_warning_for_outcomes_not_yet_due():
    results = scenario("drifted")
    last = results.periods[-1]
    rate = results.find("alert_rate", period=last.start).value
    assert re.search(rf"28 Dec 2026 {last.size} 0 (— not yet due ){{2}}{rate:.1%}", text_of(html_of("drifted"), "time"))


def test_the_methods_explain_what_is_shown_and_cite_it():
    methods = text_of(html_of("searched"), "methods")
    for expected in ("Diagnostic odds ratio", "(TP × TN) / (FP × FN)", "Woolf B", "Optimism correction", "Clusters"):
        assert expected in methods
    assert "Brier" not in methods


def test_the_methods_name_the_interval_of_the_figure_that_is_shown():
    """Kappa of one class against the rest is in the results too, with another method, but is not on the pages."""
    results = results_of(
        {"y": [*"aaabbbccc"] * 9, "call": [*"aabbbccca"] * 9},
        classes=[*"abc"],
        model={"prediction": "call"},
        metrics=["kappa"],
    )
    assert results.find("kappa").method == "influence_table" != results.find("kappa", class_="a").method
    assert "Cohen 1960 Influence, all classes " in text_of(build(results, "html"), "methods")


def test_a_comparison_says_which_way_is_better():
    columns = {"y": [1] * 100 + [0] * 100, "ours": [1] * 150 + [0] * 50, "theirs": [1] * 50 + [0] * 150}
    results = results_of(
        columns,
        positive_class=1,
        model={"prediction": "ours"},
        comparators=[{"prediction": "theirs"}],
        metrics=["sensitivity", "fnr", "fpr", "alert_rate"],
    )
    assert re.search(
        r"does better on sensitivity and [^.]+\. It does worse on false[^.]+\. It has a higher alert rate\.",
        text_of(build(results, "html"), "comparators"),
    )


@pytest.mark.parametrize(
    ("first", "last", "said"),
    [
        ("2026-01-01", "2026-02-28", []),
        ("2026-01-02", "2026-02-28", ["first"]),
        ("2026-01-01", "2026-02-27", ["last"]),
        ("2026-01-31", "2026-02-01", ["first and the last"]),
    ],
)
def test_only_a_period_that_the_data_does_not_cover_is_called_incomplete(first, last, said):
    results = results_of({**TEN, "day": [first, last] * 5}, positive_class=1, data={"time": "day"}, trend="month")
    assert re.findall(r"The ([a-z ]+) month may be incomplete", text_of(build(results, "html"), "time")) == said


def test_the_counts_at_other_costs_are_not_passed_off_as_the_reported_ones():
    table = re.search(r"If the costs were different.*?</table>", html_of("default"), re.DOTALL)[0]
    assert "At the cheapest threshold in this data" in table
    assert "5, as stated" in table
    assert 'class="overall' not in table


def test_study_texts_are_markdown_with_nothing_taken_in():
    text = (
        "# Aim\n**Adults** <img src=a.png> ![a chart](a.png) [x](javascript:go()) [y](a.txt) [z](https://example.org)"
    )
    source = build(results_of(TEN, positive_class=1, study={"intended_use": text}), "html")
    assert "<h4>Aim</h4>" in source
    assert "<b>Adults</b> &lt;img src=a.png&gt; a chart [x](javascript:go()) y <a" in source
    assert '<a href="https://example.org">z</a>' in source


def test_users_text_stays_text_everywhere():
    def odd(word):
        return f'<x-{word} a="&"> {{{{ 7*191 }}}} $x^$'

    columns = cohort(300)
    columns |= {odd("column"): [odd("group")] * 300, "y": [odd(label) for label in columns["y"]]}
    results = results_of(
        columns,
        data={"time": "day"},
        title=odd("title"),
        positive_class=odd("sepsis"),
        model={"name": odd("model"), "version": odd("version"), "probability": "p", "threshold": "youden"},
        comparators=[{"name": odd("rival"), "score": "score"}],
        costs={"miss": 3, "false_alarm": 1, "unit": odd("money")},
        subgroups=[odd("column")],
        trend="month",
        acceptance=[{"metric": "ppv", "at_least": 0.1, "in_each": odd("column")}],
        study={"signatories": [odd("role")]},
        output={"unit": odd("unit"), "organisation": odd("firm")},
    )
    source = build(results, "html")
    assert "<x-" not in source
    assert "&amp;lt;" not in source
    for word in ("title", "sepsis", "model", "version", "rival", "money", "column", "group", "role", "unit", "firm"):
        assert odd(word) in text_of(source)


def test_the_first_page_says_why_a_pass_is_in_doubt():
    criteria = [{"metric": "sensitivity", "at_least": 0.05}]
    results = results_of(cohort(), model={"probability": "p", "threshold": "youden"}, acceptance=criteria)
    (judgement,) = results.acceptance
    assert judgement.lower > 0.05
    assert f"Sensitivity at least 5% {judgement.reason}".replace("`", "") in text_of(build(results, "html"), "summary")


def test_what_the_spec_claims_stands_under_the_criteria_and_with_the_data():
    data = {"missing": "at_random", "independent": True}
    source = build(
        results_of(TEN, positive_class=1, data=data, acceptance=[{"metric": "ppv", "at_least": 0.1}]), "html"
    )
    for section in ("summary", "data"):
        assert "with no truth are like the rest" in text_of(source, section)
        assert "none was used in training" in text_of(source, section)
    assert "The spec states" not in html_of("ten")


def test_gaps_and_ratios_are_worded_and_printed_as_such():
    columns = {"y": [1] * 200 + [0] * 200, "call": [1] * 80 + [0] * 20 + [1] * 60 + [0] * 40 + [0, 0, 0, 1] * 50}
    results = results_of(
        columns | {"race": (["A"] * 100 + ["B"] * 100) * 2},
        positive_class=1,
        model={"prediction": "call"},
        subgroups=[{"column": "race", "reference": "A"}],
        acceptance=[
            {"metric": "sensitivity", "gap": "race", "at_least": -0.05},
            {"metric": "sensitivity", "ratio": "race", "at_least": 0.8},
        ],
    )
    summary = text_of(build(results, "html"), "summary")
    assert re.search(r"no more than 5 points below that of “A”, in each other race [^(]*−20.0 points \(−", summary)
    assert re.search(r"at least 0.8 times that of “A”, in each other race [^(]* 0.75 \(0.", summary)


def test_probabilities_of_exactly_0_or_1_are_counted():
    columns = {"y": [*TEN["y"], 1, 0, 0, 1], "p": [*TEN["p"], 0, 0, 0, 1]}
    said = text_of(build(results_of(columns, positive_class=1), "html"), "calibration")
    assert "exactly 0 in 3 predictions (1 wrong) and exactly 1 in 1 prediction (none wrong)" in said


def test_the_classes_take_the_names_that_the_spec_gives_them():
    results = results_of(TEN, positive_class=1, output={"names": {"positive": "readmissions"}})
    summary = text_of(build(results, "html"), "summary")
    assert "flagged 4 of the 4 readmissions and" in summary
    assert "Truth: readmissions Truth: y = 0" in summary


def test_the_record_says_what_is_attached():
    assert "the counts of each group. It also holds the counts along each curve" in text_of(
        html_of("default"), "record"
    )
    assert "along each curve" not in text_of(html_of("labels"), "record")


def test_readers_conditions_and_grades_are_described():
    columns = {
        "a": [1, 1, 0, 0, 1, 0],
        "b": [1, 1, 0, 0, 0, 0],
        "c": [1, 0, 0, 0, 0, 0],
        "grade": ["high", "mid", "low", "low", "mid", "high"],
        "part": ["test"] * 6,
    }
    results = results_of(
        columns,
        data={"truth": {"readers": ["a", "b", "c"]}, "where": {"part": "test"}},
        positive_class=1,
        model={"score": "grade", "order": ["low", "mid", "high"], "threshold": "mid"},
    )
    source = build(results, "html")
    assert "At a threshold of “mid” the model" in text_of(source, "summary")
    assert "grade is at or above “mid”" in text_of(source, "threshold")
    assert "all who answered agreed on 4 and the majority decided on 2" in text_of(source, "data")
    assert re.search(r"6 cases read 0 excluded: [^6]*part", text_of(source, "data"))
    assert "against the consensus of a, b and c" in text_of(source, "record")


@pytest.mark.parametrize(("size", "fewest", "is_coarse"), [(120, 11, True), (120, 1, False), (1500, 11, False)])
def test_a_coarse_curve_is_not_passed_off_as_the_whole(size, fewest, is_coarse):
    results = results_of(cohort(size), costs={"miss": 5, "false_alarm": 1}, min_group_size=fewest)
    text = text_of(build(results, "html"))
    assert text.count("only the marked points are given") == 4 * is_coarse
    assert text.count("is the area under it") == 2 * (not is_coarse)
