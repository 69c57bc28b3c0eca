"""A claim, and the data that it is about."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from exactsubset.claims.words import WORDS
from exactsubset.counterexamples import claim_names
from exactsubset.errors import InputError, Refused
from exactsubset.syntax import Call, Logic, Name, Node, Numeral, spell_name, walk

MAX_PREDICTORS = 24

Predictors: TypeAlias = int | Sequence[str] | Literal["any"] | None

_SIZED = ("forward", "backward", "best", "added", "dropped")


@dataclass(frozen=True)
class Question:
    claim: Node
    #: All the predictors or, if `open_ended`, those that have names.
    names: tuple[str, ...] = ()
    intercept: bool = True
    open_ended: bool = False
    #: The names that stand for any number of columns.
    blocks: frozenset[str] = frozenset()
    #: Whether the predictors are orthogonal: after centring, if there is an intercept.
    orthogonal: bool = False
    lets: Mapping[str, Node] = field(default_factory=dict)

    def about(self, predictors: Predictors) -> Question:
        """With the predictors that it names, or these names, or this many."""
        named = self.names_among(None)
        if predictors is None or predictors == "any":
            open_ended = predictors == "any" or (
                self.searching and (self.counting or len(named) < max(1, self.largest_size))
            )
            question = replace(self, names=named, open_ended=open_ended)
        elif isinstance(predictors, int) and not isinstance(predictors, bool) and predictors >= 0:
            question = replace(self, names=self.names_among(min(predictors, MAX_PREDICTORS + 1)))
        elif isinstance(predictors, list | tuple) and all(isinstance(x, str) for x in predictors):
            if "y" in predictors or len(set(predictors)) < len(predictors):
                raise InputError("the predictors must have different names, and none may be y")
            question = replace(self, names=tuple(predictors))
        else:
            raise InputError(f'predictors is a count, a list of names or "any", not {predictors!r}')
        if len(question.names) > MAX_PREDICTORS:
            hint = "for any number of them, say `any`"
            raise Refused(f"a claim to prove has at most {MAX_PREDICTORS} predictors", hint)
        return question

    def names_among(self, count: int | None) -> tuple[str, ...]:
        reserved = {*self.lets, *(("k", "p") if self.counting else ())}
        written = self._written & reserved
        if count is not None and count < len(named := self.names_among(None)):
            hint = f"ask for {len(named)} predictors or more"
            raise InputError(f"the claim names {', '.join(named)}: more than {count}", hint)
        names = claim_names(self._whole, None if count is None else count + len(written))
        return tuple(name for name in names if name not in reserved)

    def calls(self, *words: str) -> list[Call]:
        return [
            node
            for node in walk(self._whole)
            if isinstance(node, Call)
            and (word := WORDS.get(node.name.casefold()))
            and word.name in words
        ]

    @property
    def searching(self) -> bool:
        return bool(self.calls(*_SIZED, "gap", "stepwise", "step"))

    @property
    def counting(self) -> bool:
        """Whether a search's size is written with k, any size, or p, the number of predictors."""
        sizes = (x for call in self.calls(*_SIZED) for node in call.arguments for x in walk(node))
        return any(isinstance(node, Name) and node.name in ("k", "p") for node in sizes)

    @property
    def every_size(self) -> bool:
        return self.counting and "k" in self._written

    @property
    def largest_size(self) -> int:
        sizes = (node for call in self.calls(*_SIZED) for node in call.arguments)
        digits = (x.text for x in sizes if isinstance(x, Numeral) and x.text.isdigit())
        return max((int(text[:9]) for text in digits), default=0)

    @property
    def _whole(self) -> Node:
        return Logic("", 0, "and", (self.claim, *self.lets.values()))

    @property
    def _written(self) -> set[str]:
        return {node.name for node in walk(self._whole) if isinstance(node, Name)}

    def generality(self) -> str:
        def listed(names: Sequence[str], noun: str) -> list[str]:
            plural = "s" * (len(names) > 1)
            return [f"any {noun}{plural} {', '.join(map(spell_name, names))}"] if names else []

        parts = ["any number of rows", "any y"]
        parts += listed([name for name in self.names if name not in self.blocks], "predictor")
        parts += listed([name for name in self.names if name in self.blocks], "column block")
        if self.open_ended:
            parts.append(f"any number p of predictors{' in all' * bool(self.names)}")
        if self.every_size:
            parts.append("every size k")
        if self.orthogonal:
            parts.append(f"the predictors orthogonal{' after centring' * self.intercept}")
        parts.append("any rank")
        parts += ["every way of breaking ties"] if self.searching else []
        return f"For {'; '.join(parts)}; with {'an' if self.intercept else 'no'} intercept."
