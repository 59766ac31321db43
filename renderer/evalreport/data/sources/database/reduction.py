"""The statement that reduces the user's query to its distinct rows and their counts."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from evalreport.data.casting.date_forms import unix_ranges
from evalreport.data.sources.database.allowance import Allowance, Rounding
from evalreport.data.sources.database.engines.base import GroupingEngine, SqlType
from evalreport.data.sources.database.query_text import Query
from evalreport.spec.model import Data
from evalreport.value_class import value_class

DayRange = tuple[date | None, date | None]  # the first and last that are kept; None for no bound
COMPARED_EXACTLY = (SqlType.SINGLE, SqlType.DOUBLE, SqlType.WHOLE, SqlType.BOOLEAN, SqlType.DATE)


@value_class
class Term:
    """One column of the statement."""

    sql: str
    type: SqlType
    allowance: Allowance


def reduced(term: Term, engine: GroupingEngine, data: Data) -> Term:
    """The coarsest value from which the reader gets the same case."""
    sql, type_, rounding = term.sql, term.type, term.allowance.rounding
    if term.allowance.to_its_day:
        if type_ is SqlType.INSTANT:
            return replace(term, sql=engine.day_of_instant(sql, data.timezone), type=SqlType.DATE)
        if type_ is SqlType.LOCAL_TIME:
            return replace(term, sql=engine.day_of_local_time(sql), type=SqlType.DATE)
        if data.date_format is None and (day := _day_as_text(term, engine, data.timezone)):
            return replace(term, sql=day, type=SqlType.TEXT)
    text = engine.exact_text(sql)
    if rounding and type_ is SqlType.UNTYPED:
        return replace(term, sql=f"CASE WHEN {engine.is_number(sql)} THEN {_rounded(sql, rounding)} ELSE {text} END")
    if rounding and type_ in (SqlType.SINGLE, SqlType.DOUBLE, SqlType.DECIMAL):
        rounded = _rounded(as_double(term, engine), rounding, sql)
        return replace(term, sql=rounded, type=SqlType.DOUBLE)
    if type_ in COMPARED_EXACTLY:
        return term
    return replace(term, sql=text, type=type_ if type_ in (SqlType.DECIMAL, SqlType.UNTYPED) else SqlType.TEXT)


def rows_of(terms: Mapping[str, Term], query: Query) -> str:
    """A table with each term under its name."""
    return f"(SELECT {', '.join(f'{term.sql} AS {name}' for name, term in terms.items())} FROM {query.table}) r"


def grouping(terms: Mapping[str, Term], query: Query, left_out: str | None) -> str:
    """Its columns are the terms and then their count. Of the rows left out, only what the ledger needs is kept."""
    keys = ", ".join(terms)
    grouped = f"SELECT {keys}, COUNT(*) AS n FROM {rows_of(terms, query)} GROUP BY {keys}"
    if left_out is None:
        return grouped
    # Grouping twice works out each row's day once; an engine would repeat that for every column.
    kept = ", ".join(
        name
        if term.allowance.needed_in_every_row or term.allowance.shows_classes
        else f"CASE WHEN {left_out} THEN NULL ELSE {name} END AS {name}"
        for name, term in terms.items()
    )
    return f"SELECT {keys}, SUM(n) FROM (SELECT {kept}, n FROM ({grouped}) g) w GROUP BY {keys}"


def as_double(term: Term, engine: GroupingEngine) -> str:
    """Through text, a single-precision 0.285 stays 0.285, as it does in a file."""
    number = f"CAST({term.sql} AS {engine.text})" if term.type is SqlType.SINGLE else term.sql
    return f"CAST({number} AS {engine.double})"


def _rounded(number: str, rounding: Rounding, original: str | None = None) -> str:
    """Engines' own ROUND functions disagree on ties; this arithmetic is the same everywhere."""
    scale, compared = f"1e{rounding.decimals}", original or number
    inside = f"{compared} > {rounding.lowest:.16e} AND {compared} < {rounding.highest:.16e}"
    return f"CASE WHEN {inside} THEN floor({number} * {scale} + 5e-1) / {scale} ELSE {number} END"


def _day_as_text(term: Term, engine: GroupingEngine, zone: str) -> str | None:
    """An ISO 8601 time or a Unix time becomes its day. Any other value is left for the reader to judge."""
    value, text = term.sql, engine.exact_text(term.sql)

    def day(instant: str) -> str:
        return f"coalesce(CAST({engine.day_of_instant(instant, zone)} AS {engine.text}), {text})"

    cases = []
    if term.type in (SqlType.TEXT, SqlType.UNTYPED):
        cases += [
            f"WHEN {engine.is_local_time(text)} THEN substr({text}, 1, 10)",
            f"WHEN {engine.is_instant(text)} THEN {day(engine.instant_of_text(text))}",
        ]
    if term.type in (SqlType.WHOLE, SqlType.UNTYPED):
        guard = f"{engine.is_number(value)} AND " if term.type is SqlType.UNTYPED else ""
        cases += [
            f"WHEN {guard}{value} BETWEEN {first} AND {last} "
            f"THEN {day(engine.instant_of_seconds(f'floor({value} / {unit})'))}"
            for unit, (first, last) in unix_ranges().items()
        ]
    return f"CASE {' '.join(cases)} ELSE {text} END" if cases else None


def outside(name: str, term: Term, data: Data, days: DayRange) -> str | None:
    """SQL for the rows that are certainly not on those days."""
    type_ = term.type if term.allowance.to_its_day else None
    prefix = "DATE " if type_ is SqlType.DATE else ""
    beyond = " OR ".join(f"{name} {side} {prefix}'{day}'" for side, day in zip("<>", days, strict=True) if day)
    if beyond and type_ is SqlType.DATE:
        return beyond
    if beyond and type_ is SqlType.TEXT and data.date_format is None:
        return f"{name} LIKE '____-__-__' AND substr({name}, 1, 2) IN ('19', '20') AND ({beyond})"
    return None
