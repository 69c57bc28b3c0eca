"""A claim as a consequence of the theorems that every table of RSS values obeys."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, permutations

from exactsubset.proofs.clock import Clock
from exactsubset.proofs.results import Step
from exactsubset.proofs.solver.formulas import InnerProducts, needed
from exactsubset.proofs.terms import Space, Term, all_of, any_of, equal, implies, square, vector
from exactsubset.proofs.translation import ONES, Problem

Fact = tuple[Term, str]

_MOST_IN_A_LATTICE = 6


def from_lemmas(problem: Problem, clock: Clock, seconds: float) -> list[Step] | None:
    """First about the models that the claim mentions, and then about all that lie among them."""
    formula = InnerProducts(clock)
    for facts in _rounds(problem):
        formulas = [formula(fact) for fact, _ in facts]
        core = needed([formula(~problem.goal)], formulas, seconds / 2, problem.linear)
        if core is not None:
            return [Step.of(*facts[i]) for i in core]
    return None


def basic_facts(problem: Problem) -> list[Fact]:
    return [*problem.given, *_lengths(problem), *_nesting(problem), *_ranks(problem)]


def whole_numbers(problem: Problem) -> list[int]:
    """Those near which it may matter that n is whole."""
    written = (int(term.args[0].floor()) for term in problem.terms if term.op == "number")
    near = {x + step for x in written for step in (-1, 0)}
    return sorted(x for x in {*near, *range(len(problem.predictors) + 3)} if x > 0)


def _rounds(problem: Problem) -> Iterator[list[Fact]]:
    yield basic_facts(problem)
    models = problem.models
    names = sorted(frozenset().union(*models.spaces) - models.space([]))
    if 2 <= len(names) <= _MOST_IN_A_LATTICE:
        subsets = (s for size in range(len(names) + 1) for s in combinations(names, size))
        lattice = list(map(models.space, subsets))
        columns = [name for name in names if name not in problem.blocks]
        more = [*_idle(problem, lattice, columns), *_orthogonal(problem, lattice, columns)]
        yield [*basic_facts(problem), *more]


def _lengths(problem: Problem) -> Iterator[Fact]:
    rss = {term.args[1] for term in problem.models.spaces.values()}
    for term in problem.terms:
        if term.op == "·" and term not in rss:
            for v in dict.fromkeys(term.args):
                yield square(v) >= 0, "a squared length"
        elif term.op == "=" and term.args[0].kind == "vector":
            yield square(term.args[0] - term.args[1]) >= 0, "a squared length"
    yield problem.models.n >= 1, "there is a row"


def _nesting(problem: Problem) -> Iterator[Fact]:
    rss = problem.models.rss
    for smaller, larger in _steps(list(problem.models.spaces)):
        yield rss(larger) <= rss(smaller), "the nested inequality"
    for space in problem.models.spaces:
        yield rss(space) >= 0, "a squared length"


def _ranks(problem: Problem) -> Iterator[Fact]:
    """z3 takes n and the ranks for real numbers, so it is told of the gaps between whole ones."""
    if not any(term.op == "rank" or term.args == ("n",) for term in problem.terms):
        return
    models = problem.models
    n, rank, rss = models.n, models.rank, models.rss
    for whole in whole_numbers(problem):
        yield any_of([n <= whole, n >= whole + 1]), "n is a whole number"
    for space in list(models.spaces):
        least = int(ONES in space)
        if space & problem.blocks:
            yield rank(space) >= least, "a rank"
        else:
            yield any_of(equal(rank(space), r) for r in range(least, len(space) + 1)), "a rank"
        full = all_of([equal(rank(space), n), equal(rss(space), 0)])
        yield any_of([rank(space) + 1 <= n, full]), "n independent columns fit any y"
    for smaller, larger in _steps(list(models.spaces)):
        same = all_of([equal(rank(larger), rank(smaller)), equal(rss(larger), rss(smaller))])
        yield any_of([rank(smaller) + 1 <= rank(larger), same]), "no new direction, no change"
        if not (added := larger - smaller) & problem.blocks:
            yield rank(larger) <= rank(smaller) + len(added), "a column adds one direction at most"


def _idle(problem: Problem, lattice: list[Space], columns: list[str]) -> Iterator[Fact]:
    rss = problem.models.rss
    for space in lattice:
        for a, b in combinations([name for name in columns if name not in space], 2):
            idle = all_of(equal(rss(space | {x}), rss(space)) for x in (a, b))
            yield implies(idle, equal(rss(space | {a, b}), rss(space))), "idle apart, idle together"


def _orthogonal(problem: Problem, lattice: list[Space], columns: list[str]) -> Iterator[Fact]:
    models, empty = problem.models, lattice[0]
    used = {term.args[0] for term in problem.terms if term.op == "vector"}
    centred = {x: models.residual(vector(x), empty) for x in columns if x in used}
    for x, w in permutations(centred, 2) if ONES in used and models.intercept else ():
        same = equal(centred[x] @ centred[w], vector(x) @ vector(w))
        yield implies(equal(models.ones @ vector(x), 0), same), "it is centred already"
    for space in lattice[1:]:
        if space - empty <= centred.keys():
            for x in sorted(centred.keys() - space):
                apart = all_of(equal(centred[x] @ centred[s], 0) for s in sorted(space - empty))
                gains = (models.rss(s) - models.rss(s | {x}) for s in (space, empty))
                yield implies(apart, equal(*gains)), "an orthogonal predictor's gain is fixed"


def _steps(spaces: list[Space]) -> Iterator[tuple[Space, Space]]:
    """The nested pairs with no other space between them."""
    by_size = sorted(spaces, key=len, reverse=True)
    for larger in spaces:
        below: list[Space] = []
        for smaller in by_size:
            if smaller < larger and not any(smaller < other for other in below):
                below.append(smaller)
                yield smaller, larger
