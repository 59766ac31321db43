"""Follow-up to a horizon, which some cases do not complete."""

from typing import Annotated

from pydantic import AfterValidator, Field

from evalreport.spec.names import class_key, fold, quoted_list
from evalreport.spec.section import Section
from evalreport.spec.values import Labels, Number, Text, expected

IN_A_YEAR = {"day": 365.25, "week": 365.25 / 7, "month": 12, "quarter": 4, "year": 1}


def _above_zero(horizon: float) -> float:
    if not 0 < horizon < float("inf"):
        raise expected("a time above 0, in the units of the column", horizon)
    return horizon


class FollowUp(Section):
    """How long each case was followed. `data.truth` is then its status when follow-up ended."""

    column: Text = Field(description="The time from the prediction to the event, or to the end of follow-up.")
    horizon: Annotated[Number, AfterValidator(_above_zero)] = Field(
        description="The time that the model predicts for, in the units of the column."
    )
    unit: Text | None = Field(default=None, description="The word for those units, such as days. Nothing is converted.")
    competing: Labels = Field(default=(), description="The statuses that rule the event out, such as another death.")

    @property
    def question(self) -> str:
        """The same for two studies whose figures can be compared."""
        horizon = " ".join(["a horizon of", f"{self.horizon:,.10g}", *([fold(self.unit)] if self.unit else [])])
        competing = quoted_list(sorted(set(map(class_key, self.competing))))
        return f"{horizon}, with {competing} competing" if self.competing else horizon

    @property
    def years(self) -> int | None:
        """The horizon in whole years, if it is that as nearly as its unit can say: 1,826 days are 5."""
        per_year = IN_A_YEAR.get(fold(self.unit or "").removesuffix("s"))
        years = round(self.horizon / per_year) if per_year else 0
        leeway = max(1, years / 4) if per_year == IN_A_YEAR["day"] else 0  # with or without the leap days
        return years if per_year and years and abs(self.horizon - years * per_year) <= leeway else None
