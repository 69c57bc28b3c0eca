"""Data against a claim. Whatever its source, it counts only once `check`'s own judge agrees."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, count, cycle
from random import Random
from typing import TYPE_CHECKING

from flint import fmpq

from exactsubset.claims import Judgement, Scope, Verdict, judge
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.counterexamples import Data, samples, shrink
from exactsubset.errors import InputError, Refused, Undefined
from exactsubset.leastsquares import Regression, dot
from exactsubset.proofs.clock import Clock, OutOfTime
from exactsubset.proofs.question import Question
from exactsubset.selection.search import NoSuchSize
from exactsubset.syntax import spell_name

if TYPE_CHECKING:
    from exactsubset.proofs.solver import Counterexample

_TRIES_PAST_A_TIE = 1_500


class Refuter:
    def __init__(self, question: Question, clock: Clock, seed: int) -> None:
        self._question, self._clock, self._rng = question, clock, Random(seed)
        #: Whether the claim has been seen to have a value, and else why not.
        self.defined = False
        self.fault: InputError | None = None
        #: The size k, if the claim has one, and the judgement that it is wrong or ambiguous.
        self.failures: dict[Data, tuple[int | None, Judgement]] = {}
        fewest = max(len(question.names), question.largest_size, 1)
        counts = range(fewest, fewest + 4) if question.open_ended else ()
        lists = [question.names_among(p) for p in counts] or [question.names]
        self._samples = cycle(samples(x, seed=seed, intercept=question.intercept) for x in lists)
        self._tries = count()
        self._check_wording(lists[-1])

    def sample(self, tries: int, seconds: float) -> Data | None:
        """Data on which the claim is wrong, if that comes soon; or else just ambiguous."""
        found = next(self._failing(tries, seconds), None)
        if found and not self._wrong(found):
            more = self._failing(_TRIES_PAST_A_TIE, min(1, self._clock.left / 2))
            found = next(filter(self._wrong, more), found)
        return found and self._shrunk(found)

    def seek_a_value(self, tries: int) -> Data | None:
        """Sample until the claim is seen to be defined. Any data against it is returned."""
        for _ in range(tries):
            if self.defined or self._clock.left <= 0:
                break
            if data := self.sample(1, 0):
                return data
        return None

    def near(self, point: Counterexample) -> Data | None:
        question = self._question
        blank = Data(question.names, (), question.intercept)
        each = map(blank.with_columns, point.columns(("y", *map(spell_name, question.names))))
        found = next(filter(self._fails, each), None)
        return found and self._shrunk(found)

    def _failing(self, tries: int, seconds: float) -> Iterator[Data]:
        """Small whole numbers; now and then made orthogonal, rescaled or longer."""
        until = self._clock.left - seconds
        for _ in range(tries):
            data, turn = next(next(self._samples)), next(self._tries) % 11
            if turn == 10:
                data = self._stretched(data)
            if self._question.orthogonal or turn in (4, 9):
                data = _orthogonalised(data)
            if self._fails(data):
                yield data
            if self._clock.left < until:
                return

    def _shrunk(self, data: Data) -> Data:
        """Within the time that is left: a large counterexample is still one."""
        until, wrong = max(0.0, self._clock.left - 3), self._wrong(data)

        def still(smaller: Data) -> bool:
            fails = self._clock.left > until and self._fails(smaller)
            return fails and (self._wrong(smaller) or not wrong)

        return shrink(data, still)

    def _wrong(self, data: Data) -> bool:
        return self.failures[data][1].verdict == Verdict.WRONG

    def _fails(self, data: Data) -> bool:
        if self._question.orthogonal and not _is_orthogonal(data):
            return False
        for k, scope in self._scopes(data):
            try:
                with self._clock.enforced():
                    judgement = judge(self._question.claim, scope)
            except OutOfTime:
                return False
            except InputError as error:  # such as an entry past the last row
                self.fault = self.fault or error
                continue
            self.defined = True
            if judgement.verdict in (Verdict.WRONG, Verdict.AMBIGUOUS):
                self.failures[data] = k, judgement
                return True
        return False

    def _scopes(self, data: Data) -> Iterator[tuple[int | None, Scope]]:
        question, p = self._question, len(data.names)
        for k in range(p + 1) if question.counting else [None]:
            scope = replace(Scope.of(data.model, exact=True), lets=dict(question.lets))
            if k is not None:
                scope.values.update(k=fmpq(k), p=fmpq(p))
            yield k, scope

    def _check_wording(self, names: tuple[str, ...]) -> None:
        """A typo is an error even in a part of the claim that no sample would reach."""
        columns = [self._rng.choices(range(-9, 10), k=len(names) + 5) for _ in ("y", *names)]
        data = Data(names, (), self._question.intercept).with_columns(columns)
        check_vocabulary(self._question.claim)
        if len(names) > 12:  # a search would be slow; the samples report what they meet
            return
        for k, scope in self._scopes(data):
            try:
                check_vocabulary(self._question.claim, scope)
                judge(self._question.claim, scope)
            except (Undefined, Refused):
                pass
            except NoSuchSize as error:
                if k is None:
                    raise InputError(error.message, "--predictors sets their number") from None

    def _stretched(self, data: Data) -> Data:
        rng = self._rng
        rows = rng.choice((data.rows, data.rows, 12, 40, 120))
        scales = [fmpq(10) ** rng.choice((-3, 0, 0, 3, 6)) for _ in data.columns]
        return data.with_columns(
            [scale * x for x in (*column, *rng.choices(column, k=max(0, rows - data.rows)))]
            for scale, column in zip(scales, data.columns, strict=True)
        )


def _orthogonalised(data: Data) -> Data:
    for j, name in enumerate(data.names, 1):
        earlier = dict(zip(data.names[: j - 1], data.columns[1:], strict=False))
        fit = Regression(data.vectors[name], earlier, intercept=data.intercept).solve(*earlier)
        data = data.with_column(j, fit.residuals)
    return data


def _is_orthogonal(data: Data) -> bool:
    vectors = (
        Regression(c, {}, intercept=data.intercept).solve().residuals for c in data.columns[1:]
    )
    return not any(dot(u, v) for u, v in combinations(vectors, 2))
