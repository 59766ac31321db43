"""Rules for where the cases are, and for their dates."""

from collections.abc import Iterator

from evalreport.spec.kinds.registry import kind_of
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key, fold, quoted
from evalreport.spec.problems import Problem
from evalreport.spec.sections.classes import bounds_of
from evalreport.spec.tree import Keys

_EPOCHS = ("unix", "unix_ms", "sas", "stata")  # for times that are written as numbers


def problems_in(spec: Spec) -> Iterator[Problem]:
    if spec.data.truth is None and kind_of(spec).needs_truth:
        message = "the key 'truth' is missing. Add it: the column of true labels, or {readers: [a, b, c]}."
        yield Problem(("data",), message, ("data.truth",))
    yield from _source(spec)
    yield from _joins(spec)
    yield from _missing_codes(spec)
    yield from _time(spec)


def _source(spec: Spec) -> Iterator[Problem]:
    data = spec.data
    if data.path and data.database:
        yield Problem(("data", "database"), "give `path` or `database`, not both. `path: ~` unsets an inherited one.")
    if data.database and not data.query:
        yield Problem(("data", "database"), "it needs `query`: the SELECT that gives the cases.", ("data.query",))
    if data.query and not data.database:
        yield Problem(("data", "query"), "it needs `database`: the URL to run it on.", ("data.database",))


def _joins(spec: Spec) -> Iterator[Problem]:
    data = spec.data
    if data.join and data.database:
        message = (
            "a file cannot be joined to a query's result. Put its rows in the database, and join them in `query`: "
            "SELECT s.*, l.outcome FROM scores s LEFT JOIN labels l ON l.id = s.id."
        )
        yield Problem(("data", "join"), message)
    prefixes = [join.as_ and fold(join.as_) for join in data.join]
    for position, prefix in enumerate(prefixes):
        if prefix and prefix in prefixes[:position]:
            yield Problem(("data", "join", position, "as"), "another file has this name. Give each its own.")


def _missing_codes(spec: Spec) -> Iterator[Problem]:
    given, truths = spec.data.missing_codes, set(map(fold, spec.data.truth_columns))
    if isinstance(given, dict):
        given = tuple(code for column, codes in given.items() if fold(column) in truths for code in codes)
    classes = spec.class_keys
    for code in given:
        if class_key(code) in classes:
            message = (
                f"{quoted(code)} is also a class. If it means missing in another column, write {{COLUMN: [code]}}."
            )
            yield Problem(("data", "missing_codes"), message)


def _time(spec: Spec) -> Iterator[Problem]:
    data = spec.data
    if data.last == 0:
        yield Problem(("data", "last"), "a window of 0 days holds nothing. `1 day` is the as-of date alone.")
    if data.date_format and "%" not in data.date_format and data.date_format not in _EPOCHS:
        message = f"expected strftime codes in quotes, such as '%d/%m/%Y', or one of {', '.join(_EPOCHS)}."
        yield Problem(("data", "date_format"), message)
    if data.time is None:
        asked: dict[Keys, object] = {("data", key): getattr(data, key) for key in ("last", "outcome_delay", "max_age")}
        if not any(bounds_of(condition) and not condition.is_numeric for condition in data.where.values()):
            asked["data", "date_format"] = data.date_format
        for keys in (keys for keys, value in (asked | {("trend",): spec.trend}).items() if value is not None):
            yield Problem(keys, "it needs `data.time`: name the column of dates.", ("data.time",))
