"""What a claim settles before any search: the row counts it allows, and the columns it gives."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from flint import fmpq

from exactsubset.claims import Scope, Verdict, judge
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.vocabulary import check_vocabulary
from exactsubset.claims.worlds import World
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.trial import Trial
from exactsubset.errors import CannotTell, ExactSubsetError, InputError, Undefined
from exactsubset.leastsquares import Vector
from exactsubset.numbers import Surd
from exactsubset.syntax import Brackets, Call, Chain, Logic, Name, Node, walk


def narrowed(trial: Trial, bounds: Bounds, value: Node | None = None) -> Bounds:
    """Try the claim once at each row count. A fault that no row count mends is raised."""
    parts, rng = conjuncts(trial.claim), Random(0)
    about_rows = [part for part in parts if _words(part) <= {"n"}]
    rows, faults, sound = [], [], False
    for count in bounds.rows:
        trial.check_time()
        columns = (tuple(rng.sample(range(999), count)) for _ in ("y", *bounds.names))
        scope = Scope.of(Data(bounds.names, tuple(columns), bounds.intercept).model, exact=True)
        try:
            with suppress(Undefined, CannotTell):
                check_vocabulary(trial.claim, scope)
                judge(trial.claim, scope)
                if value:
                    Evaluation(scope, World()).number(value)
                sound = True
            if all(judge(part, scope).verdict != Verdict.WRONG for part in about_rows):
                rows.append(count)
        except InputError as error:
            faults.append(error)
    if faults and not sound:
        raise faults[-1]
    if rows:  # so that the commonest reason for a term to be undefined is always on record
        trial.verdict(
            Data(bounds.names, ((0,) * rows[-1],) * (1 + len(bounds.names)), bounds.intercept)
        )
    return replace(bounds, rows=tuple(rows), given=_given(parts, ("y", *bounds.names)))


def conjuncts(claim: Node) -> list[Node]:
    """The parts that must all be true."""
    if isinstance(claim, Logic) and claim.operator == "and":
        return [part for operand in claim.operands for part in conjuncts(operand)]
    return [claim]


def _given(parts: list[Node], names: tuple[str, ...]) -> dict[int, Vector]:
    given = {}
    for part in parts:
        match part:
            case Chain(operands=(Name(name=name), Brackets() as entries), relations=("=",)):
                with suppress(ExactSubsetError):
                    vector = Evaluation(Scope(), World()).vector(entries)
                    if name in names and all(isinstance(x, fmpq | Surd) for x in vector):
                        given[names.index(name)] = vector
    return given


def _words(part: Node) -> set[str]:
    return {node.name for node in walk(part) if isinstance(node, Name | Call)}
