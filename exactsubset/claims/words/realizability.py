"""The word that asks whether any data could have the table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactsubset.claims.values import Value
from exactsubset.claims.words.registry import word
from exactsubset.errors import CannotTell, InputError
from exactsubset.leastsquares import RssTable
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation


@word("realizable", "realisable", counts=[0, 1], bare=True)
def realizable(ev: Evaluation, call: Call) -> Value:
    """`realizable`, within rounding, or `realizable(exactly)`. Data is its own witness."""
    if any(node.text.casefold() != "exactly" for node in call.arguments):
        raise InputError("write `realizable` or `realizable(exactly)`", span=call.arguments[0].span)
    table, exact = ev.scope.source, bool(call.arguments)
    if not isinstance(table, RssTable):
        return True
    answer, reason = ev.scope.cached(("realizable", exact), lambda: _answer(table, exact))
    if answer is None:
        raise CannotTell(reason)
    ev.remarks.append(reason)
    return answer


def _answer(table: RssTable, exact: bool) -> tuple[bool | None, str]:
    from exactsubset.realizability import TIME_LIMIT, Clock, Reading, decide
    from exactsubset.realizability.argument import argue

    reading = Reading(table, exact)
    decision = decide(reading.problem, Clock(TIME_LIMIT))
    if decision.conflict:
        argument = argue(reading, decision.conflict, Clock(TIME_LIMIT))
        return False, f"no data has this table: {argument.conclusion}"
    if decision.witness:
        return True, "there is data with this table, which `exactsubset realize` shows"
    return None, f"neither data with this table nor a conflict was found in {TIME_LIMIT:g} s"
