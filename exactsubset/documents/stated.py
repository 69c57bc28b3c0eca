"""The statements of a section's formulas, with the shorthand that prose allows written out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactsubset.claims import Verdict
from exactsubset.documents.formulas.statements import Member, Statement, statements
from exactsubset.documents.formulas.tokens import Token, tokenize
from exactsubset.documents.pieces import Formula
from exactsubset.documents.prose import Context
from exactsubset.documents.sections import Finding, Section, remarked
from exactsubset.errors import InputError

_ONE_SYMBOL = re.compile(r"[a-zA-Z]+(?:_\w)?")
_DECIMAL_COMMA = re.compile(
    r"(?:= *-?|(?=[0-9]+\{))(?:0\{?,\}?[0-9]|[0-9]+\{?,\}?[0-9]{1,2}(?![0-9,]))"
)
_COMMA_IN_A_NUMBER = re.compile(r"\{,\}|(?:=|approx) *-?[0-9]+,[0-9]")
_LABELS = re.compile(r"(?:\$|\\\()[\w{}\\, ]+(?::[^$)]*)?(?:\$|\\\))")
_RSS = re.compile(r"rss|sse|residual sums? of squares")
_OTHER_MEASURES = re.compile(
    r"reduc|decreas|improv|\bgain|\bdrop|\bfall|coefficient|slope|correlat|weight|ratio\b|count"
    r"|\b(?:aic|bic|mse|c_?p|vif|press|cv|f|t|p)\b|r\^?\{?[2²]|squared|statistic|test|valid|error"
)


class Stated(NamedTuple):
    statement: Statement
    formula: Formula
    context: Context

    @property
    def span(self) -> tuple[int, int]:
        return self.statement.start, self.statement.end


def stated_in(section: Section, unread: list[Finding]) -> list[Stated]:
    """A formula that cannot even be cut into statements is added to `unread`."""
    document, found = section.document, list[Stated]()
    decimal_commas = any(_DECIMAL_COMMA.search(formula.text) for formula, *_ in section.passages)
    for formula, context, table in section.passages:
        if _ONE_SYMBOL.fullmatch(formula.text):
            continue
        if section.marked(formula, "skip") or section.marked(table, "skip"):
            continue
        try:
            if decimal_commas and _COMMA_IN_A_NUMBER.search(formula.text):
                raise InputError("a decimal comma is not read")
            parts = statements(tokenize(formula.text, formula.start, document.macros))
        except InputError as error:
            if re.search("[0-9]", formula.text):
                start = formula.end - len(formula.text.lstrip())
                span = start, formula.end
                unread.append(remarked(document, span, Verdict.UNCHECKED, error.message))
            continue
        for statement in parts:
            first, *others = statement.members
            fragment = not others or (not first.tokens and others[0].relation == "<")
            if table and fragment and not section.marked(formula, "is"):
                continue  # a heading or a figure, which is read with its table
            if found and _is_rounding_of(found[-1], statement, context):
                last = found[-1].statement
                last.members.append(
                    Member("≈", last.members[-1].row + 1, statement.members[0].tokens)
                )
                last.end = statement.end
            else:
                _write_out_label(statement, formula, section)
                found.append(Stated(statement, formula, context))
    return found


def _is_rounding_of(last: Stated, statement: Statement, context: Context) -> bool:
    first, *others = statement.members
    decimal = [t.kind for t in first.tokens if t.kind != "-"] == ["number"]
    if others or not decimal or "." not in first.tokens[-1].value:
        return False
    equation = last.statement.members[-1].relation == "="
    return (
        equation
        and last.context.before == context.before[: -len(context.gap) - 1]
        and (context.rounds_the_last)
    )


def _write_out_label(statement: Statement, formula: Formula, section: Section) -> None:
    """AB:320 gives an RSS, if that is the last measure named, and the sentence names no other."""
    tokens = statement.members[0].tokens
    colons = [index for index, token in enumerate(tokens) if token.kind == ":"]
    if len(colons) != 1 or statement.members[1:] or not 0 < colons[0] < len(tokens) - 1:
        return
    label, value = tokens[: colons[0]], tokens[colons[0] + 1 :]
    if label[0].kind == "number" or not _speaks_of_rss(section, formula):
        return
    word, opening, closing = _made(label[0], ("text", "RSS"), ("(", "("), (")", ")"))
    statement.members = [Member("", 0, [word, opening, *label, closing]), Member("=", 0, value)]


def _speaks_of_rss(section: Section, formula: Formula) -> bool:
    text = section.document.text
    before = text[max(section.start, formula.start - 2000) : formula.start].lower()
    before = _LABELS.sub("", before)
    if _OTHER_MEASURES.search(re.split(r"[.?!]\s|\n\s*\n|-->", before)[-1]):
        return False
    *earlier, since = _RSS.split(before)
    return bool(earlier) and not _OTHER_MEASURES.search(since.rpartition("\n\n")[2])


def _made(place: Token, *tokens: tuple[str, str]) -> Iterator[Token]:
    return (Token(kind, value, place.start, place.end) for kind, value in tokens)
