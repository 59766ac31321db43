"""The status at the end of follow-up, and from it the outcome at the horizon."""

import re
from copy import copy
from dataclasses import replace
from typing import Any

import numpy as np

from evalreport.data.cases import NEGATIVE, POSITIVE, Codes
from evalreport.data.casting.cells import Mask
from evalreport.data.casting.classes import Classes, FoundLabels, by_key, described
from evalreport.data.casting.text import UNKNOWN_MARKS, UNKNOWN_WORDS
from evalreport.data.kinds.kind import Kind
from evalreport.data.kinds.two_classes import two_classes
from evalreport.errors import DataError
from evalreport.spec.model import Spec
from evalreport.spec.names import fold, quoted
from evalreport.spec.sections.classes import positive_labels
from evalreport.spec.sections.follow_up import IN_A_YEAR, FollowUp
from evalreport.stats.censoring import Ending

_LONGEST_IN_YEARS = 150
_UNIT_IN_A_NAME = re.compile(
    rf"(?<![a-z\d])(?<!\d[_ -])({'|'.join(IN_A_YEAR)})s(?![a-z])"
)  # not that of `died_30_days`


def variant(kind: Kind) -> Kind:
    return replace(kind, classes=_classes, outcomes=_at_the_horizon)


def _classes(spec: Spec, found: FoundLabels) -> Classes:
    """A competing event is negative, and is not one label too many."""
    assert spec.follow_up
    competing, rest = by_key(spec.follow_up.competing), copy(found)
    rest.seen = {key: seen for key, seen in found.seen.items() if key not in competing}
    _refuse_unclear_statuses(spec, found, competing)
    classes = two_classes(spec, rest)
    event = classes.names[POSITIVE]
    names = f"no {event if event[0].isalpha() and len(event) > 4 else 'event'}", event
    return replace(classes, names=names, codes=classes.codes | dict.fromkeys(competing, NEGATIVE))


def _refuse_unclear_statuses(spec: Spec, found: FoundLabels, competing: dict[str, str]) -> None:
    """A death that is taken for a loss to follow-up would overstate every risk."""
    positive, column = by_key(positive_labels(spec.positive_class)), quoted(found.truth.column)
    others = {key: seen for key, seen in found.in_truth.items() if key not in positive | competing}
    absent = [label for key, label in competing.items() if key not in found.truth.keys]
    if len(others) < 2 or positive.keys().isdisjoint(found.truth.keys):
        return
    if absent:
        raise DataError(
            f"{found.cells.name}: the competing event {quoted(absent[0])} never occurs in column {column}, which holds "
            f"{described(found.in_truth)}. Correct follow_up.competing."
        )
    if spec.negative_class in ((), "rest") and others.keys().isdisjoint(UNKNOWN_MARKS | UNKNOWN_WORDS):
        raise DataError(
            f"{found.first_place(min(others, key=lambda key: others[key].cases))}: besides the event, column {column} "
            f"holds {described(others)}. The rarest first occurs here. List in follow_up.competing each status that "
            "rules the event out, such as a death, and in negative_class each that only means that follow-up ended."
        )


def _at_the_horizon(
    spec: Spec, found: FoundLabels, truth: Codes, arrays: dict[str, Any], analysed: Mask
) -> tuple[Codes, dict[str, Any]]:
    assert spec.follow_up
    time, horizon = arrays["follow_up"], spec.follow_up.horizon
    if (longest := time[analysed].max()) < horizon:
        raise DataError(
            f"{found.cells.name}: nobody was followed to the horizon of {horizon:,.10g}: the longest time in column "
            f"{quoted(spec.follow_up.column)} is {longest:,.6g}. Give follow_up.horizon in that column's units, or "
            "choose an earlier one."
        )
    # Not the longest time: 99999 may stand for never.
    _refuse_another_unit(spec.follow_up, float(time[analysed & (truth == POSITIVE)].max(initial=0)), found.cells.name)
    status = np.where(truth == POSITIVE, np.int8(Ending.EVENT), np.int8(Ending.LOST))
    status[found.truth.rows_with(by_key(spec.follow_up.competing))] = Ending.COMPETING
    return np.where((truth == POSITIVE) & (time > horizon), NEGATIVE, truth), arrays | {"last_status": status}


def _refuse_another_unit(keys: FollowUp, last_event: float, source: str) -> None:
    """A horizon of 60 months, on a column of days, would be judged at two months and printed as five years."""
    unit = fold(keys.unit or "").removesuffix("s")
    if unit not in IN_A_YEAR:
        return
    named = _UNIT_IN_A_NAME.findall(fold(keys.column))
    if (named and unit not in named) or last_event > _LONGEST_IN_YEARS * IN_A_YEAR[unit]:
        raise DataError(
            f"{source}: follow_up.unit is {quoted(str(keys.unit))}, but column {quoted(keys.column)}, with events to "
            f"{last_event:,.6g}, seems to be in {f'{named[0]}s' if named and unit not in named else 'a shorter unit'}. "
            "Nothing is converted, so give the horizon and the unit as the column has them."
        )
