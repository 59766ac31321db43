"""A picture as SVG. It has no id and no style sheet, so it stands in a page as well as in a file of its own."""

import re
from dataclasses import replace
from html import escape

from evalreport.plots.drawing import Drawing
from evalreport.plots.layout import Picture, drawing_of
from evalreport.plots.lettering import FAMILY
from evalreport.plots.strip import Strip

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(picture: Picture) -> str:
    return svg_of(drawing_of(picture), kind_of(picture))


def kind_of(picture: Picture) -> str:
    return "strip" if isinstance(picture, Strip) else "plot"


def svg_of(drawing: Drawing, kind: str = "plot") -> str:
    from evalreport.plots.paint import svg_elements

    texts = [replace(text, text=_legal(text.text)) for text in drawing.texts]
    return framed(drawing, kind, svg_elements(replace(drawing, texts=texts)))


def framed(drawing: Drawing, kind: str, elements: str) -> str:
    size = f"{drawing.width:.5g} {drawing.height:.5g}"
    font = f' font-family="{FAMILY}, Calibri, sans-serif" stroke-linejoin="round"' if kind == "plot" else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" viewBox="0 0 {size}" '
        f'role="img"{font}><title>{xml_text(drawing.alt)}</title>{elements}</svg>'
    )


def xml_text(text: str) -> str:
    """For an element or an attribute. A character that XML cannot hold becomes the replacement character."""
    return escape(_legal(text))


def _legal(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", text)
