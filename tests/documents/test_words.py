import pytest
from tests.documents.validation.scenarios import cohort, results_of, scenario

from evalreport.documents.overview import as_text
from evalreport.documents.validation.episodes.words import hours
from evalreport.documents.words import Words
from evalreport.results.verdicts import Judgement
from evalreport.wording import in_sentence, listed


def judgement(criterion=0, verdict="met", **keys):
    return Judgement(criterion=criterion, judge="interval", verdict=verdict, **{"metric": "auroc", **keys})


@pytest.mark.parametrize(
    ("verdicts", "conclusion"),
    [
        ([], ""),
        ([(0, "met")], "The criterion is met."),
        ([(0, "met"), (0, "not_met"), (0, "inconclusive")], "The criterion is not met."),
        ([(0, "not_met"), (1, "not_met")], "Neither criterion is met."),
        ([(0, "inconclusive"), (1, "inconclusive")], "Both criteria are inconclusive."),
        ([(0, "met"), (1, "met"), (2, "inconclusive")], "Two of three criteria are met; one is inconclusive."),
        (
            [(0, "met"), (1, "not_met"), (2, "inconclusive")],
            "One of three criteria is not met; one is met and one is inconclusive.",
        ),
    ],
)
def test_the_conclusion_counts_criteria_and_leads_with_failure(verdicts, conclusion):
    results = scenario("ten").model_copy(update={"acceptance": [judgement(*each) for each in verdicts]})
    assert Words(results).conclusion == conclusion


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ({"metric": "sensitivity", "at_least": 0.85}, "Sensitivity at least 85%"),
        ({"metric": "f1", "class_": "tall", "at_least": 0.7}, "F1 for tall at least 0.7"),
        ({"at_least": 0.5, "at_most": 0.9}, "AUROC at least 0.5 and at most 0.9"),
        ({"versus": "qSOFA", "at_least": -0.02}, "AUROC no more than 0.02 below qSOFA’s"),
        ({"versus": "qSOFA", "at_least": 0.02}, "AUROC at least 0.02 above qSOFA’s"),
        ({"versus": "qSOFA", "at_least": 0}, "AUROC no lower than qSOFA’s"),
        ({"versus": "baseline", "at_most": 0.02}, "AUROC no more than 0.02 above the baseline’s"),
        ({"versus": "baseline", "at_most": -0.02}, "AUROC at least 0.02 below the baseline’s"),
    ],
)
def test_a_criterion_reads_as_a_phrase(keys, text):
    assert Words.criterion(judgement(**keys)) == text


def test_a_bare_label_is_named_with_its_column():
    words = Words(scenario("ten"))
    assert words.cases_of(words.positive) == "cases with y = 1"
    assert Words(scenario("default")).cases_of("sepsis") == "sepsis cases"


def test_lists_and_labels_within_a_sentence():
    assert [listed("a"), listed("abc"), listed("abcde", 2)] == ["a", "a, b and c", "a, b and 3 more"]
    assert [in_sentence(label) for label in ("Accuracy", "F1", "Brier score")] == ["accuracy", "F1", "Brier score"]


def test_hours_agree_with_the_number_as_it_is_printed():
    assert [hours(number) for number in (1, 1.02, 1.5)] == ["1 hour", "1 hour", "1.5 hours"]


def test_a_notebook_says_which_verdicts_are_secondary():
    goal = {"metric": "auroc", "at_least": 0.99}
    text = as_text(results_of(cohort(300), acceptance=[goal, goal | {"at_least": 0.98, "role": "secondary"}]))
    assert [line.rpartition("  ")[2] for line in text.splitlines() if "at least" in line] == [
        *("Not met", "Not met (secondary)")
    ]
