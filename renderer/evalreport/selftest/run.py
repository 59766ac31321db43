"""The self-test: expected against computed, as lines of text and as a PDF."""

from datetime import date
from pathlib import Path
from platform import platform

from evalreport.selftest.examples import Comparison, Example, Expectation, collections, compare, results_of
from evalreport.value_class import value_class


@value_class
class Outcome:
    example: Example
    checks: list[tuple[Expectation, list[Comparison]]]


@value_class
class Selftest:
    as_of: date
    versions: dict[str, str]
    set_up: list[str]
    outcomes: list[Outcome]

    @property
    def comparisons(self) -> list[Comparison]:
        return [one for outcome in self.outcomes for _, comparisons in outcome.checks for one in comparisons]

    @property
    def passed(self) -> bool:
        return all(comparison.agrees for comparison in self.comparisons)

    @property
    def conclusion(self) -> str:
        total, wrong = len(self.comparisons), sum(not comparison.agrees for comparison in self.comparisons)
        return f"{wrong} of {total} figures differ." if wrong else f"All {total} figures agree."

    @property
    def lines(self) -> list[str]:
        lines = []
        for outcome in self.outcomes:
            lines += [outcome.example.title, f"  Source: {outcome.example.source}"]
            lines.append(f"  {'':<44}{'expected':>12}{'computed':>12}{'tolerance':>10}")
            lines += [
                f"  {f'{check.label}: {one.part}':<44}{digits(one.expected):>12}{digits(one.computed):>12}"
                f"{one.tolerance:>10g}  {'agrees' if one.agrees else 'DIFFERS'}"
                for check, comparisons in outcome.checks
                for one in comparisons
            ]
            lines.append("")
        return [*lines, ", ".join(f"{name} {version}" for name, version in self.versions.items()), self.conclusion]


def digits(number: float | None) -> str:
    return "none" if number is None else f"{number:.7g}"


def run_selftest(pdf: Path | None = None, *, force: bool = False) -> Selftest:
    today, outcomes, set_up, versions = date.today(), [], [], {}
    for collection in collections():
        set_up += collection.set_up
        for example in collection.examples:
            results = results_of(example, today)
            versions = results.provenance.versions
            outcomes.append(Outcome(example, [(check, compare(check, results)) for check in example.checks]))
    selftest = Selftest(today, {**versions, "system": platform()}, set_up, outcomes)
    if pdf:
        _write_pdf(selftest, pdf, force)
    return selftest


def _write_pdf(selftest: Selftest, path: Path, force: bool) -> None:
    from evalreport.documents.house_style import HouseStyle
    from evalreport.documents.html.environment import render_template, without_results
    from evalreport.documents.pdf import Page, to_pdf
    from evalreport.output.publish import publish_file
    from evalreport.plots.palette import palette

    title = f"evalreport {selftest.versions['evalreport']} self-test"
    context = without_results(title, selftest.as_of, HouseStyle(palette()), "pdf")
    context |= {"selftest": selftest, "digits": digits}
    content = to_pdf(Page(render_template("selftest/page.html", context))).content
    publish_file(path, content, force=force)
