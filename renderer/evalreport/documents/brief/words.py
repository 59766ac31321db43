"""What every part of the brief is written with: the results, the language, and plain names for things."""

import re
from collections.abc import Mapping

from evalreport.documents.brief.language import Language
from evalreport.documents.brief.room import Room, without_middle
from evalreport.documents.tree import Text
from evalreport.documents.units import names_people
from evalreport.documents.words import Words
from evalreport.plots.palette import Palette
from evalreport.results import Results
from evalreport.results.groups import OTHERS, SMALL_GROUPS, UNNAMED
from evalreport.spec.names import MISSING_GROUP

_BAND = re.compile(r"≥(?P<lowest>\S+)|(?:(?P<low>\S+) to )?<(?P<high>\S+)")
_LONGEST_NOUN = 30
_LONGEST_ADJECTIVE = 28  # a longer label is defined once, and not repeated in every sentence


class PlainWords:
    def __init__(self, results: Results, language: Language, room: Room, colours: Palette) -> None:
        self.results, self.language, self.room, self.colours = results, language, room, colours
        self.say, self.set, self.counting = language.say, language.set, language.counting
        self.number, self.listed = language.number, language.listed
        self._words = Words(results)
        self._banded = {factor.column for entry in results.spec.subgroups for factor in entry if factor.cuts}

    @property
    def model(self) -> str:
        return self.name(self._words.model)

    @property
    def title(self) -> str:
        title = self.results.spec.title or self.say("Evaluation of “{model}”", model=self._words.model)
        return without_middle(title, 2 * self.room.name)

    @property
    def given_unit(self) -> str:
        unit = self.results.spec.output.unit
        return self.say("cases") if unit == "cases" else without_middle(unit, _LONGEST_NOUN)

    @property
    def unit(self) -> str:
        """What a row is called, in the plural."""
        return self.say("records") if names_people(self.results) else self.given_unit

    @property
    def label_speaks(self) -> bool:
        """ "Sepsis cases" and "malignant cases" both read well; "1 cases" does not."""
        label = self.results.data.classes[-1]
        return self._words.positive == label and 2 < len(label) <= _LONGEST_ADJECTIVE and label[0].isalpha()

    @property
    def positives(self) -> str:
        """In the plural and with no article, like `negatives`."""
        if name := self.results.spec.output.names.positive:
            return without_middle(name, 2 * _LONGEST_NOUN)
        if self.label_speaks:
            return self.say("{label} cases", label=self.results.data.classes[-1])
        return self.say("positive cases")

    @property
    def negatives(self) -> str:
        name = self.results.spec.output.names.negative
        return without_middle(name, 2 * _LONGEST_NOUN) if name else self.say("other cases")

    def more(self, left_out: int) -> Text:
        return self.counting("{count} more is in the full report.", "{count} more are in the full report.", left_out)

    def rough(self, number: float) -> str:
        """To two digits, or a whole number."""
        return self.number(number, max(2, len(str(round(number)))))

    def name(self, name: str) -> str:
        return without_middle(name, self.room.name)

    def group(self, labels: Mapping[str, str]) -> str:
        """`site East`, or `age 75 or over`."""
        return self.name(", ".join(f"{column} {self._level(column, label)}" for column, label in labels.items()))

    def levels(self, labels: Mapping[str, str]) -> str:
        """A group without its columns' names."""
        return self.name(self.listed(self._level(column, label) for column, label in labels.items()))

    def against(self, against: str, labels: Mapping[str, str]) -> str:
        """Whom the group with these labels was compared with."""
        if against == OTHERS:
            return self.say("the rest")
        return self.levels(dict.fromkeys(labels, against)) if len(labels) == 1 else self.name(against)

    def _level(self, column: str, label: str) -> str:
        if label == MISSING_GROUP:
            return self.say("not recorded")
        if label.startswith(SMALL_GROUPS.rstrip(")")):  # several pools are numbered
            return self.say("(small groups together)")
        if label == UNNAMED:
            return self.say("(rare values)")
        if not (column in self._banded and (band := _BAND.fullmatch(label))):
            return label
        decimal_mark = self.number(0.5)[1]
        lowest, low, high = ((edge or "").replace(",", "").replace(".", decimal_mark) for edge in band.groups())
        if low:
            return self.say("{low} to under {high}", low=low, high=high)
        return self.say("{low} or over", low=lowest) if lowest else self.say("under {high}", high=high)
