"""The value of an expression, in one scope and one world."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from operator import neg
from typing import NamedTuple

from flint import fmpq

from exactsubset.claims import picks
from exactsubset.claims.operators import each, operate, same_length
from exactsubset.claims.relations import Link, chain_holds
from exactsubset.claims.scope import Scope
from exactsubset.claims.unknowns import Facts
from exactsubset.claims.values import NUMBER, Matrix, Pick, Subsets, Value, kind
from exactsubset.claims.words import WORDS, call_word
from exactsubset.claims.worlds import World
from exactsubset.errors import CannotTell, ExactSubsetError, InputError, unknown_name
from exactsubset.leastsquares import Column, Design, Regression, Source, Subset, Vector
from exactsubset.numbers import PI, Number, Printed
from exactsubset.syntax import (
    Braces,
    Brackets,
    Call,
    Chain,
    Infix,
    Logic,
    Name,
    Negative,
    Node,
    Numeral,
    Text,
    split_name,
)


class Model(NamedTuple):
    """The predictors of one fit, as listed, and the data or table that has them."""

    source: Source
    names: tuple[str, ...]

    @property
    def subset(self) -> Subset:
        return frozenset(self.names)


class Evaluation:
    def __init__(self, scope: Scope, world: World) -> None:
        self.scope, self.world = scope, world
        self.links: list[Link] = []
        #: The working behind each value, written out only if it is asked for.
        self.working: list[Callable[[], Iterable[str]]] = []
        #: Remarks that belong in any message about this line, such as a search's candidates.
        self.remarks: list[str] = []

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.world)

    def value(self, node: Node) -> Value:
        self.world.steps += 1
        try:
            return self._value(node)
        except InputError as error:
            error.span = error.span or node.span
            raise

    def truth(self, node: Node) -> bool:
        if isinstance(value := self.value(node), bool):
            return value
        hint = "compare it with something, using = or <"
        raise InputError(f"this is {kind(value)}, not a claim", hint, node.span)

    def number(self, node: Node) -> Number:
        if isinstance(value := self.value(node), NUMBER):
            return value
        raise InputError(f"expected a number, found {kind(value)}", span=node.span)

    def whole_number(self, node: Node) -> int:
        if isinstance(value := self.value(node), fmpq) and value.q == 1 and abs(value) < 10**18:
            return int(value)
        raise InputError("expected a whole number", span=node.span)

    def vector(self, node: Node) -> Vector:
        if isinstance(value := self.value(node), tuple):
            return value
        raise InputError(f"expected a vector, found {kind(value)}", span=node.span)

    def model(self, nodes: Sequence[Node]) -> Model:
        """The model that a word's arguments name. A `let`, x^2 or a:b may stand among them."""
        source, names = self.scope.source, []
        extras: dict[str, Vector] = {}
        for node in nodes:
            try:
                term = self._term(node)
            except InputError as error:
                error.span = error.span or node.span
                raise
            if isinstance(term, list):
                names += term
            else:
                extras[node.text] = term
                names.append(node.text)
        self.world.steps += len(names) ** 2  # so that large fits count against the line's limit
        return Model(self._with(extras, names) if extras else source, tuple(dict.fromkeys(names)))

    def subset(self, nodes: Sequence[Node]) -> Subset:
        """The candidates that these nodes name."""
        return self.scope.source.subset(self.model(nodes).names)

    def rss(self, model: Model) -> Number:
        return self.facts.rss(model.source, model.subset)

    def record(self, link: Link) -> bool:
        self.links.append(link)
        return link.truth

    def all_hold(self, tests: Iterable[Callable[[], bool]]) -> bool:
        """False if any test is false, even where another cannot be told."""
        doubt = None
        for test in tests:
            try:
                if not test():
                    return False
            except CannotTell as error:
                doubt = error
        if doubt:
            raise doubt
        return True

    def _value(self, node: Node) -> Value:
        match node:
            case Numeral():
                return Printed.read(node.text).value
            case Name():
                return self._named(node)
            case Call():
                return call_word(self, node)
            case Chain():
                return chain_holds(self, node)
            case Negative():
                return each(neg, self.value(node.operand))
            case Infix():
                result = self._operand(node.operands[0])
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    result = operate(operator, result, self._operand(operand))
                return result
            case Brackets():
                return self._vector_or_matrix(node)
            case Braces():
                if any(isinstance(item, Braces) for item in node.items):
                    return Subsets(frozenset(self.subset([item]) for item in node.items))
                return self.subset(node.items) if node.items else frozenset()
            case Logic(operator="and"):
                return self.all_hold(partial(self.truth, part) for part in node.operands)
            case Logic(operator="or"):
                return not self.all_hold(partial(self._false, part) for part in node.operands)
            case Logic(operator="if", operands=(condition, conclusion)):
                tests = partial(self.truth, condition), partial(self._false, conclusion)
                return not self.all_hold(tests)
            case Logic(operands=(operand,)):
                return self._false(operand)
        raise InputError("text in quotes has no value here", "put an unusual name in `backticks`")

    def _false(self, node: Node) -> bool:
        return not self.truth(node)

    def _operand(self, node: Node) -> Value:
        value = self.value(node)
        return picks.resolve(self, value) if isinstance(value, Pick) else value

    def _vector_or_matrix(self, node: Brackets) -> Value:
        items = list(map(self.value, node.items))
        rows = [item for item in items if isinstance(item, tuple)]
        if len(rows) == len(items):
            return Matrix(tuple(same_length(row, rows[0])[0] for row in rows))
        for item, value in zip(node.items, items, strict=True):
            if not isinstance(value, NUMBER):
                hint = "a set of predictors goes in braces: {A, B}"
                raise InputError(f"expected a number, found {kind(value)}", hint, item.span)
        return tuple(item for item in items if isinstance(item, NUMBER))

    def _named(self, node: Name) -> Value:
        name, scope = node.name, self.scope
        if name in scope.values:
            return scope.values[name]
        if name in scope.lets:
            return self._let(name)
        if (column := scope.column(name)) is not None:
            return column
        candidates = scope.source.names if scope.has_source else ()
        if name in candidates:
            return frozenset([name])
        if name in ("pi", "π"):
            return PI
        if (word := WORDS.get(name.casefold())) and word.bare:
            return call_word(self, Call(node.text, node.start, name, ()))
        if parts := split_name(name, candidates):
            return frozenset(parts)
        if word:
            raise InputError(f"`{name}` needs brackets", f"write {word.name}(…)")
        raise unknown_name("name", name, [*scope.values, *scope.lets, *candidates])

    def _let(self, name: str) -> Value:
        """A `let` is worked out within the line that uses it, so it shares that line's ties."""
        memory, key = self.world.memory, ("let", name)
        if key not in memory:
            memory[key] = None
            try:
                memory[key] = self.value(self.scope.lets[name])
            except ExactSubsetError as error:
                del memory[key]
                error.span = None  # it points into another line
                raise
        value: Value | None = memory[key]
        if value is None:
            raise InputError(f"`{name}` is defined in terms of itself")
        return value

    def _term(self, node: Node) -> list[str] | Vector:
        """The candidates that a node names, or else the vector that it stands for."""
        scope, source = self.scope, self.scope.source
        name = node.name if isinstance(node, Name) else node.value if isinstance(node, Text) else ""
        if (spelt := name or node.text.replace(" ", "")) in source.names:
            return [spelt]
        if name == scope.response and isinstance(source, Design):
            raise InputError(f"{name} is the response, not a predictor")
        if name and name not in scope.values and name not in scope.lets:
            if (column := scope.column(name)) is not None:
                return column
            if parts := split_name(name, source.names):
                return parts
            raise unknown_name("predictor", name, source.names)
        # In a model formula these signs list predictors; in algebra they combine vectors.
        if (
            isinstance(node, Infix)
            and {"+", "-", "*"} & set(node.operators)
            and not isinstance(self.value(node.operands[0]), frozenset | Pick)
        ):
            hint = "put commas between predictors, or name the combination with `let`"
            raise InputError("this may be one predictor or several", hint)
        value = self._operand(node)
        if isinstance(value, frozenset):
            return list(source.ordered(value))
        if isinstance(value, tuple) and isinstance(source, Design):
            return value
        raise InputError(f"expected a predictor, found {kind(value)}")

    def _with(self, extras: dict[str, Vector], names: list[str]) -> Regression:
        """The data, cut down to these predictors, some of which are not candidates."""
        data = self.scope.source
        assert isinstance(data, Design)
        predictors: dict[str, dict[str, Column | Vector]] = {
            name: {name: extras[name]}
            if name in extras
            else {data.labels[i]: data.data[i] for i in data.terms[name]}
            for name in names
        }
        return Regression(data.data[-1], predictors, intercept=data.intercept, weights=data.weights)
