"""Rules for the characteristics, the checks and the accepted changes."""

from collections.abc import Iterator

from evalreport.column_names import could_be_an_identifier
from evalreport.spec.kinds.registry import kind_of
from evalreport.spec.model import Spec
from evalreport.spec.names import fold, quoted, suggestion
from evalreport.spec.problems import Problem
from evalreport.spec.sections.checks import Accepted, CheckName

_NIGHTLY = "checks run only with `data.time`, and `data.last` or `output.archive`."
_KEYS_OF_A_NIGHT = ("data.time", "data.last", "output.archive")


def checks_run(spec: Spec) -> tuple[CheckName, ...]:
    """Those that the spec asks for, and its kind of study can have."""
    return tuple(check for check in spec.checks_asked if not why_not(spec, check))


def why_not(spec: Spec, check: CheckName) -> str | None:
    if spec.data.weight and check not in ("volume", "version"):
        return "with `data.weight`, the rows are a sample and not the feed"
    return kind_of(spec).without_checks.get(check)


def problems_in(spec: Spec) -> Iterator[Problem]:
    yield from _columns(spec)
    if spec.checks and not spec.checks_asked:
        yield Problem(("checks",), _NIGHTLY, _KEYS_OF_A_NIGHT)
    for position, check in enumerate(spec.checks or ()):
        if why := why_not(spec, check) or _lacks_its_column(spec, check):
            yield Problem(("checks", position), f"{check} cannot be checked: {why}. Remove it.")
    if spec.accepted and not spec.is_nightly:
        yield Problem(("accepted",), _NIGHTLY, _KEYS_OF_A_NIGHT)
    for position, entry in enumerate(spec.accepted):
        for key, message in _of_accepted(spec, entry):
            yield Problem(("accepted", position, key), message)


def _lacks_its_column(spec: Spec, check: CheckName) -> str | None:
    if check == "shift" and not spec.characteristics:
        return "the spec lists no `characteristics`"
    return "the model has no `version`" if check == "version" and not spec.model.version else None


def _columns(spec: Spec) -> Iterator[Problem]:
    identifiers = {fold(column) for column in (spec.data.id, spec.data.cluster) if column}
    folded = list(map(fold, spec.characteristics))
    for position, column in enumerate(spec.characteristics):
        keys = ("characteristics", position)
        if folded[position] in folded[:position]:
            yield Problem(keys, f"{quoted(column)} is listed twice. List it once.")
        elif folded[position] in identifiers:
            yield Problem(keys, f"{quoted(column)} identifies cases, and a report must not. Remove it.")
        elif could_be_an_identifier(column):
            fix = "Remove it or, if it is none, rename the column."
            yield Problem(keys, f"{quoted(column)} is named like an identifier, which a report must not show. {fix}")
    for place, model in spec.placed_models[1:]:
        if model.version_column:
            yield Problem((*place, "version"), "only the main model's can be read from the data. Give it as text.")


def _of_accepted(spec: Spec, entry: Accepted) -> Iterator[tuple[str, str]]:
    columns = {
        "missing": (*spec.characteristics, *spec.model.columns),
        "shift": spec.characteristics,
        "outcomes": spec.data.truth_columns,
    }.get(entry.check, ())
    if entry.column and fold(entry.column) not in map(fold, columns):
        hint = suggestion(entry.column, columns) if columns else "Remove `column`."
        yield "column", f"the {entry.check} check watches no column {quoted(entry.column)}. {hint}"
    grouped = [factor.column for entry in spec.subgroups for factor in entry]
    if len(entry.group or ()) > 1:
        yield "group", "name one group, as in {site: South}. Give each its own entry."
    for column in entry.group or ():
        if fold(column) not in map(fold, grouped):
            hint = suggestion(column, grouped) if grouped else "Remove `group`."
            yield "group", f"{quoted(column)} is not in `subgroups`. {hint}"
