"""Where a claim states several values of RSS or R², build data that has that table."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from flint import fmpq

from exactsubset.claims import Scope, value_of
from exactsubset.claims.evaluation import Evaluation
from exactsubset.claims.words import find_word
from exactsubset.claims.worlds import World
from exactsubset.counterexamples.bounds import Bounds
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.narrowing import conjuncts
from exactsubset.counterexamples.trial import Trial
from exactsubset.errors import ExactSubsetError
from exactsubset.leastsquares import RssTable, Subset
from exactsubset.numbers import to_number
from exactsubset.realizability import Reading
from exactsubset.realizability.rows import columns_of
from exactsubset.realizability.steps import at_most
from exactsubset.realizability.witness import find_witness
from exactsubset.syntax import Call, Chain, Name, Node

_STEPS = 600
_WORDS = "RSS", "TSS", "R2"


def stated(trial: Trial, bounds: Bounds, rng: Random) -> Data | None:
    """Data with the values that the claim states. Its other parts may well be false."""
    rss: dict[Subset, fmpq] = {}
    r2: dict[Subset, fmpq] = {}
    for word, subset, value in _statements(trial.claim, bounds.names):
        (r2 if word == "R2" else rss)[subset] = value
    if len(rss) + len(r2) < 2:
        return None
    totals = (rss[s] / (1 - r2[s]) for s in r2 if s in rss and r2[s] != 1)
    guess = max(rss.values(), default=0) * rng.randint(2, 5) or 100
    if r2:
        total = rss.setdefault(frozenset(), next(totals, fmpq(guess)))
        rss |= {subset: total * (1 - share) for subset, share in r2.items()}
    with suppress(ExactSubsetError):
        used = bounds.names if bounds.full_rank or bounds.no_ties else None
        reading = Reading(RssTable(rss, predictors=used, intercept=bounds.intercept), exact=True)
        if witness := trial.finish(at_most(_STEPS, find_witness(reading.problem))):
            columns = columns_of(reading, witness, "y")
            zeros = [0] * len(columns["y"])
            data = Data(bounds.names, (), bounds.intercept).with_columns(
                map(to_number, columns.get(name, zeros)) for name in ("y", *bounds.names)
            )
            return None if trial.verdict(data) is None else data
    return None


def _statements(claim: Node, names: tuple[str, ...]) -> Iterator[tuple[str, Subset, fmpq]]:
    """Each RSS, TSS or R2 that is in a chain of equalities with a constant."""
    ev = Evaluation(Scope.of(RssTable({}, predictors=names)), World())
    for part in conjuncts(claim):
        if isinstance(part, Chain) and set(part.relations) <= {"=", "≈"}:
            constants, terms = [], []
            for node in part.operands:
                with suppress(ExactSubsetError):
                    constants.append(value_of(node, Scope()))
                with suppress(ExactSubsetError):
                    call = Call(node.text, 0, node.name, ()) if isinstance(node, Name) else node
                    if isinstance(call, Call) and (word := find_word(call).name) in _WORDS:
                        terms.append((word, ev.subset(call.arguments)))
            for value in constants[:1]:
                yield from ((*term, value) for term in terms if isinstance(value, fmpq))
