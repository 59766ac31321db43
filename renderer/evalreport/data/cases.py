"""What the analysis receives: typed columns of equal length, and the account of every row read."""

from collections.abc import Iterator
from dataclasses import field, fields, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.characteristics.records import Described, Feed
from evalreport.results.data import Consensus, Exclusion, InputFile, Joined, Rows
from evalreport.results.episodes import EpisodeAccount
from evalreport.spec.model import Factor
from evalreport.stats.episodes.timeline import Track
from evalreport.value_class import value_class

Codes = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Selection = NDArray[Any] | slice  # of rows: a mask, their numbers or a slice

NEGATIVE, POSITIVE = 0, 1
UNKNOWN = -1  # the truth of a row that has none
_BLOCK_CELLS = 100_000


class Status(IntEnum):
    ANSWERED = 0
    INDETERMINATE = 1
    MISSING = 2  # comparators only: a row that lacks the main model's output is not a case


@value_class
class ModelOutput:
    """One model's column. Rows that are not ANSWERED hold a value that must not be used."""

    values: NDArray[Any]  # float64 scores (n); float64 probabilities (n, classes); or codes into Cases.classes (n)
    status: NDArray[np.int8] | None = None  # None when every row is ANSWERED
    single_precision: bool = False  # the scores were float32, and are held as their shortest decimals: 0.7 is 0.7
    track: Track | None = None  # the many scores behind each value, if a case is an episode

    @cached_property
    def likeliest(self) -> Codes:
        """Each row's class. In blocks: the matrix is stored by column, and argmax would first copy it all into rows."""
        blocks = np.array_split(self.values, self.values.size // _BLOCK_CELLS + 1)
        return np.concatenate([block.argmax(axis=1).astype(np.int16) for block in blocks])

    def take(self, rows: Selection) -> "ModelOutput":
        status = None if self.status is None else self.status[rows]
        return replace(self, values=self.values[rows], status=status, track=self.track and self.track.take(rows))

    def followed_by(self, other: "ModelOutput") -> "ModelOutput":
        track = self.track and other.track and self.track.followed_by(other.track)
        both = replace(self, values=np.concatenate([self.values, other.values]), track=track)
        if self.status is None and other.status is None:
            return both
        parts = [np.zeros(len(part.values), np.int8) if part.status is None else part.status for part in (self, other)]
        return replace(both, status=np.concatenate(parts))


@value_class
class Grouping:
    """Its labels are every band of `cuts`, or every value inside the window, so some may have none of these rows."""

    codes: Codes
    labels: tuple[str, ...]  # in display order, which does not depend on the order of the rows; "(missing)" last


@value_class
class Columns:
    """Everything about some rows but their truth."""

    outputs: tuple[ModelOutput, ...]  # as Spec.models
    count: Floats | None = None  # whole numbers above zero
    weight: Floats | None = None  # above zero
    cluster: Codes | None = None  # from 0; the identifiers themselves go no further than the reader
    day: NDArray[np.datetime64] | None = None  # datetime64[D], in the spec's time zone
    groups: dict[Factor, Grouping] = field(default_factory=dict)
    follow_up: Floats | None = None  # the time at which it ended
    last_status: Codes | None = None  # at that time, as stats.censoring.Ends.of takes it
    # Any other, by the name that its Purpose or its reader gives it. "readers" is (n, readers): each one's class, or
    # UNKNOWN, without the adjudicator's.
    further: dict[str, NDArray[Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, outputs: tuple[ModelOutput, ...], groups: dict[Factor, Grouping], arrays: dict[str, Any]) -> "Columns":
        own = {entry.name: arrays[entry.name] for entry in fields(cls) if entry.name in arrays}
        further = {name: array for name, array in arrays.items() if name not in own and array is not None}
        return cls(outputs, groups=groups, further=further, **own)

    @property
    def size(self) -> int:
        """In rows."""
        return len(self.outputs[0].values)

    def arrays(self) -> Iterator[tuple[str, NDArray[Any]]]:
        """Those with an entry for each row, by name."""
        values = {entry.name: getattr(self, entry.name) for entry in fields(self)} | self.further
        return ((name, value) for name, value in values.items() if isinstance(value, np.ndarray))

    def take(self, rows: Selection) -> "Columns":
        arrays = {name: array[rows] for name, array in self.arrays()}
        groups = {factor: replace(group, codes=group.codes[rows]) for factor, group in self.groups.items()}
        return Columns.of(tuple(output.take(rows) for output in self.outputs), groups, arrays)

    def followed_by(self, other: "Columns") -> "Columns":
        """Both must come from one Cases, whose parts share their group labels and cluster numbers."""
        theirs_by_name = dict(other.arrays())
        arrays = {name: np.concatenate([array, theirs_by_name[name]]) for name, array in self.arrays()}
        groups = {
            factor: replace(group, codes=np.concatenate([group.codes, other.groups[factor].codes]))
            for factor, group in self.groups.items()
        }
        outputs = tuple(ours.followed_by(theirs) for ours, theirs in zip(self.outputs, other.outputs, strict=True))
        return Columns.of(outputs, groups, arrays)


@value_class
class Ledger:
    """In cases, so a row with `count: 5` is five. The main model's indeterminate results are analysed."""

    read: int
    analysed: int
    excluded: dict[str, int]  # by reason: "missing truth", "outside the window", "outcome not yet due"
    exclusions: tuple[Exclusion, ...] = field(default=(), compare=False)  # the same, with their codes
    joins: tuple[Joined, ...] = ()
    consensus: Consensus | None = None

    def rows(self) -> Rows:
        return Rows(**vars(self))


@value_class
class Source:
    name: str  # fit to print: no absolute path, password or expanded variable
    sha256: str
    checksum_of: str  # what the checksum covers: "file", "files", "table" or "query"
    reading: tuple[tuple[str, str], ...] = ()  # how it was read, for `check`: ("Encoding", "UTF-8")
    guessed_encoding: str | None = None  # of text that is not Unicode, when the spec names none
    files: tuple[InputFile, ...] = ()  # as Provenance.files


@value_class
class LeftOut:
    """The due rows that were excluded for a missing truth, or a missing output of the main model. A day may be NaT."""

    truth: Codes  # UNKNOWN where it is missing
    columns: Columns  # its groups have the labels of the analysed rows' groups


@value_class
class Unscored:
    """The cases that a joined file gives a truth for, and that the data has no row of."""

    shares: tuple[float, ...]  # by class: how many, for each one that the data has
    truth: Codes
    groups: dict[Factor, Grouping]  # by the columns that the file holds, with labels of their own


@value_class
class Sign:
    """A column whose name and values suggest that the analysed rows are not fresh, independent cases."""

    column: str
    cases: int  # those that repeat an earlier identifier, or that are marked as training data


@value_class
class Cases:
    classes: tuple[str, ...]  # display names. For two classes, (negative, positive); pooled labels read "a or b"
    truth: Codes
    columns: Columns
    ledger: Ledger
    source: Source
    not_yet_due: Columns | None = None  # rows up to the as-of date whose outcome is not due; excluded in the ledger
    left_out: LeftOut | None = None
    lacking: tuple[float, ...] = ()  # by class: those left out for a missing time, count, weight or cluster
    # These two are only found if there are criteria to judge.
    set_aside: LeftOut | None = None  # for a weight of 0 or an empty cell. It has outputs, counts and groups
    unscored: Unscored | None = None
    repeated: Sign | None = None  # the identifier that repeats most; with clusters, a person's that spans them
    training: Sign | None = None
    described: tuple[Described, ...] = ()  # the characteristics, and then any column of versions
    feed: Feed | None = None  # if there are checks to run
    episodes: EpisodeAccount | None = None  # of the rows, if a case is an episode of many

    def take(self, rows: Selection) -> "Cases":
        """With these of the analysed rows, in this order. The ledger and the other rows stay as they are."""
        return replace(self, truth=self.truth[rows], columns=self.columns.take(rows))
