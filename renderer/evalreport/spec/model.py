"""The spec as frozen, typed values. Paths stay as text, relative to the spec's folder, with ${NAME} unexpanded.

Its sections are in `sections`, and the rules that span fields in `rules` and `kinds`.
"""

from typing import Annotated, Literal

from pydantic import Field

from evalreport.spec.names import class_key
from evalreport.spec.section import Section
from evalreport.spec.sections.bands import BandColumn, Bands
from evalreport.spec.sections.checks import CHECKS, Accepted, CheckName
from evalreport.spec.sections.classes import Classes, NegativeClass, PositiveClass
from evalreport.spec.sections.criteria import Criterion, Intervals
from evalreport.spec.sections.data import Data, Panel
from evalreport.spec.sections.episodes import Episodes, OnsetFile
from evalreport.spec.sections.findings import NamedFinding
from evalreport.spec.sections.follow_up import FollowUp
from evalreport.spec.sections.groups import Factor, Subgroup
from evalreport.spec.sections.models import Costs, Model, ModelKind, ThresholdSearch
from evalreport.spec.sections.notify import Address
from evalreport.spec.sections.output import FORMATS, Format, Output
from evalreport.spec.sections.plan import Plan
from evalreport.spec.sections.study import Study
from evalreport.spec.values import Choice, InnerShare, InputPath, MetricName, Several, Text, whole

__all__ = [
    "FORMATS",
    "Costs",
    "Criterion",
    "Data",
    "Factor",
    "Format",
    "Model",
    "ModelKind",
    "Output",
    "Spec",
    "Study",
    "ThresholdSearch",
]


class Spec(Section):
    """One evaluation: the data, the model, the figures wanted and the documents to write."""

    title: Text | None = Field(default=None, description="The report's title.")
    findings: Several[NamedFinding] = Field(
        default=(), description="Several findings on the same rows. {finding} stands for each name in a column's."
    )
    data: Data = Field(description="Where the cases are, and what their columns mean.")
    positive_class: PositiveClass = Field(
        default=(), description="The label, or labels, that the model looks for. Never guessed."
    )
    negative_class: NegativeClass = Field(
        default=(), description="The other labels, or `rest`. Needed when there is more than one."
    )
    classes: Classes = Field(default=(), description="For a multi-class report: the classes in order, or `all`.")
    follow_up: FollowUp | None = Field(
        default=None, description="For a risk by some time: how long each case was followed, and the horizon."
    )
    model: Model = Field(description="The model under evaluation.")
    comparators: Several[Model] = Field(default=(), description="Others, on the same rows.")
    episodes: Episodes | None = Field(default=None, description="For a model that scores each stay many times.")
    metrics: Several[MetricName] = Field(
        default=(), description="The figures to show, in order. The default suits the model's kind."
    )
    costs: Costs | None = Field(default=None, description="What a miss and a false alarm cost.")
    prevalence: Several[InnerShare] = Field(
        default=(), description="Also project PPV, NPV and cost to these prevalences."
    )
    subgroups: Several[Subgroup] = Field(
        default=(), description="Each a column, a column with `cuts`, or a list of those to intersect."
    )
    bands: Bands | None = Field(
        default=None, description="Bands of risk: cuts of the model's output, a column of grades, `tenths` or `none`."
    )
    characteristics: Several[Text] = Field(
        default=(), description="Columns that describe the cases. They are tabulated, and watched at night."
    )
    min_group_size: Annotated[int, whole(0)] = Field(
        default=11, description="No figure rests on fewer people: smaller groups are pooled."
    )
    intervals: Intervals = Field(default_factory=Intervals, description="How confidence intervals are made.")
    acceptance: Several[Criterion] = Field(
        default=(), description="The criteria to judge. They decide the exit status."
    )
    trend: Choice[Literal["day", "week", "month"]] | None = Field(
        default=None, description="Also give the figures for each of these periods, along `data.time`."
    )
    baseline: InputPath | None = Field(default=None, description="An earlier results file, to measure drift from.")
    checks: Several[Choice[CheckName]] | None = Field(
        default=None, description="The nightly checks to run. By default, all that apply."
    )
    accepted: Several[Accepted] = Field(default=(), description="Known changes, which stop failing their checks.")
    plan: Plan | None = Field(default=None, description="The assumptions from which the number of cases is planned.")
    protocol: InputPath | None = Field(
        default=None, description="The file from `evalreport plan` that the study follows."
    )
    study: Study = Field(default_factory=Study, description="What only the authors can say, in Markdown.")
    notify: Several[Address] = Field(
        default=(),
        exclude=True,  # secrets: no results file, checksum or protocol has them
        repr=False,
        description="Apprise addresses to tell when the status changes. Give each as ${NAME}.",
    )
    output: Output = Field(default_factory=Output, description="What is written, where, and in what style.")

    @property
    def models(self) -> tuple[Model, ...]:
        """The main model, then the comparators."""
        return (self.model, *self.comparators)

    @property
    def placed_models(self) -> tuple[tuple[tuple[str | int, ...], Model], ...]:
        """Each of `models`, with the keys that lead to it."""
        return (("model",), self.model), *((("comparators", at), model) for at, model in enumerate(self.comparators))

    @property
    def class_keys(self) -> set[str]:
        """Of every label that it names as a class."""
        lists = (self.positive_class, self.negative_class, self.classes)
        return {class_key(label) for labels in lists if isinstance(labels, tuple) for label in labels}

    @property
    def files_apart(self) -> tuple[OnsetFile, ...]:
        """Those that are read beside the data and not joined to it. Among a run's files they follow the joins."""
        return (self.episodes.file,) if self.episodes and self.episodes.file else ()

    @property
    def factors(self) -> tuple[Factor, ...]:
        """Each column that divides the cases, once."""
        of_bands = [self.bands.factor] if isinstance(self.bands, BandColumn) else []
        return tuple(dict.fromkeys([*(factor for entry in self.subgroups for factor in entry), *of_bands]))

    @property
    def is_nightly(self) -> bool:
        return self.data.time is not None and (self.data.last is not None or self.output.archive)

    @property
    def checks_asked(self) -> tuple[CheckName, ...]:
        """See `rules.checks.checks_run` for those of them that its kind of study can have."""
        return () if not self.is_nightly else CHECKS if self.checks is None else self.checks

    @property
    def kinds(self) -> tuple[str, ...]:
        """What kind of study this is: its base kind, then each variant of it. See `kinds.composed`."""
        # Otherwise a truth that is left out has more likely been forgotten.
        needs_no_truth = bool(self.is_nightly or self.characteristics or self.metrics)
        variants = {
            "agreement": not self.data.reference_standard,
            "no_threshold": self.model.threshold == "none" and self.model.gives_scores,
            "follow_up": self.follow_up is not None,
            "readers": isinstance(self.data.truth, Panel),
            "episodes": self.episodes is not None,
            "no_truth": self.data.truth is None and needs_no_truth and not (self.episodes or self.follow_up),
            "findings": bool(self.findings),
        }
        return ("many_classes" if self.classes else "two_classes", *(name for name in variants if variants[name]))
