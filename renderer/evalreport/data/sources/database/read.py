"""A query's result as a table of cells."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from evalreport.column_names import could_be_a_sign
from evalreport.data.building.build import Built
from evalreport.data.building.stacking import stacked
from evalreport.data.cases import Source
from evalreport.data.characteristics.extracts import Cuts
from evalreport.data.columns import uses
from evalreport.data.sources.database.allowance import allowance_of
from evalreport.data.sources.database.connection import Database, open_database
from evalreport.data.sources.database.engines.base import GroupingEngine, QueryColumn
from evalreport.data.sources.database.extracts import Deferred, QueryExtracts
from evalreport.data.sources.database.push_down import PushDown
from evalreport.data.sources.database.query_text import Query
from evalreport.data.sources.database.reduction import DayRange, Term, rows_of
from evalreport.data.sources.database.staging import PLACE, stage
from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.sources.selection import Selection, select
from evalreport.data.workspace import Workspace
from evalreport.errors import DataError
from evalreport.progress import step
from evalreport.spec.model import Spec
from evalreport.spec.names import quoted


def queried(workspace: Workspace, specs: Sequence[Spec], folder: Path, days: DayRange, cuts: Cuts) -> Built:
    table, plan = _read(specs, folder, workspace, days)
    source = Source("a database query", "", "query", table.reading)
    cells = stacked(workspace, [table], source.name)
    extracts = QueryExtracts(cells, plan, specs[0].data.database or "", folder, cuts) if plan else None
    return Built(cells, source, extracts=extracts)


def _read(
    specs: Sequence[Spec], folder: Path, workspace: Workspace, days: DayRange
) -> tuple[RawTable, Deferred | None]:
    """For specs that differ only in their columns. Rows that are left out may come with only what counts them."""
    data = specs[0].data
    with step("Querying the database"), open_database(data.database or "", folder) as database:
        query = database.engine.query(data.query or "")
        columns = database.columns(query)
        selection = _selection(specs, columns)
        terms = {f"c{at}": _term(specs, selection, at, columns[at], database) for at in selection.stored}
        statement, repeats, plan = f"SELECT r.*, 1 FROM {rows_of(terms, query)}", {}, None
        if isinstance(database.engine, GroupingEngine) and not _needs_every_row(specs):
            work = PushDown(specs, database, database.engine, query, selection, terms, days)
            selection, terms, statement, repeats = work.selection, work.terms, work.statement(), work.repeats()
            plan = work.plan()
        relation = stage(database.batches(query.statement(statement)), terms, workspace)
        relation = _without_empty_rows(relation, list(terms), workspace, database, columns, query)
    reading = (
        ("Database", database.address.url.get_backend_name()),
        ("Rows fetched", f"{workspace.value(f'SELECT count(*) FROM {relation}'):,}"),
    )
    table = selection.table(workspace, relation, lambda _: PLACE)
    return replace(table, reading=reading, multiplicity="n", repeats=repeats), plan


def _needs_every_row(specs: Sequence[Spec]) -> bool:
    """Episodes do, and so do findings with their own `where` or `time`: a row that one leaves out, another may keep."""
    choices = {spec.data.model_dump_json(include={"where", "time", "id"}) for spec in specs}
    return specs[0].episodes is not None or len(choices) > 1


def _selection(specs: Sequence[Spec], columns: Sequence[QueryColumn]) -> Selection:
    """An enclosing query cannot name a column whose alias comes twice."""
    aliases = Counter(column.alias for column in columns)
    twice = {column.name for column in columns if aliases[column.alias] > 1}
    wanted = Wanted(tuple(dict.fromkeys(use.column for spec in specs for use in uses(spec))))
    if not specs[0].data.independent:
        wanted = replace(wanted, also=lambda heading: heading not in twice and could_be_a_sign(heading))
    selection = select([column.name for column in columns], wanted, PLACE)
    if unnamed := [columns[at].name for at in selection.used if columns[at].name in twice]:
        raise DataError(f"In {PLACE}, two columns are called {quoted(unnamed[0])}. Select only one of them.")
    return selection


def _term(specs: Sequence[Spec], selection: Selection, position: int, column: QueryColumn, database: Database) -> Term:
    names = [name for name, found in selection.columns.items() if position in found]
    sql = database.engine.faithful(f"q.{database.quote(column.alias)}", column.type)
    return Term(sql, column.type, allowance_of(names, specs))


def _without_empty_rows(
    table: str, used: list[str], workspace: Workspace, database: Database, columns: list[QueryColumn], query: Query
) -> str:
    """As in a file, a row with nothing in any column is not a row. The others are read only if need be."""
    if not workspace.value(f"SELECT count(*) FROM {table} WHERE {_all_null(used)}"):
        return table
    aliases = [column.alias for column in columns]
    if len({alias.lower() for alias in aliases}) < len(aliases):
        return table  # SQL cannot name a repeated column
    every_column = _all_null([f"q.{database.quote(alias)}" for alias in aliases])
    [[[empty]]] = database.batches(query.statement(f"SELECT COUNT(*) FROM {query.table} WHERE {every_column}"))
    blank = (
        f"SELECT * EXCLUDE (n), (sum(n) - {int(empty)})::BIGINT AS n FROM {table} WHERE {_all_null(used)} GROUP BY ALL"
    )
    return workspace.store(f"FROM {table} WHERE NOT ({_all_null(used)}) UNION ALL FROM ({blank}) WHERE n > 0")


def _all_null(columns: list[str]) -> str:
    return " AND ".join(f"{column} IS NULL" for column in columns)
