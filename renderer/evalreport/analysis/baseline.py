"""What a run takes from a baseline, once that is seen to be of the same study."""

from collections.abc import Sequence

from evalreport.analysis.checks.reference import reference_from
from evalreport.analysis.drift import is_trackable
from evalreport.errors import SpecError
from evalreport.results import Results
from evalreport.results.groups import UNNAMED
from evalreport.results.models import Baseline, Given, Threshold
from evalreport.spec.kinds.registry import kind_of
from evalreport.spec.model import Model, Spec
from evalreport.spec.names import class_key, quoted_list
from evalreport.spec.sections.classes import positive_labels
from evalreport.spec.threshold_plan import inherits_threshold, threshold_plan
from evalreport.stats.registry import METRICS


def from_baseline(spec: Spec, earlier: Results, name: str, sha256: str) -> Given:
    _require_same_classes(spec, earlier, name)
    _require_same_question(spec, earlier.spec, name)
    _require_same_scale(spec.model, earlier.spec.model, name)
    origin = {"source": "baseline", "source_name": name, "source_sha256": sha256}
    thresholds = {
        model.name: _validated_threshold(spec, model, earlier, name).model_copy(update=origin)
        for model in spec.models
        if inherits_threshold(spec, model) and not _shares_the_main_threshold(spec, model, earlier)
    }
    baseline = Baseline(
        name=name,
        sha256=sha256,
        as_of=earlier.provenance.as_of,
        analysed=earlier.rows.analysed,
        level=earlier.spec.intervals.level,
        threshold=earlier.models[0].threshold,
        score_bins=earlier.score_bins,
        reference=reference_from(spec, earlier),
        groups=tuple(
            group.labels
            for entry in earlier.subgroups
            for group in entry.groups
            if not (group.is_pool or UNNAMED in group.labels.values())
        ),
        estimates=tuple(
            row
            for row in earlier.estimates
            if is_trackable(row, earlier.spec.model.name) and _same_stakes(row.metric, spec, earlier.spec)
        ),
    )
    return Given(thresholds=thresholds, baseline=baseline)


def _shares_the_main_threshold(spec: Spec, model: Model, earlier: Results) -> bool:
    """A comparator that could do so does, unless the baseline validated it at a threshold of its own."""
    own = (one for one in earlier.models if one.name == model.name and one.threshold)
    had_its_own = any(one.threshold and one.threshold.rule != "main_model" for one in own)
    return bool((plan := threshold_plan(spec, model)) and plan.rule == "main_model" and not had_its_own)


def _same_stakes(metric: str, spec: Spec, earlier: Spec) -> bool:
    """A figure that rests on costs, or on the odds of a threshold, compares only where those are the same."""
    now, then = (side.costs and (side.costs.miss, side.costs.false_alarm) for side in (spec, earlier))
    if METRICS[metric].needs == "odds" and not (now or then):
        return spec.model.threshold in (None, earlier.model.threshold)
    return METRICS[metric].needs not in ("costs", "odds") or now == then


def _validated_threshold(spec: Spec, model: Model, earlier: Results, name: str) -> Threshold:
    """The main model takes the main model's, whatever its name; a comparator takes its namesake's."""
    names = [other.name for other in earlier.spec.models]
    if model != spec.model and model.name not in names:
        raise SpecError(
            f"{name} has no model named “{model.name}” to take a threshold from. Give that comparator a `threshold`."
        )
    index = 0 if model == spec.model else names.index(model.name)
    _require_same_scale(model, earlier.spec.models[index], name)
    threshold = earlier.models[index].threshold
    if earlier.spec.model.threshold == "none":
        raise SpecError(f"{name} has no threshold for “{model.name}” to keep. Give `threshold: none`, or a number.")
    if threshold is None:
        raise SpecError(f"{name} holds no threshold for “{model.name}”. Render the baseline again.")
    return threshold


def _require_same_classes(spec: Spec, earlier: Results, name: str) -> None:
    now, then = (set(map(class_key, positive_labels(side.positive_class))) for side in (spec, earlier.spec))
    lists_classes = spec.classes not in ((), "all")
    if now != then or (
        lists_classes and not set(map(class_key, earlier.data.classes)) <= set(map(class_key, spec.classes))
    ):
        raise SpecError(
            f"{name} is a report on {_classes(earlier.spec, earlier.data.classes)}, but this spec is on "
            f"{_classes(spec, spec.classes if lists_classes else ())}. Use a baseline of the same classes."
        )


def _classes(spec: Spec, classes: Sequence[str]) -> str:
    if spec.positive_class:
        return f"the positive class {quoted_list(positive_labels(spec.positive_class))}"
    return f"the classes {quoted_list(classes)}" if classes else "every class"


def _require_same_question(spec: Spec, earlier: Spec, name: str) -> None:
    now, then = ({key: words(side) for key, words in kind_of(side).question.items()} for side in (spec, earlier))
    for key in now | then:
        if now.get(key) != then.get(key):
            ours, theirs = (side.get(key, f"no `{key}`") for side in (now, then))
            raise SpecError(f"{name} has {theirs}, but this spec has {ours}. Use a baseline with the same `{key}`.")


def _require_same_scale(model: Model, earlier: Model, name: str) -> None:
    now, then = _scale(model), _scale(earlier)
    if now != then:
        raise SpecError(
            f"in {name} the model gives {then}, but “{model.name}” gives {now}. Use a baseline of the same model."
        )


def _scale(model: Model) -> str:
    if model.order:
        return f"the grades {quoted_list(map(class_key, model.order))}, where {model.direction} means positive"
    return f"a {model.kind} where {model.direction} means positive" if model.gives_scores else "a class"
