"""The truth of every row read, from one column or from several readers."""

from functools import partial

import numpy as np

from evalreport.data.building.panel import Vote, vote
from evalreport.data.cases import UNKNOWN, Codes
from evalreport.data.casting.cells import Mask
from evalreport.data.casting.classes import Classes, missing_keys
from evalreport.data.casting.labels import Labels
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.kinds import kind_of
from evalreport.spec.model import Spec
from evalreport.spec.sections.data import Panel
from evalreport.value_class import value_class


@value_class
class Truth:
    labels: Labels
    missing: Mask
    answers: tuple[tuple[Labels, Mask], ...] = ()  # of each reader and any adjudicator, with the rows that have one
    readers: int = 0
    vote: Vote | None = None

    def of_readers(self, classes: Classes, due: Mask) -> Codes | None:
        """As Columns.readers."""
        each = [np.where(rows & due, classes.of(labels), UNKNOWN) for labels, rows in self.answers[: self.readers]]
        return np.stack(each, axis=1) if each else None


def read_truth(spec: Spec, numbers: NumberReader) -> Truth:
    kind, missing, panel = kind_of(spec), missing_keys(spec), spec.data.truth
    answers = [kind.answers(spec, numbers, column) for column in spec.data.truth_columns]
    if not isinstance(panel, Panel):
        return Truth(answers[0], answers[0].rows_with(missing))
    held = vote(answers, len(panel.readers), missing, partial(kind.class_of, spec))
    given = tuple((labels, ~labels.rows_with(missing)) for labels in answers)
    return Truth(held.truth, held.undecided, given, len(panel.readers), held)
