"""The 2×2 table in whole numbers: out of a round total, or as the study counted it if that would scale it up."""

from evalreport.documents.brief.chances import FEW
from evalreport.documents.brief.pictures import Marks
from evalreport.documents.brief.words import PlainWords
from evalreport.plots.chart import Icon
from evalreport.results.curves import Frequencies
from evalreport.results.estimates import value_of

_ICONS: dict[str, Icon] = {"tp": "disc", "fn": "diamond", "fp": "ring", "tn": "faint"}


class Counts:
    def __init__(self, words: PlainWords, frequencies: Frequencies) -> None:
        self._words = words
        found = {cell: value_of(words.results.find(cell)) or 0 for cell in _ICONS}
        self._found = found
        total = round(sum(found.values()))
        rarer = min(found["tp"] + found["fn"], found["fp"] + found["tn"])
        is_small = total < frequencies.out_of or 0 < rarer < FEW
        self.as_counted = frequencies.prevalence is None and is_small and not words.results.counts_are_sums
        self.out_of = total if self.as_counted else frequencies.out_of
        self._cells = {cell: round(found[cell]) if self.as_counted else getattr(frequencies, cell) for cell in _ICONS}

    def occurs(self, *cells: str) -> bool:
        return any(self._found[cell] for cell in cells)

    def number(self, *cells: str) -> int:
        return sum(self._cells[cell] for cell in cells)

    def said(self, *cells: str) -> str:
        """Rounding must not say that something never happens, when it did."""
        number = self.number(*cells)
        return self._words.say("under 1") if self.occurs(*cells) and not number else self._words.number(number)

    def marks(self, **captions: str) -> list[Marks]:
        return [Marks(icon, self.number(cell), self.said(cell), captions[cell]) for cell, icon in _ICONS.items()]
