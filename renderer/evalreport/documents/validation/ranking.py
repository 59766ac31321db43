"""All the models in one table, best first, and on one scale."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from evalreport.documents import numbers
from evalreport.documents.subject import Subject
from evalreport.documents.tree import Block, Cell, Column, Heading, Link, Paragraph, Row, Table, Text, joined
from evalreport.documents.validation.evidence import Evidence, defined
from evalreport.documents.validation.forest import scale_ends
from evalreport.plots.chart import PAGE_WIDTH
from evalreport.plots.strip import Strip, scale_for
from evalreport.results.estimates import Estimate, value_of
from evalreport.stats.registry import METRICS
from evalreport.wording import in_sentence, shortened

# The first that every model has ranks them. Each weighs both kinds of error, unlike sensitivity alone.
_RANKED_BY = (
    *(Subject("auroc"), Subject("auroc", average="macro")),
    *(Subject("balanced_accuracy"), Subject("kappa"), Subject("accuracy"), Subject("overall_agreement")),
)
_MOST_ON_THE_FIRST_PAGE = 5
_STRIP_WIDTH = 17  # per cent of the page
_OF_THE_ORDER = "The order is that of the estimates, and does not show that one model is better than the next."


def ranked_table(evidence: Evidence) -> Table | None:
    if not (subject := _ranked_by(evidence)):
        return None
    caption = joined(" ", [evidence.ranges, _OF_THE_ORDER, _unlike_cases(evidence)])
    return _table(evidence, subject, f"The models, ranked by {in_sentence(subject.label)}", caption)


def on_first_page(evidence: Evidence) -> list[Block]:
    """With several comparators: the best models, and always the one under evaluation."""
    models = len(evidence.results.models)
    if models < 3 or not (subject := _ranked_by(evidence)):
        return []
    whole = Link(f"“Comparators” ranks all {models}.", "comparators") if models > _MOST_ON_THE_FIRST_PAGE else None
    return [
        Heading(f"The models, ranked by {in_sentence(subject.label)}"),
        _table(evidence, subject, at_most=_MOST_ON_THE_FIRST_PAGE),
        Paragraph(joined(" ", [whole, _OF_THE_ORDER, _unlike_cases(evidence)]), "note"),
    ]


def _ranked_by(evidence: Evidence) -> Subject | None:
    """Failing a figure that they all have, one that most do."""
    scopes = [evidence.scope(model.name) for model in evidence.results.models]
    having = {subject: sum(value_of(scope.get(subject)) is not None for scope in scopes) for subject in _RANKED_BY}
    best = max(having, key=having.__getitem__)
    return best if having[best] > 1 else None


def _table(evidence: Evidence, subject: Subject, title: str = "", caption: Text = "", at_most: int = 0) -> Table:
    figures = {model.name: evidence.scope(model.name).get(subject) for model in evidence.results.models}
    ranks = _ranks(figures)
    names = sorted(figures, key=lambda name: ranks.get(name, (inf,)))
    if at_most:
        others = [name for name in names if name != evidence.model.name][: at_most - 1]
        names = [name for name in names if name in (*others, evidence.model.name)]
    limits = {name: (one.value, one.lower, one.upper) for name in names if (one := figures[name]) and name in ranks}
    spread = [number for each in limits.values() for number in each]
    scale = scale_for(spread, METRICS[subject.metric].range, PAGE_WIDTH * _STRIP_WIDTH / 100)
    beside, rows = _beside(evidence, subject, names), []
    for name in names:
        is_main, scope = name == evidence.model.name, evidence.scope(name)
        figure = evidence.cell(figures[name], plain=True) or numbers.DASH
        label = f"{ranks[name][1]}\N{NO-BREAK SPACE}" if name in ranks else ""
        strip = name in limits and Strip(limits[name], scale, evidence.colours, f"{name}: {figure}")
        cells = [evidence.cell(scope.get(other), plain=True) or numbers.DASH for other in beside]
        rows.append(Row([label + shortened(name, 60), figure, Cell(strip or ""), *cells], "overall" if is_main else ""))
    columns = [
        Column("Model"),
        Column(defined(subject), 20),
        Column("", _STRIP_WIDTH, "picture", scale_ends(subject, scale)),
    ]
    columns += [Column(defined(other), 20) for other in beside]
    return Table(title, columns, rows, caption, "forest", dense=True, wide=True)


def _ranks(figures: dict[str, Estimate | None]) -> dict[str, tuple[int, str]]:
    """Each model's place, and that as it is printed. Equal figures share one."""
    values = {name: round(value, 12) for name, one in figures.items() if (value := value_of(one)) is not None}
    places = {name: 1 + sum(other > value for other in values.values()) for name, value in values.items()}
    sharing = Counter(places.values())
    return {name: (place, f"{place}=" if sharing[place] > 1 else f"{place}.") for name, place in places.items()}


def _beside(evidence: Evidence, subject: Subject, names: Sequence[str]) -> list[Subject]:
    """Two more of the figures that the spec asks for."""
    shared = [each for each in evidence.scope() if sum(each in evidence.scope(name) for name in names) > 1]
    return [each for each in evidence.chosen(shared) if each != subject and METRICS[each.metric].better][:2]


def _unlike_cases(evidence: Evidence) -> str | None:
    is_uneven = any(model.missing or model.indeterminate for model in evidence.results.models)
    return "Each model’s figures are of the cases that it answered." if is_uneven else None
