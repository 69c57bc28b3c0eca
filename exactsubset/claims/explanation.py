"""Why a claim does not hold, in words: what is true instead, and the likely cause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from exactsubset.claims.diagnosis import diagnose
from exactsubset.claims.relations import Link, Member, Part, bare_number
from exactsubset.claims.report import Verdict
from exactsubset.claims.unknowns import Linear
from exactsubset.claims.values import show
from exactsubset.leastsquares import dot
from exactsubset.numbers import DEFINITE, decimal_text, fixed
from exactsubset.syntax import Braces, Brackets, Node

if TYPE_CHECKING:
    from exactsubset.claims.judging import Outcome


class Explanation(NamedTuple):
    message: str
    hints: tuple[str, ...]
    span: tuple[int, int] | None


def explain(verdict: Verdict, outcomes: Sequence[Outcome]) -> Explanation:
    remarks = _distinct(remark for outcome in outcomes for remark in outcome.evaluation.remarks)
    forks = [fork for outcome in outcomes for fork in outcome.evaluation.world.forks]
    if verdict == Verdict.UNDECIDED:
        doubts = [fork.reason for fork in forks if not fork.real] + [o.doubt for o in outcomes]
        return Explanation("; ".join(_distinct(doubts)[:4]), remarks, None)
    failures = [outcome for outcome in outcomes if outcome.truth is False][:8]
    if verdict == Verdict.AMBIGUOUS:
        reasons = _distinct(fork.reason for fork in forks)[:3]
        hints = ("the claim is true in some of these cases and false in others", *remarks)
        return Explanation("; ".join(reasons), hints, None)
    links = [link for outcome in failures for link in _deciding(outcome.evaluation.links)]
    if not links:
        return Explanation("; ".join(remarks) or "this is false", (), None)
    facts = _distinct(fact for link in links for fact in _facts(link))
    ties = _distinct(fork.reason for fork in forks if fork.reason not in facts)[:3]
    causes = () if links[0].truth else tuple(diagnose(failures[0].evaluation, links[0]))
    spans = {None if link.truth else link.right.node.span for link in links}
    message = "; ".join(facts[:4]) or "this is false"
    return Explanation(
        message, (*causes, *ties, *remarks), spans.pop() if len(spans) == 1 else None
    )


def _deciding(links: Sequence[Link]) -> Sequence[Link]:
    """The false comparisons or, where the claim fails because some are true, the last of those."""
    return links[-1:] if links and links[-1].truth else [link for link in links if not link.truth]


def _facts(link: Link) -> Iterable[str]:
    """The value of each side that does not speak for itself."""
    printed, digits = link.right.printed, _digits(link)
    for member in link.left, link.right:
        if _is_literal(member.node):
            continue
        label, value, shown = _label(member), member.value, show(member.value, digits)
        fact = shown if shown.startswith(f"{label} ") else f"{label} is {shown}"
        if printed and not link.truth and isinstance(value, DEFINITE):
            rounded = fixed(value, printed.places)
            if not fact.endswith(f" {rounded}"):
                fact += f", which rounds to {rounded}"
        whole = member.node.whole if isinstance(member.node, Part) else None
        if isinstance(value, Linear) and not any(unknown.free for unknown in value.terms):
            yield value.reason
        elif shown != label and not (whole and isinstance(value, Linear)):
            yield fact
        if whole:
            yield f"{_label(whole)} is {show(whole.value)}"
    a, b = link.left.value, link.right.value
    if link.relation == "⊥" and isinstance(a, tuple) and isinstance(b, tuple):
        yield f"their inner product is {show(dot(a, b))}"


def _digits(link: Link) -> int:
    """Enough digits to go past those printed, and to show where two near values part."""
    a, b = link.left.value, link.right.value
    digits = max(7, len(link.right.node.text) + 1) if bare_number(link.right.node) else 7
    if isinstance(a, DEFINITE) and isinstance(b, DEFINITE) and link.relation == "=":
        while (
            not link.truth and digits < 100 and decimal_text(a, digits) == decimal_text(b, digits)
        ):
            digits *= 2
    return min(digits, 200)


def _is_literal(node: Node) -> bool:
    if isinstance(node, Brackets):
        return all(map(_is_literal, node.items))
    return isinstance(node, Braces) or bare_number(node) is not None


def _label(member: Member) -> str:
    node = member.node
    if isinstance(node, Part):
        return f"entry {node.index} of {_label(node.whole)}"
    return node.text if len(node.text) <= 80 else f"{node.text[:79]}…"


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, texts)))
