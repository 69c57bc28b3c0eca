"""A claim over the whole range of a parameter: its verdict, and the exact set where it holds."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from typing import TypeAlias

from flint import fmpz_poly

from exactsubset.claims.judging import judge
from exactsubset.claims.models import PremiseError
from exactsubset.claims.parameters import Parameter
from exactsubset.claims.report import Entry, Verdict
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Line
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.errors import InputError, Undefined
from exactsubset.numbers import Real, decimal_text, exact_text
from exactsubset.numbers.cells import Cell, cells
from exactsubset.numbers.points import Point
from exactsubset.numbers.symbolic import Symbolic
from exactsubset.syntax import Node

#: Out of range, a cell has no verdict. Where something is undefined it has ERROR, and the error.
Result: TypeAlias = tuple[Verdict | None, InputError | None]

_FAILURES = (Verdict.WRONG, Verdict.ERROR, Verdict.UNDECIDED, Verdict.AMBIGUOUS)


def verify_range(parameter: Parameter) -> None:
    """Raise `PremiseError` unless there is a range, and the premises make sense all over it."""
    found = _sweep(parameter, lambda _: Verdict.HOLDS)
    for _, error in (cell.result for cell in found):
        if isinstance(error, PremiseError):
            if where := _where(parameter, found, Verdict.HOLDS):
                error.hint = f"the premises make sense only for {where}"
            raise error
    if not _where(parameter, found, Verdict.HOLDS):
        empty = InputError(f"no value of {parameter.name} is in this range")
        raise PremiseError(empty, parameter.restrictions[-1][0])


def judge_range(parameter: Parameter, line: Line, claim: Node) -> Entry:
    doubts = []

    def verdict_in(scope: Scope) -> Verdict:
        check_vocabulary(claim, scope)
        judgement = judge(claim, scope)
        if judgement.verdict == Verdict.UNDECIDED:
            doubts.append(judgement.explanation.message)
        return judgement.verdict

    found = _sweep(parameter, verdict_in)
    where = partial(_where, parameter, found)
    verdicts = {cell.result[0] for cell in found} - {None}
    error = next((cell.result[1] for cell in found if cell.result[1]), None)
    if verdicts == {Verdict.HOLDS}:
        return Entry(line, Verdict.HOLDS, working=lambda: [f"it holds for {where(Verdict.HOLDS)}"])
    if error and verdicts == {Verdict.ERROR}:
        raise error
    failures = [verdict for verdict in _FAILURES if verdict in verdicts]
    hints = [f"it is {v} for {where(v)}" for v in failures if v != Verdict.ERROR]
    hints += [f"it is undefined for {where(Verdict.ERROR)}: {error.message}"] if error else []
    hints += doubts[:1] or _example(
        parameter, claim, [c for c in found if c.result[0] == failures[0]]
    )
    ends = (p for cell in found for p in (cell.low, cell.high) if p and p.number() is None)
    holding = where(Verdict.HOLDS)
    certainty = "is shown to hold" if doubts else "holds exactly" if holding else "holds"
    message = f"it {certainty} for {holding or f'no value of {parameter.name}'}"
    shown = " ".join([message, *hints])
    hints += [
        f"{_text(point)} is a root of {_polynomial(point, parameter.name)}"
        for point in dict.fromkeys(ends)
        if _text(point) in shown
    ]
    verdict = Verdict.WRONG if failures[0] == Verdict.ERROR else failures[0]
    return Entry(line, verdict, message, tuple(hints))


def _sweep(parameter: Parameter, verdict_in: Callable[[Scope], Verdict]) -> list[Cell[Result]]:
    def attempt() -> Result:
        try:
            scope = parameter.scope_at(Symbolic.variable(parameter.name))
            return None if scope is None else verdict_in(scope), None
        except (Undefined, PremiseError) as error:
            return Verdict.ERROR, error

    return cells(attempt)


def _example(parameter: Parameter, claim: Node, failures: Sequence[Cell[Result]]) -> list[str]:
    """What is true instead, at the simplest value that fails."""
    for cell in sorted(failures, key=lambda cell: len(str(cell.sample.coefficients))):
        with suppress(InputError):
            value = cell.sample.number()
            if value is not None and (scope := parameter.scope_at(value)):
                message = judge(claim, scope).explanation.message
                return [f"at {parameter.name} = {exact_text(value)}, {message}"]
    return []


def _where(parameter: Parameter, found: Sequence[Cell[Result]], verdict: Verdict) -> str:
    """-1 < t < -1/2 or t = 0: the cells with this verdict, run together."""
    name, pieces = parameter.name, []
    for wanted, group in groupby(found, lambda cell: cell.result[0] == verdict):
        run = list(group)
        first, last = run[0], run[-1]
        if wanted and first is last and first.is_point:
            pieces.append(f"{name} = {_text(first.sample)}")
        elif wanted:
            left = f"{_text(first.low)} <{'=' * first.is_point} " if first.low else ""
            right = f" <{'=' * last.is_point} {_text(last.high)}" if last.high else ""
            pieces.append(f"{left}{name}{right}" if left or right else f"every {name}")
    return " or ".join(pieces)


def _text(point: Point) -> str:
    if (value := point.number()) is not None:
        return exact_text(value)
    return f"{decimal_text(Real(point.ball, lambda _: None))}…"


def _polynomial(point: Point, name: str) -> str:
    text = fmpz_poly(list(point.coefficients)).str()
    return re.sub(r"\+ \(-(\d+)\)", r"- \1", text).replace(" 1*", " ").replace("x", name)
