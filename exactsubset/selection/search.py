"""What the searches share: the subsets they may consider, and the shape of their result."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import Names, RssTable, Source, Subset
from exactsubset.numbers import Number
from exactsubset.selection.choices import Choices, Family

SEARCHES = ("best", "forward", "backward")


@dataclass(frozen=True)
class Space:
    """Subsets that hold all of `forced`, lie within `allowed`, and have at most `max_size`."""

    source: Source
    forced: Subset
    allowed: Subset
    max_size: int

    @staticmethod
    def of(
        source: Source, force_in: Names = (), force_out: Names = (), max_size: int | None = None
    ) -> Space:
        if not isinstance(source, Source):
            raise InputError(f"a search needs a Regression or an RssTable, not {type(source)}")
        forced, allowed = (
            source.subset(force_in),
            frozenset(source.names) - source.subset(force_out),
        )
        if not forced <= allowed:
            raise InputError(f"{source.listing(forced - allowed)} is forced both in and out")
        if max_size is not None and not (hasattr(max_size, "__index__") and max_size >= 0):
            raise InputError(f"the size cap is a whole number, not {max_size!r}")
        if max_size is not None and max_size < len(forced):
            raise InputError(f"the size cap is {max_size}, but {len(forced)} are forced in")
        cap = len(allowed) if max_size is None else min(max_size, len(allowed))
        return Space(source, forced, allowed, cap)

    def __contains__(self, subset: Subset) -> bool:
        return self.forced <= subset <= self.allowed and len(subset) <= self.max_size

    def starting(self, start: Names | None, default: Subset | None = None) -> Subset:
        """The model that a search starts from: as asked, or as a table says, or the default."""
        current = self.source.current if start is None else self.source.subset(start)
        first = self.forced.union((default or ()) if current is None else current)
        if outside := first - self.allowed:
            raise InputError(f"the starting model has {self.source.listing(outside)}, forced out")
        return first


class NoSuchSize(InputError, IndexError):
    """A size that the search does not visit."""


class Search(Displayed):
    """`search[k]` is the choices of size k. Iterating gives the choices of each size in turn."""

    name: str
    space: Space
    sizes: range
    #: False if a time limit cut the search short.
    proved = True

    @abstractmethod
    def _choices(self, size: int) -> Choices: ...

    def possible(self, size: int) -> Choices:
        """`search[size]`, or, where a table lacks entries, the subsets that it might be."""
        if not hasattr(size, "__index__") or size not in self.sizes:
            candidates = self.space.source.listing(self.space.allowed) or "none"
            first, last = self.sizes[0], self.sizes[-1]
            raise NoSuchSize(
                f"{self.name} selection has sizes {first} to {last}, not {size!r}",
                f"the candidates are {candidates}",
            )
        return self._choices(size)

    def complete(self) -> Self:
        """Compute every size now. Until then each is computed when it is asked for."""
        for size in self.sizes:
            # A table may leave a size open. Data in symbols must not fail later, and quietly.
            (self.known if isinstance(self.space.source, RssTable) else self.possible)(size)
        return self

    def known(self, size: int) -> Choices | None:
        """None where the search does not go, or a table cannot tell."""
        with suppress(CannotTell):
            if size in self.sizes and not (choices := self.possible(size)).missing:
                return choices
        return None

    def __getitem__(self, size: int) -> Choices:
        choices = self.possible(size)
        if choices.missing:
            raise CannotTell(f"{self.name}({size}) depends on {lacking(choices)}")
        return choices

    def __iter__(self) -> Iterator[Choices]:
        return map(self.__getitem__, self.sizes)

    def cells(self, size: int) -> tuple[str, str]:
        """The subsets and the RSS, for a printed row."""
        if size not in self.sizes:
            return "", ""
        choices = self.known(size)
        return ("cannot tell", "?") if choices is None else (choices.text(), choices.score_text())

    def grid(self) -> Grid:
        rows = [(str(size), *self.cells(size)) for size in self.sizes]
        header = "size", "subset", self.space.source.measure.name
        return Grid(f"{self.name.capitalize()} selection", header, rows)


def lacking(choices: Choices) -> str:
    entries = list(map(choices.source.entry, choices.missing))
    more = " and others" if entries[5:] else ""
    return f"{', '.join(entries[:5])}{more}, which the table does not give"


def lowest(source: Source, search: str, scores: Mapping[Subset, Number | None]) -> list[Family]:
    """The subsets that no rival is certain to beat: with every score known, the tied minima."""
    bounds = {s: source.bounds(s) if x is None else (x, x) for s, x in scores.items()}
    ceiling = min((high for _, high in bounds.values() if high is not None), default=None)
    winners = [
        s for s, (low, _) in bounds.items() if ceiling is None or low is None or low <= ceiling
    ]
    for (stated_of, size), stated in source.stated.results.items():
        if stated_of == "best" and stated in scores:
            winners = [s for s in winners if s == stated or not source.stated.rivals(s, size)]
        elif stated_of == search != "best":
            winners = [s for s in winners if s <= stated or stated <= s]
        if not winners:
            premise = f"{stated_of}({size}) = {{{source.listing(stated)}}}"
            raise InputError(f"the table contradicts the premise {premise}")
    return [Family(subset, scores[subset]) for subset in winners]
