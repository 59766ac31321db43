"""Files that releases wrote, one folder for each results format. They are never remade."""

import json
import shutil
from pathlib import Path

import pytest

import evalreport
from evalreport.results_file import from_json, to_json
from evalreport.verify.verification import Outcome

HERE = Path(__file__).parent
BY_WEEK = HERE / "format-1" / "awkward-by-week.json"


def stored(*patterns):
    paths = [path for pattern in patterns for path in sorted(HERE.glob(f"format-*/{pattern}"))]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def data_of(path):
    """Both files are synthetic. The awkward one has a small group, a small week, unanswered cases and repeats."""
    folder = HERE / path.relative_to(HERE).parts[0]
    return folder / ("awkward.csv" if path.name.startswith("awkward") else "synthetic.csv")


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@stored("*.json")
def test_a_results_file_opens_whole(path):
    text = path.read_text(encoding="utf-8")
    assert holds(json.loads(to_json(from_json(text, path.name))), json.loads(text))


@stored("*-classes.json")
def test_a_results_file_serves_as_a_baseline(path):
    spec = json.loads(path.read_text(encoding="utf-8"))["spec"] | {"baseline": str(path)}
    results = evalreport.evaluate(spec, data_of(path), as_of="2026-03-21")
    assert results.find("accuracy", versus="baseline").value == pytest.approx(0)


@stored("three-classes.json")
def test_the_same_cases_have_not_shifted_from_a_stored_baseline(path):
    spec = json.loads(path.read_text(encoding="utf-8"))["spec"] | {"baseline": str(path)}
    assert evalreport.evaluate(spec, data_of(path)).find("psi").value == pytest.approx(0)


@stored("*-classes*", "awkward-*", "archive/*/nightly.json")
def test_a_reports_counts_and_estimates_are_confirmed(path):
    verification = evalreport.verify_report(path, data_of(path))
    outcomes = {remark.subject: remark.outcome for remark in verification.remarks}
    assert [outcomes[subject] for subject in ("Data", "Spec", "Figures")] == [Outcome.SAME] * 3, str(verification)
    assert not verification.differs


def test_what_this_release_would_say_is_listed():
    verification = evalreport.verify_report(BY_WEEK, data_of(BY_WEEK))
    assert verification.conclusion.startswith("PARTLY VERIFIED")
    assert "calibration_slope, model p: value reported nothing, now 1.7287" in str(verification)


def row(table, **about):
    return next(row for row in table if all(row.get(key) == value for key, value in about.items()))


def verified_after(edit, path, folder):
    content = json.loads(path.read_text(encoding="utf-8"))
    edit(content)
    (folder / "edited.json").write_text(json.dumps(content))
    return evalreport.verify_report(folder / "edited.json", data_of(path))


@pytest.mark.parametrize(
    "edit",
    [
        lambda results: results["rows"].update(analysed=1),
        lambda results: row(results["estimates"], metric="auroc").update(value=0.99),
        lambda results: row(results["estimates"], metric="sensitivity").update(numerator=1),
        lambda results: row(results["estimates"], metric="sensitivity", model="q").update(value=0.99),
        lambda results: row(results["estimates"], metric="sensitivity", group={"site": "A"}).update(value=0.99),
        lambda results: row(results["estimates"], metric="sensitivity", period="2026-02-02").update(value=0.99),
        lambda results: row(results["estimates"], group={"site": "A"}).update(group={"site": "Z"}),
        lambda results: row(results["estimates"], metric="indeterminate_rate").update(value=0.001),
        lambda results: results["acceptance"][0].update(value=0.99),
        lambda results: results["subgroups"][0]["groups"][0].update(size=999),
        lambda results: results["periods"][-1].update(size=999),
        lambda results: results["models"][0]["confusion"].reverse(),
        lambda results: results["curves"][0]["sweep"]["tp"].reverse(),
    ],
)
def test_an_edited_count_or_estimate_fails(edit, tmp_path):
    assert verified_after(edit, BY_WEEK, tmp_path).conclusion == "NOT VERIFIED. Differences in: figures."


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        (lambda results: results["acceptance"][0].update(verdict="not_met"), 'verdict reported "not_met", now'),
        (lambda results: row(results["estimates"], metric="auroc").update(lower=0.123), "lower reported 0.123, now"),
        (lambda results: results.pop("acceptance"), "(sensitivity, criterion 0): not reported"),
    ],
)
def test_an_edited_verdict_or_interval_is_listed(edit, line, tmp_path):
    verification = verified_after(edit, BY_WEEK, tmp_path)
    assert verification.conclusion.startswith("PARTLY VERIFIED")
    assert line in str(verification)


def test_a_cheapest_threshold_is_held_to_its_counts_and_not_to_its_digits(tmp_path):
    path = HERE / "format-1" / "two-classes.json"
    edited = verified_after(lambda results: results["usefulness"]["cost_ratios"][2].update(tp=999), path, tmp_path)
    assert edited.conclusion == "NOT VERIFIED. Differences in: figures."
    edited = verified_after(
        lambda results: results["usefulness"]["cost_ratios"][2].update(threshold=0.1907), path, tmp_path
    )
    assert not edited.differs
    assert "cheapest_at reported 0.1907, now 0.19" in str(edited)


def test_what_is_now_refused_is_not_checked_and_other_data_is_an_error():
    path = HERE / "format-1" / "truth-as-the-model.json"
    assert evalreport.verify_report(path, data_of(path)).conclusion == "PARTLY VERIFIED. Not confirmed: figures."
    with pytest.raises(evalreport.InputError):
        evalreport.verify_report(path, data_of(BY_WEEK))


def test_an_archive_is_carried_on_without_force(tmp_path):
    """Its index is stored without the embedded fonts."""
    folder = shutil.copytree(HERE / "format-1", tmp_path / "copy")
    evalreport.render(folder / "nightly.yaml", as_of="2026-03-22")
    assert 'href="./2026-03-21/nightly.json"' in (folder / "archive" / "index.html").read_text(encoding="utf-8")
    evalreport.render(folder / "nightly.yaml", as_of="2026-03-21")
    replaced = json.loads((folder / "archive" / "2026-03-21" / "nightly.json").read_text(encoding="utf-8"))
    assert replaced["provenance"]["versions"]["evalreport"] == evalreport.__version__
