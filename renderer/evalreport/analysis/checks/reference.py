"""What a run takes from its baseline for the checks, and for the table of characteristics."""

from collections.abc import Sequence

import numpy as np

from evalreport.analysis.sample import sign
from evalreport.analysis.thresholds import implied_by_costs
from evalreport.data.characteristics.extracts import Cuts
from evalreport.results import Results
from evalreport.results.characteristics import Profile, Reference, Spread, Strata
from evalreport.results.data import MISSING_VALUE
from evalreport.results.models import Baseline, Given
from evalreport.spec.model import Spec
from evalreport.spec.names import fold
from evalreport.spec.threshold_plan import threshold_plan

_SHARES_BEYOND = np.array([0.8, 0.6, 0.4, 0.3, 0.2, 0.1, 0.05, 0.02])  # finest where most outcomes are
_FEWEST_IN_A_STRATUM = 30
_MOSTLY_COMPLETE = 0.05


def reference_from(spec: Spec, earlier: Results) -> Reference | None:
    """The first release stored no profile, but all the rest."""
    if not (spec.characteristics or spec.checks_asked):
        return None
    rows, version, wanted = earlier.rows, earlier.spec.model.version, set(map(fold, spec.characteristics))
    profile = earlier.profile or Profile()
    unscored = sum(rows.excluded.get(str(MISSING_VALUE.given(what=what)), 0) for what in ("score", "prediction"))
    alert_rate = earlier.find("alert_rate") if rows.incomplete - unscored <= _MOSTLY_COMPLETE * rows.analysed else None
    return Reference(
        profile=Profile(
            spreads=[spread for spread in profile.spreads if fold(spread.column) in wanted],
            versions=(version,) if isinstance(version, str) else profile.versions,
        ),
        characteristics=[
            row
            for row in earlier.characteristics
            if fold(row.column) in wanted and row.class_ is None and row.statistic != "standardised_difference"
        ],
        last_day=earlier.data.last_day,
        no_output=(unscored + earlier.models[0].indeterminate) / (unscored + rows.analysed),
        alert_rate=alert_rate.value if alert_rate else None,
        strata=_strata(earlier) if earlier.spec.data.truth and spec.checks_asked else None,
    )


def _strata(earlier: Results) -> Strata | None:
    model, classes = earlier.models[0], earlier.data.classes
    sweep = earlier.curves[0].sweep if earlier.curves and earlier.curves[0].model == model.name else None
    if not earlier.spec.model.gives_scores:
        return Strata(classes=classes, cases=model.confusion)
    reported = model.threshold and model.threshold.value
    if sweep is None:
        return None if reported is None else Strata(thresholds=[reported], classes=classes, cases=model.confusion)
    turn = sign(earlier.spec.model)
    thresholds, beyond = np.array(sweep.thresholds[::turn]), np.array([sweep.fp[::turn], sweep.tp[::turn]]).T
    totals = np.array([sweep.negatives, sweep.positives])
    step = _FEWEST_IN_A_STRATUM / earlier.rows.analysed
    shares = beyond.sum(axis=1) / totals.sum()
    kept = np.flatnonzero(thresholds == reported).tolist()
    for at in np.abs(shares[:, None] - _SHARES_BEYOND).argmin(axis=0).tolist():
        if all(abs(shares[at] - other) >= step for other in (0, 1, *shares[kept])):
            kept.append(at)
    kept.sort()
    cases = np.maximum(-np.diff([totals, *beyond[kept], 0 * totals], axis=0), 0)
    return Strata(thresholds=thresholds[kept].tolist(), classes=classes, cases=cases.tolist())


def spread_of(column: str, baseline: Baseline | None) -> Spread | None:
    spreads = baseline.reference.profile.spreads if baseline and baseline.reference else ()
    return next((spread for spread in spreads if fold(spread.column) == fold(column)), None)


def watched_threshold(spec: Spec, baseline: Baseline | None) -> float | None:
    """One that is known before the data is read and, with a baseline, is the baseline's too."""
    plan, then = threshold_plan(spec, spec.model), baseline.threshold.value if baseline and baseline.threshold else None
    own = None
    if plan and plan.rule in ("fixed", "default"):
        own = plan.number
    elif plan and plan.rule == "cost_implied" and spec.costs:
        miss, false_alarm = spec.costs.miss, spec.costs.false_alarm
        own = (
            implied_by_costs(miss, false_alarm) if isinstance(miss, float) and isinstance(false_alarm, float) else None
        )
    if baseline is None or spec.model.threshold == "none":
        return own
    return then if own == then or (own is None and not (plan and plan.searches_evaluation_data)) else None


def cuts_of(specs: Sequence[Spec], given: Sequence[Given]) -> Cuts:
    """Every edge at which the checks will divide a column, for a database that merges the values between them."""
    cuts: dict[str | None, list[float]] = {None: []}
    for spec, baseline in zip(specs, (one.baseline for one in given), strict=True):
        threshold, reference = watched_threshold(spec, baseline), baseline and baseline.reference
        cuts[None] += [] if threshold is None else [threshold]
        cuts[None] += baseline.score_bins.edges if baseline and baseline.score_bins else ()
        cuts[None] += reference.strata.thresholds if reference and reference.strata else ()
        for column in spec.characteristics:
            if (spread := spread_of(column, baseline)) and spread.shares:
                cuts.setdefault(column, []).extend(spread.edges or ())
    return cuts
