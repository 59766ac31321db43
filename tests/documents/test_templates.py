import pytest
from PIL import Image
from tests.documents.validation.pages import text_of
from tests.documents.validation.scenarios import scenario

from evalreport.documents.build import begin_documents, check_output
from evalreport.errors import SpecError
from evalreport.plots.palette import palette
from evalreport.spec.model import Output


@pytest.fixture
def render(tmp_path):
    def with_templates(files, document="validation", **keys):
        for name, text in {"unused.txt": "", **files}.items():
            path = tmp_path / "ours" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        output = Output(templates="ours", documents=(document,), **keys)
        made = begin_documents(scenario("labels"), "x", ["html"], tmp_path, output)()
        return made[f"x-{document}.html"].decode()

    return with_templates


def test_a_file_of_the_same_name_extends_ours_and_overrides_one_block(render):
    template = """{% extends "evalreport/validation.html" %}
    {% block methods %}<p>See our manual.</p>{% endblock %}
    {% block data %}{{ super() }}<p>{{ results.rows.read | count }} in our registry.</p>{% endblock %}"""
    text = text_of(render({"validation.html": template}))
    assert "See our manual." in text
    assert "1,500 in our registry." in text
    assert "Flow of cases" in text
    assert "Glossary of the figures" not in text


def test_a_file_replaces_one_part_or_wraps_one_section(render):
    files = {
        "validation/data.html": "No diagram.",
        "validation/methods.html": "Ours first. {{ body }}",
        "house.css": "h1{top:0}",
    }
    source = render(files)
    assert text_of(source, "data") == "1 Data No diagram."
    assert "Methods Ours first. Intervals are two-sided" in text_of(source, "methods")
    assert "h1{top:0}" in source


def test_a_new_document_is_found_by_name_even_as_windows_saves_it(render):
    template = '{% extends "base.html" %}\r\n{% block content %}{{ results.rows.read }} read{% endblock %}'
    source = render({"memo.html": template.encode("utf-8-sig")}, "memo")
    assert source.lstrip().startswith("<!DOCTYPE")
    assert "1500 read" in source


@pytest.mark.parametrize(
    ("template", "message"),
    [
        ("\n{{ results.rowz }}", r"memo.html:2: .*rowz"),
        ("\n\n{% if %}", r"memo.html:3: the template cannot be read"),
        ('{% include "absent.html" %}', r"memo.html:1: there is no template named absent.html"),
        ('{% include "../spec.yaml" %}', r"memo.html:1: there is no template named"),
        ('{% extends "memo.html" %}', r'leads back to itself.*"evalreport/<file>"'),
        ("{{ 'x' | percent }}", r"memo.html:1: the template failed"),
        ("{{ results.__class__ }}", r"memo.html:1: .*unsafe"),
        ("{{ results.parse_file('other.json') }}", r"memo.html:1: .*unsafe"),
        ("{{ results.rows.excluded.clear() }}", r"memo.html:1: .*unsafe"),
        ("caf\xe9".encode("cp1252"), r"not UTF-8"),
    ],
)
def test_a_fault_in_a_template_is_the_users_error_with_its_line(render, template, message):
    with pytest.raises(SpecError, match=message):
        render({"memo.html": template}, "memo")


def test_the_logo_and_accent_brand_the_page(render, tmp_path):
    Image.new("RGB", (4, 2)).save(tmp_path / "logo.png")
    source = render({}, logo="logo.png", accent="#7a1f5c", organisation="North Trust")
    assert '<img class="logo" src="data:image/png;base64,' in source
    assert 'fill="#7a1f5c"' in source
    assert palette().accent not in source.replace(f".met {{ color: {palette().accent} }}", "")


def test_a_pale_accent_is_darkened_until_it_can_be_read():
    red, green, blue = ((channel / 255 + 0.055) / 1.055 for channel in bytes.fromhex(palette("#ffdd55").accent[1:]))
    assert 1.05 / (0.2126 * red**2.4 + 0.7152 * green**2.4 + 0.0722 * blue**2.4 + 0.05) > 4.5


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"logo": "absent.png"}, "output.logo: cannot use absent.png: No such file"),
        ({"logo": "notes.png"}, "not a whole PNG, JPEG or SVG"),
        ({"templates": "absent"}, "output.templates: there is no folder absent"),
        ({"documents": ("memo",)}, "no document named 'memo'"),
        ({"documents": ("explorer",)}, "no document named 'explorer'"),
    ],
)
def test_a_house_style_that_cannot_be_used_is_refused(tmp_path, keys, message):
    (tmp_path / "notes.png").write_text("not a picture")
    with pytest.raises(SpecError, match=message):
        check_output(Output(**keys), tmp_path)


def test_the_brief_has_no_outline_to_extend(render):
    with pytest.raises(SpecError, match=r"no template .*brief\.outline"):
        render({"brief.html": '{% extends "brief.outline" %}'}, "brief")
