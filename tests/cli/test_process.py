"""What shows only in a process of its own."""

import os
import subprocess
import sys

import pytest
from tests.small_study import visible_files, write_cases, write_study

HEAVY = {"fontTools", "matplotlib", "pandas", "pyarrow", "rich", "sqlalchemy", "weasyprint"}
NO_PANGO = """
import cffi
def dlopen(*_): raise OSError("cannot load library")
cffi.FFI.dlopen = dlopen
"""


def run(folder, *arguments, before="", **options):
    program = f"{before}\nfrom evalreport.cli import script; script()"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, "-c", program, *map(str, arguments)], cwd=folder, text=True, **options)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [(["--help"], HEAVY | {"duckdb", "numpy", "pydantic"}), (["render", "study.yaml", "--format=json"], HEAVY)],
)
def test_only_what_is_needed_is_imported(tmp_path, arguments, unwanted):
    write_study(tmp_path)
    done = run(tmp_path, *arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert imported & unwanted == set()


def test_without_pango_the_other_formats_are_written(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(NO_PANGO)  # for the worker too
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = run(tmp_path, "render", write_study(tmp_path))
    assert (done.returncode, sorted(visible_files(tmp_path / "out"))) == (1, ["study-validation.html", "study.json"])
    assert "Pango" in done.stderr
    assert "Traceback" not in done.stderr
    assert run(tmp_path, "render", "study.yaml", "--format", "json,html").returncode == 0


def test_a_worker_typesets_the_same_pdf_and_leaves_no_temporary_file(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    spec, outcomes = write_study(tmp_path, "title: Ward \U0004fff0"), []
    for cores in (1, 2):
        before = (
            f"import atexit, sys, evalreport.cli.process as process; process.usable_cores = lambda: {cores}\n"
            "atexit.register(lambda: print('weasyprint' in sys.modules))"
        )
        done = run(tmp_path, "render", spec, "--quiet", "--as-of", "2027-01-02", before=before)
        assert (done.stdout.strip(), list(temporary.iterdir())) == (str(cores == 1), [])
        outcomes.append((done.stderr, visible_files(tmp_path / "out")))
    assert outcomes[0] == outcomes[1]
    assert "U+4FFF0" in outcomes[0][0]


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file size")
def test_a_write_that_the_system_cuts_short_keeps_the_last_report(tmp_path):
    run(tmp_path, "render", write_study(tmp_path), "--format", "json", "--as-of", "2027-01-01")
    earlier = visible_files(tmp_path / "out")
    small_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    done = run(tmp_path, "render", "study.yaml", "--format", "json", "--as-of", "2027-01-02", before=small_disk)
    assert (done.returncode, visible_files(tmp_path / "out")) == (1, earlier)
    assert "cannot write" in done.stderr


INTERRUPTED_IMPORT = """
import signal, sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise {error}
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
"""


@pytest.mark.parametrize(("module", "error"), [("typer", "KeyboardInterrupt"), ("numpy", "ImportError")])
def test_ctrl_c_during_an_import_ends_quietly(tmp_path, module, error):
    before = INTERRUPTED_IMPORT.format(module=module, error=error)
    done = run(tmp_path, "render", write_study(tmp_path), before=before)
    assert (done.returncode, done.stderr.strip()) == (130, "")


def test_a_quoted_pattern_of_data_is_not_expanded_on_windows(tmp_path):
    write_study(tmp_path)
    write_cases(tmp_path / "more.csv", [0.5] * 10)
    on_windows = "import os, types, typer.core; typer.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'})"
    done = run(tmp_path, "check", "study.yaml", "--data", "*.csv", before=on_windows)
    assert "20 of 20 cases" in done.stdout


def test_what_is_to_be_done_at_exit_is_done_and_printed(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = run(tmp_path, "check", "absent.yaml", before="import atexit; atexit.register(print, 'last', end='')")
    assert (done.returncode, done.stdout) == (2, "last")


def test_a_closed_pipe_stops_nothing(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    specs = [write_study(tmp_path, name=name) for name in "ab"]
    done = run(tmp_path, "render", *specs, "--format", "json", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr, sorted(visible_files(tmp_path / "out"))) == (0, "", ["a.json", "b.json"])


def test_a_log_that_takes_only_ascii_stops_nothing(tmp_path):
    spec = write_study(tmp_path, "output: {unit: пациентов}")
    done = run(tmp_path, "render", spec, "--format", "json", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
