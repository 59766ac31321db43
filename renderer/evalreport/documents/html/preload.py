"""Loading what pages need, in the time that DuckDB and NumPy leave the interpreter idle."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib import import_module
from threading import Thread

from evalreport.frames import with_room


@contextmanager
def loading_for(documents: Sequence[str], *, plots: bool) -> Iterator[None]:
    """Make no page inside it: two threads that import one package can each wait for the other."""
    with ExitStack() as on_leaving:
        with suppress(RuntimeError):  # no more threads
            (loader := Thread(target=with_room, args=[partial(_load, documents, plots)])).start()
            on_leaving.callback(loader.join)
        yield


def _load(documents: Sequence[str], plots: bool) -> None:
    with suppress(Exception):  # it is met again where it matters
        if plots:
            import_module("evalreport.plots.paint")
        from evalreport.documents.html.environment import compile_ours
        from evalreport.plots.lettering import text_width

        compile_ours(documents)
        text_width("0", 1)  # reads the typeface
