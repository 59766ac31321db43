"""The user's query, made fit to stand inside another."""

import re
from collections.abc import Iterator

from evalreport.value_class import value_class

_TOKENS = r"""(?P<filler>--[^\n]*|/\*.*?\*/|[\s;]+)|'[^']*'|"[^"]*"|`[^`]*`|[\w@#$]+|."""
TOKEN = re.compile(_TOKENS, re.DOTALL)
TRANSACT_SQL_TOKEN = re.compile(r"\[(?:[^\]]|\]\])*\]|" + _TOKENS, re.DOTALL)


@value_class
class Query:
    body: str
    before: str = ""  # what may only stand at the start of a statement
    after: str = ""

    @property
    def table(self) -> str:
        return f"(\n{self.body}\n) q"

    def statement(self, select: str) -> str:
        """`select` reads from `table`."""
        return f"{self.before}{select}{self.after}"


def without_terminator(query: str, tokens: re.Pattern[str] = TOKEN) -> str:
    """The query as typed, up to a semicolon that has only comments after it."""
    end = None
    for token in tokens.finditer(query):
        if token["filler"] is None:
            end = None
        elif end is None and token[0].lstrip().startswith(";"):
            end = token.start()
    return query[:end]


def transact_sql_query(typed: str) -> Query:
    """In a derived table, SQL Server takes no WITH or OPTION, and no ORDER BY without TOP or OFFSET."""
    text = without_terminator(typed, TRANSACT_SQL_TOKEN)
    words = list(_outermost_words(text))
    if not (selects := [at for word, at in words if word == "SELECT"]):
        return Query(text)
    first = dict(reversed([(word, at) for word, at in words if at > selects[0]]))
    end = first.get("OPTION", len(text))
    order_picks_rows = "OFFSET" in first and first["OFFSET"] > first.get("ORDER", end)
    order_picks_rows |= "TOP" in first and len(selects) == 1
    cut = end if order_picks_rows else first.get("ORDER", end)
    start = selects[0] if words[0][0] == "WITH" else 0
    return Query(text[start:cut], text[:start], f"\n{text[end:]}".rstrip())


def _outermost_words(text: str) -> Iterator[tuple[str, int]]:
    depth = 0
    for token in TRANSACT_SQL_TOKEN.finditer(text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0 and token["filler"] is None:
            yield token[0].upper(), token.start()
