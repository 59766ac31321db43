"""The columns by which two files' rows could be matched."""

from collections.abc import Sequence

import numpy as np

from evalreport.data.cases import Codes
from evalreport.data.casting.cells import trimmed
from evalreport.spec.names import fold
from evalreport.starter.draft import scalar
from evalreport.starter.names import MODEL, has_word, identifies
from evalreport.starter.profile import Column, Profile
from evalreport.value_class import value_class

MOST_TRIED = 6  # columns of each file
Pairs = Sequence[tuple[Column, Column]]  # ours, and theirs


@value_class
class Key:
    pairs: Pairs
    matched: int  # of our rows

    @property
    def is_plain(self) -> bool:
        """Any two columns of counting numbers overlap, and two row numbers say nothing of the cases."""
        return all(
            not ours.numbers or (_same_name(ours, theirs) and not has_word(ours.heading, "index row unnamed"))
            for ours, theirs in self.pairs
        )

    @property
    def as_yaml(self) -> str:
        if not all(_same_name(*pair) for pair in self.pairs):
            return f"on: {{{', '.join(f'{scalar(ours.name)}: {scalar(theirs.name)}' for ours, theirs in self.pairs)}}}"
        names = ", ".join(scalar(ours.name) for ours, _ in self.pairs)
        return f"on: [{names}]" if len(self.pairs) > 1 else f"on: {names}"


def likely_keys(main: Profile, other: Profile) -> list[Key]:
    """Each names a row of `other` once. The likeliest is first, and those that match as it does are left out."""
    pairs = [(ours, theirs) for ours in _candidates(main) for theirs in _candidates(other)]
    singles = [[pair] for pair in pairs if not pair[1].repeats]
    shared = [pair for pair in pairs if _same_name(*pair)]
    keys = [key for tried in singles if (key := _key(tried))]
    if not keys and len(shared) > 1 and (together := _key(shared)):
        return [together]
    keys.sort(key=lambda key: (key.is_plain, _same_name(*key.pairs[0]), key.matched), reverse=True)
    matchings = {matching_rows(key, main.sampled).tobytes(): key for key in reversed(keys)}
    return [key for key in keys if key in matchings.values()]


def matching_rows(key: Key, rows: Codes) -> Codes:
    """Their row for each of these rows of ours, or -1."""
    ours, theirs = zip(*key.pairs, strict=True)
    chosen = f"SELECT * FROM ({_values(ours)}) WHERE row IN (SELECT unnest({rows.tolist()}))"
    query = f"SELECT ours.row, theirs.row FROM ({chosen}) AS ours JOIN ({_values(theirs)}) AS theirs USING (key)"
    found = dict(ours[0].file.cells.workspace.rows(query))
    return np.array([found.get(row, -1) for row in rows.tolist()])


def _candidates(file: Profile) -> list[Column]:
    def could_be_a_key(column: Column) -> bool:
        if (column.numbers and not column.numbers.whole) or column.is_named(MODEL):
            return False
        return identifies(column.heading) or column.dates or column.is_named("visit") or not column.repeats

    columns = [column for column in file.columns if column.distinct > 1 and could_be_a_key(column)]
    return sorted(columns, key=lambda column: not identifies(column.heading))[:MOST_TRIED]


def _key(pairs: Pairs) -> Key | None:
    ours, theirs = zip(*pairs, strict=True)
    workspace = ours[0].file.cells.workspace
    if workspace.value(f"SELECT count(*) > count(DISTINCT key) FROM ({_values(theirs)})"):
        return None
    matched = workspace.value(f"SELECT count(*) FROM ({_values(ours)}) SEMI JOIN ({_values(theirs)}) USING (key)")
    return Key(pairs, matched) if 2 * matched > min(ours[0].file.rows, theirs[0].file.rows) else None


def _values(columns: Sequence[Column]) -> str:
    cells = columns[0].file.cells
    key = ", ".join(trimmed(cells.text(column.heading)) for column in columns)
    return f"FROM (SELECT rowid AS row, concat_ws(chr(0), {key}) AS key FROM {cells.table}) WHERE key <> ''"


def _same_name(ours: Column, theirs: Column) -> bool:
    return fold(ours.heading) == fold(theirs.heading)
