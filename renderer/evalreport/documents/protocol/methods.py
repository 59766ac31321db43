"""The models, the cases and the analysis, as the protocol fixes them."""

from typing import Any

from evalreport.documents import numbers
from evalreport.documents.kinds import kind_of
from evalreport.documents.protocol_words import as_typed
from evalreport.documents.tree import BREAK, Block, Row, Text, joined, with_keys
from evalreport.documents.validation.tables import definitions
from evalreport.documents.validation.threshold_words import flags
from evalreport.results.protocol import Protocol
from evalreport.spec.model import Factor, Model, Spec
from evalreport.spec.threshold_plan import threshold_plan
from evalreport.stats.methods import METHODS
from evalreport.stats.registry import METRICS
from evalreport.wording import capitalised, in_sentence, listed

_MISSING = {
    "stop": "A missing outcome or prediction stops the analysis.",
    "exclude": "Cases with a missing value are excluded and counted; none is imputed.",
    "at_random": "Cases with a missing value are excluded and counted, and are taken to be like the rest.",
}
# What is put into words here, or is no part of the analysis. Any other key that the spec sets is quoted.
_TOLD = {
    **dict.fromkeys(("title", "study", "output", "notify", "plan", "acceptance", "metrics", "positive_class"), True),
    **dict.fromkeys(("subgroups", "baseline"), True),
    "data": {"path", "database", "truth", "missing", "cluster", "reference_standard"},
    "intervals": {"level"},
}
_TOLD_OF_A_MODEL = {"name", "version", "probability", "score", "prediction", "direction", "threshold"}


def models(protocol: Protocol) -> list[Block]:
    spec = protocol.spec
    rows = [
        Row(["Comparator" if at else "Model", joined(" ", [_output(model), _threshold(protocol, model)])])
        for at, model in enumerate(spec.models)
    ]
    kind = kind_of(spec)
    positive = as_typed(spec.model_dump(mode="json", exclude_none=True)["positive_class"])
    against = f"From {kind.truth_source(spec)}. The positive class is “{positive}”."
    rows.append(Row([kind.terms.truth, against]))
    if protocol.baseline_sha256:
        rows.append(Row(["Baseline", [f"{spec.baseline}. SHA-256:", BREAK, protocol.baseline_sha256]]))
    return [definitions(rows)]


def methods(protocol: Protocol) -> list[Block]:
    spec = protocol.spec
    groups = [" by ".join(map(_factor, entry)) for entry in spec.subgroups]
    entries: dict[str, Text] = {
        "Verdicts": _verdicts(spec) if spec.acceptance else "",
        "Intervals": _intervals(protocol),
        "Figures": _sentence(listed(in_sentence(METRICS[name].label) for name in spec.metrics)),
        "Missing data": _MISSING[spec.data.missing],
        "Subgroups": f"By {'; '.join(groups)}." if groups else "None is planned.",
        "Also fixed": joined(BREAK, [with_keys(f"`{key}`: {value}") for key, value in _other_keys(spec).items()]),
        "Deviations": "The report lists a smaller sample, and any change to the analysis. A criterion that a change "
        "could have helped is at best inconclusive, and one that is dropped is still judged.",
    }
    return [definitions([Row(entry) for entry in entries.items() if entry[1]])]


def _output(model: Model) -> str:
    name = " ".join(filter(None, (model.name, model.stated_version)))
    return f"{name}: the {model.kind} in the column “{getattr(model, model.kind)}”."


def _threshold(protocol: Protocol, model: Model) -> str | None:
    plan = threshold_plan(protocol.spec, model)
    if model.name in protocol.thresholds:
        source = f"chosen on {plan.tuning_file}" if plan and plan.tuning_file else "kept from the baseline"
        return f"{_flags(model, protocol.thresholds[model.name])}, as {source}."
    if plan is None:
        return None if model.kind == "prediction" else "It has no threshold."
    if plan.searches_evaluation_data:
        return "Its threshold is not fixed: it will be chosen on the study’s own data, so no goal can be met at it."
    if plan.rule == "main_model":
        return "It takes the model’s threshold."
    if plan.rule == "cost_implied":
        return "Its threshold follows from the costs alone."
    return _flags(model, plan.number) + (", the default." if plan.rule == "default" else ".")


def _flags(model: Model, threshold: float | None) -> str:
    return "No case is flagged" if threshold is None else f"A case is flagged {flags(model, threshold)}"


def _verdicts(spec: Spec) -> Text:
    roles = [criterion.role for criterion in spec.acceptance]
    but = ", unless it is marked as judged on the estimate" * any(one.judge == "estimate" for one in spec.acceptance)
    tail = numbers.goal((1 - spec.intervals.level) / 2, "prevalence")
    parts = [
        f"A criterion is met when its whole interval meets the goal{but}. That is a one-sided test at {tail}.",
        "It is not met when the whole interval misses the goal, and is otherwise inconclusive.",
        "Every primary criterion must be met, so none needs an adjustment for their number."
        * (roles.count("primary") > 1),
        "Secondary criteria decide nothing, and are not adjusted for their number." * ("secondary" in roles),
    ]
    return joined(" ", parts)


def _intervals(protocol: Protocol) -> Text:
    spec, used = protocol.spec, dict[str, list[str]]()
    for one in protocol.criteria:
        criterion = spec.acceptance[one.criterion]
        if one.method in METHODS:
            name = "the difference in " * bool(criterion.versus) + in_sentence(METRICS[criterion.metric].label)
            used.setdefault(one.method, []).append(name)
    parts = [f"Two-sided, at {numbers.goal(spec.intervals.level, 'prevalence')}."]
    for key, names in used.items():
        cited = f" ({METHODS[key].citation})" if METHODS[key].citation else ""
        parts.append(f"For {listed(dict.fromkeys(names))}: {METHODS[key].label}{cited}.")
    if spec.data.cluster:
        parts.append(f"Each takes its form for clusters, by “{spec.data.cluster}”.")
    return joined(" ", [*parts, "The report gives each method in full."])


def _factor(factor: Factor) -> str:
    cuts = f" (cut at {listed(map(numbers.exact, factor.cuts))})" if factor.cuts else ""
    return factor.column + cuts + (f" (against “{factor.reference}”)" if factor.reference else "")


def _other_keys(spec: Spec) -> dict[str, str]:
    told: dict[str, Any] = {**_TOLD, "model": _TOLD_OF_A_MODEL, "comparators": {"__all__": _TOLD_OF_A_MODEL}}
    others = spec.model_dump(mode="json", exclude=told, exclude_defaults=True)
    if not any(others.get("comparators", ())):
        others.pop("comparators", None)
    for section in ("data", "model", "intervals"):
        others |= {f"{section}.{key}": value for key, value in others.pop(section, {}).items()}
    return {key: as_typed(value) for key, value in others.items()}


def _sentence(text: str) -> str:
    return f"{capitalised(text)}."
