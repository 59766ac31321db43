"""The built-in documents. Each module has `document(results, style)`, and is imported only when it is asked for."""

from importlib import import_module
from types import ModuleType

BUILT_IN = {
    "validation": "evalreport.documents.validation.report",
    "brief": "evalreport.documents.brief",
}


def built_in(name: str) -> ModuleType:
    return import_module(BUILT_IN[name])


def outline(name: str) -> list[str]:
    """The names of all its possible sections, in order, if its module has a registry of `SECTIONS`."""
    return list(getattr(built_in(name), "SECTIONS", ()))
