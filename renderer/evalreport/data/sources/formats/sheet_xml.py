"""What calamine does not tell of a workbook, or does not survive, from the XML itself."""

import hashlib
import re
import shutil
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, fromstring, iterparse
from xml.sax.saxutils import escape
from zipfile import ZipFile, is_zipfile

from evalreport.data.workspace import Workspace
from evalreport.value_class import value_class

Corner = tuple[int, int]  # a row and a column, from 0
LONGEST_SHARED_TEXT = 500
BLOCK = 1 << 20
_STRINGS, _STYLES = "xl/sharedstrings.xml", "xl/styles.xml"
_DURATION = re.compile(rb'(?i)(?<=formatCode=")[^"]*\[(h+|m+|s+)\][^"]*|(?<=numFmtId=")46(?=")')
_FORMULA = re.compile(rb"<(\w+:)?f[ >/]")


@value_class
class SheetFacts:
    uncalculated: Sequence[Corner] = ()  # formulas that have no result
    merged: Sequence[tuple[Corner, Corner]] = ()  # calamine gives those of Excel's formats


def safe_to_load(workspace: Workspace, path: Path) -> Path:
    """The workbook, or a copy with long shared texts shortened and durations as plain numbers.

    calamine copies a shared text into every cell that has it, and panics at a huge duration.
    """
    if not is_zipfile(path):
        return path
    with ZipFile(path) as book:
        parts, changed = {name.lower(): name for name in book.namelist()}, {}
        if _STYLES in parts and _DURATION.search(styles := book.read(parts[_STYLES])):
            changed[parts[_STYLES]] = _DURATION.sub(b"0", styles)
        if _STRINGS in parts and any(len(text) > LONGEST_SHARED_TEXT for text in _shared_texts(book, parts[_STRINGS])):
            items = (
                f'<si><t xml:space="preserve">{_shortened(t)}</t></si>' for t in _shared_texts(book, parts[_STRINGS])
            )
            changed[parts[_STRINGS]] = f"<sst>{''.join(items)}</sst>".encode()
        if not changed:
            return path
        with ZipFile(copy_path := workspace.new_file(), "w") as copy:
            for name in parts.values():
                with book.open(name) as source, copy.open(name, "w", force_zip64=True) as target:
                    shutil.copyfileobj(BytesIO(changed[name]) if name in changed else source, target)
    return copy_path


def is_open_document(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as book:
        return "content.xml" in book.namelist()


def sheet_facts(path: Path, title: str) -> SheetFacts:
    if not is_zipfile(path):
        return SheetFacts()
    with ZipFile(path) as book:
        if is_open_document(path):
            return _open_document_facts(book, title)
        return SheetFacts(_uncalculated(book, title) if "xl/workbook.xml" in book.namelist() else [])


def _shared_texts(book: ZipFile, part: str) -> Iterator[str]:
    for item in _elements(book, part, "si"):
        yield "".join(text.text or "" for text in (*item.findall("{*}t"), *item.findall("{*}r/{*}t")))


def _shortened(text: str) -> str:
    """Texts that differ still do."""
    if len(text) > LONGEST_SHARED_TEXT:
        text = f"{text[:100]}… {hashlib.sha256(text.encode()).hexdigest()[:16]}"
    return escape(text)


def _uncalculated(book: ZipFile, title: str) -> list[Corner]:
    """A program that cannot calculate stores no result; or 0 for each, and asks for a calculation on opening."""
    workbook = fromstring(book.read("xl/workbook.xml"))
    [link] = (_attributes(sheet)["id"] for sheet in workbook.iterfind(".//{*}sheet") if sheet.get("name") == title)
    [target] = (
        to.attrib["Target"] for to in fromstring(book.read("xl/_rels/workbook.xml.rels")) if to.get("Id") == link
    )
    part = target[1:] if target.startswith("/") else f"xl/{target}"
    with book.open(part) as stream:
        if not _has_formula(stream):
            return []
    stale = any(asks.get("fullCalcOnLoad") in ("1", "true") for asks in workbook.iterfind("{*}calcPr"))
    empty, zeros, calculated, row = [], [], set(), -1
    for element in _elements(book, part, "row"):
        row, column = int(element.get("r", row + 2)) - 1, -1
        for cell in element:
            column = _column_index(cell.get("r", "")) if cell.get("r") else column + 1
            if cell.find("{*}f") is None:
                continue
            result = cell.findtext("{*}v") or cell.findtext("{*}is/{*}t")
            if not result and cell.get("t") not in ("str", "inlineStr"):
                empty.append((row, column))
            elif stale and result in (None, "0"):
                zeros.append((row, column))
            else:
                calculated.add(column)
    return sorted(empty + [(row, column) for row, column in zeros if column not in calculated])


def _open_document_facts(book: ZipFile, title: str) -> SheetFacts:
    uncalculated: list[Corner] = []
    merged: list[tuple[Corner, Corner]] = []
    row = 0
    for element in _elements(book, "content.xml", "table-row", "table"):
        if element.tag.endswith("}table"):
            if _attributes(element).get("name") == title:
                break
            uncalculated, merged, row = [], [], 0
            continue
        column = 0
        for content in element:
            cell = _attributes(content)
            if "formula" in cell and "value-type" not in cell and not len(content):
                uncalculated.append((row, column))
            if "number-rows-spanned" in cell:
                merged.append(((row, column), (row + int(cell["number-rows-spanned"]) - 1, column)))
            column += int(cell.get("number-columns-repeated", 1))
        row += int(_attributes(element).get("number-rows-repeated", 1))
    return SheetFacts(uncalculated, merged)


def _elements(book: ZipFile, part: str, *tags: str) -> Iterator[Element]:
    """Each is emptied once it has been seen, so that memory does not grow with the sheet."""
    with book.open(part) as stream:
        for _, element in iterparse(stream):
            if element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _has_formula(stream: IO[bytes]) -> bool:
    block = b""
    while more := stream.read(BLOCK):
        if _FORMULA.search(block := block[-20:] + more):
            return True
    return False


def _column_index(reference: str) -> int:
    """0 for A7, and 26 for AA7."""
    letters = reference.rstrip("0123456789").upper()
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
