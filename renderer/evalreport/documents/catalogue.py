"""The built-in documents. Each module has `document(results, style)`, and is imported only when it is asked for."""

from collections.abc import Collection, Sequence
from importlib import import_module
from types import ModuleType

BUILT_IN = {
    "validation": "evalreport.documents.validation.report",
    "brief": "evalreport.documents.brief",
}


def built_in(name: str) -> ModuleType:
    return import_module(BUILT_IN[name])


def files_of(name: str, documents: Sequence[str], formats: Collection[str]) -> dict[str, tuple[str, str]]:
    """Each file's document and format, by its name. Markdown is the first page of the first built-in document."""
    ours = [document for document in BUILT_IN if document in documents]
    having = {"html": documents, "pdf": documents, "docx": ours, "md": ours[:1]}
    return {
        f"{name}-{document}.{format_}": (document, format_)
        for document in documents
        for format_ in having
        if format_ in formats and document in having[format_]
    }


def outline(name: str) -> list[str]:
    """The names of all its possible sections, in order, if its module has a registry of `SECTIONS`."""
    return list(getattr(built_in(name), "SECTIONS", ()))
