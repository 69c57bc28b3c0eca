"""A false equality, and the test of whether some slip would have made it true."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from exactsubset.claims.conventions import CLAIM, CONVENTION
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.relations import Link, Member, Part
from exactsubset.claims.scope import Scope
from exactsubset.claims.values import Value
from exactsubset.claims.worlds import World, worlds
from exactsubset.errors import ExactSubsetError
from exactsubset.syntax import Braces, Brackets, Call, Name, Node, parse, walk

_MOST_TIES = 8


@dataclass(frozen=True)
class Mistake:
    """`true` and `stated` differ. If they are entries, `subject` and `answer` are the vectors."""

    ev: Evaluation
    true: Member
    stated: Member
    subject: Node
    answer: Node
    sign: str

    @staticmethod
    def of(ev: Evaluation, link: Link) -> Mistake:
        true, stated = link.left, link.right
        if _is_typed(true.node) and not _is_typed(stated.node):
            true, stated = stated, true
        subject, answer = _whole(true.node), _whole(stated.node)
        if subject is not true.node and (claim := ev.world.memory.get(CLAIM)):
            vectors = (node for node in walk(claim) if isinstance(node, Brackets))
            answer = next((v for v in vectors if answer in v.items), answer)
        return Mistake(ev, true, stated, subject, answer, link.relation if stated.printed else "=")

    def comes_from(self, expression: str, scope: Scope | None = None) -> bool:
        """Whether the expression has the stated value, under some way of breaking ties."""
        with suppress(ExactSubsetError):
            claim = parse(f"{expression} {self.sign} {self.answer.text}")
            for world in islice(worlds(), _MOST_TIES):
                if self._evaluation(world, scope).truth(claim) and world.real:
                    return True
        return False

    def value(self, expression: str) -> Value | None:
        with suppress(ExactSubsetError):
            return self._evaluation(World()).value(parse(expression))
        return None

    def _evaluation(self, world: World, scope: Scope | None = None) -> Evaluation:
        if convention := self.ev.world.memory.get(CONVENTION):
            world.memory[CONVENTION] = convention
        return Evaluation(scope or self.ev.scope, world)


def rewritten(node: Node, changes: Iterable[tuple[Node, str]]) -> str:
    """The node's text, with other text in place of some of its parts, given in reading order."""
    text = node.text
    for part, replacement in reversed(list(changes)):
        start, end = (column - node.start for column in part.span)
        text = f"{text[:start]}({replacement}){text[end:]}"
    return text


def _is_typed(node: Node) -> bool:
    """Whether it is written out, and not worked out from the premises."""
    return isinstance(node, Braces) or not any(
        isinstance(n, Call | Name | Part) for n in walk(node)
    )


def _whole(node: Node) -> Node:
    return _whole(node.whole.node) if isinstance(node, Part) else node
