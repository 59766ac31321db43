"""Run as a program: kills a real write before each line that it executes, in a folder of its own for each."""

import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

import evalreport
from evalreport.output import staging
from evalreport.output.destination import Destination
from evalreport.output.publish import publish

OLD = dict.fromkeys(("s-validation.html", "s-validation.pdf", "s-brief.pdf", "s.json"), b"old" * 10_000)
KILLED = dict.fromkeys(("s-validation.html", "s-validation.pdf", "s-extra.pdf", "s.json"), b"new" * 10_000)


def die_before_line(number):
    lines = count()

    def trace(frame, event, _):
        if frame.f_code.co_filename != staging.__file__:
            return None
        if event == "line" and next(lines) == number:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)


def main(spec, folder):
    results = evalreport.evaluate(spec, as_of="2027-01-02")
    before = Path(folder).with_name("before")
    publish(Destination(before, "s", results.provenance.as_of), OLD, results, "old")
    for number in count():
        destination = Destination(shutil.copytree(before, Path(folder, f"{number:03}")), "s", results.provenance.as_of)
        if not (child := os.fork()):
            die_before_line(number)
            publish(destination, KILLED, results, "killed")
            os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            return


if __name__ == "__main__":
    main(*sys.argv[1:])
