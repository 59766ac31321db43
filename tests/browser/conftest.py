from functools import cache
from pathlib import Path

import polars as pl
import pytest
from playwright.sync_api import sync_playwright
from tests.browser.pages import AWKWARD, LONG

import evalreport

REPORTS = Path(__file__).parents[2] / "reports"


@pytest.fixture(scope="package")
def context_with(program):
    """Chromium's window for each set of options. A window is slow to open, so each page gets a tab in one."""
    executable = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=executable, args=["--disable-gpu", "--disable-gpu-rasterization"]
        )

        @cache
        def context(java_script_enabled=True):
            opened = chromium.new_context(offline=True, java_script_enabled=java_script_enabled)
            opened.new_page()  # the window would close with its last tab
            return opened

        yield context
        chromium.close()


@pytest.fixture
def visit(context_with):
    """Open a file. The test fails if the page asks for anything else, or logs an error."""
    pages, faults = [], []

    def open_page(path, width=1100, height=900, fragment="", permissions=(), **options):
        page, address = context_with(**options).new_page(), path.as_uri()
        pages.append(page)
        page.set_viewport_size({"width": width, "height": height})
        if permissions:
            page.context.grant_permissions(permissions)
        page.on(
            "request", lambda request: request.url.startswith((address, "data:", "blob:")) or faults.append(request.url)
        )
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(address + fragment)
        return page

    yield open_page
    for page in pages:
        page.context.clear_permissions()
        page.close()
    assert faults == []


@pytest.fixture(scope="package")
def archive(tmp_path_factory):
    """Every kind of page: the examples, and studies whose labels are long or look like formulas."""
    folder = tmp_path_factory.mktemp("pages")
    columns = {
        "y": [LONG, "b"] * 30,
        "p": [0.9, 0.6, 0.3, 0.1] * 15,
        "g": [LONG, "x", "y"] * 20,
        "label": AWKWARD * 12,
        "call": sorted(AWKWARD * 12),
    }
    pl.DataFrame(columns).write_csv(folder / "long.csv")
    specs = {
        "hospital": (f"extends: {REPORTS / 'house-style' / 'new-document.yaml'}", "validation, brief, decision"),
        "heights": (f"extends: {REPORTS / 'heights.yaml'}", "validation, brief"),
        "cancer": (f"extends: {REPORTS / 'breast-cancer.yaml'}", "validation"),
        "awkward": ("data: {path: long.csv, truth: label}\nclasses: all\nmodel: {prediction: call}", "validation"),
        "long": (
            f"title: {LONG}\ndata: {{path: long.csv, truth: y}}\npositive_class: {LONG}\nsubgroups: [g]\n"
            f"model: {{name: {LONG}, probability: p}}\nprevalence: [0.0002, 0.01, 0.1, 0.3]",
            "validation, brief",
        ),
    }
    for name, (text, documents) in specs.items():
        spec = folder / f"{name}.yaml"
        spec.write_text(
            f"{text}\nchecks: []\noutput: {{archive: true, documents: [{documents}], formats: [json, html]}}"
        )
        evalreport.render(spec, out=folder / "out", as_of="2025-07-15")
    evalreport.render(folder / "long.yaml", out=folder / "out", as_of="2025-07-16")
    return folder / "out"


@pytest.fixture(scope="package")
def page_of(archive):
    return lambda name: min(archive.rglob(f"{name}.html"))
