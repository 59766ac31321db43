"""Settings of the whole process, which the command may make and a library may not."""

import atexit
import gc
import os
import re
import sys
from contextlib import suppress
from typing import NoReturn

_OBJECTS_BETWEEN_COLLECTIONS = 500_000
_MALLOC = {-1: 2**30, -4: 0, -8: 1}  # glibc's M_TRIM_THRESHOLD, M_MMAP_MAX and M_ARENA_MAX: one heap, which is kept
_ON_WINDOWS_ONLY = re.compile(r"lib.*|.*(\.0-0|-0\.0)|fontconfig-1")  # on Linux, "lib" is put before a name


def set_up() -> None:
    # At the default of 700, looking for garbage takes a fifth of a run, which frees little before it ends.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # A thread that is back from NumPy or DuckDB would wait ten times as long for one that is importing.
    sys.setswitchinterval(0.0005)
    # The matrices here are small, and a pool of threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A huge page must come whole, so it is seldom one that DuckDB has just freed. A virtual machine is slow to give
    # new ones, and here each page is asked for only once.
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    # Pydantic would read the metadata of every installed package, to find some.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if sys.platform == "linux":
        _reuse_freed_memory()
        _seek_no_windows_library()


def _reuse_freed_memory() -> None:
    """Otherwise each of NumPy's temporary arrays comes fresh from the system, which takes a tenth of a large run."""
    for parameter, value in _MALLOC.items():
        _call_glibc("mallopt", parameter, value)


def give_back_freed_memory() -> None:
    """For when the command can only wait. The system takes a tenth of a second over a gigabyte, now or at the end."""
    _call_glibc("malloc_trim", 0)


def _call_glibc(function: str, *arguments: int) -> None:
    with suppress(ImportError, OSError, AttributeError, TypeError):  # another C library
        from ctypes import CDLL

        getattr(CDLL(None), function)(*arguments)


def _seek_no_windows_library() -> None:
    """WeasyPrint tries those names first. For each, Python would run ldconfig, gcc and ld: a tenth of a whole run."""
    with suppress(ImportError):
        from ctypes import util

        find = util.find_library
        util.find_library = lambda name: None if _ON_WINDOWS_ONLY.fullmatch(name) else find(name)


def end_now(status: int) -> NoReturn:
    """As Python would, but without freeing each object in turn, which takes longer than writing the files."""
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # there is none, or it is closed
            stream.flush()
    os._exit(status)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
