"""A formula as statements, and each statement as the members of a chain."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from exactsubset.documents.formulas.tokens import Token
from exactsubset.errors import InputError

RELATIONS = frozenset({"=", "≈", "!=", "<", "<=", ">", ">=", "in", "∉", "⊆", "⊥"})
SYMBOLS = frozenset({"letters", "name", "text"})

_OPERATORS = frozenset("+-*/·×")
_LAYOUT = re.compile(r"\\(?:begin|end)\{(?:align|split|gather|equation|multline|eqnarray).*")
_MODULO = re.compile(r"(?:\\[pb]?|\()?mod(?:ulo)?\b")
_JOINING = re.compile(
    r"[,;. ]*(?:(?:and|so|hence|thus|therefore|giving|then|while|whereas|but|since|because)[, ]*)*"
)
_CONDITIONAL = re.compile(r"\b(?:if|iff|when|whenever|unless|for|at|or|not|otherwise)\b")


@dataclass
class Member:
    """`relation` joins it to the member before. `row` counts the rows of a display."""

    relation: str
    row: int
    tokens: list[Token] = field(default_factory=list)


@dataclass
class Statement:
    """`conditional` if it is said to hold only in some case. `side` is its place beside a ⇒."""

    start: int
    end: int
    members: list[Member]
    conditional: bool = False
    side: Literal["", "if", "then"] = ""

    @property
    def numeric(self) -> bool:
        """Whether it states a number. The 1 and the 2 of a general formula do not count."""
        for member in self.members:
            numbers = {
                token.value for token in on_the_line(member.tokens) if token.kind == "number"
            }
            symbolic = any(t.kind in SYMBOLS and t.space == 0 for t in member.tokens)
            if numbers - ({"1", "2"} if symbolic else set()):
                return True
        return False


def statements(tokens: Sequence[Token]) -> list[Statement]:
    tokens = [token for token in tokens if token.kind[0] != "\\" or not _LAYOUT.match(token.kind)]
    if any(_MODULO.match(token.value) for token in tokens if "mod" in token.value):
        raise InputError("modular arithmetic is not read")
    conditional = any(t.kind == "text" and _CONDITIONAL.search(t.value) for t in tokens)
    found = [
        Statement(part[0].start, max(t.end for t in part), _members(part), conditional)
        for clause in _clauses(_without_asides(tokens))
        for part in _listed(clause)
    ]
    if arrow := next((token for token in tokens if token.kind == "⇒"), None):
        for statement in found:
            statement.side = "if" if statement.start < arrow.start else "then"
    return found


def outermost(tokens: Sequence[Token]) -> Iterator[tuple[Token, bool]]:
    """Each token, and whether it stands outside all brackets."""
    depth = 0
    for token in tokens:
        kind = token.kind
        opens = kind in ("(", "[", "{", r"\{", "⟨") or kind.startswith(r"\begin")
        closes = kind in (")", "]", "}", r"\}", "⟩") or kind.startswith(r"\end")
        yield token, not (depth or opens or closes)
        depth += opens - closes


def split(tokens: Sequence[Token], separator: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token, outside in outermost(tokens):
        if outside and token.kind == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def on_the_line(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens that are in no subscript or superscript."""
    depth, script = 0, False
    for token in tokens:
        if depth or script:
            depth += (token.kind == "{") - (token.kind == "}")
            script = False
        elif not (script := token.kind in ("_", "^")):
            yield token


def _without_asides(tokens: Sequence[Token]) -> list[Token]:
    """A remark at the end of a row, such as `&& \\text{(by definition)}`, parts no chain."""
    kinds = ["", *(token.kind for token in tokens), "\\\\"]
    return [
        token
        for token, before, after in zip(tokens, kinds, kinds[2:], strict=False)
        if not (token.kind == "text" and before in ("&", r"\quad") and after == "\\\\")
    ]


def _clauses(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Cut where the layout or a word parts two statements, but not amid one that runs on."""
    clause: list[Token] = []
    breaks: list[Token] = []
    for index, (token, outside) in enumerate(outermost(tokens)):
        joining = token.kind == "text" and _JOINING.fullmatch(token.value)
        if outside and (joining or token.kind in ("&", "\\\\", r"\quad", ";", "⇒")):
            breaks.append(token)
            continue
        if breaks and clause:
            if not _runs_on(clause[-1], breaks, tokens, index):
                yield clause
                clause = []
            elif token.kind in RELATIONS:
                clause += [sign for sign in breaks if sign.kind == "\\\\"][:1]
        clause.append(token)
        breaks = []
    if clause:
        yield clause


def _runs_on(last: Token, breaks: Sequence[Token], tokens: Sequence[Token], index: int) -> bool:
    kinds, following = [sign.kind for sign in breaks], tokens[index].kind
    if not set(kinds) <= {"&", "\\\\", r"\quad"} or last.kind in (",", "."):
        return False
    if following in RELATIONS or last.kind in RELATIONS | _OPERATORS:
        return True
    if following not in _OPERATORS:
        return False
    if "\\\\" in kinds and kinds[-1] != "\\\\" and "&" in kinds:
        return True
    # A sign starts a statement only if a relation follows, and carries a sum on only if none does.
    for position in range(index, len(tokens)):
        if tokens[position].kind == "\\\\":
            break
        if tokens[position].kind in RELATIONS:
            if following == "-" and ("&" in kinds or tokens[position - 1].kind == "&"):
                return False
            if following == "-" and last.kind != ",":
                raise InputError("a minus sign may start a statement here, or carry one on")
    return True


def _listed(clause: list[Token]) -> list[list[Token]]:
    """Commas part statements only if each is complete: i = 1, 2, 3 is one, and so is x = 0,5."""
    clause = clause[:-1] if clause[-1].kind in (",", ".") else clause
    parts = split(clause, ",")
    if all(any(t.kind in RELATIONS or t.kind == ":" for t in part) for part in parts):
        return parts
    return [clause] if clause else []


def _members(tokens: Sequence[Token]) -> list[Member]:
    members, row = [Member("", 0)], 0
    for token, outside in outermost(tokens):
        if outside and token.kind == "\\\\":
            row += 1
        elif outside and token.kind in RELATIONS:
            members.append(Member(token.kind, row))
        else:
            members[-1].tokens.append(token)
    return members
