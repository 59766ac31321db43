"""Reading everything that a job names, and analysing it."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from hashlib import sha256
from pathlib import PureWindowsPath
from typing import NamedTuple

from evalreport.analysis.baseline import from_baseline
from evalreport.analysis.checks.reference import cuts_of
from evalreport.analysis.findings import gathered
from evalreport.analysis.run import analyse
from evalreport.analysis.tuning import tuned_threshold
from evalreport.data.cases import Cases, Source
from evalreport.data.columns import missing_codes, uses
from evalreport.data.read import read_cases, read_each
from evalreport.errors import InputError, SpecError
from evalreport.job.protocol import held_to_protocol
from evalreport.job.request import Job
from evalreport.progress import step
from evalreport.results import Results
from evalreport.results.models import Given, Threshold
from evalreport.results_file import from_json
from evalreport.spec.findings import own_specs
from evalreport.spec.kinds.registry import kind_of
from evalreport.spec.model import Data, Model, Spec
from evalreport.spec.names import quoted
from evalreport.spec.paths import resolve, without_root
from evalreport.spec.public import public_spec
from evalreport.spec.threshold_plan import threshold_plan
from evalreport.value_class import value_class

_KEPT_FOR_TUNING = ("truth", "count", "weight", "missing", "reference_standard", "round_scores")
_KEPT_FOR_THE_SAME_FORMAT = ("encoding", "sheet")


@value_class
class Evaluation:
    results: Results
    source: Source


class _BaselineFile(NamedTuple):
    results: Results
    name: str
    sha256: str


@value_class
class Prepared:
    """A job with its protocol and baseline read: all that comes before the data, and is the same on any night."""

    job: Job
    specs: list[Spec]  # one for each finding
    given: list[Given]

    def evaluate(self, cases: list[Cases], as_of: date) -> Evaluation:
        """Empties `cases`, so that each can be let go once it is sorted."""
        source, each = cases[0].source, []
        for spec, given in zip(self.specs, self.given, strict=True):
            thresholds = given.thresholds | _tuned_thresholds(replace(self.job, spec=spec, as_of=as_of), cases[0])
            given = given.model_copy(update={"thresholds": thresholds})
            with step("Computing the figures"):
                each.append(analyse(public_spec(spec), cases.pop(0), given, as_of))
        return Evaluation(gathered(public_spec(self.job.spec), each), source)


def prepare(job: Job) -> Prepared:
    job, protocol = held_to_protocol(job)
    specs, baseline = own_specs(job.spec), _read_baseline(job)
    names: list[str | None] = [finding.name for finding in job.spec.findings] or [None]
    earlier = (_from_baseline(job, spec, baseline, name) for spec, name in zip(specs, names, strict=True))
    return Prepared(job, specs, [given.model_copy(update={"protocol": protocol}) for given in earlier])


def refuse_a_range(job: Job) -> None:
    if job.replay_from:
        raise InputError("Only `render` takes a range of dates, which it replays into the archive. Give one date.")


def evaluate_job(job: Job) -> Evaluation:
    refuse_a_range(job)
    prepared = prepare(job)
    cuts = cuts_of(prepared.specs, prepared.given)
    cases = read_each(prepared.specs, job.loaded.folder, as_of=job.as_of, data=job.data, joined=job.joined, cuts=cuts)
    return prepared.evaluate(cases, job.as_of)


def given_beforehand(job: Job) -> Given:
    """What a study that has no data yet takes from a baseline and from tuning files."""
    given = _from_baseline(job, job.spec, _read_baseline(job), None)
    return given.model_copy(update={"thresholds": given.thresholds | _tuned_thresholds(job, None)})


def _read_baseline(job: Job) -> _BaselineFile | None:
    if not (path := job.spec.baseline):
        return None
    with _about_the_baseline(job):
        try:
            content = resolve(path, job.loaded.folder).read_bytes()
        except OSError as error:
            fix = "Give the path of an earlier run's results file."
            raise SpecError(f"cannot read {path}: {error.strerror}. {fix}") from None
        name = without_root(path)
        return _BaselineFile(from_json(content.removeprefix(BOM_UTF8), name), name, sha256(content).hexdigest())


def _from_baseline(job: Job, spec: Spec, file: _BaselineFile | None, finding: str | None) -> Given:
    if file is None:
        return Given()
    with _about_the_baseline(job):
        if finding not in (file.results.findings or [None]):
            lacks = f"has no finding named {quoted(finding)}" if finding else "is a report on several findings"
            raise SpecError(f"{file.name} {lacks}. Use a baseline with the same `findings`.")
        return from_baseline(
            spec, file.results.of_finding(finding) if finding else file.results, file.name, file.sha256
        )


@contextmanager
def _about_the_baseline(job: Job) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(f"{job.loaded.locate('baseline')}: baseline: {error}") from None


def _tuned_thresholds(job: Job, cases: Cases | None) -> dict[str, Threshold]:
    return {
        model.name: _tuned(job, model, plan.tuning_file, cases, job.loaded.locate(*keys, "threshold", "on"))
        for keys, model in job.spec.placed_models
        if (plan := threshold_plan(job.spec, model)) and plan.tuning_file
    }


def _tuned(job: Job, model: Model, path: str, evaluated: Cases | None, place: str) -> Threshold:
    spec = _spec_for_tuning(job.spec, model, path)
    try:
        joined = {
            name: table
            for name, table in job.joined.items()
            if any(name in (one.as_, one.path) for one in spec.data.join)
        }
        cases = read_cases(spec, job.loaded.folder, as_of=job.as_of, joined=joined)
        if evaluated and cases.source.sha256 == evaluated.source.sha256:
            raise SpecError(
                f"{path} holds the evaluation data itself, so the threshold would pass for one fixed beforehand. "
                "Name other data, or remove `on`."
            )
        return tuned_threshold(job.spec, model, cases, evaluated)
    except InputError as error:
        raise type(error)(f"{place}: in the tuning file: {error}") from None


def _spec_for_tuning(spec: Spec, model: Model, path: str) -> Spec:
    """A tuning file needs only the truth and this model's column, with any count or weight, and their joins."""
    same_format = PureWindowsPath(path).suffix == PureWindowsPath(spec.data.path or "").suffix
    kept = _KEPT_FOR_TUNING + _KEPT_FOR_THE_SAME_FORMAT * same_format + kind_of(spec).data_keys
    data = Data(path=path, independent=True, **{key: getattr(spec.data, key) for key in kept})
    unused = {"comparators": (), "subgroups": (), "bands": None, "acceptance": (), "trend": None}
    unused |= {"characteristics": ()}
    model = model.model_copy(update={"version": None})
    tuning = spec.model_copy(update={"data": data, "model": model, **unused})
    columns = [use.column for use in uses(tuning)]
    update = {
        "join": tuple(join for join in spec.data.join if join.on and join.as_ and any(map(join.own_name, columns))),
        "missing_codes": {column: missing_codes(spec, column) for column in columns},
    }
    return tuning.model_copy(update={"data": data.model_copy(update=update)})
