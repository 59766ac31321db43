"""One file, pattern or table, read as cells."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from evalreport.data.accounting.checksum import file_checksum, files_checksum
from evalreport.data.building.stacking import stacked
from evalreport.data.casting.cells import Cells
from evalreport.data.sources.files import DataFile, find_files
from evalreport.data.sources.formats.detect import read_file
from evalreport.data.sources.formats.frame import read_frame
from evalreport.data.sources.header import absent
from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.workspace import Workspace
from evalreport.errors import DataError
from evalreport.results.data import InputFile
from evalreport.second_core import beside
from evalreport.spec.sections.data import Data, Join
from evalreport.spec.sections.episodes import OnsetFile
from evalreport.value_class import value_class

_BYTES_IN_A_ROW = 50  # or so


@value_class
class Input:
    cells: Cells
    tables: Sequence[RawTable]
    digests: Sequence[str] = ()  # of each file; none for a table or a query

    @property
    def held(self) -> set[str]:
        """Of the names that it was asked for."""
        return set(self.tables[0].columns)

    @property
    def reading(self) -> list[tuple[str, str]]:
        facts: dict[str, dict[str, None]] = {"Files": {f"{len(self.tables):,}": None}} if len(self.tables) > 1 else {}
        for table in self.tables:
            for subject, fact in table.reading:
                facts.setdefault(subject, {})[fact] = None
        return [(subject, "; ".join(found)) for subject, found in facts.items()]


def record_of(inputs: Sequence[Input]) -> InputFile:
    """Under the first one's name. It has no checksum unless they are all files."""
    name, digests = inputs[0].cells.name, [digest for read in inputs for digest in read.digests]
    if not all(read.digests for read in inputs):
        return InputFile(name=name, sha256="", checksum_of="table")
    return InputFile(name=name, sha256=files_checksum(digests), checksum_of="file" if len(digests) == 1 else "files")


def read_input(workspace: Workspace, source: object, name: str, wanted: Wanted, keys: Data | Join | OnsetFile) -> Input:
    """`source` is a Path, which may be a pattern, or a table."""
    if not isinstance(source, Path):
        tables = [read_frame(workspace, source, wanted, name)]
        return Input(stacked(workspace, tables, name, line_for_line=wanted.line_for_line), tables)
    files = find_files(source, name)
    wanted = replace(wanted, in_place=wanted.in_place and len(files) == 1)
    with _unchanged(files, name):
        size = sum(size for size, _ in _versions(files))
        checksums = beside(lambda: [file_checksum(file) for file in files], size // _BYTES_IN_A_ROW)
        tables = [read_file(workspace, file, wanted, keys.encoding, keys.sheet) for file in files]
        digests = checksums()
        if tables[0].relation in workspace.views:
            workspace.until_closed(_unchanged(files, name))
    _refuse_copies(workspace, files, digests, tables)
    held = list(dict.fromkeys(column for table in tables for column in table.columns))
    for file, table in zip(files, tables, strict=True):
        if len(table.columns) < len(held):
            raise absent(table.headings, held, file.name)
    return Input(stacked(workspace, tables, name, line_for_line=wanted.line_for_line), tables, digests)


def _refuse_copies(
    workspace: Workspace, files: Sequence[DataFile], digests: Sequence[str], tables: Sequence[RawTable]
) -> None:
    """Files with no rows, as quiet days and Spark's empty parts leave, are all alike and add nothing."""
    first: dict[str, DataFile] = {}
    for file, digest, table in zip(files, digests, tables, strict=True):
        original = first.setdefault(digest, file)
        if original is not file and workspace.rows(f"FROM {table.relation} LIMIT 1"):
            raise DataError(
                f"{original.name} and {file.name} hold the same bytes, so their rows would count twice. "
                "Remove the copy, or narrow the pattern."
            )


@contextmanager
def _unchanged(files: Sequence[DataFile], name: str) -> Iterator[None]:
    versions = _versions(files)
    yield
    if _versions(files) != versions:
        raise DataError(f"{name} changed while it was being read. Run again once it has been written.")


def _versions(files: Sequence[DataFile]) -> list[tuple[int, int]]:
    return [(status.st_size, status.st_mtime_ns) for status in (file.path.stat() for file in files)]
