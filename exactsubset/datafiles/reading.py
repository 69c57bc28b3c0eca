"""`read`: from a file, a frame or an array to a regression."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from exactsubset.datafiles.cells import Cells
from exactsubset.datafiles.coding import coded, numbers_of
from exactsubset.datafiles.delimited import text_sheet
from exactsubset.datafiles.formula import Formula, Part, Term, used_names
from exactsubset.datafiles.frames import check_aligned, columns_of, frame_variables
from exactsubset.datafiles.rows import complete_rows
from exactsubset.datafiles.sheets import Heading, Row, Sheet, check_titles, listed, tidy
from exactsubset.datafiles.spelling import MISSING, Mark, mark_named
from exactsubset.datafiles.variables import Factor, Variable
from exactsubset.datafiles.workbooks import SUFFIXES, workbook_rows
from exactsubset.errors import InputError, unknown_name
from exactsubset.leastsquares import Names, Regression
from exactsubset.leastsquares.columns import MANY_ENTRIES
from exactsubset.leastsquares.regression import Origin

#: Reads the wanted columns, of which some are declared to be factors.
Loader = Callable[[Sequence[str], Collection[str]], dict[str, Variable]]


def read(
    source: Any,
    response: str | int | Iterable[Any] | None = None,
    *,
    predictors: Names | None = None,
    exclude: Names = (),
    formula: str | None = None,
    factors: Names = (),
    dummies: bool = False,
    intercept: bool | None = None,
    weights: str | Iterable[Any] | None = None,
    aside: Names = (),
    missing: Names = (),
    decimal: str | None = None,
    sheet: str | None = None,
    names: Sequence[str] | None = None,
) -> Regression:
    """The regression of one column of a file, a frame or an array on the others.

    The response is a column's name (`y` by default) or position, or a vector. Text columns, and
    those in `factors`, are factors: each is one predictor or, with `dummies`, several. Rows that
    lack a value in any column used are dropped, and counted in the result's `dropped`.
    """
    model = None if formula is None else Formula(formula)
    if model and predictors is not None:
        raise InputError("give either the predictors or a formula, not both")
    if response is None:
        response = (model and model.response) or "y"
    markers = MISSING.union(listed(missing))
    header, load = _open(source, response, markers, mark_named(decimal), sheet, names)
    columns = list(filter(None, header))
    if isinstance(response, int):
        response = _at(response, columns)
    resolve = partial(_resolve, columns=columns)
    y, w, vectors = _roles(response, weights, resolve)
    check_aligned(source, vectors)
    if model and model.response and resolve(model.response) != y:
        raise InputError(f"the response is {y}, but the formula has {model.response}")

    kept = {name: resolve(name) for name in listed(aside)}
    excluded = set(map(resolve, listed(exclude)))
    rest = [name for name in columns if name not in {y, w, *kept.values(), *excluded}]
    terms = model.terms(rest, resolve) if model else _plain_terms(predictors, rest, resolve)
    terms = [term for term in terms if excluded.isdisjoint(_used([term], resolve))]
    if y in (used := _used(terms, resolve)):
        raise InputError(f"{y} is the response, so it cannot be a predictor")

    # A column that is used only as factor(x) may hold anything.
    plain = _used([tuple(part for part in term if not part.factor) for term in terms], resolve)
    declared = {*map(resolve, listed(factors)), *set(used).difference(plain)}
    wanted = [name for name in columns if name in {y, w, *kept.values(), *used}]
    variables = load(wanted, declared) | frame_variables(vectors, (), MISSING)
    variables, dropped, notes = complete_rows(variables)
    if not header[0]:
        notes.append("the first column has no name, and is taken for the rows' labels")

    def variable(name: str) -> Variable:
        return variables[name if name in variables else resolve(name)]

    values, intercept = numbers_of(y, variable), _intercept(intercept, model)
    candidates = list(coded(terms, variable, len(values), intercept=intercept, dummies=dummies))
    if len(dict(candidates)) < len(candidates):
        raise InputError("two predictors have the same name", "rename a column or a level")
    notes += _factor_notes({name: variables[name] for name in used}, dummies)
    labels = {name: _labels(variables[column]) for name, column in kept.items()}
    return Regression(
        values,
        dict(candidates),
        intercept=intercept,
        weights=numbers_of(w, variable) if w else None,
        origin=Origin(y if y in columns else "y", dropped, tuple(notes), labels),
    )


def variables_of(rows: Sequence[Sequence[str]], decimal: Mark | None = None) -> dict[str, Variable]:
    """The variables in rows of text, of which the first is the header. `read` takes them."""
    header, *body = (Row(i, cells) for i, cells in enumerate(rows))
    sheet = Sheet.of("", header, body)
    return Cells(sheet, list(filter(None, sheet.header)), decimal=decimal).variables()


def open_sheet(path: Path, heading: Heading, name: str | None) -> Sheet:
    if path.suffix.lower() not in SUFFIXES:
        if name is not None:
            raise InputError(f"{path} is no spreadsheet, so it has no sheet `{name}`")
        return text_sheet(path, heading)
    place, rows, index = workbook_rows(path, heading, name)
    check_titles(place, rows[:index], rows[index])
    large = len(rows) * len(rows[index].cells) >= MANY_ENTRIES
    return Sheet.of(place, rows[index], rows[index + 1 :], large=large)


def _open(
    source: Any,
    response: object,
    missing: Collection[str],
    decimal: Mark | None,
    sheet: str | None,
    names: Sequence[str] | None,
) -> tuple[Sequence[str], Loader]:
    if not isinstance(source, str | os.PathLike):
        frame = columns_of(source, names)
        return list(frame) or [""], lambda wanted, factors: frame_variables(
            {name: frame[name] for name in wanted}, factors, missing
        )
    if names is not None:
        raise InputError("`names` is for arrays; a file names its columns in its header")
    sought = tidy(response).casefold() if isinstance(response, str) else None
    found = open_sheet(Path(source), lambda cell: cell.casefold() == sought, sheet)
    return found.header, lambda wanted, factors: Cells(
        found, wanted, factors, missing, decimal
    ).variables()


def _resolve(name: str, columns: Sequence[str]) -> str:
    """The column of this name, or else the only one that differs in letter case alone."""
    if (name := tidy(str(name))) in columns:
        return name
    alike = [column for column in columns if column.casefold() == name.casefold()]
    if len(alike) != 1:
        raise unknown_name("column", name, columns)
    return alike[0]


def _at(position: int, columns: Sequence[str]) -> str:
    """A frame's columns may be labelled by numbers, and then the label is meant."""
    if str(position) in columns:
        return str(position)
    if not -len(columns) <= position < len(columns):
        raise InputError(f"there are {len(columns)} columns, so none is at {position}")
    return columns[position]


def _roles(
    response: object, weights: object, resolve: Callable[[str], str]
) -> tuple[str, str | None, dict[str, Any]]:
    """The names of the response and the weights, and those of the two that came as vectors."""
    vectors = {}

    def named(role: str, given: object) -> str:
        if isinstance(given, str):
            return resolve(given)
        vectors[role] = given
        return role

    y = named("the response", response)
    return y, None if weights is None else named("the weights", weights), vectors


def _plain_terms(
    chosen: Names | None, rest: list[str], resolve: Callable[[str], str]
) -> list[Term]:
    columns = rest if chosen is None else dict.fromkeys(map(resolve, listed(chosen)))
    return [(Part(name, name),) for name in columns]


def _used(terms: Iterable[Term], resolve: Callable[[str], str]) -> list[str]:
    used: list[str] = []
    for part in (part for term in terms for part in term):
        used += (
            map(resolve, used_names(part.arithmetic)) if part.arithmetic else [part.column or ""]
        )
    return list(dict.fromkeys(used))


def _intercept(asked: bool | None, formula: Formula | None) -> bool:
    stated = {asked, formula.intercept if formula else None} - {None}
    if len(stated) > 1:
        raise InputError("the formula and the `intercept` option disagree")
    return False not in stated


def _factor_notes(variables: Mapping[str, Variable], dummies: bool) -> list[str]:
    sizes = [f"{k} ({len(v.levels)} levels)" for k, v in variables.items() if isinstance(v, Factor)]
    how = "as separate dummies" if dummies else "that enter whole"
    return [f"factors {how}: {', '.join(sizes)}"] if sizes else []


def _labels(variable: Variable) -> tuple[Hashable, ...]:
    if isinstance(variable, Factor):
        return tuple(variable.levels[code] for code in variable.codes)
    return variable.column.entries()
