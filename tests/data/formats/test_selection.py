"""Columns that are not simply under their own heading: items of lists, folders' names, and arrays."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from tests.data.reading import days, groups, pairs

from evalreport.data.sources.files import DataFile
from evalreport.data.sources.formats.detect import read_file
from evalreport.data.sources.raw import Wanted
from evalreport.data.workspace import open_workspace

EXPECTED = [(1, 0.7), (0, 0.0)]
LISTS = [[0.3, 0.7], [1.0, 0.0]]
SECOND = {"probability": "p[1]"}
VECTORS = [  # as Spark stores them: dense, then sparse
    {"type": 1, "size": None, "indices": None, "values": [0.3, 0.7]},
    {"type": 0, "size": 2, "indices": [0], "values": [1.0]},
]


@pytest.mark.parametrize(
    "table",
    [
        pa.table({"y": [1, 0], "p": pa.array(LISTS, pa.list_(pa.float32(), 2))}),
        pa.table({"y": [1, 0], "p": VECTORS}),
        pl.DataFrame({"y": [1, 0], "P": LISTS}),
        pd.DataFrame({"y": [1, 0], "p": list(np.float32(LISTS))}),
        {"y": [1, 0], "p": np.array(LISTS)},
        {"y": [1, 0], "p": [0.5, 0.5], "p[1]": [0.7, 0]},
    ],
)
def test_an_item_of_a_table_s_lists(read, table):
    assert pairs(read(table=table, model=SECOND)) == EXPECTED


@pytest.mark.parametrize(
    "content",
    [
        'y,p\n1,"[0.3, 0.7]"\n0,"{1,0}"\n1,NA\n',
        "y,p\n1,[0.3 0.7]\n0,[ 1.  0.]\n1,\n",
        '{"y": 1, "p": [0.3, 0.7]}\n{"y": 0, "p": [1, 0]}\n{"y": 1}',
    ],
)
def test_an_item_of_a_list_in_text(read, content):
    cases = read(content, {"missing": "exclude"}, model=SECOND)
    assert (pairs(cases), cases.ledger.excluded) == (EXPECTED, {"missing score": 1})


@pytest.mark.parametrize("cell", ["[0.7]", "0.7", "[]"])
def test_a_cell_without_the_item_is_refused(refusal, cell):
    message = refusal(f"y,p\n1,[0.3 0.7]\n0,{cell}\n", {"missing": "exclude"}, model=SECOND)
    assert "line 3: the cell in column 'p' is not a list with an item 1" in message


@pytest.mark.parametrize("path", ["scores", "scores/**/*.csv"])
def test_folders_give_columns(read, tmp_path, path):
    for score, folder in enumerate(["site=A%2FE/y=1", "site=North/y=0", "site=__HIVE_DEFAULT_PARTITION__/y=0"]):
        (tmp_path / "scores" / folder).mkdir(parents=True)
        (tmp_path / "scores" / folder / "part-0.csv").write_text(f"p\n0.{score}\n")
    cases = read(None, {"path": path}, subgroups=["Site"])
    assert (pairs(cases), groups(cases)) == ([(1, 0), (0, 0.1), (0, 0.2)], ["A/E", "North", "(missing)"])


def test_a_file_s_own_column_wins_over_its_folder(read, tmp_path):
    (tmp_path / "y=0").mkdir()
    assert pairs(read("y,p\n1,0.7\n0,0\n", {"path": "y=0/data.csv"})) == EXPECTED
    assert pairs(read(None, {"path": "y=*/data.csv"})) == EXPECTED


@pytest.mark.parametrize("path", ["split=train/data.csv", "split=train/*.csv"])
def test_a_folder_that_the_data_is_merely_kept_in_gives_no_column(read, tmp_path, path):
    (tmp_path / "split=train").mkdir()
    (tmp_path / "split=train" / "data.csv").write_text("y,p\n1,0.7\n0,0\n")
    assert read(None, {"path": path}).training is None


def test_a_dict_of_arrays(read):
    table = {
        "y": [1, 0, None, 1],
        "p": np.ma.masked_greater(np.float32([0.7, 0, 0.5, 9]), 1),
        "site": np.array(["b", "", "a", "a"]),
        "at": np.array(["2026-07-01"] * 4, "datetime64[D]"),
    }
    cases = read(None, {"missing": "exclude", "time": "at"}, table=table, subgroups=["site"])
    assert (pairs(cases), groups(cases), days(cases.columns)) == (EXPECTED, ["b", "(missing)"], ["2026-07-01"] * 2)
    assert cases.ledger.excluded == {"missing truth": 1, "missing score": 1}


@pytest.mark.parametrize(
    "table, expected", [({"y": [1, 0], "p": [0.5]}, "'y' has 2 and 'p' has 1"), ({"y": 1, "p": [0.5]}, "'y' is not a")]
)
def test_arrays_that_make_no_table(refusal, table, expected):
    assert expected in refusal(table=table)


@pytest.mark.parametrize(
    "content", ["y\n1\n\n0\n\n", "y,p\r\n1,1\r\n\r\n0,0\r\n", "y,p\n1,1\n,\n0,0\n", "y,p\n1,1\n,\n0,0\n,\n"]
)
def test_line_for_line_an_empty_line_keeps_its_place(tmp_path, content):
    (tmp_path / "a.csv").write_bytes(content.encode())
    with open_workspace() as workspace:
        table = read_file(workspace, DataFile(tmp_path / "a.csv", "a.csv"), Wanted((), ("y", "z"), line_for_line=True))
        assert workspace.rows(f"SELECT {table.columns['y']} FROM {table.relation}") == [("1",), ("",), ("0",)]
        assert (table.place(2), table.empty_rows) == ("a.csv, line 4", None)
