"""The pictures of a page that will be typeset."""

import re
from dataclasses import replace

from evalreport.documents.pdf import PICTURE
from evalreport.plots.drawing import TO_THE_LEFT, Drawing, Text
from evalreport.plots.layout import Picture, drawing_of
from evalreport.plots.svg import framed, kind_of, svg_of, xml_text

_NUMBER = re.compile(r"[\d.,%−]*")
_ABOVE_BASELINE = 0.855  # in ems: where the typeface puts it, in a line one em high


class Plates:
    """The page only names its pictures, so that it can be laid out while matplotlib loads and paints them."""

    def __init__(self) -> None:
        self._by_address: dict[str, tuple[Drawing, str]] = {}

    def place(self, picture: Picture) -> str:
        """With its words as HTML laid over it.

        WeasyPrint sets an SVG's text a letter at a time. That is slow, and it leaves Arabic unjoined and backwards.
        """
        drawing, kind, address = drawing_of(picture), kind_of(picture), f"{PICTURE}{len(self._by_address)}"
        numbers = [text for text in drawing.texts if _NUMBER.fullmatch(text.text)]
        words = "".join(_placed(text, drawing) for text in drawing.texts if not _NUMBER.fullmatch(text.text))
        self._by_address[address] = replace(drawing, texts=numbers), kind
        # Unlike an <img>, this is not fetched until its page is painted.
        image = f'<image href="{address}" width="{drawing.width:.5g}" height="{drawing.height:.5g}"/>'
        frame = framed(drawing, kind, image)
        return f'<div style="position:relative">{frame}{words}</div>' if words else frame

    def painted(self) -> dict[str, bytes]:
        return {address: svg_of(*picture).encode() for address, picture in self._by_address.items()}


def _placed(text: Text, drawing: Drawing) -> str:
    """In a box as wide as the drawing, whose edge or middle is at the text's own x."""
    left = 100 * (text.x / drawing.width - TO_THE_LEFT[text.align])
    top = 100 * (text.baseline - _ABOVE_BASELINE * text.size) / drawing.height
    place = f"position:absolute;left:{left:.2f}%;top:{top:.2f}%;width:100%;text-align:{text.align}"
    look = f"font-size:{text.size}pt;line-height:1;color:{text.colour}{';font-weight:600' if text.bold else ''}"
    return f'<div style="{place};white-space:nowrap;{look}">{xml_text(text.text)}</div>'
