"""Ties that dependent columns cause, told from the Gram matrix before any search meets them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, product
from math import comb, prod
from typing import TypeAlias

from flint import fmpz_mat, nmod_mat

from exactsubset.errors import Refused
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.selection.choices import Family

MAX_TIED_FAMILIES = 5_000
_PRIME = 2**61 - 1

#: From a predictor to the later ones that are multiples of it.
Twins: TypeAlias = Mapping[str, Sequence[str]]


def too_many_ties() -> Refused:
    return Refused(
        f"more than {MAX_TIED_FAMILIES:,} best subsets tie by no simple rule",
        "use fewer candidates, or a smaller size",
    )


def find_twins(given: Tableau, columns: Mapping[str, int]) -> Twins:
    """Two columns are multiples just where the Cauchy–Schwarz inequality is an equality."""
    names, gram = list(columns), given.block(columns.values())
    groups: dict[int, list[str]] = {}
    for j, row in enumerate(gram):
        if row[j]:
            first = next((i for i in groups if row[i] * row[i] == row[j] * gram[i][i]), j)
            groups.setdefault(first, []).append(names[j])
    return {first: rest for first, *rest in groups.values() if rest}


def with_twins(families: Sequence[Family], twins: Twins) -> Iterator[Family]:
    """Disjoint families in which any of a predictor's twins may stand in for it, or join it."""
    if not twins:
        return iter(families)
    ways = sum(prod(1 + len(twins.get(name, ())) for name in f.core) for f in families)
    if ways > MAX_TIED_FAMILIES:
        raise too_many_ties()

    def variants(family: Family) -> Iterator[Family]:
        groups = [(name, *twins[name]) for name in twins if name in family.core]
        core = family.core.difference(twins)
        free = family.free.union(*(twins.get(name, ()) for name in family.free))
        for ends in product(*([group[i:] for i in range(len(group))] for group in groups)):
            first, later = (end[0] for end in ends), (end[1:] for end in ends)
            yield Family(core.union(first), family.score, free.union(*later))

    return (variant for family in families for variant in variants(family))


def refuse_many_bases(
    given: Tableau, columns: Sequence[int], span: Sequence[int], sizes: Sequence[int]
) -> None:
    """Every basis of `span` among the columns fits as well as any model can, so the bases tie.

    Write the other columns in one basis. Each nonzero minor of those coefficients is another.
    """
    if not given.whole or (rank := fmpz_mat(given.block(span)).rank()) >= len(columns):
        return
    wanted = any(_as_many(len(columns), rank, size) for size in sizes)
    if not wanted or fmpz_mat(given.block(columns)).rank() < rank:
        return
    rows = fmpz_mat(given.block([*columns, given.last])[:-1]).rref()[0].tolist()[:rank]
    basis = [next(j for j, x in enumerate(row) if x) for row in rows]
    others = [j for j in range(len(columns)) if j not in basis]
    table = [[int(row[j] % _PRIME) for j in others] for row in rows]
    if not any(row[-1] and any(entries) for row, entries in zip(rows, table, strict=True)):
        return  # the fit needs only columns that nothing can replace: one rule covers the tie
    table = [entries for entries in table if any(entries)]
    minors = (
        nmod_mat([[entries[j] for j in across] for entries in down], _PRIME).det()
        for order in range(1, min(len(table), len(others)) + 1)
        for down in combinations(table, order)
        for across in combinations(range(len(others)), order)
    )
    if sum(map(bool, islice(minors, 4 * MAX_TIED_FAMILIES))) > MAX_TIED_FAMILIES:
        raise Refused(
            f"the candidates span only {rank} directions, so more than {MAX_TIED_FAMILIES:,} "
            "subsets fit as well as all of them together",
            f"cap the size below {rank}",
        )


def _as_many(columns: int, rank: int, size: int) -> bool:
    """Whether too many bases means too many subsets of this size that hold one."""
    return size >= rank and (
        comb(columns, size) >= comb(columns, rank)
        or comb(columns - rank, size - rank) > MAX_TIED_FAMILIES
    )
