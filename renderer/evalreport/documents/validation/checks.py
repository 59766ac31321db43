"""Every check that the night ran, and a plot for each that found a change."""

from collections.abc import Sequence

from evalreport.documents.house_style import HouseStyle
from evalreport.documents.night_words import Incident, changes_of
from evalreport.documents.tree import Block, Column, Group, Paragraph, Plot, Row, Span, Table, Text, Verdict, strong
from evalreport.documents.validation.night_plots import course_chart
from evalreport.results import Results
from evalreport.results.checks import Check
from evalreport.spec.model import Spec
from evalreport.spec.rules.checks import why_not
from evalreport.spec.sections.checks import CHECKS, CheckName
from evalreport.wording import capitalised, listed

_MOST_PLOTS = 24
_MOST_NAMED = 12
_ASKS = {
    "volume": "Have cases stopped, fallen or doubled?",
    "version": "Has the model’s version changed?",
    "missing": "Has a column gone missing?",
    "shift": "Have a column’s values shifted?",
    "outputs": "Have the model’s outputs shifted?",
    "outcomes": "Do outcomes differ from what was predicted?",
}


def checks_section(results: Results, style: HouseStyle, on_the_first_page: Sequence[Incident]) -> list[Block]:
    changes = changes_of(results)
    rest = [change for change in changes if change not in on_the_first_page]
    rest += [Incident(row, findings=change.findings) for change in changes for row in change.followers]
    blocks: list[Block] = [_table(results), *(beside_its_plot(change, style) for change in rest[:_MOST_PLOTS])]
    return [*blocks, *(Paragraph([verdict_of(change), " ", change.in_short]) for change in rest[_MOST_PLOTS:])]


def verdict_of(change: Incident) -> Text:
    return Verdict("not_met", "Failed:") if change.failed else Span(strong("Changed:"), "muted")


def beside_its_plot(change: Incident, style: HouseStyle) -> Block:
    follows = change.check.follows and f"It began with “{change.check.follows}”, and may follow from it."
    words = [Paragraph([verdict_of(change), " ", strong(change.title)]), Paragraph(change.check.reason or "")]
    words += [Paragraph(change.acceptance)] if change.acceptance else []
    words += [Paragraph(note, "note") for note in (change.consequences, follows) if note]
    chart = course_chart(change.check, style.colours)
    halves: list[Block] = [Group(words, "half"), Plot("", "", [chart]) if chart else Group([], "half")]
    return Group([Group(halves, "beside")], "change")


def _table(results: Results) -> Table:
    spec, rows = next(iter(results.evaluations.values())).spec, []
    for name in CHECKS:
        own = [row for row in results.checks if row.check == name]
        result = _result(own) if own else Span("Not run", "muted")
        rows.append(
            Row([name.capitalize(), result, _ASKS[name] + " " + (_scope(own) if own else _why_not(spec, name))])
        )
    columns = [Column("Check", 13), Column("Result", 20), Column("What it looked at", role="prose")]
    caption = (
        "The checks look at the newest cases. A change fails only when it is both large and very unlikely by chance."
    )
    return Table("The night’s checks", columns, rows, caption)


def _scope(rows: Sequence[Check]) -> str:
    columns = listed(sorted({row.column for row in rows if row.column}), _MOST_NAMED)
    divisions = listed(sorted({column for row in rows for column in row.group or ()}), _MOST_NAMED)
    if columns:
        return f"Of {columns}{f', and by {divisions}' if divisions else ''}."
    return f"Overall, and by {divisions}." if divisions else ""


def _why_not(spec: Spec, name: CheckName) -> str:
    if name not in spec.checks_asked:
        return "The spec leaves it out."
    if why := why_not(spec, name):
        return f"{capitalised(why.replace('`', ''))}."
    return "There was nothing to compare."


def _result(rows: Sequence[Check]) -> Text:
    if any(row.verdict == "not_met" for row in rows):
        return Verdict("not_met", "Failed")
    return Verdict("met", "Change accepted" if any(row.accepted for row in rows) else "Passed")
