"""What the searches choose, under an unknown way of breaking ties."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from exactsubset.proofs.terms import Space, Term, all_of, any_of, first_of, implies, named
from exactsubset.proofs.translation.values import (
    TRUE,
    Models,
    Options,
    Pick,
    Tie,
    Unsupported,
    constant,
)


class Searches:
    """With `names` None, the searches stay abstract: only their RSS and nesting have terms."""

    def __init__(self, models: Models, names: Sequence[str] | None) -> None:
        self._models, self._names = models, names
        #: What it means to be each search's choice, with the reason in words.
        self.definitions: list[tuple[Term, str]] = []
        self._made: dict[tuple[str, int], tuple[Options, Term]] = {}
        self._ties: dict[tuple[str, int], Tie] = {}

    @property
    def abstract(self) -> bool:
        return self._names is None

    @property
    def names(self) -> Sequence[str]:
        if self._names is None:
            raise Unsupported("this needs a fixed number of predictors, and at most 8")
        return self._names

    def rss(self, pick: Pick) -> Term:
        if self.abstract:
            return Term("number", "score", (pick.search, pick.size))
        return self._choice(pick.search, self.size(pick))[1]

    def options(self, pick: Pick) -> Options:
        return self._choice(pick.search, self.size(pick))[0]

    def size(self, pick: Pick) -> int:
        sizes, size = range(len(self.names) + 1), constant(pick.size)
        if size is None or size.q != 1 or int(size) not in sizes:
            raise Unsupported("the size of a search must be a whole number")
        return int(size)

    def tie(self, search: str, size: int) -> Tie:
        """The subsets that some tie-break reaches."""

        def reached(subset: Space) -> Term:
            if search == "best":
                return self._wins(subset, self._subsets(size))
            if (before := self._before(search, size)) is None:
                return TRUE
            return any_of(
                all_of([there, self._wins(subset, self._moves(start, size))])
                for start, there in self.tie(search, before).members.items()
                if len(start ^ subset) == 1
            )

        if (search, size) not in self._ties:
            self._ties[search, size] = Tie({s: reached(s) for s in self._subsets(size)})
        return self._ties[search, size]

    def _choice(self, search: str, size: int) -> tuple[Options, Term]:
        """A flag for each predictor says whether it is chosen. Also the choice's RSS."""
        if (search, size) in self._made:
            return self._made[search, size]
        label = f"{search}({size})"
        flags = {x: Term("statement", "flag", (f"{x} in {label}",)) for x in self.names}
        chosen = {
            subset: all_of(flag if x in subset else ~flag for x, flag in flags.items())
            for subset in self._subsets(size)
        }
        rss = first_of([(is_chosen, self._rss(subset)) for subset, is_chosen in chosen.items()])
        rules = [any_of(chosen.values())]
        if search == "best":
            rules += [rss <= self._rss(subset) for subset in chosen]
            said, reason = f"RSS({label}) <= RSS(S)", f"for every S of size {size}"
        elif (before := self._before(search, size)) is None:
            said, reason = f"count({label}) = {size}", "where the search starts"
        else:
            for there, start in self._choice(search, before)[0].each:
                moves = list(self._moves(frozenset(start), size))
                step = [any_of(chosen[s] for s in moves), *(rss <= self._rss(s) for s in moves)]
                rules.append(implies(there, all_of(step)))
            said = f"RSS({label}) <= RSS(S)"
            reason = f"{label} is one move from {search}({before}), and so is S"
        self.definitions.append((named(said, all_of(rules)), f"by definition: {reason}"))
        listed = tuple((c, tuple(x for x in self.names if x in s)) for s, c in chosen.items())
        self._made[search, size] = Options(listed), rss
        return self._made[search, size]

    def _before(self, search: str, size: int) -> int | None:
        before = size - 1 if search == "forward" else size + 1
        return before if 0 <= before <= len(self.names) else None

    def _subsets(self, size: int) -> Iterator[Space]:
        return map(frozenset, combinations(self.names, size))

    def _moves(self, start: Space, size: int) -> Iterator[Space]:
        return (start ^ {x} for x in self.names if len(start ^ {x}) == size)

    def _wins(self, subset: Space, rivals: Iterator[Space]) -> Term:
        return all_of(self._rss(subset) <= self._rss(rival) for rival in rivals if rival != subset)

    def _rss(self, subset: Space) -> Term:
        return self._models.rss(self._models.space(subset))
