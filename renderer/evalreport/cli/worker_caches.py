"""Answers that WeasyPrint's libraries work out again at each call. A worker's process is ours, so it keeps them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any


class _Patterns(dict[tuple[Iterable[str], bool], re.Pattern[str]]):
    """For a run of characters that are, or are not, among some. tinyhtml5 stores each under the wrong key."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, among = key
        return self.setdefault(key, re.compile(f"[{'' if among else '^'}{re.escape(''.join(characters))}]+"))


def install() -> None:
    with suppress(ImportError, AttributeError):  # another version, which is no worse off without them
        hyphens: Any = import_module("pyphen")
        hyphens.language_fallback = cache(hyphens.language_fallback)
        parser: Any = import_module("tinyhtml5.inputstream")
        parser.characters_until_regex = _Patterns()
