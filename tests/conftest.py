import gc
import os
import shutil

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


@pytest.fixture(scope="session")
def program():
    """Finds a system program by any of its names. Without it a test is skipped, except under CI, where it fails."""

    def find(*names):
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{names[0]} is not installed")
        return path

    return find
