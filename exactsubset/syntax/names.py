"""Predictors' names run together, as in `RSS(AB)`."""

from collections.abc import Collection, Iterator
from itertools import islice

from exactsubset.errors import InputError

_LONGEST = 60


def split_name(name: str, known: Collection[str]) -> list[str] | None:
    """The known names that spell this one, or None if they do not."""
    dead_ends: set[str] = set()

    def spellings(rest: str) -> Iterator[list[str]]:
        if not rest:
            yield []
        elif rest not in dead_ends:
            dead_ends.add(rest)
            for part in known:
                if part != name and rest.startswith(part):
                    for others in spellings(rest[len(part) :]):
                        dead_ends.discard(rest)
                        yield [part, *others]

    found = list(islice(spellings(name), 2)) if len(name) <= _LONGEST else []
    if len(found) > 1:
        hint = f"write {', '.join(found[0])} or {', '.join(found[1])}, with commas"
        raise InputError(f"`{name}` can be split in two ways", hint)
    return found[0] if found and len(set(found[0])) == len(found[0]) else None
