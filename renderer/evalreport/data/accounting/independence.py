"""Whether the rows are fresh, independent cases, as far as the columns' names and values show it."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from evalreport.column_names import could_be_an_identifier, could_mark_training, ends_in_one_of, names_a_person
from evalreport.data.accounting.ledger import Account
from evalreport.data.cases import Codes, Floats, Sign
from evalreport.data.casting.cells import Cells, Mask, trimmed
from evalreport.data.casting.identifiers import NO_HASH, first_repeat, hashes, refuse_shortened
from evalreport.data.columns import uses
from evalreport.data.workspace import literal
from evalreport.errors import DataError
from evalreport.settings import setting
from evalreport.spec.model import Data, Spec
from evalreport.spec.names import quoted
from evalreport.wording import counted

_FIX = (
    "Remove the copies, or keep one kind of row with data.where. If one person has several rows, name the column in "
    "data.cluster, not data.id."
)


def refuse_repeated_id(data: Data, cells: Cells) -> None:
    if data.id is None:
        return
    problem = f"column {quoted(data.id)}, which data.id says names each row once, repeats"
    if data.id in cells.columns:
        refuse_shortened(cells, data.id)
        if found := first_repeat(cells, [data.id], cells.judged):
            raise cells.fault(found[0], f"{problem} the value at {cells.place(found[1], data.id)}", _FIX, data.id)
    if merged := _repeats_in_database(cells, data.id):
        raise DataError(f"{cells.name}: {problem} an earlier value in {counted(merged, 'row')}. {_FIX}")


def repeated(spec: Spec, cells: Cells, analysed: Mask, cluster: Codes | None) -> Sign | None:
    if spec.data.independent or spec.data.count:
        return None
    if cluster is not None:
        return _greatest(_spans(spec, cells, analysed, cluster))
    return _greatest(chain(_repeats(spec, cells, analysed), _shared_truths(spec, cells, analysed)))


def training(spec: Spec, cells: Cells, analysed: Mask, account: Account) -> Sign | None:
    if spec.data.independent:
        return None
    columns = filter(could_mark_training, _candidates(spec, cells))
    return _greatest(Sign(column, account.cases(_training_rows(cells, column, analysed))) for column in columns)


def _greatest(signs: Iterator[Sign]) -> Sign | None:
    return min((sign for sign in signs if sign.cases), key=lambda sign: (-sign.cases, sign.column), default=None)


def _candidates(spec: Spec, cells: Cells) -> list[str]:
    """Any other use of a column, as a subgroup for one, does not excuse it."""
    excused = {spec.data.id, spec.data.cluster, *(use.column for use in uses(spec) if use.is_truth or use.model)}
    return [column for column in cells.names if column not in excused]


def _sizes(cells: Cells, rows: Mask) -> Floats | None:
    return None if cells.multiplicity is None else cells.multiplicity[rows]


def _repeats_in_database(cells: Cells, column: str) -> int:
    if column in cells.repeats:
        return cells.repeats[column][1]
    if cells.multiplicity is None:
        return 0
    return int((cells.multiplicity - 1)[cells.judged & (hashes(cells, [column]) != NO_HASH)].sum())


def _repeats(spec: Spec, cells: Cells, analysed: Mask) -> Iterator[Sign]:
    tallies = {column: tally for column, tally in cells.repeats.items() if column != spec.data.id}
    for column in filter(could_be_an_identifier, _candidates(spec, cells)):
        hashed = hashes(cells, [column])
        rows = analysed & (hashed != NO_HASH)
        sizes = _sizes(cells, rows)
        filled = int(np.count_nonzero(rows) if sizes is None else sizes.sum())
        tallies[column] = filled, filled - _different(hashed[rows])
    for column, (filled, repeats) in tallies.items():
        if names_a_person(column) or filled - repeats >= setting("identifiers")["identifiers"]["many"]:
            yield Sign(column, repeats)


def _shared_truths(spec: Spec, cells: Cells, analysed: Mask) -> Iterator[Sign]:
    """A join's key that settles the truth is an identifier, whatever its name: the slices of one scan share a label."""
    may_repeat = (tuple(join.on) for join in spec.data.join if join.on and spec.data.id not in join.on)
    for keys in dict.fromkeys(may_repeat) if spec.data.truth else ():
        hashed = hashes(cells, keys)
        rows = analysed & (hashed != NO_HASH)
        different = _different(hashed[rows])
        if setting("identifiers")["identifiers"]["many"] <= different < np.count_nonzero(rows):
            with_truth = hashes(cells, [*keys, spec.data.truth_columns[0]])[rows]
            if _different(with_truth) <= different:
                yield Sign(keys[0], int(np.count_nonzero(rows)) - different)


def _different(hashed: NDArray[np.uint64]) -> int:
    ordered = np.sort(hashed)
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(ordered))


def _spans(spec: Spec, cells: Cells, analysed: Mask, cluster: Codes) -> Iterator[Sign]:
    """Clusters of visits do not allow for a person with several. It counts cases outside each one's largest cluster."""
    for column in filter(names_a_person, _candidates(spec, cells)):
        hashed = hashes(cells, [column])
        if (rows := analysed & (hashed != NO_HASH)).any():
            person, clusters = np.unique(hashed[rows], return_inverse=True)[1], int(cluster.max()) + 1
            pairs, pair = np.unique(person * clusters + cluster[rows], return_inverse=True)
            cases = np.bincount(pair, _sizes(cells, rows))
            starts = np.flatnonzero(np.diff(pairs // clusters, prepend=-1))
            yield Sign(column, int(cases.sum() - np.maximum.reduceat(cases, starts).sum()))


def _training_rows(cells: Cells, column: str, analysed: Mask) -> Mask:
    words, text = setting("identifiers")["training"], cells.text(column)
    if labels := cells.columns[column].value_labels:
        choices = " ".join(f"WHEN {literal(code)} THEN {literal(label)}" for code, label in labels.items())
        text = f"CASE {text} {choices} ELSE {text} END"

    def rows_like(pattern: str) -> Mask:
        alike: Mask = cells.array(f"regexp_matches({trimmed(text)}, {literal(pattern)}, 'i')")
        return analysed & alike

    def rows_that_say(answer: str) -> Mask:
        return rows_like(f"^({'|'.join(words[answer])})$")

    marked = rows_like(f"^({'|'.join(words['values'])})([^a-z]|$)")
    if ends_in_one_of(column, "flags"):
        marked |= rows_that_say("yes")
    # In a live system, `is_test` is false for every real patient.
    if ends_in_one_of(column, "held_out_flags") and rows_that_say("yes").any():
        marked |= rows_that_say("no")
    return marked
