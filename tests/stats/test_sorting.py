import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalreport.stats.sorting import falling_order

RANDOM = np.random.default_rng(5)


@given(st.lists(st.floats(allow_nan=False), max_size=40))
def test_any_doubles_fall_as_numpy_orders_them(values):
    scores = np.array(values, dtype=float) + 0.0  # −0 ties with 0, but may come after it
    assert np.array_equal(falling_order(scores), np.argsort(-scores, kind="stable"))


@pytest.mark.parametrize(
    "scores",
    [
        RANDOM.normal(size=70_000),
        RANDOM.normal(size=70_000).round(1) + 0.0,
        1 - RANDOM.integers(5000, size=70_000) * 2.0**-53,
        -1 + RANDOM.integers(500_000, size=70_000) * 2.0**-53,
        RANDOM.choice([-np.inf, -5e-324, 0, 5e-324, 0.3, 0.1 + 0.2, np.inf], 70_000),
        RANDOM.normal(size=(70_000, 2))[:, 1],
    ],
    ids=["distinct", "tied", "last bits", "negative last bits", "extremes", "strided"],
)
def test_scores_that_differ_only_in_the_bits_given_to_the_row_numbers_are_told_apart(scores):
    assert np.array_equal(falling_order(scores), np.argsort(-scores, kind="stable"))
