"""The hidden record of what was written to a folder. Only a file that it proves to be ours is replaced or removed."""

from collections.abc import Mapping
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationError

from evalreport.errors import InputError
from evalreport.results.record import Record


class Entry(Record):
    file: str = Field(pattern=r"^[^/\\\x00]+$")
    sha256: str
    results_sha256: str  # of the results that it was made from

    def is_in(self, folder: Path) -> bool:
        """Whether the file is there, just as it was written."""
        try:
            return _checksum(folder / self.file) == self.sha256
        except OSError:
            return False


class HiddenRecord(Record):
    @classmethod
    def read(cls, path: Path) -> Self:
        """One that is absent or damaged claims nothing."""
        try:
            return cls.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            return cls()


class Receipt(HiddenRecord):
    owner: str | None = None  # the spec's path from this folder
    entries: tuple[Entry, ...] = ()

    def check_replaceable(self, target: Path) -> None:
        if not target.is_file():
            return
        written = {entry.sha256 for entry in self.entries if entry.file == target.name}
        if _checksum(target) not in written:
            cause = "it has changed since evalreport wrote it" if written else "evalreport has no record of writing it"
            raise InputError(
                f"{target}: {cause}, so it is left as it is. Move it, write to another folder, "
                "or replace it with --force (in Python, force=True)."
            )

    def still_in(self, folder: Path) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.is_in(folder))


def receipt_path(folder: Path, name: str) -> Path:
    return folder / f".{name}.written"


def new_receipt(
    earlier: tuple[Entry, ...], files: Mapping[str, bytes], results_sha256: str = "", owner: str | None = None
) -> bytes:
    """It goes in place first, and names the old files too, so that it is right wherever the run is killed."""
    new = (Entry(file=file, sha256=sha256(files[file]).hexdigest(), results_sha256=results_sha256) for file in files)
    return Receipt(owner=owner, entries=tuple(dict.fromkeys((*earlier, *new)))).model_dump_json().encode()


def check_lone_file(path: Path) -> None:
    """For a file that is no one spec's, and so has a receipt of its own."""
    Receipt.read(receipt_path(path.parent, path.name)).check_replaceable(path)


def lone_file(path: Path, content: bytes) -> dict[Path, bytes]:
    """Such a file's receipt, and the file. What is there now has been found to be replaceable."""
    earlier = (Entry(file=path.name, sha256=_checksum(path), results_sha256=""),) if path.is_file() else ()
    return {receipt_path(path.parent, path.name): new_receipt(earlier, {path.name: content}), path: content}


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
