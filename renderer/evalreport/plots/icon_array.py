"""An icon array: up to a thousand marks, whose shapes differ so that it reads in greyscale too."""

from collections.abc import Iterator, Mapping
from math import ceil, nan, sqrt

from evalreport.plots.chart import PAGE_WIDTH, Axis, Boxes, Chart, Icon, Icons, Key, Line, Mark
from evalreport.plots.palette import Palette
from evalreport.value_class import value_class

Counts = Mapping[Icon, int]

MARKS = 1000
CLOSE_UP_MARKS = 200
CLOSE_UP_WIDTH = 120
GAP = 30
_MOST_ENLARGED = 3
_FEWEST_TO_MAGNIFY = 10  # cases to a mark


@value_class
class Grid:
    """Cells that fill downwards, a column at a time."""

    rows: int
    pitch: float
    left: float = 0
    top: float = 0

    def runs(self, first: int, count: int) -> Iterator[tuple[float, float, int]]:
        """Each unbroken run of cells, as the centre of its top cell and its length."""
        end = first + count
        while first < end:
            column, row = divmod(first, self.rows)
            length = min(end - first, self.rows - row)
            yield self.left + (column + 0.5) * self.pitch, self.top + (row + 0.5) * self.pitch, length
            first += length


@value_class
class IconArray:
    chart: Chart
    per_mark: int  # the cases that one mark of the main grid stands for
    magnified: int  # the cases in the close-up, which has one mark each


def icon_array(counts: Counts, colours: Palette, *, rows: int) -> IconArray:
    """Past a thousand cases a mark stands for several, and the kinds too rare to see get a close-up."""
    total = sum(counts.values())
    per_mark = ceil(total / MARKS)
    drawn = round(total / per_mark)
    rare = _rare(counts) if per_mark >= _FEWEST_TO_MAGNIFY else {}
    left = CLOSE_UP_WIDTH + GAP if rare else 0
    grid = _grid(drawn, rows, left)
    height = grid.rows * grid.pitch
    boxed = ceil(sum(rare.values()) / per_mark)
    common = _scaled({shape: count for shape, count in counts.items() if shape not in rare}, drawn - boxed)
    marks = _marks(common, grid, colours, first=boxed)
    if rare:
        marks += _close_up(rare, grid, boxed, colours)
    x, y = Axis(0, PAGE_WIDTH, ticks=()), Axis(height, 0, ticks=())
    chart = Chart(x, y, marks, PAGE_WIDTH, height, grid=False, large_legend=True)
    return IconArray(chart, per_mark, sum(rare.values()))


def icon_key(icon: Icon, count: str, caption: str, colours: Palette) -> Key:
    return Key(caption, _colour(icon, colours), icon, count)


def _colour(icon: Icon, colours: Palette) -> str:
    return {"disc": colours.accent, "diamond": colours.warm, "ring": colours.accent, "faint": colours.rule}[icon]


def _grid(marks: int, rows: int, left: float) -> Grid:
    """A thousand marks fill so many rows. Fewer are drawn larger, in no more room."""
    width = PAGE_WIDTH - left
    smallest = width / ceil(MARKS / rows)

    def pitch(used: int) -> float:
        return min(width / ceil(marks / used), smallest * rows / used, smallest * _MOST_ENLARGED)

    best = max(range(1, rows + 1), key=pitch)
    return Grid(best, pitch(best), left)


def _rare(counts: Counts) -> Counts:
    """The smallest kinds, as far as a close-up holds them, in their given order."""
    chosen: list[Icon] = []
    for shape in sorted(counts, key=counts.__getitem__):
        if counts[shape] and sum(counts[other] for other in (*chosen, shape)) <= CLOSE_UP_MARKS:
            chosen.append(shape)
    return {shape: count for shape, count in counts.items() if shape in chosen}


def _scaled(counts: Counts, marks: int) -> Counts:
    total = sum(counts.values())
    scaled = {shape: max(round(count * marks / total), min(count, 1)) for shape, count in counts.items()}
    scaled[max(scaled, key=scaled.__getitem__)] += marks - sum(scaled.values())
    return scaled


def _close_up(counts: Counts, grid: Grid, boxed: int, colours: Palette) -> list[Mark]:
    height, total = grid.rows * grid.pitch, sum(counts.values())
    rows = ceil(sqrt(total * height / CLOSE_UP_WIDTH))
    columns = ceil(total / rows)
    pitch = min((height - 8) / rows, (CLOSE_UP_WIDTH - 8) / columns, 16)
    inner = Grid(rows, pitch, (CLOSE_UP_WIDTH - columns * pitch) / 2, (height - rows * pitch) / 2)
    half = grid.pitch / 2
    corner = [(x - half, y - half, x + half, y - half + length * grid.pitch) for x, y, length in grid.runs(0, boxed)]
    top, right, bottom = 0.4, CLOSE_UP_WIDTH, height - 0.4
    frame = [(grid.left, top), (top, top), (top, bottom), (right, bottom), (right, top)]
    lower_ray = [(right, bottom), (grid.left, min(boxed, grid.rows) * grid.pitch)]
    x, y = zip(*frame, (nan, nan), *lower_ray, strict=True)
    return [Line(x, y, colours.muted, 0.5), Boxes(corner, colours.ink), *_marks(counts, inner, colours)]


def _marks(counts: Counts, grid: Grid, colours: Palette, first: int = 0) -> list[Mark]:
    marks: list[Mark] = []
    for icon, count in counts.items():
        marks.append(Icons(icon, list(grid.runs(first, count)), grid.pitch, _colour(icon, colours)))
        first += count
    return marks
