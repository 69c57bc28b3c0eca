"""Stepwise selection: one move at a time, in either direction, until a rule says stop."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from exactsubset import progress
from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, InputError, Refused, Undefined
from exactsubset.leastsquares import Names, Source, Subset
from exactsubset.numbers import NumberLike
from exactsubset.selection.choices import Choice
from exactsubset.selection.rules import Decision, Direction, Rule, rules_for
from exactsubset.selection.search import Space
from exactsubset.selection.symbols import Basis

MAX_VISITS = 3_000


def stepwise(
    model: Source,
    by: str = "AIC",
    *,
    convention: Names | None = None,
    direction: Direction = "both",
    start: Names | None = None,
    enter: NumberLike | None = None,
    remove: NumberLike | None = None,
    force_in: Names = (),
    force_out: Names = (),
    max_size: int | None = None,
    full: Names | None = None,
    s2: NumberLike | None = None,
    folds: Iterable[Hashable] | None = None,
    validation: Iterable[object] | None = None,
) -> Stepwise:
    """Move while a criterion improves or, with `by="F"` or `by="p"`, while a test passes the
    threshold to `enter` or to `remove`. With no convention, all must take the same steps.
    """
    space = Space.of(model, force_in, force_out, max_size)
    basis = Basis(model, full=full, s2=s2, folds=folds, validation=validation)
    first, *others = runs = [
        Stepwise(space, rule, direction, start)
        for rule in rules_for(basis, by, direction, convention, enter, remove)
    ]
    if any(other.moves != first.moves for other in others):
        ends = "; ".join(f"{run.rule.label} ends at {run.text()}" for run in runs)
        raise InputError(f"the conventions take different steps: {ends}", "name one of them")
    return first.complete()


class Stepwise(Displayed):
    """A sequence of the final choices: more than one only where tied steps lead apart."""

    def __init__(
        self, space: Space, rule: Rule, direction: Direction = "both", start: Names | None = None
    ) -> None:
        if direction not in ("both", "forward", "backward"):
            raise InputError(f"the direction is both, forward or backward, not {direction!r}")
        self.space, self.rule, self.direction = space, rule, direction
        self.start = space.starting(start, space.allowed if direction == "backward" else None)
        if direction == "forward" and len(self.start) > space.max_size:
            raise InputError("the starting model is over the size cap")
        self._decisions: dict[Subset, Decision] = {}
        self._open: dict[Subset, str] = {}

    def decide(self, current: Subset) -> Decision:
        """The moves from this model, and the models that the winning ones lead to."""
        if current not in self._decisions:
            if len(self._decisions) >= MAX_VISITS:
                raise Refused(
                    "stepwise selection has too many tied branches to follow",
                    f"the limit is {MAX_VISITS:,} models; use fewer candidates",
                )
            space, ordered = self.space, self.space.source.ordered
            progress.report(f"stepwise selection, at size {len(current)}")
            adding = self.direction != "backward" and len(current) < space.max_size
            self._decisions[current] = self.rule.decide(
                current,
                drops=ordered(current - space.forced) if self.direction != "forward" else (),
                adds=ordered(space.allowed - current) if adding else (),
                must_drop=len(current) > space.max_size,
            )
        return self._decisions[current]

    @cached_property
    def moves(self) -> Mapping[Subset, tuple[Subset, ...]]:
        """Each model that some way of breaking ties reaches, and where it goes next."""
        moves: dict[Subset, tuple[Subset, ...]] = {}
        reached = [self.start]
        for current in reached:
            if current not in moves:
                try:
                    moves[current] = self.decide(current).following
                except CannotTell as error:
                    moves[current], self._open[current] = (), str(error)
                reached += moves[current]
        try:
            TopologicalSorter(moves).prepare()
        except CycleError as error:
            model = self.space.source.listing(error.args[1][0])
            hint = "move the two thresholds further apart"
            raise Undefined(f"the steps come back to {{{model}}} and never stop", hint) from None
        return moves

    def complete(self) -> Stepwise:
        self.moves  # noqa: B018
        return self

    @property
    def steps(self) -> tuple[Decision, ...]:
        """Every step of every branch. The last of a branch is the decision to stop."""
        return tuple(self.decide(model) for model in self.moves if model not in self._open)

    @property
    def doubt(self) -> str:
        """Why the steps cannot be followed to their end, as in a partial table, if they cannot."""
        return next((self._open[model] for model in self.moves if model in self._open), "")

    @property
    def choices(self) -> tuple[Choice, ...]:
        if self.doubt:
            raise CannotTell(f"stepwise selection cannot be followed to its end: {self.doubt}")
        source = self.space.source
        ends = (subset for subset, following in self.moves.items() if not following)
        return tuple(Choice(end, source.score(end), source.measure) for end in ends)

    @property
    def fits(self) -> int:
        """The number of different models fitted, on all branches together."""
        tried = {step.current ^ {name} for step in self.steps for name in step.figures}
        return len(tried | self.moves.keys())

    def __getitem__(self, index: int) -> Choice:
        return self.choices[index]

    def __iter__(self) -> Iterator[Choice]:
        return iter(self.choices)

    def __len__(self) -> int:
        return len(self.choices)

    def text(self) -> str:
        if self.doubt:
            return "a model that cannot be told"
        return " or ".join(f"{{{self.space.source.listing(c.subset)}}}" for c in self)

    def grid(self) -> Grid:
        source, rows = self.space.source, []
        for step in self.steps:
            figures = [step.figures[name] for name in step.chosen] or [step.figure]
            shown = dict.fromkeys("" if x is None else source.text(x) for x in figures)
            rows.append((f"{{{source.listing(step.current)}}}", step.text(), " or ".join(shown)))
        rows += [(f"{{{source.listing(model)}}}", why, "") for model, why in self._open.items()]
        way = "two-way" if self.direction == "both" else self.direction
        title = f"Stepwise selection, {way}, ends at {self.text()}\n{self.rule.definition}"
        return Grid(title, ("model", "move", self.rule.name), rows)
