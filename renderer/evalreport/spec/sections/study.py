"""What only the authors can say."""

from pydantic import Field

from evalreport.spec.section import Section
from evalreport.spec.values import Text, Texts


class Study(Section):
    """What only the authors can say, in Markdown."""

    intended_use: Text | None = Field(default=None, description="What the model is for, and who acts on it.")
    data_source: Text | None = Field(default=None, description="Where and when the data was collected.")
    population: Text | None = Field(default=None, description="Who was eligible.")
    reference_standard: Text | None = Field(default=None, description="How the truth was established.")
    blinding: Text | None = Field(default=None, description="Whether those who gave the truth saw the model's output.")
    independence: Text | None = Field(default=None, description="How this data is independent of the training data.")
    sample_size: Text | None = Field(default=None, description="How the number of cases was decided.")
    metric_rationale: Text | None = Field(default=None, description="Why these metrics suit the purpose.")
    cost_rationale: Text | None = Field(default=None, description="Where the costs come from.")
    limitations: Text | None = Field(default=None, description="What the study cannot show.")
    deviations: Text | None = Field(default=None, description="Why the study departed from its protocol.")
    do_not_use: Text | None = Field(default=None, description="When the model should not be used.")
    action: Text | None = Field(default=None, description="What to do when a case is flagged.")
    contact: Text | None = Field(default=None, description="Whom to call about the model.")
    review_date: Text | None = Field(default=None, description="When the model is next reviewed.")
    signatories: Texts = Field(default=(), description="The roles that sign the report.")
