from threading import Barrier, Lock, get_ident

import numpy as np
import pytest
from tests.documents.validation.scenarios import results_of

from evalreport import second_core
from evalreport.results_file import to_json
from evalreport.stats.design import compact, paired, sums

RANDOM = np.random.default_rng(3)
RISKS = RANDOM.dirichlet([1, 1, 1], 600)
GROUPS = {name: RANDOM.choice(list(values), 600) for name, values in {"site": "abcde", "sex": "fm"}.items()}
COLUMNS = {
    "y": RANDOM.choice(["sepsis", "flu", "none"], 600),
    "id": RANDOM.integers(200, size=600),
    **dict(zip("pqr", RISKS.T, strict=True)),
    **GROUPS,
}
STUDIES = [
    {"classes": "all", "model": {"probabilities": {"sepsis": "p", "flu": "q", "none": "r"}}},
    {"positive_class": "sepsis", "model": {"probability": "p", "threshold": 0.3}, "data": {"cluster": "id"}},
]


@pytest.mark.parametrize("study", STUDIES)
def test_threads_change_no_byte_of_the_results(study, monkeypatch):
    columns = COLUMNS if "classes" in study else COLUMNS | {"y": np.where(COLUMNS["y"] == "flu", "none", COLUMNS["y"])}
    subgroups = ["site", "sex", ["site", "sex"]]
    alone = to_json(results_of(columns, subgroups=subgroups, **study))
    monkeypatch.setattr(second_core, "MANY_ROWS", 1)
    assert to_json(results_of(columns, subgroups=subgroups, **study)) == alone


def test_a_thread_keeps_the_callers_errstate_and_hands_back_its_failure():
    with np.errstate(divide="raise"):
        outcome = second_core.beside(lambda: np.ones(1) / 0, second_core.MANY_ROWS)
    with pytest.raises(FloatingPointError):
        outcome()
    assert second_core.beside(get_ident, second_core.MANY_ROWS)() != get_ident()


def test_work_that_starts_more_work_keeps_two_cores_busy_and_no_more():
    both, lock, running, seen = Barrier(2, timeout=30), Lock(), [], []

    def one(item):
        with lock:
            running.append(item)
            seen.append(len(running))
        both.wait()  # fails unless another is running
        with lock:
            running.remove(item)
        return item

    def several(first):
        return list(second_core.in_order(one, range(first, first + 2), second_core.MANY_ROWS))

    assert list(second_core.in_order(several, [0, 2], second_core.MANY_ROWS)) == [[0, 1], [2, 3]]
    assert max(seen) == 2


@pytest.mark.parametrize("size", [2, 10, 64, 127, 128, 129, 256, 40_000])
def test_narrow_codes_do_not_overflow(size):
    first, second = RANDOM.integers(3, size=70_000).astype(np.int8), RANDOM.integers(size, size=70_000)
    distinct, position, counts = np.unique(first * np.int64(size) + second, return_inverse=True, return_counts=True)
    ours = compact(paired(first, second, size), narrow=True)
    assert np.array_equal(ours[0], distinct)
    assert np.array_equal(ours[1], position)
    assert np.array_equal(sums(ours[1], None, len(distinct)), counts)
