"""The least that the libraries take, with no work of ours: for peers.py. It prints the seconds.

python -m benchmarks.peers_floor imports | typesetting RESULTS.json | reading DATA.csv
"""

import gc
import sys
import time
from importlib import import_module
from pathlib import Path

LIBRARIES = ("typer", "pydantic.main", "yaml", "numpy", "duckdb", "jinja2.sandbox")  # the others load beside the work


def imports():
    return lambda: [import_module(name) for name in LIBRARIES]


def typesetting(results_file):
    """WeasyPrint, already loaded, on the finished page."""
    from evalreport.documents.build import begin_documents
    from evalreport.documents.pdf import warm_up
    from evalreport.results_file import from_json

    warm_up()
    results = from_json(Path(results_file).read_bytes(), results_file)
    return begin_documents(results, "floor", ["pdf"], Path(), results.spec.output)


def reading(data):
    """A typed read that checks nothing, of the columns that the file has, and a sort of the scores."""
    import duckdb
    import numpy as np
    from benchmarks.synthetic import SITES

    labels = {"site": SITES, "sex": ["female", "male"], "ward": [f"ward {number:04}" for number in range(2000)]}
    with Path(data).open() as file:
        names = file.readline().strip().split(",")
    for name in labels.keys() & names:
        duckdb.execute(f"CREATE TYPE {name} AS ENUM {tuple(labels[name])}")
    types = {name: {"outcome": "TINYINT", "risk": "DOUBLE"}.get(name, name) for name in names}
    selected = ", ".join(f"enum_code({name})" if name in labels else name for name in names)
    query = f"SELECT {selected} FROM read_csv(?, header = true, auto_detect = false, columns = {types})"
    return lambda: np.sort(duckdb.execute(query, [data]).fetchnumpy()["risk"])


if __name__ == "__main__":
    gc.disable()
    work = {"imports": imports, "typesetting": typesetting, "reading": reading}[sys.argv[1]](*sys.argv[2:])
    start = time.perf_counter()
    work()
    print(time.perf_counter() - start)
