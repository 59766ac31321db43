import re
import subprocess
import sys
from datetime import date, timedelta
from math import nan

import pytest
from tests.documents.brief_cases import counted

import evalreport
from evalreport.documents.archive_index import archive_index
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.index.nights import Headline, Refusal, Run, run_of
from evalreport.documents.index.page import document
from evalreport.documents.reasons import Reason
from evalreport.documents.tree import Plot, Table, plain
from evalreport.plots.chart import Line
from evalreport.plots.palette import palette


def run(day, value, name="watch", **fields):
    usual = {"title": name, "verdict": None, "analysed": 10, "files": (f"{name}.json",)}
    figures = {"AUROC": Headline(metric="auroc", value=value, goals=(0.8,))}
    return Run(name=name, as_of=date(2025, 1, 1) + timedelta(day), figures=figures, **usual | fields)


def test_a_run_holds_the_verdict_and_the_watched_figure_first():
    acceptance = [{"metric": "specificity", "at_least": 0.9}, {"metric": "sensitivity", "at_least": 0.5}]
    results = evalreport.evaluate(*counted(146, 39, 243, 572, acceptance=acceptance), as_of="2025-03-04")
    summary = run_of(results, name="watch", files=["watch.json"])
    assert (summary.as_of, summary.verdict, summary.analysed) == (date(2025, 3, 4), "not_met", 1000)
    assert [each.text for each in summary.why] == ["Specificity at least 90% is not met: 70.2% (67.0 to 73.2)."]
    first = next(iter(summary.figures.values()))
    assert (first.value, first.goals) == (572 / 815, (0.9,))
    assert Run.model_validate_json(summary.model_dump_json()) == summary


def test_runs_are_listed_by_spec_and_newest_first_whatever_order_they_come_in():
    runs = [run(0, 0.9, "b"), run(2, 0.7, "a", verdict="not_met"), run(1, 0.9, "a", verdict="met")]
    page = archive_index(runs).decode()
    assert re.findall(r'href="./(2025[^"]*)"', page)[2:] == [
        "2025-01-03/a.json",
        "2025-01-02/a.json",
        "2025-01-01/b.json",
    ]
    assert archive_index(reversed(runs)).decode() == page


def failed(day, *causes, name="watch"):
    reasons = [Reason(about=(cause,), verdict="not_met", text=f"{cause} on day {day}.") for cause in causes]
    return run(day, 0.9, name, verdict="not_met", reasons=reasons)


def refused(day):
    return Refusal(name="watch", as_of=date(2025, 1, 1) + timedelta(day), note="No rows.")


def rows(nights, role):
    blocks = (block for section in document(nights, HouseStyle(palette())).sections for block in section.blocks)
    table = next(block for block in blocks if isinstance(block, Table) and block.role == role)
    return [[plain(cell) for cell in row.cells] for row in table.rows]


def test_it_opens_with_each_models_status_since_when_and_why_the_gravest_first():
    nights = [
        run(0, 0.9, "a", verdict="met"),
        failed(0, "x"),
        run(1, 0.9, verdict="met"),
        failed(2, "x"),
        failed(3, "y"),
    ]
    assert rows(nights, "standing") == [
        ["watch", "Not met since 3 January 2025", "y on day 3.", "4 January 2025"],
        ["a", "Met since 1 January 2025", "", "1 January 2025 3 days before the newest"],
    ]


def test_a_refusal_hides_no_failure_and_ends_none():
    nights = [failed(0, "x"), failed(1, "x", "y"), refused(2), refused(3)]
    ((_, status, why, _),) = rows(nights, "standing")
    assert status == "Refused since 3 January 2025"
    assert all(part in why for part in ("No rows.", "2 January 2025: Not met", "y on day 1."))
    assert rows([*nights, failed(4, "x"), run(5, 0.9, verdict="met"), failed(6, "x")], "spells") == [
        ["7 January 2025 1 night", "x on day 6."],
        ["1 to 5 January 2025 3 nights", "x on day 4."],
        ["3 to 4 January 2025 2 refused nights", "No rows."],
        ["2 January 2025 1 night", "y on day 1."],
    ]


def test_each_night_keeps_its_reasons_and_so_does_one_of_the_first_release():
    old = run(0, 0.9, verdict="not_met", unmet=["AUROC at least 0.95"])
    said = [why for _, _, why, _ in rows([old, failed(1, "x"), run(2, 0.9, verdict="met")], "runs")]
    assert [why.partition("10 analysed")[0] for why in said] == ["", "x on day 1. ", "AUROC at least 0.95 "]


def test_each_finding_has_its_reasons_and_its_first_figure():
    spec = {
        "findings": ["a", "b"],
        "data": {"truth": "{finding}"},
        "positive_class": 1,
        "model": {"probability": "p", "threshold": 0.5},
        "acceptance": [{"metric": "sensitivity", "at_least": 0.5}],
    }
    table = {"a": [0, 1] * 20, "b": [1, 0] * 20, "p": [0.2, 0.8] * 20}
    summary = run_of(evalreport.evaluate(spec, table), name="watch")
    assert [each.text for each in summary.why] == ["b: Sensitivity at least 50% is not met: 0.0% (0.0 to 16.1)."]
    assert list(summary.figures)[:2] == ["a: Sensitivity", "b: Sensitivity"]


def test_the_plot_has_each_run_on_its_day_with_the_goal_and_a_gap_for_a_missing_figure():
    page = document([run(0, 0.9), run(1, 0.85), run(2, None), run(10, 0.7)], HouseStyle(palette()))
    ((chart,),) = (block.charts for block in page.sections[1].blocks if isinstance(block, Plot))
    goal, line = (mark for mark in chart.marks if isinstance(mark, Line))
    assert list(goal.y) == [0.8, 0.8]
    assert list(line.x) == [0, 1, 2, 10]
    assert list(line.y) == pytest.approx([0.9, 0.85, nan, 0.7], nan_ok=True)


def test_rounding_does_not_hide_the_side_of_a_criterion():
    assert ">0.7999<" in archive_index([run(0, 0.7999)]).decode()


def test_names_stay_text_and_links_are_quoted():
    page = archive_index([run(0, 0.9, "a #1?", title="<b>R&D</b>", files=("a #1?-brief.pdf",))]).decode()
    assert "&lt;b&gt;R&amp;D&lt;/b&gt;" in page
    assert '<a href="./2025-01-01/a%20%231%3F-brief.pdf">brief PDF</a>' in page


def test_with_nothing_to_plot_it_loads_no_plotting_or_pdf_library():
    code = (
        "import sys; from evalreport.documents.archive_index import archive_index; archive_index([]);"
        "print(sorted({'matplotlib', 'weasyprint'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
