"""The command on Windows. Under Wine, by .ci/windows, the temporary folder and the checkout are on two drives."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from tests.small_study import visible_files, write_cases, write_study

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def run(folder, *arguments):
    command = [sys.executable, "-c", "from evalreport.cli import script; script()", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, input="", capture_output=True, text=True, errors="replace")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def test_a_quoted_pattern_reads_every_file_and_verifies(tmp_path):
    write_study(tmp_path)
    write_cases(tmp_path / "days" / "1.csv")
    write_cases(tmp_path / "days" / "2.csv", [0.5] * 10)
    assert run(tmp_path, "render", "*.yaml", "--data", "days/*.csv", "--format", "json").returncode == 0
    assert json.loads((tmp_path / "out" / "study.json").read_bytes())["rows"]["read"] == 20
    assert run(tmp_path, "verify", "out/study.json", "--data", "days/*.csv").returncode == 0


def test_the_output_may_be_on_another_drive(tmp_path):
    if tmp_path.drive == Path(__file__).drive:
        pytest.skip("needs two drives")
    with TemporaryDirectory(dir=Path(__file__).parent) as elsewhere:
        spec = write_study(tmp_path, f"output: {{dir: '{elsewhere}', formats: json}}")
        assert [run(tmp_path, "render", spec).returncode for _ in range(2)] == [0, 0]
        assert list(visible_files(Path(elsewhere))) == ["study.json"]


def test_an_open_report_leaves_the_old_set_whole(tmp_path):
    render = ("render", write_study(tmp_path), "--format", "json,html", "--as-of")
    assert run(tmp_path, *render, "2027-01-01").returncode == 0
    before = visible_files(tmp_path / "out")
    with (tmp_path / "out" / "study.json").open():
        done = run(tmp_path, *render, "2027-01-02")
    assert (done.returncode, visible_files(tmp_path / "out")) == (1, before)
    assert "study.json" in done.stderr and "open in another program" in done.stderr


def test_init_prints_a_command_that_cmd_takes(tmp_path):
    write_cases(tmp_path / "my study.csv")
    assert 'evalreport render "my study.yaml"' in run(tmp_path, "init", "my study.csv").stdout


def test_without_pango_the_other_formats_are_written(tmp_path):
    try:
        import_module("weasyprint")
    except OSError:
        done = run(tmp_path, "render", write_study(tmp_path))
    else:
        pytest.skip("Pango is installed")
    assert (done.returncode, sorted(visible_files(tmp_path / "out"))) == (1, ["study-validation.html", "study.json"])
    assert "Windows" in done.stderr
