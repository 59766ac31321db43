"""A Table as HTML."""

from collections.abc import Callable, Sequence

from evalreport.documents.html.inline import Addresses, attributes, classes, inline
from evalreport.documents.tree import Cell, Column, Row, Table, cell_of
from evalreport.documents.tree.measure import fitted_columns, precedes_text
from evalreport.plots.strip import Strip

_MOST_ROWS_UNSPLIT = {"forest": 9}

Content = Callable[[Cell], str]


def table_element(table: Table, address: Addresses, drawn: Callable[[Strip], str], share_of_page: float) -> str:
    def content(cell: Cell) -> str:
        return drawn(cell.text) if isinstance(cell.text, Strip) else inline(cell.text, address)

    columns = fitted_columns(table, share_of_page)
    styles = [classes(column.role, precedes_text(table, at) and "before-text") for at, column in enumerate(columns)]
    last = len(table.rows) - 1
    held = (0, 1, last - 2, last - 1)  # to the next row, so that no page gets only a row or two
    rows = (
        _row(row, styles, at < last and (at in held or _is_a_heading(row)), content)
        for at, row in enumerate(table.rows)
    )
    short = len(table.rows) <= _MOST_ROWS_UNSPLIT.get(table.role, 7)
    style = classes(table.role, table.dense and "dense", table.wide and "wide", short and "short")
    head = _head(table, columns, styles, content) if any(column.head for column in columns) else ""
    return "\n".join([f"<table{attributes(class_=style)}>{head}<tbody>", *rows, "</tbody></table>"])


def _is_a_heading(row: Row) -> bool:
    return len(row.cells) == 1 and cell_of(row.cells[0]).span > 1


def _head(table: Table, columns: Sequence[Column], styles: Sequence[str], content: Content) -> str:
    heads = "".join(_heading(column, style, content) for column, style in zip(columns, styles, strict=True))
    if not table.bands:
        return f"<thead><tr>{heads}</tr></thead>"
    widths = "".join(f"<col{attributes(style=_width(column))}>" for column in columns)
    bands = "".join(
        f'<th colspan="{band.span}">{content(band)}</th>' if band.text else "<td></td>" for band in table.bands
    )
    return f'<colgroup>{widths}</colgroup><thead><tr class="bands">{bands}</tr><tr>{heads}</tr></thead>'


def _heading(column: Column, style: str, content: Content) -> str:
    """A scale's ends are drawn by the style sheet, so that copying the table does not make a heading of them."""
    tag = "th" if column.head else "td"
    ends = "".join(f"<span{attributes(data_end=end)}></span>" for end in column.scale or ())
    opening = attributes(class_=classes(style, ends and "scale"), style=_width(column))
    return f"<{tag}{opening}>{content(Cell(column.head))}{ends}</{tag}>"


def _width(column: Column) -> str:
    return f"width:{column.width:.2f}%" if column.width else ""


def _row(row: Row, styles: Sequence[str], held: bool, content: Content) -> str:
    cells, at = [], 0
    for cell in map(cell_of, row.cells):
        tag = "th" if at == 0 and cell.text else "td"
        opening = attributes(
            scope=tag == "th" and "row",
            class_=cell.role or (cell.span == 1 and styles[at]),
            colspan=cell.span > 1 and cell.span,
            style=cell.shade and f"background:{cell.shade}",
        )
        cells.append(f"<{tag}{opening}>{content(cell)}</{tag}>")
        at += cell.span
    return f"<tr{attributes(id=row.anchor, class_=classes(row.role, held and 'held'))}>{''.join(cells)}</tr>"
