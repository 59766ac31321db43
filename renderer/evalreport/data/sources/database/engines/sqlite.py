"""SQLite, where each value has its own type and a time is text."""

import re
import sqlite3
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import URL, Connection

from evalreport.data.casting.date_forms import QUARTER_HOUR
from evalreport.data.sources.database.engines.base import GroupingEngine, QueryColumn, SqlType, database_file
from evalreport.data.sources.database.query_text import Query

DIGITS = "[0-9][0-9]"
REPEAT_MARK = re.compile(r":\d+$")


class SQLite(GroupingEngine):
    double = "REAL"
    text = "TEXT"

    def locate(self, url: URL, folder: Path) -> tuple[URL, dict[str, Any]]:
        path = database_file((url.database or "").removeprefix("file:"), folder)
        if path is None:
            return url, {}
        return url.set(database=path.as_uri()).update_query_dict({"mode": "ro", "uri": "true"}), {}

    def prepare(self, connection: Connection) -> None:
        driver: Any = connection.connection.driver_connection
        driver.create_function("day_in_zone", 2, _day_in_zone, deterministic=True)

    def columns(self, connection: Connection, query: Query) -> list[QueryColumn]:
        aliases = [alias for alias, _ in self.describe(connection, query)]
        folded = {alias.lower() for alias in aliases}
        names = [name if (name := REPEAT_MARK.sub("", alias)).lower() in folded else alias for alias in aliases]
        return [QueryColumn(name, alias, SqlType.UNTYPED) for name, alias in zip(names, aliases, strict=True)]

    def blames_query(self, error: Exception) -> bool:
        code = getattr(getattr(error, "orig", None), "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        return code & 0xFF in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_MISMATCH)

    def exact_text(self, value: str) -> str:
        return f"({value} COLLATE BINARY)"

    def is_number(self, value: str) -> str:
        return f"typeof({value}) IN ('real', 'integer')"

    def is_local_time(self, text: str) -> str:
        return f"substr({text}, 17) NOT GLOB '*[^0-9:.]*' AND {_is_time(text)}"

    def is_instant(self, text: str) -> str:
        is_date = f"date(substr({text}, 1, 10), '+0 days') = substr({text}, 1, 10)"  # 30 February is not
        return f"({text} GLOB '*Z' OR {text} GLOB '*[+-]{DIGITS}:{DIGITS}') AND {_is_time(text)} AND {is_date}"

    def instant_of_text(self, text: str) -> str:
        offset = f"CASE WHEN {text} GLOB '*Z' THEN '' ELSE substr({text}, -6) END"
        return f"strftime('%s', substr({text}, 1, 16) || {offset})"

    def instant_of_seconds(self, seconds: str) -> str:
        return f"CAST({seconds} AS INTEGER)"

    def day_of_instant(self, instant: str, zone: str) -> str:
        # Division rounds towards zero, so times before 1970 are left for the reader.
        return f"day_in_zone(nullif(max({instant} / {QUARTER_HOUR}, 0), 0), '{zone}')"


def _is_time(text: str) -> str:
    shape = f"{DIGITS}{DIGITS}-{DIGITS}-{DIGITS}[T ]{DIGITS}:{DIGITS}*"
    return f"{text} GLOB '{shape}' AND substr({text}, 12, 2) < '24' AND julianday(substr({text}, 12)) IS NOT NULL"


@lru_cache(maxsize=200_000)
def _day_in_zone(quarter_hours: int | None, zone: str) -> str | None:
    """SQLite knows no time zones."""
    if quarter_hours is None:
        return None
    try:
        return datetime.fromtimestamp(quarter_hours * QUARTER_HOUR, ZoneInfo(zone)).date().isoformat()
    except (OverflowError, ValueError):
        return None
