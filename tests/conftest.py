import gc
import os
import shutil
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")

# Two workers' pools of threads would spin against each other, and at Python's default of 700 objects, looking for
# garbage among all the libraries that the tests load takes a tenth of their time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(100_000)

ABOUT_FIGURES_AND_PAGES = {"analysis", "audit", "documents", "episodes", "follow_up", "methods"}
QUICK = {"spec", "stats"}


def folder_of(test):
    return test.nodeid.split("/")[1]


def pytest_collection_modifyitems(items):
    """Quick files come last, so that the workers finish together."""
    items.sort(key=lambda test: folder_of(test) in QUICK)


@pytest.fixture(scope="module", autouse=True)
def short_collections():
    """Each `gc.collect()` would take half a second to look through the libraries and what earlier files cached."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def connect_to_idle_duckdb(tmp_path_factory):
    """Gives a new connection to a new, empty database, in an instance of DuckDB that an earlier reading started."""
    from evalreport.data.workspace import _LOSES_ORDER, MEMORY_MB, _connect

    idle = []

    @contextmanager
    def connect(_scratch):
        instance = idle.pop() if idle else _connect(tmp_path_factory.mktemp("duckdb"))
        try:
            with instance.cursor() as db:
                db.execute("ATTACH ':memory:' AS reading; USE reading")
                yield db
        finally:
            instance.execute(
                f"DETACH reading; SET memory_limit='{MEMORY_MB}MB'; SET disabled_optimizers='{_LOSES_ORDER}'"
            )
            idle.append(instance)

    yield connect
    for instance in idle:
        instance.close()


@pytest.fixture(autouse=True)
def duckdb_started_once(request):
    """Starting it takes half of a small study's time. Tests of reading and of whole runs start it as a run does."""
    with pytest.MonkeyPatch.context() as patch:
        if folder_of(request.node) in ABOUT_FIGURES_AND_PAGES or request.node.get_closest_marker("hypothesis"):
            patch.setattr("evalreport.data.workspace._connect", request.getfixturevalue("connect_to_idle_duckdb"))
        yield


@pytest.fixture(scope="session")
def program():
    """Finds a system program by any of its names. Without it a test is skipped, except under CI, where it fails."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{names[0]} is not installed")
        return path

    return find
