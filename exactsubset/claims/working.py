"""The working behind a value, as lines for `--explain`."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb

from exactsubset.leastsquares import Design, Reduction, Solution, Source, Subset, vector_text
from exactsubset.numbers import Number, brief, describe
from exactsubset.selection import Among, Greedy, Search

_MOST_COLUMNS = 8
_MOST_ROWS = 20


def of_fit(source: Source, names: Sequence[str]) -> Iterator[str]:
    subset = frozenset(names)
    rss = f"RSS({source.listing(subset)})"
    if not isinstance(source, Design):
        score = source.score(subset)
        yield (
            f"the table lacks {rss}" if score is None else f"the table gives {rss} = {brief(score)}"
        )
        return
    fit = Solution(source, source.indices(names))
    yield f"the fit on {', '.join(fit.labels) or 'nothing'}:"
    if 0 < len(fit.columns) <= _MOST_COLUMNS:
        xtx = [vector_text([source.inner(i, j) for j in fit.columns], brief) for i in fit.columns]
        xty = vector_text([source.inner(i, fit.target) for i in fit.columns], brief)
        w = "W" * (source.weights is not None)
        yield f"  X'{w}X = ({', '.join(xtx)}) and X'{w}y = {xty}"
    if fit.columns:
        solved = (
            "one solution of the normal equations is" if fit.aliased else "the coefficients are"
        )
        yield f"  {solved} {vector_text(fit.coefficients, brief)}"
    if source.columns is not None and len(source.columns[-1]) <= _MOST_ROWS:
        yield f"  the fitted values are {vector_text(fit.fitted, brief)}"
        yield f"  the residuals are {vector_text(fit.residuals, brief)}"
    yield f"  {rss}, the sum of the squared residuals, is {describe(fit.rss)}"


def of_r2(text: str, rss: Number, null: Number, r2: Number) -> Iterator[str]:
    yield f"{text} = 1 - RSS/TSS = 1 - ({brief(rss)})/({brief(null)}) = {describe(r2)}"


def of_addition(source: Source, added: Sequence[str], given: Subset) -> Iterator[str]:
    if isinstance(source, Design) and len(source.indices(added)) - source.intercept == 1:
        yield from of_reduction(Reduction.of(source, added[0], given))
    else:
        yield from of_fit(source, source.ordered(given))
        yield from of_fit(source, source.ordered(given.union(added)))


def of_reduction(reduction: Reduction) -> Iterator[str]:
    yield "the reduction from one added predictor:"
    yield from _indented(repr(reduction))


def of_search(search: Search, size: int) -> Iterator[str]:
    space, choices = search.space, search.possible(size)
    source = space.source
    if isinstance(search, Greedy):
        start = search.sizes[0 if search.name == "forward" else -1]
        steps = [
            step for step in search.steps if abs(len(step.current) - start) < abs(size - start)
        ]
        for step in steps[:_MOST_ROWS]:
            yield from repr(step).splitlines()[:1] + _indented(repr(step))[1:]
    elif not isinstance(search, Among):
        free, extra = source.ordered(space.allowed - space.forced), size - len(space.forced)
        yield f"there are {comb(len(free), extra):,} subsets of size {size}"
        if comb(len(free), extra) <= _MOST_ROWS:
            for subset in map(space.forced.union, combinations(free, extra)):
                score = source.score(subset)
                yield f"  RSS({source.listing(subset)}) = {'?' if score is None else brief(score)}"
    yield f"so {search.name}({size}) {'may be' if choices.missing else 'is'} {choices!r}"


def _indented(text: str) -> list[str]:
    return [f"  {line}" for line in text.splitlines()]
