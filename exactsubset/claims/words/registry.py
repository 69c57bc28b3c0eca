"""The table of words. Letter case does not matter in a word, though it does in a name."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from exactsubset.claims.values import Value
from exactsubset.errors import InputError, unknown_name
from exactsubset.syntax import Call, Node

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

Meaning: TypeAlias = "Callable[[Evaluation, Call], Value]"
M = TypeVar("M", bound=Meaning)


@dataclass(frozen=True)
class Word:
    name: str
    meaning: Meaning
    counts: Collection[int] | None
    clauses: Collection[str]
    bare: bool


WORDS: dict[str, Word] = {}


def word(
    name: str,
    *aliases: str,
    counts: Collection[int] | None = None,
    clauses: Collection[str] = (),
    bare: bool = False,
) -> Callable[[M], M]:
    """Register a word, with the numbers of arguments (None for any) and the clauses it takes.

    A `bare` word may be written without brackets.
    """

    def register(meaning: M) -> M:
        for spelling in name, *aliases:
            WORDS[spelling.casefold()] = Word(name, meaning, counts, clauses, bare)
        return meaning

    return register


def find_word(call: Call) -> Word:
    found = WORDS.get(call.name.casefold())
    if found is None:
        error = unknown_name("word", call.name, (w.name for w in WORDS.values()))
        raise InputError(error.message, error.hint, (call.start, call.start + len(call.name)))
    if found.counts is not None and len(call.arguments) not in found.counts:
        counts = " or ".join(map(str, found.counts))
        plural = "s" * (counts != "1")
        message = f"{found.name} takes {counts} argument{plural}, not {len(call.arguments)}"
        raise InputError(message, span=call.span)
    keywords = [keyword for keyword, _ in call.clauses]
    for keyword in keywords:
        if keyword not in found.clauses or keywords.count(keyword) > 1:
            raise InputError(f"{found.name} cannot take this `{keyword}`", span=call.span)
    return found


def call_word(ev: Evaluation, call: Call) -> Value:
    return find_word(call).meaning(ev, call)


def clause(call: Call, keyword: str) -> tuple[Node, ...]:
    """What follows the keyword within the brackets, if it is there."""
    return dict(call.clauses).get(keyword, ())
