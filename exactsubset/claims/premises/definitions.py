"""Premises of the form `something = value`, and the check that they agree."""

from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from flint import fmpq

from exactsubset.claims.conventions import basis_of
from exactsubset.claims.judging import judge, value_of
from exactsubset.claims.models import PremiseError, TableEntry, check_figures_agree
from exactsubset.claims.premises.registry import DIRECTIVES, written_names
from exactsubset.claims.relations import bare_number
from exactsubset.claims.report import Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Let, Line
from exactsubset.claims.values import NUMBER
from exactsubset.claims.words import WORDS
from exactsubset.errors import CannotTell, ExactSubsetError, InputError, unknown_name
from exactsubset.leastsquares import RssTable, measure_named
from exactsubset.leastsquares.measures import RSS
from exactsubset.leastsquares.table import impossible
from exactsubset.numbers import Real
from exactsubset.selection.search import SEARCHES
from exactsubset.syntax import Braces, Brackets, Call, Chain, Name, Node, Numeral, Text, walk

Premise: TypeAlias = Directive | Node | Let


def assume(scope: Scope, premise: Premise, line: Line) -> None:
    match premise:
        case Let():
            _define_let(scope, premise, line)
        case Directive():
            DIRECTIVES[premise.phrase](scope, premise, line)
        case Chain(operands=(Name(name="TSS" | "SST") as name, value), relations=("=",)) if (
            not isinstance(value, Brackets)
        ):
            _state(scope, Call(name.text, name.start, name.name, ()), value, premise, line)
            scope.conditions.append((line, premise))
        case Chain(operands=(Name() as name, value), relations=("=",)):
            _define(scope, name.name, value, line)
        case Chain(operands=(Call(clauses=()) as call, value), relations=("=",)):
            _state(scope, call, value, premise, line)
            scope.conditions.append((line, premise))
        case Name():
            error = unknown_name("premise", premise.name, DIRECTIVES)
            raise InputError(error.message, error.hint, premise.span)
        case _:
            scope.conditions.append((line, premise))


def verify(scope: Scope) -> None:
    """Raise `PremiseError` unless the premises agree with each other."""
    if scope.has_source:
        source = scope.source
        for setting in "force in", "force out", "start", "full model":
            try:
                source.subset(scope.settings.get(setting, ()))
            except InputError as error:
                raise PremiseError(error, scope.lines[f"given {setting}"]) from None
        for setting in scope.settings.keys() & {"folds", "validation", "full model"}:
            try:
                basis_of(scope)
            except ExactSubsetError as error:
                fault = InputError(error.message, error.hint)
                raise PremiseError(fault, scope.lines[f"given {setting}"]) from None
        if scope.table and isinstance(source, RssTable):
            check_figures_agree(scope, source)
    for name, node in scope.derived.items():
        with suppress(CannotTell):
            if value_of(node, scope) != scope.values[name]:
                hint = f"write `let {name} = …`, or put this premise last"
                fault = InputError(f"the premises from here on change the value of {name}", hint)
                raise PremiseError(fault, scope.lines[name], node.span)
    entries = {(entry.line, entry.span) for entry in scope.table}
    for line, condition in scope.conditions:
        if (line, condition.span) in entries and isinstance(scope.source, RssTable):
            continue
        try:
            judgement = judge(condition, replace(scope, exact=True))
        except InputError as error:
            raise PremiseError(error, line, error.span) from None
        if judgement.verdict != Verdict.HOLDS:
            told = judgement.verdict != Verdict.UNDECIDED
            problem = "contradicts the others" if told else "does not give a value to anything"
            fault = InputError(f"this premise {problem}", judgement.explanation.message)
            raise PremiseError(fault, line, condition.span)


def _define_let(scope: Scope, let: Let, line: Line) -> None:
    if let.name in scope.values or let.name in scope.lets:
        raise InputError(f"`{let.name}` is already defined, on line {scope.lines[let.name].number}")
    if any(isinstance(node, Name) and node.name == let.name for node in walk(let.value)):
        raise InputError(f"`{let.name}` is defined in terms of itself")
    scope.lets[let.name], scope.lines[let.name] = let.value, line


def _define(scope: Scope, name: str, node: Node, line: Line) -> None:
    try:
        value = value_of(node, scope)
    except CannotTell as error:
        raise InputError(error.message, error.hint, node.span) from None
    if name == "n" and isinstance(value, NUMBER):
        if not isinstance(value, fmpq) or value.q != 1 or not 0 < value < 10**18:
            raise InputError("n is the number of rows, a positive whole number", span=node.span)
        scope.set("n", int(value), line)
        return
    if name in ("s2", "sigma2") and isinstance(value, NUMBER):
        if value <= 0:
            raise InputError("s2 is the variance of the errors, a positive number", span=node.span)
        scope.set("s2", value, line)
    if isinstance(value, tuple) and any(isinstance(entry, Real) for entry in value):
        hint = "entries are rationals and surds; type the decimals that were used"
        raise InputError("data cannot hold pi, a logarithm or an exponential", hint, node.span)
    if name in ("weights", "folds", "validation"):
        scope.set(name, name, line)
    if scope.source_was_read:
        scope.derived[name] = node
    scope.define(name, value, line)


def _state(scope: Scope, call: Call, value: Node, premise: Node, line: Line) -> None:
    """Note an entry of a table, or the stated result of a search on one."""
    word = WORDS.get(call.name.casefold())
    match word.name if word else None, call.arguments, value:
        case str(name), _, _ if (measure := RSS if name == "TSS" else measure_named(name)) and (
            measure is RSS or _plain_names(call)
        ):
            figure, names = value_of(value, scope), written_names(call.arguments)
            if not isinstance(figure, NUMBER):
                raise InputError(f"{call.text} must be a number", span=value.span)
            if fault := impossible(measure, figure, frozenset(names)):
                raise InputError(f"{call.text} {fault}", span=value.span)
            printed = bare_number(value)
            scope.table.append(TableEntry(names, figure, printed, line, premise.span, measure))
        case str(search), (Numeral(text=size),), Braces() | Name() if (
            search in SEARCHES and size.isdigit()
        ):
            stated = scope.settings.setdefault("stated", {})
            stated.setdefault((search, int(size[:9])), (written_names([value]), line))
    scope.changed()


def _plain_names(call: Call) -> bool:
    return all(isinstance(node, Name | Text | Braces) for node in call.arguments)
