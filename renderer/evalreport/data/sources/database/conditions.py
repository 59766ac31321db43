"""data.where in the engine. The reader still judges each row, so this SQL need not find all those that fail."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

import numpy as np

from evalreport.data.building.where import label_passes, within
from evalreport.data.sources.database.allowance import codes_in, numbers_among
from evalreport.data.sources.database.engines.base import GroupingEngine, SqlType
from evalreport.data.sources.database.reduction import DayRange, Term, as_double
from evalreport.spec.model import Spec
from evalreport.spec.sections.classes import bounds_of
from evalreport.spec.sections.data import Condition

LABEL_TYPES = (SqlType.TEXT, SqlType.UNTYPED, SqlType.WHOLE, SqlType.BOOLEAN)
NUMBER_TYPES = (SqlType.SINGLE, SqlType.DOUBLE, SqlType.DECIMAL, SqlType.WHOLE, SqlType.UNTYPED)
MOST_LABELS = 1000
_SIGNS = {"at_least": ">=", "above": ">", "at_most": "<=", "below": "<"}
_NEEDS_NO_ESCAPE = re.compile(r"[\w .,:/()&+<>=-]{0,200}")


def failing_labels(value: str, found: Iterable[object], condition: Condition) -> str | None:
    """SQL for the rows that hold one of the values found, if that fails. Any that is awkward to write is left in."""
    literals = sorted(
        f"'{label}'" if isinstance(label, str) else str(label)
        for label in found
        if isinstance(label, str | int) and _NEEDS_NO_ESCAPE.fullmatch(str(label))
        if not label_passes(condition, str(label))
    )
    return f"{value} IN ({', '.join(literals)})" if literals else None


def beyond_bounds(term: Term, condition: Condition, engine: GroupingEngine) -> str:
    number = as_double(term, engine)
    inside = " AND ".join(f"{number} {_SIGNS[key]} {double(bound)}" for key, bound in bounds_of(condition).items())
    return f"{_is_finite(term, engine)} AND NOT ({inside})"


def as_verdict(term: Term, condition: Condition, engine: GroupingEngine) -> Term:
    """For a column with no other use: one number for all those within the bounds, and another for those beyond."""
    bounds = bounds_of(condition)
    edges = [float(bound) for bound in bounds.values() if not isinstance(bound, date)]
    choices = np.array([start + step for start in (sum(edges) / len(edges), *edges) for step in (1, -1, 0)])
    passing, failing = choices[within(choices, bounds)], choices[~within(choices, bounds)]
    if not (len(passing) and len(failing)):
        return term
    untyped = term.type is SqlType.UNTYPED
    sql = (
        f"CASE WHEN {beyond_bounds(term, condition, engine)} THEN {double(float(failing[0]))} "
        f"WHEN {_is_finite(term, engine)} THEN {double(float(passing[0]))} "
        f"ELSE {term.sql if untyped else as_double(term, engine)} END"
    )
    return replace(term, sql=sql, type=term.type if untyped else SqlType.DOUBLE)


def days_within(condition: Condition) -> DayRange:
    bounds = {key: bound for key, bound in bounds_of(condition).items() if isinstance(bound, date)}
    first = bounds["above"] + timedelta(1) if "above" in bounds else bounds.get("at_least")
    last = bounds["below"] - timedelta(1) if "below" in bounds else bounds.get("at_most")
    return first, last


def is_plain_number(term: Term, engine: GroupingEngine, specs: Sequence[Spec], names: Sequence[str]) -> str:
    """SQL for a number that is no code for a missing value or for no answer, in the column with these names."""
    unlike = (f"{as_double(term, engine)} <> {double(code)}" for code in numbers_among(codes_in(names, specs)))
    return " AND ".join([_is_finite(term, engine), *unlike])


def _is_finite(term: Term, engine: GroupingEngine) -> str:
    """Engines put NaN above every number."""
    finite = f"abs({as_double(term, engine)}) < 1e308"
    return f"{engine.is_number(term.sql)} AND {finite}" if term.type is SqlType.UNTYPED else finite


def double(number: object) -> str:
    """With an exponent, so that no engine takes it for a decimal."""
    return repr(number) if "e" in repr(number) else f"{number!r}e0"
