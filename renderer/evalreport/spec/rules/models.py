"""Rules for the model and its comparators, and for what their errors cost."""

from collections.abc import Iterator

from evalreport.spec.model import Costs, Model, Spec
from evalreport.spec.names import BASELINE, class_key, fold, quoted
from evalreport.spec.problems import Problem
from evalreport.spec.tree import Keys


def problems_in(spec: Spec) -> Iterator[Problem]:
    yield from _names(spec)
    yield from _outputs(spec)
    for keys, model in spec.placed_models:
        yield from _as_written(keys, model)
    if spec.costs and not any(_amounts(spec.costs)):
        yield Problem(("costs",), "`miss` and `false_alarm` cannot both be 0. Give a cost, or remove `costs`.")


def _names(spec: Spec) -> Iterator[Problem]:
    names: set[str] = set()
    for keys, model in spec.placed_models:
        if fold(model.name) in names:
            yield Problem((*keys, "name"), f"two models are called {quoted(model.name)}. Give each its own `name`.")
        elif names and fold(model.name) == BASELINE:
            message = "'baseline' is kept for an earlier results file. Give this comparator another `name`."
            yield Problem((*keys, "name"), message)
        names.add(fold(model.name))


def _outputs(spec: Spec) -> Iterator[Problem]:
    classes = spec.class_keys
    for keys, model in spec.placed_models:
        for label in model.indeterminate:
            if class_key(label) in classes:
                message = f"{quoted(label)} is also a class. Keep it as one or the other."
                yield Problem((*keys, "indeterminate"), message)
        if model.direction == "lower" and model.kind != "score":
            message = "only a `score` has a direction. Give the column as `score`, or remove it."
            yield Problem((*keys, "direction"), message)
        # Names that differ only in case may be two columns of the file, so its reader checks those.
        truths = spec.data.truth_columns if model is spec.model else (spec.data.truth,)  # a reader may be a comparator
        for column in (*model.columns, model.of):
            if column and column in truths:
                message = f"{quoted(column)} is also the truth, so it could not be wrong. Name the model's column."
                yield Problem((*keys, "of" if column == model.of else model.kind), message, ("data.truth",))


def _as_written(keys: Keys, model: Model) -> Iterator[Problem]:
    for key, kinds in (("order", ["score"]), ("scale", ["probability", "probabilities"]), ("of", ["probability"])):
        if getattr(model, key) is not None and model.kind not in kinds:
            yield Problem((*keys, key), f"it is for a `{kinds[0]}`. Give the column as that, or remove `{key}`.")
    if model.order is not None:
        words = list(map(class_key, (*model.order, *model.indeterminate)))
        if len(model.order) < 2 or len(set(words)) < len(words):
            message = "list two or more words, lowest first, each once, and none that is in `indeterminate`."
            yield Problem((*keys, "order"), message, ((*keys, "order"),))


def _amounts(costs: Costs) -> Iterator[float]:
    for cost in (costs.miss, costs.false_alarm):
        yield from cost.values() if isinstance(cost, dict) else [cost]
