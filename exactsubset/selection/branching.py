"""Exact branch and bound. No subset fits better than a model that contains it.

A wide branch is first offered to the shortlist, which may narrow it to a few subsets. Those are
scored and ranked here, like any others, so the answers do not depend on it.
"""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple, cast

from exactsubset import progress
from exactsubset.leastsquares import Design, Subset
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import ONE, ZERO, Number
from exactsubset.selection.choices import Family
from exactsubset.selection.search import Space
from exactsubset.selection.standings import Standings
from exactsubset.selection.ties import Twins, find_twins, refuse_many_bases, with_twins

TEXTBOOK = 11  # with no more candidates than this, exact arithmetic alone is as quick
NARROW = 5  # and likewise for one branch of a larger search


class Branch(NamedTuple):
    """The subsets of these `levels` that hold all of `core`, and any of `free` and `spare`."""

    core: Subset
    free: tuple[str, ...]
    #: In the span of the core, so they change nothing.
    spare: Subset
    levels: Sequence[int]
    #: The tableau of the core, and that of the fullest model, or of one near it.
    given: Tableau
    fullest: Tableau
    #: No subset here has a lower RSS.
    floor: Number = ZERO
    #: The RSS of the fullest model without each free predictor, once it is known.
    without: dict[str, Number] | None = None


class BranchAndBound:
    """Fills the standings, for a source that has every score."""

    def __init__(self, space: Space, standings: Standings, time_limit: float | None = None) -> None:
        self._space, self._standings, self._design = space, standings, cast(Design, space.source)
        self._deadline = inf if time_limit is None else time.monotonic() + time_limit
        self._wide = len(space.allowed - space.forced) > TEXTBOOK
        self._twins: Twins = {}
        self._greedy: dict[int, tuple[Subset, Number]] = {}
        self.proved = True
        stack, visited = [self._root()], 0
        while stack and self._in_time():
            stack += self._explore(stack.pop())
            if (visited := visited + 1) % 64 == 0:
                progress.report(f"best subset: {visited:,} branches searched in exact arithmetic")

    def places(self, level: int) -> list[Iterable[Family]]:
        """The families in each place, best first."""
        places = self._standings.places[level]
        found: list[Iterable[Family]] = [with_twins(p.families, self._twins) for p in places]
        if not self.proved and level in self._greedy:
            subset, rss = self._greedy[level]
            if not places or rss < places[0].rss:
                found.insert(0, [Family(subset, rss)])
        return found

    def _root(self) -> Branch:
        design, space, standings = self._design, self._space, self._standings
        free = design.ordered(space.allowed - space.forced)
        given = design.gram.moved(design.indices(design.ordered(space.forced)), self._columns(free))
        root = Branch(space.forced, free, frozenset(), list(standings.places), given, given)
        if self._deadline < inf or (self._wide and standings.by_rank):
            self._go_forward(root)
        if self._wide:
            single = {name: design.terms[name][0] for name in free if len(design.terms[name]) == 1}
            if standings.keep == 1:
                self._twins = find_twins(given, single)
            free = tuple(n for n in free if not any(n in later for later in self._twins.values()))
            if self._deadline == inf and not standings.by_rank:
                sizes = [level - len(space.forced) for level in root.levels]
                plain = [single[name] for name in free if name in single]
                refuse_many_bases(given, plain, self._columns(free), sizes)
        return root._replace(free=free)

    def _go_forward(self, branch: Branch) -> None:
        """Forward selection sets the first ceilings, and stands in if time runs out."""
        standings = self._standings
        while True:
            if (level := self._level(branch)) in standings.places:
                rss = self._scaled(branch.given.rss)
                self._greedy.setdefault(level, (branch.core, rss))
                if standings.keep == 1:
                    standings.bound(level, rss)
            if len(branch.core) == self._space.max_size:
                return
            scores = {name: self._rss_with(branch, [name]) for name in branch.free}
            branch = self._keeping(branch, min(scores, key=scores.__getitem__))

    def _explore(self, branch: Branch) -> list[Branch]:
        """Settle the branch, or return its two halves, the more promising last."""
        if not (branch := self._narrowed(branch)).levels or self._settled(branch):
            return []
        suspects: Sequence[str] = branch.free
        if self._wide and len(branch.free) > NARROW and not self._only_ties(branch):
            branch, suspects = self._shortlisted(branch)
            if not branch.levels:
                return []
        if (without := branch.without) is None:
            model = self._columns([*self._design.ordered(branch.core), *branch.free])
            fullest, terms = branch.fullest.moved(model).only(set(model)), self._design.terms
            without = {
                name: self._scaled(fullest.rss_of(set(model).difference(terms[name])))
                for name in branch.free
            }
            branch = branch._replace(fullest=fullest, floor=self._scaled(fullest.rss))
        if len(suspects) < len(branch.free):
            needed = [name for name in branch.free if without[name] != branch.floor]
            # If these alone fit as well as all, keeping them settles the larger sizes at once.
            if (
                len(needed) < len(branch.free) / 2
                and self._rss_with(branch, needed) == branch.floor
            ):
                suspects = needed
        dearest = max(suspects, key=without.__getitem__)
        kept = self._keeping(branch, dearest)._replace(without=without)
        return [branch._replace(free=kept.free, floor=without[dearest], without=None), kept]

    def _narrowed(self, branch: Branch) -> Branch:
        """Set spare predictors aside, and keep the levels at which a subset here may yet place."""
        at, terms = branch.given.numerator, self._design.terms
        spare = {name for name in branch.free if not any(at(k, k) for k in terms[name])}
        free = tuple(name for name in branch.free if name not in spare)
        low = self._level(branch)
        width = len(self._columns(free) if self._standings.by_rank else free)
        high = low + width + self._padding(branch.core.union(free), branch.spare | spare)
        levels = (level for level in branch.levels if low <= level <= high)
        reached = self._standings.within_reach(levels, branch.floor)
        return branch._replace(free=free, spare=branch.spare | spare, levels=reached)

    def _settled(self, branch: Branch) -> bool:
        """Record the core, if no free predictor can be added, or if none would lower its RSS."""
        given, by_rank = branch.given, self._standings.by_rank
        if len(branch.core) == self._space.max_size or branch.levels == [self._level(branch)]:
            idle: Sequence[str] = ()
        elif any(given.numerator(k, given.last) for k in self._columns(branch.free)):
            return False
        else:
            idle = branch.free
        if by_rank and given.rss:
            idle = ()  # they would only add to the penalty
        family = Family(branch.core, self._scaled(given.rss), branch.spare.union(idle))
        self._record(family, self._level(branch), branch.levels)
        return True

    def _only_ties(self, branch: Branch) -> bool:
        """Whether nothing can be beaten here. Exact pruning then wastes no step."""
        above = [level for level in branch.levels if level > self._level(branch)]
        ceilings = map(self._standings.ceiling, above)
        return all(ceiling is not None and ceiling == branch.floor for ceiling in ceilings)

    def _shortlisted(self, branch: Branch) -> tuple[Branch, Sequence[str]]:
        """The part of the branch that the shortlist leaves, and the predictors in its way."""
        from exactsubset.selection.shortlist import Task, shortlist

        given, standings, low = branch.given, self._standings, self._level(branch)
        terms = [self._independent(given, name) for name in branch.free]
        padding = self._padding(branch.core.union(branch.free), branch.spare)
        wanted = set(branch.levels)

        def ceiling(gain: int) -> Number | None:
            levels = wanted.intersection(range(low + gain, low + gain + padding + 1))
            ceilings = [standings.ceiling(level) for level in levels]
            if any(x is None for x in ceilings):
                return None
            return max(cast(list[Number], ceilings), default=-ONE) / self._design.rss_scale

        top = self._space.max_size if standings.by_rank else max(wanted)
        most = min(top - len(branch.core), len(terms))
        task = Task(given, terms, standings.by_rank, most, standings.keep, ceiling, self._in_time)
        found = shortlist(task)
        covered = [level for level in branch.levels if level - low < found.below]
        for batch in found.batches:
            additions = [[k for i in subset for k in terms[i]] for subset in batch]
            for subset, rss in zip(batch, given.rss_with_each(additions), strict=True):
                core = branch.core.union(branch.free[i] for i in subset)
                level = self._design.rank(core) if standings.by_rank else len(core)
                self._record(Family(core, self._scaled(rss), branch.spare), level, covered)
        left = branch._replace(levels=branch.levels[len(covered) :])
        return left, [branch.free[i] for i in found.suspects]

    def _record(self, family: Family, low: int, levels: Sequence[int]) -> None:
        high = low + self._padding(family.core, family.free)
        self._standings.add(family, (level for level in levels if low <= level <= high))

    def _keeping(self, branch: Branch, name: str) -> Branch:
        free = tuple(other for other in branch.free if other != name)
        given = branch.given.adding(self._design.terms[name], set(self._columns(free)))
        return branch._replace(core=branch.core | {name}, free=free, given=given)

    def _rss_with(self, branch: Branch, names: Iterable[str]) -> Number:
        return self._scaled(branch.given.rss_of(set(self._columns(names))))

    def _level(self, branch: Branch) -> int:
        return len(branch.given.swept if self._standings.by_rank else branch.core)

    def _padding(self, model: Subset, spare: Subset) -> int:
        """How many levels a model can rise with no change in its fit."""
        if self._standings.by_rank:
            return 0
        present = (later for name, later in self._twins.items() if name in model or name in spare)
        return len(spare) + sum(map(len, present))

    def _independent(self, given: Tableau, name: str) -> Sequence[int]:
        """As many of a factor's columns as add a direction to the core."""
        columns = self._design.terms[name]
        if len(columns) == 1:
            return columns
        return sorted(given.adding(columns, ()).swept.intersection(columns))

    def _columns(self, names: Iterable[str]) -> list[int]:
        return [k for name in names for k in self._design.terms[name]]

    def _scaled(self, rss: Number) -> Number:
        return rss * self._design.rss_scale

    def _in_time(self) -> bool:
        self.proved = self.proved and time.monotonic() < self._deadline
        return self.proved
