"""Handing a file to the reader for its format, which its first bytes show."""

import gzip
import shutil
import zlib
from dataclasses import replace

from evalreport.data.sources.files import DataFile, unreadable
from evalreport.data.sources.formats.delimited import read_delimited
from evalreport.data.sources.formats.json_lines import is_json, read_json_lines
from evalreport.data.sources.formats.parquet import read_parquet
from evalreport.data.sources.formats.statistical import program_of, read_statistical
from evalreport.data.sources.formats.text_file import text_file
from evalreport.data.sources.header import positions_of
from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.workspace import Workspace, literal
from evalreport.errors import DataError

GZIP, PARQUET, WORKBOOKS = b"\x1f\x8b", b"PAR1\x15", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
FORMATS = "Files can be CSV, TSV, Parquet, xlsx, ods, JSON Lines, SPSS, Stata or SAS, and may be gzipped."
UNSUPPORTED = {
    b"%PDF-": "a PDF",
    b"SQLite format 3": "an SQLite database, which needs data.database and data.query",
    b"ARROW1": "an Arrow or Feather file",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\xfd7zXZ": "compressed with xz",
    b"**COMPRESSED**": "a SAS file made by PROC CPORT, which only SAS can read",
    b"BZh9": "compressed with bzip2",
}


def read_file(
    workspace: Workspace, file: DataFile, wanted: Wanted, encoding: str | None = None, sheet: str | None = None
) -> RawTable:
    """A folder such as site=North gives a column, unless the file has its own of that name."""
    partitions = file.partitions
    headings = list(partitions)
    from_folders = positions_of(headings, wanted.named if wanted.named else headings)
    names = tuple(name for name in wanted.names if name not in from_folders)
    table = _read(workspace, file, replace(wanted, names=names, optional=wanted.named), encoding, sheet)
    cells = {heading: f"{literal(value)}::VARCHAR" for heading, value in partitions.items()}
    columns = {name: cells[headings[found[0]]] for name, found in from_folders.items()} | dict(table.columns)
    others = {heading: cell for heading, cell in cells.items() if wanted.also(heading) and cell not in columns.values()}
    return replace(
        table,
        empty_rows=None if wanted.line_for_line else table.empty_rows,
        columns={name: columns[name] for name in wanted.named or columns if name in columns},
        others=others | dict(table.others),
        headings=[*table.headings, *(heading for heading in headings if heading not in table.headings)],
    )


def _read(workspace: Workspace, file: DataFile, wanted: Wanted, encoding: str | None, sheet: str | None) -> RawTable:
    if _first_bytes(file).startswith(GZIP):
        file = _unpacked(workspace, file)
    start = _first_bytes(file)
    for magic, kind in UNSUPPORTED.items():
        if start.startswith(magic):
            raise DataError(f"{file.name} is {kind}. {FORMATS}")
    if start.startswith(PARQUET):
        return read_parquet(workspace, file, wanted)
    if program := program_of(start):
        return read_statistical(workspace, file, wanted, program, encoding)
    if start.startswith(WORKBOOKS):
        from evalreport.data.sources.formats.workbook import read_workbook

        return read_workbook(workspace, file, wanted, sheet)
    text = text_file(file, encoding)
    table = (read_json_lines if is_json(text) else read_delimited)(workspace, text, wanted)
    return replace(table, guessed_encoding=text.encoding_name if text.guessed else None)


def _first_bytes(file: DataFile) -> bytes:
    try:
        with file.path.open("rb") as stream:
            return stream.read(32)
    except OSError as error:
        raise unreadable(file.name, error) from None


def _unpacked(workspace: Workspace, file: DataFile) -> DataFile:
    unpacked = workspace.new_file()
    try:
        with gzip.open(file.path) as source, unpacked.open("wb") as target:
            shutil.copyfileobj(source, target)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise DataError(f"{file.name} is a gzip file that is damaged or cut short. Copy or export it again.") from None
    return replace(file, path=unpacked)
