"""The table of directives: the premises that start with a phrase."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Line
from exactsubset.errors import InputError
from exactsubset.syntax import Braces, Name, Node, Text

Handler: TypeAlias = Callable[[Scope, Directive, Line], None]

DIRECTIVES: dict[str, Handler] = {}


def directive(*phrases: str) -> Callable[[Handler], Handler]:
    """Register a handler for phrases of up to three words, in lower case."""

    def register(handler: Handler) -> Handler:
        DIRECTIVES.update(dict.fromkeys(phrases, handler))
        return handler

    return register


def written_names(nodes: Sequence[Node]) -> tuple[str, ...]:
    """The names in `A, B` or `{A, B}`, which need not be known yet."""
    names: list[str] = []
    for node in nodes:
        match node:
            case Name(name=name) | Text(value=name):
                names.append(name)
            case Braces():
                names += written_names(node.items)
            case _:
                raise InputError("expected a name", span=node.span)
    return tuple(names)


def arguments(premise: Directive, count: int) -> tuple[Node, ...]:
    if len(premise.arguments) != count:
        span = premise.arguments[-1].span if premise.arguments else None
        raise InputError(f"`{premise.phrase}` takes {('nothing', 'one value')[count]}", span=span)
    return premise.arguments
