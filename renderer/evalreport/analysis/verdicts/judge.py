"""Each criterion's verdicts: first from its figures, then with the doubts consulted."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from evalreport.analysis.sample import Sample
from evalreport.analysis.study import Study
from evalreport.analysis.verdicts.bounds import STRADDLES, is_judged_on_estimate, verdict_on
from evalreport.analysis.verdicts.claim import Claim
from evalreport.analysis.verdicts.doubts import DOUBTS
from evalreport.analysis.verdicts.groups import groups_judged
from evalreport.analysis.verdicts.putting_back import PutBack
from evalreport.analysis.verdicts.settling import cases_to_settle
from evalreport.messages import Message
from evalreport.results import Results
from evalreport.results.record import cause_of, explained
from evalreport.results.verdicts import Judgement
from evalreport.spec.model import Criterion
from evalreport.spec.names import class_key

_NO_SUCH_FIGURE = Message("no_such_figure", "There is no such figure.")
_NO_RATIO = Message("no_ratio", "The figure is 0 in the cases compared with, so there is no ratio. Judge the `gap`.")


def judgements(
    results: Results, study: Study, samples_behind: Callable[[Judgement], Sequence[Sample]]
) -> tuple[Judgement, ...]:
    criteria, put_back = results.spec.acceptance, PutBack(study)
    plain = tuple(row for position in range(len(criteria)) for row in _from_figures(position, results))
    results = results.model_copy(update={"acceptance": plain})

    def concluded(row: Judgement) -> Judgement:
        if row.verdict == "met":
            return _after_doubts(Claim(criteria[row.criterion], row, samples_behind(row), study, results, put_back))
        if row.cause and row.cause.code == STRADDLES.code:
            needed = cases_to_settle(row, results.rows.analysed, study.setting.confidence.z)
            return row.model_copy(update={"cases_to_settle": needed})
        return row

    return tuple(map(concluded, plain))


def _after_doubts(claim: Claim) -> Judgement:
    doubts = [doubt for rule in (*DOUBTS, *claim.setting.kind.doubts) if (doubt := rule(claim))]
    if not doubts:
        return claim.judgement
    causes = tuple(map(cause_of, doubts))
    doubted = {"verdict": "inconclusive", "reason": " ".join(map(str, doubts)), "cause": causes[0], "doubts": causes}
    return claim.judgement.model_copy(update=doubted)


def _from_figures(position: int, results: Results) -> Iterator[Judgement]:
    criterion = results.spec.acceptance[position]
    which: dict[str, Any] = {"class_": _class_named(criterion, results), "average": criterion.average}
    for group, untested in groups_judged(criterion, results):
        figure = {} if untested else _figure(criterion, group, which, results)
        verdict = verdict_on(criterion, figure.get("value"), figure.get("lower"), figure.get("upper"))
        if verdict or not figure:
            why = (STRADDLES if verdict == "inconclusive" else None) if verdict else untested or _NO_SUCH_FIGURE
            figure |= {"reason": None, "cause": None, **explained(why)}
        yield Judgement(
            criterion=position,
            judge="estimate" if is_judged_on_estimate(criterion) else "interval",
            secondary=criterion.role == "secondary" or None,
            group=group,
            as_ratio=True if criterion.ratio else None,
            verdict=verdict or "inconclusive",
            **which,
            **figure,
            **criterion.model_dump(include={"metric", "at_least", "at_most", "versus"}),
        )


def _figure(
    criterion: Criterion, group: dict[str, str] | None, which: dict[str, Any], results: Results
) -> dict[str, Any]:
    """The fields that a judgement takes from its figure."""
    fields = {"value", "lower", "upper", "reason", "cause"}
    if not criterion.compared_column:
        row = results.find(criterion.metric, group=group, versus=criterion.versus, **which)
        return row.model_dump(include=fields) if row else {}
    gap = results.find_gap(criterion.metric, group or {}, **which)
    if gap is None:
        return {}
    figure = gap.model_dump(include={*fields, "against"})
    if criterion.ratio:
        figure |= {"value": gap.ratio, "lower": gap.ratio_lower, "upper": gap.ratio_upper}
        figure |= explained(_NO_RATIO) if gap.ratio is None and not gap.reason else {}
    return figure


def _class_named(criterion: Criterion, results: Results) -> str | None:
    """With `classes: all`, a class may simply not occur tonight; its criterion is then inconclusive."""
    spellings = {class_key(label): label for label in results.data.classes}
    return criterion.class_ and spellings.get(class_key(criterion.class_), criterion.class_)
