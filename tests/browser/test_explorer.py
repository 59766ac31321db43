import json

import numpy as np
import polars as pl
import pytest
from playwright.sync_api import expect

import evalreport

RNG = np.random.default_rng(7)
ILL = RNG.random(3000) < 0.2
SCORE = np.round(RNG.normal(ILL * 1.5, 1), 3)
WEIGHT = RNG.uniform(0.5, 9, ILL.size)
CELLS = ("tp", "fp", "fn", "tn")
MARKUP = '</script><img src="x" onerror="alert(1)"> {{ 7*191 }}'


def report(folder, *, direction="higher", label="ill", **keys):
    spec = {
        "data": {"truth": "y"},
        "positive_class": label,
        "model": {"score": "s", "direction": direction, "threshold": 0.75 if direction == "higher" else -0.75},
        "costs": {"miss": 6, "false_alarm": 2},
        "output": {"formats": ["html"]},
    } | keys
    table = pl.DataFrame(
        {"y": np.where(ILL, label, "well"), "s": SCORE if direction == "higher" else -SCORE, "w": WEIGHT}
    )
    evalreport.render(spec, data=table, out=folder)
    return next(folder.glob("*-validation.html"))


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    return {way: report(tmp_path_factory.mktemp(way), direction=way) for way in ("higher", "lower")}


def part(page, name):
    return page.locator(f'[data-part="{name}"]')


def number(page, name):
    return float(part(page, name).inner_text().replace(",", "").rstrip("%"))


def counts(flagged):
    return [(flagged & ILL).sum(), (flagged & ~ILL).sum(), (~flagged & ILL).sum(), (~flagged & ~ILL).sum()]


def shown_counts(page):
    return [number(page, cell) for cell in CELLS]


def box(page, name):
    return page.locator(f"#explorer-{name}-box")


def type_in(page, **values):
    for name, value in values.items():
        box(page, name).fill(str(value))
        box(page, name).press("Enter")


def flagged_at(label, direction):
    if label == "flag no one":
        return np.zeros_like(ILL)
    threshold = float(label.replace("−", "-"))
    return np.greater_equal(SCORE, threshold) if direction == "higher" else np.less_equal(-SCORE, threshold)


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_the_counts_are_those_of_the_threshold_shown(visit, reports, direction):
    page = visit(reports[direction])
    slider = page.locator("#explorer-threshold")
    assert shown_counts(page) == counts(SCORE >= 0.75)

    seen = set()
    for position in np.linspace(0, int(slider.get_attribute("max")), 12).astype(int):
        slider.fill(str(position))
        flagged = flagged_at(box(page, "threshold").input_value(), direction)
        tp, fp, fn, _ = counts(flagged)
        assert shown_counts(page) == counts(flagged)
        assert number(page, "flags") == pytest.approx(1000 * flagged.mean(), abs=0.5)
        assert number(page, "cost") == pytest.approx((6 * fn + 2 * fp) / len(ILL), abs=0.005)
        seen.add(tp + fp)
    assert len(seen) >= 11
    assert 0 in seen


@pytest.mark.parametrize("name", ["threshold", "costs", "prevalence"])
def test_the_keyboard_leaves_the_reported_setting_and_returns_to_it(visit, reports, name):
    page = visit(reports["higher"])
    before = page.locator("#explorer").inner_text()
    assert "This is the reported setting" in before

    page.locator(f"#explorer-{name}").press("PageUp")
    assert "This is not the reported setting" in page.get_by_role("status").inner_text()
    assert part(page, f"{name}-was").is_visible()
    assert part(page, "projected").is_visible() == (name == "prevalence")

    page.get_by_role("button", name="Back to the reported setting").press("Enter")
    assert page.locator("#explorer").inner_text() == before


def test_another_prevalence_follows_bayes_rule(visit, reports):
    page = visit(reports["higher"])
    type_in(page, prevalence=2, miss=20)
    sensitivity, false_alarms = (SCORE >= 0.75)[ILL].mean(), (SCORE >= 0.75)[~ILL].mean()
    found, wrong = 0.02 * sensitivity, 0.98 * false_alarms
    assert number(page, "sensitivity") == pytest.approx(100 * sensitivity, abs=0.05)
    assert number(page, "ppv") == pytest.approx(100 * found / (found + wrong), abs=0.05)
    assert number(page, "cost") == pytest.approx(20 * (0.02 - found) + 2 * wrong, abs=0.005)
    assert (number(page, "cost-all"), number(page, "cost-none")) == (1.96, 0.4)


@pytest.mark.parametrize("direction", ["higher", "lower"])
def test_the_cheapest_threshold_follows_the_costs(visit, reports, direction):
    page = visit(reports[direction])
    type_in(page, miss=20)
    page.get_by_role("button", name="Go to the cheapest threshold").click()
    tables = [counts(np.greater_equal(SCORE, score)) for score in np.unique(SCORE)]
    assert shown_counts(page) == min(tables, key=lambda table: (20 * table[2] + 2 * table[1], table[0] + table[1]))


def test_it_agrees_with_each_row_of_the_table_of_cheapest_thresholds(visit, page_of):
    file = page_of("cancer-validation")
    page, results = visit(file), json.loads(file.with_name("cancer.json").read_text("utf-8"))
    rows = results["usefulness"]["cost_ratios"]
    assert len(rows) == 5
    for row in rows:
        type_in(page, alarm=1, miss=row["cost_ratio"])
        page.get_by_role("button", name="Go to the cheapest threshold").click()
        assert float(box(page, "threshold").input_value()) == row["threshold"]
        assert shown_counts(page) == [row[cell] for cell in CELLS]


def test_a_typed_threshold_is_taken_or_said_not_to_be(visit, reports):
    page = visit(reports["higher"])
    type_in(page, threshold="1,5")
    assert (shown_counts(page), part(page, "reply").inner_text()) == (counts(SCORE >= 1.5), "")
    type_in(page, threshold=1.500001)
    assert "nearest to 1.500001" in part(page, "reply").inner_text()
    assert box(page, "threshold").input_value() == "1.5"
    type_in(page, threshold="high")
    assert "as a number" in part(page, "reply").inner_text()
    assert shown_counts(page) == counts(SCORE >= 1.5)


@pytest.mark.parametrize(("slider", "width"), [("threshold", 1100), ("workload", 320)])
def test_fifteen_flags_in_a_hundred_can_be_typed_or_dragged_to(visit, page_of, slider, width):
    page = visit(page_of("hospital-validation"), width=width)
    type_in(page, workload=15)
    flags = part(page, "flags").inner_text()
    assert int(flags) == pytest.approx(150, abs=1000 * 11 / 4200)  # the counts are kept 11 stays apart
    control = page.locator(f"#explorer-{slider}")
    control.scroll_into_view_if_needed()
    control.evaluate(
        "input => { window.seen = []; input.addEventListener('input', () =>"
        " seen.push(document.querySelector('[data-part=flags]').textContent)) }"
    )
    track, start = control.bounding_box(), int(control.input_value()) / int(control.get_attribute("max")) - 0.07
    page.mouse.move(track["x"] + track["width"] * start, track["y"] + 10)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] * (start + 0.15), track["y"] + 10, steps=int(track["width"] * 0.15))
    assert flags in page.evaluate("seen")


def test_the_address_keeps_the_setting(visit, reports):
    page = visit(reports["lower"])
    type_in(page, threshold=-1.5, miss=9, prevalence=2.5)
    assert page.url.endswith("#explorer?threshold=-1.5&miss=9&prevalence=2.5")
    again = visit(reports["lower"], fragment="#" + page.url.partition("#")[2])
    assert again.locator("#explorer").inner_text() == page.locator("#explorer").inner_text()
    expect(again.locator("#explorer-threshold")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (800, 360), (1280, 650)])
def test_figures_are_in_view_beside_each_slider(visit, reports, width, height):
    page = visit(reports["higher"], width=width, height=height, fragment="#explorer?miss=7")
    for name in ("threshold", "prevalence"):
        page.locator(f"#explorer-{name}").press("ArrowRight")
        missed = page.locator("[data-glance=fn]:visible, [data-part=fn]").first
        expect(missed).to_be_in_viewport(ratio=1, timeout=1000)
        assert missed.inner_text() == part(page, "fn").inner_text()


def test_the_operating_point_is_drawn_where_the_table_puts_it(visit, reports):
    page = visit(reports["lower"])
    page.locator("#explorer-threshold").press("PageDown")
    tp, fp, fn, tn = shown_counts(page)
    x, y = map(float, part(page, "roc-now").get_attribute("d")[1:].split("h")[0].split())
    assert (x, 100 - y) == pytest.approx((100 * fp / (fp + tn), 100 * tp / (tp + fn)), abs=0.01)


def test_weights_are_summed_and_a_free_false_alarm_is_allowed(visit, tmp_path):
    page = visit(report(tmp_path, data={"truth": "y", "weight": "w"}, costs={"miss": 5, "false_alarm": 0}))
    assert number(page, "fn") == round(WEIGHT[ILL & (SCORE < 0.75)].sum())
    assert [box(page, name).input_value() for name in ("miss", "alarm")] == ["5", "0"]
    page.locator("#explorer-threshold").press("Home")
    assert shown_counts(page) == [round(WEIGHT[ILL].sum()), round(WEIGHT[~ILL].sum()), 0, 0]
    assert part(page, "npv").inner_text() == "–"


def test_with_scripts_off_only_the_explorer_is_missing(visit, reports):
    with_scripts, without = visit(reports["higher"]), visit(reports["higher"], java_script_enabled=False)
    assert not without.locator("#explorer").is_visible()
    added = "#explorer, .needs-script, .jump, .tools"
    with_scripts.locator(added).evaluate_all("parts => parts.forEach(part => part.remove())")
    assert without.locator("main").inner_text() == with_scripts.locator("main").inner_text()


def test_labels_stay_text(visit, tmp_path):
    page = visit(report(tmp_path, label=MARKUP, costs={"miss": 3, "false_alarm": 1, "unit": MARKUP}))
    assert page.locator("#explorer").inner_text().count(MARKUP) == 2
    assert page.locator("#explorer img").count() == 0
