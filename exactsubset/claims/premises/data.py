"""Premises that read a file: `given data "cement.csv"`, and how to read it."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from exactsubset.claims.models import PremiseError, TableEntry, build_source
from exactsubset.claims.premises.registry import arguments, directive, written_names
from exactsubset.claims.report import Entry, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Line
from exactsubset.errors import InputError
from exactsubset.leastsquares import Regression, Source, measure_named
from exactsubset.syntax import Text

_OPTIONS = [
    "predictors",
    "exclude",
    "formula",
    "factors",
    "dummies",
    "intercept",
    "missing",
    "decimal",
    "sheet",
]


@directive("data")
def data(scope: Scope, premise: Directive, line: Line) -> None:
    scope.set("data", _path(premise, line), line)
    scope.builder = _regression


@directive("table")
def table(scope: Scope, premise: Directive, line: Line) -> None:
    scope.set("table", _path(premise, line), line)
    scope.builder = _table


@directive("exclude", "factor", "factors", "missing")
def lists(scope: Scope, premise: Directive, line: Line) -> None:
    if not premise.arguments:
        raise InputError(f"`{premise.phrase}` needs a list")
    setting = "factors" if premise.phrase == "factor" else premise.phrase
    listed = [
        name
        for node in premise.arguments
        for name in ([node.text] if node.text[-1].isdigit() else written_names([node]))
    ]
    _set(scope, setting, (*scope.settings.pop(setting, ()), *listed), line)


@directive("dummies")
def dummies(scope: Scope, premise: Directive, line: Line) -> None:
    arguments(premise, 0)
    _set(scope, "dummies", True, line)


@directive("decimal point", "decimal comma")
def decimal(scope: Scope, premise: Directive, line: Line) -> None:
    arguments(premise, 0)
    _set(scope, "decimal", premise.phrase.split()[1], line)


@directive("sheet")
def sheet(scope: Scope, premise: Directive, line: Line) -> None:
    _set(scope, "sheet", written_names(arguments(premise, 1))[0], line)


@directive("formula")
def formula(scope: Scope, premise: Directive, line: Line) -> None:
    from exactsubset.datafiles.formula import Formula

    (node,) = arguments(premise, 1)
    text = node.value if isinstance(node, Text) else node.text
    if response := Formula(text).response:
        scope.set("response", response, line)
    _set(scope, "formula", text, line)


def dropped_rows(scope: Scope) -> Iterator[Entry]:
    """A note of the rows that no claim is judged on."""
    if "data" in scope.settings and isinstance(model := scope.source, Regression) and model.dropped:
        yield Entry(scope.lines["given data"], Verdict.NOTE, model.notes[0])


def _set(scope: Scope, option: str, value: object, line: Line) -> None:
    """An option is never ignored: with no file to apply it to, it is an error."""

    def no_file(_: Scope) -> Regression:
        hint = 'add a premise such as `given data "cement.csv"`'
        raise PremiseError(InputError(f"`{option}` applies only to a file", hint), line)

    scope.set(option, value, line)
    scope.builder = scope.builder or no_file


def _path(premise: Directive, line: Line) -> Path:
    (node,) = arguments(premise, 1)
    if not isinstance(node, Text):
        hint = f'write {premise.phrase} "{node.text}"'
        raise InputError("a file's name goes in quotes", hint, node.span)
    return Path(line.file).parent / node.value


def _regression(scope: Scope) -> Source:
    from exactsubset.datafiles import read

    settings = scope.settings
    if "table" in settings:
        return _table(scope)
    options = {name: settings[name] for name in _OPTIONS if name in settings}
    weights: Any = settings.get("weights")
    if isinstance(weights, str):
        weights = scope.values.get(weights, weights)
    splits = map(settings.get, ("folds", "validation"))
    try:
        model = read(
            settings["data"],
            scope.response,
            weights=weights,
            aside=[name for name in splits if isinstance(name, str) and name not in scope.values],
            **options,
        )
    except InputError as error:
        raise PremiseError(error, scope.lines["given data"]) from None
    for name in scope.values.keys() & {scope.response, *model.names}:
        clash = InputError(f"`{name}` is already a column of the data")
        raise PremiseError(clash, scope.lines[name])
    if settings.get("n", model.n) != model.n:
        clash = InputError(
            f"this contradicts the data, which has {model.n} rows", "; ".join(model.notes)
        )
        raise PremiseError(clash, scope.lines["given n"])
    return model


def _table(scope: Scope) -> Source:
    """The file's figures join those that are typed, as entries given on its line."""
    from exactsubset.datafiles import read_printed_table

    settings, line = scope.settings, scope.lines["given table"]
    for option in settings.keys() & {"data", "exclude", "formula", "factors", "dummies", "missing"}:
        clash = InputError(f"`{option}` does not go with a table of models")
        raise PremiseError(clash, scope.lines[f"given {option}"])
    try:
        printed = read_printed_table(
            settings["table"],
            current=settings.get("start"),
            **{name: settings.get(name) for name in ("predictors", "decimal", "sheet")},
        )
    except InputError as error:
        raise PremiseError(error, line) from None
    entries = [
        TableEntry(tuple(cell.subset), cell.value, cell.printed, line, None, measure)
        for cell in printed.cells
        if (measure := measure_named(cell.measure))
    ]
    typed = [entry for entry in scope.table if (entry.line, entry.span) != (line, None)]
    scope.table[:] = entries + typed
    names = dict.fromkeys([*printed.names, *(name for entry in typed for name in entry.names)])
    found = {"predictors": tuple(names), "df": printed.df}
    if printed.current is not None:
        found["start"] = tuple(printed.current)
    for name, value in found.items():
        settings.setdefault(name, value)
        scope.lines.setdefault(f"given {name}", line)
    return build_source(replace(scope, builder=None))
