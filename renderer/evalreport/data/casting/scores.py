"""Scores and probabilities as tools write them: words in an order, percentages and logits."""

from collections.abc import Iterator

import numpy as np

from evalreport.data.cases import Floats
from evalreport.data.casting.cells import Cells, Mask, trimmed
from evalreport.data.casting.labels import read_labels
from evalreport.data.casting.numbers import NumberReader, Numbers
from evalreport.data.casting.text import MISSING_KEYS
from evalreport.second_core import in_order
from evalreport.spec.model import Model
from evalreport.spec.names import class_key, quoted_list

ROUNDING_ERROR = 1e-5  # sums of single-precision numbers pass 1 by less than this
_LAST_BIT = np.finfo(float).eps
_NO_ANSWER_FIX = (
    " If it means that the model gave no answer, list it in the model's `indeterminate`; if it means missing, in "
    "data.missing_codes."
)
_WORDS_FIX = " For grades in words, list them in the model's `order`."
_LIST_FIX = " For an item of a list, name it as in `probability[1]`, counting from 0."


def read_scores(model: Model, numbers: NumberReader, decimals: int | None) -> Numbers:
    """Its values have a row for each of the model's columns, and are changed in place: there may be hundreds."""
    cells, columns = numbers.cells, model.columns
    if model.order:
        return _ranks(cells, columns[0], model.ranks, model.indeterminate)
    fix = _NO_ANSWER_FIX + (_WORDS_FIX if model.kind == "score" else _LIST_FIX)
    each = (numbers.read(name, indeterminate=model.indeterminate, fix=fix) for name in columns)
    read = _stacked(each, len(columns), cells.size)
    values = read.values
    if model.scale == "logit" and model.kind != "score":
        values = _from_logits(values)
    elif model.kind != "score":
        for name, row in zip(columns, values, strict=True):
            np.clip(_probabilities(model, cells, name, row), 0, 1, out=row)
    if model.kind == "probabilities":
        _check_sums(cells, columns, values, decimals)
    return Numbers(values, read.indeterminate)


def _stacked(each: Iterator[Numbers], columns: int, rows: int) -> Numbers:
    if columns == 1:
        return Numbers((only := next(each)).values[None], only.indeterminate)
    values, declined = np.empty((columns, rows)), np.zeros(rows, bool)

    def placed(column: tuple[Floats, Numbers]) -> Mask | None:
        row, read = column
        row[:] = read.values  # the first touch of so much memory takes longer than reading the next column
        return read.indeterminate

    for indeterminate in in_order(placed, zip(values, each, strict=True), rows):
        if indeterminate is not None:
            declined |= indeterminate
    return Numbers(values, declined)


def complement(probabilities: Floats) -> Floats:
    return _as_decimals(1 - probabilities, _LAST_BIT)


def rounded(values: Floats, decimals: int | None) -> Floats:
    """Halves go up, by arithmetic that every database does alike."""
    if decimals is None:
        return values
    with np.errstate(over="ignore"):
        near = np.floor(values * 10.0**decimals + 0.5) / 10.0**decimals
    return np.where(np.isfinite(near), near, values)


def _ranks(cells: Cells, column: str, ranks: dict[str, float], indeterminate: tuple[str, ...]) -> Numbers:
    no_answers = set(map(class_key, indeterminate))
    labels = read_labels(cells, column, class_key, ranks.keys() | no_answers)
    strays = set(labels.keys) - ranks.keys() - no_answers - MISSING_KEYS
    fix = f"Correct it, or add it in its place.{_NO_ANSWER_FIX}"
    cells.refuse(column, labels.rows_with(strays), "is not in the model's `order`", fix)
    values = np.array([ranks.get(key, np.nan) for key in labels.keys], float)[labels.codes]
    return Numbers(values[None], labels.rows_with(no_answers))


def _from_logits(logits: Floats) -> Floats:
    """One column is the log odds. Several go through the softmax function."""
    odds = logits if len(logits) > 1 else np.stack([logits[0], np.zeros(len(logits[0]))])
    with np.errstate(all="ignore"):
        odds -= odds.max(axis=0)
        np.exp(odds, out=odds)
        odds /= odds.sum(axis=0)
    probabilities: Floats = odds[: len(logits)]
    return probabilities


def _probabilities(model: Model, cells: Cells, column: str, values: Floats) -> Floats:
    problem = "is not a probability from 0 to 1"
    fix = "Say `scale: percent` or `scale: logit` if it is one of those. For any other scale, use `score` in the spec."
    if model.scale == "percent":
        problem, fix = "is not a percentage from 0 to 100", "Correct it, or the model's `scale`."
        # A cell with a % sign was divided as it was read.
        signed = cells.array(f"regexp_matches({trimmed(cells.text(column))}, '[%\uff05]$')")
        with np.errstate(all="ignore"):
            values = np.where(signed, values, _as_decimals(values / 100, _LAST_BIT * values / 100))
    beyond = (values < -ROUNDING_ERROR) | (values > 1 + ROUNDING_ERROR)
    cells.refuse(column, beyond, problem, fix)
    values[beyond] = np.nan  # in rows that data.where leaves out
    return values


def _as_decimals(values: Floats, error: Floats | float) -> Floats:
    """Undoes the error of binary arithmetic, so that 1 - 0.8 meets a threshold of 0.2."""
    short = np.round(values, 15)
    return np.where(np.abs(short - values) <= error, short, values)


def _check_sums(cells: Cells, columns: tuple[str, ...], values: Floats, decimals: int | None) -> None:
    """The margin allows for probabilities that were exported with two decimals."""
    margin = min(0.005 * len(values), 0.05) + (0 if decimals is None else len(values) * 0.5 * 10.0**-decimals)
    sums = values.sum(axis=0)
    if (wrong := (np.abs(sums - 1) > margin + 1e-9) & cells.judged).any():
        raise cells.fault(
            wrong,
            f"the probabilities in {quoted_list(columns)} add up to {sums[wrong.argmax()]:.4g}, not 1",
            "Give a column for every class, and scale each row so that it adds up to 1. If a case can have several "
            "of them at once, use `findings`.",
            columns[0],
        )
