"""Which rows a regression uses: the complete ones, the same for every model."""

from collections.abc import Mapping
from functools import reduce
from operator import and_

from exactsubset.datafiles.variables import Variable
from exactsubset.errors import InputError


def complete_rows(variables: dict[str, Variable]) -> tuple[dict[str, Variable], int, list[str]]:
    """The variables without the rows in which any is missing, the count of those, and a note."""
    masks = {name: variable.present for name, variable in variables.items()}
    rows = _common_length(masks)
    gaps = {name: mask.count(0) for name, mask in masks.items() if 0 in mask}
    if not gaps:
        return variables, 0, []
    complete = reduce(and_, (int.from_bytes(masks[name]) for name in gaps)).to_bytes(rows)
    where = ", ".join(f"{count:,} in {name}" for name, count in gaps.items())
    if 1 not in complete:
        raise InputError(f"every row has a missing value ({where})", "leave out an empty column")
    dropped = complete.count(0)
    # One at a time, so that large data is never held twice.
    kept = {name: variables.pop(name).kept(complete) for name in masks}
    return kept, dropped, [f"{dropped:,} of {rows:,} rows dropped for missing values ({where})"]


def _common_length(masks: Mapping[str, bytes]) -> int:
    (first, mask), *others = masks.items()
    for name, other in others:
        if len(other) != len(mask):
            raise InputError(f"{len(other):,} rows in {name} do not match {len(mask):,} in {first}")
    if not mask:
        raise InputError("the data has no rows")
    return len(mask)
