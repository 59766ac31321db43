"""How the night's checks decide, for Methods, with the levels that they ran at."""

from collections.abc import Sequence
from typing import Any

from evalreport.results.checks import Check
from evalreport.settings import setting
from evalreport.wording import listed


def how_checks_decide(checks: Sequence[Check]) -> dict[str, str]:
    """By label, for the checks that ran."""
    ran, rules = {row.check for row in checks}, setting("checks")
    volume, shares = rules["volume"], [name for name in ("missing", "shift", "outputs", "outcomes") if name in ran]
    levels: list[tuple[str, Any]] = [(name, rules[name]) for name in shares]
    levels += [("the model’s output going missing", rules["missing_output"])] * ("missing" in ran)
    levels += [("the truth going missing", rules["missing_truth"])] * ("outcomes" in ran)
    described = {
        "Nightly checks": ran
        and (
            "This tool’s own. They read all the days of the feed, whatever the window. The reference is the baseline, "
            f"or for whatever that lacks the feed’s first {rules['first_days']} days. Chance allows for the feed’s own "
            f"variation over the {rules['memory']} days before, and for a day-to-day SD of at least "
            f"{rules['least_wobble']:.0%}. The as-of day may be unfinished, so it only adds to a change that earlier "
            "days nearly show. A change is dated from its likeliest first day, and ends when a CUSUM of the "
            f"log-likelihood ratio for being as usual again reaches {rules['recovery']}."
        ),
        "Check of volume": "volume" in ran
        and (
            f"The cases of the last {_days(volume['windows'])} are set against each weekday’s median in the "
            f"{rules['memory']} days before, by the Poisson deviance. Any {volume['holidays']} days may be as quiet as "
            f"the week’s quietest. It fails at {volume['z']} standard errors, if cases fall below {volume['fall']} "
            f"times the usual ({volume['sudden_fall']}, over three days or fewer) or reach {volume['rise']} times."
        ),
        "Check of version": "version" in ran
        and (
            "No allowance is made for chance. It fails when any row, even of the as-of day, has a version that the "
            "reference had not, or when most of a day’s rows have none."
        ),
        "Checks of shares": shares
        and (
            f"Each share in the last {_days(rules['windows'])} is set against its reference by the G-test. A failure "
            f"needs: {'; '.join(f'for {name}, {_needed(level)}' for name, level in levels)}. Within a group it needs "
            f"{rules['site_margin']} standard errors more."
            + " For the share flagged, a move of any size will do." * ("outputs" in ran)
            + " Outcomes are compared at the same outputs, among the rows that are due." * ("outcomes" in ran)
        ),
    }
    return {label: text for label, text in described.items() if isinstance(text, str) and text}


def _days(windows: Sequence[int]) -> str:
    return f"{listed(map(str, windows))} days"


def _needed(level: dict[str, Any]) -> str:
    points = [f"a move of {100 * level['points']:g} points"] if level["points"] else []
    return listed([f"{level['z']} standard errors", f"a factor of {level['odds']} in the odds", *points])
