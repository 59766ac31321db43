"""What a report by another release is held to: its counts and estimates. Methods, verdicts and warnings may change."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from evalreport.data.cases import Cases
from evalreport.results import Results
from evalreport.spec.model import Model, Spec
from evalreport.verify.differences import ORDER, Difference, Row

# Whatever is under one of these keys follows from a method or a rule.
_BY_METHOD = {
    *("lower", "upper", "ratio_lower", "ratio_upper", "method", "p_value", "corrected"),
    *("warnings", "deviations", "verdict", "judge", "cause", "doubts", "cases_to_settle", "worse", "judged"),
    *("rule", "source", "source_name", "source_sha256", ORDER),
    *("roc", "precision_recall", "calibration", "cost", "decision", "ppv_by_prevalence", "npv_by_prevalence"),
    *("score_bins", "cheapest_at", "spec", "spec_sha256"),
}
# A release chooses which rows these tables have, though not what a row says.
_CHOSEN_ROWS = ("sweep", "histogram", "nearby", "acceptance", "checks")


def spec_as_it_was_run(reported: Results, spec: Spec) -> Spec:
    """Asks this release for the same figures: each comparator at the threshold that it had, and nothing pooled."""
    thresholds = {model.name: model.threshold.value for model in reported.models if model.threshold}

    def as_it_was_run(model: Model) -> Model:
        by_default = model.kind == "probability" and model.threshold is None and spec.baseline is None
        return model.model_copy(update={"threshold": thresholds.get(model.name)}) if by_default else model

    unpooled = {"min_group_size": 1} if _is_of_release_1(reported) else {}
    return spec.model_copy(update={"comparators": tuple(map(as_it_was_run, spec.comparators)), **unpooled})


def cases_as_they_were_run(reported: Results, cases: Cases) -> Cases:
    """Release 1 counted the rows that it left out in no figure, not even a worst case."""
    return replace(cases, left_out=None) if _is_of_release_1(reported) and cases.left_out else cases


def is_held(difference: Difference, reported: Results) -> bool:
    """Whether no change of release could explain it."""
    keys = difference.place.keys
    if difference.reported is None or not _BY_METHOD.isdisjoint(keys):
        return False
    if difference.is_whole_row and keys[-1] in _CHOSEN_ROWS:
        return False
    return not (_is_of_release_1(reported) and _is_redefined_since_release_1(difference.place.row, reported))


def with_grids_as_tables(results: Row) -> Row:
    """So that counts are compared at the thresholds and in the bins that two releases share."""
    findings = {name: with_grids_as_tables(own) for name, own in (results.get("findings") or {}).items()}
    tables = {"curves": list(map(_with_grids_as_tables, results.get("curves", []))), "findings": findings}
    if rows := (usefulness := results.get("usefulness") or {}).get("cost_ratios"):
        # Release 1 gave a case's own score, and later ones give a round number that flags the same cases.
        rows = [row | {"threshold": None, "cheapest_at": row.get("threshold")} for row in rows]
        tables["usefulness"] = usefulness | {"cost_ratios": rows}
    return results | tables


def _with_grids_as_tables(curves: Row) -> Row:
    tables: dict[str, Any] = {}
    if sweep := curves.get("sweep"):
        counts = zip(sweep["thresholds"], sweep["tp"], sweep["fp"], strict=True)
        totals = {"name": "totals", "positives": sweep["positives"], "negatives": sweep["negatives"]}
        tables["sweep"] = [totals, *({"threshold": threshold, "tp": tp, "fp": fp} for threshold, tp, fp in counts)]
    if histogram := curves.get("histogram"):
        bins = zip(pairwise(histogram["edges"]), histogram["positives"], histogram["negatives"], strict=True)
        tables["histogram"] = [{"between": [*edges], "positives": yes, "negatives": no} for edges, yes, no in bins]
    return curves | tables


def _is_redefined_since_release_1(row: Mapping[str, Any], reported: Results) -> bool:
    metric = row.get("metric")
    incomplete = {model.name for model in reported.models if model.missing}
    of_an_incomplete_model = not incomplete.isdisjoint((str(row.get("model")), str(row.get("versus"))))
    return metric == "psi" or (metric == "indeterminate_rate" and of_an_incomplete_model)


def _is_of_release_1(reported: Results) -> bool:
    return reported.provenance.versions.get("evalreport", "").startswith("1.")
