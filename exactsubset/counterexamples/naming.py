"""Which predictors a claim is about, where no premise lists them."""

import re
from collections.abc import Iterator
from itertools import count as count_up
from string import ascii_uppercase

from exactsubset.claims.words import WORDS
from exactsubset.errors import InputError
from exactsubset.syntax import Call, Name, Node, split_name, walk

_NOT_PREDICTORS = {"y", "pi", "π", "intercept", "forward", "backward", "best", "listed"}
_NUMBERED = re.compile(r"(\D+)(\d+)")


def claim_names(claim: Node, count: int | None = None) -> tuple[str, ...]:
    """The predictors that the claim names, and as many more as make up the count."""
    names = _written(claim)
    if count is not None and count < len(names):
        hint = f"ask for {len(names)} predictors or more"
        raise InputError(f"the claim names {', '.join(names)}, which is more than {count}", hint)
    spare = (name for name in _series(names) if name not in names)
    while len(names) < (count or 0):
        names.append(next(spare))
    return tuple(sorted(names, key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(9), name)))


def _written(claim: Node) -> list[str]:
    """`AB` is A and B where those are named too, or would be the first names to be made up."""
    conventions = {
        node
        for call in walk(claim)
        if isinstance(call, Call)
        for keyword, items in call.clauses
        if keyword in ("under", "by")
        for item in items
        for node in walk(item)
    }
    written = dict.fromkeys(
        node.name
        for node in walk(claim)
        if isinstance(node, Name) and node not in conventions and not _reserved(node.name)
    )
    names: list[str] = []
    for name in sorted(written, key=len):
        parts = split_name(name, {*names, *"ABCDEF"}) or [name]
        names += [part for part in parts if part not in names]
    return names


def _reserved(name: str) -> bool:
    word = WORDS.get(name.casefold())
    return name in _NOT_PREDICTORS or bool(word and word.bare and name != "N")


def _series(names: list[str]) -> Iterator[str]:
    """x1, x2, … beside names such as x2, or else A, B, …"""
    stems = {match[1] if (match := _NUMBERED.fullmatch(name)) else "" for name in names}
    if len(stems) == 1 and (stem := stems.pop()):
        return (f"{stem}{i}" for i in count_up(1))
    return iter(ascii_uppercase)
