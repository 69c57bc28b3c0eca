"""The verdict on one table. Each piece of evidence is worked out when it is first asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from html import escape
from itertools import combinations
from textwrap import fill, indent

from exactsubset.claims.checking import Example
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import Names, RssTable, Subset
from exactsubset.leastsquares.measures import MEASURES
from exactsubset.realizability import Answer, Clock, Reading, decide
from exactsubset.realizability.argument import Argument, argue
from exactsubset.realizability.evidence import Dataset, Values
from exactsubset.realizability.missing import Span, spans
from exactsubset.realizability.refutation import Cause
from exactsubset.realizability.rows import MAX_ROWS, columns_of
from exactsubset.realizer.repairs import Repair, repair

#: `missing` covers a table with at most this many gaps, and spends at most this long on them.
_FEW_MISSING, _MISSING_SECONDS = 5, 1.0
#: The longest that is spent on making an argument shorter and sharper.
_ARGUING_SECONDS = 3.0


class Realization:
    """True if the table is realizable. Each part has the whole time limit."""

    def __init__(self, example: Example, exact: bool, time_limit: float) -> None:
        if not isinstance(time_limit, int | float) or not time_limit > 0:
            raise InputError("the time limit is a positive number of seconds")
        table = example.scope.source
        assert isinstance(table, RssTable)
        self._example, self._seconds, self._reading = example, time_limit, Reading(table, exact)
        self._decision = decide(self._reading.problem, Clock(time_limit))

    @property
    def verdict(self) -> Answer:
        return self._decision.answer

    @property
    def table(self) -> RssTable:
        return self._reading.table

    @cached_property
    def data(self) -> Dataset | None:
        """Data whose values are, or round to, the table's."""
        witness, response = self._decision.witness, self._example.scope.response
        return None if witness is None else Dataset(columns_of(self._reading, witness, response))

    @property
    def conflict(self) -> tuple[Subset, ...]:
        """A few entries that no data has together."""
        return tuple(map(self._reading.subset, self._argument.models if self._argument else ()))

    @property
    def reason(self) -> str:
        if self._argument:
            steps = *self._argument.grounds, self._argument.conclusion
            return " ".join(f"{step[0].upper()}{step[1:]}." for step in steps)
        if self.verdict == Answer.UNDECIDED:
            return f"Neither data nor a conflict was found in {self._seconds:g} s."
        rounded = any(allowed.grain for allowed in self._reading.problem.ranges.values())
        intercept = "with an intercept" if self.table.intercept else "without an intercept"
        return (
            f"Fitted {intercept}, this data has {self.table.measure.name} values that "
            f"{'round to' if rounded else 'equal'} the table's."
        )

    @cached_property
    def repair(self) -> Repair | None:
        """For an impossible table, the nearest possible one that is found within the time limit."""
        impossible = self.verdict == Answer.IMPOSSIBLE
        return repair(self._example, self._reading, self._seconds) if impossible else None

    def values(self, *names: Names) -> Values:
        """What the entry of this model can be, given the others."""
        if not self:
            raise CannotTell(
                f"the table is {self.verdict}, so no value of an entry is known to fit"
            )
        return self._values(self.table.subset(*names), self._seconds)

    @cached_property
    def missing(self) -> Mapping[Subset, Values]:
        """A quick `values` for each missing entry, if there are few."""
        names, given = self.table.names, set(self.table.scores)
        given |= {frozenset()} if self._reading.problem.relative else set()
        if not self or 2 ** len(names) - len(given) > _FEW_MISSING:
            return {}
        subsets = (frozenset(c) for k in range(len(names) + 1) for c in combinations(names, k))
        gaps = [subset for subset in subsets if subset not in given]
        return {s: self._values(s, min(_MISSING_SECONDS, self._seconds) / len(gaps)) for s in gaps}

    def as_json(self, asked: Sequence[Names] = ()) -> dict[str, object]:
        file, line = self._place
        return {
            "verdict": str(self.verdict),
            "file": file,
            "line": line,
            "exact": self._reading.exact,
            "intercept": self.table.intercept,
            "reason": self.reason,
            "notes": list(self._notes()),
            "data": None if self.data is None else self.data.as_json(),
            "missing": [values.as_json() for values in self._shown(asked)],
            "conflict": [list(self.table.ordered(subset)) for subset in self.conflict],
            "repair": None if self.repair is None else self.repair.as_json(),
        }

    def render(self, asked: Sequence[Names] = ()) -> str:
        """`asked` are the entries whose values to give, in place of those in `missing`."""
        file, line = self._place
        head = f"{file}:{line}: {self.verdict}" if file else str(self.verdict)
        blocks = [_wrapped(self.reason), repr(self.data) if self.data else ""]
        blocks.append("\n".join(map(repr, self._shown(asked))))
        if self.repair:
            blocks += [repr(self.repair), _claims_text(self.repair)]
        elif self.verdict == Answer.IMPOSSIBLE:
            blocks.append(f"No possible table near this one was found in {self._seconds:g} s.")
        blocks += [_wrapped(note) for note in self._notes()]
        return f"{head}\n" + indent("\n\n".join(filter(None, blocks)), "  ")

    def __bool__(self) -> bool:
        return self.verdict == Answer.REALIZABLE

    def __repr__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.render())}</pre>"

    @cached_property
    def _argument(self) -> Argument | None:
        conflict = self._decision.conflict
        return (
            None
            if conflict is None
            else argue(self._reading, conflict, Clock(min(self._seconds, _ARGUING_SECONDS)))
        )

    @property
    def _place(self) -> tuple[str | None, int | None]:
        entries = self._example.scope.table
        return (entries[0].line.file, entries[0].line.number) if entries else (None, None)

    def _shown(self, asked: Sequence[Names]) -> list[Values]:
        return (
            [self.values(names) for names in asked] if asked and self else [*self.missing.values()]
        )

    def _values(self, subset: Subset, seconds: float) -> Values:
        reading = self._reading
        model, problem = reading.model(subset), reading.problem
        if subset or not problem.relative:
            problem = problem.only(set(problem.ranges) - {model})
        found = spans(problem, model, Clock(seconds))
        if problem.relative:
            flip = reading.in_measure
            found = [
                Span(flip(b), flip(a), reached) for a, b, reached in found[::-1] if b is not None
            ]
        return Values(self.table.entry(subset), tuple(found))

    def _notes(self) -> Iterator[str]:
        table = self.table
        if self and table.n and table.n > MAX_ROWS:
            yield f"Rows of zeros, which are left out, make up the {table.n:,} rows."
        if self and any(m is not table.measure and table.printed(m) for m in MEASURES):
            yield f"Only the table's {table.measure.name} values are tested."
        ranges, scale = self._reading.problem.ranges.values(), self._reading.problem.scale
        if self.verdict == Answer.UNDECIDED and any(0 < r.grain < scale / 10**12 for r in ranges):
            yield "The search cannot meet more than about 12 digits. Round the entries to fewer."
        conflict = self._decision.conflict
        if conflict and conflict.cause == Cause.GEOMETRY and not table.df:
            yield "Each predictor is taken to be one column, and not a factor with several."


def _wrapped(text: str) -> str:
    """With no break inside `RSS(A, B) = 320`."""
    glued = re.sub(r"\([^()]{,60}\)( = )?", lambda match: match[0].replace(" ", "\0"), text)
    return fill(glued, 94, break_long_words=False, break_on_hyphens=False).replace("\0", " ")


def _claims_text(repair: Repair) -> str:
    if repair.lost:
        return "\n  ".join(
            ["None was found that keeps every claim. These no longer hold:", *repair.lost]
        )
    return "\n  ".join(["These still hold:", *repair.kept]) if repair.kept else ""
