"""The layout of delimited text: its separator, its header and the width of its rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from evalreport.data.sources.formats.rows import is_empty
from evalreport.data.sources.formats.text_file import BLOCK, ENCODING_FIX, TextFile
from evalreport.data.sources.header import HEAD_ROWS, Row, has_number, header_index, no_header, positions_of
from evalreport.data.sources.raw import Wanted
from evalreport.errors import DataError
from evalreport.settings import limit
from evalreport.value_class import value_class

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "vertical bar", " ": "space"}
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])"?\s*', re.IGNORECASE)


@value_class
class Layout:
    separator: str
    headings: Row
    header_line: int
    lines_above: int  # above the first row of data
    width: int  # of most rows; a trailing separator makes it differ from the header's

    @property
    def separator_name(self) -> str:
        return SEPARATORS.get(self.separator, repr(self.separator))

    @property
    def named_width(self) -> int:
        return _named_width(self.headings)


def records(
    lines: Iterable[str], separator: str, name: str, *, skip: int = 0, strict: bool = False
) -> Iterator[tuple[int, Row]]:
    """Each row with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), limit("line_bytes")))
    reader = csv.reader(islice(lines, skip, None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = skip + 1
    try:
        for row in reader:
            yield line, row
            line = skip + reader.line_num + 1
    except csv.Error:
        raise DataError(
            f"{name}, line {line}: a quotation mark opens a value and does not close it at a separator. "
            'Close it, and write a quotation mark inside a value twice ("").'
        ) from None


def find_layout(file: TextFile, wanted: Wanted) -> Layout:
    """The header is the first line that holds the wanted columns, with whichever separator makes it so."""
    head = _head(file)
    if head and head[0].count("\0") > len(head[0]) / 4:
        raise DataError(f"{file.name} is not text in {file.encoding_name}. {ENCODING_FIX}")
    hint = _EXCEL_HINT.fullmatch(head[0]) if head else None
    readings = {
        separator: list(records(head, separator, file.name)) for separator in ([hint[1]] if hint else SEPARATORS)
    }
    layouts = [layout for separator, rows in readings.items() if (layout := _layout(separator, rows, wanted, head))]

    def rank(layout: Layout) -> tuple[int, ...]:
        """Spaces also stand inside titles and names, so they come last."""
        found = len(positions_of(layout.headings, wanted.named))
        return -found, layout.separator == " ", layout.header_line if found else 0, -layout.named_width

    if layouts:
        return min(layouts, key=rank)
    if not _layout(" ", readings.get(" ", ()), Wanted(), head):
        readings.pop(" ", None)
    advice = f" It was read as {file.encoding_name}. {ENCODING_FIX}" if file.guessed else ""
    raise no_header(([row for _, row in rows] for rows in readings.values()), wanted.names, file.name, advice)


def _head(file: TextFile) -> list[str]:
    head: list[str] = []
    size = 0
    for line in islice(file.lines(), HEAD_ROWS):
        head.append(line)
        size += len(line)
        if size > BLOCK and len(head) > 1:
            break
    return head


def _layout(separator: str, numbered: Sequence[tuple[int, Row]], wanted: Wanted, head: Sequence[str]) -> Layout | None:
    index = header_index([row for _, row in numbered], wanted)
    if index is None:
        return None
    (line, headings), below = numbered[index], numbered[index + 1 :]
    widths = Counter(len(row) for _, row in below if not is_empty(row) and len(row) >= _named_width(headings))
    width = max(widths, key=lambda width: (widths[width], width == len(headings)), default=len(headings))
    if separator == " " and not positions_of(headings, wanted.named) and not _is_a_table(headings, below):
        return None
    return Layout(separator, headings, line, below[0][0] - 1 if below else len(head), width)


def _is_a_table(headings: Row, below: Sequence[tuple[int, Row]]) -> bool:
    """Spaces also part the words of a sentence, or of a person's name in a file that has no header."""
    rows = [row for _, row in below if abs(len(row) - len(headings)) <= 1]
    return any(map(has_number, rows)) and not set("".join(headings)) & set(",;|\t")


def _named_width(headings: Row) -> int:
    return max(position for position, heading in enumerate(headings, 1) if heading.strip())
