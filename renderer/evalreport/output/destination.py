"""Where one spec's files go, and what they must not replace."""

import os
from collections.abc import Sequence
from dataclasses import field
from datetime import date
from pathlib import Path

from evalreport.errors import InputError
from evalreport.output.receipt import Receipt, check_lone_file, receipt_path
from evalreport.output.staging import explained_failures
from evalreport.spec.model import Output
from evalreport.value_class import value_class

_MARK_OF_AN_INDEX = b'<title>Archive of reports</title>\n<meta name="generator" content="evalreport">'


@value_class
class Destination:
    root: Path
    name: str
    archive_date: date | None = None
    owner: Path | None = None  # the spec that chose this folder; None when the caller did
    inputs: tuple[Path, ...] = ()
    force: bool = False  # replace anyone's files, though never an input
    style: Output | None = field(default=None, repr=False)  # of the archive's index
    spec_folder: Path = Path()  # from which the style's paths start
    defers_index: bool = False  # a replay writes it once, at the end

    @property
    def folder(self) -> Path:
        return self.root / self.archive_date.isoformat() if self.archive_date else self.root

    @property
    def results_name(self) -> str:
        return f"{self.name}.json"

    @property
    def index(self) -> Path:
        return self.root / "index.html"

    @property
    def receipt_path(self) -> Path:
        return receipt_path(self.folder, self.name)

    @property
    def owner_from_folder(self) -> str | None:
        return path_from(self.folder, self.owner) if self.owner else None

    def is_input(self, path: Path) -> bool:
        return any(_same_file(path, source) for source in self.inputs)

    def check(self, targets: Sequence[Path]) -> None:
        for folder in (self.folder, *self.folder.parents):
            if os.path.isfile(folder):  # noqa: PTH113 (Path's raises where access is denied)
                raise InputError(f"{folder}: this is a file, and the output needs a folder. Give another.")
        for target in targets:
            if self.is_input(target):
                raise InputError(
                    f"{target}: this run reads the file, and would overwrite it. Keep it under another name, "
                    "or write to another folder."
                )
        if not self.force:
            with explained_failures(self.folder):
                self._check_nothing_is_lost(targets)

    def _check_nothing_is_lost(self, targets: Sequence[Path]) -> None:
        # The files are read after the receipt, so another run's write in between would look like an edit.
        while True:
            receipts = self._receipts()
            try:
                return self._check_against(receipts[0], targets)
            except InputError:
                if self._receipts() == receipts:
                    raise

    def _receipts(self) -> tuple[Receipt, Receipt]:
        return Receipt.read(self.receipt_path), Receipt.read(receipt_path(self.root, self.index.name))

    def _check_against(self, receipt: Receipt, targets: Sequence[Path]) -> None:
        other = self.folder / receipt.owner if receipt.owner else None
        if self.owner and other and other.is_file() and not _same_file(other, self.owner):
            raise InputError(
                f"{self.owner}: {self.folder} holds the reports of another spec of this name, "
                f"{os.path.normpath(other)}. Rename one, give each its own `output.dir`, "
                "or replace those reports with --force."
            )
        for target in targets:
            receipt.check_replaceable(target)
        if self.archive_date:
            self.check_index()

    def check_index(self) -> None:
        if not (self.force or self._has_index_of_release_1()):
            check_lone_file(self.index)

    def _has_index_of_release_1(self) -> bool:
        """That release kept no receipt for an archive's index, so it is known by its head."""
        if receipt_path(self.root, self.index.name).exists() or not self.index.is_file():
            return False
        with self.index.open("rb") as file:
            return _MARK_OF_AN_INDEX in file.read(1000)


def path_from(folder: Path, path: Path) -> str:
    """Relative, so that the two can be moved together; but on another drive, absolute."""
    path = path.parent.resolve() / path.name
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:
        return path.as_posix()


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
