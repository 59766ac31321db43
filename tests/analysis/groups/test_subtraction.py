"""One printed count less another does not give the outcomes of a few people."""

from datetime import date

import numpy as np
import pytest
from tests.figures import evaluate

SIZE = 400
GENERATOR = np.random.default_rng(0)
CASES = {"y": np.arange(SIZE) % 2, "p": GENERATOR.random(SIZE)}
VALUES = GENERATOR.integers(20, 900, SIZE).astype(float)
QUARTILES = {"median", "q1", "q3"}
EVERYTHING = {"missing", "mean", "sd", *QUARTILES}


def without_the_first(cases, values=VALUES):
    return [None] * cases + list(values[cases:])


def positives(results, column):
    rows = (row for row in results.characteristics if (row.column, row.class_) == (column, "1"))
    return {row.level or row.statistic: row for row in rows}


@pytest.mark.parametrize(("missing", "given"), [(0, EVERYTHING), (1, QUARTILES), (10, QUARTILES), (11, EVERYTHING)])
def test_a_few_missing_values_are_not_counted_by_class(missing, given):
    results = evaluate(CASES | {"age": without_the_first(missing)}, characteristics=["age"])
    assert positives(results, "age").keys() == given
    assert results.characteristics[0].value == missing


def test_nor_can_they_be_worked_out_from_the_quartiles_or_the_levels():
    columns = {"age": without_the_first(3), "ward": without_the_first(3, np.repeat(["A", "B", "C", "D"], 100))}
    results = evaluate(CASES | columns, characteristics=["age", "ward"])
    assert positives(results, "age")["q1"].value == np.quantile(VALUES[3::2], 0.25, method="nearest")
    wards = {name: (row.value, row.share) for name, row in positives(results, "ward").items()}
    assert wards == {"A": (49, 49 / 200), "B": (50, 0.25), "C": (50, 0.25)}


def test_the_missing_stays_of_one_patient_are_one_person():
    columns = {"age": without_the_first(20), "who": np.maximum(np.arange(SIZE), 19)}
    results = evaluate(CASES | columns, {"cluster": "who"}, characteristics=["age"])
    assert positives(results, "age").keys() == QUARTILES


@pytest.mark.parametrize(("missing", "given"), [(60, EVERYTHING), (62, QUARTILES), (71, EVERYTHING)])
@pytest.mark.parametrize(
    ("other", "keys"),
    [
        (without_the_first(60), {"characteristics": ["other", "age"]}),
        (["A"] * 60 + ["B"] * 340, {"characteristics": ["age", "other"]}),
        (["A"] * 60 + ["B"] * 340, {"characteristics": ["age"], "subgroups": ["other"]}),
    ],
)
def test_nor_are_those_that_are_nearly_another_columns_cases(other, keys, missing, given):
    results = evaluate(CASES | {"age": without_the_first(missing), "other": other}, **keys)
    assert positives(results, "age").keys() == given


def test_unreadable_cells_are_not_counted_by_class():
    results = evaluate(CASES | {"age": without_the_first(40, [*map(str, VALUES[1:]), "old"])}, characteristics=["age"])
    assert [row.class_ for row in results.characteristics if row.statistic == "unreadable"] == [None]


@pytest.mark.parametrize(("strays", "sizes"), [(0, [100, 100, 200]), (2, [200, 200])])
def test_a_band_that_is_nearly_a_period_joins_a_neighbour(strays, sizes):
    days = [date(2026, 1, 5)] * (100 + strays) + [date(2026, 1, 12)] * (300 - strays)
    columns = CASES | {"p": np.arange(SIZE) / SIZE, "day": days}
    results = evaluate(columns, {"time": "day"}, bands=[0.25, 0.5], trend="week")
    assert [band.size for band in results.banding.bands] == sizes
