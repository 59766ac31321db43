"""What the explorer's script needs: the counts at each threshold, the reported setting, and the sliders' stops."""

from typing import Any

from evalreport.documents import episodes, numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.results import Results
from evalreport.results.curves import Sweep
from evalreport.spec.model import Model

_COST_RATIOS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5, 1, 1.5, *range(2, 21), 25, 30, 40, 50, 75, 100, 200, 500, 1000)
_PERCENTAGES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, *range(1, 31), *range(35, 100, 5))


def view(results: Results, style: HouseStyle) -> dict[str, Any] | None:
    """None unless the results have counts at other thresholds, of both classes."""
    sweep = next((curves.sweep for curves in results.curves if curves.sweep), None)
    if not (sweep and sweep.positives and sweep.negatives):
        return None
    spec, threshold = results.spec, results.models[0].threshold
    cuts = _cuts(sweep, spec.model)
    alerts = {each.threshold: {"rate": each.rate, "lead": each.lead_time} for each in episodes.settings(results)}
    cuts = [cut | alerts.get(cut["threshold"], {"rate": 0, "lead": None}) for cut in cuts] if alerts else cuts
    shuffled = results.episodes and results.episodes.shuffled
    miss, false_alarm = (spec.costs.miss, spec.costs.false_alarm) if spec.costs else (1.0, 1.0)
    tabled = results.usefulness.cost_ratios
    ratios = (*_COST_RATIOS, *(point.cost_ratio for point in tabled if point.cost_ratio))
    observed = sweep.positives / (sweep.positives + sweep.negatives)
    return {
        "positives": sweep.positives,
        "negatives": sweep.negatives,
        "higher_is_positive": spec.model.direction == "higher",
        "cuts": cuts,
        "chance": list(zip(shuffled.roc.x, shuffled.roc.y, strict=True)) if shuffled else [(0, 0), (1, 1)],
        "alerts": _alerts(results) if alerts else None,
        "tabled": [point.threshold for point in tabled],
        "ratios": sorted({float(f"{ratio:.12g}") for ratio in ratios}),
        "shares": sorted({observed, *spec.prevalence, *(percentage / 100 for percentage in _PERCENTAGES)}),
        "reported": {
            "cut": [cut["threshold"] for cut in cuts].index(threshold.value if threshold else None),
            "miss": miss,
            "alarm": false_alarm,
            "share": observed,
        },
    }


def _alerts(results: Results) -> dict[str, float]:
    """With episodes, the workload is each cut's `rate`: its alerts per 100 days."""
    assert results.episodes
    highest = float(f"{episodes.highest_rate_shown(results):.2g}")
    return {"days": results.episodes.days, "beds": episodes.BEDS, "highest": highest}


def _cuts(sweep: Sweep, model: Model) -> list[dict[str, Any]]:
    """In ascending order."""
    cuts = [
        {"threshold": threshold, "label": _label(threshold, model), "tp": tp, "fp": fp}
        for threshold, tp, fp in zip(sweep.thresholds, sweep.tp, sweep.fp, strict=True)
    ]
    nobody = {"threshold": None, "label": "flag no one", "tp": 0, "fp": 0}
    return [*cuts, nobody] if model.direction == "higher" else [nobody, *cuts]


def _label(threshold: float, model: Model) -> str:
    """Never rounded, since that threshold would give other counts."""
    return model.word_at(threshold) or numbers.to_apply(threshold).replace(",", "")
