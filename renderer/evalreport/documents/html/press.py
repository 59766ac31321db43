"""A document's template, filled for the screen or for a PDF."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from evalreport.documents.house_style import HouseStyle
from evalreport.documents.html.environment import render_template
from evalreport.documents.html.pictures import Plates
from evalreport.documents.html.writer import Writer
from evalreport.documents.pdf import Page
from evalreport.documents.tree import Document
from evalreport.documents.tree.measure import first_page_type
from evalreport.documents.words import Words
from evalreport.plots.layout import Picture
from evalreport.plots.svg import svg
from evalreport.results import Results

# What a template gets from view(name): the module's `view(results, style)`, worked out once and only if asked for.
_VIEWS = {"brief": "evalreport.documents.brief", "explorer": "evalreport.documents.explorer"}


class Press:
    def __init__(
        self,
        results: Results,
        name: str,
        style: HouseStyle,
        templates: Path | None,
        tree: Callable[[str, int], Document],
    ) -> None:
        """`tree` gives a built-in document by its name and squeeze."""
        self._templates, self._tree = templates, tree
        self._context = {
            "results": results,
            "spec": results.spec,
            "name": name,
            "style": style,
            "colours": style.colours,
            "words": Words(results),
            "view": cache(lambda of: import_module(_VIEWS[of]).view(results, style)),
            "first_page_type": first_page_type,
        }

    def for_screen(self, document: str) -> str:
        return self._filled(document, "html", 0, svg)

    def for_pdf(self, document: str, squeeze: int) -> Page:
        """`squeeze` counts the times that it has not fitted its page."""
        plates = Plates()
        return Page(self._filled(document, "pdf", squeeze, plates.place), plates.painted)

    def _filled(self, document: str, format_: str, squeeze: int, drawn: Callable[[Picture], str]) -> str:
        def written(of: str = document) -> Writer:
            return Writer(self._tree(of, squeeze), format_ == "html", drawn)

        given: dict[str, Any] = {"document": document, "format": format_, "squeeze": squeeze, "written": written}
        return render_template(f"{document}.html", self._context | given, self._templates)
