"""A truth that several readers set: their figures, and what makes those or the model's unsafe to rely on."""

from collections.abc import Iterator
from dataclasses import replace

from evalreport.analysis.kinds.kind import Kind
from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.warnings.concern import Concern
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.settings import setting
from evalreport.spec.names import fold

_PARTLY_READ = Message(
    "partly_read",
    "{share:.1%} of the cases were not read by {whom}, so {metric} leaves them out, and they may be the easier or the "
    "harder ones. If a reader only settles disputes, name that column as `adjudicator`.",
)
_ONE_FILE_TWICE = Message(
    "copied_cases",
    "Two of the files hold the same bytes, so a reader may be agreeing with a copy. Check each join’s `path`, or set "
    "`data.independent: true`.",
)
_OWN_TRUTH = Message(
    "helped_set_the_truth",
    "“{model}” is also one of those who set the truth, so it is partly judged against itself and its figures are too "
    "good. Judge it against other readers.",
)


def variant(kind: Kind) -> Kind:
    return replace(kind, doubts=(*kind.doubts, _doubt, _copied), concerns=(*kind.concerns, _concerns))


def _concerns(results: Results) -> Iterator[Concern]:
    voters = set(map(fold, results.spec.data.truth_columns))
    for model in results.spec.comparators:  # the main model is never one of them
        if isinstance(column := getattr(model, model.kind), str) and fold(column) in voters:
            yield Concern("Judged against itself", _OWN_TRUTH.given(model=model.name), "comparators", model=model.name)
    if message := _partly_read(results, "reader_kappa"):
        yield Concern("Not read by all", message, "readers", metrics=("reader_kappa",))


def _copied(claim: Claim) -> Message | None:
    checksums = [file.sha256 for file in claim.results.provenance.files if file.sha256]
    is_copied = claim.metric.only_with == "readers" and len(set(checksums)) < len(checksums)
    return _ONE_FILE_TWICE if is_copied and not claim.results.spec.data.independent else None


def _doubt(claim: Claim) -> Message | None:
    if claim.metric.only_with != "readers" or claim.is_at_random:
        return None
    return _partly_read(claim.results, claim.metric.name)


def _partly_read(results: Results, metric: str) -> Message | None:
    counts = results.readers
    assert counts
    is_kappa = metric == "reader_kappa"
    share = (counts.read - counts.read_by_all if is_kappa else counts.read_once) / (counts.read or 1)
    if share <= setting("warnings")["most_missing"]:
        return None
    whom, name = ("every reader", "kappa") if is_kappa else ("a second reader", "their agreement")
    return _PARTLY_READ.given(share=share, whom=whom, metric=name)
