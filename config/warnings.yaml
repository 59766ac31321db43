# When the results carry a warning.
fewest_events: 100          # cases of each class
fewest_clusters: 30
psi: 0.25                   # the usual rule of thumb for a large shift
# Calibration is warned of when the whole interval is further than this from 1.
calibration_tolerance: 0.05
# Above these shares, a criterion is at best inconclusive.
most_unanswered: 0.05       # of a class, with no answer from a model
most_missing: 0.10          # of the flagged cases or the others, with no truth; or of a class, with another value missing
most_repeated: 0.05         # of the rows, repeating an earlier identifier
most_before_any_score: 0.25 # of the events of episodes. Fewer are taken for patients who were ill on arrival
