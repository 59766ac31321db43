import re
import subprocess
from io import BytesIO
from itertools import pairwise
from xml.etree import ElementTree

import pdfplumber
import pytest
from pypdf import PdfReader
from tests.documents.validation.pages import build, pages_of, pdf_of
from tests.documents.validation.scenarios import cohort, long_label, results_of

from evalreport.documents.pdf import Page, to_pdf

MARGIN = 18 / 25.4 * 72
SET_AS_PDF = ["default", "searched", "24_classes", "100_classes", "crowded", "huge_and_rare"]


def misplaced_words(pdf, pdftotext):
    """Those outside the margins, and those that run into the next on their line."""
    layout = subprocess.run([pdftotext, "-bbox", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    misplaced = []
    for page in ElementTree.fromstring(layout).iterfind(".//{*}page"):
        width, height = float(page.get("width")), float(page.get("height"))
        words = sorted(
            (*(round(float(word.get(edge))) for edge in ("yMax", "xMin", "xMax")), word.text) for word in page
        )
        misplaced += [
            text
            for bottom, left, right, text in words
            if left < MARGIN - 1 or right > width - MARGIN + 1 or not 25 < bottom < height - 15
        ]
        misplaced += [one[3] for one, next_ in pairwise(words) if one[0] == next_[0] and one[2] > next_[1] + 1]
    return misplaced


@pytest.mark.parametrize("name", SET_AS_PDF)
def test_no_text_lies_outside_the_margins_or_over_other_text(name, program):
    assert misplaced_words(pdf_of(name), program("pdftotext")) == []


def test_that_check_finds_text_that_overflows(program):
    page = '<html lang="en"><title>Test</title><p style="margin-left:158mm">Overflowing'
    assert misplaced_words(to_pdf(Page(page)).content, program("pdftotext")) == ["Overflowing"]


@pytest.mark.parametrize("name", ["default", "searched"])
def test_no_page_is_half_empty_but_the_summary_and_the_last(name):
    with pdfplumber.open(BytesIO(pdf_of(name))) as pdf:
        for page in pdf.pages[1:-1]:
            lowest = max(letter["bottom"] for letter in page.chars if letter["bottom"] < page.height - MARGIN)
            assert lowest > 0.58 * page.height, page


@pytest.mark.parametrize("name", ["default", "searched", "huge_and_rare"])
def test_no_number_is_broken_over_two_lines(name):
    lines = [line for page in PdfReader(BytesIO(pdf_of(name))).pages for line in page.extract_text().splitlines()]
    broken = [
        (one, next_)
        for one, next_ in pairwise(lines)
        if re.search(r" to\s\S*\d$", one) and re.match(r"[\d.,]*\)", next_)
    ]
    assert broken == []


def test_no_label_is_cut_short():
    text = "".join(pages_of(pdf_of("crowded"))).replace(" ", "")
    assert all(long_label(number, number % 7 == 0).replace(" ", "") in text for number in range(200))


def _summary_ends_on_page_one(pdf):
    second = pages_of(pdf)[1]
    return re.match(r"(Contents|\d \w)", second) and "Headline figures" not in second


@pytest.mark.parametrize("name", ["default", "searched", "crowded", "huge_and_rare"])
def test_the_summary_is_one_page(name):
    assert _summary_ends_on_page_one(pdf_of(name))


@pytest.mark.parametrize("criteria", [4, 7])
def test_the_summary_is_one_page_when_it_only_just_fits(criteria):
    results = results_of(
        cohort(200, shift=1.5),
        model={"prediction": "call", "indeterminate": ["unsure"]},
        costs={"miss": 30, "false_alarm": 1},
        acceptance=[{"metric": "npv", "at_least": 0.5 + n / 20, "judge": "estimate"} for n in range(criteria)],
        output={"paper": "Letter"},
    )
    assert _summary_ends_on_page_one(build(results, "pdf"))


@pytest.mark.parametrize("name", SET_AS_PDF)
def test_contents_bookmarks_and_page_numbers_agree(name):
    reader, pages = PdfReader(BytesIO(pdf_of(name))), pages_of(pdf_of(name))
    bookmarks = [item for item in reader.outline if not isinstance(item, list) and item.title[0].isdigit()]
    assert bookmarks[-1].title.endswith("Record")
    for bookmark in bookmarks:
        page = reader.get_destination_page_number(bookmark) + 1
        assert bookmark.top > MARGIN + 50, f"{bookmark.title} is stranded at the foot of page {page}"
        assert f"{bookmark.title}{page}".replace(" ", "") in "".join(pages[:2]).replace(" ", "")
    assert all(f"Page {number} of {len(pages)}" in page for number, page in enumerate(pages, start=1))


def test_a_long_table_repeats_its_header():
    continued = [page for page in pages_of(pdf_of("crowded")) if page.count("ward:") > 5]
    assert len(continued) > 5
    assert all("Group" in page for page in continued)


def test_the_pdfs_are_valid_pdfa_3a(tmp_path, program):
    paths = [tmp_path / f"{name}.pdf" for name in ("default", "searched", "100_classes")]
    for path in paths:
        path.write_bytes(pdf_of(path.stem))
    command = [program("verapdf"), "--flavour", "3a", "--format", "text", "--verbose", *paths]
    report = subprocess.run(command, capture_output=True, text=True).stdout
    assert report.count("PASS") == len(paths), report
