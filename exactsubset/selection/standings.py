"""The best models found so far, and so the RSS that another must reach to matter.

Models compete within a level: their size, or, for a criterion, their rank.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias, cast

from flint import arb, ctx, fmpq

from exactsubset.numbers import Number, ball
from exactsubset.selection.choices import Family
from exactsubset.selection.ties import MAX_TIED_FAMILIES, too_many_ties

#: From a rank to (slope, offset): models are ordered by slope × RSS + offset. None bars the rank.
Penalty: TypeAlias = Callable[[int], tuple[Number, Number] | None]


@dataclass
class Place:
    """The models of one level that share an RSS."""

    rss: Number
    families: list[Family] = field(default_factory=list)
    members: int = 0
    #: The families that are not counted at a lower level too.
    new: int = 0


class Standings:
    """The best `keep` subsets of each size, with all that tie with the last of them."""

    by_rank = False

    def __init__(self, levels: Iterable[int], keep: int = 1) -> None:
        self.keep = keep
        self.places: dict[int, list[Place]] = {level: [] for level in levels}
        self._ceilings: dict[int, Number] = {}
        self._room = MAX_TIED_FAMILIES + keep * len(self.places)

    def ceiling(self, level: int) -> Number | None:
        """The greatest RSS that may still win or tie. None is no bound yet."""
        return self._ceilings.get(level)

    def within_reach(self, levels: Iterable[int], rss: Number) -> list[int]:
        return [k for k in levels if (ceiling := self.ceiling(k)) is None or rss <= ceiling]

    def bound(self, level: int, rss: Number) -> None:
        """Note that enough models of this level are known to be this good."""
        if level not in self._ceilings or rss < self._ceilings[level]:
            self._ceilings[level] = rss

    def add(self, family: Family, levels: Iterable[int]) -> None:
        rss = cast(Number, family.score)
        for position, level in enumerate(self.within_reach(levels, rss)):
            places = self.places[level]
            at = bisect_left(places, rss, key=lambda place: place.rss)
            if at == len(places) or places[at].rss != rss:
                places.insert(at, Place(rss))
            places[at].families.append(family)
            places[at].members += family.count(level) if self.keep > 1 else 1
            if position == 0:
                places[at].new += 1
                self._room -= 1
            self._trim(level)
            if self._room < 0:
                raise too_many_ties()

    def _trim(self, level: int) -> None:
        places, wanted = self.places[level], self.keep
        for count, place in enumerate(places, 1):
            if (wanted := wanted - place.members) <= 0:
                self._room += sum(beaten.new for beaten in places[count:])
                del places[count:]
                self.bound(level, place.rss)
                return


class ByCriterion(Standings):
    """The best models of each rank that a criterion might choose."""

    by_rank = True

    def __init__(self, ranks: Iterable[int], penalty: Penalty) -> None:
        with ctx.workprec(128):
            self._lines = {k: tuple(map(ball, line)) for k in ranks if (line := penalty(k))}
        super().__init__(self._lines)

    def bound(self, level: int, rss: Number) -> None:
        """A model of one rank sets a ceiling for every other."""
        if level in self._ceilings and rss >= self._ceilings[level]:
            return
        with ctx.workprec(128):
            slope, offset = self._lines[level]
            value = slope * ball(rss) + offset
            for other, (slope, offset) in self._lines.items():
                super().bound(other, rss if other == level else _above((value - offset) / slope))
        for other, places in self.places.items():
            if places and places[0].rss > self._ceilings[other]:
                self._room += places.pop().new


def _above(x: arb) -> fmpq:
    mantissa, exponent = x.upper().man_exp()
    return mantissa * fmpq(2) ** int(exponent)
