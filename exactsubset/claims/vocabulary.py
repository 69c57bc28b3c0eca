"""A typo is an error even in a part of a claim that evaluation would not reach."""

from contextlib import suppress

from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.scope import Scope
from exactsubset.claims.words import find_word
from exactsubset.claims.worlds import World
from exactsubset.errors import CannotTell, Refused, Undefined
from exactsubset.syntax import Call, Logic, Node, walk


def check_vocabulary(claim: Node, scope: Scope | None = None) -> None:
    """Check the words and, given a scope, the names and kinds of value in each alternative."""
    for node in walk(claim):
        if isinstance(node, Call):
            find_word(node)
        elif scope is not None and isinstance(node, Logic):
            for part in node.operands[1:]:
                # An earlier part may guard this one: `if z != 0 then …`.
                with suppress(CannotTell, Undefined, Refused):
                    Evaluation(scope, World()).truth(part)
