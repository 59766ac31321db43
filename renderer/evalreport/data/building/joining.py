"""Adding another file's columns to the data's rows, each of which stays, once and in its place."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from evalreport.column_names import could_be_an_identifier
from evalreport.data.casting.cells import Cells, Mask, StoredColumn
from evalreport.data.casting.identifiers import are_whole_numbers, first_repeat, hashes, identifiers, refuse_shortened
from evalreport.errors import DataError
from evalreport.results.data import Joined
from evalreport.spec.names import fold, quoted, quoted_list
from evalreport.value_class import value_class

NO_MATCH = -1
BYTES_FOR_A_ROW, MOST_MEGABYTES = 130, 1300  # with less, DuckDB does the join on disk, several times slower


@value_class
class Unused:
    """A joined file, under the spec's names, and those of its rows that no row of the data matched."""

    cells: Cells
    rows: Mask


def joined(
    cells: Cells, other: Cells, on: Mapping[str, str], added: Mapping[str, str], *, keep_unused: bool = False
) -> tuple[Cells, Joined, Unused | None]:
    """With no key, line for line. `added` gives each new column's name in `other`."""
    workspace = cells.workspace
    new = {name: f"added_{workspace.new_name()}" for name in added}
    theirs = {"matched": "rowid::INTEGER"} | {alias: other.cell(added[name]) for name, alias in new.items()}
    query = _by_key(cells, other, on, theirs) if on else _by_position(cells, other, theirs)
    if other.size <= 2 * cells.size:  # the data's rows then pass through in their order, and are quick to sort
        workspace.disable_optimizers("build_side_probe_side")
    lined_up = workspace.store(query)
    workspace.disable_optimizers()
    match = workspace.arrays(f"SELECT coalesce(matched, {NO_MATCH}) FROM {lined_up}")[0]
    if match.min() == NO_MATCH:
        for key in on:
            refuse_shortened(cells, key)
    record, unused = _record(cells, other, on, match), None
    if keep_unused and record.unused:
        own = {name: other.columns[own_name] for name, own_name in added.items()}
        unused = Unused(replace(other, columns=own), ~_used(other, match))
    else:
        workspace.db.execute(f"DROP TABLE {other.table}")
    table = workspace.store(f"SELECT * EXCLUDE (matched) FROM {cells.table} POSITIONAL JOIN {lined_up}")
    workspace.db.execute(f"DROP TABLE {cells.table}; DROP TABLE {lined_up}")
    place = _place(cells, other, match)
    columns: dict[str, StoredColumn] = {
        name: replace(other.columns[added[name]], sql=alias, place=place) for name, alias in new.items()
    }
    may_group = cells.points_may_group and other.points_may_group
    return replace(cells, table=table, columns=cells.columns | columns, points_may_group=may_group), record, unused


def _by_key(cells: Cells, other: Cells, on: Mapping[str, str], theirs: Mapping[str, str]) -> str:
    our_keys, their_keys = list(on), list(on.values())
    for key in their_keys:
        refuse_shortened(other, key)
    if repeat := first_repeat(other, their_keys, other.judged):
        raise other.fault(
            repeat[0],
            f"the key in {quoted_list(their_keys)} repeats that at {other.place(repeat[1])}, so a row of {cells.name} "
            "would match twice",
            "Remove the copies, or add a column to the join's `on` that tells such rows apart.",
        )
    cells.workspace.make_room(min(MOST_MEGABYTES, other.size * BYTES_FOR_A_ROW // 10**6))
    as_numbers = are_whole_numbers(cells, our_keys) and are_whole_numbers(other, their_keys)
    equal = " AND ".join(f"ours.id{at} = theirs.id{at}" for at in range(len(on)))
    return (
        f"SELECT {', '.join(theirs)} FROM {identifiers(cells, our_keys, as_numbers=as_numbers)} AS ours "
        f"LEFT JOIN {identifiers(other, their_keys, as_numbers=as_numbers, beside=theirs)} AS theirs "
        f"ON {equal} ORDER BY ours.row::INTEGER"
    )


def _by_position(cells: Cells, other: Cells, theirs: Mapping[str, str]) -> str:
    if cells.size != other.size:
        raise DataError(
            f"{cells.name} has {cells.size:,} rows and {other.name} has {other.size:,}, so they cannot be matched line "
            "for line. Export them again, or join them by a key, with `on`."
        )
    ours = {fold(name): name for name in cells.names}
    for name in (name for name in other.names if fold(name) in ours and could_be_an_identifier(name)):
        here, there = hashes(cells, [ours[fold(name)]]), hashes(other, [name])
        if (moved := here != there).any() and np.array_equal(np.sort(here), np.sort(there)):
            raise other.fault(
                moved,
                f"column {quoted(name)} holds the values that it does in {cells.name}, but in another order",
                f"Join the files by it, with `on: {name}` in place of `by_position`.",
            )
    return f"SELECT {', '.join(f'{cell} AS {alias}' for alias, cell in theirs.items())} FROM {other.table}"


def _record(cells: Cells, other: Cells, on: Mapping[str, str], match: NDArray[np.int32]) -> Joined:
    found = match[match != NO_MATCH]
    if not len(found):
        raise DataError(
            f"No row of {cells.name} has a match in {other.name}, by {quoted_list(on)}. Keys match as text, so letter "
            "case and leading zeros count. Check the join's `on`, and write the keys alike in both files."
        )
    unmatched, unused = cells.size - len(found), other.size - int(np.count_nonzero(_used(other, match)))
    return Joined(
        name=other.name, on=tuple(on), rows=other.size, matched=len(found), unmatched=unmatched, unused=unused
    )


def _used(other: Cells, match: NDArray[np.int32]) -> Mask:
    used = np.zeros(other.size + 1, bool)  # the last is for NO_MATCH
    used[match] = True
    return used[:-1]


def _place(cells: Cells, other: Cells, match: NDArray[np.int32]) -> Callable[[int], str]:
    ours, theirs, name = cells.row_place, other.row_place, other.name
    return lambda row: (
        f"{ours(row)}, which has no match in {name}" if match[row] == NO_MATCH else theirs(int(match[row]))
    )
