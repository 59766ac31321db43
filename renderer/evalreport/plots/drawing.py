"""A picture laid out: outlines and lines of text, in points from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from evalreport.value_class import value_class

Align = Literal["left", "center", "right"]
Point = tuple[float, float]

WHITE = "#ffffff"
TO_THE_LEFT = {"left": 0, "center": 0.5, "right": 1}  # how much of a text lies left of its x


@value_class
class Shape:
    runs: Sequence[Sequence[Point]]  # each is drawn without lifting the pen
    colour: str
    stroke: float = 0  # the pen's width. Without one, the runs are filled
    dashes: Sequence[float] = ()
    round_ends: bool = False


@value_class
class Text:
    x: float
    baseline: float
    text: str
    colour: str
    size: float
    align: Align = "left"
    bold: bool = False


@dataclass
class Drawing:
    width: float
    height: float
    alt: str
    shapes: list[Shape] = field(default_factory=list)  # from back to front
    texts: list[Text] = field(default_factory=list)  # in front of the shapes


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def diamond(x: float, y: float, reach: float) -> list[Point]:
    return [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
