import sqlite3

import pandas
import pytest
from tests.data.reading import scores

TABLE = """y,p,site,age,day
1,0.1,North,18,2026-01-01
0,0.2,south,17.5,2026-01-02
1,0.3,,40,2026-01-03
0,0.4,NA,,
1,0.5,East,75,2026-01-05
"""


@pytest.mark.parametrize(
    "where, kept, reason",
    [
        ({"site": "north"}, [0.1], "site is not north"),
        ({"site": ["South", "NA"]}, [0.2, 0.4], "site is none of South and NA"),
        ({"site": {"not": "East"}}, [0.1, 0.2], "site is East or empty"),
        ({"age": 18.0}, [0.1], "age is not 18.0"),
        ({"age": {"at_least": 18, "below": 75}}, [0.1, 0.3], "age is not at least 18 and below 75"),
        ({"age": {"above": 18, "at_most": 75}}, [0.3, 0.5], "age is not above 18 and at most 75"),
        ({"day": {"below": "2026-01-03"}}, [0.1, 0.2], "day is not below 2026-01-03"),
    ],
)
def test_a_condition_keeps_its_rows_and_is_the_reason_for_the_others(read, where, kept, reason):
    cases = read(TABLE, {"where": where})
    assert (scores(cases), cases.ledger.excluded) == (kept, {reason: 5 - len(kept)})


def test_a_row_counts_under_the_first_condition_that_it_fails(read):
    where = {"age": {"at_least": 18}, "site": ["North", "South"], "y": {"not": 7}}
    assert list(read(TABLE, {"where": where}).ledger.excluded.values()) == [2, 2, 0]


def test_no_other_cell_of_a_row_that_is_left_out_is_judged(read):
    content = "y,p,n,at,age,key,split\n1,0.5,2,2026-01-01,40,a,test\n?,oops,-1,never,90+,a,train\n"
    data = {"count": "n", "time": "at", "id": "key", "where": {"age": {"at_least": 18}, "split": "test"}}
    cases = read(content, data)
    assert (cases.ledger.read, cases.ledger.analysed, cases.training) == (3, 2, None)


def test_slips_are_refused(refusal):
    assert "Did you mean 'south'?" in refusal(TABLE, {"where": {"site": ["North", "Soth"]}})
    assert "line 2: 'North' in column 'site' is not a finite number" in refusal(
        TABLE, {"where": {"site": {"above": 1}}}
    )
    assert "age is not above 99: 5" in refusal(TABLE, {"where": {"age": {"above": 99}}})


def test_identifiers_stay_out_of_the_spec_and_of_messages(refusal):
    content = "y,p,mrn,case_id\n1,0.5,Z1,Z1\n"
    assert "a report holds its spec" in refusal(content, {"where": {"mrn": {"not": "Z2"}}})
    assert "Z1" not in refusal(content, {"where": {"case_id": "Z2"}})
    many = "y,p,patient\n" + "".join(f"{row % 2},0.5,Z{row}\n" for row in range(10))
    assert "a report holds its spec" in refusal(many, {"where": {"patient": {"not": "Z2"}}})
    unnamed = "y,p,k\n" + "".join(f"{row % 2},0.5,Z{row}\n" for row in range(120))
    for key in ("id", "cluster"):
        assert "a report holds its spec" in refusal(unnamed, {"where": {"k": {"not": "Z2"}}, key: "k"})


def test_a_query_is_filtered_as_its_export_is(tmp_path, read):
    (tmp_path / "data.csv").write_text(TABLE)
    with sqlite3.connect(tmp_path / "scores.db") as database:
        pandas.read_csv(tmp_path / "data.csv").to_sql("scores", database)
    database.close()
    where = {"where": {"site": {"not": "east"}, "age": {"at_least": 18}}}
    cases = read(None, where | {"path": None, "database": "sqlite:///scores.db", "query": "SELECT * FROM scores"})
    assert (scores(cases), cases.ledger) == ([0.1], read(None, where).ledger)


def test_dates_that_only_where_reads_may_be_given_a_format(read):
    data = {"where": {"day": {"at_least": "2026-02-01"}}, "date_format": "%d/%m/%Y"}
    assert scores(read("y,p,day\n1,0.1,01/02/2026\n0,0.2,02/01/2026\n", data)) == [0.1]
