import gc
import os
import signal
import subprocess
import sys
import tracemalloc
from functools import partial
from itertools import pairwise
from pathlib import Path

import pytest
from tests.cli.errands import ignore_supplied, run_supplied
from tests.small_study import visible_files, write_study

from evalreport.cli import process
from evalreport.cli.workers import Workers, workers_for
from evalreport.job import rendering

HERE = Path()


def test_workers_give_the_same_files_messages_and_order_as_one_process(command, monkeypatch):
    brief = "output: {documents: brief, formats: [json, pdf]}\n"
    specs = [
        write_study(HERE, brief, "validated"),
        write_study(HERE, brief + "baseline: out/validated.json", "tonight"),
        write_study(HERE, "output: {logo: absent.png}", "unbranded"),
        write_study(HERE, brief + "acceptance: {metric: ppv, at_most: 0.1}", "last"),
    ]
    outcomes = []
    for cores in (2, 1):
        monkeypatch.setattr(process, "usable_cores", lambda cores=cores: cores)
        done = command("render", *specs, "--as-of", "2027-01-02")
        lines = [line for line in done.stdout.splitlines() if not line.endswith("...")]
        outcomes.append((done.exit_code, lines, done.stderr, visible_files(Path("out"))))
    assert outcomes[0] == outcomes[1]
    status, _, told, files = outcomes[0]
    assert (status, len(files)) == (2, 6)
    assert told.startswith("unbranded.yaml: output.logo")


def test_the_command_does_the_work_of_a_worker_that_dies():
    workers = Workers(1)
    dies_elsewhere = partial(eval, f"{{}} if __import__('os').getpid() == {os.getpid()} else __import__('os')._exit(1)")
    assert [workers.start(run_supplied, lambda: dies_elsewhere)() for _ in range(2)] == [{}, {}]
    workers.close()


def test_what_one_work_did_not_ask_for_is_not_given_to_the_next():
    workers = Workers(1)
    first, second = workers.start(ignore_supplied, dict), workers.start(run_supplied, lambda: os.getpid)
    assert (first(), second() != os.getpid()) == ("ignored", True)
    workers.close()


def test_a_worker_is_replaced_after_so_many_layouts(monkeypatch):
    monkeypatch.setattr("evalreport.cli.workers.LAYOUTS_IN_A_LIFE", 2)
    workers = Workers(1)
    started = [workers.start(run_supplied, lambda: os.getpid) for _ in range(3)]
    first, second, third = (collect() for collect in started)
    workers.close()
    assert os.getpid() != first == second != third


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_no_worker_outlives_a_killed_command(tmp_path):
    program = (
        "import functools, os; from evalreport.cli.workers import Workers\n"
        f"import sys; sys.path.append({str(Path(__file__).parent)!r}); from errands import run_supplied\n"
        "workers = Workers(1); workers.start(run_supplied, lambda: functools.partial(os.open, 'held', os.O_WRONLY))()\n"
        "os.kill(os.getpid(), 9)"
    )
    os.mkfifo(tmp_path / "held")
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"TMPDIR": "."}) as killed:
        assert (tmp_path / "held").read_text() == ""  # returns only once the worker, which holds it open, has ended
    assert killed.returncode == -signal.SIGKILL


def test_memory_does_not_grow_with_the_number_of_specs(command, monkeypatch):
    specs = [write_study(HERE, f"title: {'x' * 200_000}{number}", str(number)) for number in range(12)]
    begin, held = rendering.begin_rendering, []

    def measured(*arguments):
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
        return begin(*arguments)

    command("render", specs[0], "--format", "json")
    monkeypatch.setattr(process, "usable_cores", lambda: 1)
    monkeypatch.setattr(rendering, "begin_rendering", measured)
    tracemalloc.start()
    try:
        assert command("render", *specs, "--format", "json", "--quiet").exit_code == 0
    finally:
        tracemalloc.stop()
    # A spec that is kept would add 200,000 each time. Python's own table of names may be made anew once, in megabytes.
    assert sum(sorted(later - earlier for earlier, later in pairwise(held[3:]))[:-1]) < 350_000


@pytest.mark.parametrize(
    ("typed", "started"),
    [
        ("render a.yaml", 1),
        ("render --format=json,PDF a.yaml", 1),
        ("render a.yaml --format json --format pdf", 1),
        ("render a.yaml --format json,html", 0),
        ("check a.yaml", 0),
        ("", 0),
    ],
)
def test_a_worker_starts_at_once_only_where_a_pdf_may_be_wanted(monkeypatch, typed, started):
    prepared = []
    monkeypatch.setattr(Workers, "prepare", lambda workers: prepared.append(workers))
    with workers_for(typed.split()):
        assert len(prepared) == started
