"""Forward and backward selection, down every branch of every tie."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal

from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError, Refused
from exactsubset.leastsquares import Design, Names, Source, Subset
from exactsubset.numbers import Number, to_sympy
from exactsubset.selection.choices import Choices, Family
from exactsubset.selection.search import Search, Space, lacking, lowest

if TYPE_CHECKING:
    from sympy import Expr

MAX_TIED_FITS = 30_000  # beyond those of a single path
_MOST_GUESSED_FITS = 2_000  # in one step, from models that a table leaves open
_LISTED_PLATEAU = 6  # up to this many idle predictors, each branch is walked and recorded


def forward(
    model: Source,
    *,
    force_in: Names = (),
    force_out: Names = (),
    max_size: int | None = None,
    start: Names | None = None,
) -> Greedy:
    """At each step add the predictor that lowers the RSS most."""
    return Greedy("forward", Space.of(model, force_in, force_out, max_size), start).complete()


def backward(
    model: Source,
    *,
    force_in: Names = (),
    force_out: Names = (),
    max_size: int | None = None,
    start: Names | None = None,
) -> Greedy:
    """At each step drop the predictor whose loss raises the RSS least."""
    return Greedy("backward", Space.of(model, force_in, force_out, max_size), start).complete()


@dataclass(frozen=True, repr=False)
class Step(Displayed):
    """From the model `current`: the score after each candidate move, and the moves that win."""

    source: Source
    current: Subset
    score: Number | None
    scores: Mapping[str, Number | None]
    winners: tuple[Family, ...]

    @property
    def chosen(self) -> tuple[str, ...]:
        return tuple(name for winner in self.winners for name in winner.core ^ self.current)

    @property
    def candidates(self) -> Mapping[str, Expr | None]:
        """The RSS after each move, or the figure of a table that prints another measure."""
        figure = self.source.measure.figure
        return {name: None if x is None else to_sympy(figure(x)) for name, x in self.scores.items()}

    @property
    def reductions(self) -> Mapping[str, Expr | None]:
        """How much each candidate lowers the RSS by being in: its gain, or the cost of its loss."""
        return {name: None if x is None else to_sympy(x) for name, x in self._gains().items()}

    def grid(self) -> Grid:
        measure = self.source.measure

        def text(score: Number | None) -> str:
            return "?" if score is None else self.source.text(measure.figure(score))

        rows = [
            (
                f"{'drop' if name in self.current else 'add'} {name}",
                text(self.scores[name]),
                "?" if gain is None else self.source.text(gain),
                "<-" if name in self.chosen else "",
            )
            for name, gain in self._gains().items()
        ]
        title = (
            f"from {{{self.source.listing(self.current)}}}, with {measure.name} {text(self.score)}"
        )
        return Grid(title, ("move", measure.name, "change", ""), rows)

    def _gains(self) -> dict[str, Number | None]:
        return {
            name: None
            if after is None or self.score is None
            else (after - self.score if name in self.current else self.score - after)
            for name, after in self.scores.items()
        }


class Greedy(Search):
    def __init__(
        self, name: Literal["forward", "backward"], space: Space, start: Names | None = None
    ) -> None:
        source = space.source
        self.name, self.space, self._adding = name, space, name == "forward"
        self._goal = space.allowed if self._adding else space.forced
        self.start = first = space.starting(start, None if self._adding else space.allowed)
        if self._adding and len(first) > space.max_size:
            raise InputError("the starting model is over the size cap")
        low, high = sorted((len(first), len(self._goal)))
        self.sizes = range(low, min(high, space.max_size) + 1)
        self._levels = [Choices(source, len(first), [Family(first, source.score(first))])]
        self._steps: dict[Subset, Step] = {}
        self._plateaus: list[Family] = []
        self._tied_fits = 0.0

    @property
    def steps(self) -> tuple[Step, ...]:
        """Every step of every branch, in order. A vast tie is recorded by its first step."""
        return tuple(self._steps.values())

    def step(self, current: Subset, score: Number | None) -> Step:
        """Score every single move from the current model, and take the lowest."""
        if current not in self._steps:
            source = self.space.source
            scores = source.neighbours(current, source.ordered(current ^ self._goal))
            winners = lowest(source, self.name, {current ^ {n}: x for n, x in scores.items()})
            step = Step(source, current, score, MappingProxyType(scores), tuple(winners))
            self._steps[current] = step
        return self._steps[current]

    def before(self, size: int) -> Choices:
        """The models from which the step to this size is taken, even if they are over the cap."""
        return self._choices(size - 1 if self._adding else size + 1)

    def on_one_path(self, a: Subset, b: Subset) -> bool:
        """Whether one way of breaking ties passes through both of these choices."""
        if not (a <= b or b <= a):
            return False
        first, last = (a, b) if (a <= b) == self._adding else (b, a)
        stack, seen = [first], set()
        while stack:
            here = stack.pop()
            if here in seen or not a & b <= here <= a | b:
                continue
            seen.add(here)
            if here == last:
                return True
            for family in self._next(here, self.space.source.score(here)):
                if last in family:
                    return True
                stack.append(family.core)
        return False

    def _choices(self, size: int) -> Choices:
        steps = abs(size - len(self.start))
        while len(self._levels) <= steps:
            self._levels.append(self._advance(self._levels[-1], len(self._levels) == steps))
        return self._levels[steps]

    def _advance(self, level: Choices, last: bool) -> Choices:
        reached: dict[Subset, Family] = {}
        missing = list(level.missing)
        # The other members of a plateau only lead to more of it.
        branches = [family for family in level.families if len(family.core) == level.size]
        moves = abs(len(self._goal) - level.size)
        fits = max(0, len(branches) - 1) * moves
        if missing and fits > _MOST_GUESSED_FITS:
            raise CannotTell(f"{self.name}({level.size}) already depends on {lacking(level)}")
        self._afford(fits)
        for branch in branches:
            families = self._next(branch.core, branch.score)
            if len(families) > 1:
                missing += [family.core for family in families if family.score is None]
            for family in families:
                if family.free:
                    self._add_plateau(family)
                else:
                    reached[family.core] = family
            if not (last or missing or self._plateaus):  # refuse now what the next step would
                self._afford(fits + (len(reached) - 1) * (moves - 1))
        self._tied_fits += fits
        apart = [f for f in reached.values() if not any(f.core in p for p in self._plateaus)]
        size = level.size + (1 if self._adding else -1)
        return Choices(self.space.source, size, apart + self._plateaus, missing)

    def _next(self, current: Subset, score: Number | None) -> tuple[Family, ...]:
        """The winners of a step or, if many moves change nothing even together, all at once."""
        step, source = self.step(current, score), self.space.source
        if len(step.winners) > _LISTED_PLATEAU and isinstance(source, Design):
            idle = frozenset(step.chosen)
            if step.winners[0].score == score == source.score(current ^ idle):
                return (Family(current - idle, score, idle),)
        return step.winners

    def _add_plateau(self, plateau: Family) -> None:
        pieces = [plateau]
        for other in self._plateaus:
            self._tied_fits += len(pieces) / 10
            self._afford(0)
            pieces = [rest for piece in pieces for rest in piece.without(other)]
        self._plateaus += pieces

    def _afford(self, fits: int) -> None:
        if self._tied_fits + fits > MAX_TIED_FITS:
            raise Refused(
                f"{self.name} selection has too many tied branches to follow",
                f"the limit is {MAX_TIED_FITS:,} fits beyond one path; use fewer candidates",
            )
