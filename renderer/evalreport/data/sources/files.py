"""Which files a path or pattern means, and the names by which messages call them."""

import glob
from dataclasses import field
from pathlib import Path
from urllib.parse import unquote

from evalreport.errors import DataError
from evalreport.spec.paths import without_root
from evalreport.value_class import value_class

NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


@value_class
class DataFile:
    path: Path
    name: str  # fit to print
    partitions: dict[str, str] = field(default_factory=dict)


def printable_name(typed: str) -> str:
    """A path as the spec gives it, without its folders if it is absolute."""
    return without_root(typed).encode(errors="replace").decode()


def find_files(path: Path, name: str) -> list[DataFile]:
    """The file itself or, if there is none of that name, those that the pattern matches."""
    try:
        if (path / "_delta_log").is_dir():
            raise DataError(f"{name} is a Delta table, whose folder also keeps deleted rows. Export it as Parquet.")
        if path.is_dir() and any(folder.is_dir() for folder in path.glob("*=*")):
            path /= "*=*/**/*"
        elif path.is_dir():
            raise DataError(f"{name} is a folder. Name a file, or a pattern such as {name.rstrip('/')}/*.csv.")
        if path.is_file():
            return [DataFile(path, name)]
        if path.exists():
            raise DataError(f"{name} is a pipe or a device, which cannot be read twice. Save the data to a file.")
        root = next(folder for folder in path.parents if folder.is_dir())
    except (OSError, ValueError) as error:
        raise unreadable(name, error) from None
    pattern = str(path.relative_to(root))
    matches = [match for match in sorted(_glob(pattern, root)) if _is_data(root / match)]
    if not matches:
        problem = f"No file matches {name}" if glob.has_magic(pattern) else f"There is no file {name}"
        raise DataError(f"{problem}. A path in a spec starts from the spec's folder.", "A data file is not there.")
    is_secret = "${" in name  # the files' own names would show the variable's value
    return [
        DataFile(root / match, f"file {number} of {name}" if is_secret else printable_name(match), _partitions(match))
        for number, match in enumerate(matches, 1)
    ]


def _partitions(match: str) -> dict[str, str]:
    """The values that folders such as site=North give to their files, escaped as Hive and Spark do.

    As in Spark, only the folders below the one that was named count: a project may well be kept under `run=3`.
    """
    pairs = (folder.split("=", 1) for folder in Path(match).parent.parts if "=" in folder[1:])
    return {unquote(key): "" if value == NO_PARTITION else unquote(value) for key, value in pairs}


def unreadable(name: str, error: Exception) -> DataError:
    cause = getattr(error, "strerror", None) or "it is not a valid path"
    return DataError(f"{name} cannot be opened: {cause}. Check the path and its permissions.")


def _glob(pattern: str, root: Path) -> list[str]:
    # Unlike Path.glob, this leaves out hidden files, as a shell does.
    return glob.glob(pattern, root_dir=root, recursive=True)  # noqa: PTH207


def _is_data(path: Path) -> bool:
    """Not Excel's lock on an open workbook, or Spark's mark of a finished job."""
    return path.is_file() and not path.name.startswith(("~$", "_SUCCESS"))
