"""The truth that several readers set."""

from collections.abc import Callable, Sequence, Set
from enum import IntEnum
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from evalreport.data.casting.cells import Mask
from evalreport.data.casting.labels import Labels, narrow
from evalreport.results.data import Consensus
from evalreport.value_class import value_class

NO_ANSWER = -1


class Settled(IntEnum):
    AGREED = 0
    BY_MAJORITY = 1
    ADJUDICATED = 2
    TIED = 3
    UNREAD = 4


@value_class
class Vote:
    """For every row read."""

    truth: Labels  # the answer that stands, and the empty label where none does
    settled: NDArray[np.int8]

    @property
    def undecided(self) -> Mask:
        return self.settled >= Settled.TIED

    def consensus(self, rows: Mask, cases: Callable[[Mask], int]) -> Consensus:
        return Consensus(**{way.name.lower(): cases(rows & (self.settled == way)) for way in Settled})


def vote(answers: Sequence[Labels], readers: int, missing: Set[str], class_of: Callable[[str], str]) -> Vote:
    """`answers` are the readers' and then any adjudicator's. Two labels of one class agree."""
    classes = sorted({class_of(key) for labels in answers for key in labels.keys})
    numbers = {name: number for number, name in enumerate(classes)}
    codes = {key: numbers[class_of(key)] for labels in answers for key in labels.keys if key not in missing}
    given = np.array([labels.recode(codes, NO_ANSWER) for labels in answers])
    votes, rows = given[:readers], np.arange(given.shape[1])
    answered = votes != NO_ANSWER
    support = np.array([(votes == own).sum(axis=0, dtype=np.int16) for own in votes]) * answered
    chosen, most = support.argmax(axis=0), support.max(axis=0)
    settled = np.full(len(rows), Settled.BY_MAJORITY, np.int8)
    settled[((support == most) & (votes != votes[chosen, rows])).any(axis=0)] = Settled.TIED
    if len(answers) > readers:
        settled[given[readers] != NO_ANSWER] = Settled.ADJUDICATED
    settled[most == answered.sum(axis=0)] = Settled.AGREED
    settled[most == 0] = Settled.UNREAD
    chosen[settled == Settled.ADJUDICATED] = readers
    return Vote(_chosen(answers, np.where(settled >= Settled.TIED, NO_ANSWER, chosen)), settled)


def _chosen(answers: Sequence[Labels], chosen: NDArray[np.intp]) -> Labels:
    codes = np.zeros(len(chosen), np.int32)
    starts = accumulate((len(labels.keys) for labels in answers), initial=1)
    for position, (labels, start) in enumerate(zip(answers, starts, strict=False)):
        rows = chosen == position
        codes[rows] = labels.codes[rows].astype(np.int32) + start
    spellings = (spelling for labels in answers for spelling in labels.spellings)
    keys = (key for labels in answers for key in labels.keys)
    return Labels(answers[0].column, narrow(codes), ("", *spellings), ("", *keys))
