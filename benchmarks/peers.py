"""Time the whole validation report against what a user would run instead, and against the released version.

python -m benchmarks.peers [peers|release] [--repeats 3] [--keep FOLDER]

Each program is a whole process. They take turns, after one untimed run on a small file, and the median is reported.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from benchmarks import release, synthetic
from benchmarks.features import FEATURES, SMALL_FILE_ROWS, Bench, bench_folder, shown
from benchmarks.measure import EVALREPORT, hardware, in_turns, measure, print_header, print_row

HERE = Path(__file__).parent
ENVIRONMENT = synthetic.ROOT / ".venv-peers"
PEER_PYTHON = ENVIRONMENT / "bin" / "python"
RESAMPLES = 1000
SIZES = (SMALL_FILE_ROWS, 1_000_000)

HTML, BOTH, FLOOR = "Ours, HTML", "Ours, HTML and PDF", "The libraries alone"
EVIDENTLY, PLAIN, RESAMPLED = "Evidently", "Script, no intervals", "Script, with intervals"
TIMES_FASTER = {  # at each size
    (BOTH, PLAIN): (1.6, 3),
    (FLOOR, PLAIN): (1.6, 3),
    (HTML, EVIDENTLY): (5, 8),
    (BOTH, RESAMPLED): (2, None),
}
LARGE = {
    "10,000,000 rows": ("plain", 10_000_000),
    "2,000 groups, 1,000,000 rows": ("subgroups", 1_000_000),
    "100 classes as probabilities, 1,000,000 rows": ("class-probabilities", 1_000_000),
}
SHARE_OF_RELEASE = 0.5  # of the time of each, and of the memory of the classes


def build_environment():
    requirements, installed = HERE / "peer-requirements.txt", ENVIRONMENT / "requirements.txt"
    if installed.exists() and installed.read_text() == requirements.read_text():
        return
    subprocess.run([sys.executable, "-m", "venv", "--clear", ENVIRONMENT], check=True)
    subprocess.run([PEER_PYTHON, "-m", "pip", "install", "--quiet", "-r", requirements], check=True)
    installed.write_text(requirements.read_text())


def peer_versions():
    names = ["evidently", "scikit-learn", "pandas", "matplotlib", "weasyprint"]
    code = f"from importlib.metadata import version; print(', '.join(n + ' ' + version(n) for n in {names}))"
    return subprocess.check_output([PEER_PYTHON, "-c", code], text=True).strip()


def render(program, spec, out):
    return [program, "render", spec, "--as-of", synthetic.AS_OF, "--out", spec.parent / out]


def floor(spec, data):
    measure([*render(EVALREPORT, spec, "floors"), "--format", "json"])
    results = spec.parent / "floors" / f"{spec.stem}.json"
    program, page = [sys.executable, "-m", "benchmarks.peers_floor"], results.with_suffix(".page")
    subprocess.run([*program, "keep", page, results], check=True)
    return [*program, "run", page, data]


def programs(bench, rows):
    spec, data = bench.spec(f"plain-{rows}", rows)
    script = [PEER_PYTHON, HERE / "peer_script.py", data, bench.folder / "script"]
    commands = {
        HTML: [*render(EVALREPORT, spec, "html"), "--format", "json,html"],
        BOTH: render(EVALREPORT, spec, "both"),
        FLOOR: floor(spec, data),
        EVIDENTLY: [PEER_PYTHON, HERE / "peer_evidently.py", data, bench.folder / "evidently.html"],
        PLAIN: [*script, 0],
    }
    return commands | ({RESAMPLED: [*script, RESAMPLES]} if rows == SMALL_FILE_ROWS else {})  # or it takes minutes


def beside_goal(found, goal, is_met):
    return f"{found:.2f}× (goal {goal}×{'' if is_met else ', missed'})"


def against_peers(bench):
    build_environment()
    print(f"\nPeers: {peer_versions()}.")
    names, each_size = [HTML, BOTH, FLOOR, EVIDENTLY, PLAIN, RESAMPLED], []
    for command in programs(bench, SMALL_FILE_ROWS).values():  # fills the caches of bytecode and fonts
        measure(command)
    print_header("Rows", *names)
    for rows in SIZES:
        each_size.append(runs := in_turns(programs(bench, rows), bench.repeats))
        print_row(f"{rows:,}", *(f"{runs[name].seconds:.2f} s" if name in runs else "not run" for name in names))
    print_header("Times as fast", "As", *(f"{rows:,} rows" for rows in SIZES))
    for (ours, theirs), goals in TIMES_FASTER.items():
        cells = []
        for runs, goal in zip(each_size, goals, strict=True):
            times = goal and runs[theirs].seconds / runs[ours].seconds
            cells.append(beside_goal(times, goal, times >= goal) if goal else "not run")
        print_row(ours, theirs, *cells)


def against_release(bench):
    versions = {"released": release.command(), "ours": EVALREPORT}
    for name, program in versions.items():
        measure(render(program, bench.spec("small", SMALL_FILE_ROWS)[0], name))
    print_header("JSON, HTML and PDF", release.COMMIT, "Ours", "Time", "Memory", FLOOR)
    for title, (feature, rows) in LARGE.items():
        spec, data = bench.spec(f"{feature}-{rows}", rows, FEATURES[feature])
        commands = {name: render(program, spec, name) for name, program in versions.items()}
        commands |= {FLOOR: floor(spec, data)} if data.suffix == ".csv" else {}
        released, ours, *least = in_turns(commands, bench.repeats).values()
        time, memory = ours.seconds / released.seconds, ours.megabytes / released.megabytes
        of_time, of_memory = (beside_goal(each, SHARE_OF_RELEASE, each <= SHARE_OF_RELEASE) for each in (time, memory))
        has_goal = feature == "class-probabilities"
        of_floor = [f"{run.seconds:.2f} s, {run.seconds / released.seconds:.2f}×" for run in least] or ["not run"]
        print_row(title, shown(released), shown(ours), of_time, of_memory if has_goal else f"{memory:.2f}×", *of_floor)


def main():
    tables = {"peers": against_peers, "release": against_release}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("only", nargs="?", choices=tables)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="keep the specs and data here, to profile or to use again")
    options = parser.parse_args()
    print(f"{hardware()}. Medians of {options.repeats}.")
    with bench_folder(options.keep) as folder:
        for name in [options.only] if options.only else tables:
            tables[name](Bench(folder, options.repeats))


if __name__ == "__main__":
    main()
