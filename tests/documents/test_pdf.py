import json
import logging
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pdfplumber
import pytest
import yaml
from pypdf import PdfReader
from tests.documents.validation.pages import build, pages_of, pdf_of
from tests.documents.validation.scenarios import TEN, results_of, scenario

from evalreport.documents.build import rebuild_validation_pdf
from evalreport.documents.html.font_faces import font_faces
from evalreport.documents.html.pictures import Plates
from evalreport.documents.pdf import Page, to_pdf
from evalreport.plots.chart import SHARE, Chart, Line
from evalreport.results_file import from_json, to_json
from evalreport.spec.model import Spec

# Stands in for a machine with no Pango, where importing WeasyPrint raises OSError.
WITHOUT_PANGO = """
import sys

class NoPango:
    def find_spec(self, name, *_):
        if name == "weasyprint":
            raise OSError("cannot load library 'libpango-1.0-0'")

sys.meta_path.insert(0, NoPango())
"""
BUILD = """
import sys
from pathlib import Path
from evalreport.documents.build import begin_documents
from evalreport.results_file import from_json

results = from_json(sys.stdin.buffer.read().decode(), "results")
(content,) = begin_documents(results, "other", [sys.argv[1]], Path(), results.spec.output)().values()
sys.stdout.buffer.write(content)
"""


def in_another_process(script, name, format_, **options):
    results = to_json(scenario(name)).encode()
    return subprocess.run([sys.executable, "-c", script, format_], input=results, capture_output=True, **options)


def page(body):
    style = f'{font_faces(embedded=False)} body {{ font-family: "Source Sans Pro" }}'
    return Page(f'<html lang="en"><title>Test</title><style>{style}</style>{body}')


def test_the_spec_and_results_are_attached_and_rebuild_the_same_pdf():
    attached = {name: files[0].decode() for name, files in PdfReader(BytesIO(pdf_of("searched"))).attachments.items()}
    assert json.loads(attached["results.json"]) == json.loads(to_json(scenario("searched")))
    assert Spec.model_validate(yaml.safe_load(attached["spec.yaml"])) == scenario("searched").spec
    assert rebuild_validation_pdf(from_json(attached["results.json"], "results.json")) == pdf_of("searched")


def test_another_process_with_other_settings_writes_the_same_bytes(tmp_path):
    (tmp_path / "matplotlibrc").write_text(
        "lines.linewidth: 9\nfont.size: 30\naxes.grid.axis: x\npath.sketch: 1, 9, 2\n"
    )
    settings = os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo"}
    assert in_another_process(BUILD, "default", "pdf", cwd=tmp_path, env=settings).stdout == pdf_of("default")


def test_html_needs_no_pango_and_a_pdf_says_what_to_install():
    assert b"</html>" in in_another_process(WITHOUT_PANGO + BUILD, "labels", "html").stdout
    failure = in_another_process(WITHOUT_PANGO + BUILD, "labels", "pdf").stderr.decode()
    assert "EnvironmentFailure: PDF output needs the Pango library" in failure


def test_users_text_stays_text_in_the_pdf_and_its_metadata():
    title = '<b>R&D</b> "Łódź" Ωμέγα Москва (x) \\'
    pdf = build(
        results_of({**TEN, "call": TEN["y"][::-1]}, positive_class=1, title=title, model={"prediction": "call"}), "pdf"
    )
    reader = PdfReader(BytesIO(pdf))
    assert title in pages_of(pdf)[0]
    assert reader.metadata.title == title
    assert list(reader.xmp_metadata.dc_title.values()) == [title]
    fonts = reader.pages[0]["/Resources"]["/Font"].values()
    assert all("Source-Sans-Pro" in font.get_object()["/BaseFont"] for font in fonts)


def test_a_character_that_no_font_has_is_reported_and_spelt_out(caplog):
    pdf = to_pdf(page("<p>Ward \U0004fff0 B</p>"))
    assert pages_of(pdf.content) == ["Ward [U+4FFF0] B"]
    assert [record.getMessage()[:29] for record in caplog.records] == ["No installed font has U+4FFF0"]


@pytest.mark.parametrize("markup", ['<link rel="attachment" href="{}">', '<link rel="stylesheet" href="{}">'])
def test_a_page_cannot_read_a_file(tmp_path, caplog, markup):
    private = tmp_path / "private.css"
    private.write_text('p::after { content: "private" }')
    pdf = to_pdf(page(markup.format(private.as_uri()) + "<p>Public</p>")).content
    assert pages_of(pdf) == ["Public"]
    assert not PdfReader(BytesIO(pdf)).attachments
    assert "disallowed protocol" in caplog.text


def test_weasyprints_complaints_reach_the_log(caplog):
    to_pdf(page('<p style="colour: red">Text</p>'))
    assert "colour: red" in caplog.text


def test_threads_keep_their_own_complaints_and_leave_the_host_alone(caplog):
    pages = [page(f"<p>Ward {letter}</p>") for letter in ("\U0004fff0", "B", "\U0004fff1", "D")]
    stdout, logger = sys.stdout, logging.getLogger("weasyprint")
    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(to_pdf, pages))
    assert [pages_of(pdf.content)[0] for pdf in made] == ["Ward [U+4FFF0]", "Ward B", "Ward [U+4FFF1]", "Ward D"]
    assert len(caplog.records) == 2
    assert (sys.stdout, logger.propagate, logger.filters) == (stdout, True, [])


def test_the_lack_of_harfbuzzs_subsetter_is_mentioned_once(caplog, monkeypatch):
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    for _ in range(2):
        to_pdf(page("<p>Plain, <b>bold</b> and <i>italic</i></p>"))
    assert len([record for record in caplog.records if record.name == "evalreport"]) == 1
    assert "libharfbuzz-subset0" in caplog.text


def test_a_first_page_that_runs_over_is_set_again_in_smaller_type(tmp_path):
    def type_size(gap):
        (tmp_path / gap).mkdir()
        (tmp_path / gap / "house.css").write_text(f".masthead {{ padding-top: {gap} }}")
        pdf = build(results_of(TEN, positive_class=1, output={"templates": gap}), "pdf", tmp_path)
        assert "Few cases" in pages_of(pdf)[0]
        with pdfplumber.open(BytesIO(pdf)) as opened:
            return opened.pages[0].search("Few cases")[0]["chars"][0]["size"]

    assert type_size("115mm") < type_size("0mm")


@pytest.mark.parametrize("format_", ["docx", "md"])
def test_word_and_markdown_need_no_pango(format_):
    assert in_another_process(WITHOUT_PANGO + BUILD, "labels", format_, check=True).stdout


def test_a_picture_that_the_page_only_names_is_drawn_in_its_place():
    plates, line = Plates(), Line([0, 1], [0, 1], "#ff0000")
    named = page(f'<div style="width:300pt">{plates.place(Chart(SHARE, SHARE, [line]))}</div>')
    with pdfplumber.open(BytesIO(to_pdf(Page(named.html, plates.painted)).content)) as pdf:
        [sheet] = pdf.pages
        [drawn] = [shape for shape in sheet.lines if shape["stroking_color"] == (1, 0, 0)]
        assert 200 < drawn["width"] < 300
        assert sheet.extract_text().count("100%") == 2


def test_a_pdf_holds_the_same_objects_as_one_that_pydyf_writes_unaided(monkeypatch):
    def objects():
        page = Page('<html lang="en"><title>T</title><h1 id="a">Heading</h1><table><td><a href="#a">Cell</a></table>')
        reader = PdfReader(BytesIO(to_pdf(page).content), strict=True)
        found = (reader.get_object(number) for number in range(1, reader.trailer["/Size"] - 2))  # less the two indexes
        return [item.get_data() if hasattr(item, "get_data") else re.sub(r", \d+\)", ")", repr(item)) for item in found]

    ours = objects()
    monkeypatch.setattr("evalreport.documents.pdf_finisher.serialise_once", None)
    assert len(ours) > 15
    assert ours == objects()
