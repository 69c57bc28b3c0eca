"""The two notes hold, and none of their claims would survive a change."""

from pathlib import Path

import pytest

import exactsubset as es
from exactsubset.claims import parse_claim
from exactsubset.syntax import Braces, Call, Chain, Logic

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
NOTES = [EXAMPLES / "greedy-and-best-subset.claims", EXAMPLES / "nested-models.claims"]
OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", "!=": "=", "in": "not in", "∉": "in"}


def alterations(claim):
    """The claim with each one of its members changed, or each of its relations turned round."""
    node = parse_claim(claim)
    if isinstance(node, Logic) or not isinstance(node, Chain) or "⊥" in node.relations:
        yield f"not ({claim})"
        return
    subsets = any(
        isinstance(side, Braces) or (isinstance(side, Call) and side.name in ("best", "added"))
        for side in node.operands
    )
    for relation, left, right in zip(
        node.relations, node.operands, node.operands[1:], strict=False
    ):
        start, end = right.span
        if relation in OPPOSITE:
            yield f"{claim[: left.span[1]]} {OPPOSITE[relation]} {claim[start:]}"
        elif right.text.startswith("span"):
            yield f"{claim[:start]}span(A){claim[end:]}"
        elif not subsets:
            yield f"{claim[:start]}({right.text} + 1/1000){claim[end:]}".replace("≈", "=")
        else:
            other = "{{A}}" if right.text.startswith("{{") else "{}"
            yield f"{claim[:start]}{other}{claim[end:]}"


@pytest.mark.parametrize("note", NOTES, ids=lambda path: path.stem)
def test_every_claim_holds_and_fails_once_altered(note):
    text = note.read_text(encoding="utf-8")
    report, lines = es.check(note), text.split("\n")
    assert report.ok and len(report.claims) > 50
    for entry in report.claims:
        first = max(i for i in range(entry.line) if lines[i].startswith("example"))
        premises = [line for line in lines[first : entry.line] if line.startswith(("given", "let"))]
        for altered in alterations(entry.text):
            outcome = es.check_text("\n".join([*premises, altered]))
            assert [e.verdict for e in outcome.claims] == ["wrong"], altered


def test_the_whole_folder_passes(command):
    assert command("check", EXAMPLES)[0] == 0
