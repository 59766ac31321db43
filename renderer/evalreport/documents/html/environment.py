"""Jinja, set up for our templates and for users' own."""

import traceback
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel

from evalreport.documents import numbers
from evalreport.documents.catalogue import BUILT_IN, outline
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.html.compiled import Compiled
from evalreport.documents.html.font_faces import font_faces
from evalreport.documents.html.inline import badge
from evalreport.documents.html.writer import markdown
from evalreport.errors import SpecError
from evalreport.plots.palette import VERDICT_COLOURS
from evalreport.stats.registry import METRICS

OURS = "evalreport"  # {% extends "evalreport/validation.html" %} reaches ours from a file of the same name
_FOLDER = Path(str(files("evalreport.templates")))
_NUMBERS = ("show", "value", "percent", "goal", "plain", "count", "fraction", "threshold", "p_value", "day", "days")


class _Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        """Jinja trusts public methods, but some of pydantic's and NumPy's read files, write them or unpickle."""
        if isinstance(obj, BaseModel) and attr in vars(BaseModel) and attr not in ("model_dump", "model_dump_json"):
            return False
        return not type(obj).__module__.startswith("numpy") and super().is_safe_attribute(obj, attr, value)


def render_template(name: str, context: dict[str, Any], templates: Path | None = None) -> str:
    """Fill a template, looking in the user's folder `templates` first."""
    environment = _users_environment(templates) if templates else _our_environment()
    try:
        return environment.get_template(name).render(context)
    except Exception as error:
        place = _place_in(templates, error) if templates else None
        if place is None:
            raise
        raise SpecError(f"{place}: {_cause(error)}") from None


def without_results(title: str, as_of: date, style: HouseStyle, format_: str) -> dict[str, Any]:
    """All that base.html asks for, on a page that reports no evaluation."""
    return {
        "style": style,
        "colours": style.colours,
        "format": format_,
        "words": SimpleNamespace(title=title, date=numbers.day(as_of)),
        "results": SimpleNamespace(provenance=SimpleNamespace(as_of=as_of)),
    }


def compile_ours(documents: Sequence[str]) -> None:
    """Ahead of their use."""
    stems = ("base", *(document for document in documents if document in BUILT_IN))
    for name in (f"{stem}.{ending}" for stem in stems for ending in ("html", "css", "outline")):
        with suppress(TemplateNotFound):
            _our_environment().get_template(name)


def _our_loader() -> BaseLoader:
    return ChoiceLoader([FileSystemLoader(_FOLDER), FunctionLoader(_outline)])


def _outline(name: str) -> str | None:
    """`validation.outline` has a block for each section in that document's registry, which `section` fills."""
    document, _, ending = name.partition(".")
    if ending != "outline" or document not in BUILT_IN or not (names := outline(document)):
        return None
    blocks = "".join(f'{{% block {name} %}}{{{{ section("{name}") }}}}{{% endblock %}}' for name in names)
    return f'{{% extends "base.html" %}}{{% block content %}}{blocks}{{% endblock %}}'


@cache
def _our_environment() -> Environment:
    ours = _our_loader()
    environment = _environment(ChoiceLoader([ours, PrefixLoader({OURS: ours})]))
    environment.bytecode_cache = Compiled(_FOLDER, Path(__file__))
    return environment


def _users_environment(templates: Path) -> Environment:
    ours = _our_loader()
    return _environment(ChoiceLoader([FileSystemLoader(templates, "utf-8-sig"), ours, PrefixLoader({OURS: ours})]))


def _environment(loader: BaseLoader) -> Environment:
    environment = _Sandbox(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    formats = {name: getattr(numbers, name) for name in _NUMBERS}
    environment.filters.update(formats, markdown=markdown)
    environment.globals.update(numbers=SimpleNamespace(**formats), metrics=METRICS, font_faces=font_faces, badge=badge)
    environment.globals.update(verdict_colours=VERDICT_COLOURS, order=outline)
    return environment


def _place_in(templates: Path, error: Exception) -> str | None:
    """The last line of a user's template that the error passed through."""
    frames = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    for filename, line in reversed(frames):
        if Path(filename).is_relative_to(templates):
            return f"{Path(filename).relative_to(templates.parent)}:{line}"
    return templates.name if isinstance(error, UnicodeDecodeError) else None


def _cause(error: Exception) -> str:
    match error:
        case TemplateNotFound():
            return f"there is no template named {error.name}."
        case TemplateSyntaxError():
            return f"the template cannot be read: {error.message}"
        case UnicodeDecodeError():
            return "a template is not UTF-8. Save it as UTF-8."
        case RecursionError():
            return f'the template leads back to itself. To extend the built-in one, name it "{OURS}/<file>".'
        case _:
            return f"the template failed: {error}"
