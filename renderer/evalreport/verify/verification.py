"""The outcome of each check, and of them all."""

from enum import Enum

from evalreport.value_class import value_class

MARGIN = 26


class Outcome(Enum):
    SAME = "same"
    DIFFERENT = "DIFFERENT"
    NOT_CHECKED = "NOT CHECKED"
    CHANGED = "CHANGED"  # for a reason that may be innocent, so an edit could not be told apart
    NOTE = "note"


@value_class
class Remark:
    subject: str
    outcome: Outcome
    statement: str
    details: tuple[str, ...] = ()


@value_class
class Verification:
    remarks: tuple[Remark, ...]

    @property
    def passed(self) -> bool:
        """VERIFIED: every check was made, and none found a difference."""
        return self.complete and not self.differs

    @property
    def differs(self) -> bool:
        """NOT VERIFIED."""
        return bool(self._subjects(Outcome.DIFFERENT))

    @property
    def complete(self) -> bool:
        """Every check could be made."""
        return not self._subjects(Outcome.NOT_CHECKED, Outcome.CHANGED)

    @property
    def conclusion(self) -> str:
        if self.differs:
            return f"NOT VERIFIED. Differences in: {self._subjects(Outcome.DIFFERENT)}."
        if not self.complete:
            return f"PARTLY VERIFIED. Not confirmed: {self._subjects(Outcome.NOT_CHECKED, Outcome.CHANGED)}."
        return f"VERIFIED. No difference in: {self._subjects(Outcome.SAME)}."

    @property
    def lines(self) -> list[str]:
        lines = []
        for remark in self.remarks:
            lines.append(f"{remark.subject:<13}{remark.outcome.value}".ljust(MARGIN) + remark.statement)
            lines += [f"    {detail}" for detail in remark.details]
        return [*map(_printable, lines), "", self.conclusion]

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def _subjects(self, *outcomes: Outcome) -> str:
        return ", ".join(remark.subject.lower() for remark in self.remarks if remark.outcome in outcomes)


def _printable(line: str) -> str:
    """A stranger's text must not start a line of its own, or steer the terminal."""
    return line if line.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
