"""The names that every document uses for the model, the classes, the cases and the criteria."""

from collections import Counter
from collections.abc import Mapping

from evalreport.documents import numbers
from evalreport.documents.judgements import bounds, by_criterion, worst
from evalreport.documents.tree.inline import VERDICTS
from evalreport.documents.units import names_people
from evalreport.results import Results
from evalreport.results.groups import OTHERS
from evalreport.results.verdicts import Judgement
from evalreport.spec.names import BASELINE
from evalreport.spec.sections.findings import PLACEHOLDER
from evalreport.stats.registry import METRICS
from evalreport.wording import listed

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Labels that name nothing by themselves: "1 missed" would read as a count.
_BARE_LABELS = frozenset({"true", "false", "yes", "no", "y", "n", "t", "f", "positive", "negative", "pos", "neg"})


class Words:
    def __init__(self, results: Results) -> None:
        spec = results.spec
        self._results = results
        version = spec.model.stated_version or listed(results.profile.versions if results.profile else (), 3)
        self.model = " ".join(filter(None, (self.of_every_finding(spec.model.name), version)))
        self.title = spec.title or f"Evaluation of “{self.model}”"
        self.unit = "records" if names_people(results) else spec.output.unit
        self.level = numbers.goal(spec.intervals.level, "prevalence")
        self.date = numbers.day(results.provenance.as_of)
        names, labels = spec.output.names, results.data.classes or ("",)  # several findings have none in common
        self._given_names = {labels[0]: names.negative, labels[-1]: names.positive}
        self.classes = tuple(self._class_name(label) for label in labels)
        self.negative, self.positive = self.classes[0], self.classes[-1]  # of a two-class report

    def of_every_finding(self, name: str) -> str:
        """A model's name without the part that stands for a finding's: `dnn` for `dnn.{finding}`."""
        if not (self._results.findings and PLACEHOLDER in name):
            return name
        return name.replace(PLACEHOLDER, "").strip(" ._-") or self._results.provenance.data_name

    def _class_name(self, label: str) -> str:
        if named := self._given_names.get(label):
            return named
        bare = label.casefold() in _BARE_LABELS or not any(character.isalpha() for character in label)
        if not bare or not self._results.spec.positive_class or self._results.spec.data.truth is None:
            return label
        truth = "consensus" if "readers" in self._results.spec.kinds else self._results.spec.data.truth
        return f"{truth}{' ' if label[:1] in '<>≤≥' else ' = '}{label}"

    def is_a_name(self, class_name: str) -> bool:
        """Whether it reads by itself, unlike `died = 1`."""
        return class_name in (*self._results.data.classes, *self._given_names.values())

    @property
    def sample(self) -> str:
        """`4,163 admissions`, with the number of clusters where there are any."""
        data, cases = self._results.data, self._results.rows.analysed
        clusters = f" in {numbers.count(data.clusters)} clusters" if data.clusters and data.clusters < cases else ""
        return "a single case" if cases == 1 else f"{numbers.count(cases)} {self.unit}{clusters}"

    def cases_of(self, class_name: str) -> str:
        """`sepsis admissions`; a name that would not read as an adjective follows the unit."""
        if class_name in self._given_names.values():
            return class_name
        if not self.is_a_name(class_name):
            return f"{self.unit} with {class_name}"
        one_word = class_name.isalpha() and not class_name.casefold().endswith(("ed", "ing"))
        return f"{class_name} {self.unit}" if one_word else f"{self.unit} labelled “{class_name}”"

    @property
    def period(self) -> str | None:
        data = self._results.data
        return numbers.days(data.first_day, data.last_day) if data.first_day and data.last_day else None

    @property
    def conclusion(self) -> str:
        """`Two of three criteria are met; one is inconclusive.` Empty when there is no criterion."""
        criteria = by_criterion(self._results)
        primary = Counter[str](worst(each) for each in criteria if not each[0].secondary)
        secondary = Counter[str](worst(each) for each in criteria if each[0].secondary)
        if not secondary:
            return _tallied(primary, "")
        return f"{_tallied(primary, 'primary ') or 'No criterion is primary.'} {_tallied(secondary, 'secondary ')}"

    @staticmethod
    def group(labels: Mapping[str, str]) -> str:
        return ", ".join(f"{column}: {label}" for column, label in labels.items())

    @staticmethod
    def criterion(judgement: Judgement) -> str:
        """`Sensitivity at least 85%`, without its group."""
        subject = METRICS[judgement.metric].label
        if judgement.class_ is not None:
            subject += f" for {judgement.class_}"
        if judgement.average:
            subject += f" ({judgement.average} average)"
        goals = [_goal(side, goal, judgement) for side, goal in bounds(judgement).items()]
        return f"{f'{judgement.finding}: ' if judgement.finding else ''}{subject} {' and '.join(goals)}"

    @staticmethod
    def in_each(judgement: Judgement) -> str:
        """What follows a criterion that has a verdict for each group: ` in each site`."""
        if not judgement.group:
            return ""
        each = {None: " in each", OTHERS: ", in each"}.get(judgement.against, ", in each other")
        return f"{each} {' and '.join(judgement.group)}"


def _tallied(tally: Counter[str], role: str) -> str:
    total, one, several = tally.total(), f"{role}criterion", f"{role}criteria"
    if tally["not_met"] == total > 1:
        return f"Neither {one} is met." if total == 2 else f"None of the {spelt(total)} {several} is met."
    if len(tally) <= 1:
        subject = {1: f"The {one} is", 2: f"Both {several} are"}.get(total, f"All {spelt(total)} {several} are")
        return "".join(f"{subject} {VERDICTS[verdict].lower()}." for verdict in tally)
    order = [verdict for verdict in ("not_met", "met", "inconclusive") if tally[verdict]]
    clauses = [f"{'is' if tally[verdict] == 1 else 'are'} {VERDICTS[verdict].lower()}" for verdict in order]
    rest = [f"{spelt(tally[verdict])} {clause}" for verdict, clause in zip(order[1:], clauses[1:], strict=True)]
    return f"{spelt(tally[order[0]]).capitalize()} of {spelt(total)} {several} {clauses[0]}; {listed(rest)}."


def _goal(side: str, goal: float, judgement: Judgement) -> str:
    """A goal for a difference reads `no more than 0.02 below qSOFA’s`."""
    if judgement.against is not None:
        other = "that of the other cases" if judgement.against == OTHERS else f"that of “{judgement.against}”"
    elif judgement.versus is not None:
        other = "the baseline’s" if judgement.versus == BASELINE else f"{judgement.versus}’s"
    else:
        return f"{side} {numbers.goal(goal, judgement.metric)}"
    if judgement.as_ratio:
        return f"{side} {numbers.plain(goal)} times {other}"
    if goal == 0:
        return f"no {'lower' if side == 'at least' else 'higher'} than {other}"
    bound = "at least" if (goal > 0) == (side == "at least") else "no more than"
    gap = numbers.goal(abs(goal), judgement.metric, difference=True)
    return f"{bound} {gap} {'above' if goal > 0 else 'below'} {other}"


def spelt(number: int) -> str:
    return _SMALL_NUMBERS[number] if number < len(_SMALL_NUMBERS) else numbers.count(number)
