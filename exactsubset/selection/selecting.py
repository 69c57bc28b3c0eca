"""`select`: the searches side by side, and what each criterion makes of them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from exactsubset.errors import InputError, Refused, unknown_name
from exactsubset.leastsquares import Names, Regression, RssTable, Source, Subset
from exactsubset.numbers import NumberLike
from exactsubset.selection.best import BestSubsets
from exactsubset.selection.comparison import Comparison
from exactsubset.selection.criteria import Criterion
from exactsubset.selection.curves import Curve, curves
from exactsubset.selection.greedy import Greedy
from exactsubset.selection.rules import Direction, rules_for, test_named
from exactsubset.selection.search import SEARCHES, Search, Space
from exactsubset.selection.stepping import Stepwise
from exactsubset.selection.symbols import Basis


def select(
    model: Source,
    by: Names = (),
    *,
    convention: Names | None = None,
    searches: Names = SEARCHES,
    force_in: Names = (),
    force_out: Names = (),
    max_size: int | None = None,
    start: Names | None = None,
    keep: int = 1,
    time_limit: float | None = None,
    every_size: bool = True,
    stepwise: Direction | None = None,
    enter: NumberLike | None = None,
    remove: NumberLike | None = None,
    fit: int | Names | None = None,
    full: Names | None = None,
    s2: NumberLike | None = None,
    folds: Iterable[Hashable] | None = None,
    validation: Iterable[object] | None = None,
) -> Selection:
    """Run the searches, and choose across sizes by each criterion in `by`.

    `stepwise` adds a stepwise search by each of them, as `by="F"` or `by="p"` does by itself.
    `fit` asks for the tests of one model, or of the searches' models of one size.
    """
    space = Space.of(model, force_in, force_out, max_size)
    basis = Basis(model, full=full, s2=s2, folds=folds, validation=validation)
    tests = [name for name in _listed(by) if test_named(name)]
    named = [name for name in _listed(by) if name not in tests]
    criteria = [Criterion.each(basis, name, convention) for name in named]
    for problem, hint in (
        (stepwise and not named + tests, "stepwise selection needs a criterion, F or p"),
        (not every_size and not named, "skipping the sizes needs a criterion to choose by"),
        (convention and not named, "a convention needs a criterion, such as AIC"),
        ((enter, remove) != (None, None) and len(tests) != 1, "thresholds go with one of F and p"),
    ):
        if problem:
            raise InputError(hint, "name it with `by`")
    way = stepwise or "both"
    rules = [rule for name in tests for rule in rules_for(basis, name, way, None, enter, remove)]
    rules += [
        rule for name in named if stepwise for rule in rules_for(basis, name, way, convention)
    ]
    runs = [Stepwise(space, rule, way, start).complete() for rule in rules]

    if unknown := [name for name in _listed(searches) or [""] if name not in SEARCHES]:
        raise unknown_name("search", unknown[0], SEARCHES)
    every = (
        BestSubsets(space, keep, time_limit),
        *(
            Greedy(name, space, start)
            for name in ("forward", "backward")
            if name in _listed(searches)
        ),
    )
    run = [search for search in every if search.name in _listed(searches)]
    left_out = _complete(search for search in run if every_size or search.name != "best")
    if len(left_out) == len(run) and not runs:
        raise next(iter(left_out.values()))
    run = [search for search in run if search.name not in left_out]
    complete = {search.name: search for search in run if every_size or search.name != "best"}
    return Selection(
        space,
        MappingProxyType(complete),
        tuple(curve for each in criteria for curve in curves(each, space, run, every_size)),
        tuple(runs),
        _to_fit(fit, space, complete.values()),
        MappingProxyType({name: str(error) for name, error in left_out.items()}),
    )


@dataclass(frozen=True, repr=False)
class Selection:
    space: Space
    searches: Mapping[str, Search]
    curves: tuple[Curve, ...]
    stepwise: tuple[Stepwise, ...]
    #: The models whose coefficients and tests are shown.
    fitted: tuple[Subset, ...]
    #: The searches that went past a limit, each with the reason.
    left_out: Mapping[str, str]

    @property
    def best(self) -> BestSubsets:
        search = self._search("best")
        assert isinstance(search, BestSubsets)
        return search

    @property
    def forward(self) -> Greedy:
        search = self._search("forward")
        assert isinstance(search, Greedy)
        return search

    @property
    def backward(self) -> Greedy:
        search = self._search("backward")
        assert isinstance(search, Greedy)
        return search

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.best, self.forward, self.backward)

    @property
    def proved(self) -> bool:
        """False if the time limit cut a search for the best subsets short."""
        choices = all(curve.winners.proved for curve in self.curves if curve.winners)
        return choices and ("best" not in self.searches or self.best.proved)

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader left out or coded, what is wrong with a table, and what was not run."""
        source = self.space.source
        notes = list(source.notes) if isinstance(source, Regression) else []
        if isinstance(source, RssTable):
            notes += [violation.message for violation in source.violations()]
        return *notes, *(f"{name} is left out: {why}" for name, why in self.left_out.items())

    def render(self, format: str = "text", width: int = 100) -> str:
        """As text of at most this width, or as csv, markdown or latex."""
        from exactsubset.selection.output import FORMATS

        if format not in FORMATS:
            raise unknown_name("format", format, FORMATS)
        return FORMATS[format](self, width)

    def as_json(self) -> dict[str, object]:
        from exactsubset.selection.output import as_json

        return as_json(self)

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from exactsubset.selection.output import as_html

        return as_html(self)

    def _search(self, name: str) -> Search:
        if name in self.left_out:
            raise Refused(self.left_out[name])
        if name not in self.searches:
            raise InputError(f"{name} selection was not run for every size")
        return self.searches[name]


def _complete(searches: Iterable[Search]) -> dict[str, Refused]:
    """Run each to its end. One that is refused does not stop the others."""
    refusals = {}
    for search in searches:
        try:
            search.complete()
        except Refused as error:
            refusals[search.name] = error
    return refusals


def _listed(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(map(str, names or ())))


def _to_fit(
    fit: int | Names | None, space: Space, searches: Iterable[Search]
) -> tuple[Subset, ...]:
    if fit is None or isinstance(fit, Iterable):
        return () if fit is None else (space.source.subset(fit),)
    reaching = [search for search in searches if fit in search.sizes]
    if not reaching:
        raise InputError(f"no search has a model of size {fit} to fit")
    known = [choices for search in reaching if (choices := search.known(fit))]
    chosen = known or [reaching[0][fit]]  # which raises, and names what the table lacks
    return tuple(dict.fromkeys(choice.subset for choices in chosen for choice in choices[:4]))
