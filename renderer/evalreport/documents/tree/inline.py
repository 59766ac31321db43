"""Text within a line. A `str` is always plain text, whoever wrote it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from evalreport.results import verdicts
from evalreport.value_class import value_class

VERDICTS = {"met": "Met", "not_met": "Not met", "inconclusive": "Inconclusive"}
WEB_SCHEMES = ("http://", "https://", "mailto:")


@value_class
class Span:
    """Roles: `strong`, `emphasis`, `code`, `small`, `muted`, `large` (a headline number), `letter` (of a warning),
    `mark` (that letter, raised), `absent` (something that is lacking). Any other is plain, unless a page styles it.
    """

    text: "Text"
    role: str


@value_class
class Quantity:
    """A figure with its interval, as it is printed: `83.3%` and `43.6 to 97.0`."""

    value: str
    interval: str = ""

    def __str__(self) -> str:
        return f"{self.value} ({self.interval})" if self.interval else self.value


@value_class
class Verdict:
    verdict: verdicts.Verdict
    word: str = ""  # in place of the usual one

    def __str__(self) -> str:
        return self.word or VERDICTS[self.verdict]


@value_class
class Link:
    """`to` is a name or an address. `Document.address` resolves it, and a link that leads nowhere is only its text."""

    text: "Text"
    to: str


@value_class
class LineBreak:
    def __str__(self) -> str:
        return "\n"


BREAK = LineBreak()
Inline: TypeAlias = str | Span | Quantity | Verdict | Link | LineBreak
Text: TypeAlias = Inline | Sequence["Text"]


def pieces(text: Text) -> Iterator[Inline]:
    """In order, with nested sequences opened."""
    if isinstance(text, Inline):
        yield text
    else:
        for part in text:
            yield from pieces(part)


def plain(text: Text) -> str:
    return "".join(plain(piece.text) if isinstance(piece, Span | Link) else str(piece) for piece in pieces(text))


def joined(separator: Text, parts: Iterable[Text | None]) -> list[Text]:
    """Those of the parts that are not empty."""
    return [piece for part in parts if part for piece in (separator, part)][1:]


def strong(text: Text) -> Span:
    return Span(text, "strong")


def small(text: Text) -> Span:
    return Span(text, "small")


def with_keys(message: str) -> list[Text]:
    """One of our own messages, with each key of the spec that it quotes, such as `data.cluster`, set as code."""
    parts = re.split(r"`([a-z_.]+(?:: \w+)?)`", message)
    return [Span(part, "code") if at % 2 else part for at, part in enumerate(parts)]
