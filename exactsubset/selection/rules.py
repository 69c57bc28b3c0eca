"""The rules that drive stepwise selection: a criterion, or thresholds for F or its p-value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from operator import gt, lt
from typing import TYPE_CHECKING, Literal, TypeAlias

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError, Undefined
from exactsubset.leastsquares import Design, Names, Source, Subset
from exactsubset.leastsquares.inference import F_FORMULA, FTest
from exactsubset.numbers import (
    DEFINITE,
    ONE,
    ZERO,
    Number,
    NumberLike,
    brief,
    decimal_text,
    to_number,
    to_sympy,
)
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.symbols import Basis

if TYPE_CHECKING:
    from sympy import Expr

Direction: TypeAlias = Literal["both", "forward", "backward"]

_LISTED_IDLE = 6  # up to this many idle predictors, each order of dropping them is walked


@dataclass(frozen=True, repr=False)
class Decision(Displayed):
    """From the model `current`: each move's figure, and the moves that win. None means stop."""

    rule: Rule
    current: Subset
    figure: Number | None
    figures: Mapping[str, Number | None]
    chosen: tuple[str, ...]
    #: Whether the chosen moves are all made, since every order of them ends alike.
    together: bool = False

    @property
    def following(self) -> tuple[Subset, ...]:
        if self.together:
            return (self.current.symmetric_difference(self.chosen),)
        return tuple(self.current ^ {name} for name in self.chosen)

    @property
    def candidates(self) -> Mapping[str, Expr | None]:
        """The criterion after each move, or the move's F or p-value. None where there is none."""
        return {name: None if x is None else to_sympy(x) for name, x in self.figures.items()}

    def text(self) -> str:
        return (" and " if self.together else " or ").join(map(self._move, self.chosen)) or "stop"

    def grid(self) -> Grid:
        rows = [
            (self._move(name), "" if x is None else brief(x), "<-" * (name in self.chosen))
            for name, x in self.figures.items()
        ]
        rows.append(
            ("stop", "" if self.figure is None else brief(self.figure), "<-" * (not self.chosen))
        )
        title = f"from {{{self.rule.source.listing(self.current)}}}"
        return Grid(title, ("move", self.rule.name, ""), rows)

    def _move(self, name: str) -> str:
        return f"{'drop' if name in self.current else 'add'} {name}"


class Rule(ABC):
    source: Source
    name: str
    label: str
    definition: str

    @abstractmethod
    def decide(
        self, current: Subset, drops: Sequence[str], adds: Sequence[str], must_drop: bool
    ) -> Decision: ...

    def _residuals(self, current: Subset, names: Sequence[str]) -> Mapping[str, Number | None]:
        if isinstance(self.source, Design) and names:
            return self.source.neighbours(current, names)
        return {name: self.source.residual(current ^ {name}) for name in names}

    def _all_idle(self, current: Subset, chosen: Sequence[str], adds: Sequence[str]) -> bool:
        """Whether these many drops cost nothing even together, and nothing can come between."""
        source = self.source
        if len(chosen) <= _LISTED_IDLE or not isinstance(source, Design):
            return False
        rss = source.score(current)
        return not (adds and rss) and source.score(current.symmetric_difference(chosen)) == rss


class ByCriterion(Rule):
    """Take the best move if it improves the criterion, or drops a predictor that does nothing."""

    def __init__(self, criterion: Criterion) -> None:
        self.criterion, self.source = criterion, criterion.source
        self.name, self.label = criterion.name, criterion.label
        self.definition = f"{criterion.label} is {criterion.definition}"

    def decide(
        self, current: Subset, drops: Sequence[str], adds: Sequence[str], must_drop: bool
    ) -> Decision:
        criterion, rss = self.criterion, self._residuals(current, [*drops, *adds])
        here, losses = criterion.loss(current), {}
        for name in rss:
            with suppress(Undefined):
                losses[name] = criterion.loss(current ^ {name}, rss[name])
        least = min(losses.values(), default=here)
        chosen = [name for name, loss in losses.items() if loss == least]
        if not (must_drop or least < here):
            same = self.source.residual(current) if least == here else None
            chosen = [n for n in chosen if n in drops and same is not None and rss[n] == same]
        figures = {n: self._figure(current ^ {n}, rss[n]) if n in losses else None for n in rss}
        together = self._all_idle(current, chosen, adds)
        return Decision(self, current, self._figure(current), figures, tuple(chosen), together)

    def _figure(self, subset: Subset, rss: Number | None = None) -> Number | None:
        """None where a table of R² gives the order of the models, but not their values."""
        with suppress(CannotTell):
            return self.criterion.value(subset, rss)
        return None


class ByTest(Rule):
    """Efroymson's rule: drop the weakest predictor if it fails its test; failing that, add the
    strongest if it passes. One that is exactly at its threshold does not move.
    """

    def __init__(
        self,
        source: Source,
        name: str,
        direction: Direction,
        enter: Number | None,
        remove: Number | None,
    ) -> None:
        self.source, self.name, self.label = source, name, name
        self._stronger, self._strongest, self._weakest = (
            (gt, max, min) if name == "F" else (lt, min, max)
        )
        if not (stated := [x for x in (enter, remove) if x is not None]):
            hint = f"such as {4 if name == 'F' else 0.05}, to `enter` or to `remove`"
            raise InputError(f"stepwise selection by {name} needs a threshold", hint)
        if any(not isinstance(x, DEFINITE) or x < 0 or (name == "p" and x > 1) for x in stated):
            allowed = "0 or more" if name == "F" else "from 0 to 1"
            raise InputError(f"a threshold for {name} is a number, {allowed}")
        self.enter, self.remove = stated[0], stated[-1]
        if direction == "both" and self._stronger(self.remove, self.enter):
            fault = "the threshold to enter must be at least as strict as that to remove"
            raise InputError(fault, "or else a predictor could be added and dropped for ever")
        passes, fails = ("above", "below")[:: 1 if name == "F" else -1]
        parts = [f"add at {name} {passes} {decimal_text(self.enter)}"] * (direction != "backward")
        parts += [f"drop at {name} {fails} {decimal_text(self.remove)}"] * (direction != "forward")
        self.definition = f"{', '.join(parts)}; F is {F_FORMULA}"

    def decide(
        self, current: Subset, drops: Sequence[str], adds: Sequence[str], must_drop: bool
    ) -> Decision:
        figures = rivals = self._tests(current, drops)
        deciding = self._weakest(rivals.values(), default=None)
        if deciding is None or not (must_drop or self._stronger(self.remove, deciding)):
            figures = figures | (rivals := self._tests(current, adds))
            deciding = self._strongest(rivals.values(), default=None)
            if deciding is not None and not self._stronger(deciding, self.enter):
                rivals = {}
        chosen = tuple(name for name, figure in rivals.items() if figure == deciding)
        return Decision(self, current, None, figures, chosen, self._all_idle(current, chosen, adds))

    def _tests(self, current: Subset, names: Sequence[str]) -> dict[str, Number]:
        """F or p for each move. A predictor that changes nothing has F = 0; one that would leave
        no degrees of freedom cannot be tested, and so cannot enter.
        """
        source = self.source
        figures: dict[str, Number] = {}
        for name, rss in self._residuals(current, names).items():
            smaller, larger = current - {name}, current | {name}
            if name not in current and source.rank(larger) >= source.rows:
                continue
            moved = source.known_residual(current ^ {name}) if rss is None else rss
            here = source.known_residual(current)
            before, after = (moved, here) if name in current else (here, moved)
            test = FTest(
                before, after, source.rank(larger) - source.rank(smaller), source.freedom(larger)
            )
            if before == after:
                figures[name] = ZERO if self.name == "F" else ONE
            else:
                figures[name] = test.statistic if self.name == "F" else test.p_value
        return figures


def test_named(text: str) -> str | None:
    return {"f": "F", "p": "p", "pvalue": "p", "p-value": "p", "p_value": "p"}.get(text.casefold())


def rules_for(
    basis: Basis,
    by: str,
    direction: Direction,
    convention: Names | None = None,
    enter: NumberLike | None = None,
    remove: NumberLike | None = None,
) -> list[Rule]:
    """One rule, or one for each convention. A lone threshold serves to enter and to remove."""
    if test := test_named(by):
        thresholds = (None if x is None else to_number(x) for x in (enter, remove))
        return [ByTest(basis.source, test, direction, *thresholds)]
    if enter is not None or remove is not None:
        raise InputError(f"thresholds go with F or p, and {by} needs none")
    return list(map(ByCriterion, Criterion.each(basis, by, convention)))
