import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from math import nan
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.ticker import MaxNLocator
from PIL import Image, ImageFont

from evalreport.documents.html.pictures import Plates
from evalreport.plots.chart import BARE, SHARE, Axis, Boxes, Chart, Key, Label, Line, in_grid
from evalreport.plots.layout import drawing_of
from evalreport.plots.lettering import font_path, text_width, wrapped
from evalreport.plots.paint import png_of
from evalreport.plots.svg import svg
from evalreport.plots.ticks import ticks_of

INK = "#123456"
DIAGONAL = Chart(SHARE, SHARE, [Line((0, 1), (0, 1), INK)])


def runs(chart):
    """The points of each unbroken part of the line that is drawn in INK."""
    (outline,) = (path.get("d") for path in ElementTree.fromstring(svg(chart)) if path.get("stroke") == INK)
    return [[tuple(map(float, point.split())) for point in run.split("L")] for run in outline.split("M")[1:]]


def texts(picture):
    return [element.text for element in ElementTree.fromstring(svg(picture)) if element.tag.endswith("text")]


def test_a_line_is_drawn_where_its_ticks_say():
    chart = Chart(SHARE, Axis(0, 40, "number"), [Line((0.2, 0.8), (10, 30), INK)]).titled("", "Above", "Below")
    [[(x0, y0), (x1, y1)]] = runs(chart)
    ticks = {text.text: text for text in drawing_of(chart).texts}
    assert (x0, x1) == pytest.approx((ticks["20%"].x, ticks["80%"].x), abs=0.02)
    assert (y0, y1) == pytest.approx([ticks[label].baseline - 2.64 for label in ("10", "30")], abs=0.02)
    assert y0 > y1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (Line((0, 0.2, 0.4, 0.6, 1), (0, 0, nan, 1, 1), INK), [[(0, 100), (20, 100)], [(60, 0), (100, 0)]]),
        (Line((0, 0.5), (1, 0.5), INK, steps=True), [[(0, 0), (0, 50), (50, 50)]]),
        (
            Line((0, 0.4, 0.6, 1), (1, -1, -1, 1), INK, clipped=True),
            [[(0, 0), (20, 100)], [(80, 100), (100, 0)]],
        ),
    ],
)
def test_gaps_steps_and_clipping(line, expected):
    assert runs(Chart(BARE, BARE, [line], 100, 100)) == expected


def test_a_chart_leaves_the_page_whole():
    chart = DIAGONAL.titled("A diagonal", "Found", "Flagged", [Key("The model", INK), Key("missed", INK, "box", "12")])
    assert {"Found", "Flagged", "The model", "12", "missed", "40%"} <= set(texts(chart))
    assert "<title>A diagonal</title>" in svg(chart)
    assert not re.search(r"\bid=|style", svg(chart))


def test_users_text_stays_text():
    text = '$5 <b>&"</svg>'
    chart = Chart(BARE, BARE, [Label(0, 0, text, INK)]).titled(text, text, "bell\x07", [Key(text, INK)])
    assert texts(chart) == [text, text, "bell\ufffd", text]
    assert "<b>" not in Plates().place(chart)


def test_words_are_shaped_as_html_in_a_pdf():
    plates = Plates()
    words = plates.place(DIAGONAL.titled("", "مرحبا"))
    [picture] = map(bytes.decode, plates.painted().values())
    assert ">40%<" in picture
    assert "مرحبا" in words
    assert "مرحبا" not in picture


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.text("iW 恶😀م-", max_size=120))
def test_no_label_is_cut_or_leaves_the_picture(label):
    assert "".join(wrapped(label, 200, 8)).replace(" ", "") == label.replace(" ", "")
    drawing = drawing_of(DIAGONAL.titled("", label, label, [Key(label, INK), Key(label, INK, "box", "1,000")]))
    for text in drawing.texts:
        width = text_width(text.text, text.size, bold=text.bold)
        left = text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
        assert -0.01 <= left <= left + width <= drawing.width + 0.01
        assert 0 < text.baseline < drawing.height


def test_an_endless_label_is_ended():
    lines = wrapped("word " * 10_000, 100, 8)
    assert (len(lines), lines[-1][-1]) == (12, "…")


def test_widths_agree_with_freetype():
    text = "Positives found (sensitivity) 83.3%"
    assert text_width(text, 1000) == pytest.approx(ImageFont.truetype(font_path("Regular"), 1000).getlength(text), 0.01)


def test_the_plots_of_a_row_are_level():
    [row] = in_grid([DIAGONAL.titled("", "Short"), DIAGONAL.titled("", "A long title " * 9)], 2)
    assert runs(row[0]) == runs(row[1])


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (SHARE, "0% 20% 40% 60% 80% 100%"),
        (Axis(-0.013, 0.021, "number"), "−0.01 0.00 0.01 0.02"),
        (Axis(0, 2.16, "count"), "0 1 2"),
        (Axis(0.9991, 0.9999), "99.92% 99.94% 99.96% 99.98%"),
        (Axis(0, 4100, "count"), "0 1,000 2,000 3,000 4,000"),
    ],
)
def test_ticks_are_round_and_distinct(axis, labels):
    assert [label for _, label in ticks_of(axis, 6)] == labels.split()


@given(st.floats(-1e4, 1e4), st.integers(-70, 90), st.integers(5, 9))
def test_ticks_are_where_matplotlib_would_put_them(lower, power, most):
    span = 0.77 * 1.1**power  # never a whole number of steps, where rounding could go either way
    upper, slack = lower + span, span * 1e-3
    ours = [at for at, _ in ticks_of(Axis(lower, upper, "number"), most)]
    theirs = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(lower, upper)
    assert len(ours) > 1
    assert all(lower - slack <= at <= upper + slack and abs(theirs - at).min() < slack for at in ours)


def test_a_png_has_the_line_and_the_words():
    drawing = drawing_of(DIAGONAL.titled("", "Title"))
    image = Image.open(BytesIO(png_of(drawing))).convert("RGBA")
    [[(x0, y0), (x1, y1)]] = runs(DIAGONAL.titled("", "Title"))
    scale = image.width / drawing.width
    assert image.getpixel((scale * (x0 + x1) / 2, scale * (y0 + y1) / 2)) == (0x12, 0x34, 0x56, 255)
    assert image.crop((0, 0, scale * 20, scale * 9)).getbbox()


def test_threads_draw_the_same_bytes():
    def both(number):
        chart = DIAGONAL.titled("", f"Title {number % 2}")
        return svg(chart), png_of(drawing_of(chart))

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(both, range(8))) == [both(0), both(1)] * 4


def test_a_users_matplotlib_settings_change_nothing():
    chart = DIAGONAL.titled("", "$x$", legend=[Key("A key", INK, "dashed")])
    theirs = {"svg.fonttype": "path", "font.style": "italic", "text.hinting": "none", "path.snap": False}
    with matplotlib.rc_context({**theirs, "text.usetex": True, "axes.autolimit_mode": "round_numbers"}):
        drawn = svg(chart), png_of(drawing_of(chart))
    assert drawn == (svg(chart), png_of(drawing_of(chart)))


def test_arabic_is_joined_in_a_png():
    def ink_width(word):
        left, _, right, _ = Image.open(BytesIO(png_of(drawing_of(Chart(BARE, BARE, []).titled("", word))))).getbbox()
        return right - left

    assert ink_width("ببببب") < 0.7 * ink_width("\u200c".join("ببببب"))


def test_boxes_that_touch_at_one_height_are_drawn_as_one():
    corners = [(0, 0, 0.25, 0.5), (0.25, 0, 0.5, 0.5), (0.75, 0, 1, 0.5), (0.75, 0.5, 1, 1)]
    apart, joined = (
        drawing_of(Chart(BARE, BARE, [Boxes(boxes, INK)], grid=False)).shapes
        for boxes in (corners, [(0, 0, 0.5, 0.5), *corners[2:]])
    )
    assert apart == joined
    assert [len(shape.runs) for shape in apart if shape.colour == INK] == [3]
