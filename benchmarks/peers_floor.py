"""A report with a PDF, with nothing checked or computed: the least that the libraries take. For peers.py.

python -m benchmarks.peers_floor keep PAGE RESULTS.json     finishes the page beforehand
python -m benchmarks.peers_floor run PAGE DATA.csv          is what is timed

The work is shared between two processes as the command shares it.
"""

import hashlib
import pickle
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

from evalreport.cli import process
from evalreport.cli.workers import Workers
from evalreport.frames import with_room

LIBRARIES = ("typer", "pydantic.main", "yaml", "numpy", "duckdb", "jinja2.sandbox")


def keep_page(page, results_file):
    from evalreport.documents.build import begin_documents
    from evalreport.results_file import from_json

    def keep(typesetting, supply):
        page.write_bytes(pickle.dumps((typesetting, supply())))
        return dict

    results = from_json(results_file.read_bytes(), results_file.name)
    begin_documents(results, "floor", ["pdf"], Path(), results.spec.output, keep)


def read(data):
    """The checksum; a typed read, which knows the labels beforehand and checks nothing; and a sort of the scores."""
    import duckdb
    import numpy as np
    from benchmarks.synthetic import SITES

    labels = {"site": SITES, "sex": ["female", "male"], "ward": [f"ward {number:04}" for number in range(2000)]}
    with data.open("rb") as file:
        names = file.readline().decode().strip().split(",")
        hashlib.file_digest(file, "sha256")
    for name in labels.keys() & names:
        duckdb.execute(f"CREATE TYPE {name} AS ENUM {tuple(labels[name])}")
    types = {name: {"outcome": "TINYINT", "risk": "DOUBLE"}.get(name, name) for name in names}
    selected = ", ".join(f"enum_code({name})" if name in labels else name for name in names)
    query = f"SELECT {selected} FROM read_csv('{data}', header = true, auto_detect = false, columns = {types})"
    np.sort(duckdb.execute(query).fetchnumpy()["risk"])


def run(page, data):
    process.set_up()
    with closing(Workers(1)) as workers:
        workers.prepare()
        for name in LIBRARIES:
            import_module(name)
        read(data)
        typesetting, enclosures = pickle.loads(page.read_bytes())
        workers.start(typesetting, lambda: import_module("matplotlib.backends.backend_svg") and enclosures)()
    process.end_now(0)


if __name__ == "__main__":
    with_room(lambda: {"keep": keep_page, "run": run}[sys.argv[1]](*map(Path, sys.argv[2:])))
