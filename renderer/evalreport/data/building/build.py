"""The data and the files joined to it as one table, with each of the spec's columns taken from the file that has it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PureWindowsPath

from evalreport.column_names import could_be_a_sign
from evalreport.data.building.inputs import Input, read_input, record_of
from evalreport.data.building.joining import Unused, joined
from evalreport.data.cases import Source
from evalreport.data.casting.cells import Cells
from evalreport.data.characteristics.extracts import Extracts
from evalreport.data.characteristics.read import Watcher
from evalreport.data.columns import KEY, uses
from evalreport.data.sources.files import printable_name
from evalreport.data.sources.header import absent, positions_of
from evalreport.data.sources.raw import Wanted
from evalreport.data.workspace import Workspace
from evalreport.errors import DataError, InputError, SpecError
from evalreport.results.data import Joined
from evalreport.spec.model import Spec
from evalreport.spec.names import fold, quoted
from evalreport.spec.paths import resolve
from evalreport.spec.sections.data import Join
from evalreport.value_class import value_class

Replacements = Mapping[str | int, object]  # a Path or a table, by a join's position, `as` or `path`


@value_class
class Built:
    cells: Cells
    source: Source  # with no checksum, if it is to be that of the cases
    joins: tuple[Joined, ...] = ()
    apart: tuple[Cells, ...] = ()  # as Spec.files_apart
    extracts: Extracts | None = None  # of the columns and rows that a database kept back from the cells
    unused: tuple[Unused, ...] = ()  # of each joined file that holds a truth, if there are criteria to judge

    @cached_property
    def watcher(self) -> Watcher:
        return Watcher(self.extracts or Extracts(self.cells))


def build(workspace: Workspace, specs: Sequence[Spec], folder: Path, data: object, given: Replacements) -> Built:
    """The specs share their files and joins, and may differ in the columns that they use."""
    keys, joins = specs[0].data, specs[0].data.join
    names = tuple(dict.fromkeys(use.column for spec in specs for use in uses(spec)))
    used = {use.column for spec in specs for use in uses(spec) if use.purpose is not KEY}
    usual = Wanted(line_for_line=any(join.by_position for join in joins))
    if not all(spec.data.independent for spec in specs):
        usual = replace(usual, also=could_be_a_sign)
    wanted = replace(usual, names=tuple(joins[0].on or ()), optional=names) if joins else replace(usual, names=names)
    wanted = replace(wanted, in_place=not (joins or specs[0].episodes))
    inputs = [read_input(workspace, *_located(data, keys.path, folder, "the table"), wanted, keys)]
    cells, holders, records = inputs[0].cells, dict.fromkeys(inputs[0].held, inputs[0].cells.name), []
    replacements, left_over = _replacements(specs[0], given), []
    for position, (join, replacement) in enumerate(zip(joins, replacements, strict=False)):
        on = join.on or {}
        _require(list(on), holders, inputs, joins)
        # A key is in both files, and only an earlier file can supply one.
        needed = used.union(*(later.on or () for later in joins[position + 1 :]))
        asked = [name for name in names if name in needed and fold(on.get(name, "")) != fold(name)]
        own = {name: own_name for name in asked if (own_name := join.own_name(name))}
        wanted = replace(usual, names=tuple(on.values()), optional=tuple(own.values()), line_for_line=join.by_position)
        located = _located(replacement, join.path, folder, f"the table {quoted(join.as_ or _stem(join))}")
        inputs.append(other := read_input(workspace, *located, wanted, join))
        added = {name: own_name for name, own_name in own.items() if own_name in other.held}
        _claim(holders, list(added), other.cells.name)
        unused = {f"{join.as_ or _stem(join)}.{name}": name for name in other.cells.names if name not in other.held}
        signs = {name: heading for name, heading in unused.items() if name not in cells.columns}
        has_truth = any(spec.acceptance and spec.data.truth in list(added) for spec in specs)
        cells, record, rest = joined(cells, other.cells, on, signs | added, keep_unused=has_truth)
        records.append(record)
        left_over += [rest] if rest else []
    _require(names, holders, inputs, joins)
    apart = []
    for position, replacement in enumerate(replacements[len(joins) :]):
        file, wanted = specs[0].files_apart[position], Wanted(_columns_apart(specs, position))
        located = _located(replacement, file.path, folder, f"the table {quoted(PureWindowsPath(file.path).stem)}")
        apart.append(read_input(workspace, *located, wanted, file))
    source, cells_apart = _source([*inputs, *apart]), tuple(read.cells for read in apart)
    return Built(cells, source, tuple(records), cells_apart, unused=tuple(left_over))


def _columns_apart(specs: Sequence[Spec], position: int) -> tuple[str, ...]:
    files = [(spec.files_apart[position], spec.episodes.id) for spec in specs if spec.episodes]
    return tuple(dict.fromkeys(name for file, key in files for name in (file.id or key, file.column, *file.where)))


def _stem(join: Join) -> str:
    return PureWindowsPath(join.path or "").stem


def _replacements(spec: Spec, given: Replacements) -> list[object]:
    names = [*((join.as_, join.path) for join in spec.data.join), *((file.path,) for file in spec.files_apart)]
    handles = [(position, *own) for position, own in enumerate(names)]
    for stray in given.keys() - {handle for own in handles for handle in own}:
        raise InputError(f"Data was given for {quoted(str(stray))}, but no entry of data.join has that `path` or `as`.")
    return [next((given[handle] for handle in own if handle is not None and handle in given), None) for own in handles]


def _located(replacement: object, path: str | None, folder: Path, table_name: str) -> tuple[object, str]:
    if isinstance(replacement, Path):
        return replacement, printable_name(replacement.name)
    if replacement is not None:
        return replacement, table_name
    if path is None:
        raise SpecError(f"The spec names no file for {table_name}. Give its `path`, or pass a table.")
    return resolve(path, folder), printable_name(path)


def _claim(holders: dict[str, str], names: Sequence[str], file: str) -> None:
    for name in names:
        if name in holders:
            raise DataError(
                f"{holders[name]} and {file} both have a column {quoted(name)}. Give the join a name with `as`: with "
                f"`as: gold`, its column is {quoted(f'gold.{name}')}."
            )
        holders[name] = file


def _require(names: Sequence[str], holders: Mapping[str, str], inputs: Sequence[Input], joins: Sequence[Join]) -> None:
    if not (lacking := [name for name in names if name not in holders]):
        return
    prefixes = ["", *(f"{join.as_}." if join.as_ else "" for join in joins)]
    for name in lacking:
        for prefix, read in zip(prefixes, inputs, strict=False):
            if prefix and positions_of(read.tables[0].headings, [name]):
                raise DataError(f"Column {quoted(name)} is in {read.cells.name}, so call it {quoted(prefix + name)}.")
    headings = [
        prefix + heading for prefix, read in zip(prefixes, inputs, strict=False) for heading in read.tables[0].headings
    ]
    raise absent(headings, lacking, " joined to ".join(read.cells.name for read in inputs))


def _source(inputs: Sequence[Input]) -> Source:
    first, *others = inputs
    guessed = (table.guessed_encoding for read in inputs for table in read.tables)
    reading = [("Joined file", f"{read.cells.name}. {'; '.join(map(': '.join, read.reading))}") for read in others]
    return Source(
        **dict(record_of(inputs)),
        reading=(*first.reading, *reading),
        guessed_encoding=next(filter(None, guessed), None),
        files=tuple(record_of([read]) for read in inputs) if others else (),
    )
