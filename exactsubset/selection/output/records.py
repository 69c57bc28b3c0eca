"""A `Selection` as records, for other programs. In JSON every exact number is a string."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.leastsquares import Design, Regression, Solution, Source, Subset
from exactsubset.leastsquares.inference import F_FORMULA, SE_FORMULA
from exactsubset.leastsquares.measures import RSS
from exactsubset.numbers import DEFINITE, Number, ascii_text, decimal_text
from exactsubset.selection.best import BestSubsets
from exactsubset.selection.choices import Choice
from exactsubset.selection.comparison import gap
from exactsubset.selection.counts import models_fitted
from exactsubset.selection.curves import MAX_LISTED, Curve
from exactsubset.selection.output.sections import figures_of, partial_tests
from exactsubset.selection.search import Search
from exactsubset.selection.stepping import Stepwise

if TYPE_CHECKING:
    from exactsubset.selection.selecting import Selection

Json = dict[str, object]


class Record(NamedTuple):
    """`tied` counts the choices that share this place, listed or not."""

    search: str
    place: int
    tied: int
    choice: Choice
    gap: Number | None = None


def as_json(selection: Selection) -> Json:
    source, searches = selection.space.source, selection.searches
    lists: dict[str, list[Json]] = {"forward": [], "backward": [], "best": []}
    for record in _records(selection):
        entry = _model(source, record.choice) | {"tied": record.tied, "gap": _exact(record.gap)}
        if record.place > 1:
            lists.setdefault("runners_up", []).append(entry | {"place": record.place})
        elif record.search in lists:
            lists[record.search].append(entry)
    return {
        **lists,
        "cap": MAX_LISTED,
        "proved": selection.proved,
        "cannot_tell": {
            name: [size for size in search.sizes if search.known(size) is None]
            for name, search in searches.items()
        },
        "left_out": dict(selection.left_out),
        "models_fitted": {name: models_fitted(search) for name, search in searches.items()},
        "candidates": list(source.names),
        "measure": source.measure.name,
        "n": source.n,
        "dropped": source.dropped if isinstance(source, Regression) else 0,
        "notes": list(selection.notes),
        "criteria": list(map(_curve, selection.curves)),
        "stepwise": list(map(_stepwise, selection.stepwise)),
        "fits": [_fit(source, subset, selection.curves) for subset in selection.fitted],
    }


def as_csv(selection: Selection, width: int) -> str:
    """A row for each choice. A subset's braces keep a spreadsheet from taking it for a formula."""
    source, stream = selection.space.source, io.StringIO()
    measure, writer = source.measure, csv.writer(stream, lineterminator="\n")
    judges = {curve.judge: curve for curve in selection.curves}
    curves = {(curve.judge, curve.search): curve for curve in selection.curves}
    name = measure.name.casefold()
    header = ["search", "size", "place", "tied", "subset", name, f"{name}_exact", "gap", "proved"]
    writer.writerow(
        [
            *header,
            *(f"{c.label} = {c.formula}" for c in judges.values()),
            *["chosen_by"] * bool(judges),
        ]
    )
    for search, place, tied, choice, loss in _records(selection):
        subset = choice.subset
        figure = None if choice.score is None else measure.figure(choice.score)
        along = [curves.get((judge, search)) for judge in judges]
        chosen_by = "; ".join(curve.label for curve in along if curve and subset in curve.chosen)
        writer.writerow(
            [
                *(search, len(subset), place, tied, f"{{{source.listing(subset)}}}"),
                *(_decimal(figure), _exact(figure), _decimal(loss)),
                str(selection.proved).lower() if search == "best" else "",
                *(_decimal(curve.figures.get(subset) if curve else None) for curve in along),
                *[chosen_by] * bool(judges),
            ]
        )
    return stream.getvalue().removesuffix("\n")


def _records(selection: Selection) -> Iterator[Record]:
    best, source = selection.searches.get("best"), selection.space.source
    for search in selection.searches.values():
        yield from _of_search(search, best)
    # Where the sizes were skipped, or a table is partial, the criteria have models of their own.
    apart = [curve for curve in selection.curves if curve.search not in selection.searches]
    for name, subset in dict.fromkeys((c.search, s) for c in apart for s in c.figures):
        tied = max(c.winners.total if c.winners and subset in c.chosen else 1 for c in apart)
        yield Record(name, 1, tied, Choice(subset, source.score(subset), source.measure))
    for run in (run for run in selection.stepwise if not run.doubt):
        yield from (Record(f"stepwise by {run.rule.label}", 1, len(run), end) for end in run)


def _of_search(search: Search, best: Search | None) -> Iterator[Record]:
    for size in search.sizes:
        if (first := search.known(size)) is None:
            continue
        place = 1
        for choices in search.ranked(size) if isinstance(search, BestSubsets) else [first]:
            for choice in islice(() if choices.missing else choices, MAX_LISTED):
                yield Record(
                    search.name, place, choices.total, choice, gap(best, size, choice.score)
                )
            place += choices.total


def _model(source: Source, choice: Choice) -> Json:
    figure = _exact(None if choice.score is None else source.measure.figure(choice.score))
    rss = (
        None
        if source.relative
        else source.residual(choice.subset)
        if source.measure is not RSS
        else choice.score
    )
    return {
        "size": len(choice.subset),
        "subset": list(source.ordered(choice.subset)),
        "rss": _exact(rss),
    } | ({} if source.measure is RSS else {"value": figure})


def _curve(curve: Curve) -> Json:
    ordered = curve.judge.source.ordered
    return {
        "criterion": curve.criterion,
        "conventions": list(curve.conventions),
        "formula": curve.formula,
        "search": curve.search,
        "values": [
            {"size": len(subset), "subset": list(ordered(subset)), "value": _exact(value)}
            for subset, value in curve.figures.items()
        ],
        "chosen": [list(ordered(subset)) for subset in curve.chosen] if curve.winners else None,
        "remark": curve.remark,
    }


def _stepwise(run: Stepwise) -> Json:
    source = run.space.source
    return {
        "by": run.rule.label,
        "formula": run.rule.definition,
        "direction": run.direction,
        "steps": [
            {
                "from": list(source.ordered(step.current)),
                "value": _exact(step.figure),
                "moves": {name: _exact(figure) for name, figure in step.figures.items()},
                "taken": list(step.chosen),
            }
            for step in run.steps
        ],
        "chosen": None if run.doubt else [_model(source, choice) for choice in run],
        "remark": run.doubt,
        "models_fitted": run.fits,
    }


def _fit(source: Source, subset: Subset, curves: Sequence[Curve]) -> Json:
    criteria = {label: _exact(x) for label, x in figures_of(subset, curves).items()}
    tests = {
        name: {"df": test.added, "F": _exact(test.statistic), "p": _exact(test.p_value)}
        for name, test in partial_tests(source, subset).items()
    }
    result: Json = {"subset": list(source.ordered(subset)), "tests": tests, "criteria": criteria}
    if isinstance(source, Design):
        fit = Solution(source, source.indices(source.ordered(subset)))
        result["coefficients"] = {
            label: {name: _exact(x) for name, x in fit.statistics(i).items()}
            for i, label in enumerate(fit.labels)
        }
    return result | {"formulas": {"F": F_FORMULA, "se": SE_FORMULA}}


def _exact(x: Number | None) -> str | None:
    return None if x is None else ascii_text(x)


def _decimal(x: Number | None) -> str | None:
    return decimal_text(x, 15) if isinstance(x, DEFINITE) else _exact(x)
