"""The icon array and the cards, which several kinds of study use."""

from collections.abc import Sequence
from typing import NamedTuple

from evalreport.documents.brief.chances import Chance
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Group, Heading, Paragraph, Plot, Span, Text, joined
from evalreport.plots.chart import Icon
from evalreport.plots.icon_array import icon_array, icon_key


class Marks(NamedTuple):
    icon: Icon
    number: int
    said: str  # that number, or "under 1"
    caption: str


def icons(words: PlainWords, kinds: Sequence[Marks]) -> list[Block]:
    array = icon_array({kind.icon: kind.number for kind in kinds}, words.colours, rows=words.room.icon_rows)
    keys = [icon_key(kind.icon, kind.said, kind.caption, words.colours) for kind in kinds]
    alt = "; ".join(f"{kind.said} {kind.caption}" for kind in kinds)
    plot = Plot("", "", charts=[array.chart.titled(alt, legend=keys)])
    if array.per_mark == 1:
        return [plot]
    each = {"count": words.number(array.per_mark), "unit": words.unit}
    if not array.magnified:
        return [plot, Paragraph(words.say("Each mark stands for {count} {unit}.", **each), "note")]
    enlarged = words.say(
        "The frame enlarges the dark corner, to show {count} of them one by one.", count=words.number(array.magnified)
    )
    return [
        plot,
        Paragraph(joined(" ", [words.say("Each small mark stands for {count} {unit}.", **each), enlarged]), "note"),
    ]


def large(chance: Chance) -> Span:
    return Span(chance.text, "large")


def card(heading: str, figure: Text, *more: Text | None) -> Group:
    return Group([Heading(heading), Paragraph(figure), *(Paragraph(line, "muted") for line in more if line)], "card")


def empty_card(words: PlainWords, heading: str, why: str) -> Group:
    return card(heading, Span(words.say("Not known"), "large"), why)


def probably(words: PlainWords, chance: Chance) -> str | None:
    if not chance.between:
        return None
    low, high = chance.between
    if chance.counted:
        total = words.number(chance.out_of)
        return words.say("In use, probably between {low} and {high} in {total}.", low=low, high=high, total=total)
    return words.say("Probably between {low} and {high}.", low=low, high=high)
