"""Which convention a line is read under: the one stated, or else each in turn."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.claims.words.registry import clause
from exactsubset.errors import InputError
from exactsubset.leastsquares import Regression
from exactsubset.selection import Basis, Criterion, conventions_of, criterion_named
from exactsubset.syntax import Call, Name, Node, Text, walk

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation
    from exactsubset.claims.scope import Scope

#: Keys in a world's memory: the line's claim, the convention taken, and what was `Open`.
CLAIM, CONVENTION, OPEN = "claim", "convention", "open conventions"


class Open(NamedTuple):
    """The conventions that a line may mean, and each criterion's formula under the one taken."""

    conventions: Sequence[str | None]
    formulas: dict[str, str]


def basis_of(scope: Scope) -> Basis:
    def build() -> Basis:
        settings = scope.settings
        return Basis(
            scope.source,
            full=settings.get("full model"),
            s2=settings.get("s2"),
            folds=_marks(scope, "folds"),
            validation=_marks(scope, "validation"),
        )

    return scope.cached("basis", build)


def criterion_in(ev: Evaluation, name: str, under: Sequence[Node] = ()) -> Criterion:
    """The criterion as this world reads it."""
    scope = ev.scope
    if under:
        if under[1:]:
            raise InputError("`under` takes one convention", span=under[1].span)
        convention = spelling(under[0])
        criterion = scope.cached(
            ("criterion", name, convention), lambda: Criterion(basis_of(scope), name, convention)
        )
    elif len(readings := _readings(scope, name)) == 1:
        (criterion,) = readings.values()
    else:
        # One convention serves the whole line, unless none defines all its criteria.
        others = [
            _readings(scope, other) for other in _mentioned(scope, ev.world.memory.get(CLAIM))
        ]
        shared = [c for c in readings if all(c in other for other in others if len(other) > 1)]
        if shared:
            ev.world.memory.setdefault(OPEN, Open(shared, {}))
        taken = ev.world.memory.get(CONVENTION)
        key = CONVENTION if shared and taken in (None, *readings) else (CONVENTION, name)
        reason = f"books disagree on {name}, and no convention is given"
        criterion = readings[ev.world.choose(key, shared or list(readings), reason)]
    if criterion.convention and not under and isinstance(open_ := ev.world.memory.get(OPEN), Open):
        open_.formulas[name] = criterion.formula.text
        ev.remarks.append(criterion.glossary)
    else:
        ev.remarks.append(f"{criterion.label} is {criterion.definition}")
    return criterion


def spelling(node: Node) -> str:
    return (
        node.name if isinstance(node, Name) else node.value if isinstance(node, Text) else node.text
    )


def _readings(scope: Scope, name: str) -> dict[str | None, Criterion]:
    def find() -> dict[str | None, Criterion]:
        stated = (c for c in scope.settings.get(CONVENTION, ()) if c in conventions_of(name))
        return {c.convention: c for c in Criterion.each(basis_of(scope), name, next(stated, None))}

    return scope.cached(("criteria", name), find)


def _mentioned(scope: Scope, claim: Node | None) -> Iterator[str]:
    """The criteria that a line uses with no `under`, its `let`s included."""
    pending, seen = [] if claim is None else [claim], set()
    while pending:
        for node in walk(pending.pop()):
            if isinstance(node, Name) and node.name in scope.lets and node.name not in seen:
                seen.add(node.name)
                pending.append(scope.lets[node.name])
            elif isinstance(node, Call) and not clause(node, "under"):
                for word in node.name, *map(spelling, clause(node, "by")):
                    if word.casefold() in ("cp", "aic", "bic", "sbc", "cv"):
                        yield criterion_named(word)


def _marks(scope: Scope, setting: str) -> Iterable[Hashable] | None:
    """Each row's fold, or whether it is held out."""
    marks = scope.settings.get(setting)
    if not isinstance(marks, str):
        return marks
    if isinstance(vector := scope.values.get(marks), tuple):
        return vector
    if marks not in (aside := scope.source.aside if isinstance(scope.source, Regression) else {}):
        raise InputError(f"there is no vector `{marks}` to take the {setting} from")
    return aside[marks]
