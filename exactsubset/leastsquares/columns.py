"""Columns of data, kept as whole numbers times one scale wherever they can be.

Arrays and long vectors are held as `Wholes`. Nothing else here needs numpy, so nothing else
imports it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import compress
from math import lcm
from operator import mul
from typing import Any

from flint import fmpq, fmpz_mat

from exactsubset.errors import InputError
from exactsubset.leastsquares.vectors import Vector, dot
from exactsubset.numbers import ONE, Number, Surd, to_number

# From this many entries on, numpy saves more time than its import takes.
MANY_ENTRIES = 30_000
_FEW_ENTRIES = 100  # up to this many, even an array is quicker one entry at a time
_BATCH_ENTRIES = 16_000  # floats that are converted together, within the processor's cache


@dataclass(frozen=True, eq=False)
class Column:
    """Entry i is `scale * values[i]`. The values are ints if `whole`, or else any `Number`s.

    A root that only scales a column goes into the scale, and so stays out of every elimination.
    """

    values: Sequence[Any]
    scale: Number = ONE
    whole: bool = True

    @staticmethod
    def of(name: str, entries: Iterable[object] | Column) -> Column:
        return read_columns([(name, entries)])[0]

    @staticmethod
    def of_numbers(numbers: Sequence[Number]) -> Column:
        scale = next((x for x in numbers if x), ONE)
        if isinstance(scale, Surd):
            ratios = [x / scale for x in numbers]
        else:
            ratios, scale = list(numbers), ONE
        rationals = [x for x in ratios if isinstance(x, fmpq)]
        if len(rationals) < len(numbers):
            return Column(tuple(numbers), ONE, whole=False)
        denominator = lcm(*{int(x.q) for x in rationals})
        return Column([int(x * denominator) for x in rationals], scale / denominator)

    @staticmethod
    def joined(parts: Sequence[Column]) -> Column:
        """One below another."""
        if len(parts) == 1:
            return parts[0]
        scales = [part.scale for part in parts if part.whole and isinstance(part.scale, fmpq)]
        if len(scales) < len(parts) or not any(part.packed for part in parts):
            return Column.of_numbers([x for part in parts for x in part.entries()])
        from exactsubset.leastsquares.wholes import Wholes

        denominator = lcm(*(int(scale.q) for scale in scales))
        wholes = [Wholes.of(part.values) for part in parts]
        for i, scale in enumerate(scales):
            if (factor := int(scale * denominator)) != 1:
                wholes[i] = wholes[i].times(Wholes.of([factor]))
        return Column(Wholes.joined(wholes), fmpq(1, denominator))

    @property
    def packed(self) -> bool:
        """Whether the values are `Wholes`."""
        return hasattr(self.values, "limbs")

    def __len__(self) -> int:
        return len(self.values)

    def unscaled(self) -> Vector:
        return tuple(fmpq(int(x)) for x in self.values) if self.whole else tuple(self.values)

    def entries(self) -> Vector:
        return tuple(x * self.scale for x in self.unscaled())

    def kept(self, mask: bytes) -> Column:
        """The rows at which the mask is 1."""
        values: Any = self.values
        kept = values.kept(mask) if self.packed else list(compress(values, mask))
        return Column(kept, self.scale, self.whole)

    def times(self, other: Column) -> Column:
        """The product, entry by entry."""
        if not (self.whole and other.whole):
            return Column.of_numbers(list(map(mul, self.entries(), other.entries())))
        if not (self.packed or other.packed):
            return Column(list(map(mul, self.values, other.values)), self.scale * other.scale)
        from exactsubset.leastsquares.wholes import Wholes

        values = Wholes.of(self.values).times(Wholes.of(other.values))
        return Column(values, self.scale * other.scale)


def read_columns(named: Sequence[tuple[str, Any]]) -> list[Column]:
    """Users' vectors as columns. Floats are read in batches, which costs far less."""
    many = sum(len(e) for _, e in named if isinstance(e, list | tuple)) >= MANY_ENTRIES
    columns: dict[int, Column] = {}
    floats: dict[int, list[tuple[int, Any]]] = defaultdict(list)
    for i, (name, entries) in enumerate(named):
        if isinstance(entries, Column):
            columns[i] = entries
        elif (array := _array(entries, many)) is None:
            columns[i] = Column.of_numbers(read_vector(name, entries))
        elif len(array) <= _FEW_ENTRIES or not _is_plain(array):
            columns[i] = Column.of_numbers(read_vector(name, array))
        elif array.dtype.kind == "f":
            floats[len(array)].append((i, array))
        else:
            from exactsubset.leastsquares.wholes import Wholes

            wide = array if array.dtype.itemsize == 8 else array.astype("int64")
            columns[i] = Column(Wholes.of(wide))
    for rows, arrays in floats.items():
        step = max(1, _BATCH_ENTRIES // rows)
        for start in range(0, len(arrays), step):
            positions, batch = zip(*arrays[start : start + step], strict=True)
            columns.update(zip(positions, _float_columns(batch), strict=True))
    return [columns[i] for i in range(len(named))]


def read_vector(name: str, entries: Iterable[object]) -> Vector:
    # sympy's matrices iterate by indexing alone.
    listed = hasattr(entries, "__iter__") or hasattr(entries, "__getitem__")
    if not listed or isinstance(entries, str | bytes | Mapping | Set):
        raise InputError(f"{name} must be a sequence of numbers")
    numbers = []
    for row, entry in enumerate(entries, 1):
        try:
            numbers.append(to_number(entry))
        except InputError as error:
            raise type(error)(f"entry {row} of {name}: {error.message}", error.hint) from None
    return tuple(numbers)


def products(columns: Sequence[Column], weights: Column | None) -> fmpz_mat | list[list[Number]]:
    """The weighted inner products of the columns' values, with every scale left out."""
    if not all(column.whole for column in columns) or not (weights is None or weights.whole):
        vectors = [column.unscaled() for column in columns]
        w = None if weights is None else weights.unscaled()
        lower = [[dot(u, v, w) for v in vectors[: i + 1]] for i, u in enumerate(vectors)]
        size = len(vectors)
        return [[lower[max(i, j)][min(i, j)] for j in range(size)] for i in range(size)]
    if any(column.packed for column in columns):
        from exactsubset.leastsquares.wholes import Wholes, gram

        packed_weights = None if weights is None else Wholes.of(weights.values)
        return gram([Wholes.of(column.values) for column in columns], packed_weights)
    left = right = fmpz_mat([list(column.values) for column in columns])
    if weights is not None:
        left = fmpz_mat([list(map(mul, column.values, weights.values)) for column in columns])
    return left * right.transpose()


def _array(entries: Any, many: bool) -> Any:
    """The vector as a numpy array of machine numbers, if it is one or is worth making one."""
    if hasattr(entries, "dtype") and getattr(entries, "shape", ())[1:] == ():
        wanted = not hasattr(entries, "_mask")  # converting a masked array would unmask it
    else:
        wanted = many and isinstance(entries, list | tuple) and set(map(type, entries)) == {float}
    if not wanted:
        return None
    import numpy as np

    array = np.asarray(entries)
    if array.ndim != 1 or array.dtype.kind not in "biuf":
        return None
    return array.astype("int64") if array.dtype.kind == "b" else array


def _is_plain(array: Any) -> bool:
    """Whole numbers, or finite floats no wider than Python's."""
    import numpy as np

    return array.dtype.itemsize <= 8 and bool(np.isfinite(array).all())


def _float_columns(arrays: Sequence[Any]) -> list[Column]:
    import numpy as np

    from exactsubset.leastsquares.floats import decimal_rows

    # A narrow float has its own shortest spelling: float32's 0.1 is not 0.10000000149.
    wide = [a if a.dtype.itemsize == 8 else a.astype(str).astype(float) for a in arrays]
    rows = decimal_rows(np.array(wide, np.float64))
    return [Column(values, fmpq(10) ** -places) for values, places in rows]
