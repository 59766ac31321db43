"""What the engine does beside grouping must leave the same findings as a file's, and fetch little."""

import pytest
from tests.data.database.scored import (
    AS_OF,
    ROWS,
    SITE,
    assert_same_as_file,
    cases_of,
    query,
    results_of,
    rows_fetched,
    spec_of,
)

from evalreport.data.read import read_each
from evalreport.errors import DataError
from evalreport.spec.findings import own_specs
from evalreport.spec.load import load_spec

FEW = {"round_scores": 0}
LABELS_AND_SCORES = 6 * 3


def test_identifiers_are_counted_and_not_fetched(grouping_url, file):
    cases = cases_of(spec_of(query(grouping_url), FEW))
    assert cases.repeated == cases_of(spec_of(file, FEW)).repeated is not None
    assert rows_fetched(cases) <= LABELS_AND_SCORES


def test_a_row_s_id_is_checked_and_not_fetched(grouping_url):
    text = "select s.*, row_number() over (order by risk) as line from scored s"
    assert rows_fetched(cases_of(spec_of(query(grouping_url, text), FEW | {"id": "line"}))) <= LABELS_AND_SCORES
    with pytest.raises(DataError, match=r"data\.id"):
        cases_of(spec_of(query(grouping_url), FEW | {"id": "patient"}))


def test_training_rows_are_seen_at_little_cost(grouping_url):
    split = "case when copies = 3 then ' Training_' || patient when copies = 0 then 'trainee' else patient end"
    cases = cases_of(spec_of(query(grouping_url, f"select s.*, {split} as split from scored s"), FEW))
    marked = sum(row["copies"] == 3 and None not in (row["patient"], row["Outcome"], row["risk"]) for row in ROWS)
    assert (cases.training.column, cases.training.cases) == ("split", marked)
    assert rows_fetched(cases) <= 3 * LABELS_AND_SCORES


def test_a_missing_code_is_not_rounded_away(url):
    text = "select 'yes' as outcome, 0.9 as risk union all select 'no', 0.1 union all select 'no', 0.999"
    cases = cases_of(spec_of(query(url, text), {"round_scores": 2, "missing_codes": ["0.999"]}))
    assert cases.ledger.excluded == {"missing score": 1}


CONDITIONS = {
    "labels": {SITE: ["NORTH", "süd"]},
    "labels ruled out": {SITE: {"not": ["sud"]}, "copies": {"not": [0]}},
    "bounds": {"rival": {"at_least": 0.25, "below": 0.75}, "points": {"above": 0}},
    "bounds on the score": {"risk": {"at_least": 0.285, "at_most": 0.7}},
    "one number": {"copies": {"at_least": 1, "at_most": 1}},
    "days": {"instant": {"above": "2026-03-25", "at_most": "2026-03-30"}},
}


@pytest.mark.parametrize("name", CONDITIONS)
def test_where_gives_what_it_does_on_a_file(url, file, name):
    assert_same_as_file(url, file, {"where": CONDITIONS[name], "timezone": "CET", "independent": name == "labels"}, {})


def test_rows_that_fail_where_are_only_counted(grouping_url):
    where = {"copies": 3, "points": {"at_least": 1}}
    cases = cases_of(spec_of(query(grouping_url), {"where": where}, model={"probability": "rival"}))
    kept = sum(row["copies"] == 3 and (row["points"] or 0) >= 1 for row in ROWS)
    copies, verdicts = 4, 3  # within the bounds, beyond them, or empty
    assert rows_fetched(cases) <= kept + copies * verdicts < cases.ledger.read / 4


@pytest.mark.parametrize(
    ("condition", "empty", "codes"), [("1", "NULL", []), ({"at_least": 1}, "NULL", []), ({"at_least": 1}, "-9", ["-9"])]
)
@pytest.mark.parametrize(("is_empty", "expected"), [(True, "inconclusive"), (False, "met")])
def test_misses_that_where_cannot_decide_still_count(grouping_url, condition, empty, codes, is_empty, expected):
    text = (
        "select case when rival < 0.5 then 'yes' else 'no' end as outcome, case when rival between 0.1 and 0.5 then 1 "
        f"else 0 end as risk, case when rival < 0.1 then {empty if is_empty else 0} else 1 end as adult from scored"
    )
    data = {"where": {"adult": condition}, "missing_codes": {"adult": codes} if codes else []}
    acceptance = [{"metric": "sensitivity", "at_least": 0.9}]
    results = results_of(spec_of(query(grouping_url, f"{text} where rival is not null"), data, acceptance=acceptance))
    assert results.verdict == expected


@pytest.mark.parametrize("code", ["-1 (unknown)", "9,5"])
def test_a_code_may_only_begin_like_a_number(grouping_url, file, code):
    data = {"where": {"rival": {"at_least": 0.25}}, "missing_codes": {"rival": [code]}}
    assert_same_as_file(grouping_url, file, data, {})


@pytest.mark.parametrize(
    "data",
    [
        {"where": {"kind": "{finding}"}},
        {"where": {"{finding}_read": 1}},
        {"where": {"{finding}_read": {"at_least": 1}}},
        {"time": "{finding}_day", "last": "7 days"},
    ],
)
def test_each_finding_keeps_its_own_rows(grouping_url, data):
    a = "'a' as kind, 1 as a_read, 0 as b_read, '2026-04-01' as a_day, '2026-01-01' as b_day"
    b = "'b', 0, 1, '2026-01-01', '2026-04-01'"
    rows = [(a, "yes"), (a, "no"), (b, "yes"), (b, "no"), (b, "no")]
    text = " union all ".join(f"select {row}, '{y}' as a_y, '{y}' as b_y, 0.5 as risk" for row, y in rows)
    loaded = load_spec(spec_of(query(grouping_url, text), data | {"truth": "{finding}_y"}, findings=["a", "b"]))
    each = read_each(own_specs(loaded.spec), loaded.folder, as_of=AS_OF)
    assert [cases.ledger.analysed for cases in each] == [2, 3]
