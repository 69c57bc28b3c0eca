"""Found data as the text of a claims file, or of a CSV file."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from flint import fmpq

from exactsubset.claims.relations import bare_number
from exactsubset.counterexamples.data import Data
from exactsubset.numbers import Number, Real, describe, exact_text, fixed
from exactsubset.syntax import Brackets, Chain, Node, walk

_MAX_TABLE_PREDICTORS = 5


def claims_text(data: Data, claims: Sequence[str]) -> str:
    """The premises, the claims and, if there are not too many, the RSS of each subset."""
    table = [
        f"{data.model.entry(subset)} = {_with_decimals(rss)}"
        for subset, rss in (data.table() if len(data.names) <= _MAX_TABLE_PREDICTORS else ())
    ]
    return "\n\n".join("\n".join(lines) for lines in (data.premises(), claims, table) if lines)


def comment(note: str) -> str:
    return "\n".join(wrap(note, 100, initial_indent="# ", subsequent_indent="# "))


def exact_claim(claim: Node) -> str:
    """The claim as `check` must read it to mean the same: there a decimal beside `=` is rounded."""
    text = claim.text
    for node in sorted(_compared_exactly(claim), key=lambda node: -node.start):
        if (printed := bare_number(node)) and ("." in node.text or printed.places > 0):
            start, end = (column - claim.start for column in node.span)
            text = text[:start] + exact_text(printed.value) + text[end:]
    return " ".join(text.splitlines())


def value_claim(expression: Node, values: Sequence[Number]) -> str:
    """What can be said of an expression that takes these values as ties are broken."""
    text, least = exact_claim(expression), min(values)
    if isinstance(least, Real):
        return f"{text} >= {fixed(least - fmpq(1, 10**6), 6)}"
    if least < max(values):
        return f"{text} >= {exact_text(least)}"
    return f"{text} = {_with_decimals(least)}"


def _compared_exactly(claim: Node) -> Iterator[Node]:
    for chain in walk(claim):
        if isinstance(chain, Chain):
            signs = chain.relations
            for operand, before, after in zip(
                chain.operands, (signs[0], *signs), (*signs, signs[-1]), strict=True
            ):
                if before != "≈" and {before, after} & {"=", "!="}:
                    yield from _entries(operand)


def _entries(node: Node) -> list[Node]:
    return (
        [x for item in node.items for x in _entries(item)] if isinstance(node, Brackets) else [node]
    )


def _with_decimals(rss: Number) -> str:
    """`describe` gives only the decimals of a very long number, which would be no claim."""
    text = describe(rss)
    return exact_text(rss) if text.startswith("about") else text
