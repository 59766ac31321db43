"""Left to itself, pydyf serialises each object twice, and compresses each stream twice at the slowest level."""

import zlib
from typing import Any

import pydyf  # type: ignore[import-untyped]

_COMPRESSION = 5  # zlib's level


class _Serialised(pydyf.Object):  # type: ignore[misc]
    data = b""

    def __init__(self, original: Any) -> None:
        self.__dict__.update(vars(original), data=original.data)


def serialise_once(_: object, pdf: Any) -> None:
    """For WeasyPrint to call on a PDF that is complete, and not yet written."""
    add_object = pdf.add_object

    def add_compressed(item: Any) -> None:
        add_object(_compressed(item))

    pdf.objects = [
        _Serialised(item) if isinstance(item, pydyf.Dictionary) else _compressed(item) for item in pdf.objects
    ]
    pdf.add_object = add_compressed  # the stream that holds the dictionaries is made as they are written


def _compressed(item: Any) -> Any:
    if getattr(item, "compress", False):
        item.compress = False
        content = item.data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
        item.stream, item.extra["Filter"] = [zlib.compress(content, _COMPRESSION)], "/FlateDecode"
    return item
