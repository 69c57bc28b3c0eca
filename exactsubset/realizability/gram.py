"""Exact Gram matrices that meet exact entries. The response is the last row and column."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from exactsubset.errors import CannotTell, InputError, Refused
from exactsubset.leastsquares import Regression
from exactsubset.leastsquares.tableau import Tableau
from exactsubset.numbers import ONE, ZERO, Number, root
from exactsubset.realizability.problem import Model, Problem, members, within

Gram: TypeAlias = list[list[Number]]


def pinned(problem: Problem) -> bool:
    """Whether the total, the singles and the pairs are all given exactly."""
    size, ranges = problem.size, problem.ranges
    exact = sum(allowed.exact for model, allowed in ranges.items() if model.bit_count() <= 2)
    return exact == 1 + size * (size + 1) // 2


def completions(problem: Problem) -> Iterator[Regression | None]:
    """Every Gram matrix that solves a pinned problem, up to scale. None marks a pause.

    Ends with `CannotTell` if there may be others, and with `Refused` past the limit on roots.
    """
    y, total = problem.size, problem.ranges[0].low
    gram: Gram = [[ZERO] * (y + 1) for _ in range(y + 1)]
    gains = [total - problem.ranges[1 << i].low for i in range(y)]
    for i, gain in enumerate(gains):
        gram[i][i], gram[i][y], gram[y][i] = gain or ONE, gain, gain
    gram[y][y] = total
    pairs = sorted(combinations(range(y), 2), key=max)

    def extend(gram: Gram, done: int) -> Iterator[Regression | None]:
        if done == len(pairs):
            yield regression(gram, problem.dimension)
            return
        i, j = pairs[done]
        pair, lower = 1 << i | 1 << j, (1 << i) - 1
        for product in _products(gram, pair, problem.ranges[pair].low, i, j):
            trial = _with(gram, i, j, product)
            part = regression(trial, columns=lower | pair)
            yield None
            if part and meets(part, problem, [pair | rest for rest in within(lower)]):
                yield from extend(trial, done + 1)

    yield from extend(gram, 0)
    idle = gains.count(ZERO)
    if idle > 1 or (idle and problem.dimension is not None):
        raise CannotTell("predictors that gain nothing alone may lie at any angle")


def settled(gram: Gram, problem: Problem) -> Gram:
    """A nearby matrix that meets each exact entry for which some inner product is still free."""
    y, used = problem.size, set[tuple[int, int]]()
    for model in sorted((m for m, r in problem.ranges.items() if r.exact), key=int.bit_count):
        rss, columns = problem.ranges[model].low, members(model)
        places = [(y, y), *((i, y) for i in columns), *combinations(columns, 2)]
        free = next((place for place in places if place not in used), None)
        used.update(places)
        if free is None:
            continue
        i, j = free
        left = _residuals(gram, model & ~(1 << i | 1 << j))
        if i == y:
            gram = _with(gram, y, y, gram[y][y] - left[y, y] + rss)
        elif j != y:
            options = _products(gram, model, rss, i, j)
            now = gram[i][j]
            gram = _with(gram, i, j, min(options, key=lambda x: abs(x - now), default=now))
        elif gain := left[y, y] - rss:
            gram = _with(gram, i, i, gram[i][i] - left[i, i] + left[i, y] ** 2 / gain)
        else:
            gram = _with(gram, i, y, gram[i][y] - left[i, y])
    return gram


def inverse(gram: Gram) -> Gram | None:
    indices = range(len(gram))
    tableau = Tableau.of(gram).moved(indices)
    return (
        [[tableau[i, j] for j in indices] for i in indices]
        if len(tableau.swept) == len(gram)
        else None
    )


def regression(gram: Gram, dimension: int | None = None, columns: Model = -1) -> Regression | None:
    """The model with this Gram matrix, if any data has it. Predictors are named by number."""
    kept = [i for i in range(len(gram) - 1) if columns >> i & 1]
    part = [[gram[i][j] for j in [*kept, -1]] for i in [*kept, -1]]
    try:
        return Regression.from_gram(part, list(map(str, kept)), intercept=False, n=dimension)
    except Refused:
        raise
    except InputError:
        return None


def rss_of(data: Regression, model: Model, relative: bool = False) -> Number:
    rss = data.score(frozenset(map(str, members(model))))
    return rss / (data.score(frozenset()) or ONE) if relative else rss


def meets(data: Regression, problem: Problem, models: Sequence[Model]) -> bool:
    """The check by the exact core, of those of the models that the problem has."""
    ranges, relative = problem.ranges, problem.relative
    return all(ranges[m].holds(rss_of(data, m, relative)) for m in models if m in ranges)


def _products(gram: Gram, model: Model, rss: Number, i: int, j: int) -> list[Number]:
    """The inner products of i and j with which the model can have this RSS: a quadratic's roots."""
    y, left = len(gram) - 1, _residuals(gram, model & ~(1 << i | 1 << j))
    explained, gain = gram[i][j] - left[i, j], left[y, y] - rss
    if not gain:
        return [gram[i][j]]
    square = (gain * left[i, i] - left[i, y] ** 2) * (gain * left[j, j] - left[j, y] ** 2)
    if square < 0:
        return []
    spreads = [apart := root(square), -apart] if square else [ZERO]
    return [explained + (left[i, y] * left[j, y] + spread) / gain for spread in spreads]


def _residuals(gram: Gram, model: Model) -> Tableau:
    return Tableau.of(gram).moved(members(model))


def _with(gram: Gram, i: int, j: int, product: Number) -> Gram:
    changed = [list(row) for row in gram]
    changed[i][j] = changed[j][i] = product
    return changed
