"""`round`, with which a claim can ask for numbers that are easy to work by hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

from exactsubset.claims.operators import each
from exactsubset.claims.values import Value
from exactsubset.claims.words.registry import word
from exactsubset.errors import Refused
from exactsubset.numbers import Printed, fixed
from exactsubset.syntax import Call

if TYPE_CHECKING:
    from exactsubset.claims.evaluation import Evaluation

MAX_PLACES = 1_000


@word("round", counts=[1, 2])
def rounded(ev: Evaluation, call: Call) -> Value:
    """To a whole number, or to so many decimal places. A half goes away from zero."""
    places = ev.whole_number(call.arguments[1]) if call.arguments[1:] else 0
    if abs(places) > MAX_PLACES:
        raise Refused(f"round takes at most {MAX_PLACES:,} places")
    return each(lambda x: Printed.read(fixed(x, places)).value, ev.value(call.arguments[0]))
