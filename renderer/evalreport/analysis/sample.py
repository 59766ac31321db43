"""Some cases, with each model's output turned so that a higher score means positive."""

from collections.abc import Iterator
from dataclasses import field, replace
from functools import cached_property

import numpy as np

from evalreport.data.cases import POSITIVE, UNKNOWN, Cases, Columns, LeftOut, ModelOutput, Status
from evalreport.results.curves import Curves
from evalreport.spec.model import Model, Spec
from evalreport.stats.censoring import Ends, FollowedDesign
from evalreport.stats.design import Codes, Design, Mask, Rows, compact, sums
from evalreport.stats.ranking import Ranking
from evalreport.stats.sorting import falling_order
from evalreport.value_class import value_class


def sign(model: Model) -> int:
    return -1 if model.direction == "lower" else 1


@value_class
class Sample:
    truth: Codes
    outputs: tuple[ModelOutput, ...]
    design: Design
    left_out: "Sample | None" = None  # those of its rows that were excluded for a missing truth or score
    curves: dict[tuple[int, int], Curves] | None = None  # by model and class, as each is ranked; None in a slice
    _rankings: dict[int, Ranking] = field(default_factory=dict, init=False)

    def take(self, rows: Rows, left_out_rows: Rows | None = None) -> "Sample":
        outputs = tuple(output.take(rows) for output in self.outputs)
        left_out = self.left_out.take(left_out_rows) if self.left_out and left_out_rows is not None else None
        return Sample(self.truth[rows], outputs, self.design.take(rows), left_out)

    @cached_property
    def with_unscored(self) -> "Sample":
        """With the cases that have a truth but no output of the main model, as ones that it did not answer."""
        if self.left_out is None:
            return self
        unscored = self.left_out.take(self.left_out.truth != UNKNOWN)
        main, *others = unscored.outputs
        main = replace(main, status=np.full(len(unscored.truth), Status.INDETERMINATE, np.int8))
        return joined(self, replace(unscored, outputs=(main, *others)))

    @property
    def as_drawn(self) -> "Sample":
        """For what needs no outcome, and so counts every case at its sampling weight."""
        return replace(self, design=self.design.drawn) if self.design.estimated else self

    @property
    def is_complete(self) -> bool:
        """Whether every case has a truth, and an answer from every model."""
        return self.left_out is None and all(output.status is None for output in self.outputs)

    def having(self, model: int, status: Status) -> Mask:
        statuses = self.outputs[model].status
        return np.full(len(self.truth), status == Status.ANSWERED) if statuses is None else statuses == status

    def answered_rows(self, model: int) -> Rows:
        return slice(None) if self.outputs[model].status is None else self.having(model, Status.ANSWERED)

    def ranking(self, model: int, positive: int = POSITIVE) -> Ranking:
        """Of the rows that the model answered. Only a single score's is kept: there may be hundreds of classes."""
        if kept := self._rankings.get(model):
            return kept
        values, rows = self.outputs[model].values, self.answered_rows(model)
        scores = values[rows] if values.ndim == 1 else np.ascontiguousarray(values[rows, positive])
        design = self.design if isinstance(rows, slice) else self.design.take(rows)
        ranking = Ranking(scores, self.truth[rows] == positive, design)
        if values.ndim == 1:
            self._rankings[model] = ranking
        return ranking

    def forget_rankings(self) -> None:
        self._rankings.clear()


def in_order_of_score(spec: Spec, cases: Cases) -> Cases:
    """The one sort: cases in falling order of the main model's score, which every slice of them then keeps."""
    if not spec.model.gives_scores:
        return cases
    scores = cases.columns.outputs[0].values
    return cases.take(falling_order(scores if sign(spec.model) > 0 else -scores))


def sample_of(spec: Spec, truth: Codes, columns: Columns, left_out: LeftOut | None = None) -> Sample:
    outputs = tuple(
        replace(out, values=-out.values) if sign(model) < 0 else out
        for model, out in zip(spec.models, columns.outputs, strict=True)
    )
    design = Design.of(len(truth), count=columns.count, weight=columns.weight, cluster=columns.cluster)
    if spec.follow_up and columns.follow_up is not None and columns.last_status is not None:
        design = FollowedDesign.fitted(design, Ends.of(spec.follow_up.horizon, columns.follow_up, columns.last_status))
    return Sample(truth, outputs, design, sample_of(spec, left_out.truth, left_out.columns) if left_out else None, {})


def joined(first: Sample, second: Sample) -> Sample:
    """The rows of one, then of the other."""
    outputs = tuple(one.followed_by(other) for one, other in zip(first.outputs, second.outputs, strict=True))
    return Sample(np.concatenate([first.truth, second.truth]), outputs, first.design.followed_by(second.design))


def partition(codes: Codes) -> Iterator[tuple[int, Codes]]:
    """Each code that occurs, ascending, with its rows in their order."""
    distinct, position = compact(codes, narrow=True)
    # On 16-bit keys a stable sort is a radix sort, in linear time.
    order = np.argsort(position.astype(np.min_scalar_type(len(distinct))), kind="stable").astype(
        np.min_scalar_type(-len(codes))
    )
    yield from zip(
        distinct.tolist(), np.split(order, np.cumsum(sums(position, None, len(distinct)), dtype=int)[:-1]), strict=False
    )
