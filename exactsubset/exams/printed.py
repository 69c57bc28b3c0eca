"""What a student can know: the numbers that a question prints, as premises.

The key, the mistakes and the solution are worked out from these premises alone. So they follow
from the numbers as printed, rounding and all, and never from data that stays hidden.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from flint import fmpq

from exactsubset.claims import Line, Scope, lines_of, read_example, value_of
from exactsubset.claims.words import WORDS
from exactsubset.errors import ExactSubsetError
from exactsubset.exams.expressions import Expression, Unsuitable
from exactsubset.exams.notation import in_claims
from exactsubset.exams.passages import Passage, Shown
from exactsubset.exams.setup import Setup
from exactsubset.leastsquares import Regression, Subset
from exactsubset.selection.search import SEARCHES
from exactsubset.syntax import Braces, Call, Infix, Name, Node, spell_name, walk

#: The words of which a table of models can be made.
TABULATED = ("RSS", "TSS", "R2", "adjR2", "MSE", "RSE", "logLik", "Cp", "AIC", "BIC")
#: The words that a premise can set, as it does a name.
SETTINGS = ("n", "s2")


@dataclass(frozen=True)
class Printout:
    """`premises` are lines of the claims language, and `scope` is what they make."""

    premises: list[str]
    lets: dict[str, str]
    line: Line

    @classmethod
    def of(
        cls, shown: list[Shown], passages: Sequence[Passage], setup: Setup, hidden: Scope
    ) -> Self:
        values = dict(_named_values(shown, hidden))
        for passage in passages:
            values.update(_switches(passage, setup, hidden))
        premises = list(dict.fromkeys([*setup.directives, *_premises(shown, values, hidden)]))
        lets = {name: line.text for name, line in setup.lets.items() if name not in values}
        return cls(premises, lets, passages[0].line)

    def with_data(self, data: Regression) -> Self:
        columns = [(name, data.vector(data.terms[name][0])) for name in data.names]
        columns.append(("y", data.vector(-1)))
        lines = [f"given {name} = {in_claims(column, self.scope)}" for name, column in columns]
        return replace(self, premises=[*self.premises, *lines])

    @cached_property
    def scope(self) -> Scope:
        text = "\n".join([*self.premises, *self.lets.values()])
        example = read_example(lines_of(text, self.line.file))
        if example.errors:
            problem = example.errors[0].message
            raise Unsuitable(self.line, f"the numbers as printed do not agree: {problem}")
        return example.scope

    def claims(self, key: str) -> str:
        """An example of the claims language: the premises, the helper values and the key."""
        lets = []
        for name, text in self.lets.items():
            with suppress(ExactSubsetError):  # a `let` that needs hidden numbers is left out
                value_of(self.scope.lets[name], self.scope)
                lets.append(text)
        return "\n".join([*self.premises, *lets, key])


def _premises(shown: list[Shown], values: dict[str, str], hidden: Scope) -> Iterator[str]:
    """The data, if all of it is printed, or else the table; and then the named values."""
    names = hidden.source.names if hidden.has_source else ()
    columns = {hidden.response, *names} if hidden.has_source else set()
    table = [] if columns <= values.keys() else list(dict.fromkeys(_entries(shown)))
    if table:
        values = {name: text for name, text in values.items() if name not in columns}
    elif hidden.response in values:
        names = tuple(name for name in names if name in values)
    if names and (table or hidden.response in values):
        yield f"given predictors {', '.join(map(spell_name, names))}"
    yield from table
    for name, text in values.items():
        yield f"{'let' if text.startswith('{') else 'given'} {spell_name(name)} = {text}"


def _named_values(shown: list[Shown], hidden: Scope) -> Iterator[tuple[str, str]]:
    """Each name that is printed whole, or entry by entry, with its value as printed."""
    entries: dict[str, dict[int, str]] = {}
    for (expression, places), scope, value in shown:
        match expression.node:
            case Name(name=name) if name in hidden.values or name not in scope.values:
                if name in SETTINGS or name.casefold() not in WORDS or _is_defined(name, hidden):
                    yield name, in_claims(value, scope, places)
            case Infix(operands=(Name(name=name) as vector, index), operators=("[",)):
                row = value_of(index, scope)
                assert isinstance(row, fmpq)
                seen = entries.setdefault(name, {})
                seen[int(row)] = in_claims(value, scope, places)
                whole = value_of(vector, scope)
                if isinstance(whole, tuple) and len(seen) == len(whole):
                    yield name, f"({', '.join(seen[i] for i in sorted(seen))})"


def _switches(passage: Passage, setup: Setup, hidden: Scope) -> Iterator[tuple[str, str]]:
    """A drawn number that chooses the question's words is known from those words."""
    for condition in passage.conditions():
        for node in walk(condition.node):
            name = node.name if isinstance(node, Name) else ""
            if name in setup.drawn and not isinstance(value := hidden.values.get(name, ()), tuple):
                yield name, in_claims(value, hidden)


def _entries(shown: list[Shown]) -> Iterator[str]:
    """A printed RSS counts if the question also says of which model it is."""
    sets = {item.value for item in shown if isinstance(item.value, frozenset)}
    for (expression, places), scope, value in shown:
        node = expression.node
        if isinstance(node, Name) and not _is_defined(node.name, scope):
            node = Call(node.text, node.start, node.name, ())
        if not isinstance(node, Call) or node.clauses or node.name.casefold() not in WORDS:
            continue
        word, text = WORDS[node.name.casefold()].name, in_claims(value, scope, places)
        if word in SEARCHES:
            assert isinstance(value, frozenset)
            yield f"given {word}({len(value)}) = {text}"
        elif word in TABULATED:
            model = _model(node.arguments, sets, scope, expression.line)
            if model is not None:
                yield f"given {word}({scope.source.listing(model)}) = {text}"


def _model(nodes: Iterable[Node], sets: set[Subset], scope: Scope, line: Line) -> Subset | None:
    model: Subset = frozenset()
    for node in nodes:
        value = Expression(node, replace(line, text=node.text)).value(scope)
        if isinstance(node, Name) and node.name in scope.source.names:
            model |= {node.name}
        elif isinstance(value, frozenset) and (
            not value or value in sets or isinstance(node, Braces)
        ):
            model |= value
        else:
            return None
    return model


def _is_defined(name: str, scope: Scope) -> bool:
    return name in scope.values or name in scope.lets
