"""The author's words, with `{{placeholders}}`, `{{if …}}` and `{{for …}}` filled in."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple, TypeAlias

from exactsubset.claims import Line, Scope
from exactsubset.claims.values import Value
from exactsubset.errors import InputError
from exactsubset.exams.expressions import Expression, Loop, TemplateError, at
from exactsubset.exams.notation import in_claims, in_latex, name_in_latex
from exactsubset.exams.prose import parse
from exactsubset.syntax import Name, spell_name

MAX_PIECES = 20_000
MAX_NESTING = 10

# A tag opens at the last two of a run of braces, so that \frac{{{a}}}{{{b}}} has two.
_TAG = re.compile(r"\{\{(?!\{)((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)(\}\})?")
_BLOCK = re.compile(r"(if|for|else|end)\b\s*(.*)", re.DOTALL)
_ROUNDED = re.compile(r"(.*\S)\s+to\s+([0-9]{1,2})\s+decimals?", re.DOTALL)
_MATHEMATICS = re.compile(r"\\.", re.DOTALL)
_OPERATOR = re.compile(r"([-+/]|\\times|\\cdot)\s*$")
_PLAIN = re.compile(r"[0-9.]+")

_RSS_TABLE = r"""| Predictors | RSS |
|:--|--:|
{{for model in models}}
| {{if model = {} }}None{{else}}\({{model}}\){{end}} | {{RSS(model)}} |
{{end}}"""


class Placeholder(NamedTuple):
    expression: Expression
    places: int | None


class Shown(NamedTuple):
    """A value that a passage prints, and the scope that gave it."""

    placeholder: Placeholder
    scope: Scope
    value: Value


class DataTable(NamedTuple):
    line: Line


@dataclass(frozen=True)
class Block:
    """`if` or `for`. `otherwise` is used where the claim is false, or the loop has no turn."""

    head: Expression | Loop
    parts: list[Part] = field(default_factory=list)
    otherwise: list[Part] = field(default_factory=list)


Part: TypeAlias = str | Placeholder | DataTable | Block


@dataclass(frozen=True)
class Passage:
    parts: list[Part]
    line: Line

    @staticmethod
    def read(text: str, start: Line) -> Passage:
        whole: list[Part] = []
        nest: list[tuple[Block | None, list[Part]]] = [(None, whole)]
        done = 0
        line = start
        for tag in _TAG.finditer(text):
            before, inside = text[done : tag.start()], tag[1].strip()
            line = replace(line, number=line.number + before.count("\n"), text=inside)
            if not tag[2]:
                raise TemplateError(line, "`{{` is never closed", "in LaTeX, write `{ {`")
            done, keyword = tag.end(), _BLOCK.fullmatch(inside)
            if keyword and (ends := _alone_on_its_line(text, tag)):
                before, done = before.rstrip(" \t"), ends
            block, parts = nest[-1]
            parts.append(before)
            match keyword.groups() if keyword else None:
                case ("if" | "for") as word, head:
                    block = Block((Loop if word == "for" else Expression).read(head, line))
                    parts.append(block)
                    nest.append((block, block.parts))
                case "else", "" if block and parts is block.parts:
                    nest[-1] = block, block.otherwise
                case "end", "" if block:
                    nest.pop()
                case None:
                    parts += _placeholder(line)
                case _:
                    hint = "write {{if …}} … {{else}} … {{end}}, or {{for …}} … {{end}}"
                    raise TemplateError(line, f"`{tag[0]}` is out of place", hint)
            if len(nest) > MAX_NESTING + 1:
                raise TemplateError(line, f"`if` and `for` nest at most {MAX_NESTING} deep")
            line = replace(line, number=line.number + text.count("\n", tag.start(), done))
        if unclosed := nest[-1][0]:
            raise TemplateError(unclosed.head.line, "this has no `{{end}}`")
        return Passage([*whole, text[done:]], start)

    def pieces(self, scope: Scope) -> list[str | Shown]:
        pieces = list(islice(_pieces(self.parts, scope), MAX_PIECES + 1))
        if len(pieces) > MAX_PIECES:
            raise TemplateError(self.line, f"the loops here make over {MAX_PIECES:,} pieces")
        return pieces

    def filled(self, scope: Scope, decimals: int | None = None) -> str:
        """`{{it}}` and `{{answer}}` are rounded to these decimals, unless they name their own."""

        def rounded(piece: str | Shown) -> str | Shown:
            match piece:
                case Shown(Placeholder(Expression(Name(name="it" | "answer")) as name, None)):
                    return piece._replace(placeholder=Placeholder(name, decimals))
            return piece

        return self.checked(markdown(list(map(rounded, self.pieces(scope)))))

    def checked(self, text: str) -> str:
        """What this passage became, unless some format could not show it."""
        try:
            parse(text)
        except InputError as error:
            problem = f"in the text that starts here, {error.message}"
            raise TemplateError(self.line, problem, error.hint) from None
        return text

    def conditions(self) -> Iterator[Expression]:
        """The claims that choose among its words."""
        blocks = [part for part in self.parts if isinstance(part, Block)]
        for block in blocks:
            if isinstance(block.head, Expression):
                yield block.head
            blocks += [p for p in block.parts + block.otherwise if isinstance(p, Block)]


def markdown(pieces: list[str | Shown]) -> str:
    """The pieces as one text, with each value in the form that suits its place."""
    texts: list[str] = []
    in_mathematics = False
    pieces = [piece for piece in pieces if piece != ""]
    for piece, after in zip(pieces, [*pieces[1:], ""], strict=False):
        if isinstance(piece, str):
            for sign in _MATHEMATICS.findall(piece):
                in_mathematics = sign[1] in "([" or (in_mathematics and sign[1] not in ")]")
            texts.append(piece)
            continue
        with at(piece.placeholder.expression.line):
            text = in_latex(piece.value, piece.scope, piece.placeholder.places)
            plain = in_claims(piece.value, piece.scope, piece.placeholder.places)
        is_set = isinstance(piece.value, frozenset)
        if in_mathematics:
            raised = isinstance(after, str) and after.lstrip().startswith("^")
            operand = _OPERATOR.search(texts[-1][-20:]) and re.match(r"-|(?!\\frac).* [-+] ", text)
            if not is_set and (operand or (raised and not _PLAIN.fullmatch(text))):
                text = f"({text})"
        elif is_set:
            text = rf"\(\{{{text}\}}\)"
        elif "(" in plain[1:]:  # a root or a matrix
            text = rf"\({text}\)"
        else:
            text = plain.replace("-", "−")
        texts.append(text)
    return "".join(texts).strip()


def _alone_on_its_line(text: str, tag: re.Match[str]) -> int | None:
    """Where the next line starts. Such a tag leaves no empty line, which would end a table."""
    start, end = text.rfind("\n", 0, tag.start()) + 1, text.find("\n", tag.end()) + 1 or len(text)
    return end if text[start:end].strip() == tag[0] else None


def _placeholder(line: Line) -> list[Part]:
    match line.text.casefold().split():
        case "rss", "table":
            return Passage.read(_RSS_TABLE, line).parts
        case "data", "table":
            return [DataTable(line)]
    if rounded := _ROUNDED.fullmatch(line.text):
        return [Placeholder(Expression.read(rounded[1], line), int(rounded[2]))]
    return [Placeholder(Expression.read(line.text, line), None)]


def _pieces(parts: list[Part], scope: Scope) -> Iterator[str | Shown]:
    for part in parts:
        match part:
            case str():
                yield part
            case Placeholder():
                yield Shown(part, scope, part.expression.value(scope))
            case DataTable():
                yield from _data_table(part.line, scope)
            case Block(head=Expression() as claim):
                yield from _pieces(part.parts if claim.holds(scope) else part.otherwise, scope)
            case Block(head=Loop() as loop):
                turns = list(loop.scopes(scope))
                for inner in turns:
                    yield ""  # so that even an empty turn counts towards the limit
                    yield from _pieces(part.parts, inner)
                yield from _pieces([] if turns else part.otherwise, scope)


def _data_table(line: Line, scope: Scope) -> Iterator[str | Shown]:
    with at(line):
        names = [*scope.source.names, scope.response]
    yield "".join(rf"| \({name_in_latex(name)}\) " for name in names)
    yield "|\n" + "|--:" * len(names) + "|"
    for row in range(1, Expression.read("n", line).whole_number(scope) + 1):
        yield "\n|"
        for name in names:
            cell = Placeholder(Expression.read(f"{spell_name(name)}[{row}]", line), None)
            yield from _pieces([" ", cell, " |"], scope)
