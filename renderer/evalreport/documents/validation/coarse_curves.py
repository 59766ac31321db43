"""When a small study's curves have so few points that their plots must say so."""

from evalreport.documents.validation.evidence import Evidence

_FEW_POINTS = 40
_STEPS_FOR_EVERY_GRADE = 100  # with room for more, a curve has few points only because the score has few values


def is_coarse(evidence: Evidence) -> bool:
    """Whether keeping the curves' points some people apart has left so few that it shows."""
    fewest, results = evidence.spec.min_group_size, evidence.results
    points = max((len(curves.roc.x) for curves in results.curves if curves.roc), default=0)
    people = results.data.clusters or results.rows.analysed
    return fewest > 1 and 0 < points <= _FEW_POINTS and people <= _STEPS_FOR_EVERY_GRADE * fewest


def coarseness(evidence: Evidence) -> str:
    """For a curve's caption."""
    return " For privacy only the marked points are given, and the line is a guide." if is_coarse(evidence) else ""
