"""Tables in memory: pandas, Polars, Arrow, or a dict of arrays. No library is imported unless the table is its own."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import duckdb
import numpy as np
from numpy.typing import NDArray

from evalreport.data.sources.raw import RawTable, Wanted
from evalreport.data.sources.selection import select
from evalreport.data.workspace import RESOURCE_ERRORS, Workspace
from evalreport.errors import DataError
from evalreport.spec.names import quoted
from evalreport.value_class import value_class

NAME = "the table"
UNREADABLE = "A column of the table has a type that cannot be read. Cast it to 64-bit numbers or to text."


@value_class
class Frame:
    headings: list[str]
    columns_at: Callable[[list[int]], object]  # as DuckDB can scan them, each named c<position>
    empty_rows: Callable[[], NDArray[np.bool_]] | None = None


def read_frame(workspace: Workspace, data: Any, wanted: Wanted, name: str = NAME) -> RawTable:
    library, frame = _opened(data)
    selection = select(frame.headings, wanted, name)
    try:
        relation = workspace.store_columns(frame.columns_at(selection.stored))
    except RESOURCE_ERRORS:
        raise
    except duckdb.Error:
        raise DataError(UNREADABLE) from None
    table = selection.table(workspace, relation, lambda row: f"{name}, row {row} (counting from 0)")
    return replace(table, reading=(("Format", f"{library} table"),), empty_rows=frame.empty_rows)


def _opened(data: Any) -> tuple[str, Frame]:
    if isinstance(data, Mapping):
        return "Python", _from_arrays(data)
    library = next((name for kind in type(data).__mro__ if (name := kind.__module__.split(".")[0]) in _OPEN), None)
    if library == "polars" and hasattr(data, "collect"):
        data = data.collect()
    if library == "pyarrow" and hasattr(data, "read_all"):
        data = data.read_all()
    if library is None or not hasattr(data, "columns"):
        raise DataError(
            f"data is a {type(data).__name__}. Pass a pandas or Polars DataFrame, an Arrow table, or a dict of arrays."
        )
    return library, _OPEN[library](data)


def _from_arrays(data: Mapping[Any, Any]) -> Frame:
    """The columns of a matrix p, as predict_proba gives it, are p[0], p[1] and so on."""
    columns: dict[str, NDArray[Any]] = {}
    for name, values in data.items():
        try:
            array = np.asanyarray(values)
        except ValueError:  # lists of several lengths
            array = np.fromiter(values, object)
        if array.ndim not in (1, 2):
            raise DataError(f"In data, {quoted(str(name))} is not a list or array with a value for each row.")
        if array.ndim == 2:
            columns |= {f"{name}[{index}]": column for index, column in enumerate(array.T)}
        if array.ndim == 1 or array.shape[1] == 1:
            columns[str(name)] = array.ravel()
    lengths = {len(array): name for name, array in columns.items()}
    if len(lengths) > 1:
        sizes = " and ".join(f"{quoted(name)} has {length:,}" for length, name in lengths.items())
        raise DataError(f"The arrays in data differ in length: {sizes}. Give each a value for every row.")
    arrays = list(columns.values())
    return Frame(list(columns), lambda positions: {f"c{at}": plain_array(arrays[at]) for at in positions})


def plain_array(array: NDArray[Any]) -> NDArray[Any]:
    """As numbers, times or text. DuckDB would guess a column of objects' type from a sample."""
    if array.dtype.kind == "M" and not np.ma.is_masked(array):
        return np.asarray(array, "datetime64[us]")
    if array.dtype.kind in "biuf" and not np.ma.is_masked(array):
        return np.ascontiguousarray(array, np.float32 if array.dtype == np.float16 else array.dtype.newbyteorder("="))
    return np.array([_cell_text(value) for value in array], object)


def _cell_text(value: object) -> str:
    if isinstance(value, list | tuple | np.ndarray) and np.ndim(value):
        return f"[{', '.join(map(str, value))}]"  # numpy's own text would drop digits
    if value is None or value is np.ma.masked:
        return ""
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return "" if not isinstance(value, str) and text in ("nan", "NaT", "<NA>") else text


def _from_pandas(frame: Any) -> Frame:
    import pandas  # type: ignore[import-untyped,unused-ignore]

    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    return Frame(
        [str(name) for name in frame.columns],
        lambda positions: pandas.DataFrame({f"c{at}": _plain_series(frame.iloc[:, at]) for at in positions}),
        lambda: frame.isna().all(axis=1).to_numpy(),
    )


def _plain_series(series: Any) -> Any:
    """DuckDB lacks pandas' own kinds, such as intervals."""
    series = series.reset_index(drop=True)
    if series.dtype.name == "category":
        series = series.astype(object if series.hasnans else series.dtype.categories.dtype)
    if series.dtype.name.startswith("Sparse"):
        series = series.sparse.to_dense()
    if series.dtype.kind == "O":
        series = series.infer_objects()
    if series.dtype.name == "float16":
        return series.astype("float32")
    if series.dtype.name == "object" or "list<" in series.dtype.name:
        series = series.map(_cell_text, na_action="ignore")
    return series if series.dtype.kind in "biufM" else series.astype("string")


class _ArrowStream:
    """Shows DuckDB the Arrow interface alone, for which it needs no pyarrow."""

    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._frame.__arrow_c_stream__(requested_schema)


def _from_polars(frame: Any) -> Frame:
    def columns_at(positions: list[int]) -> _ArrowStream:
        selected = frame.select(**{f"c{at}": frame.to_series(at) for at in positions})
        if any(kind.is_object() for kind in selected.dtypes):  # Arrow would get their addresses in memory
            raise DataError(UNREADABLE)
        return _ArrowStream(selected)

    return Frame(frame.columns, columns_at, lambda: _all_null(frame.get_columns()))


def _from_arrow(frame: Any) -> Frame:
    return Frame(
        frame.column_names,
        lambda positions: _ArrowStream(frame.select(positions).rename_columns([f"c{at}" for at in positions])),
        lambda: _all_null(frame.columns),
    )


def _all_null(columns: list[Any]) -> NDArray[np.bool_]:
    return np.asarray(np.all([np.asarray(column.is_null()) for column in columns], axis=0))


_OPEN = {"pandas": _from_pandas, "polars": _from_polars, "pyarrow": _from_arrow}
