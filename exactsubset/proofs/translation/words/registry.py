"""How a word gets its meaning as a term. A word that has none is never proved."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from exactsubset.proofs.translation.translator import MEANINGS, Translator
from exactsubset.proofs.translation.values import (
    Unsupported,
    Value,
)
from exactsubset.syntax import Call

Meaning = Callable[[Translator, Call], Value]


def meaning(*words: str, clauses: Sequence[str] = ()) -> Callable[[Meaning], Meaning]:
    """Give these words a meaning, where they have no clause but those listed."""

    def register(function: Meaning) -> Meaning:
        def guarded(t: Translator, call: Call) -> Value:
            if any(keyword not in clauses for keyword, _ in call.clauses):
                raise Unsupported(f"there are no rules for {call.text}")
            return function(t, call)

        MEANINGS.update(dict.fromkeys(words, guarded))
        return function

    return register


def with_word(word: str, call: Call) -> Call:
    return replace(call, name=word, text=word + call.text[len(call.name) :])
