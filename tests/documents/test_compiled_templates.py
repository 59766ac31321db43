import os
import sys

import pytest
from jinja2 import Environment, FileSystemLoader

from evalreport.documents.html.compiled import Compiled


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (tmp_path / "page.html").write_text("{{ '<' }}")
    (tmp_path / "settings.py").touch()
    return tmp_path


def rendered(folder, **settings):
    cache = Compiled(folder, folder / "settings.py")
    return (
        Environment(loader=FileSystemLoader(folder), bytecode_cache=cache, **settings)
        .get_template("page.html")
        .render()
    )


def test_a_kept_template_is_used_until_it_or_the_settings_change(folder):
    assert rendered(folder) == "<"
    assert rendered(folder, autoescape=True) == "<"
    os.utime(folder / "settings.py", (0, 0))
    assert rendered(folder, autoescape=True) == "&lt;"
    (folder / "page.html").write_text("new")
    assert rendered(folder) == "new"


def test_a_folder_that_takes_no_file_does_no_harm(folder):
    (folder / "__pycache__").touch()
    assert rendered(folder) == "<"


def test_nothing_is_kept_where_python_keeps_nothing(folder, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    rendered(folder)
    assert not list(folder.glob("__pycache__/*"))
