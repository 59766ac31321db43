import sqlite3
from contextlib import closing, nullcontext

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pytest
import yaml
from tests.figures import numbers
from tests.follow_up.cohorts import FOLLOW_UP, cohort, evaluate, spec

import evalreport
from evalreport.errors import DataError, SpecError
from evalreport.spec.load import load_spec
from evalreport.spec.sections.follow_up import FollowUp
from evalreport.starter import starter_spec


@pytest.mark.parametrize(
    ("data", "keys", "words"),
    [
        ({}, {"positive_class": None, "classes": "all", "model": {"prediction": "p"}}, "classes"),
        ({"reference_standard": False}, {}, "reference_standard"),
        ({"truth": {"readers": ["a", "b"]}}, {}, "truth"),
        ({}, {"positive_class": {"at_least": 1}}, "positive_class"),
        ({"time": "day", "outcome_delay": "30 days"}, {}, "outcome_delay"),
        ({}, {"plan": {"prevalence": 0.2}}, "plan"),
    ],
)
def test_an_unsound_combination_is_refused_by_name(data, keys, words):
    with pytest.raises(SpecError, match=f"{words}.*cannot be combined with `follow_up`"):
        load_spec(spec(data, **keys))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"horizon": 0}, "above 0"),
        ({"horizon": None}, "horizon"),
        ({"horizon": "5 years"}, "horizon"),
        ({"competing": ["Relapse"]}, "also in `positive_class`"),
        ({"column": "p"}, "also a model's output"),
        ({"column": "s"}, "also the truth"),
    ],
)
def test_a_wrong_section(changes, words):
    with pytest.raises(SpecError, match=words):
        load_spec(spec(follow_up=FOLLOW_UP | changes))


def test_the_c_index_needs_follow_up():
    with pytest.raises(SpecError, match="c_index needs `follow_up`"):
        load_spec(spec(follow_up=None, metrics=["c_index"]))


@pytest.mark.parametrize(
    ("horizon", "unit", "years"),
    [(1826, "days", 5), (1825, "Days", 5), (365, "days", 1), (3650, "days", 10), (1800, "days", None),
     (60, "months", 5), (18, "months", None), (2.5, "years", None), (1826, None, None), (1, "day", None)],
)  # fmt: skip
def test_a_horizon_in_years(horizon, unit, years):
    assert FollowUp(column="t", horizon=horizon, unit=unit).years == years


@pytest.mark.parametrize(
    ("time", "words"), [("-3", "negative follow-up time"), ("soon", "number"), ("", "missing"), ("inf", "inf")]
)
def test_a_bad_time_names_its_line(tmp_path, time, words):
    (path := tmp_path / "cases.csv").write_text(f"t,s,p\n25,well,0.1\n{time},well,0.2\n4,relapse,0.6\n")
    with pytest.raises(DataError, match=rf"cases.csv\D+3\b.*{words}"):
        evalreport.evaluate(spec(), path)


def test_a_horizon_that_nobody_reached():
    with pytest.raises(DataError, match="nobody was followed to the horizon of 1,826"):
        evaluate(cohort(), follow_up=FOLLOW_UP | {"horizon": 1826})


@pytest.mark.parametrize("negative", [None, "rest"])
def test_a_death_is_not_taken_for_a_loss_unless_the_spec_lists_it(negative):
    unnamed = FOLLOW_UP | {"competing": []}
    with pytest.raises(DataError, match=r"follow_up\.competing each status"):
        evaluate(cohort(), follow_up=unnamed, negative_class=negative)
    assert evaluate(cohort(), follow_up=unnamed, negative_class=["well", "died"]).follow_up.competing == 0


def test_a_mistyped_competing_event():
    with pytest.raises(DataError, match=r"competing event .dead. never occurs"):
        evaluate(cohort(), follow_up=FOLLOW_UP | {"competing": ["dead"]})


def test_a_model_that_gives_labels():
    columns = cohort()
    labelled = evaluate(columns | {"c": np.where(columns["p"] >= 0.3, "relapse", "well")}, model={"prediction": "c"})
    assert labelled.find("sensitivity").lower == pytest.approx(evaluate(columns).find("sensitivity").lower)


def test_a_database_gives_what_a_table_does(tmp_path):
    columns = cohort()
    with closing(sqlite3.connect(tmp_path / "cases.db")) as database, database:
        database.execute("CREATE TABLE cases (t INTEGER, s TEXT, p REAL)")
        database.executemany(
            "INSERT INTO cases VALUES (?, ?, ?)", zip(*(columns[c].tolist() for c in "tsp"), strict=True)
        )
    source = {"database": f"sqlite:///{tmp_path / 'cases.db'}", "query": "SELECT * FROM cases"}
    queried, direct = evalreport.evaluate(spec(source)), evaluate(columns)
    assert numbers(queried) == pytest.approx(numbers(direct), rel=1e-6)
    assert queried.provenance.data_sha256 == direct.provenance.data_sha256
    later = evaluate(columns | {"t": columns["t"] + 1})
    assert later.provenance.data_sha256 != direct.provenance.data_sha256


def started(tmp_path, **names):
    columns = cohort()
    pyarrow.csv.write_csv(pa.table({names[key]: columns[key] for key in "tsp"}), tmp_path / "cases.csv")
    return starter_spec([tmp_path / "cases.csv"], tmp_path / "spec.yaml")


@pytest.mark.parametrize(("time", "status"), [("months", "status"), ("followup_months", "outcome")])
def test_init_asks_for_the_horizon(tmp_path, time, status):
    text = started(tmp_path, t=time, s=status, p="risk").replace("# positive_class: relapse", "positive_class: relapse")
    (path := tmp_path / "spec.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(SpecError, match="horizon"):
        evalreport.evaluate(path)
    path.write_text(text.replace("horizon:", "horizon: 20").replace("# - died", "- died"), encoding="utf-8")
    results = evalreport.evaluate(path)
    assert (results.spec.follow_up.unit, results.follow_up.lost) == ("months", evaluate(cohort()).follow_up.lost)


def test_init_does_not_take_any_time_for_follow_up(tmp_path):
    assert "follow_up" not in started(tmp_path, t="age_years", s="status", p="risk")
    unsure = started(tmp_path, t="days", s="y", p="risk")
    assert "# follow_up:" in unsure and "follow_up" not in yaml.safe_load(unsure)


@pytest.mark.parametrize(
    ("column", "unit", "scale", "words"),
    [
        ("fu_days", "months", 1, "seems to be in days"),
        ("t", "Years", 30, "a shorter unit"),
        ("Months", "months", 1, None),
        ("time_to_90_days", "months", 1, None),
        ("days", "cycles", 1, None),
    ],
)
def test_a_unit_that_the_column_contradicts(column, unit, scale, words):
    columns = cohort()
    columns[column] = columns.pop("t") * scale
    with pytest.raises(DataError, match=words) if words else nullcontext():
        assert evaluate(columns, follow_up=FOLLOW_UP | {"column": column, "unit": unit}).follow_up.events
