"""The Results, indexed and worded for the sections of the report."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from string import ascii_lowercase
from typing import NamedTuple

from evalreport.documents import numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.judgements import compared_with, goals_by_metric
from evalreport.documents.subject import Subject, stored_as, subject_of
from evalreport.documents.tree import Link, Quantity, Section, Span, Text, joined, small, with_keys
from evalreport.documents.validation.kind import Kind
from evalreport.documents.words import Words
from evalreport.results import Results
from evalreport.results.curves import Curves
from evalreport.results.estimates import Estimate, group_key, value_of
from evalreport.results.verdicts import Caution, Judgement
from evalreport.spec.kinds.registry import kind_of
from evalreport.stats.registry import METRICS


class Printed(NamedTuple):
    """A kind of figure that the report shows, so that the methods must explain it."""

    metric: str
    method: str
    where: str  # what sets it apart from the metric's plain figure, if anything does


class Evidence:
    def __init__(self, results: Results, style: HouseStyle, kind: Kind) -> None:
        self.results, self.spec, self.kind = results, results.spec, kind
        self.colours, self.paper = style.colours, style.paper
        self.words = Words(results)
        self.model = results.models[0]
        self.weighted = self.spec.data.weight is not None
        self.counts_are_sums = results.counts_are_sums
        self.interval_head = (f"Estimate ({self.words.level} ", Link("interval", "term-interval"), ")")
        self.ranges = (f"Ranges are {self.words.level} ", Link("intervals", "term-interval"), ".")
        self.among = ", among those that the model answered," if self.model.indeterminate else ""
        self.cautions = [(letter_of(index), caution) for index, caution in enumerate(results.warnings)]
        # What the sections so far have done, for those that follow.
        self.sections: list[Section] = []
        self.printed: set[Printed] = set()
        self.deferred: set[str] = set()  # the sections to which the first page left what it had no room for
        self.elsewhere: dict[str, str] = {}  # where the matter of a section is, if it has none of its own
        self._scopes: dict[tuple[object, ...], dict[Subject, Estimate]] = defaultdict(dict)
        for each in results.estimates:
            scope = (each.model, group_key(each.group), each.versus, each.prevalence, each.period)
            self._scopes[scope][subject_of(each)] = each
        self._curves = {(curves.model, curves.class_): curves for curves in results.curves}
        self._goals = goals_by_metric(results)

    def scope(
        self,
        model: str | None = None,
        group: Mapping[str, str] | None = None,
        versus: str | None = None,
        prevalence: float | None = None,
        period: date | None = None,
    ) -> Mapping[Subject, Estimate]:
        """Every estimate about one set of cases; by default the main model's, overall."""
        return self._scopes.get((model or self.model.name, group_key(group or None), versus, prevalence, period), {})

    def overall(self, metric: str, class_: str | None = None, model: str | None = None) -> Estimate | None:
        return self.scope(model).get(Subject(metric, class_))

    def value(self, metric: str, class_: str | None = None) -> float | None:
        return value_of(self.overall(metric, class_))

    def curves(self, model: str | None = None, class_: str | None = None) -> Curves | None:
        return self._curves.get((model or self.model.name, class_))

    def chosen(self, available: Iterable[Subject]) -> list[Subject]:
        """Those that the spec asks for, in its order, leaving out single classes that no criterion names."""
        present = set(available)
        wanted: list[Subject] = []
        for metric in self.spec.metrics:
            stored = stored_as(metric)
            wanted.append(stored if stored.average or stored in present else stored._replace(average="macro"))
        wanted += [subject_of(judgement) for judgement in self.results.acceptance]
        return [subject for subject in dict.fromkeys(wanted) if subject in present]

    @property
    def has_default_metrics(self) -> bool:
        return self.spec.metrics == kind_of(self.spec).default_metrics[self.spec.model.kind]

    def shown(self, figure: Estimate | Judgement) -> Quantity:
        subject, estimate = subject_of(figure), figure
        if isinstance(figure, Judgement) and figure.against is not None:
            gap = self.results.find_gap(
                subject.metric, figure.group or {}, class_=subject.class_, average=subject.average
            )
            estimate = gap.model_copy(update={"method": "mover_ratio"}) if gap and figure.as_ratio else gap or figure
        elif isinstance(figure, Judgement):
            estimate = self.scope(group=figure.group, versus=figure.versus).get(subject, figure)
        if isinstance(estimate, Estimate):
            self.printed.add(Printed(estimate.metric, estimate.method or "none", _where(estimate)))
        else:
            self.printed.add(Printed(subject.metric, "none", ""))
        return numbers.show(figure, self._goals.get((subject.metric, compared_with(figure)), ()))

    def said(self, metric: str, class_: str | None = None) -> str | None:
        """An overall figure for a sentence, if it exists."""
        estimate = self.overall(metric, class_)
        return str(self.shown(estimate)) if estimate and estimate.value is not None else None

    def corrected(self, estimate: Estimate | None) -> str:
        if estimate is None or estimate.corrected is None:
            return ""
        return self.shown(estimate.model_copy(update={"value": estimate.corrected, "lower": None, "upper": None})).value

    def correction(self, estimate: Estimate) -> Text:
        corrected = self.corrected(estimate)
        return corrected and small([corrected, " ", Link("corrected for optimism", "term-corrected-for-optimism")])

    def some_of(self, part: float, whole: float) -> str:
        """`415 of the 508`. Sums of weights are not cases, so those are given as a share."""
        if self.counts_are_sums and whole:
            return f"{numbers.percent(part / whole)} of the"
        return f"{numbers.count(part) if part else 'none'} of the {numbers.count(whole)}"

    def cell(self, figure: Estimate | Judgement | None, *, plain: bool = False) -> Text:
        """A figure with its interval and warning marks, or a dash with its reason. `plain` is cheaper to lay out."""
        if figure is None:
            return ""
        shown, reason = self.shown(figure), figure.reason and small(with_keys(figure.reason))
        if figure.value is None:
            return joined(" ", [str(shown), reason])
        if plain:
            return str(shown)
        return [*joined(" ", [shown, reason if isinstance(figure, Estimate) else None]), self.marks(figure)]

    def marks(self, figure: Estimate | Judgement) -> Text:
        """The letters of the warnings that concern a figure."""
        letters = [
            Link(letter, f"warning-{letter}") for letter, caution in self.cautions if self._concerns(caution, figure)
        ]
        return Span(joined(",", letters), "mark") if letters else ""

    def _concerns(self, caution: Caution, figure: Estimate | Judgement) -> bool:
        if figure.metric not in caution.metrics and subject_of(figure) not in map(stored_as, caution.metrics):
            return False
        if len(caution.metrics) == 1 and figure.versus:
            return False
        model = figure.model if isinstance(figure, Estimate) else self.model.name
        return (
            not figure.group and not getattr(figure, "period", None) and caution.model in (None, model, figure.versus)
        )


def defined(subject: Subject, label: str = "") -> Link:
    """A figure's name, which leads to its meaning and formula."""
    return Link(label or subject.label, f"metric-{subject.metric}")


def evidence_for(*subjects: Subject, versus: str | None = None) -> list[str]:
    """The names of a table or plot that shows these overall figures, by which their criteria's verdicts lead to it."""
    return [f"evidence for {subject.label} against {versus}" for subject in subjects]


def fraction(estimate: Estimate | None) -> str:
    return numbers.fraction(estimate.numerator, estimate.denominator) if estimate else ""


def _where(estimate: Estimate) -> str:
    kinds = {
        "differences": compared_with(estimate),
        "projected": estimate.prevalence,
        "averages": estimate.average,
        "one class": estimate.class_ is not None and METRICS[estimate.metric].whole_table,
    }
    return next((kind for kind, applies in kinds.items() if applies), "")


def letter_of(index: int) -> str:
    return (letter_of(index // 26 - 1) if index >= 26 else "") + ascii_lowercase[index % 26]
