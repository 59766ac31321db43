"""What a kind of study gives the brief."""

from collections.abc import Callable, Iterable

from evalreport.documents.brief.language import later
from evalreport.documents.brief.words import PlainWords
from evalreport.documents.tree import Block, Text
from evalreport.value_class import value_class


@value_class
class Kind:
    base: str  # as in Spec.kinds
    figures: Callable[[PlainWords], list[Block]]  # the middle of the page
    few: Callable[[PlainWords], Text | None]  # said before the figures, if the study had few cases of a class
    cautions: tuple[str, ...] = ()  # of every such study, each marked with `later`
    scope: Callable[[PlainWords], str | None] = lambda _: None  # what all the figures are about, said before them
    assumptions: Callable[[PlainWords], Iterable[Text]] = lambda _: ()  # what they rest on, said after the cautions
    in_a_line: Callable[[PlainWords], Text | None] = lambda words: None  # what a finding's row cannot hold
    action: str = later("On a flag")  # the heading of `study.action`
