"""A connection for reading, whose failures are explained without their secrets."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import NoSuchModuleError

from evalreport.data.sources.database.address import Address, parse_address
from evalreport.data.sources.database.engines import engine_for
from evalreport.data.sources.database.engines.base import Engine, QueryColumn
from evalreport.data.sources.database.query_text import Query
from evalreport.errors import EnvironmentFailure, EvalReportError, SpecError
from evalreport.value_class import value_class

BATCH_ROWS = 20_000
STATEMENT_ECHO = re.compile(r"\s*^LINE \d+:.*", re.DOTALL | re.MULTILINE)  # it would show our SQL around the user's

# Thrift logs the addresses that it could not reach, and Python prints a log that has no handler.
logging.getLogger("thrift").addHandler(logging.NullHandler())


@value_class
class Database:
    connection: Connection
    engine: Engine
    address: Address

    def columns(self, query: Query) -> list[QueryColumn]:
        with self._explained():
            return self.engine.columns(self.connection, query)

    def quote(self, name: str) -> str:
        return self.engine.quote(name, self.connection.dialect)

    def batches(self, statement: str) -> Iterator[Sequence[Sequence[Any]]]:
        options = {"stream_results": True, "max_row_buffer": BATCH_ROWS}
        with self._explained(), self.connection.exec_driver_sql(statement, execution_options=options) as result:
            yield from result.partitions(BATCH_ROWS)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # drivers raise their transports' errors too
            cause = _cause(error, self.engine, self.address)
            wrong_query = self.engine.blames_query(error)
            failure = (
                SpecError(f"data.query was refused by the database: {cause}\nIt must be one SELECT that runs there.")
                if wrong_query
                else EnvironmentFailure(f"The database failed while running data.query: {cause}")
            )
            raise failure from None


@contextmanager
def open_database(typed: str, folder: Path) -> Iterator[Database]:
    """Nothing is ever committed."""
    address = parse_address(typed)
    engine = engine_for(address.url.get_backend_name())
    connection = _connect(address, engine, folder)
    try:
        yield Database(connection, engine, address)
    finally:
        with suppress(Exception):  # a lost connection has been reported already
            connection.close()


def _connect(address: Address, engine: Engine, folder: Path) -> Connection:
    try:
        url, arguments = engine.locate(address.url, folder)
        # With no parameters, a driver leaves the query's colons and percent signs alone.
        pool = create_engine(url, connect_args=arguments, poolclass=NullPool, execution_options={"no_parameters": True})
        with ExitStack() as on_failure:
            connection = on_failure.enter_context(pool.connect())
            engine.prepare(connection)
            on_failure.pop_all()
    except EvalReportError:
        raise
    except (ImportError, NoSuchModuleError) as error:
        fix = (
            f"From evalreport's source folder, run: pip install '.[{engine.extra}]'"
            if engine.extra and "+" not in address.url.drivername.removesuffix("+psycopg")
            else "Check the URL up to ://, and install the SQLAlchemy driver that it names."
        )
        cause = _cause(error, engine, address)
        raise EnvironmentFailure(f"The driver for data.database is not installed ({cause}). {fix}") from None
    except Exception as error:
        raise EnvironmentFailure(
            f"Could not connect to data.database: {_cause(error, engine, address)}\n"
            "Check that the database is up, and the address and credentials."
        ) from None
    return connection


def _cause(error: Exception, engine: Engine, address: Address) -> str:
    message = address.conceal(engine.explain(error) or type(error).__name__)
    return " ".join(STATEMENT_ECHO.sub("", message).split())
