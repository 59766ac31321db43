"""What the findings of one spec share in the reading of their data."""

import pytest
from tests.data.reading import spec_for

import evalreport
from evalreport.spec.findings import own_specs


def test_no_finding_is_read_from_the_sheet_of_another():
    spec = spec_for({"sheet": "{finding}"}, positive_class="{finding}", findings=["a", "b"])
    assert [own.data.sheet for own in own_specs(spec)] == ["{finding}", "{finding}"]


def test_two_clocks_need_their_zone_with_findings_too():
    table = {"stay": ["s"], "at": ["2026-03-01 00:30+05:00"], "p": [0.9], "fall": ["2026-03-01 04:00"]}
    spec = {
        "data": {"time": "at"},
        "findings": ["fall"],
        "positive_class": "event",
        "model": {"score": "p", "threshold": 0.5},
        "episodes": {"id": "stay", "onset": "{finding}"},
    }
    with pytest.raises(evalreport.DataError, match="Name the zone"):
        evalreport.evaluate(spec, table)
