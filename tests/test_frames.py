import pytest

from evalreport.frames import with_room

resource = pytest.importorskip("resource")


def test_calls_at_any_depth_ask_the_system_for_no_memory():
    def down(depth):
        return depth and down(depth - 1)

    def faults():
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for _ in range(1000):
            down(500)  # across the edges of two blocks, or more
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert with_room(faults) < 1000
