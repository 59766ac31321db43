"""The curves together give no outcomes of a few people, and no case's own score."""

import json
from itertools import pairwise

import numpy as np
import pytest
from tests.figures import COSTS, THREE_CLASSES, evaluate, three_classes

from evalreport.plots.palette import palette
from evalreport.plots.usefulness import cost
from evalreport.results.curves import Curve
from evalreport.results_file import to_json

FEWEST = 11


def cases(size, seed=0):
    generator = np.random.default_rng(seed)
    who = generator.integers(0, size // 3, size)
    risk = generator.beta(1.3, 4, size)[who] * generator.uniform(0.98, 1, size)  # a person's scores lie together
    return {
        "y": (generator.random(size) < risk).astype(int),
        "p": risk,
        "q": np.clip(risk + generator.normal(0, 0.05, size), 0.001, 0.999),
        "who": who,
        "n": generator.integers(1, 4, size),
        "w": generator.uniform(1, 9, size),
    }


def rows_flagged(curves, scores, truth, mass):
    """At each point of any curve. A higher score flags."""
    positives, negatives = (mass[truth == class_].sum() for class_ in (1, 0))
    flagged = [*(np.multiply(curves.roc.y, positives) + np.multiply(curves.roc.x, negatives))]
    flagged += [*np.add(curves.sweep.tp, curves.sweep.fp)] if curves.sweep else []
    running = np.append(0, np.cumsum(mass[np.argsort(-scores)]))
    cuts = [*curves.histogram.edges, *(curves.decision.threshold_probability if curves.decision else ())]
    return {int(np.abs(running - each).argmin()) for each in flagged} | {int((scores >= cut).sum()) for cut in cuts}


def fewest_between(places, scores, people):
    order = np.argsort(-scores)
    return min(people(order[start:end]) for start, end in pairwise(sorted(places)))


@pytest.mark.parametrize("size", [450, 1500])
@pytest.mark.parametrize(
    "data", [{}, {"weight": "w"}, {"count": "n"}, {"cluster": "who"}, {"cluster": "who", "count": "n"}]
)
def test_enough_people_lie_between_any_two_points_of_a_models_curves(data, size):
    columns = cases(size)
    keys = {"model": {"probability": "p", "threshold": 0.2}, "comparators": [{"probability": "q"}], "costs": COSTS}
    results = evaluate(columns, data, **keys)
    count = columns["n"] if "count" in data else np.ones(size)

    def people(rows):
        return len(set(columns["who"][rows])) if "cluster" in data else count[rows].sum()

    for curves in results.curves:
        scores = columns[curves.model]
        places = rows_flagged(curves, scores, columns["y"], columns["w"] if "weight" in data else count)
        if curves.sweep:
            points = (*results.usefulness.cost_ratios, *results.usefulness.nearby)
            places |= {int((scores >= (point.threshold or np.inf)).sum()) for point in points}
        assert fewest_between(places, scores, people) >= FEWEST
        assert len(places) > people(np.arange(size)) / (2.5 * FEWEST)


def test_so_they_do_for_each_of_many_classes():
    columns = three_classes()
    for curves in evaluate(columns, **THREE_CLASSES).curves:
        scores = columns[curves.class_]
        places = rows_flagged(curves, scores, columns["y"] == curves.class_, np.ones(len(scores)))
        assert fewest_between(places, scores, len) >= FEWEST


@pytest.mark.parametrize("direction", ["higher", "lower"])
@pytest.mark.parametrize("keys", [{"bands": [103, 297]}, {"bands": {"column": "grade"}}, {"subgroups": ["grade"]}])
def test_no_curve_stops_just_beside_the_edge_of_a_band_or_a_grade(keys, direction):
    scores = np.arange(300)
    columns = {"y": scores % 2, "p": scores, "grade": np.digitize(scores, [103, 297]).astype(str)}
    [curves] = evaluate(columns, model={"score": "p", "direction": direction, "threshold": 200}, **keys).curves
    flagged = np.add(curves.sweep.tp, curves.sweep.fp)
    below = {*(300 - flagged if direction == "higher" else flagged), *np.clip(curves.histogram.edges, 0, 300), 103}
    assert np.diff(sorted(below)).min() >= FEWEST


@pytest.mark.parametrize("sites", [5, 12, 40])
def test_a_few_large_clusters_do_not_take_the_curves_away(sites):
    columns = cases(600) | {"site": np.arange(600) % sites}
    assert evaluate(columns, {"cluster": "site"}).curves[0].roc == evaluate(columns).curves[0].roc


def numbers_in(part):
    if isinstance(part, dict | list):
        return {number for each in (part.values() if isinstance(part, dict) else part) for number in numbers_in(each)}
    return {part} if isinstance(part, float) else set()


@pytest.mark.parametrize("size", [24, 600])
def test_no_stored_number_is_a_cases_own_score(size):
    columns = cases(size)
    results = evaluate(columns, costs=COSTS)
    assert not numbers_in(json.loads(to_json(results))) & set(columns["p"])
    drawn = results.curves[0].calibration.x
    half_a_step = (drawn[-1] - drawn[0]) / (len(drawn) - 1) / 2
    assert np.abs(columns["p"] - (drawn[-1] + half_a_step)).min() > 2e-6


def test_the_cheapest_thresholds_flag_what_the_best_score_does():
    columns = cases(600)
    scores, ill = columns["p"], columns["y"] == 1
    results = evaluate(columns, model={"probability": "p", "threshold": "min_cost"}, costs=COSTS)
    for point in results.usefulness.cost_ratios:
        least = min(point.cost_ratio * (scores[ill] < cut).sum() + (scores[~ill] >= cut).sum() for cut in [*scores, 2])
        flagged = scores >= (point.threshold or 2)
        assert (point.tp, point.fp) == ((flagged & ill).sum(), (flagged & ~ill).sum())
        assert point.cost_ratio * point.fn + point.fp == pytest.approx(least)
        assert (point.threshold == results.models[0].threshold.value) == point.reported


def test_a_coarse_cost_curve_is_drawn_up_to_flagging_no_one():
    curve = Curve(x=[0, 0.1, 0.3, 0.31, 1], y=[1, 0.5, 2, 2, 2])
    assert list(cost(curve, None, 1, 2, palette()).marks[-1].y) == [1, 0.5, 2, 2]
