"""The cases that a joined file gives a truth for, and that the data has no row of."""

from dataclasses import replace
from datetime import date

import numpy as np

from evalreport.data.accounting.window import days_kept, last_due
from evalreport.data.building.joining import Unused
from evalreport.data.building.where import failures
from evalreport.data.cases import Unscored
from evalreport.data.casting.classes import Classes, missing_keys
from evalreport.data.casting.dates import read_days
from evalreport.data.casting.numbers import NumberReader
from evalreport.data.characteristics.feed import lenient_grouping
from evalreport.data.columns import missing_codes, numeric_columns
from evalreport.data.kinds import kind_of
from evalreport.settings import setting
from evalreport.spec.model import Spec

_FEWEST = 10  # the data may hold nearly all of a smaller class by chance


def unscored_shares(spec: Spec, files: tuple[Unused, ...], classes: Classes, as_of: date) -> Unscored | None:
    """If the data lacks much of every class, the file is about other cases too."""
    file = next((file for file in files if spec.data.truth in file.cells.names), None)
    first, last = days_kept(spec.data, as_of)
    if file is None or (last and spec.data.time not in file.cells.names):  # its rows may be of any day
        return None
    cells = file.cells.without({column: missing_codes(spec, column) for column in file.cells.names})
    cells.judged = np.zeros(cells.size, bool)  # no cell of these rows stops the run
    numbers = NumberReader(cells, [column for column in numeric_columns(spec) if column in cells.names])
    labels = kind_of(spec).answers(spec, numbers, str(spec.data.truth))
    truth = classes.of(labels)
    known = (truth >= 0) & ~labels.rows_with(missing_keys(spec))
    where = {column: condition for column, condition in spec.data.where.items() if column in cells.names}
    for failure in failures(spec.data.model_copy(update={"where": where}), numbers, as_of):
        known &= ~failure.rows
    if last:
        days = read_days(cells, str(spec.data.time), spec.data, as_of)
        known &= (days >= np.datetime64(first or date.min)) & (days <= np.datetime64(last_due(spec.data, as_of)))
    lacked, held = (np.bincount(truth[known & rows], minlength=len(classes.names)) for rows in (file.rows, ~file.rows))
    is_nearly_whole = (held >= _FEWEST) & (lacked <= setting("warnings")["most_missing"] * (lacked + held))
    commonest = (lacked + held).argmax()
    if lacked[commonest] > held[commonest]:  # a case-control study's sample of its controls
        lacked[commonest] = 0
    if not (is_nearly_whole.any() and lacked.any()):
        return None
    rows = known & file.rows
    groups = {each: lenient_grouping(cells, each, rows, None) for each in spec.factors if each.column in cells.names}
    groups = {factor: replace(grouping, codes=grouping.codes[rows]) for factor, grouping in groups.items()}
    return Unscored(tuple((lacked / np.maximum(held, 1)).tolist()), truth[rows], groups)
