"""The thresholds at which the results keep their counts, for the explorer."""

import numpy as np
import pytest
from sklearn.metrics import roc_curve
from tests.figures import evaluate


@pytest.fixture(scope="module", params=["higher", "lower"])
def swept(request):
    generator = np.random.default_rng(3)
    truth = (generator.random(5000) < 0.2).astype(int)
    scores = np.exp(3 * generator.normal(truth))
    model = {"score": "p", "direction": request.param, "threshold": 1}
    columns = {"y": truth, "p": scores if request.param == "higher" else -scores}
    results = evaluate(columns, model=model, min_group_size=1)
    return truth, scores, results.curves[0].sweep


@pytest.mark.parametrize("miss", [0.1, 0.7, 1, 3, 8, 41, 500])
def test_it_holds_the_cheapest_threshold_at_any_costs(swept, miss):
    truth, scores, sweep = swept
    fpr, tpr, _ = roc_curve(truth, scores)
    least = (miss * (1 - tpr) * sweep.positives + fpr * sweep.negatives).min()
    assert min(miss * (sweep.positives - np.array(sweep.tp)) + sweep.fp) == pytest.approx(least)


def test_it_holds_each_whole_percent_of_workload_and_no_exact_score(swept):
    _, scores, sweep = swept
    assert set(range(50, 5000, 50)) <= set(np.add(sweep.tp, sweep.fp))
    assert not set(np.abs(sweep.thresholds)) & set(scores)
