import os
import subprocess
import sys

import pytest
from tests.output import killed_runs
from tests.output.killed_runs import KILLED, OLD
from tests.small_study import visible_files, write_study

import evalreport
from evalreport.output.destination import Destination
from evalreport.output.publish import publish


def all_that_is_in(root):
    return frozenset((path.relative_to(root), path.is_file() and path.read_bytes()) for path in root.rglob("*"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_run_killed_anywhere_leaves_each_file_whole_and_the_next_run_recovers(tmp_path):
    spec = write_study(tmp_path)
    subprocess.run([sys.executable, killed_runs.__file__, spec, tmp_path / "runs"], check=True)
    results = evalreport.evaluate(spec, as_of="2027-01-02")
    states = set()
    unlike = {all_that_is_in(root): root for root in sorted((tmp_path / "runs").iterdir())}
    for root in unlike.values():  # most lines change nothing on disk
        destination = Destination(root, "s", results.provenance.as_of)
        found = visible_files(destination.folder)
        assert all(content in (OLD.get(file), KILLED.get(file)) for file, content in found.items())
        assert found.keys() >= OLD.keys() & KILLED.keys()
        assert found["s.json"] == OLD["s.json"] or found == KILLED
        assert (root / "index.html").read_text().rstrip().endswith("</html>")
        states.add(frozenset(found.items()))

        publish(destination, {"s.json": b"next"}, results, "next")
        assert visible_files(destination.folder) == {"s.json": b"next"}
        assert {path.name for path in root.iterdir()} <= {
            ".evalreport.lock",
            ".index.html.written",
            "2027-01-02",
            "index.html",
        }
    assert len(states) == 6  # before, after the removal, and after each of the four renames
