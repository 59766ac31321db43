"""Where each model stands; then, for each, what has gone wrong, its figures over time, and every night."""

from collections.abc import Iterable, Sequence
from datetime import date
from urllib.parse import quote

from evalreport.documents import numbers
from evalreport.documents.house_style import HouseStyle
from evalreport.documents.index.history import History, Spell, histories
from evalreport.documents.index.nights import Headline, Night, Run
from evalreport.documents.index.plots import figures_over_time
from evalreport.documents.reasons import Reason
from evalreport.documents.tree import (
    Block,
    Column,
    Document,
    Heading,
    Link,
    Paragraph,
    Row,
    Section,
    Span,
    Table,
    Text,
    Verdict,
    joined,
    small,
)
from evalreport.wording import counted

_GRAVEST_FIRST = ("not_met", "refused", "inconclusive", "met", None)
_MOST_REASONS = 4
_MOST_SPELLS = 30


def document(nights: Iterable[Night], style: HouseStyle) -> Document:
    models = histories(nights)
    sections = [
        Section(f"spec-{number}", _title(model, len(models) > 1), _blocks(model, style))
        for number, model in enumerate(models, 1)
    ]
    pairs = sorted(zip(models, sections, strict=True), key=lambda pair: _GRAVEST_FIRST.index(pair[0].latest.status))
    columns = [Column("Model"), Column("Status"), Column("Why", role="prose"), Column("Latest night")]
    newest = max((model.latest.as_of for model in models), default=date.min)
    standing = Table("", columns, [_standing(*pair, newest) for pair in pairs], role="standing")
    standfirst = f"The newest night is {numbers.day(newest)}." if models else "It is empty."
    return Document("Archive", "Archive of reports", standfirst, "", [Section("latest", "", [standing]), *sections])


def _title(model: History, several: bool) -> str:
    return f"{model.title} ({model.name})" if several and model.title != model.name else model.title


def _standing(model: History, section: Section, newest: date) -> Row:
    latest = model.latest
    status = [_status(latest), " ", small(f"since {numbers.day(model.since)}")]
    why, day = _why(latest.why), numbers.day(latest.as_of)
    when = _report(latest, day) if isinstance(latest, Run) else day
    if behind := (newest - latest.as_of).days:  # its scheduler may have stopped
        when = [when, " ", small(f"{counted(behind, 'day')} before the newest")]
    if not isinstance(latest, Run) and model.runs:
        last = model.runs[-1]
        before = ["The last report, of ", _report(last, numbers.day(last.as_of)), ": ", _status(last)]
        why = [why, Span(before, "reason"), _why(last.why)]
    return Row([Link(section.title, section.name), status, why, when])


def _status(night: Night) -> Text:
    if night.status is None:
        return night.word
    return Verdict("not_met" if night.status == "refused" else night.status, night.word)


def _why(reasons: Sequence[Reason]) -> Text:
    said = [reason.text for reason in reasons]
    if len(said) > _MOST_REASONS + 1:
        said[_MOST_REASONS:] = [f"The report has {len(said) - _MOST_REASONS:,} more."]
    return joined(" ", (Span(text, "reason") for text in said))


def _report(run: Run, text: str) -> Text:
    return _link(run, run.links[0][0], text)


def _link(run: Run, file: str, text: str) -> Link:
    return Link(text, f"./{run.as_of}/{quote(file)}")


def _blocks(model: History, style: HouseStyle) -> list[Block]:
    blocks: list[Block] = []
    if len(model.nights) > 1 and (spells := model.spells):
        columns = [Column("Nights"), Column("What was wrong, as on the last of them", role="prose")]
        rows = [_spell(spell) for spell in spells[:_MOST_SPELLS]]
        blocks += [Heading("What has gone wrong"), Table("", columns, rows, role="spells")]
        if len(spells) > _MOST_SPELLS:
            blocks.append(Paragraph(f"These are the newest {_MOST_SPELLS} of {len(spells):,}.", "note"))
    if plots := figures_over_time(model.runs, style):
        blocks += [Heading("Figures over time"), *plots]
    return [*blocks, Heading("Every night"), _nights(model)]


def _spell(spell: Spell) -> Row:
    nights = counted(spell.nights, "refused night" if spell.refused else "night")
    return Row([[numbers.days(spell.first, spell.last), " ", small(nights)], spell.reason.text])


def _nights(model: History) -> Table:
    runs = {run.as_of: run for run in model.runs}
    columns = [Column("Date"), Column("Status"), Column("Reasons and figures", role="prose"), Column("Files")]
    rows = [_night(night, runs.get(night.as_of)) for night in reversed(model.nights)]
    return Table("", columns, rows, role="runs")


def _night(night: Night, run: Run | None) -> Row:
    """`run` is the night itself, or what an earlier run of a refused night left."""
    said = [_why(night.why)]
    if run and run is not night:
        said += [Span(["The files are from an earlier run of this date: ", _status(run)], "reason"), _why(run.why)]
    if run:
        figures = (_figure(label, figure) for label, figure in run.figures.items())
        said.append(Span(joined(" ", [Span(f"{numbers.count(run.analysed)} analysed", "figure"), *figures]), "figures"))
    files = joined(" ", [_link(run, *link) for link in run.links]) if run else ""
    return Row([night.as_of.isoformat(), _status(night), joined(" ", said), files])


def _figure(label: str, figure: Headline) -> Text:
    return Span([f"{label} ", numbers.show(figure, figure.goals)], "figure")
