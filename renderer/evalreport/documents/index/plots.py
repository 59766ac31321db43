"""The headline figures from night to night."""

from collections.abc import Sequence
from dataclasses import replace

from evalreport.documents import numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.index.nights import Run
from evalreport.documents.tree import Block, Paragraph, Plot
from evalreport.plots.chart import PAGE_WIDTH, Chart
from evalreport.plots.series import history, with_baseline
from evalreport.stats.registry import METRICS

_ACROSS = 3


def figures_over_time(runs: Sequence[Run], style: HouseStyle) -> list[Block]:
    latest = runs[-1].figures if len(runs) > 1 else {}
    if not (charts := [chart for label in latest if (chart := _chart(runs, label, style))]):
        return []
    notes = ["Each dot is a night, with its interval as a bar."]
    notes += ["A dashed line is a criterion."] * any(figure.goals for figure in latest.values())
    notes += ["A dotted line is the baseline."] * any(figure.baseline is not None for figure in latest.values())
    return [Plot("", "", charts, across=_ACROSS), Paragraph(" ".join([*notes, "The scales differ."]), "note")]


def _chart(runs: Sequence[Run], label: str, style: HouseStyle) -> Chart | None:
    latest, figures = runs[-1].figures[label], (run.figures.get(label) for run in runs)
    metric = METRICS[latest.metric]
    limits = [(figure.value, figure.lower, figure.upper) if figure else None for figure in figures]
    chart = history([run.as_of for run in runs], limits, metric, latest.goals, style.colours)
    if chart is None:
        return None
    now = numbers.value(latest.value, latest.metric, latest.goals)
    alt = f"{label} over {numbers.count(len(runs))} nights; now {now}"
    chart = with_baseline(chart, latest.baseline, metric, style.colours)
    return replace(chart, width=PAGE_WIDTH // _ACROSS).titled(alt, y=f"{label}: {now}")
