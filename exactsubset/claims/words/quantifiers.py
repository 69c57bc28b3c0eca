"""Words that speak of all the ways of breaking ties at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactsubset.claims.words.registry import word
from exactsubset.errors import CannotTell
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation


@word("always", counts=[1])
def always(ev: Evaluation, call: Call) -> bool:
    """Whether the claim holds however ties are broken."""
    return not _occurs(ev, call, False)


@word("sometimes", counts=[1])
def sometimes(ev: Evaluation, call: Call) -> bool:
    """Whether the claim is true for some way of breaking ties."""
    return _occurs(ev, call, True)


def _occurs(ev: Evaluation, call: Call, truth: bool) -> bool:
    from exactsubset.claims.judging import judge  # judging is built on the words

    (claim,) = call.arguments
    judgement = ev.scope.cached(claim, lambda: judge(claim, ev.scope))
    if any(o.truth is truth and o.evaluation.world.real for o in judgement.outcomes):
        return True
    if judgement.verdict == "undecided":
        raise CannotTell(judgement.explanation.message)
    return judgement.verdict != ("wrong" if truth else "holds")
