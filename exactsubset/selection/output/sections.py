"""What a `Selection` says to a reader: tables, each with a title, and lines of prose."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from exactsubset.display import Grid
from exactsubset.errors import CannotTell, Undefined
from exactsubset.leastsquares import Design, Solution, Source, Subset
from exactsubset.leastsquares.inference import F_FORMULA, FTest, f_test
from exactsubset.leastsquares.summary import Summary
from exactsubset.numbers import Number
from exactsubset.selection.best import NOT_PROVED, BestSubsets
from exactsubset.selection.comparison import side_by_side
from exactsubset.selection.counts import models_fitted
from exactsubset.selection.curves import Curve
from exactsubset.selection.refitting import HELD_OUT
from exactsubset.selection.stepping import Stepwise

if TYPE_CHECKING:
    from exactsubset.selection.selecting import Selection

_COLUMNS = 4  # of criteria, in one table


def sections(selection: Selection) -> Iterator[Grid | str]:
    source, searches = selection.space.source, selection.searches
    yield "\n".join([_subject(selection), *selection.notes])
    if not selection.proved:
        yield f"The best subsets are {NOT_PROVED}."
    if "best" in searches or not any(curve.search == "best" for curve in selection.curves):
        yield side_by_side(searches.values())
        counts = ", ".join(f"{name} {models_fitted(s):,}" for name, s in searches.items())
        yield f"Models fitted, with no pruning and one way through ties: {counts}."
    if isinstance(best := searches.get("best"), BestSubsets) and best.keep > 1:
        yield best.grid()
    if selection.curves:
        yield from _values(selection.curves)
        yield _choices(selection.curves)
        yield "\n".join(_explained(selection.curves))
    yield from _stepwise(selection.stepwise)
    for subset in selection.fitted:
        yield from _tests(source, subset)
        if figures := figures_of(subset, selection.curves):
            rows = [(label, source.text(value)) for label, value in figures.items()]
            yield Grid(f"Criteria of {{{source.listing(subset)}}}", ("criterion", "value"), rows)


def partial_tests(source: Source, subset: Subset) -> dict[str, FTest]:
    """Of each predictor given the others, where F is defined and known."""
    tests = {}
    for name in source.ordered(subset):
        with suppress(CannotTell, Undefined):
            test = f_test(source, subset - {name}, subset)
            if test.added and test.before and test.before >= test.after:
                tests[name] = test
    return tests


def figures_of(subset: Subset, curves: Sequence[Curve]) -> dict[str, Number]:
    """One model's criteria, by their labels."""
    figures = {}
    for label, judge in {curve.label: curve.judge for curve in curves}.items():
        with suppress(CannotTell, Undefined):
            figures[label] = judge.value(subset)
    return figures


def _subject(selection: Selection) -> str:
    space = selection.space
    source = space.source
    parts = [f"{len(source.names)} candidate" + "s" * (len(source.names) != 1)]
    parts += [f"{source.n:,} rows"] if source.n is not None else []
    parts += ["no intercept"] * (not source.intercept)
    parts += ["weighted"] * (isinstance(source, Design) and source.weights is not None)
    for way, names in ("in", space.forced), ("out", frozenset(source.names) - space.allowed):
        parts += [f"{{{source.listing(names)}}} forced {way}"] if names else []
    return ", ".join(parts)


def _values(curves: Sequence[Curve]) -> Iterator[Grid]:
    """Of the listed models if there are any, or else of the first search's."""
    search = "listed" if curves[-1].search == "listed" else curves[0].search
    shown = [curve for curve in curves if curve.search == search and curve.figures]
    for at in range(0, len(shown), _COLUMNS):
        some = shown[at : at + _COLUMNS]
        alike: dict[tuple[str, ...], list[str]] = {}
        for subset in sorted(dict.fromkeys(s for curve in some for s in curve.figures), key=len):
            named = f"{{{some[0].judge.source.listing(subset)}}}"
            cells = [
                curve.judge.source.text(curve.figures[subset]) + " *" * (subset in curve.chosen)
                if subset in curve.figures
                else ""
                for curve in some
            ]
            label = named if search == "listed" else str(len(subset))
            alike.setdefault((label, *cells), []).append(named)
        # Where ranks differ, one size can have several rows, which only their models tell apart.
        uses = Counter(label for label, *_ in alike)
        rows = [
            (f"{label}: {' or '.join(names)}" if uses[label] > 1 else label, *cells)
            for (label, *cells), names in alike.items()
        ]
        title = f"Criteria of the {search} models; * marks the choice"
        header = "model" if search == "listed" else "size", *(curve.label for curve in some)
        yield Grid(title, header, rows)


def _choices(curves: Sequence[Curve]) -> Grid:
    """A row for each criterion, or for each group of its conventions that choose alike."""
    by_judge: dict[object, list[Curve]] = {}
    for curve in curves:
        by_judge.setdefault(curve.judge, []).append(curve)
    groups: dict[tuple[str, ...], list[str]] = {}
    for row in by_judge.values():
        cells = (
            c.winners.text() + " (tie)" * (c.winners.total > 1) if c.winners else "no answer"
            for c in row
        )
        groups.setdefault((row[0].criterion, *cells), []).extend(row[0].conventions)
    rows = [
        (f"{name} ({', '.join(conventions)})" if conventions else name, *cells)
        for (name, *cells), conventions in groups.items()
    ]
    return Grid("Choice across sizes", ("by", *dict.fromkeys(c.search for c in curves)), rows)


def _explained(curves: Sequence[Curve]) -> list[str]:
    lines = [f"{curve.label} is {curve.judge.formula.text}" for curve in curves]
    lines += [curve.judge.glossary for curve in curves]
    if any(re.search(r"\b\d?[npd]\b", line) for line in lines):
        lines.append("n rows; p coefficients, d of them other than the intercept")
    if any(curve.criterion in HELD_OUT for curve in curves):
        lines.append("Each search is run afresh on the training rows of each split.")
    lines += [f"{curve.criterion}: {curve.remark}" for curve in curves if curve.remark]
    return list(filter(None, dict.fromkeys(lines)))


def _stepwise(runs: Sequence[Stepwise]) -> Iterator[Grid | str]:
    """Runs that take the same steps by the same criterion are shown once."""
    while runs:
        first, *same = [
            r for r in runs if (r.rule.name, r.moves) == (runs[0].rule.name, runs[0].moves)
        ]
        yield first.grid()
        others = ", ".join(run.rule.label for run in same)
        yield f"Models fitted: {first.fits:,}." + f" The same steps by {others}." * bool(same)
        runs = [run for run in runs if run is not first and run not in same]


def _tests(source: Source, subset: Subset) -> Iterator[Grid]:
    model = f"{{{source.listing(subset)}}}"
    if isinstance(source, Design):
        grid = Summary(Solution(source, source.indices(source.ordered(subset)))).grid()
        yield grid._replace(title=f"The fit of {model}\n{grid.title}")
    rows = [
        (name, str(test.added), source.text(test.statistic), source.text(test.p_value))
        for name, test in partial_tests(source, subset).items()
    ]
    title = f"Each predictor of {model}, given the others\nF is {F_FORMULA}"
    if rows:
        yield Grid(title, ("predictor", "df", "F", "p"), rows)
