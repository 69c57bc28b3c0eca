"""A possible table near an impossible one, of which the same claims hold."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import Scope, Verdict, judge, parse_claim
from exactsubset.claims.checking import Example
from exactsubset.claims.words import WORDS
from exactsubset.display import Displayed, Grid
from exactsubset.errors import CannotTell, ExactSubsetError
from exactsubset.leastsquares import RssTable, Subset
from exactsubset.numbers import Number, Printed, ascii_text, fixed, to_sympy
from exactsubset.realizability import Clock, Reading
from exactsubset.realizability.evidence import Dataset, short_text
from exactsubset.realizability.leeway import Moves
from exactsubset.realizability.repair import mend
from exactsubset.realizability.rows import columns_of
from exactsubset.syntax import Call, Name, Node, walk

if TYPE_CHECKING:
    from sympy import Expr

#: Past this many predictors, a table with no claims is mended without regard to the searches.
_MAX_SEARCHED = 10


@dataclass(frozen=True, repr=False)
class Repair(Displayed):
    """`data` has the mended `table`. Of the claims that held, `kept` still do and `lost` do not."""

    original: RssTable
    table: RssTable
    data: Dataset
    kept: tuple[str, ...]
    lost: tuple[str, ...]

    @property
    def changes(self) -> Mapping[Subset, Expr]:
        """The new figure of each entry that changes."""
        return {subset: to_sympy(_figures(self.table)[subset]) for subset in self._changed}

    @property
    def largest_change(self) -> Expr:
        return to_sympy(self._largest)

    def as_json(self) -> dict[str, object]:
        table = self.table
        entries = [
            {
                "entry": table.entry(subset),
                "subset": list(table.ordered(subset)),
                "value": _typed(table, subset) or ascii_text(figure),
                "changed": subset in self._changed,
            }
            for subset, figure in _figures(table).items()
        ]
        return {
            "table": entries,
            "largest_change": ascii_text(self._largest),
            "kept": list(self.kept),
            "lost": list(self.lost),
            "data": self.data.as_json(),
        }

    def grid(self) -> Grid:
        def text(table: RssTable, subset: Subset) -> str:
            return _typed(table, subset) or short_text(_figures(table)[subset])

        rows = [
            (self.table.entry(s), text(self.original, s), text(self.table, s))
            for s in self._changed
        ]
        largest = short_text(self._largest)
        title = f"The nearest possible table found changes no entry by more than {largest}."
        return Grid(title, ("entry", "given", "possible"), rows)

    @property
    def _changed(self) -> list[Subset]:
        return [s for s, score in self.original.scores.items() if self.table.scores[s] != score]

    @property
    def _largest(self) -> Number:
        return max(abs(self.table.scores[s] - score) for s, score in self.original.scores.items())


def repair(example: Example, reading: Reading, seconds: float) -> Repair | None:
    """Failing a table that keeps the claims, one that keeps the searches' choices; or else any."""
    original = reading.table.replaced({})
    faults = {(v.smaller, v.larger) for v in original.violations()}
    choices = list(_choices(_with_table(example.scope, original)))
    written = [claim for _, claim in example.claims if not _asks_for_data(claim)]
    claims = _holding(example.scope, original, written) or choices
    clock = Clock(seconds)
    for wanted in [claims] + [choices] * (choices != claims) + [[]] * bool(choices):

        def acceptable(moves: Moves, wanted: list[Node] = wanted) -> bool:
            table = _moved(reading, moves)
            scope = _with_table(example.scope, table)
            nested = all((v.smaller, v.larger) in faults for v in table.violations())
            return nested and all(_holds(claim, scope) for claim in wanted)

        share = 0.7 if wanted else 1
        if mended := mend(reading.problem, acceptable, Clock(clock.left * share)):
            table = _moved(reading, mended.moves)
            kept = _holding(example.scope, table, claims)
            data = columns_of(Reading(table, reading.exact), mended.witness, example.scope.response)
            lost = tuple(claim.text for claim in claims if claim not in kept)
            return Repair(original, table, Dataset(data), tuple(c.text for c in kept), lost)
    return None


def _moved(reading: Reading, moves: Moves) -> RssTable:
    figures: dict[Subset, Number | Printed] = {}
    for model, move in moves.items():
        subset, digits = reading.subsets[model], reading.digits(model)
        figure = reading.in_measure(reading.table.scores[subset] + move)
        figures[subset] = (
            Printed(figure, digits.places)
            if digits is not None and isinstance(figure, fmpq)
            else figure
        )
    return reading.table.replaced(figures)


def _choices(scope: Scope) -> Iterator[Node]:
    """What each search chooses, wherever the table settles it, as claims."""
    table = scope.source
    for name in ("forward", "backward", "best") if len(table.names) <= _MAX_SEARCHED else ():
        with suppress(ExactSubsetError):
            for size in (search := scope.search(name)).sizes:
                with suppress(CannotTell):
                    if 0 < size < len(table.names) and search[size].total == 1:
                        yield parse_claim(
                            f"{name}({size}) = {{{table.listing(search[size][0].subset)}}}"
                        )


def _with_table(scope: Scope, table: RssTable) -> Scope:
    return replace(scope, builder=lambda _: table, _cache={})


def _holding(scope: Scope, table: RssTable, claims: list[Node]) -> list[Node]:
    scope = _with_table(scope, table)
    return [claim for claim in claims if _holds(claim, scope)]


def _holds(claim: Node, scope: Scope) -> bool:
    try:
        return judge(claim, scope).verdict == Verdict.HOLDS
    except ExactSubsetError:
        return False


def _asks_for_data(claim: Node) -> bool:
    """`not realizable` is the one claim that a repair is meant to break."""
    words = (WORDS.get(n.name.casefold()) for n in walk(claim) if isinstance(n, Name | Call))
    return any(word and word.name == "realizable" for word in words)


def _figures(table: RssTable) -> Mapping[Subset, Number]:
    return table.printed(table.measure)


def _typed(table: RssTable, subset: Subset) -> str | None:
    digits = table.digits.get(subset)
    return None if digits is None else fixed(digits.value, digits.places)
