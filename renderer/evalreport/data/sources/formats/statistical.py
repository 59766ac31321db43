"""SPSS, Stata and SAS files, through pyreadstat."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evalreport.data.sources.files import DataFile
from evalreport.data.sources.formats.frame import plain_array
from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.sources.selection import select
from evalreport.data.workspace import Workspace
from evalreport.errors import DataError, EnvironmentFailure
from evalreport.value_class import value_class

DAY = 86_400
TEXT_ERRORS = ("encoding", "byte sequence", "codec")  # in pyreadstat's messages


@value_class
class Program:
    name: str
    reader: str  # pyreadstat's function
    first_bytes: bytes  # a pattern
    epoch: str
    seconds_in_unit: dict[str, float]  # by a pattern for the display formats that make a number a date
    record_bytes: int = 1  # of a format that does not state its number of rows


# pyreadstat's own conversion knows only some formats by their exact names: not %tdDD/NN/CCYY, or DATETIME19.
_SAS_DATES = {
    r"DATETIME|DATEAMPM|MDYAMPM|NLDATM|DTDATE|(E|B|IS)8601D[TNZX]": 1.0,
    r"DATE|DDMMYY|MMDDYY|YYMMDD|(E|B|IS)8601DA|WEEKDAT|WORDDAT|MONYY|YYMON|NLDATE|JULIAN": float(DAY),
}
_STATA_DATES = {r"%-?t[cC]": 0.001, r"%-?t?d": float(DAY)}
PROGRAMS = (
    Program("SPSS", "read_sav", rb"\$FL[23]", "1582-10-14", {r"[AEJS]?DATE|YMDHMS|MOYR|QYR|WKYR": 1.0}),
    Program("Stata", "read_dta", rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01", "1960-01-01", _STATA_DATES),
    Program("SAS", "read_sas7bdat", rb"\0{12}\xc2\xea\x81\x60", "1960-01-01", _SAS_DATES),
    Program("SAS transport", "read_xport", rb"HEADER RECORD\*{7}LIB", "1960-01-01", _SAS_DATES, 80),
)


def program_of(first_bytes: bytes) -> Program | None:
    return next((program for program in PROGRAMS if re.match(program.first_bytes, first_bytes)), None)


def read_statistical(
    workspace: Workspace, file: DataFile, wanted: Wanted, program: Program, encoding: str | None
) -> RawTable:
    """A value that the file declares to be missing is an empty cell."""
    if file.path.stat().st_size % program.record_bytes:
        raise _damaged(file, program)
    _, meta = _read(file, program, encoding, metadataonly=True)
    selection = select(meta.column_names, wanted, file.name)
    stored = {position: meta.column_names[position] for position in selection.stored}
    values, _ = _read(file, program, encoding, usecols=list(stored.values()))
    columns = {f"c{position}": _typed(values.pop(name), name, meta, program) for position, name in stored.items()}
    table = selection.table(workspace, workspace.store_columns(columns), lambda row: f"{file.name}, row {row + 1}")
    positions = {name: found[0] for name, found in selection.columns.items()} | dict(selection.others)
    labels = {
        name: {_code(code): label for code, label in labelled.items()}
        for name, position in positions.items()
        if (labelled := meta.variable_value_labels.get(stored[position]))
    }
    return replace(table, reading=(("Format", program.name),), value_labels=labels)


def _read(file: DataFile, program: Program, encoding: str | None, **options: object) -> tuple[Any, Any]:
    try:
        import pyreadstat
    except ImportError:
        raise EnvironmentFailure(
            f"{file.name} was written by {program.name}, and reading it needs pyreadstat. "
            "From evalreport's source folder, run: pip install '.[statistical]'"
        ) from None
    read = getattr(pyreadstat, program.reader)
    try:
        with file.path.open("rb") as stream:
            values, meta = read(
                stream, output_format="dict", disable_datetime_conversion=True, encoding=encoding, **options
            )
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        if any(word in str(error).lower() for word in TEXT_ERRORS):
            raise DataError(f"{file.name}: its text cannot be read. Set data.encoding, such as cp1252.") from None
        raise _damaged(file, program) from None
    return values, meta


def _damaged(file: DataFile, program: Program) -> DataError:
    return DataError(f"{file.name}: this {program.name} file is damaged or cut short. Copy or export it again.")


def _typed(values: list[Any], name: str, meta: Any, program: Program) -> NDArray[Any]:
    storage, display = meta.readstat_variable_types[name], meta.original_variable_types.get(name) or ""
    if storage == "string":
        return plain_array(np.array(values, object))
    numbers = np.array(values, np.float32 if storage == "float" else np.float64)
    for pattern, seconds in program.seconds_in_unit.items():
        if re.match(pattern, display, re.IGNORECASE):
            elapsed = np.floor(np.clip(numbers.astype(np.float64) * seconds, -1e11, 1e11)).astype("timedelta64[s]")
            return plain_array(np.datetime64(program.epoch) + elapsed)
    return numbers


def _code(value: object) -> str:
    """As the cell reads when it is taken for a label."""
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
