"""A study of several classes, each against the rest."""

from collections import Counter
from collections.abc import Iterable, Iterator

from evalreport.spec.kinds.kind import Kind
from evalreport.spec.model import Spec
from evalreport.spec.names import class_key, quoted, quoted_list, suggestion
from evalreport.spec.problems import Problem
from evalreport.spec.tree import Keys
from evalreport.stats.metric import Metric
from evalreport.stats.registry import METRICS

_OF_LABELS = ("accuracy", "balanced_accuracy", "kappa", "sensitivity", "specificity", "ppv", "f1")


def _needs_one_class(metric: Metric) -> Problem | None:
    message = f"{metric.name} cannot be combined with `classes`. Report one class, with `positive_class`."
    return Problem((), message) if metric.needs == "odds" else None


def _classes(spec: Spec) -> Iterator[Problem]:
    if spec.prevalence:
        message = "it cannot be combined with `classes`. Report one class against the rest, with `positive_class`."
        yield Problem(("prevalence",), message)
    for key in ("positive_class", "negative_class"):
        if getattr(spec, key):
            yield Problem(
                (key,), "it cannot be combined with `classes`, which asks for a multi-class report. Keep one."
            )
    if spec.classes == "all":
        return
    yield from _repeats(("classes",), spec.classes)
    if len(spec.classes) < 2:
        yield Problem(("classes",), "list at least two, in square brackets, or write `all`.", ("classes",))


def _costs(spec: Spec) -> Iterator[Problem]:
    for key, cost in spec.costs or ():
        if isinstance(cost, dict):
            yield from _by_class(("costs", key), cost, spec)


def _models(spec: Spec) -> Iterator[Problem]:
    for keys, model in spec.placed_models:
        if model.gives_scores:
            fix = "Give `probabilities` or `prediction`, or `positive_class`."
            yield Problem((*keys, model.kind), f"one column cannot rank several `classes`. {fix}")
        if model.probabilities is not None:
            yield from _by_class((*keys, "probabilities"), model.probabilities, spec)
            if len(set(model.probabilities.values())) < len(model.probabilities):
                yield Problem((*keys, "probabilities"), "two classes have the same column. Give each its own.")
        if model.threshold is not None:
            message = "it cannot be combined with `classes`, where the likeliest class is predicted. Remove it."
            yield Problem((*keys, "threshold"), message)


def _criteria(spec: Spec) -> Iterator[Problem]:
    for position, criterion in enumerate(spec.acceptance):
        keys, metric = ("acceptance", position), METRICS[criterion.metric]
        if criterion.is_for_all_classes:
            continue
        if criterion.class_ and (reason := _unknown_class(criterion.class_, spec)):
            yield Problem((*keys, "class"), reason, ("classes",))
        elif not (criterion.among_classes or metric.whole_table):
            message = f"with `classes`, say which {metric.name}: add `class`, or `average` (macro or weighted)."
            yield Problem(keys, message, ((*keys, "class"), (*keys, "average")))


def _unknown_class(label: str, spec: Spec) -> str | None:
    """Why a label is none of the listed classes."""
    if spec.classes == "all" or class_key(label) in map(class_key, spec.classes):
        return None
    return f"{quoted(label)} is not in `classes`. {suggestion(label, spec.classes)}"


def _by_class(keys: Keys, labels: Iterable[str], spec: Spec) -> Iterator[Problem]:
    """A map by class names each class once."""
    given = list(labels)
    yield from _repeats(keys, given)
    if spec.classes == "all":
        if len(given) < 2:
            yield Problem(keys, "give an entry for every class.", (keys,))
        return
    known, covered = set(map(class_key, spec.classes)), set(map(class_key, given))
    for label in given:
        if class_key(label) not in known:
            yield Problem((*keys, label), str(_unknown_class(label, spec)), ("classes",))
    absent = [label for label in spec.classes if class_key(label) not in covered]
    if absent and covered <= known:
        yield Problem(keys, f"there is no entry for {quoted_list(absent, 5)}. Give one for every class.", (keys,))


def _repeats(keys: Keys, labels: Iterable[str]) -> Iterator[Problem]:
    for label, times in Counter(map(class_key, labels)).items():
        if times > 1:
            yield Problem(keys, f"{quoted(label)} is named twice; capitals and spaces do not count. Name it once.")


KIND = Kind(
    default_metrics={"prediction": _OF_LABELS, "probabilities": (*_OF_LABELS, "auroc")},
    refusals={"odds": _needs_one_class},
    rules=(_classes, _costs, _models, _criteria),
)
