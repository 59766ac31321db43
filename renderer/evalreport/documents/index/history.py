"""One spec's nights, read as a story: where it stands, since when, and what has gone wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby, takewhile

from evalreport.documents.index.nights import Night, Run
from evalreport.documents.reasons import Reason
from evalreport.value_class import value_class


@dataclass
class Spell:
    """Nights in a row on which one thing was wrong."""

    first: date
    last: date
    nights: int
    reason: Reason  # as it stood on the last of them
    refused: bool


@value_class
class History:
    name: str
    nights: Sequence[Night]  # the oldest first, and one for each date
    runs: Sequence[Run]  # with any whose date was run again, and refused

    @property
    def latest(self) -> Night:
        return self.nights[-1]

    @property
    def title(self) -> str:
        return self.latest.title or (self.runs[-1].title if self.runs else self.name)

    @property
    def since(self) -> date:
        """The first of the latest nights that share a status."""
        *_, first = takewhile(lambda night: night.status == self.latest.status, reversed(self.nights))
        return first.as_of

    @property
    def spells(self) -> list[Spell]:
        """The newest first. A refused night does not end a failure, since it cannot show that it is over."""
        spells: list[Spell] = []
        ongoing: list[Spell] = []
        for night in self.nights:
            refused = night.status == "refused"
            going_on = [spell for spell in ongoing if refused and not spell.refused]
            for reason in (reason for reason in night.why if reason.verdict == "not_met"):
                if spell := next((each for each in ongoing if set(each.reason.about) & set(reason.about)), None):
                    ongoing.remove(spell)
                    spell.last, spell.nights, spell.reason = night.as_of, spell.nights + 1, reason
                else:
                    spells.append(spell := Spell(night.as_of, night.as_of, 1, reason, refused))
                going_on.append(spell)
            ongoing = going_on
        return sorted(spells, key=lambda spell: (spell.last, spell.first), reverse=True)


def histories(nights: Iterable[Night]) -> list[History]:
    """By name. A run removes its date's refusal, so where there are both the refusal is the later."""
    ordered = sorted(nights, key=lambda night: (night.name, night.as_of, night.status == "refused"))
    each = ((name, list(own)) for name, own in groupby(ordered, lambda night: night.name))
    return [
        History(name, list({night.as_of: night for night in own}.values()), [n for n in own if isinstance(n, Run)])
        for name, own in each
    ]
