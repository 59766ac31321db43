"""How wide text is in the packaged typeface, and where its lines break."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice
from pathlib import Path

FAMILY = "Source Sans Pro"

_MOST_LINES = 12  # a picture cannot run over a page
_BOLD = 1.05  # how much wider it is
_WIDE, _OTHER = 1.05, 0.68  # in ems: generous guesses for a character that another font must supply
_WORD = re.compile(r"[^ \t\r\n]+")  # a no-break space stays inside its word


def font_path(face: str) -> Path:
    return Path(str(files("font_source_sans_pro"))) / "files" / f"SourceSansPro-{face}.ttf"


def is_packaged(text: str) -> bool:
    """Whether the typeface has every character, so that no other font is needed."""
    return _packaged_advances().keys() >= set(text)


def text_width(text: str, size: float, *, bold: bool = False) -> float:
    return sum(map(_advance, text)) * size * (_BOLD if bold else 1)


def wrapped(text: str, width: float, size: float, *, bold: bool = False) -> list[str]:
    """The lines of a label. One too long for any picture ends in an ellipsis."""
    lines = list(islice(lines_of(text, width, size, bold=bold), _MOST_LINES + 1))
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], lines[_MOST_LINES - 1][:-2] + "…"]


def lines_of(text: str, width: float, size: float, *, bold: bool = False) -> Iterator[str]:
    """Broken between words, or inside one that is wider than a line, as text without spaces is."""
    ems = width / (size * (_BOLD if bold else 1))
    line, used = "", 0.0
    for word in _WORD.findall(text):
        length = text_width(word, 1)
        if line and length <= ems < used + _advance(" ") + length:
            yield line
            line, used = "", 0
        for character in f" {word}" if line else word:
            if line and _advance(character) and used + _advance(character) > ems + 1e-9:
                yield line.rstrip(" ")
                line, used = "", 0
            if line or character != " ":
                line, used = line + character, used + _advance(character)
    if line:
        yield line


@cache
def _advance(character: str) -> float:
    """In ems."""
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    guess = _WIDE if unicodedata.east_asian_width(character) in "WF" else _OTHER
    return _packaged_advances().get(character) or guess


@cache
def _packaged_advances() -> dict[str, float]:
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]  # a run with no page does not need it

    with TTFont(font_path("Regular"), lazy=True) as font:
        widths, em = font["hmtx"], font["head"].unitsPerEm
        return {chr(code): widths[glyph][0] / em for code, glyph in font.getBestCmap().items()}
