"""A characteristic's cells as numbers and words, and the bins that they are counted in."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.results.characteristics import OTHER_LEVELS
from evalreport.spec.names import fold
from evalreport.value_class import value_class

Codes = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]

NO_WORD = -1
# A number below each bound is rounded to the decimals beside it, and any other to a whole number.
DECIMALS = tuple((float(f"1e{power}"), 4 - power) for power in range(-9, 4))
_BOUNDS = np.array([bound for bound, _ in DECIMALS])
_SCALES = np.array([*(float(f"1e{decimals}") for _, decimals in DECIMALS), 1.0])
_MOST_BINS = 10


@value_class
class Values:
    """Each entry has a number, a word, or neither."""

    numbers: Floats  # NaN for none
    words: Codes | None = None  # into `spellings`, or NO_WORD
    spellings: tuple[str, ...] = ()
    # A database merges the numbers that round alike. These are their mean, and their variance about it.
    means: Floats | None = None
    variances: Floats | None = None

    def take(self, rows: NDArray[Any] | slice) -> "Values":
        arrays: dict[str, Any] = {
            name: array[rows] for name, array in vars(self).items() if isinstance(array, np.ndarray)
        }
        return replace(self, **arrays)

    def is_numeric(self, cases: Floats | None) -> bool:
        """If most of its values are numbers. The words are then bad cells."""
        if self.words is None:
            return True
        balance = np.isfinite(self.numbers).astype(np.int8) - (self.words != NO_WORD)
        return bool((balance if cases is None else balance * cases).sum() > 0)

    def levels(self, cases: Floats | None) -> tuple[Codes, list[str]]:
        """Each entry's level, or NO_WORD, and each level in its commonest spelling. A number is a level too."""
        codes = np.full(len(self.numbers), NO_WORD) if self.words is None else self.words.astype(np.intp)
        is_number = np.isfinite(self.numbers)
        distinct, position = np.unique(significant(self.numbers[is_number]), return_inverse=True)
        codes[is_number] = len(self.spellings) + position
        spellings = [*self.spellings, *map(written, distinct)]
        uses = np.bincount(codes + 1, cases, len(spellings) + 1)[1:]
        names: dict[str, str] = {}
        for code in sorted(np.flatnonzero(uses), key=lambda code: (-uses[code], spellings[code])):
            names.setdefault(fold(spellings[code]), spellings[code])
        names.pop(OTHER_LEVELS, None)
        numbered = {key: level for level, key in enumerate(names)}
        level_of = np.array([*(numbered.get(fold(spelling), len(names)) for spelling in spellings), NO_WORD])
        return level_of[codes], [*names.values(), OTHER_LEVELS]


def significant(numbers: Floats) -> Floats:
    """To four significant digits, or to a whole number if that is finer, as every database can."""
    scale = _SCALES[_BOUNDS.searchsorted(np.abs(numbers), side="right")]
    rounded: Floats = np.floor(numbers * scale + 0.5) / scale
    return rounded


def written(number: float) -> str:
    return np.format_float_positional(number + 0.0, trim="-")


def ranked(ordered: Floats, mass: Floats | None, cases: float, ranks: Floats) -> Floats:
    """The values of the cases with these ranks, from 0. With weights, an entry takes up ranks by its share of them."""
    if mass is None:
        return ordered[ranks.astype(np.intp)]
    reached = np.cumsum(mass) * (cases / mass.sum())
    return ordered[np.minimum(np.searchsorted(reached, ranks + 1e-6), len(ordered) - 1)]


def edges_of(ordered: Floats, mass: Floats | None, cases: float, fewest: int) -> Floats:
    """Deciles, or fewer if a tenth is too few people. A value that fills a bin is also parted from those below it."""
    bins = int(min(_MOST_BINS, cases // max(fewest, 1)))
    ranks = np.floor(np.arange(1, max(bins, 1)) * cases / max(bins, 1))
    edges, repeats = np.unique(significant(ranked(ordered, mass, cases, ranks)), return_counts=True)
    return np.union1d(edges, np.nextafter(edges[repeats > 1], -np.inf))


def in_order(numbers: Floats, *others: Floats | None) -> list[Any]:
    """The finite numbers, ascending, and the same entries of each other array."""
    finite = np.isfinite(numbers)
    if all(other is None for other in others):
        return [np.sort(numbers[finite]), *others]
    rows = np.flatnonzero(finite)
    rows = rows[np.argsort(numbers[rows])]
    return [None if array is None else array[rows] for array in (numbers, *others)]
