"""The styles of a Word file. A template's own are kept, and those that it lacks are added."""

from collections.abc import Mapping
from typing import Any

from docx.oxml.ns import qn
from docx.shared import Pt

from evalreport.documents.word.ooxml import KEEP_WITH_NEXT, elements, ink, rule, shading, twips, type_size
from evalreport.plots.palette import Palette
from evalreport.value_class import value_class
from evalreport.wording import capitalised

CELL_PADDING = 4  # points, at each side
TABLE = "Plain Table 2"
_TEMPLATES_TABLE = "Table Grid"


@value_class
class Style:
    """Of a paragraph. Sizes are in points, and colours are names in the Palette."""

    size: float
    before: float = 0
    after: float = 0
    colour: str = ""
    bold: bool = False
    keep_with_next: bool = False
    outline: int | None = None
    indent: float = 0
    hanging: float = 0
    ground: str = ""
    ruled: bool = False
    built_in: bool = False


# A built-in style has the name by which Word knows it in every language.
STYLES = {
    "Normal": Style(10, after=5, built_in=True),
    "Title": Style(22, after=2, bold=True, keep_with_next=True, built_in=True),
    "Subtitle": Style(10, after=9, colour="muted", ruled=True, built_in=True),
    "heading 1": Style(14, 18, 5, bold=True, keep_with_next=True, outline=0, built_in=True),
    "heading 2": Style(11, 10, 3, bold=True, keep_with_next=True, outline=1, built_in=True),
    "heading 3": Style(10, 5, 2, bold=True, keep_with_next=True, outline=2, built_in=True),
    "TOC Heading": Style(11, 10, 3, bold=True, keep_with_next=True, built_in=True),
    "toc 1": Style(10, after=1.5, built_in=True),
    "caption": Style(8.5, 6, 4, colour="muted", built_in=True),
    "List Paragraph": Style(10, after=2, built_in=True),
    "Quote": Style(10, after=5, colour="muted", indent=14, built_in=True),
    "header": Style(8, colour="muted", built_in=True),
    "footer": Style(8, colour="muted", built_in=True),
    "Report Kind": Style(9.5, colour="accent", bold=True, keep_with_next=True),
    "Report Lead": Style(12, 3, 6),
    "Report Note": Style(8.5, after=4, colour="muted"),
    "Report Code": Style(9.5, 2, 6, ground="wash"),
    "Report Warning": Style(9.5, 2, 2, indent=14, hanging=14),
    "Report Reference": Style(8, after=1, indent=12, hanging=12),
    "Report Picture": Style(2, 3, 5),
    "Table Text": Style(9.5, 2, 2),
    "Table Dense": Style(8.5, 1.5, 1.5),
    "Table Grid Text": Style(7, 1.5, 1.5),
    "Table Heading": Style(8.5, 2, 2, colour="muted", bold=True),
    "Table End": Style(4),  # Word joins two tables that have no paragraph between them
}


def install(styles: Any, colours: Palette) -> dict[str, str]:
    """Each style's id, by name: a template in another language has other ids."""
    theirs = {(style.name_val or "").lower(): style.styleId for style in styles.style_lst}
    theirs.setdefault(TABLE.lower(), theirs.get(_TEMPLATES_TABLE.lower()))
    ids = {name: theirs.get(name.lower()) or _free_id(name, styles) for name in (*STYLES, TABLE, "Hyperlink")}
    ours = {name: _paragraph_style(name, ids, colours) for name in STYLES}
    ours |= {TABLE: _table_style(ids[TABLE], colours), "Hyperlink": _link_style(ids["Hyperlink"], colours)}
    styles.extend(elements("".join(xml for name, xml in ours.items() if not theirs.get(name.lower()))))
    return ids


def resize(styles: Any, ids: Mapping[str, str], scale: float) -> None:
    """Set the size and spacing of the body's styles, whoever defined them, so that its height can be known."""
    for name, ours in STYLES.items():
        if name not in ("header", "footer"):
            style = styles.get_by_id(ids[name])
            run, paragraph = style.get_or_add_rPr(), style.get_or_add_pPr()
            run.sz_val = Pt(round(2 * ours.size * scale) / 2)
            for complex_script in run.findall(qn("w:szCs")):
                complex_script.set(qn("w:val"), str(round(2 * ours.size * scale)))
            paragraph._remove_spacing()
            paragraph._insert_spacing(*elements(_spacing(ours, scale)))


def numbers_itself(styles: Any, style_id: str) -> bool:
    return bool(styles.get_by_id(style_id).xpath("w:pPr/w:numPr/w:numId[@w:val != '0']"))


def _free_id(name: str, styles: Any) -> str:
    candidate = "".join(map(capitalised, name.split()))
    while styles.get_by_id(candidate) is not None:
        candidate += "0"
    return candidate


def _spacing(style: Style, scale: float = 1) -> str:
    before, after = twips(style.before * scale), twips(style.after * scale)
    return f'<w:spacing w:before="{before}" w:after="{after}" w:line="240" w:lineRule="auto"/>'


def _paragraph_style(name: str, ids: Mapping[str, str], colours: Palette) -> str:
    style, normal = STYLES[name], ids["Normal"]
    kind = 'w:default="1" ' if name == "Normal" else "" if style.built_in else 'w:customStyle="1" '
    family = "" if name == "Normal" else f'<w:basedOn w:val="{normal}"/>'
    family += f'<w:next w:val="{normal}"/>' if style.keep_with_next else ""
    paragraph = (
        KEEP_WITH_NEXT if style.keep_with_next else "",
        "<w:widowControl/>",
        f"<w:pBdr>{rule('bottom', 1.5, colours.ink, gap=6)}</w:pBdr>" if style.ruled else "",
        shading(getattr(colours, style.ground, "")),
        _spacing(style),
        f'<w:ind w:left="{twips(style.indent)}" w:hanging="{twips(style.hanging)}"/><w:jc w:val="left"/>',
        "" if style.outline is None else f'<w:outlineLvl w:val="{style.outline}"/>',
    )
    run = (
        "<w:b/><w:bCs/>" if style.bold else "",
        ink(getattr(colours, style.colour)) if style.colour else "",
        type_size(style.size),
    )
    return (
        f'<w:style w:type="paragraph" {kind}w:styleId="{ids[name]}"><w:name w:val="{name}"/>{family}<w:qFormat/>'
        f"<w:pPr>{''.join(paragraph)}</w:pPr><w:rPr>{''.join(run)}</w:rPr></w:style>"
    )


def _table_style(style_id: str, colours: Palette) -> str:
    lines = rule("bottom", 0.5, colours.rule) + rule("insideH", 0.5, colours.rule)
    under_heads = f"<w:tcPr><w:tcBorders>{rule('bottom', 0.75, colours.ink)}</w:tcBorders></w:tcPr>"
    return (
        f'<w:style w:type="table" w:styleId="{style_id}"><w:name w:val="{TABLE}"/>'
        f"<w:tblPr><w:tblBorders>{lines}</w:tblBorders></w:tblPr>"
        f'<w:tblStylePr w:type="firstRow">{under_heads}</w:tblStylePr></w:style>'
    )


def _link_style(style_id: str, colours: Palette) -> str:
    return (
        f'<w:style w:type="character" w:styleId="{style_id}"><w:name w:val="Hyperlink"/>'
        f'<w:rPr>{ink(colours.accent)}<w:u w:val="single"/></w:rPr></w:style>'
    )
