"""A template's setup: what is drawn at random, and what the draws must satisfy."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import TypeAlias

from flint import fmpq

from exactsubset.claims import Line, Scope
from exactsubset.claims.premises import DIRECTIVES, assume
from exactsubset.claims.statements import Directive, Given, Let, parse_statement
from exactsubset.counterexamples import nice_data
from exactsubset.errors import InputError
from exactsubset.exams.expressions import Expression, Loop, Range, TemplateError, Unsuitable, at
from exactsubset.exams.supply import Supply
from exactsubset.syntax import Chain, Name, Node

#: The directives that a template may use. None of them names a file.
ALLOWED = (
    "no intercept", "intercept", "response", "predictors", "start", "force in", "force out",
    "convention", "full model", "max size",
)  # fmt: skip
MAX_ENTRIES = 50
#: How often one draw is made again before the draws above it are.
REDRAWS = 40
DATA_WORK = 30

_NAME = r"[^\W\d]\w*"
_DATA = re.compile(rf"data\s+with\s+predictors?\s+({_NAME}(?:\s*,\s*{_NAME})*)((?:\s*;.*)?)")
_DRAW = re.compile(rf"({_NAME})\s+(?:as\s+(.+?)\s+numbers\s+)?from\s+(.+)")
_EACH = re.compile(r"for\s+(.+?):\s+(.+)")
_OPTION = re.compile(r"(rows|margin|decimals)\s+(.+)")

Action: TypeAlias = Callable[[Scope, "Dice"], None]


@dataclass
class Dice:
    """The chance behind one template's variants, and a record of how its requirements fare."""

    random: Random
    supply: Supply
    #: One for each draw of numbers, and `DATA_WORK` more for nice data.
    work: int = 0
    tried: Counter[Line] = field(default_factory=Counter)
    met: Counter[Line] = field(default_factory=Counter)
    #: Called before each draw. It may raise, to end a search that has gone on too long.
    watch: Callable[[], None] = lambda: None


@dataclass
class Setup:
    """Each stage is a draw, with the lines between it and the next draw."""

    stages: list[list[Action]] = field(default_factory=lambda: [[]])
    drawn: set[str] = field(default_factory=set)
    lets: dict[str, Line] = field(default_factory=dict)
    directives: list[str] = field(default_factory=list)
    constant: Scope = field(default_factory=lambda: Scope(exact=True))

    @staticmethod
    def read(lines: Iterable[Line]) -> Setup:
        setup = Setup()
        for line in lines:
            line = replace(line, text=line.text.partition("#")[0].strip())
            with at(line):
                if draw := re.match(r"draw\s+(?![\s=])", line.text):
                    setup.stages.append([setup._read_draw(line.text[draw.end() :], line)])
                elif each := _EACH.fullmatch(line.text):
                    loop, claim = Loop.read(each[1], line), Expression.read(each[2], line)
                    setup.stages[-1].append(partial(_require, claim, loop))
                else:
                    setup._read_statement(line)
        return setup

    def draw(self, dice: Dice) -> Scope:
        """Numbers that meet every requirement, or else `Unsuitable`."""
        scope = self.constant
        for position, stage in enumerate(self.stages):
            for left in reversed(range(REDRAWS if position else 1)):
                dice.watch()
                dice.work += 1
                trial = _copy(scope)
                try:
                    for action in stage:
                        action(trial, dice)
                    break
                except Unsuitable:
                    if not left:
                        raise
            scope = trial
        return scope

    def _read_draw(self, text: str, line: Line) -> Action:
        if data := _DATA.fullmatch(text):
            options = {}
            for option in map(str.strip, data[2].split(";")[1:]):
                if not (match := _OPTION.fullmatch(option)):
                    hint = "the options are `rows N`, `margin N` and `decimals N`"
                    raise InputError(f"cannot read `{option}`", hint)
                options[match[1]] = Expression.read(match[2], line)
            return partial(_draw_data, tuple(re.findall(_NAME, data[1])), options, line)
        if not (match := _DRAW.fullmatch(text)):
            hint = (
                "write `draw k from 2..5`, `draw n from 20, 50`, `draw x as 5 numbers from 1..9`"
                " or `draw data with predictors A, B, C`"
            )
            raise InputError("cannot read this draw", hint)
        name, count, among = match.groups()
        if name in self.drawn or name in self.lets:
            raise InputError(f"`{name}` is already defined")
        self.drawn.add(name)
        pool = Range.read(among, line) if ".." in among else Expression.read(f"({among})", line)
        return partial(_draw, name, Expression.read(count, line) if count else None, pool, line)

    def _read_statement(self, line: Line) -> None:
        match statement := parse_statement(line.text, DIRECTIVES):
            case Let():
                assume(self.constant, statement, line)
                self.lets[statement.name] = line
            case Given(premises) if all(_is_allowed(premise) for premise in premises):
                for premise in premises:
                    assume(self.constant, premise, line)
                self.directives.append(line.text)
            case Given(premises) if all(_is_definition(premise) for premise in premises):
                self.stages[-1] += [partial(_define, premise, line) for premise in premises]
            case Given():
                hint = f"a `given` line here names values, or else uses: {', '.join(ALLOWED)}"
                raise InputError("a template cannot have this premise", hint)
            case _:
                self.stages[-1].append(partial(_require, Expression.read(line.text, line), None))


def _is_allowed(premise: Directive | Node) -> bool:
    return isinstance(premise, Directive) and premise.phrase in ALLOWED


def _is_definition(premise: Directive | Node) -> bool:
    is_equation = isinstance(premise, Chain) and premise.relations == ("=",)
    return is_equation and isinstance(premise, Chain) and isinstance(premise.operands[0], Name)


def _copy(scope: Scope) -> Scope:
    return Scope(
        exact=True,
        values=dict(scope.values),
        lets=scope.lets,
        settings=dict(scope.settings),
        lines=dict(scope.lines),
        builder=scope.builder,
    )


def _require(claim: Expression, loop: Loop | None, scope: Scope, dice: Dice) -> None:
    dice.tried[claim.line] += 1
    if not all(map(claim.holds, loop.scopes(scope) if loop else [scope])):
        raise Unsuitable(claim.line, f"`{claim.line.text}` does not hold")
    dice.met[claim.line] += 1


def _define(premise: Directive | Node, line: Line, scope: Scope, dice: Dice) -> None:
    with at(line):
        assume(scope, premise, line)


def _draw(
    name: str,
    count: Expression | None,
    pool: Range | Expression,
    line: Line,
    scope: Scope,
    dice: Dice,
) -> None:
    among = pool.numbers(scope) if isinstance(pool, Range) else pool.value(scope)
    if not isinstance(among, range | tuple):
        raise TemplateError(line, "draw from a range such as 2..5, or from two or more numbers")
    if not among:
        raise Unsuitable(line, "this range is empty")
    entries = count.whole_number(scope) if count else 1
    if not 1 <= entries <= MAX_ENTRIES:
        raise TemplateError(line, f"a drawn vector has 1 to {MAX_ENTRIES} entries")
    drawn = tuple(fmpq(0) + dice.random.choice(among) for _ in range(entries))
    with at(line):
        if name != "n":
            scope.define(name, drawn if count else drawn[0], line)
        elif count or not isinstance(n := drawn[0], fmpq) or n.q != 1 or n < 1:
            raise InputError("n is the number of rows, a positive whole number")
        else:
            scope.set("n", int(n), line)


def _draw_data(
    names: tuple[str, ...], options: dict[str, Expression], line: Line, scope: Scope, dice: Dice
) -> None:
    settings = {"rows": scope.settings.get("n", 8), "margin": 1, "decimals": 0}
    settings |= {name: option.whole_number(scope) for name, option in options.items()}
    intercept = scope.settings.get("intercept", True)
    dice.tried[line] += 1
    dice.work += DATA_WORK
    with at(line):
        seed = dice.random.getrandbits(32)
        start = partial(nice_data, names, **settings, seed=seed, intercept=intercept)
        data = dice.supply.offer((names, intercept, *settings.values()), line, start)
    if data is None:
        raise Unsuitable(line, "no nice data was found")
    dice.met[line] += 1
    scope.builder = lambda _: data.model
