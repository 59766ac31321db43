"""A text file's encoding and lines."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from evalreport.data.sources.files import DataFile
from evalreport.data.workspace import Workspace
from evalreport.decoding import encoding_of
from evalreport.errors import DataError
from evalreport.settings import limit
from evalreport.value_class import value_class

BLOCK = 1 << 20
SAMPLE_BYTES = 1 << 17
ENCODING_FIX = "Save it as UTF-8, or name its encoding in data.encoding (such as cp1251 or utf-16-le)."


@value_class
class TextFile:
    path: Path
    name: str
    encoding: str  # the codec's own name
    guessed: bool  # it is not Unicode, and the spec did not name it

    @property
    def encoding_name(self) -> str:
        return re.sub(r"^CP(?=125|874|9[345])", "Windows-", self.encoding.upper())

    def lines(self) -> Iterator[str]:
        """With every kind of line end as a line feed."""
        longest = limit("line_bytes")
        try:
            with self.path.open(encoding=self.encoding) as stream:
                for number, line in enumerate(iter(lambda: stream.readline(longest + 1), ""), 1):
                    if len(line) > longest:
                        raise DataError(
                            f"{self.name}, line {number}: the line is longer than the limit of {longest:,} bytes. "
                            "Export the data with one row on each line."
                        )
                    yield line.removeprefix("\ufeff")
        except UnicodeError:
            raise self._undecodable() from None

    def as_utf8(self, workspace: Workspace, skip: int) -> Path:
        """A copy without the first lines, and with one kind of line end."""
        copy = workspace.new_file()
        try:
            with (
                self.path.open(encoding=self.encoding) as source,
                copy.open("w", encoding="utf-8", newline="") as target,
            ):
                for _ in range(skip):
                    source.readline()
                for block in iter(lambda: source.read(BLOCK), ""):
                    target.write(block.replace("\ufeff", ""))
        except UnicodeError:
            raise self._undecodable() from None
        return copy

    def _undecodable(self) -> DataError:
        line = 1
        with self.path.open(encoding=self.encoding, errors="replace") as stream:
            try:
                for block in iter(lambda: stream.read(BLOCK), ""):
                    before, found, _ = block.partition("\ufffd")
                    line += before.count("\n")
                    if found:
                        break
            except UnicodeError:  # UTF-16 with no byte-order mark
                pass
        return DataError(f"{self.name}, line {line}: the text is not valid {self.encoding_name}. {ENCODING_FIX}")


def text_file(file: DataFile, encoding: str | None) -> TextFile:
    codec = codecs.lookup(encoding or encoding_of(_first_block_beyond_ascii(file.path))).name.removesuffix("-sig")
    return TextFile(file.path, file.name, codec, guessed=encoding is None and not codec.startswith("utf"))


def _first_block_beyond_ascii(path: Path) -> bytes:
    """It ends with a whole line, so that no character is cut in two."""
    with path.open("rb") as stream:
        while block := stream.read(SAMPLE_BYTES) + stream.readline(limit("line_bytes")):
            if not block.isascii():
                return block
    return b""
