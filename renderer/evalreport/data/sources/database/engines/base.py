"""What is asked of an engine, with the answers that are safe for one we know nothing about."""

from abc import ABC, abstractmethod
from enum import Enum, auto
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Dialect
from sqlalchemy.exc import DataError, NotSupportedError, ProgrammingError

from evalreport.data.casting.date_forms import ISO_DAY, ISO_OFFSET, ISO_TIME
from evalreport.data.sources.database.query_text import Query, without_terminator
from evalreport.errors import EnvironmentFailure
from evalreport.value_class import value_class

# Classes of SQLSTATE that blame the statement: unsupported, cardinality, data, read-only, schema, syntax, raised.
WRONG_QUERY_STATES = ("0A", "21", "22", "25", "3F", "42", "P0")
NO_PRIVILEGE = "42501"


class SqlType(Enum):
    SINGLE = auto()
    DOUBLE = auto()
    DECIMAL = auto()
    WHOLE = auto()
    BOOLEAN = auto()
    DATE = auto()
    LOCAL_TIME = auto()
    INSTANT = auto()
    TEXT = auto()  # and any type not named above
    UNTYPED = auto()  # each value has its own type
    BITS = auto()
    UNKNOWN = auto()  # the values that the driver gives will show


USUAL_TYPES = {
    "float": SqlType.SINGLE,
    "double": SqlType.DOUBLE,
    "decimal": SqlType.DECIMAL,
    "boolean": SqlType.BOOLEAN,
    "date": SqlType.DATE,
    **dict.fromkeys(["tinyint", "smallint", "int", "integer", "bigint"], SqlType.WHOLE),
}


@value_class
class QueryColumn:
    name: str  # as the query gives it
    alias: str  # what an enclosing query calls it: some engines rename a repeated name
    type: SqlType


class Engine:
    extra: str | None = None  # ours, that installs the driver

    def locate(self, url: URL, folder: Path) -> tuple[URL, dict[str, Any]]:
        """The URL and the driver's arguments to connect with."""
        return url, {}

    def prepare(self, connection: Connection) -> None:
        """Set a new connection up for reading."""

    def quote(self, name: str, dialect: Dialect) -> str:
        quote = dialect.identifier_preparer.quote_identifier
        # The library doubles % for drivers that fill in parameters, and ours are given none.
        return quote(name).replace("%%", "%") if "%%" in quote("%") else quote(name)

    def query(self, typed: str) -> Query:
        return Query(without_terminator(typed))

    def columns(self, connection: Connection, query: Query) -> list[QueryColumn]:
        return [QueryColumn(name, name, self.type_of(code)) for name, code in self.describe(connection, query)]

    def type_of(self, code: object) -> SqlType:
        return SqlType.UNKNOWN

    def faithful(self, value: str, type_: SqlType) -> str:
        """SQL for the value in a form that the driver hands over whole. An instant comes with its offset, or in UTC."""
        return value

    def describe(self, connection: Connection, query: Query) -> list[tuple[str, Any]]:
        """The name and the driver's type of each column, without reading a row."""
        with connection.exec_driver_sql(query.statement(f"SELECT * FROM {query.table} WHERE 1 = 0")) as result:
            return [(column[0], column[1]) for column in result.cursor.description or ()]

    def explain(self, error: Exception) -> str:
        return str(getattr(error, "orig", error))

    def blames_query(self, error: Exception) -> bool:
        if sqlstate := getattr(getattr(error, "orig", None), "sqlstate", None):
            return state_blames_query(sqlstate)
        return isinstance(error, ProgrammingError | DataError | NotSupportedError)


class GroupingEngine(Engine, ABC):
    """An engine whose SQL we know well enough to reduce the rows there. Arguments and answers are SQL."""

    double = "DOUBLE"
    text = "VARCHAR"

    @abstractmethod
    def exact_text(self, value: str) -> str:
        """The value, equal to another only if every character is, whatever the column's collation."""

    @abstractmethod
    def day_of_instant(self, instant: str, zone: str) -> str:
        """The day that it is in the named zone, whatever the session's."""

    @abstractmethod
    def instant_of_text(self, text: str) -> str: ...

    def instant_of_seconds(self, seconds: str) -> str:
        return f"to_timestamp({seconds})"

    def day_of_local_time(self, time: str) -> str:
        return f"CAST({time} AS DATE)"

    def is_local_time(self, text: str) -> str:
        return self.matches(text, f"^{ISO_DAY}{ISO_TIME}$")

    def is_instant(self, text: str) -> str:
        return self.matches(text, f"^{ISO_DAY}{ISO_TIME}{ISO_OFFSET}$")

    def matches(self, text: str, pattern: str) -> str:
        return f"regexp_like({text}, '{pattern}')"

    def is_number(self, value: str) -> str:
        """Of an UNTYPED value."""
        return "1 = 0"


def state_blames_query(sqlstate: str | None) -> bool:
    return sqlstate is not None and sqlstate.startswith(WRONG_QUERY_STATES) and sqlstate != NO_PRIVILEGE


def without_fraction(text: str) -> str:
    """Engines round the fraction of a second, which can carry a time over midnight."""
    return f"regexp_replace({text}, '[.][0-9]+', '')"


def database_file(name: str | None, folder: Path) -> Path | None:
    """None for a database in memory."""
    if not name or name == ":memory:":
        return None
    path = folder / Path(name).expanduser()
    if not path.is_file():
        raise EnvironmentFailure(
            "data.database names a file that does not exist. A relative path starts from the spec's folder; "
            "an absolute one follows four slashes, as in sqlite:////srv/scores.db."
        )
    return path.resolve()
