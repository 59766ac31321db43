"""Other thresholds that could be chosen, and what they would bring."""

from collections.abc import Sequence

from evalreport.documents import numbers
from evalreport.documents.tree import Cell, Column, Row, Table
from evalreport.documents.validation.evidence import Evidence
from evalreport.documents.validation.threshold_words import as_given
from evalreport.results.curves import OperatingPoint

_OUTCOMES = [
    Column(head, width, "number")
    for head, width in (("Flagged", 10), ("Found", 9), ("Missed", 9), ("False alarms", 12))
]


def cost_ratios(evidence: Evidence) -> Table | None:
    points = evidence.results.usefulness.cost_ratios
    if not points:
        return None
    implied = any(point.cost_implied is not None for point in points)
    columns = [
        Column("Cost of a miss, in false alarms"),
        *([Column("Implied threshold", 16, "number")] if implied else []),
        Column("Threshold", 13, "number"),
        *_OUTCOMES,
    ]
    bands = [*[Cell("")] * (1 + implied), Cell("At the cheapest threshold in this data", 1 + len(_OUTCOMES))]
    rows = [
        Row(
            [
                numbers.threshold(point.cost_ratio, 3) + (", as stated" if point.reported else ""),
                *([numbers.threshold(point.cost_implied, 3)] if implied else []),
                threshold,
                *_outcomes(point),
            ]
        )
        for point, threshold in zip(points, _thresholds(evidence, points), strict=True)
    ]
    caption = "The cheapest threshold was searched for in this data, and would do less well on new cases."
    if evidence.spec.min_group_size > 1:
        caption += " For privacy, thresholds only a few people apart are left out, so a cheaper one may exist."
    return Table(
        "If the costs were different",
        columns,
        rows,
        caption + _rounding(evidence, points),
        dense=True,
        wide=True,
        bands=bands,
    )


def nearby_thresholds(evidence: Evidence) -> Table | None:
    points = evidence.results.usefulness.nearby
    if len(points) < 2:
        return None
    costed = points[0].cost_per_case is not None
    heads = ("Sensitivity", "Specificity", "PPV", *(["Cost per case"] if costed else []))
    columns = [
        Column("Threshold"),
        *_OUTCOMES,
        *(Column(head, 8 if head == "PPV" else 11.5, "number") for head in heads),
    ]
    rows = [
        Row(
            [
                threshold,
                *_outcomes(point),
                *map(numbers.percent, (point.sensitivity, point.specificity, point.ppv)),
                *([numbers.value(point.cost_per_case, "cost_per_case")] if costed else []),
            ],
            "overall" if point.reported else "",
        )
        for point, threshold in zip(points, _thresholds(evidence, points), strict=True)
    ]
    caption = "The shaded row is the reported threshold. The share flagged is the workload."
    if any(None in (point.sensitivity, point.specificity, point.ppv) for point in points):
        caption += " A dash is a share of no cases."
    return Table("Nearby thresholds", columns, rows, caption + _rounding(evidence, points), dense=True, wide=True)


def _outcomes(point: OperatingPoint) -> list[str]:
    return [numbers.percent(point.alert_rate), *map(numbers.count, (point.tp, point.fn, point.fp))]


def _rounding(evidence: Evidence, points: Sequence[OperatingPoint]) -> str:
    """A rounded threshold, typed into a spec, could give other counts."""
    texts = zip(points, _thresholds(evidence, points), strict=True)
    exact = evidence.spec.model.order or all(
        point.threshold is None or text == numbers.exact(point.threshold) for point, text in texts
    )
    return "" if exact else " Thresholds are rounded here, and exact in the results file."


def _thresholds(evidence: Evidence, points: Sequence[OperatingPoint]) -> list[str]:
    """With enough digits to tell them apart."""
    values = {point.threshold for point in points}
    digits = next(
        (n for n in range(4, 17) if len({numbers.threshold(value, n) for value in values}) == len(values)), 17
    )
    return [
        "flag no one" if point.threshold is None else as_given(evidence, point.threshold, digits) for point in points
    ]
