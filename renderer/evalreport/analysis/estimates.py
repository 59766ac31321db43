"""Figures as rows of the results' table."""

from collections.abc import Iterable
from datetime import date
from math import isfinite
from typing import Any

from evalreport.analysis.figures import Found
from evalreport.analysis.setting import Setting
from evalreport.results.estimates import Estimate
from evalreport.results.record import explained
from evalreport.stats.figure import Figure


def estimates_of(
    figures: Iterable[Found], setting: Setting, group: dict[str, str] | None = None, period: date | None = None
) -> list[Estimate]:
    models = setting.spec.models
    return [
        estimate(
            found.figure,
            model=models[found.model].name,
            metric=found.metric,
            group=group,
            class_=None if found.class_ is None else setting.classes[found.class_],
            average=found.average,
            versus=None if found.versus is None else models[found.versus].name,
            prevalence=found.prevalence,
            period=period,
        )
        for found in map(Found.without_influence, figures)  # or each would be held while the next is worked out
    ]


def estimate(figure: Figure, **about: Any) -> Estimate:
    lower, upper = stored_limits(figure)
    numerator, denominator = figure.fraction or (None, None)
    return Estimate(
        value=figure.value,
        lower=lower,
        upper=upper,
        method=figure.method,
        numerator=numerator,
        denominator=denominator,
        p_value=figure.p_value,
        corrected=_finite(figure.corrected),
        **explained(figure.reason),
        **about,
    )


def stored_limits(figure: Figure) -> list[float | None]:
    return [_finite(limit) for limit in figure.limits or (None, None)]


def _finite(number: float | None) -> float | None:
    return number if number is not None and isfinite(number) else None
