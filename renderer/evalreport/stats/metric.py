"""What is declared about a metric. Entries are made by the constructors in `families`, and checked here."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isclose
from typing import Literal

from evalreport.stats.confidence import Confidence
from evalreport.stats.design import Codes, Design
from evalreport.stats.episodes.figures import Alerting
from evalreport.stats.figure import Figure, Limits
from evalreport.stats.ranking import Ranking
from evalreport.stats.table import Amount, Stakes, Table
from evalreport.value_class import value_class

# Of the model or the spec. "odds" is met by costs or by a fixed probability threshold.
Needs = Literal["nothing", "labels", "scores", "probabilities", "costs", "odds", "indeterminate", "baseline"]
Style = Literal["percent", "index", "ratio", "cost", "amount"]

UNBOUNDED = (-inf, inf)
POSITIVE = (0, inf)


@value_class
class Answers:
    """Each row's true class and the class that it was given. A call of `classes` is no answer."""

    truth: Codes
    calls: Codes
    classes: int
    design: Design


@value_class
class FromClasses:
    """A figure of the K×K table that is the sum, or the mean over the true classes, of each class's `metric`."""

    combine: Literal["sum", "mean"]
    metric: str


WholeTable = Callable[[Answers, Confidence], Figure] | FromClasses


@dataclass(frozen=True, kw_only=True)
class Metric:
    name: str
    label: str
    meaning: str  # one plain sentence, for the glossary
    formula: str
    method: str  # the default interval: a key of stats.methods.METHODS
    aliases: tuple[str, ...] = ()
    needs: Needs = "labels"
    range: tuple[float, float] = (0, 1)
    better: Literal["higher", "lower"] | None = "higher"
    style: Style = "index"
    citation: str | None = None
    uses_threshold: bool = True
    needs_reference: bool = True  # so it is not given where the truth is only another test
    average_of: tuple[str, Literal["macro", "weighted"]] | None = None  # it is stored as that metric's average
    only_with: str | None = None  # the one kind of study that has it
    is_total: bool = False  # it grows with the number of cases
    per_class: bool = True  # with `classes`, it is given for each class against the rest
    of_whole_table: WholeTable | None = None  # with `classes`, how it is given for the K×K table
    of_table: Callable[[Table], Amount] | None = None  # not finite where the figure does not exist
    fraction: Callable[[Table], tuple[Amount, Amount]] | None = None  # a proportion's numerator and denominator
    limits: Callable[[Table, Confidence], tuple[Limits, str]] | None = None  # None leaves a table's to simulation
    of_ranking: Callable[[Ranking, Confidence], Figure] | None = None
    of_episodes: Callable[[Alerting, Confidence], Figure] | None = None
    influence: str | None = None  # for the Methods section: a case's influence on a figure that is not of the table

    def __post_init__(self) -> None:
        if self.of_table and (fault := self._fault()):
            raise ValueError(f"The metric {self.name} is declared wrongly: {fault}.")

    def _fault(self) -> str | None:
        """Try the formula on a good model's table, a bad one's of the same cases, and the first doubled."""
        good, bad, doubled = (float(self.value(table)) for table in _TRIALS)
        if not all(self.range[0] <= value <= self.range[1] for value in (good, bad)):
            return f"it gives {good:.3g} and {bad:.3g}, and its range is {self.range}"
        if not isclose(doubled, good * (2 if self.is_total else 1)):
            return "is_total must say whether it doubles with the table"
        if self.uses_threshold == isclose(good, bad):
            return "uses_threshold must say whether it changes with the calls"
        if self.uses_threshold and self.better == ("lower" if good > bad else "higher"):
            return f"a worse model scores {self.better}"
        return None

    def value(self, table: Table) -> Amount:
        assert self.of_table
        return self.of_table(table)

    @property
    def stored_name(self) -> str:
        return self.average_of[0] if self.average_of else self.name

    @property
    def depends_on_model(self) -> bool:
        return self.uses_threshold or self.needs not in ("nothing", "labels", "costs")

    @property
    def stands_apart(self) -> bool:
        """Whether it is one figure of the whole study, and so of no class, group or period."""
        return self.needs in ("baseline", "nothing")

    @property
    def from_table(self) -> bool:
        return self.of_table is not None

    @property
    def whole_table(self) -> bool:
        """Whether, with `classes`, it has one figure for all of them."""
        return self.of_whole_table is not None or self.stands_apart


_STAKES = Stakes(miss=4, false_alarm=1, odds=0.25)
_TRIALS = (
    Table(37, 5, 3, 55, _STAKES, 1, 2),
    Table(6, 49, 34, 11, _STAKES, 1, 2),
    Table(74, 10, 6, 110, _STAKES, 2, 4),
)
