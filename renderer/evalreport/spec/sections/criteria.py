"""The goals, and the intervals that they are judged on."""

from typing import Annotated, Literal

from pydantic import Field

from evalreport.spec.section import Section
from evalreport.spec.values import Choice, InnerShare, MetricName, Number, Switch, Text, Texts, whole
from evalreport.stats.registry import METRICS


class Intervals(Section):
    """How confidence intervals are made."""

    level: InnerShare = Field(default=0.95, description="The confidence level, two-sided.")
    proportion: Choice[Literal["wilson", "exact"]] = Field(
        default="wilson", description="The interval for proportions: Wilson's, or the exact one of Clopper and Pearson."
    )
    auroc: Choice[Literal["default", "delong"]] = Field(
        default="default", description="`delong` gives the plain DeLong interval, which is too narrow in small samples."
    )
    small_sample: Switch = Field(
        default=True, description="False turns off this tool's own allowances, and leaves the textbook methods."
    )
    seed: Annotated[int, whole(0)] = Field(default=1, description="The seed of the intervals that are made from draws.")


class Criterion(Section):
    """A bound that a figure must meet."""

    metric: MetricName = Field(description="The figure to judge.")  # the registry's name, never an alias
    at_least: Number | None = Field(default=None, description="The lowest acceptable value.")
    at_most: Number | None = Field(default=None, description="The highest acceptable value.")
    judge: Choice[Literal["interval", "estimate"]] = Field(
        default="interval", description="Whether the whole interval must meet the bound, or only the estimate."
    )
    role: Choice[Literal["primary", "secondary"]] = Field(
        default="primary", description="A secondary criterion is judged and shown, but does not decide the status."
    )
    expect: Number | None = Field(default=None, description="For `evalreport plan`: the figure that you expect.")
    in_each: Texts = Field(
        default=(), description="Judge each group of this column, or of these columns' intersection."
    )
    gap: Text | None = Field(
        default=None, description="Judge each group of this column, minus its reference group or the other cases."
    )
    ratio: Text | None = Field(default=None, description="As `gap`, but each group's figure over theirs.")
    versus: Text | None = Field(
        default=None, description="Judge the difference from this comparator, or from `baseline`."
    )
    class_: Text | None = Field(
        default=None, alias="class", description="With `classes`: judge this one against the rest."
    )
    average: Choice[Literal["macro", "weighted"]] | None = Field(
        default=None, description="With `classes`: judge this average over them."
    )

    @property
    def compared_column(self) -> str | None:
        return self.gap or self.ratio

    @property
    def group_columns(self) -> tuple[str, ...]:
        """The columns whose groups each get a verdict."""
        return (self.compared_column,) if self.compared_column else self.in_each

    @property
    def among_classes(self) -> str | None:
        """The key, if it gives one, that picks a class or an average."""
        return "class" if self.class_ else "average" if self.average else None

    @property
    def is_for_all_classes(self) -> bool:
        """Whether its metric is one figure, with no class or average to pick."""
        return bool(METRICS[self.metric].average_of) or METRICS[self.metric].stands_apart
