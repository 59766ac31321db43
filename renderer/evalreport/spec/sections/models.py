"""A model, its threshold, and what its errors cost."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    field_serializer,
    model_validator,
)

from evalreport.spec import values
from evalreport.spec.names import class_key, quoted, suggestion
from evalreport.spec.section import CostByClass, Section, text_or
from evalreport.spec.values import Choice, InputPath, Label, Labels, Number, Share, Text
from evalreport.stats.metric import Metric

ModelKind = Literal["probability", "score", "prediction", "probabilities"]
MODEL_KINDS: tuple[ModelKind, ...] = get_args(ModelKind)


class ThresholdSearch(Section):
    """A threshold found by a search: exactly one of `rule`, `sensitivity`, `specificity` and `alert_rate`."""

    rule: (
        Annotated[
            Literal["youden", "min_cost"],
            BeforeValidator(
                lambda given: values.choice(given, ("youden", "min_cost")),
                json_schema_input_type=Literal["youden", "min_cost"]
                | dict[Literal["sensitivity", "specificity", "alert_rate"], Share],
            ),
        ]
        | None
    ) = Field(default=None, description="youden, min_cost, or a target such as {sensitivity: 0.9}.")
    sensitivity: Share | None = Field(
        default=None, description="The strictest threshold that reaches this sensitivity."
    )
    specificity: Share | None = Field(
        default=None, description="The most lenient threshold that keeps this specificity."
    )
    alert_rate: Share | None = Field(
        default=None, description="The most lenient threshold that flags at most this share."
    )
    on: InputPath | None = Field(
        default=None, description="A tuning file to search on, in place of the evaluation data."
    )

    @classmethod
    def _from_shorthand(cls, given: dict[str, Any]) -> dict[str, Any]:
        target = given.get("rule")
        if isinstance(target, Mapping) and not given.keys() & target.keys():
            return {key: value for key, value in given.items() if key != "rule"} | dict(target)
        return given

    @model_validator(mode="after")
    def _has_one_rule(self) -> Self:
        return self._exactly_one_of(("rule", "sensitivity", "specificity", "alert_rate"))


NamedThreshold = Literal["cost_implied", "min_cost", "youden", "none"]
_NAMED_THRESHOLDS = get_args(NamedThreshold)


def _threshold(given: object) -> object:
    if isinstance(given, Mapping | ThresholdSearch):
        return ThresholdSearch.model_validate(given)
    if values.is_number(given):
        return values.number(given)
    try:
        return values.choice(given, _NAMED_THRESHOLDS)
    except ValueError as error:
        others = "It can also be a number, a target such as {sensitivity: 0.9}, or a word in `order`."
        raise ValueError(f"{error} {others}") from None


Threshold = Annotated[
    float | NamedThreshold | ThresholdSearch,
    BeforeValidator(_threshold, json_schema_input_type=Number | NamedThreshold | ThresholdSearch | str),
]


_ANY_WORD_NEEDS_ORDER: dict[str, Any] = {
    "if": {"not": {"required": ["order"]}},
    "then": {"properties": {"threshold": {"pattern": f"^([-+0-9.eE]+ ?%?|{'|'.join(_NAMED_THRESHOLDS)})$"}}},
}


def _ranks_of(words: Sequence[str]) -> dict[str, float]:
    return {class_key(word): float(rank) for rank, word in enumerate(words, 1)}


def _rank(threshold: str, order: object, direction: object) -> object:
    words = list(map(str, values.as_list(order)))
    ranks = _ranks_of(words)
    if class_key(threshold) not in ranks.keys() | set(_NAMED_THRESHOLDS):
        raise ValueError(f"the threshold {quoted(threshold)} is not in `order`. {suggestion(threshold, words)}")
    if class_key(threshold) == "none" and ranks.get("none") == (len(words) if direction == "lower" else 1):
        return threshold  # as a word of `order`, it would flag every case
    return ranks.get(class_key(threshold), threshold)


class VersionColumn(Section):
    """A version that the data gives, row by row."""

    column: Text = Field(description="The column that holds it.")


Version = Annotated[str | VersionColumn, text_or(VersionColumn)]


class Model(Section):
    """A model's output: exactly one of `probability`, `score`, `prediction` and `probabilities`."""

    model_config = ConfigDict(json_schema_extra=_ANY_WORD_NEEDS_ORDER)

    name: Text = Field(default="model", description="Its name in the report. By default, its column's.")
    version: Version | None = Field(default=None, description="The version that was evaluated, or {column: NAME}.")
    probability: Text | None = Field(
        default=None, description="A column of probabilities of the positive class, 0 to 1."
    )
    score: Text | None = Field(default=None, description="A column of scores on any scale.")
    prediction: Text | None = Field(default=None, description="A column of predicted labels.")
    probabilities: dict[Label, Text] | None = Field(default=None, description="With `classes`: each class's column.")
    order: Labels | None = Field(default=None, description="For a `score` of words: all of them, lowest first.")
    scale: Choice[Literal["percent", "logit"]] | None = Field(
        default=None, description="How probabilities are written, if not from 0 to 1. The threshold still is."
    )
    of: Text | None = Field(
        default=None, description="The column of predicted labels, if `probability` is the confidence in those."
    )
    direction: Choice[Literal["higher", "lower"]] = Field(
        default="higher", description="Whether a higher or a lower score means positive. It is never inferred."
    )
    threshold: Threshold | None = Field(
        default=None, description="A case at or beyond it is flagged: a number, a rule, or `none`."
    )
    indeterminate: Labels = Field(default=(), description="Cell values that mean that the model gave no answer.")

    @classmethod
    def _from_shorthand(cls, given: dict[str, Any]) -> dict[str, Any]:
        columns = [column for kind in MODEL_KINDS if isinstance(column := given.get(kind), str) and column.strip()]
        if given.get("order") and isinstance(given.get("threshold"), str | int | float):
            given = given | {"threshold": _rank(str(given["threshold"]), given["order"], given.get("direction"))}
        return {"name": columns[0]} | given if columns else given

    @field_serializer("threshold", mode="wrap")
    def _as_typed(self, threshold: object, usual: SerializerFunctionWrapHandler) -> Any:
        return self.word_at(threshold) if self.order and isinstance(threshold, float) else usual(threshold)

    @property
    def columns(self) -> tuple[str, ...]:
        """That hold its output."""
        return tuple(self.probabilities.values()) if self.probabilities else (getattr(self, self.kind),)

    @property
    def ranks(self) -> dict[str, float]:
        """The score of each word of `order`, by its key."""
        return _ranks_of(self.order or ())

    def word_at(self, score: float) -> str | None:
        """With `order`, the words are scored from 1, and a threshold is held as its word's score."""
        return dict[float, str](enumerate(self.order or (), 1)).get(score)

    @model_validator(mode="after")
    def _has_one_output(self) -> Self:
        return self._exactly_one_of(MODEL_KINDS)

    @property
    def kind(self) -> ModelKind:
        return next(kind for kind in MODEL_KINDS if getattr(self, kind) is not None)

    @property
    def gives_scores(self) -> bool:
        """One number for each case, by which the cases can be ranked."""
        return self.kind in ("probability", "score")

    @property
    def stated_version(self) -> str | None:
        return self.version if isinstance(self.version, str) else None

    @property
    def version_column(self) -> str | None:
        return self.version.column if isinstance(self.version, VersionColumn) else None

    def gives(self, metric: Metric) -> bool:
        """Whether this kind of model has the figure."""
        if metric.needs == "probabilities":
            return self.kind in ("probability", "probabilities")
        return metric.needs != "scores" or self.kind != "prediction"


class Costs(Section):
    """What each kind of error costs. With `classes`, each may be a map by class."""

    miss: CostByClass = Field(description="The cost of a positive case that is not flagged.")
    false_alarm: CostByClass = Field(description="The cost of a negative case that is flagged.")
    unit: Text | None = Field(default=None, description="What the costs are measured in: USD, bed days.")
