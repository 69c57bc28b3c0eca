"""hypothesis strategies for regressions and tables, for your own property tests.

They all take the same arguments. `predictors` is a number, a (least, greatest) pair or a list of
names. `rows` is a number or a pair, and `entries` is a pair.
"""

from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Any, TypeAlias

from flint import fmpq
from hypothesis import strategies as st

from exactsubset.errors import InputError
from exactsubset.leastsquares import Regression, RssTable
from exactsubset.numbers import root

__all__ = ["collinear", "regressions", "tables", "tied", "with_surds"]

Span: TypeAlias = int | tuple[int, int]
Predictors: TypeAlias = Span | Sequence[str]
Columns: TypeAlias = list[list[Any]]


def regressions(
    predictors: Predictors = (1, 4),
    rows: Span = (2, 8),
    entries: Span = (-5, 5),
    *,
    intercept: bool = True,
    full_rank: bool = False,
    no_ties: bool = False,
) -> st.SearchStrategy[Regression]:
    """Whole numbers. `no_ties` means that no two subsets of one size have the same RSS."""

    def allowed(model: Regression) -> bool:
        if full_rank and model.rank(frozenset(model.names)) < len(model.names) + intercept:
            return False
        scores = [(len(subset), rss) for subset, rss in (model.all_rss() if no_ties else ())]
        return len(set(scores)) == len(scores)

    return _shaped(lambda *_: None, predictors, rows, entries, intercept).filter(allowed)


def tied(
    predictors: Predictors = (2, 4),
    rows: Span = (3, 8),
    entries: Span = (-5, 5),
    *,
    intercept: bool = True,
) -> st.SearchStrategy[Regression]:
    """Two predictors that lower the RSS equally, whichever of the others are in the model."""

    def mirror(draw: st.DrawFn, columns: Columns) -> None:
        # Swapping two rows then swaps the two predictors, and changes nothing else.
        if len(columns) < 3 or len(columns[0]) < 2:
            raise InputError("a tie needs two predictors and two rows")
        a, b = draw(st.permutations(columns[1:]))[:2]
        i, k = draw(st.permutations(range(len(a))))[:2]
        b[:] = a
        for column in columns:
            if column is b:
                b[i], b[k] = b[k], b[i]
            elif column is not a:
                column[k] = column[i]

    return _shaped(mirror, predictors, rows, entries, intercept)


def collinear(
    predictors: Predictors = (2, 4),
    rows: Span = (3, 8),
    entries: Span = (-5, 5),
    *,
    intercept: bool = True,
) -> st.SearchStrategy[Regression]:
    """One predictor is a combination of the other columns, and so may lie outside `entries`."""

    def combine(draw: st.DrawFn, columns: Columns) -> None:
        dependent, *others = draw(st.permutations(columns[1:]))
        dependent[:] = [draw(st.integers(-2, 2)) * intercept] * len(dependent)
        for other in others:
            weight = draw(st.integers(-2, 2))
            dependent[:] = [x + weight * y for x, y in zip(dependent, other, strict=True)]

    return _shaped(combine, predictors, rows, entries, intercept)


def with_surds(
    predictors: Predictors = (1, 3),
    rows: Span = (2, 6),
    entries: Span = (-5, 5),
    *,
    intercept: bool = True,
) -> st.SearchStrategy[Regression]:
    """One to four entries have a multiple of √2, √3 or √5 added."""

    def add_roots(draw: st.DrawFn, columns: Columns) -> None:
        places = st.tuples(st.integers(0, len(columns) - 1), st.integers(0, len(columns[0]) - 1))
        for j, i in draw(st.lists(places, min_size=1, max_size=4, unique=True)):
            radicand, multiple = (draw(st.sampled_from(x)) for x in ((2, 3, 5), (1, -1, 2)))
            columns[j][i] += root(fmpq(radicand)) * multiple

    return _shaped(add_roots, predictors, rows, entries, intercept)


def tables(
    predictors: Predictors = (1, 4),
    rows: Span = (2, 8),
    entries: Span = (-5, 5),
    *,
    intercept: bool = True,
    complete: bool = True,
) -> st.SearchStrategy[RssTable]:
    """The RSS values of real data, so never impossible. Unless `complete`, some are left out."""

    @st.composite
    def table(draw: st.DrawFn) -> RssTable:
        model = draw(regressions(predictors, rows, entries, intercept=intercept))
        kept = {s: x for s, x in model.all_rss() if complete or draw(st.booleans())}
        return RssTable(kept, predictors=model.names, intercept=intercept, n=model.n)

    return table()


@st.composite
def _shaped(
    draw: st.DrawFn,
    shape: Callable[[st.DrawFn, Columns], None],
    predictors: Predictors,
    rows: Span,
    entries: Span,
    intercept: bool,
) -> Regression:
    """Whole columns, the response first, which `shape` then changes in place."""
    names: Any = predictors
    if isinstance(names, int) or not all(isinstance(name, str) for name in names):
        names = ascii_uppercase[: draw(_whole("predictors", names, range(1, 27)))]
    count = draw(_whole("rows", rows, range(1, 1001)))
    column = st.lists(_whole("entries", entries), min_size=count, max_size=count)
    y, *columns = (draw(column) for _ in range(len(names) + 1))
    shape(draw, [y, *columns])
    return Regression(y, dict(zip(names, columns, strict=True)), intercept=intercept)


def _whole(what: str, span: Span, limits: range | None = None) -> st.SearchStrategy[int]:
    low, high = (span, span) if isinstance(span, int) else span
    if limits and not (low in limits and high in limits):
        raise InputError(f"{what} must be from {limits[0]} to {limits[-1]}")
    # hypothesis would mix large constants from the loaded modules into its draws of a wide range.
    return (
        st.integers(low, high)
        if high - low > 50
        else st.sampled_from(sorted(range(low, high + 1), key=abs))
    )
