"""A statement as claims: one for each row of its chain, from the members that can be read."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.formulas.statements import SYMBOLS, Member, Statement
from exactsubset.documents.formulas.tokens import Token, spelling
from exactsubset.documents.formulas.translation import translate
from exactsubset.errors import InputError

NUMERAL = re.compile(r"\(*-?\(*[0-9.]+(?:[eE][-+]?[0-9]+)?%?\)*")

_SYMBOL = re.compile(r"(?<![\w.])(?!(?:sqrt|cbrt|abs|length|dot|min|max|ln|exp)\()[^\W\d]|`")
_NO_UNIT = re.compile(
    r"(?i:hundred|thousand|illion|dozen|\b(?:k|mn|bn|mio|mil|pct|cents?|times|^squared|^cubed|or|"
    r"more|less|fewer|lower|higher|above|below|over|of|to|out|in|not|halves|thirds?|s[de]|e|i)\b)"
    r"|\b(?!USD|EUR|GBP|JPY|CHF|CAD)[A-Z]{2}|^[MB]$"
)
_METRIC = {"kg", "mg", "km", "cm", "mm", "ml"}
_SHAPES = {"text": "t", "¤": "t", "number": "n", **{sign: sign for sign in "^-+/·×{})"}}
_POWER = r"(?:\^(?:n|\{-?n\}))?"
_UNIT = re.compile(rf"(?<=[n)}}])(?<!\^n)t{_POWER}(?:/?t{_POWER})*(?=$|[-+/·×)}}])")
_PLAIN_SIGNS = {
    *SYMBOLS,
    *"+-/·×^_'(){}[]|‖",
    "number",
    r"\hat",
    r"\bar",
    r"\frac",
    r"\sum",
    r"\top",
}
_TERM = re.compile(
    r"(?P<sign>[-+]?) ?(?P<number>[0-9.]+|\([0-9]+/[0-9]+\))?(?:(?: [*·×] )?(?P<name>[^\W\d]\w*))?"
)


class Term(NamedTuple):
    """A member in the claims language, and where it is in the document."""

    relation: str
    text: str
    span: tuple[int, int]
    row: int = 0

    @property
    def symbolic(self) -> bool:
        return bool(_SYMBOL.search(self.text))


class Claim(NamedTuple):
    terms: tuple[Term, ...]

    @property
    def text(self) -> str:
        first, *others = self.terms
        return first.text + "".join(f" {term.relation} {term.text}" for term in others)

    @property
    def symbolic(self) -> bool:
        return any(term.symbolic for term in self.terms)

    def arithmetic(self) -> Claim | None:
        """The links at its end that hold no symbol, unless they only round one number."""
        tail = tuple(takewhile(lambda term: not term.symbolic, reversed(self.terms)))[::-1]
        worked = not all(NUMERAL.fullmatch(term.text) for term in tail)
        return Claim(tail) if worked and 1 < len(tail) < len(self.terms) else None

    def term_at(self, column: int) -> Term:
        end = -len(self.terms[0].relation) - 2
        for term in self.terms:
            end += len(term.relation) + 2 + len(term.text)
            if column < end:
                break
        return term


class Reading(NamedTuple):
    """`problem` says why some of the statement is in none of the claims."""

    claims: list[Claim]
    problem: str = ""


def read_statement(statement: Statement, notation: Notation, subject: str = "") -> Reading:
    """`subject` is what a fragment, such as `= 8` or `8`, is the value of."""
    members, problems = statement.members, list[str]()
    runs: list[list[Term]] = [[]]
    if subject:
        runs[0].append(Term("", subject, (statement.start, statement.start)))
        members = [Member("=", 0, members[0].tokens)] * bool(members[0].tokens) + members[1:]
    elif len(members) == 1 or (len(members) == 2 and not all(m.tokens for m in members)):
        return Reading([], "this is not a complete formula")
    if re.fullmatch(r"\\hat.*_i", spelling(members[0].tokens)):
        notation.index = "i"  # the fitted equation, written for any row
    bare = [_without_units(member.tokens, notation) for member in members]
    if len({unit for _, units in bare for unit in units}) > 1:
        return Reading([], "its members have different units")
    passed = None  # the relation that led to a member that is being passed over
    for member, (tokens, _) in zip(members, bare, strict=True):
        relation = member.relation if passed is None else _across(passed, member.relation)
        if runs[-1] and relation in ("=", "≈") and (begun := _begun(_anchor(runs[-1]), tokens)):
            runs.insert(-1, begun)
            passed = relation
            continue
        try:
            text = translate(tokens, notation)
        except InputError as error:
            problems.append(error.message)
            passed = relation if _can_be_passed(tokens) else ""
            continue
        run, passed = runs[-1], None
        term = Term(relation, text, (tokens[0].start, max(t.end for t in tokens)), member.row)
        if run and relation == "≈" and not (_is_printed(text) or _is_printed(run[-1].text)):
            problems.append("`≈` says nothing exact unless a number stands beside it")
            relation = ""
        if not run or not relation:
            runs.append([term])
        elif term.row != run[-1].row and run[1:]:
            runs.append([_anchor(run) if relation in "=≈" else run[-1], term])
        else:
            run.append(term)
    claims = [
        Claim(_as_coefficients(run, notation))
        for run in runs
        if run[1:] and not (problems and all(NUMERAL.fullmatch(term.text) for term in run))
    ]
    return Reading(claims, problems[0] if problems else "")


def _begun(value: Term, tokens: Sequence[Token]) -> list[Term]:
    """0.66… gives the first digits of a value, and some authors round the last of them."""
    digits = re.fullmatch(r"(-?)([0-9]{0,12}\.([0-9]{1,12}))…", spelling(tokens))
    if not digits or NUMERAL.fullmatch(value.text):
        return []
    size, unit = Decimal(digits[2]), Decimal(1).scaleb(-len(digits[3]))
    near, far = (f"{digits[1]}{bound:f}" for bound in (size - unit / 2, size + unit))
    span, (weak, strict) = (
        (tokens[0].start, tokens[-1].end),
        (">=", ">") if digits[1] else ("<=", "<"),
    )
    return [Term("", near, span), value._replace(relation=weak), Term(strict, far, span)]


def _across(before: str, after: str) -> str:
    """The relation between the two neighbours of a member that cannot be read."""
    return max(before, after) if {before, after} <= {"=", "≈"} else ""


def _can_be_passed(tokens: Sequence[Token]) -> bool:
    """Whether this is surely one expression, not the end of one statement and another's start."""
    plain = all(t.kind in _PLAIN_SIGNS | {"="} and t.space < 2 for t in tokens)
    return plain and bool(tokens) and tokens[0].kind != "number"


def _is_printed(text: str) -> bool:
    return all(map(NUMERAL.fullmatch, text.split(", ")))


def _anchor(run: Sequence[Term]) -> Term:
    """What a further row is compared with: the first of the equal members that is not rounded."""
    start = max((i for i, term in enumerate(run) if term.relation not in "=≈"), default=0)
    equal = run[start:]
    return next((term for term in equal if not NUMERAL.fullmatch(term.text)), equal[0])


def _without_units(tokens: Sequence[Token], notation: Notation) -> tuple[list[Token], set[str]]:
    """A member, and the units that follow its numbers: 3.2 kg², 110 units, 40 m/s."""
    shape = "".join("t" if t.value in _METRIC else _SHAPES.get(t.kind, "?") for t in tokens)
    kept, units, position = list[Token](), set(), 0
    for match in _UNIT.finditer(shape):
        unit = tokens[match.start() : match.end()]
        words = [token.value for token in unit if token.kind in SYMBOLS]
        kept += tokens[position : match.start()]
        position = match.end()
        if words in (["percent"], ["per cent"]):
            kept.append(unit[0]._replace(kind="%", value="%"))
        elif any(notation.knows(word) or _NO_UNIT.search(word) for word in words):
            kept += unit
        else:
            units.add(spelling(unit))
    return [*kept, *tokens[position:]], units


def _as_coefficients(run: Sequence[Term], notation: Notation) -> tuple[Term, ...]:
    """ŷ = 52.58 + 1.468 x₁ states the coefficients of the model that it names, each rounded."""
    if len(run) != 2 or not run[0].text.startswith("fitted(") or run[1].relation not in "=≈":
        return tuple(run)
    parts = [_TERM.fullmatch(part) for part in re.split(r" (?=[-+] )", run[1].text)]
    terms = [(m["name"], m["sign"].strip("+") + (m["number"] or "1")) for m in parts if m]
    names = [name for name, _ in terms if name]
    if len(terms) < len(parts) or not names or not set(names) <= set(notation.candidates):
        return tuple(run)
    if len(terms) - len(names) != notation.scope.source.intercept or len(set(names)) < len(names):
        return tuple(run)
    if notation.choices.pop("", None) is None and set(run[0].text[7:-1].split(", ")) != set(names):
        return tuple(run)
    values = ", ".join(value for _, value in sorted(terms, key=lambda term: bool(term[0])))
    relation = run[1].relation if _is_printed(values) else "="
    return (
        run[0]._replace(text=f"coef({', '.join(names)})"),
        run[1]._replace(relation=relation, text=f"({values})"),
    )
