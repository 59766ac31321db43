"""A PDF's pages against its attachments."""

from functools import cache
from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader, PdfWriter
from pypdf.actions import JavaScript
from pypdf.annotations import FreeText
from pypdf.generic import DecodedStreamObject, NameObject
from tests.small_study import SMALLEST, write_cases, write_study
from typer.testing import CliRunner

import evalreport
from evalreport.cli.subcommands import app
from evalreport.documents import pdf
from evalreport.documents.build import rebuild_validation_pdf
from evalreport.errors import EnvironmentFailure, InputError
from evalreport.verify import pages
from evalreport.verify.drawing import Drawing

WHITE_BOX = b"\nq 1 1 1 rg 100 500 200 40 re f Q\n"
SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20">
<text y="15" font-family="Source Sans Pro">ÆQß</text></svg>"""
SHORT = SMALLEST.replace("probability: p", "score: p, threshold: 0.5")


@pytest.fixture(scope="module", autouse=True)
def rebuild_and_read_each_pdf_once():
    built = {}

    def remembered(results, logo):
        key = (results.model_dump_json(), logo)
        return built.get(key) or built.setdefault(key, rebuild_validation_pdf(results, logo))

    @cache
    def drawing_of(content, with_fonts):
        drawing = Drawing(content, with_fonts=with_fonts)
        drawing.page = cache(drawing.page)
        return drawing

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "rebuild_validation_pdf", remembered)
        patch.setattr(pages, "Drawing", drawing_of)
        yield


def rendered(folder, more="", spec=SHORT):
    evalreport.render(write_study(folder, more, spec=spec), formats="pdf")
    return folder / "out" / "study-validation.pdf"


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    return rendered(tmp_path_factory.mktemp("plain"), spec=SMALLEST)


@pytest.fixture(scope="module", params=["logo.png", "logo.svg"])
def branded(request, tmp_path_factory):
    logo = tmp_path_factory.mktemp("branded") / request.param
    logo.write_text(SVG, encoding="utf-8") if logo.suffix == ".svg" else Image.new("RGB", (9, 3), "teal").save(logo)
    return rendered(logo.parent, f"output: {{logo: {logo.name}}}\n"), logo


def verified(report, edit=None, **options):
    path = report
    if edit:
        writer, path = PdfWriter(clone_from=report), report.with_name("edited.pdf")
        edit(writer)
        writer.write(path)
    return evalreport.verify_report(path, report.parent.parent / "cases.csv", **options)


def redraw(page, change):
    stream = DecodedStreamObject()
    stream.set_data(change(page.get_contents().get_data()))
    page.replace_contents(stream)


def cover(writer):
    redraw(writer.pages[0], lambda content: content + WHITE_BOX)


def change_a_glyph(writer):
    def change(content):
        at = content.index(b">", content.index(b"[<")) - 1
        return content[:at] + (b"1" if content[at : at + 1] != b"1" else b"2") + content[at + 1 :]

    redraw(writer.pages[1], change)


def change_a_font(writer):
    font = next(iter(writer.pages[0]["/Resources"]["/Font"].values()))
    descriptor = font["/DescendantFonts"][0]["/FontDescriptor"]
    program = next(descriptor[key] for key in descriptor if key.startswith("/FontFile"))
    program.set_data(program.get_data()[::-1])


def attach(name, content):
    def edit(writer):
        file = next(file for file in writer.attachment_list if file.name == name)
        file.pdf_object["/EF"]["/F"].set_data(content(file.content))

    return edit


def test_an_untouched_pdf_is_the_same_byte_for_byte(report):
    verification = verified(report)
    assert verification.conclusion == "VERIFIED. No difference in: data, spec, versions, figures, attachments, pages."
    assert "byte for byte" in str(verification)


def test_a_pdf_saved_again_draws_the_same(report):
    verification = verified(report, lambda writer: [page.compress_content_streams() for page in writer.pages])
    assert verification.conclusion.startswith("VERIFIED")
    assert "The file's bytes differ" in str(verification)


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (cover, "page 1: text or graphics"),
        (change_a_glyph, "page 2: text or graphics"),
        (change_a_font, "page 1: text or graphics"),
        (lambda writer: writer.add_annotation(0, FreeText(text="99%", rect=(9, 9, 99, 99))), "page 1: annotations"),
        (lambda writer: setattr(writer.pages[1].cropbox, "top", 400), "page 2: size"),
        (lambda writer: writer.add_blank_page(), "pages, and the rebuilt report has"),
        (lambda writer: writer.remove_page(1), "pages, and the rebuilt report has"),
        (lambda writer: writer.add_open_action(JavaScript("app.alert('met')")), "scripts"),
        (lambda writer: redraw(writer.pages[0], lambda _: b"q " * 11_000_000), "oversized"),
    ],
)
def test_edited_pages_fail_though_the_attachments_agree(report, edit, line):
    verification = verified(report, edit)
    assert verification.conclusion == "NOT VERIFIED. Differences in: pages."
    assert line in str(verification)


def test_an_edit_appended_to_the_file_is_seen(report):
    writer = PdfWriter(report, incremental=True)
    cover(writer)
    writer.write(report.with_name("appended.pdf"))
    assert report.with_name("appended.pdf").read_bytes().startswith(report.read_bytes())
    assert verified(report.with_name("appended.pdf")).conclusion == "NOT VERIFIED. Differences in: pages."


@pytest.mark.parametrize(
    "edit",
    [
        attach("spec.yaml", lambda _: b"data: {database: 'sqlite:///made.db', query: select 1}\nextends: ${HOME}"),
        lambda writer: writer.add_attachment("corrected.json", b"{}"),
    ],
)
def test_edited_attachments_fail_and_are_not_acted_on(report, edit):
    assert "Differences in: attachments" in verified(report, edit).conclusion


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (attach("results.json", lambda _: b" " * 80_000_000), "too large"),
        (attach("results.json", lambda content: content[:500]), "not a results file"),
        (lambda writer: writer.add_attachment("results.json", b"{}"), "more than one attachment"),
        (lambda writer: writer.root_object.pop(NameObject("/Names")), "no attachment"),
    ],
)
def test_unusable_attachments_are_refused(report, edit, cause):
    with pytest.raises(InputError, match=cause):
        verified(report, edit)


def test_pages_get_no_clean_bill_when_the_figures_differ(report, tmp_path):
    verification = evalreport.verify_report(report, write_cases(tmp_path / "other.csv", [0.5] * 10))
    assert "Pages        NOT CHECKED" in str(verification)


def test_a_logo_is_checked_only_when_its_file_is_given(branded):
    report, logo = branded
    assert verified(report, logo=logo).conclusion.startswith("VERIFIED")
    without = verified(report)
    assert without.conclusion == "PARTLY VERIFIED. Not confirmed: pages."
    assert "--logo" in str(without)


@pytest.mark.parametrize("edit", [cover, change_a_glyph])
def test_a_logo_is_no_excuse_for_an_edit(branded, edit):
    assert verified(branded[0], edit).differs


def test_own_templates_are_not_loaded_and_the_pages_not_cleared(tmp_path, monkeypatch):
    template = tmp_path / "own" / "validation.html"
    template.parent.mkdir()
    template.write_text('{% extends "base.html" %}{% block content %}All is well.{% endblock %}')
    report = rendered(tmp_path, "output: {templates: own}\n")
    assert "All is well." in PdfReader(BytesIO(report.read_bytes())).pages[0].extract_text()
    monkeypatch.chdir(tmp_path)
    verification = verified(report)
    assert verification.conclusion.endswith("Not confirmed: pages.")
    assert "own templates" in str(verification)


def test_another_versions_pages_are_not_cleared(report):
    verification = verified(
        report, attach("results.json", lambda text: text.replace(b'"weasyprint":"', b'"weasyprint":"1'))
    )
    assert verification.conclusion.endswith("Not confirmed: pages.")
    assert "made with weasyprint 1" in str(verification)


@pytest.mark.parametrize(("library", "status"), [(b"numpy", 1), (b"weasyprint", 4), (b"evalreport", 4)])
def test_a_changed_version_does_not_pass_a_covered_figure(report, library, status):
    def forge(writer):
        cover(writer)
        attach("results.json", lambda text: text.replace(library + b'":"', library + b'":"1'))(writer)

    assert not verified(report, forge).passed
    arguments = ["verify", str(report.with_name("edited.pdf")), "--data", str(report.parent.parent / "cases.csv")]
    assert CliRunner().invoke(app, arguments).exit_code == status


def test_without_pango_the_pages_are_not_cleared(report, monkeypatch):
    def fail():
        raise EnvironmentFailure("no Pango")

    monkeypatch.setattr(pages, "rebuild_validation_pdf", rebuild_validation_pdf)
    monkeypatch.setattr(pdf, "load_weasyprint", fail)
    assert verified(report).conclusion.endswith("Not confirmed: pages.")
