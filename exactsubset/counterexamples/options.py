"""From what users ask for to the bounds of a search, with the defaults and limits of each mode."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import TypeAlias

from flint import fmpq

from exactsubset.counterexamples.bounds import MIN_ROWS, Bounds
from exactsubset.counterexamples.naming import claim_names
from exactsubset.counterexamples.nice import USUAL_ROWS, Style
from exactsubset.errors import InputError, Refused
from exactsubset.numbers import NumberLike, to_number
from exactsubset.syntax import Brackets, Call, Chain, Infix, Name, Node, walk

MAX_PREDICTORS = 10
MAX_ROWS = 200
MAX_ENTRY = 10**9
MAX_NICE_PREDICTORS = 5
MAX_DECIMALS = 6
MAX_SURD_ROWS = 4

_FEW_ROWS, _MANY_ROWS = 20, 100

GAPS = {
    "forward": "gap(forward({0}))",
    "backward": "gap(backward({0}))",
    "both": "min(gap(forward({0})), gap(backward({0})))",
}

Span: TypeAlias = int | tuple[int, int] | range


def names(predictors: int | Sequence[str] | None, nodes: Sequence[Node]) -> tuple[str, ...]:
    """By default those that the claim names, made up to three."""
    together = Brackets("", 0, tuple(nodes))
    if predictors is None:
        predictors = max(3, len(claim_names(together)))
    count = predictors if isinstance(predictors, int) else len(predictors)
    if count < 1:
        raise InputError("there must be at least one predictor")
    if count > MAX_PREDICTORS:
        raise Refused(f"find takes at most {MAX_PREDICTORS} predictors, not {count:,}")
    if isinstance(predictors, int):
        return claim_names(together, count)
    if isinstance(predictors, str) or not all(map(_is_name, predictors)):
        hint = "y is the response, and a name cannot hold a backtick or a line break"
        raise InputError("predictors must be a number or a list of names", hint)
    if len(set(predictors)) < count:
        raise InputError("a predictor is listed twice")
    return tuple(predictors)


def entries(span: Span | None) -> range | None:
    if span is None:
        return None
    values = _range("entries", span)
    if max(-values[0], values[-1]) > MAX_ENTRY:
        raise Refused(f"the bounds on entries may be at most {MAX_ENTRY:,} in size")
    if len(values) < 2:
        raise InputError("entries need a range of two values or more", "such as 0..9")
    return values


def seconds(time_limit: float) -> float:
    if not 0 < time_limit < inf:
        raise InputError("the time limit must be a positive number of seconds")
    return time_limit


def style(decimals: int, margin: NumberLike) -> Style:
    if decimals not in range(MAX_DECIMALS + 1):
        raise InputError(f"decimals must be from 0 to {MAX_DECIMALS}")
    if not isinstance(lead := to_number(margin), fmpq) or not 0 <= lead <= MAX_ENTRY:
        raise InputError(f"the margin must be a fraction or a decimal from 0 to {MAX_ENTRY:,}")
    return Style(decimals, lead)


def greedy_gap(search: str, predictors: int) -> str:
    """The gap at whichever size it is largest. The first step of each search is always best."""
    if search not in GAPS:
        raise InputError(f"the largest gap is that of {', '.join(GAPS)}; not of `{search}`")
    sizes = range(1 + (search != "backward"), predictors - (search != "forward"))
    if not (gaps := [GAPS[search].format(size) for size in sizes]):
        raise InputError(f"the gap is always 0 with fewer than {3 + (search == 'both')} predictors")
    return f"max({', '.join(gaps)})" if gaps[1:] else gaps[0]


def open_bounds(bounds: Bounds, rows: Span | None, claim: Node) -> Bounds:
    """For the smallest data. A claim about the rows, or with two equalities, may need many."""
    equalities = sum(node.relations.count("=") for node in walk(claim) if isinstance(node, Chain))
    many = equalities > 1 or any(map(_counts_rows, walk(claim)))
    most = _MANY_ROWS if many else _FEW_ROWS
    least = _columns(bounds) if bounds.full_rank else 0
    return _with_rows(bounds, (MIN_ROWS, most) if rows is None else rows, least, "full rank")


def closed_bounds(bounds: Bounds, rows: Span | None) -> Bounds:
    """For the largest value, which exists only within a finite box."""
    least = _columns(bounds) if bounds.full_rank else 0
    bounds = replace(bounds, entries=bounds.entries or range(10))
    return _with_rows(bounds, len(bounds.names) + 2 if rows is None else rows, least, "full rank")


def nice_bounds(bounds: Bounds, rows: Span | None, claim: Node, surds: bool) -> Bounds:
    count, most = len(bounds.names), MAX_SURD_ROWS if surds else MAX_NICE_PREDICTORS
    if count > most:
        raise Refused(f"nice data{' with surds' * surds} has at most {most} predictors")
    bounds = replace(bounds, full_rank=True, no_ties=True)
    if not surds:
        usual: Span = (MIN_ROWS, _MANY_ROWS) if any(map(_counts_rows, walk(claim))) else USUAL_ROWS
        return _with_rows(
            bounds, usual if rows is None else rows, _columns(bounds) + 1, "nice data"
        )
    if bounds.entries:
        raise InputError("data with surds has unit vectors, so it takes no range of entries")
    bounds = replace(bounds, intercept=False)
    bounds = _with_rows(bounds, max(3, count) if rows is None else rows, count, "full rank")
    if bounds.rows[-1] > MAX_SURD_ROWS:
        raise Refused(f"nice data with surds has at most {MAX_SURD_ROWS} rows")
    return bounds


def _with_rows(bounds: Bounds, span: Span, least: int, purpose: str) -> Bounds:
    rows = _range("rows", span)
    if rows[-1] > MAX_ROWS:
        raise Refused(f"find takes at most {MAX_ROWS} rows")
    if rows[-1] < MIN_ROWS:
        raise InputError(f"data has at least {MIN_ROWS} rows")
    if rows[-1] < least:
        raise InputError(
            f"{purpose} with {len(bounds.names)} predictors needs {least} rows or more"
        )
    return replace(bounds, rows=tuple(range(max(rows[0], least, MIN_ROWS), rows[-1] + 1)))


def _range(what: str, span: Span) -> range:
    match span:
        case int():
            return range(span, span + 1)
        case range(step=1) if span:
            return span
        case (int(low), int(high)) if low <= high:
            return range(low, high + 1)
    raise InputError(f"{what} must be a whole number, or two with the least first")


def _columns(bounds: Bounds) -> int:
    return len(bounds.names) + bounds.intercept


def _is_name(name: object) -> bool:
    return (
        isinstance(name, str) and name.isprintable() and name not in ("", "y") and "`" not in name
    )


def _counts_rows(node: Node) -> bool:
    if isinstance(node, Name | Call):
        return node.name.casefold() in ("n", "df", "count", "ones")
    return isinstance(node, Brackets) or (isinstance(node, Infix) and "[" in node.operators)
