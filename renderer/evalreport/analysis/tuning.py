"""A threshold that is searched for on a tuning file."""

from evalreport.analysis.overlap import shared_cases
from evalreport.analysis.sample import sample_of
from evalreport.analysis.thresholds import searched_threshold
from evalreport.data.cases import Cases
from evalreport.results.models import Threshold
from evalreport.spec.model import Model, Spec
from evalreport.spec.threshold_plan import threshold_plan


def tuned_threshold(spec: Spec, model: Model, tuning: Cases, evaluated: Cases | None) -> Threshold:
    """`tuning` holds this model's output alone. A study that is being planned has no `evaluated` cases."""
    plan = threshold_plan(spec, model)
    assert plan
    alone = sample_of(spec.model_copy(update={"model": model, "comparators": ()}), tuning.truth, tuning.columns)
    ranking = alone.ranking(0)
    origin = {"source": "tuning_file", "source_name": tuning.source.name, "source_sha256": tuning.source.sha256}
    threshold = searched_threshold(spec, model, plan, ranking, tuning.source).model_copy(update=origin)
    if evaluated is None:
        return threshold
    of_the_data = sample_of(spec, evaluated.truth, evaluated.columns).ranking(spec.models.index(model))
    return threshold.model_copy(update={"shared_cases": shared_cases(ranking, of_the_data) or None})
