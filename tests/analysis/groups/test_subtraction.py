"""One printed count less another does not give the outcomes of a few people."""

from datetime import date

import numpy as np
import pytest
from tests.figures import evaluate

SIZE = 400


@pytest.mark.parametrize(("strays", "sizes"), [(0, [100, 100, 200]), (2, [200, 200])])
def test_a_band_that_is_nearly_a_period_joins_a_neighbour(strays, sizes):
    days = [date(2026, 1, 5)] * (100 + strays) + [date(2026, 1, 12)] * (300 - strays)
    columns = {"y": np.arange(SIZE) % 2, "p": np.arange(SIZE) / SIZE, "day": days}
    results = evaluate(columns, {"time": "day"}, bands=[0.25, 0.5], trend="week")
    assert [band.size for band in results.banding.bands] == sizes
