"""The shapes that a line can take."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Node:
    """A piece of a line: its text as typed, and the column (from 0) where it starts."""

    text: str
    start: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.start + len(self.text)


@dataclass(frozen=True, slots=True)
class Numeral(Node):
    """An unsigned number as printed: `12`, `0.640`, `1.2e3`, `97.9%`."""


@dataclass(frozen=True, slots=True)
class Name(Node):
    name: str


@dataclass(frozen=True, slots=True)
class Text(Node):
    """Text in double quotes."""

    value: str


@dataclass(frozen=True, slots=True)
class Call(Node):
    """`reduction(B given A, C)` has the argument B and the clause ("given", (A, C))."""

    name: str
    arguments: tuple[Node, ...]
    clauses: tuple[tuple[str, tuple[Node, ...]], ...] = ()


@dataclass(frozen=True, slots=True)
class Brackets(Node):
    """A vector, a matrix by rows, or a range such as `(0, 1]`."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Braces(Node):
    """A set of predictors, or a set of such sets."""

    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Negative(Node):
    operand: Node


@dataclass(frozen=True, slots=True)
class Infix(Node):
    """Operands joined from the left by `+ - * / · × : ^ '`, or by `[` for an index."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Chain(Node):
    """Operands joined by `= ≈ != < <= > >= in ∉ ⊆ ⊥`."""

    operands: tuple[Node, ...]
    relations: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Logic(Node):
    """`and`, `or`, `not`, or `if` with a condition and a conclusion."""

    operator: str
    operands: tuple[Node, ...]


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in reading order."""
    yield node
    match node:
        case Call():
            children = node.arguments + tuple(item for _, items in node.clauses for item in items)
        case Brackets() | Braces():
            children = node.items
        case Negative():
            children = (node.operand,)
        case Infix() | Chain() | Logic():
            children = node.operands
        case _:
            children = ()
    for child in children:
        yield from walk(child)
