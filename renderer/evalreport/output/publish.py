"""Putting one run's files in place of the last run's."""

from collections.abc import Mapping
from pathlib import Path

from evalreport.output.destination import Destination
from evalreport.output.receipt import Receipt, check_lone_file, lone_file, new_receipt
from evalreport.output.staging import explained_failures, replace_files, sole_writer
from evalreport.results import Results
from evalreport.value_class import value_class


@value_class
class Published:
    written: tuple[Path, ...]
    removed: tuple[Path, ...]

    @property
    def lines(self) -> list[str]:
        removed = [f"Removed {path}, which was out of date" for path in self.removed]
        return [f"Wrote {path}" for path in self.written] + removed


def publish(
    destination: Destination, files: Mapping[str, bytes], results: Results | None, results_sha256: str
) -> Published:
    """Write `files`, and remove the spec's earlier ones that were made from other results. A protocol has none."""
    with explained_failures(destination.folder), sole_writer(destination.root):
        return _publish(destination, files, results, results_sha256)


def publish_file(path: Path, content: bytes, *, force: bool) -> None:
    """Write one file that is no spec's."""
    with explained_failures(path.parent), sole_writer(path.parent):
        if not force:
            check_lone_file(path)
        replace_files(path.parent, lone_file(path, content), ())


def _publish(
    destination: Destination, files: Mapping[str, bytes], results: Results | None, results_sha256: str
) -> Published:
    folder = destination.folder
    destination.check([folder / file for file in files])
    earlier = Receipt.read(destination.receipt_path).still_in(folder)
    others = {entry.file for entry in earlier} - files.keys()
    current = others & {entry.file for entry in earlier if entry.results_sha256 == results_sha256}
    stale = [folder / file for file in sorted(others - current) if not destination.is_input(folder / file)]

    contents = {destination.receipt_path: new_receipt(earlier, files, results_sha256, destination.owner_from_folder)}
    contents |= {folder / file: content for file, content in files.items() if file != destination.results_name}
    obsolete = []
    if results and destination.archive_date:
        from evalreport.output.archive import archive_files, refusal_path

        obsolete.append(refusal_path(destination))
        contents |= archive_files(destination, results, files.keys() | current)
    if destination.results_name in files:
        contents[folder / destination.results_name] = files[destination.results_name]

    replace_files(destination.root, contents, [*stale, *obsolete])
    shown = (path for path in contents if path.suffix not in (".written", ".summary"))
    return Published(tuple(shown), tuple(stale))
