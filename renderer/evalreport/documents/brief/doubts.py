"""Why a goal is inconclusive, by the code of its cause. An interval across the goal needs no words."""

from evalreport.documents.brief.language import later

_PICKED = later("Its cut-off was picked on these same cases.")
_NOT_SET = later("Nobody had set the cut-off that this rests on.")
_UNANSWERED = later("Too many cases got no answer.")
_COUNTED_TWICE = later("Some cases seem to be counted several times.")
_TOO_SMALL = later("A group had too few cases to test.")
_NO_GROUPS = later("There were no groups to compare.")

DOUBTS = {
    "training_rows": later("Some of these cases were used to build it."),
    "repeated_cases": _COUNTED_TWICE,
    "copied_cases": _COUNTED_TWICE,
    "one_label_for_a_stay": later("Scores made after the event may have been counted as warnings of it."),
    "threshold_chosen_on_data": _PICKED,
    "tuned_on_these_cases": _PICKED,
    "assumed_threshold": _NOT_SET,
    "comparator_threshold": _NOT_SET,
    "fails_with_no_answers": later("It is not met if the cases with no answer count as mistakes."),
    "many_no_answers": _UNANSWERED,
    "truth_missing": later("The outcome is unknown for too many cases."),
    "events_unscored": later("Too many events were left out, and it may have missed them."),
    "values_missing": later("Too many records were incomplete."),
    "cases_left_out": later("Cases that were left out could change this."),
    "partly_read": later("Too many cases were not read by all the readers."),
    "censoring_follows_risk": later("Who was lost to follow-up depended on their risk, which skews the figures."),
    "chosen_by_output": _UNANSWERED,
    "chosen_by_outcome": later("Cases were left out because of their outcome."),
    "none_unflagged": later("It flagged every case, so no miss could be seen."),
    "worse_than_chance": later("It ranked cases worse than chance would."),
    "few_followed": later("Few were followed to the end, so the figures are unsteady."),
    "class_absent": later("One of the outcomes never occurred."),
    "certain_and_wrong": later("It was sometimes certain and wrong, which this measure leaves out."),
    "protocol_deviation": later("The study was changed after it was planned."),
    "group_too_small": _TOO_SMALL,
    "group_empty": _TOO_SMALL,
    "group_pooled": later("A group was merged with a small one, to protect privacy."),
    "no_groups": _NO_GROUPS,
    "one_group": _NO_GROUPS,
}
