"""The logo, colours, organisation and paper that brand every document."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from evalreport.errors import SpecError
from evalreport.plots.palette import Palette, palette
from evalreport.spec.model import Output
from evalreport.spec.paths import resolve
from evalreport.spec.sections.output import LANGUAGES
from evalreport.value_class import value_class


@value_class
class HouseStyle:
    colours: Palette
    organisation: str | None = None
    paper: str = "A4"
    logo: str | None = None  # a data: URL
    language: str | Path = "en"  # of the brief: one of ours, or a catalogue


def house_style(output: Output, folder: Path) -> HouseStyle:
    return HouseStyle(
        colours=palette(output.accent) if output.accent else palette(),
        organisation=output.organisation,
        paper=output.paper,
        language=output.language if output.language in LANGUAGES else resolve(output.language, folder),
        logo=_logo_url(resolve(output.logo, folder), output.logo) if output.logo else None,
    )


def _logo_url(path: Path, name: str) -> str:
    try:
        content = path.read_bytes()
        media_type = _checked_media_type(content, path.suffix.lower())
    except (OSError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "it is not a whole PNG, JPEG or SVG image"
        raise SpecError(
            f"output.logo: cannot use {name}: {cause}. Give an image's path from the spec's folder."
        ) from None
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def _checked_media_type(content: bytes, suffix: str) -> str:
    if suffix == ".svg":
        ElementTree.fromstring(content)
        return "image/svg+xml"
    from PIL import Image

    with Image.open(BytesIO(content), formats=("PNG", "JPEG")) as image:
        image.load()
        return "image/png" if image.format == "PNG" else "image/jpeg"
