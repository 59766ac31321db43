"""What the report asks of a kind of study. The answers are in documents/kinds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import TYPE_CHECKING, TypeAlias

from evalreport.documents.tree import Block, Stage
from evalreport.spec.model import Spec
from evalreport.value_class import value_class

if TYPE_CHECKING:
    from evalreport.documents.validation.evidence import Evidence

Blocks: TypeAlias = Callable[["Evidence"], Sequence[Block | None]]
Sentence: TypeAlias = Callable[["Evidence"], str | None]


@value_class
class Chapter:
    """How a section is made. It is left out when it has no blocks."""

    title: str | Sentence
    blocks: Blocks


@value_class
class Terms:
    """Words that depend on what the model is compared with."""

    glossary: str = "truth"  # the `when` of its entries in glossary.yaml
    truth: str = "Truth"
    true_class: str = "True class"
    reference: str = "Reference standard"
    against_truth: str = "Predictions against truth"
    scores_by_truth: str = "Scores by true class"
    by_truth: str = ""  # follows a class's name
    was_right_for: str = "gave the right class for"
    found: str = "sensitivity"
    cleared: str = "specificity"
    caveat: str = ""  # stands under the first page's table


@value_class
class TwoByTwo:
    """How a 2×2 table is read."""

    margins: tuple[str, ...]  # the metrics under each column, in the corner, and then beside each row
    cell_names: Callable[["Evidence"], tuple[str, str, str, str]]  # of TP, FP, FN and TN
    outcome: Callable[["Evidence"], str]  # what the model did, as the rest of a sentence about it
    prevalence: Sentence
    headlines: tuple[str, ...]  # the metrics that lead under it


def _column_or_readers(spec: Spec) -> str:
    truth = spec.data.truth
    return f"the column “{truth}”" if isinstance(truth, str) else f"the {truth}"


@value_class
class Kind:
    finding: Callable[["Evidence"], str]  # the first page's opening, after the conclusion
    first_page: Blocks  # between the criteria and the warnings
    makeup: Sentence  # of the cases, for the Data section
    outcomes: Callable[["Evidence"], Sequence[Stage]]  # the last boxes of the flow of cases
    events: Callable[["Evidence"], int | None]  # among all the cases, where groups have them counted
    two_by_two: TwoByTwo
    truth_source: Callable[[Spec], str] = _column_or_readers
    tested: str = "tested"  # what was done with the model on the cases, in the line under the title
    scope: Callable[["Evidence"], str] = lambda _: ""  # ends the line under the title
    class_figures: tuple[str, ...] = ("sensitivity", "ppv", "f1")  # of each class, on the first page
    terms: Terms = Terms()
    procedures: tuple[str, ...] = ()  # that its Methods always give
    meanings: Mapping[str, str] = field(default_factory=dict)  # by metric, in place of the registry's
    chapters: Mapping[str, Chapter | None] = field(default_factory=dict)  # in place of the registry's; None for none
