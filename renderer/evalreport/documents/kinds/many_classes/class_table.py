"""A multi-class model's table of predictions against truth, in the form that its size allows."""

from collections.abc import Sequence
from math import isclose

from evalreport.documents import numbers
from evalreport.documents.tree import Block, Cell, Column, Plot, Row, Table, in_pairs
from evalreport.documents.validation.evidence import Evidence
from evalreport.plots import confusion
from evalreport.plots.palette import lighten

_MOST_NAMED_COLUMNS = 6
_MOST_IN_A_TABLE = 30
_LONGEST_NAMED_COLUMN = 30
_GRID_WIDTH = 76  # per cent of the page's width, for the numbered columns
_CHARACTER_WIDTH = 0.72  # likewise, at the grid's size of type


def has_named_columns(evidence: Evidence) -> bool:
    classes = evidence.words.classes
    return len(classes) <= _MOST_NAMED_COLUMNS and max(map(len, classes)) <= _LONGEST_NAMED_COLUMN


def class_name(evidence: Evidence, index: int, numbered: bool) -> str:
    name = evidence.words.classes[index]
    return f"{index + 1}.\N{NO-BREAK SPACE}{name}" if numbered else name


def class_tables(evidence: Evidence) -> list[Block]:
    size = len(evidence.words.classes)
    if has_named_columns(evidence):
        return [named_table(evidence, evidence.kind.terms.against_truth)]
    if size > _MOST_IN_A_TABLE:
        return [*in_pairs([_heat_map(evidence)])]
    widest = max(len(numbers.count(n)) for row in evidence.model.confusion for n in row)
    tables = -(-size // int(_GRID_WIDTH / (max(widest, 3) * _CHARACTER_WIDTH + 0.25)))
    across = -(-size // tables)
    return [_numbered_table(evidence, range(start, min(start + across, size))) for start in range(0, size, across)]


def named_table(evidence: Evidence, title: str = "") -> Table:
    classes, table = evidence.words.classes, evidence.model.confusion
    everything = range(len(classes))
    totals = _totals(table)
    rows = [
        Row([name, *_cells(evidence, index, everything, totals), numbers.count(sum(table[index]))])
        for index, name in enumerate(classes)
    ]
    rows.append(Row(["All", *map(numbers.count, totals), numbers.count(sum(totals))], "total"))
    columns = [Column("Predicted", 20), *(Column(name) for name in classes), Column("All", 11)]
    bands = [Cell(""), Cell(evidence.kind.terms.true_class, len(classes)), Cell("")]
    return Table(title, columns, rows, _caption(evidence) if title else "", "matrix", bands=bands)


def confusions(evidence: Evidence) -> list[tuple[float, int, int]]:
    """Each count off the diagonal, with its true and its predicted class: the commonest first."""
    table = evidence.model.confusion
    cells = [
        (n, true, called) for called, row in enumerate(table) for true, n in enumerate(row) if n and true != called
    ]
    return sorted(cells, key=lambda cell: (-cell[0], cell[1:]))


def commonest_errors(evidence: Evidence, how_many: int, title: str = "") -> Table | None:
    classes, totals = evidence.words.classes, _totals(evidence.model.confusion)
    errors = confusions(evidence)
    shown = errors[:how_many]
    rows = [Row([classes[true], classes[called], numbers.fraction(n, totals[true])]) for n, true, called in shown]
    if tied := sum(isclose(n, shown[-1][0]) for n, _, _ in errors[how_many:]):
        rows.append(Row([Cell(f"And {numbers.count(tied)} more, as common as the last.", 3, "small")]))
    columns = [Column(evidence.kind.terms.true_class), Column("Predicted as"), Column("Of that class", 16, "number")]
    return Table(title, columns, rows) if rows else None


def _numbered_table(evidence: Evidence, shown: range) -> Table:
    size = len(evidence.words.classes)
    totals = _totals(evidence.model.confusion)
    rows = [Row([class_name(evidence, row, True), *_cells(evidence, row, shown, totals)]) for row in range(size)]
    width = min(_GRID_WIDTH / len(shown), 8)
    columns = [Column("Predicted"), *(Column(str(index + 1), width) for index in shown)]
    terms = evidence.kind.terms
    title = terms.against_truth + (f", columns {shown[0] + 1} to {shown[-1] + 1}" if len(shown) < size else "")
    caption = f"Columns are numbered as the rows are, and an empty cell is zero. {_caption(evidence)}"
    return Table(title, columns, rows, caption, "grid", wide=True, bands=[Cell(""), Cell(terms.true_class, len(shown))])


def _cells(evidence: Evidence, row: int, columns: range, totals: Sequence[float]) -> list[Cell]:
    colours, zero = evidence.colours, "0" if has_named_columns(evidence) else ""
    cells = []
    for column in columns:
        n = evidence.model.confusion[row][column]
        colour = colours.accent if row == column else colours.warm
        shade = lighten(colour, 0.04 + 0.36 * (n / totals[column]) ** 0.7) if n else ""
        cells.append(Cell(numbers.count(n) if n else zero, role="diagonal" if row == column else "", shade=shade))
    return cells


def _heat_map(evidence: Evidence) -> Plot:
    size, terms = len(evidence.words.classes), evidence.kind.terms
    chart = confusion.heat_map(evidence.model.confusion, evidence.colours)
    alt = f"{terms.against_truth}, for {numbers.count(size)} classes."
    pooled = confusion.classes_in_a_cell(size)
    caption = (
        f"Classes are numbered as in the table of classes{f', and drawn {pooled} to a cell' if pooled > 1 else ''}. "
        "A darker cell holds more of its column, and the diagonal is where the two agree. The results file holds "
        "every count."
    )
    return Plot(terms.against_truth, caption, [chart.titled(alt, "Predicted", terms.true_class)])


def _totals(table: Sequence[Sequence[float]]) -> list[float]:
    return [sum(column) for column in zip(*table, strict=True)]


def _caption(evidence: Evidence) -> str:
    weights = " Counts are sums of sampling weights." if evidence.weighted else ""
    return f"The diagonal, in bold, is where the two agree. A darker cell holds more of its column.{weights}"
