"""A model's columns as scores, probabilities or predicted labels."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.cases import NEGATIVE, UNKNOWN, Floats, ModelOutput, Status
from evalreport.data.casting.cells import Cells, Mask
from evalreport.data.casting.classes import Classes, missing_keys, read_class_labels
from evalreport.data.casting.labels import Labels
from evalreport.data.casting.numbers import NumberReader, Numbers
from evalreport.data.casting.scores import complement, read_scores, rounded
from evalreport.data.columns import is_worked_out, uses
from evalreport.errors import DataError
from evalreport.spec.model import Model, Spec
from evalreport.spec.names import class_key, fold, quoted
from evalreport.value_class import value_class


@value_class
class ModelCells:
    """For every row read."""

    model: Model
    labels: Labels | None  # the predictions, or the labels that the scores are the confidence in
    scores: Floats  # a row for each of the model's columns of numbers
    status: NDArray[np.int8]
    decimals: int | None
    single_precision: bool

    def output(self, classes: Classes, rows: Mask) -> ModelOutput:
        status = self.status[rows]
        predicted = None if self.labels is None else classes.of(self.labels)[rows]
        if predicted is not None:  # only in a row that is left out can a label be of no class
            status[(predicted == UNKNOWN) & (status == Status.ANSWERED)] = Status.MISSING
        values = self._values(classes, rows, predicted)
        if not status.any():
            return ModelOutput(values, None, self.single_precision)
        values[status != Status.ANSWERED] = 0
        return ModelOutput(values, status, self.single_precision)

    def _values(self, classes: Classes, rows: Mask, predicted: NDArray[Any] | None) -> NDArray[Any]:
        if predicted is not None and not len(self.scores):
            return predicted
        if self.model.probabilities is None:
            scores = self.scores[0] if rows.all() else self.scores[0][rows]
            if predicted is not None:
                scores = np.where(predicted == NEGATIVE, complement(scores), scores)
            return rounded(scores, self.decimals)
        codes = [classes.codes[class_key(name)] for name in self.model.probabilities]
        if rows.all() and self.decimals is None and codes == list(range(len(classes.names))):
            return self.scores.T  # a copy could be most of the run's memory
        matrix = np.empty((np.count_nonzero(rows), len(classes.names)), order="F")
        for code, column in zip(codes, self.scores, strict=True):
            matrix[:, code] = rounded(column[rows], self.decimals)
        return matrix


def refuse_truth_as_output(spec: Spec, cells: Cells) -> None:
    """Two spellings of a name may find one column. Equal cells under another name may be a perfect model."""
    for use in (use for use in uses(spec) if use.model):
        truths = spec.data.truth_columns if use.model is spec.model else (str(spec.data.truth),)
        for truth in (truth for truth in truths if fold(truth) == fold(use.column)):
            if not cells.anywhere(f"{cells.text(use.column)} IS DISTINCT FROM {cells.text(truth)}"):
                raise DataError(
                    f"{cells.name}: the truth, {quoted(truth)}, and the model's output, {quoted(use.column)}, are one "
                    "column, so the model could never be wrong. Name the column that holds the model's own output."
                )


def read_model(spec: Spec, model: Model, numbers: NumberReader) -> ModelCells:
    cells, decimals = numbers.cells, spec.data.round_scores
    labels = read_class_labels(spec, numbers, column) if (column := model.prediction or model.of) else None
    read = Numbers(np.empty((0, cells.size))) if model.prediction else read_scores(model, numbers, decimals)
    missing = [reduce(np.logical_or, map(np.isnan, read.values), np.zeros(cells.size, bool))]
    declined = [] if read.indeterminate is None else [read.indeterminate]
    if labels:
        missing.append(labels.rows_with(missing_keys(spec)))
        declined.append(labels.rows_with(map(class_key, model.indeterminate)))
    status = np.zeros(cells.size, np.int8)
    for masks, meaning in ((missing, Status.MISSING), (declined, Status.INDETERMINATE)):
        for rows in masks:
            status[rows] = meaning
    as_stored = decimals is None and not (model.prediction or is_worked_out(model))
    single_precision = as_stored and all(cells.kind(column) == "FLOAT" for column in model.columns)
    return ModelCells(model, labels, read.values, status, decimals, single_precision)
