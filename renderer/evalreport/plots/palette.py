"""The documents' colours: one accent, one warm colour for errors and warnings, and greys."""

from evalreport.value_class import value_class

Rgb = tuple[float, float, float]

_BLUE = "#125e8a"
_LIGHTEST_TEXT = 0.14  # the luminance that keeps WCAG's contrast of 4.5 on white and on the tints


@value_class
class Palette:
    accent: str  # dark enough for text and thin lines
    soft: str  # for bands and bars
    tint: str  # for backgrounds
    warm: str = "#a84a00"
    warm_soft: str = "#eec39b"
    warm_tint: str = "#fbf0e4"
    alarm: str = "#a3201c"
    ink: str = "#1b2733"
    muted: str = "#55626f"
    grey: str = "#9da8b2"
    rule: str = "#cfd6dc"
    wash: str = "#f2f4f6"


def palette(accent: str = _BLUE) -> Palette:
    readable = _rgb(accent)
    while _luminance(readable) > _LIGHTEST_TEXT:
        readable = (readable[0] * 0.95, readable[1] * 0.95, readable[2] * 0.95)
    colour = _hex(readable)
    return Palette(accent=colour, soft=lighten(colour, 0.3), tint=lighten(colour, 0.11))


def lighten(colour: str, strength: float) -> str:
    """So much of a #rrggbb colour on white."""
    red, green, blue = (1 - strength * (1 - channel) for channel in _rgb(colour))
    return _hex((red, green, blue))


def _rgb(colour: str) -> Rgb:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red / 255, green / 255, blue / 255


def _hex(colour: Rgb) -> str:
    return "#" + bytes(round(min(max(channel, 0), 1) * 255) for channel in colour).hex()


def _luminance(colour: Rgb) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour)
    return float(sum(weight * c for weight, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True)))


VERDICT_COLOURS = {"met": palette().accent, "not_met": Palette.alarm, "inconclusive": Palette.warm}  # in any house
