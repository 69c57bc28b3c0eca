"""Data already in memory: pandas and polars frames, numpy arrays, and mappings of columns."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any

from exactsubset.datafiles.blocks import Block
from exactsubset.datafiles.cells import Cells
from exactsubset.datafiles.sheets import Sheet, tidy
from exactsubset.datafiles.spelling import MISSING
from exactsubset.datafiles.variables import Factor, Numbers, Variable
from exactsubset.errors import InputError
from exactsubset.leastsquares.columns import MANY_ENTRIES, Column, read_columns


def columns_of(frame: Any, names: Sequence[str] | None) -> dict[str, Any]:
    """The columns by name. Those of a bare array are x1, x2, … unless `names` says otherwise."""
    if hasattr(frame, "collect"):  # polars' lazy frame
        frame = frame.collect()
    if isinstance(frame, Mapping):
        keys = list(frame)
    elif hasattr(frame, "columns"):
        keys = list(frame.columns)
    elif fields := getattr(getattr(frame, "dtype", None), "names", None):
        keys = list(fields)
    else:
        frame = dict(enumerate(_transposed(frame)))
        keys, names = list(frame), names or [f"x{j + 1}" for j in frame]
    labels = [tidy(str(key)) for key in (keys if names is None else names)]
    if len(labels) != len(keys):
        raise InputError(f"there are {len(keys)} columns, but {len(labels)} names")
    for label, count in (Counter(labels) | Counter(keys)).items():
        if count > 1:
            raise InputError(f"two columns are called `{label}`")
    return {label: frame[key] for label, key in zip(labels, keys, strict=True)}


def check_aligned(frame: Any, vectors: Mapping[str, Any]) -> None:
    """Rows are matched by position, where pandas would match them by their labels."""
    for name, vector in vectors.items():
        indexes = [x.index for x in (frame, vector) if hasattr(x, "iloc")]
        if len(indexes) == 2 and not indexes[0].equals(indexes[1]):
            raise InputError(f"the frame's index is not that of {name}", "align them first")


def frame_variables(
    columns: Mapping[str, Any], factors: Collection[str], missing: Collection[str]
) -> dict[str, Variable]:
    variables: dict[str, Variable] = {}
    arrays: dict[str, tuple[Any, bytes]] = {}
    for name, column in columns.items():
        if getattr(column, "shape", ())[1:] == (1,):
            column = _transposed(column.to_numpy() if hasattr(column, "columns") else column)[0]
        if isinstance(column, Numbers | Factor):
            variables[name] = column
        elif isinstance(column, str) or not hasattr(column, "__len__"):
            raise InputError(f"{name} must be a sequence of values")
        elif name not in factors and missing == MISSING and (array := _machine_numbers(column)):
            arrays[name] = array
        else:
            variables[name] = _spelt_out(name, column, name in factors, missing)
    numbers = read_columns([(name, array) for name, (array, _) in arrays.items()])
    for (name, (_, present)), column in zip(arrays.items(), numbers, strict=True):
        variables[name] = Numbers(column, present)
    return {name: variables[name] for name in columns}


def _transposed(rows: Any) -> list[Any]:
    if getattr(rows, "ndim", None) == 2:
        return list(rows.A.T if hasattr(rows, "A") else rows.T)
    if getattr(rows, "ndim", None) == 1:
        return [rows]
    lists = isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows)
    if not lists or len(set(map(len, rows))) != 1:
        hint = "give a file's path, a frame, an array, a mapping of columns or rows of one length"
        raise InputError(f"cannot read data from this {type(rows).__name__}", hint)
    return list(zip(*rows, strict=True))


def _machine_numbers(column: Any) -> tuple[Any, bytes] | None:
    """A typed column's numbers, with 0 for those that are missing; and which are present."""
    kind = str(getattr(column, "dtype", "")).lower().removeprefix("u")
    if not kind.startswith(("int", "float", "double")) or kind.startswith("interval"):
        return None
    import numpy as np

    array = np.asarray(column)
    if array.ndim != 1 or array.dtype.kind not in "iuf":
        return None
    absent = np.isnan(array)
    if isinstance(column, np.ma.MaskedArray):
        absent |= np.ma.getmaskarray(column)
    array = np.where(absent, 0, array)
    # Frames turn whole numbers with gaps into floats, which may have rounded them.
    if kind.startswith("int") and array.dtype.kind == "f" and (np.abs(array) >= 2**53).any():
        return None
    return array, (~absent).tobytes()


def _spelt_out(name: str, column: Any, declared: bool, missing: Collection[str]) -> Variable:
    """Any other column is read as a file's would be. Categories keep their order."""
    dtype = getattr(column, "dtype", None)
    kind = str(dtype).lower()
    if kind.startswith("float"):
        column = column.to_numpy() if hasattr(column, "to_numpy") else column
    texts = list(map(_text, column))
    if kind.startswith(("category", "enum")):
        labels = [tidy(text) or None for text in texts]
        return Factor.of(labels, [tidy(_text(level)) for level in getattr(dtype, "categories", ())])
    if not declared and not any(isinstance(value, str | bool) for value in column):
        present = bytes(text not in missing for text in texts)
        with suppress(InputError):  # dates and the like are read as text
            values = [x if here else 0 for x, here in zip(column, present, strict=True)]
            return Numbers(Column.of(name, values), present)
    block = Block(range(1, len(texts) + 1), [texts])
    sheet = Sheet("row {}", [name], lambda: [block], large=len(texts) >= MANY_ENTRIES)
    factors = [name] * (declared or kind.startswith("categorical"))
    return Cells(sheet, [name], factors, missing).variables()[name]


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT", "--") else text.removesuffix(".0")
