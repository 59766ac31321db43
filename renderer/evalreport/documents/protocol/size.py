"""The number of cases, what it rests on, and how the power grows with it."""

from evalreport.documents import numbers
from evalreport.documents.protocol_words import criterion_in_words
from evalreport.documents.tree import Block, Column, Group, Plot, Row, Table, sentences
from evalreport.plots.chart import SHARE, Axis, Chart, Key, Line, Mark, Points
from evalreport.plots.palette import Palette
from evalreport.results.protocol import Protocol
from evalreport.spec.sections.plan import Plan
from evalreport.stats.registry import METRICS
from evalreport.wording import in_sentence, listed

_BY_POWER = (
    "The size is the least from which the primary criteria are all met with the planned power, by the intervals "
    "that the report will use. The number of positives is left to chance. A proportion’s chance is an exact "
    "binomial sum; any other figure’s is approximated for scores that are normal in each class. The chances are "
    "joined by the correlations of their figures."
)
_BY_PRECISION = (
    "With no primary criterion, the size is the least at which each interval is expected to be no wider than stated "
    "(Riley and others, Statistics in Medicine 2021;40:4230–4251), for a calibrated model whose scores are normal in "
    "each class."
)


def makeup(protocol: Protocol) -> str:
    positives = f"about {numbers.count(protocol.positives)} are expected to be positive."
    if protocol.analysed == protocol.cases:
        return f"Of those, {positives}"
    return f"That should leave {numbers.count(protocol.analysed)} to analyse, of which {positives}"


def sizes(protocol: Protocol) -> list[tuple[str, int]]:
    """Each aim, with the cases that it needs alone."""
    spec = protocol.spec
    return [
        *((criterion_in_words(spec.acceptance[one.criterion], spec), one.cases) for one in protocol.criteria),
        *(
            (f"{METRICS[one.metric].label}, with an interval {numbers.plain(one.width)} wide", one.cases)
            for one in protocol.precision
        ),
    ]


def sample_size(protocol: Protocol, colours: Palette) -> list[Block]:
    opening = sentences(
        _BY_POWER if protocol.criteria else _BY_PRECISION,
        "The model is taken to do equally well in every group." if _plan(protocol).shares else None,
        "Clusters multiply it by their design effect, and further if they are few."
        if _plan(protocol).cluster_size
        else None,
        "The size holds only as far as the assumptions do.",
    )
    rows = [Row(entry) for entry in _assumptions(protocol)]
    assumptions = Table("Assumptions", [Column("What is assumed"), Column("Value", 34, "number")], rows, dense=True)
    if curve := _power_curve(protocol, colours):
        return [opening, Group([assumptions, curve], "beside")]
    return [opening, assumptions]


def _assumptions(protocol: Protocol) -> list[tuple[str, str]]:
    plan = _plan(protocol)
    entries = [("Prevalence", _percent(plan.prevalence))]
    entries += [
        (f"The model’s {in_sentence(METRICS[name].label)}", numbers.goal(value, name))
        for name, value in protocol.assumed.items()
    ]
    if plan.disagreement is not None:
        entries.append(("Share of a class on which it and the comparator disagree", _percent(plan.disagreement)))
    if plan.correlation is not None:
        entries.append(("Correlation of its scores with the comparator’s", numbers.plain(plan.correlation)))
    for column, shares in plan.shares.items():
        entries.append((f"Shares by {column}: {listed(shares)}", ", ".join(map(_percent, shares.values()))))
    if plan.cluster_size is not None:
        entries += [
            ("Mean size of a cluster", numbers.plain(plan.cluster_size)),
            ("Correlation within a cluster", numbers.plain(plan.cluster_correlation or 0)),
            ("Design effect that follows", numbers.plain(protocol.design_effect, 3)),
        ]
    return [*entries, ("Share lost before the analysis", _percent(plan.loss))]


def _power_curve(protocol: Protocol, colours: Palette) -> Plot | None:
    if not (curve := protocol.power_curve):
        return None
    power, unit = _plan(protocol).power, protocol.spec.output.unit
    marks: list[Mark] = [
        Line((0, curve.x[-1]), (power, power), colours.grey, 0.8, "dashed"),
        Line(curve.x, curve.y, colours.accent),
        Points([protocol.cases], [curve.y[curve.x.index(protocol.cases)]], colours.warm),
    ]
    chart = Chart(Axis(0, curve.x[-1], "count"), SHARE, marks, height=124).titled(
        f"Power by the number of {unit}. It reaches {_percent(power)} at {numbers.count(protocol.cases)}.",
        "Chance of meeting every primary criterion",
        f"Number of {unit} enrolled",
        [
            Key(f"Planned: {numbers.count(protocol.cases)}", colours.warm, "dot"),
            Key(f"{_percent(power)} power", colours.grey, "dashed"),
        ],
    )
    return Plot("Power curve", "Under these assumptions.", [chart])


def _plan(protocol: Protocol) -> Plan:
    assert protocol.spec.plan
    return protocol.spec.plan


def _percent(share: float) -> str:
    return numbers.goal(share, "prevalence")
