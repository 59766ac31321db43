"""Which columns a spec uses, and as what. Reading, a database's share of the work and casting all start here."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto

from evalreport.spec.model import Model, Spec
from evalreport.spec.names import class_key, fold
from evalreport.spec.sections.classes import Measured
from evalreport.value_class import value_class


class Content(Enum):
    LABELS = auto()
    NUMBERS = auto()
    AMOUNTS = auto()  # numbers from 0 up
    IDENTIFIERS = auto()
    TIMES = auto()


@value_class
class Purpose:
    noun: str  # as in "missing weight"
    content: Content
    field: str | None = None  # its name in cases.Columns, or their `further`; a row with no value is then missing
    needed_outside_window: bool = False


TRUTH = Purpose("truth", Content.LABELS)
MEASUREMENT = Purpose("truth", Content.NUMBERS)
PREDICTION = Purpose("prediction", Content.LABELS)
SCORE = Purpose("score", Content.NUMBERS)
GRADE = Purpose("score", Content.LABELS)
COUNT = Purpose("count", Content.AMOUNTS, "count", needed_outside_window=True)
WEIGHT = Purpose("weight", Content.AMOUNTS, "weight")
CLUSTER = Purpose("cluster", Content.IDENTIFIERS, "cluster")
TIME = Purpose("time", Content.TIMES, "day", needed_outside_window=True)
FOLLOW_UP = Purpose("follow-up time", Content.AMOUNTS, "follow_up")
GROUP = Purpose("group", Content.LABELS)
BAND = Purpose("group", Content.NUMBERS)
DESCRIPTION = Purpose("characteristic", Content.LABELS)  # or the version. It never decides how a row counts
ID = Purpose("id", Content.IDENTIFIERS)
EPISODE = Purpose("episode", Content.IDENTIFIERS, needed_outside_window=True)
MOMENT = Purpose("time", Content.TIMES, needed_outside_window=True)
KEY = Purpose("key", Content.IDENTIFIERS)
FILTER = Purpose("condition", Content.LABELS, needed_outside_window=True)
RANGE = Purpose("condition", Content.NUMBERS, needed_outside_window=True)


@value_class
class Use:
    column: str
    purpose: Purpose
    model: Model | None = None  # whose output it is

    @property
    def is_truth(self) -> bool:
        return self.purpose in (TRUTH, MEASUREMENT)


def uses(spec: Spec) -> tuple[Use, ...]:
    """A column may have several."""
    return tuple(_uses(spec))


def _uses(spec: Spec) -> Iterator[Use]:
    data = spec.data
    truth = MEASUREMENT if isinstance(spec.positive_class, Measured) else TRUTH
    yield from (Use(column, truth) for column in data.truth_columns)
    for model in spec.models:
        purpose = PREDICTION if model.kind == "prediction" else GRADE if model.order else SCORE
        yield from (Use(column, purpose, model) for column in model.columns)
        if model.of:
            yield Use(model.of, PREDICTION, model)
    keys = ((data.count, COUNT), (data.weight, WEIGHT), (data.cluster, CLUSTER), (data.time, TIME), (data.id, ID))
    yield from (Use(column, purpose) for column, purpose in keys if column is not None)
    if spec.follow_up:
        yield Use(spec.follow_up.column, FOLLOW_UP)
    yield from (Use(factor.column, BAND if factor.cuts else GROUP) for factor in spec.factors)
    yield from (Use(column, DESCRIPTION) for column in (*spec.characteristics, spec.model.version_column) if column)
    yield from (Use(column, RANGE if condition.is_numeric else FILTER) for column, condition in data.where.items())
    yield from (Use(column, KEY) for join in data.join for column in join.on or ())
    if spec.episodes:
        yield Use(spec.episodes.id, EPISODE)
        yield from (Use(column, MOMENT) for column in spec.episodes.time_columns)


def numeric_columns(spec: Spec) -> list[str]:
    return [use.column for use in uses(spec) if use.purpose.content in (Content.NUMBERS, Content.AMOUNTS)]


def is_worked_out(model: Model) -> bool:
    """Whether its scores are worked out from the cells, which a database must then not round."""
    return bool(model.order or model.scale or model.of)


def missing_codes(spec: Spec, column: str) -> tuple[str, ...]:
    """The spec's own words for a missing value in this column. A model's word for no answer is not among them."""
    given, own = spec.data.missing_codes, [use for use in uses(spec) if use.column == column]
    if isinstance(given, Mapping):
        codes = [code for name, listed in given.items() if fold(name) == fold(column) for code in listed]
    else:
        codes = list(given) if any(use.is_truth or use.model for use in own) else []
    no_answers = {class_key(word) for use in own if use.model for word in use.model.indeterminate}
    return tuple(code for code in codes if class_key(code) not in no_answers)
