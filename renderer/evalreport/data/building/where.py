"""data.where: which rows fail each condition."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evalreport.column_names import could_be_an_identifier, is_likely_an_identifier
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.classes import LABELS_OR_IDENTIFIERS, described
from evalreport.data.casting.dates import read_days
from evalreport.data.casting.labels import Labels, read_labels, seen_labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.casting.text import MISSING_KEYS
from evalreport.errors import DataError
from evalreport.messages import Message
from evalreport.spec.model import Data
from evalreport.spec.names import class_key, class_name, fold, nearest, quoted
from evalreport.spec.sections.classes import COMPARISONS, bounds_of, written
from evalreport.spec.sections.data import Condition

NOT_THE_VALUE = Message("where_value", "{column} is not {values}")
NOT_AMONG = Message("where_values", "{column} is none of {values}")
RULED_OUT = Message("where_not", "{column} is empty, or among {values}")
IS_RULED_OUT = Message("where_not_value", "{column} is {values} or empty")
OUT_OF_BOUNDS = Message("where_bounds", "{column} is not {bounds}")
BOUNDS = {key: Message(key, key.replace("_", " ") + " {bound}") for key in COMPARISONS}


class Failure(NamedTuple):
    reason: Message
    rows: Mask
    empty: Mask | None = None  # those of them whose cell is missing, if there are any


def failures(data: Data, numbers: NumberReader, as_of: date) -> list[Failure]:
    """In the spec's order. Afterwards, only the rows that meet every condition are judged."""
    cells, found = numbers.cells, {}
    for column, condition in data.where.items():
        found[column] = list(_by_label(data, cells, column, condition))
        for failure in found[column]:
            cells.judged = cells.judged & ~failure.rows
    # Last, so that a cell that is no number stops the run only in a row that could be kept.
    for column, condition in data.where.items():
        if bounds := bounds_of(condition):
            values = numbers.read(column).values if condition.is_numeric else read_days(cells, column, data, as_of)
            worded = tuple(BOUNDS[key].given(bound=written(bound)) for key, bound in bounds.items())
            failed = ~within(values, bounds)
            found[column].append(_failure(OUT_OF_BOUNDS.given(column=column, bounds=worded), failed, np.isnan(values)))
            cells.judged = cells.judged & ~failed
    return [failure for listed in found.values() for failure in listed]


def undecided(failed: Sequence[Failure], size: int) -> Mask:
    """The rows that fail only for an empty cell, and so may well belong to the study."""
    unknown, ruled_out = np.zeros(size, bool), np.zeros(size, bool)
    for _, rows, empty in failed:
        unknown |= rows
        ruled_out |= rows if empty is None else rows & ~empty
    return unknown & ~ruled_out


def _failure(reason: Message, rows: Mask, empty: Mask) -> Failure:
    return Failure(reason, rows, rows & empty if empty.any() else None)


def within(values: NDArray[Any], bounds: dict[str, Any]) -> Mask:
    """False where a value is missing."""
    comparable = {key: np.datetime64(bound) if isinstance(bound, date) else bound for key, bound in bounds.items()}
    return np.asarray(np.all([COMPARISONS[key](values, bound) for key, bound in comparable.items()], axis=0))


def label_passes(condition: Condition, text: str) -> bool:
    """By the condition's values alone, whatever its bounds."""
    key = class_key(text)
    return (not condition.values or key in map(class_key, condition.values)) and key not in _ruled_out(condition)


def empty_keys(condition: Condition) -> set[str]:
    """The words for a missing value, but for any that the condition names."""
    return MISSING_KEYS - set(map(class_key, (*condition.values, *condition.not_)))


def _ruled_out(condition: Condition) -> set[str]:
    return set(map(class_key, condition.not_)) | (empty_keys(condition) if condition.not_ else set())


def _by_label(data: Data, cells: Cells, column: str, condition: Condition) -> Iterator[Failure]:
    kept, unwanted = condition.values, condition.not_
    if not kept and not unwanted:
        return
    labels = read_labels(cells, column, class_key, set(map(class_key, (*kept, *unwanted))))
    _refuse_identifiers(data, cells, labels)
    empty = labels.rows_with(empty_keys(condition))
    if kept:
        _refuse_absent(cells, labels, kept)
        reason = NOT_AMONG if len(kept) > 1 else NOT_THE_VALUE
        yield _failure(reason.given(column=column, values=kept), ~labels.rows_with(map(class_key, kept)), empty)
    if unwanted:
        reason = RULED_OUT if len(unwanted) > 1 else IS_RULED_OUT
        yield _failure(reason.given(column=column, values=unwanted), labels.rows_with(_ruled_out(condition)), empty)


def _refuse_identifiers(data: Data, cells: Cells, labels: Labels) -> None:
    column, variety = labels.column, len(set(labels.keys))
    is_named_so = is_likely_an_identifier(column, variety) and not data.independent
    declared = (data.id, data.cluster if variety > LABELS_OR_IDENTIFIERS else None)  # a few clusters are sites
    is_declared = fold(column) in map(fold, filter(None, declared))
    if is_declared or is_named_so:
        escape = "" if is_declared else " If it is no identifier, say `independent: true` under `data`."
        raise DataError(
            f"{cells.name}: data.where lists values of {quoted(column)}, which is "
            f"{'an' if is_declared else 'named like an'} identifier, and a report holds its spec. Choose the rows by a "
            f"column that marks them.{escape}"
        )


def _refuse_absent(cells: Cells, labels: Labels, kept: tuple[str, ...]) -> None:
    present = set(labels.keys)
    for value in (value for value in kept if class_key(value) not in present):
        seen = seen_labels(labels.tally(np.ones(cells.size, bool), cells.multiplicity), class_name)
        may_show = len(seen) <= LABELS_OR_IDENTIFIERS and not could_be_an_identifier(labels.column)
        near = nearest(value, (label.name for label in seen.values())) if may_show else None
        raise DataError(
            f"{cells.name}: data.where keeps {quoted(value)}, which never occurs in column {quoted(labels.column)}. "
            + (f"It holds {described(seen)}. " if may_show else "")
            + (f"Did you mean {quoted(near)}?" if near else "Correct the value, or remove it.")
        )
