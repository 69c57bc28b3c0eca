"""From an example's premises to its regression or table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from exactsubset.claims.statements import Line
from exactsubset.errors import InputError, unknown_name
from exactsubset.leastsquares import MEASURES, Measure, Regression, RssTable, Source, Subset
from exactsubset.leastsquares.measures import IN_UNITS, RSS, UNITLESS
from exactsubset.leastsquares.source import Stated
from exactsubset.numbers import Number, Printed, brief
from exactsubset.syntax import split_name

if TYPE_CHECKING:
    from exactsubset.claims.scope import Scope


@dataclass(frozen=True)
class TableEntry:
    """A premise such as `RSS(A, B) = 320`. `printed` is None for a fraction or a surd."""

    names: tuple[str, ...]
    value: Number
    printed: Printed | None
    line: Line
    span: tuple[int, int] | None
    measure: Measure = RSS


class PremiseError(InputError):
    """A fault in a premise that shows only once all of them have been read."""

    def __init__(self, error: InputError, line: Line, span: tuple[int, int] | None = None) -> None:
        super().__init__(error.message, error.hint, span)
        self.line = line


def build_source(scope: Scope) -> Source:
    if scope.builder:
        return scope.builder(scope)
    if scope.response in scope.values:
        return _regression(scope)
    if scope.table:
        return _table(scope)
    raise InputError(
        f"there is no response `{scope.response}` and no table",
        f"add a premise such as `given {scope.response} = (1, 2, 3)`, or `given response NAME`",
    )


def table_subsets(scope: Scope, measure: Measure | None = None) -> dict[Subset, TableEntry]:
    """The table's entries of one measure, by default its main one, by the subset each names."""
    measure = measure or _measures(scope)[0]
    names = _table_names(scope)
    entries: dict[Subset, TableEntry] = {}
    for entry in (entry for entry in scope.table if entry.measure is measure):
        try:
            subset = _subset(entry.names, names)
            earlier = entries.setdefault(subset, entry)
            if earlier.value != entry.value:
                said = f"{brief(earlier.value)}, on line {earlier.line.number}"
                raise InputError(f"this contradicts the premise that gave it as {said}")
        except InputError as error:
            raise PremiseError(error, entry.line, entry.span) from None
    return entries


def check_figures_agree(scope: Scope, table: RssTable) -> None:
    """Two typed figures for one model, such as its RSS and R², must agree within their rounding."""
    columns = {measure: table_subsets(scope, measure) for measure in (*IN_UNITS, *UNITLESS)}

    def span(entry: TableEntry, subset: Subset) -> list[Number]:
        ends = entry.printed.interval if entry.printed else [entry.value]
        return [x for end in ends if (x := table.converted(entry.measure, end, subset)) is not None]

    tss = span(columns[RSS][frozenset()], frozenset()) if frozenset() in columns[RSS] else []
    for subset in table.listed:
        typed = [column[subset] for column in columns.values() if subset in column]
        for pair in combinations([entry for entry in typed if entry.span], 2):
            a, b = (span(entry, subset) for entry in pair)
            if pair[0].measure in IN_UNITS and pair[1].measure in UNITLESS:
                b = [share * total for share in b for total in tss]
            if a and b and (max(a) < min(b) or max(b) < min(a)):
                other = f"{pair[0].measure.name}({table.listing(subset)}) = {brief(pair[0].value)}"
                clash = InputError(f"this contradicts {other}, on line {pair[0].line.number}")
                raise PremiseError(clash, pair[1].line, pair[1].span)


def _regression(scope: Scope) -> Regression:
    settings = scope.settings
    vectors = {name: value for name, value in scope.values.items() if isinstance(value, tuple)}
    if scope.response not in vectors:
        error = InputError(f"the response {scope.response} must be a vector")
        raise PremiseError(error, scope.lines[scope.response])
    y = vectors.pop(scope.response)
    weights = settings.get("weights")
    if isinstance(weights, str):
        if weights not in vectors:
            raise PremiseError(
                unknown_name("vector", weights, vectors), scope.lines["given weights"]
            )
        weights = vectors.pop(weights)
    marks = [settings.get("folds"), settings.get("validation")]
    names = settings.get("predictors", [name for name in vectors if name not in marks])
    for name in names:
        if name not in vectors:
            raise PremiseError(
                unknown_name("vector", name, vectors), scope.lines["given predictors"]
            )
        if len(vectors[name]) != len(y):
            lengths = f"{name} has {len(vectors[name])} entries, but {scope.response} has {len(y)}"
            raise PremiseError(InputError(lengths), scope.lines[name])
    try:
        model = Regression(
            y,
            {name: vectors[name] for name in names},
            intercept=settings.get("intercept", True),
            weights=weights,
        )
    except InputError as error:
        line = scope.lines.get("given weights") or scope.lines[scope.response]
        raise PremiseError(error, line) from None
    if settings.get("n", model.n) != model.n:
        clash = InputError(f"this contradicts the data, which has {model.n} rows")
        raise PremiseError(clash, scope.lines["given n"])
    return model


def _table(scope: Scope) -> RssTable:
    names = _table_names(scope)
    stated = {}
    for (search, size), (listed, line) in scope.settings.get("stated", {}).items():
        try:
            stated[search, size] = _subset(listed, names)
            if len(stated[search, size]) != size:
                raise InputError(f"{search}({size}) must have {size} predictors")
        except InputError as error:
            raise PremiseError(error, line) from None
    (main, entries), *others = (
        (m.name, {subset: e.printed or e.value for subset, e in table_subsets(scope, m).items()})
        for m in _measures(scope)
    )
    forced = (frozenset(scope.settings.get(way, ())) for way in ("force in", "force out"))
    table = RssTable(
        entries,
        measure=main,
        also=dict(others),
        predictors=names,
        df=scope.settings.get("df", {}),
        intercept=scope.settings.get("intercept", True),
        n=scope.settings.get("n"),
        stated=Stated(stated, *forced),
    )
    for best in table.stated.best():
        if (better := table.better_than(best)) is not None:
            premise = f"best({len(best)}) = {{{table.listing(best)}}}"
            hint = f"{table.entry(better)} shows that another subset of that size does better"
            _, line = scope.settings["stated"]["best", len(best)]
            raise PremiseError(
                InputError(f"the table contradicts the premise {premise}", hint), line
            )
    return table


def _measures(scope: Scope) -> list[Measure]:
    """Those in the table. First is the one that orders the subsets: the one with most entries."""
    counts = Counter(entry.measure for entry in scope.table if entry.names)
    given = [m for m in MEASURES if any(entry.measure is m for entry in scope.table)]
    return sorted(given, key=lambda measure: -counts[measure])


def _table_names(scope: Scope) -> list[str]:
    """The names in the table, but for those that only run others together."""
    if "predictors" in scope.settings:
        return list(scope.settings["predictors"])
    written = {name: entry for entry in scope.table for name in entry.names}
    names: list[str] = []
    for name in sorted(written, key=len):
        try:
            if split_name(name, names):
                continue
            if name.isalpha() and name.isupper() and any(letter in names for letter in name):
                hint = "put commas between predictors, or list them: `given predictors …`"
                raise InputError(f"`{name}` may be one predictor or several", hint)
        except InputError as error:
            raise PremiseError(error, written[name].line, written[name].span) from None
        names.append(name)
    return [name for name in written if name in names]


def _subset(written: Iterable[str], names: list[str]) -> Subset:
    members = []
    for name in written:
        parts = [name] if name in names else split_name(name, names)
        if parts is None:
            raise unknown_name("predictor", name, names)
        members += parts
    if len(set(members)) < len(members):
        hint = "if a name such as AB is a predictor of its own, say so in `given predictors …`"
        raise InputError("a predictor is named twice here", hint)
    return frozenset(members)
