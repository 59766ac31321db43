"""A night's pages, on the nightly example's synthetic feed: lactate is lost on 27 October, and South on 4 November."""

import runpy
import shutil
from pathlib import Path

import pdfplumber
import polars as pl
import pytest
import yaml
from tests.documents.validation.pages import build, text_of
from typer.testing import CliRunner

import evalreport
from evalreport.cli import terminal
from evalreport.cli.subcommands import app
from evalreport.documents import brief, summary_text
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.tree import Paragraph, Plot, plain
from evalreport.documents.tree.blocks import walk
from evalreport.documents.validation.report import document
from evalreport.plots.chart import Line
from evalreport.plots.palette import palette

EXAMPLE = Path(__file__).parents[3] / "reports" / "nightly"
STYLE = HouseStyle(palette())
QUIET, BOTH = "2025-10-22", "2025-11-07"
SOUTH = "South has sent no admissions since 4 November 2025"
CLOSED = {"check": "volume", "group": {"site": "South"}, "since": "2025-11-04", "reason": "It has closed"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    copy = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("night") / "nightly", ignore=shutil.ignore_patterns("out"))
    evalreport.render(copy / "validated.yaml", as_of="2025-07-15")
    return copy


def night(folder, day, **changes):
    (folder / "changed.yaml").write_text(yaml.safe_dump({"extends": "sepsis-watch.yaml", **changes}))
    return evalreport.evaluate(folder / "changed.yaml", as_of=day)


def first_page(results):
    return summary_text.write(document(results, STYLE))


def charts(section):
    return [chart for block in walk(section.blocks) if isinstance(block, Plot) for chart in block.charts]


def dotted(chart):
    return [set(mark.y) for mark in chart.marks if isinstance(mark, Line) and mark.dash == "dotted"]


def test_the_script_makes_the_examples_data(folder):
    runpy.run_path(folder / "feed.py", run_name="__main__")
    assert all(pl.read_csv(folder / name).equals(pl.read_csv(EXAMPLE / name)) for name in ("feed.csv", "validated.csv"))


def test_the_first_page_leads_with_each_cause_once_and_every_failure_has_one_plot(folder):
    results = night(folder, BOTH)
    page, (first, checks, figures, *_) = first_page(results), document(results, STYLE).sections
    assert all(part in page for part in ("The night of 7 November 2025", "two faults", SOUTH, "no usable lactate"))
    assert page.count("Failed:") == len(charts(first)) == 2
    assert len(charts(first) + charts(checks)) == sum(row.verdict == "not_met" for row in results.checks) > 2
    assert figures.name == "figures"
    (baseline,) = dotted(charts(first)[1])
    share = pl.read_csv(folder / "validated.csv")["lactate"].is_null().mean()
    assert all(usual == pytest.approx(share, abs=0.005) for usual in baseline)


def test_a_quiet_night_says_so_above_the_usual_page_and_the_trend_has_the_baseline(folder):
    results = night(folder, QUIET)
    sections = {section.name: section for section in document(results, STYLE).sections}
    assert plain(sections["summary"].blocks[0].text) == "No check failed."
    assert "figures" not in sections
    auroc = next(chart for chart in charts(sections["time"]) if chart.y.title == "AUROC")
    validated = evalreport.evaluate(folder / "validated.yaml").find("auroc").value
    assert dotted(auroc) == [{validated}]
    assert auroc.y.lower < validated < auroc.y.upper


def test_an_unmet_criterion_is_on_the_first_page_whatever_the_checks_found(folder):
    strict = {"acceptance": [{"metric": "auroc", "at_least": 0.95}]}
    quiet = first_page(night(folder, QUIET, **strict))
    assert quiet.index("The criterion is not met") < quiet.index("No check failed")
    assert "AUROC at least 0.95 is not met: 0.7" in first_page(night(folder, BOTH, **strict))


@pytest.mark.parametrize(
    ("checks", "conclusion"), [(["volume"], "No check failed"), (["volume", "missing"], "one fault")]
)
def test_an_accepted_change_stays_on_the_page(folder, checks, conclusion):
    page = first_page(night(folder, BOTH, accepted=[CLOSED], checks=checks))
    assert all(part in page for part in (conclusion, SOUTH, "Accepted: It has closed."))


def test_checks_that_did_not_run_are_not_said_to_have_passed(folder):
    assert "check" not in first_page(night(folder, BOTH, checks=[]))
    assert "No check had anything to compare" in first_page(night(folder, "2025-09-25", checks=["volume"]))


def test_a_fault_that_findings_share_is_said_once_and_is_no_criterion(folder):
    pl.read_csv(folder / "feed.csv").with_columns(shock="sepsis").write_csv(folder / "two.csv")
    study = {"findings": ["sepsis", "shock"], "data": {"path": "two.csv", "truth": "{finding}"}, "baseline": None}
    results = night(folder, BOTH, **study, model={"threshold": 0.1}, checks=["volume"])
    assert first_page(results).count(SOUTH) == 1
    blocks = [block for section in document(results, STYLE).sections for block in walk(section.blocks)]
    assert not any("not met" in plain(block.text) for block in blocks if isinstance(block, Paragraph))


@pytest.mark.parametrize("criteria", [{}, {"acceptance": []}])
def test_the_brief_does_not_say_that_all_is_well(folder, criteria):
    said = plain(brief.document(night(folder, BOTH, **criteria), STYLE).standfirst)
    assert "A check has found a change since 27 October 2025" in said
    assert "It met" not in said


@pytest.mark.parametrize("watched", [False, True])
def test_the_terminal_and_the_log_give_the_faults(folder, monkeypatch, watched):
    monkeypatch.setattr(terminal, "is_watched", lambda: watched)
    done = CliRunner().invoke(app, ["render", str(folder / "sepsis-watch.yaml"), "--as-of", BOTH, "--format", "json"])
    assert done.exit_code == 3
    assert all(part in " ".join(done.stdout.split()) for part in ("two faults", f"Failed check (volume): {SOUTH}"))
    opening = (folder / "out/index.html").read_text("utf-8").partition("<h2>")[0]
    assert all(part in opening for part in (SOUTH, "no usable lactate"))


def test_the_faults_fit_the_pdfs_first_page_and_it_verifies(folder, tmp_path):
    evalreport.render(folder / "sepsis-watch.yaml", out=tmp_path, as_of=BOTH, formats="pdf,docx")
    report = tmp_path / BOTH / "sepsis-watch-validation.pdf"
    with pdfplumber.open(report) as pdf:
        assert pdf.pages[0].extract_text().count("Failed:") == 2
    verification = evalreport.verify_report(report, folder / "feed.csv")
    assert verification.passed, str(verification)


def test_the_methods_describe_the_checks_that_ran(folder):
    def methods(**changes):
        return text_of(
            build(night(folder, QUIET, output={"documents": ["validation"]}, **changes), "html", folder), "methods"
        )

    text = methods(checks=["volume", "outputs"])
    assert "below 0.7 times the usual" in text
    assert "for outputs, 4.6 standard errors, a factor of 1.8 in the odds and a move of 5 points" in text
    assert "Check of version" not in text
    assert "Nightly checks" not in methods(checks=[])
