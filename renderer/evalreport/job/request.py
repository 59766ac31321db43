"""A spec, with what the caller put in place of its data, date, folder and formats."""

import os
import re
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from dataclasses import field
from datetime import date, datetime
from pathlib import Path
from typing import Any

from evalreport.errors import InputError, SpecError
from evalreport.settings import limit
from evalreport.spec.findings import own_specs
from evalreport.spec.load import LoadedSpec, SpecSource, load_spec
from evalreport.spec.model import FORMATS, Spec
from evalreport.spec.paths import expand, resolve
from evalreport.spec.threshold_plan import threshold_plan
from evalreport.spec.tree import Keys
from evalreport.spec.values import choice
from evalreport.value_class import value_class

Nights = date | str | tuple[date | str, date | str]  # a date, FROM..TO, or those two


@value_class
class Job:
    loaded: LoadedSpec
    spec: Spec = field(repr=False)  # with its source replaced, if there is `data`
    data: Any  # a Path, a table, or None for the spec's own source
    as_of: date
    out: Path | None
    formats: tuple[str, ...]
    joined: Mapping[str | int, object] = field(default_factory=dict, repr=False)  # in place of data.join's files
    force: bool = False  # replace files that evalreport did not write, or that have changed since
    replay_from: date | None = None  # the first night of a range that ends at `as_of`

    @property
    def has_pages(self) -> bool:
        return set(self.formats) != {"json"}

    @property
    def inputs(self) -> list[Path]:
        """The files that it reads, which no output may replace."""
        spec, folder = self.spec, self.loaded.folder
        plans = (threshold_plan(own, model) for own in own_specs(spec) for model in own.models)
        tuning = [plan.tuning_file for plan in plans if plan]
        named = [spec.baseline, spec.protocol, spec.output.logo, spec.output.word_template, *tuning]
        named += [spec.data.path] if self.data is None else []
        named += [*(join.path for join in spec.data.join), *(file.path for file in spec.files_apart)]
        given = [path for path in (self.loaded.path, self.data, *self.joined.values()) if isinstance(path, Path)]
        for text in filter(None, named):
            with suppress(SpecError):  # a variable that is not set names no file
                given.append(resolve(text, folder))
        return given


def job_for(
    source: SpecSource,
    *,
    data: Any = None,
    joined: Mapping[str, Any] | None = None,
    as_of: Nights | None = None,
    out: str | os.PathLike[str] | None = None,
    formats: str | Iterable[str] | None = None,
    force: bool = False,
    reads_data: bool = True,
) -> Job:
    loaded = load_spec(source)
    data = table_or_path(data)
    spec = _with_source(loaded, data) if reads_data else loaded.spec
    if reads_data:
        _require_variables(loaded, spec, own_source=data is None, replaced=joined or {})
    first, last = (None, _today(loaded.spec)) if as_of is None else read_nights(as_of)
    return Job(
        loaded=loaded,
        spec=spec,
        data=data,
        as_of=last,
        replay_from=first,
        out=None if out is None else Path(out).expanduser(),
        formats=loaded.spec.output.formats if formats is None else read_formats(formats),
        joined={name: table_or_path(source) for name, source in (joined or {}).items()},
        force=force,
    )


def table_or_path(data: Any) -> Any:
    return Path(data) if isinstance(data, str | os.PathLike) else data


def read_nights(given: Nights) -> tuple[date | None, date]:
    """None and the date; or, of a range, its first and last."""
    ends = re.split(r"\s*\.{2,}\s*", given.strip()) if isinstance(given, str) else given
    if not isinstance(ends, tuple | list):
        return None, read_date(ends)
    if len(ends) == 1:
        return None, read_date(ends[0])
    if len(ends) != 2 or not all(ends):
        raise InputError(f"The as-of range {str(given)!r} needs two dates. Write it as 2027-01-01..2027-01-31.")
    first, last = map(read_date, ends)
    if first > last:
        raise InputError(f"The as-of range runs backwards, from {first} to {last}. Write it as {last}..{first}.")
    if (nights := (last - first).days + 1) > limit("nights_in_replay"):
        raise InputError(
            f"The as-of range from {first} to {last} has {nights:,} nights, and the limit is "
            f"{limit('nights_in_replay'):,}. Check its years, or replay it in parts."
        )
    return first, last


def read_date(given: date | str) -> date:
    """A day, or the day of a timestamp such as a scheduler passes."""
    try:
        if isinstance(given, str) and re.match(r"\d{4}-?\d\d-?\d\d", given):
            given = datetime.fromisoformat(given)
    except ValueError as error:
        raise InputError(f"The as-of date {given!r} is not a date: {error}. Write it as 2027-01-31.") from None
    if not isinstance(given, date) or not 1900 <= given.year <= 9000:
        raise InputError(f"The as-of date {str(given)!r} is not understood. Write it as 2027-01-31.")
    return date(given.year, given.month, given.day)


def read_formats(given: str | Iterable[str]) -> tuple[str, ...]:
    names = re.findall(r"[^,\s]+", given if isinstance(given, str) else ",".join(given))
    try:
        return tuple(choice(name, FORMATS) for name in names or [""])
    except ValueError as error:
        raise InputError(f"The format {error}") from None


def _with_source(loaded: LoadedSpec, data: Any) -> Spec:
    spec = loaded.spec
    if data is None:
        if not (spec.data.path or spec.data.database):
            raise SpecError(
                f"{loaded.locate('data')}: data: there is nothing to read. Give `path`, or `database` and `query`; "
                "or pass --data, or a table in Python."
            )
        return spec
    source = {"path": data.name or None if isinstance(data, Path) else None, "database": None, "query": None}
    return spec.model_copy(update={"data": spec.data.model_copy(update=source)})


def _require_variables(loaded: LoadedSpec, spec: Spec, *, own_source: bool, replaced: Container[str | None]) -> None:
    paths: dict[Keys, str | None] = {("baseline",): spec.baseline, ("protocol",): spec.protocol}
    if own_source:
        paths |= {("data", "path"): spec.data.path, ("data", "database"): spec.data.database}
    for position, join in enumerate(spec.data.join):
        if join.path not in replaced and join.as_ not in replaced:
            paths["data", "join", position, "path"] = join.path
    for keys, text in paths.items():
        try:
            expand(text or "")
        except SpecError as error:
            raise SpecError(f"{loaded.locate(*keys)}: {'.'.join(map(str, keys))}: {error}") from None


def _today(spec: Spec) -> date:
    """In the zone that the spec names for its days, or else on this machine's clock."""
    if "timezone" not in spec.data.model_fields_set:
        return date.today()
    from zoneinfo import ZoneInfo

    return datetime.now(ZoneInfo(spec.data.timezone)).date()
