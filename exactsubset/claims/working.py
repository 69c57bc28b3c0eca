"""The working behind a value, as lines for `--explain`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from math import comb

from exactsubset.errors import CannotTell
from exactsubset.leastsquares import Design, Reduction, Solution, Source, Subset, vector_text
from exactsubset.leastsquares.inference import F_FORMULA, FTest
from exactsubset.numbers import Number, brief, describe
from exactsubset.selection import Among, Chosen, Criterion, Greedy, Search
from exactsubset.selection.rules import Decision

_MOST_COLUMNS = 8
_MOST_ROWS = 20


def of_fit(source: Source, names: Sequence[str]) -> Iterator[str]:
    subset = frozenset(names)
    rss = f"RSS({source.listing(subset)})"
    if not isinstance(source, Design):
        score = None if source.relative else source.residual(subset)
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
                figure = "?" if score is None else brief(source.measure.figure(score))
                yield f"  {source.entry(subset)} = {figure}"
    yield f"so {search.name}({size}) {'may be' if choices.missing else 'is'} {choices!r}"


def of_criterion(criterion: Criterion, subset: Subset, value: Number) -> Iterator[str]:
    source = criterion.source
    yield f"{criterion.label} is {criterion.definition}"
    known = [f"n = {source.n}"] * (source.n is not None) + [f"p = {source.rank(subset)}"]
    if (rss := source.residual(subset)) is not None:
        known.append(f"{'RSS/TSS' if source.relative else 'RSS'} = {brief(rss)}")
    if "s²" in criterion.formula.text and not source.relative:
        known.append(f"s² = {brief(criterion.basis.s2)}")
    yield f"  for {{{source.listing(subset)}}}, {', '.join(known)}, so it is {describe(value)}"


def of_test(test: FTest) -> Iterator[str]:
    before, after = brief(test.before), brief(test.after)
    yield f"F is {F_FORMULA} = (({before} − {after})/{test.added})/(({after})/{test.freedom})"


def of_choice(criterion: Criterion, chosen: Chosen) -> Iterator[str]:
    yield f"{criterion.label} is {criterion.definition}"
    for subset in islice(criterion.judged, _MOST_ROWS):
        with suppress(CannotTell):
            yield f"  {{{criterion.source.listing(subset)}}}: {brief(criterion.value(subset))}"
    yield f"so it chooses {chosen.text()}"


def of_decision(decision: Decision) -> Iterator[str]:
    title, *rows = repr(decision).splitlines()
    yield decision.rule.definition
    yield from [title, *(f"  {row}" for row in rows)]


def _indented(text: str) -> list[str]:
    return [f"  {line}" for line in text.splitlines()]
