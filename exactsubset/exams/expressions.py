"""Pieces of the claims language within a template. Each knows its line, for errors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations

from flint import fmpq

from exactsubset.claims import Line, Scope, Verdict, judge, parse_claim, value_of
from exactsubset.claims.values import Value, kind
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.errors import CannotTell, InputError, Refused, Undefined
from exactsubset.syntax import Node

MAX_LOOP = 1_000

_LOOP = re.compile(r"(\w+)\s+in\s+(.+?)(?:\s+where\s+(.+))?", re.DOTALL)


class TemplateError(InputError):
    """A fault in a template, which no other numbers would mend."""

    def __init__(self, line: Line, message: str, hint: str = "") -> None:
        super().__init__(f"{line.file}:{line.number}: {message}", hint)
        self.problem = message


class Unsuitable(Exception):
    """These numbers make no good question, though others may."""

    def __init__(self, line: Line, problem: str) -> None:
        super().__init__(f"{line.file}:{line.number}: {problem}")
        self.line, self.problem = line, problem


@contextmanager
def at(line: Line) -> Iterator[None]:
    """Give an error its place in the template."""
    try:
        yield
    except TemplateError:
        raise
    except (CannotTell, Undefined) as error:
        raise Unsuitable(line, f"`{line.text}` has no value: {error}") from None
    except InputError as error:
        raise TemplateError(line, f"in `{line.text}`: {error.message}", error.hint) from None
    except RecursionError:
        raise TemplateError(line, "this is built from too long a chain of steps") from None


@dataclass(frozen=True)
class Expression:
    node: Node
    line: Line

    @staticmethod
    def read(text: str, where: Line) -> Expression:
        line = replace(where, text=" ".join(text.split()))
        with at(line):
            check_vocabulary(node := parse_claim(line.text))
        return Expression(node, line)

    def value(self, scope: Scope) -> Value:
        with at(self.line):
            return value_of(self.node, scope)

    def whole_number(self, scope: Scope) -> int:
        if isinstance(value := self.value(scope), fmpq) and value.q == 1:
            return int(value)
        raise TemplateError(self.line, f"`{self.line.text}` must be a whole number")

    def holds(self, scope: Scope) -> bool:
        """A claim that a tie or a missing number leaves open makes the numbers unsuitable."""
        with at(self.line):
            judgement = judge(self.node, scope)
            if judgement.verdict not in (Verdict.HOLDS, Verdict.WRONG):
                raise CannotTell(judgement.explanation.message)
        return judgement.verdict == Verdict.HOLDS


@dataclass(frozen=True)
class Range:
    """`2..k`, with both ends."""

    first: Expression
    last: Expression

    @staticmethod
    def read(text: str, where: Line) -> Range:
        first, _, last = text.partition("..")
        return Range(Expression.read(first, where), Expression.read(last, where))

    def numbers(self, scope: Scope) -> range:
        ends = self.first.whole_number(scope), self.last.whole_number(scope)
        if max(map(abs, ends)) > 10**15:
            raise TemplateError(self.first.line, "the ends of a range have at most 15 digits")
        return range(ends[0], ends[1] + 1)


@dataclass(frozen=True)
class Loop:
    """`S in models where count(S) = 2`, `X in predictors`, `X in forward(2)` or `i in 1..n`."""

    name: str
    over: str | Range | Expression
    where: Expression | None
    line: Line

    @staticmethod
    def read(text: str, where: Line) -> Loop:
        if not (match := _LOOP.fullmatch(text.strip())):
            hint = "write `S in models`, `X in predictors` or `i in 1..3`, and then any `where …`"
            raise TemplateError(where, f"cannot read the loop `{text.strip()}`", hint)
        name, over, condition = match.groups()
        if over not in ("models", "predictors"):
            over = (Range if ".." in over else Expression).read(over, where)
        test = Expression.read(condition, where) if condition else None
        return Loop(name, over, test, replace(where, text=match[0]))

    def scopes(self, scope: Scope) -> Iterator[Scope]:
        """The scope, with the name standing for each value in turn."""
        with at(self.line):
            if self.name in scope.values or self.name in scope.lets:
                raise InputError(f"`{self.name}` already has a meaning", "choose another name")
            values = self._values(scope)
        for value in values:
            inner = bound(scope, self.name, value)
            if self.where is None or self.where.holds(inner):
                yield inner

    def _values(self, scope: Scope) -> list[Value]:
        if isinstance(self.over, Range):
            _limit(len(numbers := self.over.numbers(scope)))
            return list(map(fmpq, numbers))
        names = scope.source.names
        if self.over == "models":
            _limit(2 ** len(names))
            return [frozenset(s) for k in range(len(names) + 1) for s in combinations(names, k)]
        if isinstance(self.over, Expression):
            if not isinstance(members := self.over.value(scope), frozenset):
                raise InputError(f"expected a set of predictors, found {kind(members)}")
            names = scope.source.ordered(members)
        return [frozenset([name]) for name in names]


def bound(scope: Scope, name: str, value: Value) -> Scope:
    """The scope with one more name. It shares the fits and searches already made."""
    return replace(scope, values={**scope.values, name: value})


def _limit(turns: int) -> None:
    if turns > MAX_LOOP:
        raise Refused(f"a loop has at most {MAX_LOOP:,} turns")
