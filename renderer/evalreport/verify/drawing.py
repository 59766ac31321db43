"""What a PDF draws, in a form that does not depend on how the file was saved."""

from hashlib import sha256
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import ContentStream, NameObject, StreamObject, TextStringObject

from evalreport.value_class import value_class

# Keys that say how an object is stored or tagged, or that lead back up its tree.
BOOKKEEPING = {"/Length", "/Filter", "/DecodeParms", "/Parent", "/P", "/Prev", "/Last"}
TAGGING = {"/MCID", "/StructParent", "/StructParents"}
NOT_SHOWN = {"/Pages", "/StructTreeRoot", "/Metadata", "/AF", "/Version", "/Names"}
RESOURCE_OF_OPERATOR = {
    b"Do": "/XObject",
    b"Tf": "/Font",
    b"gs": "/ExtGState",
    b"sh": "/Shading",
    b"BDC": "/Properties",
    **dict.fromkeys([b"cs", b"CS"], "/ColorSpace"),
    **dict.fromkeys([b"scn", b"SCN"], "/Pattern"),
}
MOST_OPERATORS_BYTES = 20_000_000


@value_class
class Page:
    operations: list[str]  # each with the fonts, images and settings that it uses
    annotations: str
    frame: str  # size, rotation and the rest


class Drawing:
    def __init__(self, pdf: bytes, *, with_fonts: bool) -> None:
        self._reader = PdfReader(BytesIO(pdf), strict=True)
        self._with_fonts = with_fonts
        self.page_count = len(self._reader.pages)
        self._digests = {
            id(page.indirect_reference.get_object()): f"page {number}"
            for number, page in enumerate(self._reader.pages)
            if page.indirect_reference
        }
        self._kept: list[Any] = []  # so that no id is used twice
        self._bytes_parsed = 0

    def page(self, index: int) -> Page:
        page = self._reader.pages[index]
        contents = page.get_contents()
        return Page(
            operations=self._operations(contents, page.get("/Resources")) if contents is not None else [],
            annotations=self._digest(page.get("/Annots", [])),
            frame=self._entries(page, without={"/Contents", "/Resources", "/Annots"}),
        )

    def behaviour(self) -> str:
        """Forms, layers, scripts and bookmarks, which can change what a reader is shown."""
        root = self._reader.root_object
        names: Any = root["/Names"] if "/Names" in root else {}  # noqa: SIM401 (get would not follow a reference)
        return self._entries(root, without=NOT_SHOWN) + self._entries(names, without={"/EmbeddedFiles"})

    def _operations(self, stream: Any, resources: Any) -> list[str]:
        self._bytes_parsed += len(stream.get_data())
        if self._bytes_parsed > MOST_OPERATORS_BYTES:
            raise ValueError("the pages are too large")
        resources = resources.get_object() if resources is not None else {}
        tables = {op: resources[key] for op, key in RESOURCE_OF_OPERATOR.items() if key in resources}
        return [
            f"{operator!r} {self._digest(_resolved(operands, tables.get(operator, {})))}"
            for operands, operator in ContentStream(stream, self._reader).operations
        ]

    def _digest(self, value: Any) -> str:
        value = value.get_object() if hasattr(value, "get_object") else value
        if isinstance(value, int | float):
            return repr(round(float(value), 5))
        if not isinstance(value, dict | list):
            return repr(value.original_bytes if isinstance(value, TextStringObject) else value)
        if id(value) not in self._digests:
            self._kept.append(value)
            self._digests[id(value)] = sha256(self._spelt_out(value).encode()).hexdigest()
        return self._digests[id(value)]

    def _spelt_out(self, value: dict[Any, Any] | list[Any]) -> str:
        if isinstance(value, list):
            return repr([self._digest(item) for item in value])
        if value.get("/Type") == "/Font" and not self._with_fonts:
            return self._digest(value.get("/BaseFont"))
        if not isinstance(value, StreamObject):
            return self._entries(value)
        if "/Resources" in value:
            return self._entries(value, without={"/Resources"}) + repr(self._operations(value, value["/Resources"]))
        return self._entries(value) + sha256(value.get_data()).hexdigest()

    def _entries(self, mapping: Any, without: set[str] | None = None) -> str:
        keys = sorted(set(mapping) - BOOKKEEPING - TAGGING - (without or set()))
        return repr([(key, self._digest(mapping[key])) for key in keys])


def _resolved(operands: Any, table: Any) -> Any:
    """A resource's name is arbitrary; what it stands for is not."""
    if not table:
        return operands
    return [table[item] if isinstance(item, NameObject) and item in table else item for item in operands]
