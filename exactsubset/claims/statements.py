"""Lines, and the four things that one can be: a heading, premises, a `let` or a claim."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from exactsubset.errors import InputError, unknown_name
from exactsubset.syntax import Chain, Logic, Node, Parser

_HEADING = re.compile(r"\s*example\b(?!\s*[=(])", re.IGNORECASE)
_CONTINUES = re.compile(r"([^#]*,)\s*(#.*)?")
_THOUSANDS = re.compile(r"\d,\d")


@dataclass(frozen=True, slots=True)
class Line:
    """Text in the claims language, and where it starts. Lines and columns count from 1."""

    file: str
    number: int
    text: str
    column: int = 1


@dataclass(frozen=True, slots=True)
class Directive:
    """A premise that starts with a phrase: `predictors A, B`, or `no intercept`."""

    phrase: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Given:
    premises: tuple[Directive | Node, ...]


@dataclass(frozen=True, slots=True)
class Let:
    name: str
    value: Node


def lines_of(text: str, file: str, first: int = 1) -> Iterator[Line]:
    """The lines that say something. One that ends in a comma runs on into the next."""
    held: list[str] = []
    start = first
    for number, piece in enumerate([*text.split("\n"), ""], first):
        piece = piece.rstrip()
        if not held:
            start = number
        heading = not held and is_heading(piece)
        if not heading and (match := _CONTINUES.fullmatch(piece)):
            held.append(match[1].lstrip() if held else match[1])
            continue
        whole = " ".join([*held, piece.lstrip()]) if held else piece
        held = []
        if whole.strip() and not whole.lstrip().startswith("#"):
            yield Line(file, start, whole)


def is_heading(text: str) -> bool:
    return bool(_HEADING.match(text))


def is_premise(text: str) -> bool:
    return bool(re.match(r"\s*given\b", text, re.IGNORECASE))


def examples(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines of each example, without its heading."""
    example: list[Line] = []
    for line in lines:
        if is_heading(line.text):
            yield example
            example = []
        else:
            example.append(line)
    yield example


def parse_statement(text: str, phrases: Collection[str]) -> Given | Let | Node:
    parser = Parser(text)
    first = parser.next.value.casefold()
    statement: Given | Let | Node
    if first == "given":
        parser.take()
        parser.accept(":")
        statement = Given(tuple(_premises(parser, phrases)))
    elif first == "let" and parser.peek(1).kind == "name":
        parser.take()
        name = parser.take().value
        parser.expect("=")
        statement = Let(name, parser.claim())
    else:
        _catch_misspelt_keyword(parser)
        statement = _claims(parser)
    parser.expect("end")
    return statement


def parse_claim(text: str) -> Node:
    parser = Parser(text)
    claim = _claims(parser)
    parser.expect("end")
    return claim


def _claims(parser: Parser) -> Node:
    """A comma between claims means `and`."""
    start, claims = parser.next.start, [parser.claim()]
    while _comma(parser):
        claims.append(parser.claim())
    return Logic(*parser.source(start), "and", tuple(claims)) if claims[1:] else claims[0]


def _premises(parser: Parser, phrases: Collection[str]) -> list[Directive | Node]:
    premises: list[Directive | Node] = []
    while True:
        last = premises[-1] if premises else None
        listing = isinstance(last, Directive) and bool(last.arguments)
        if phrase := _phrase(parser, phrases):
            bare = parser.next.kind in (",", "end")
            premises.append(Directive(phrase, () if bare else (parser.claim(),)))
        else:
            node = parser.claim()
            if isinstance(node, Logic) and node.operator == "and":
                premises += node.operands
            elif isinstance(last, Directive) and listing and not isinstance(node, Chain):
                premises[-1] = replace(last, arguments=(*last.arguments, node))
            else:
                premises.append(node)
        if not _comma(parser):
            return premises


def _phrase(parser: Parser, phrases: Collection[str]) -> str | None:
    """Take the phrase that comes next, unless it is a name that is being given a value."""
    for length in 3, 2, 1:
        words = [parser.peek(i) for i in range(length)]
        phrase, after = " ".join(word.value.casefold() for word in words), parser.peek(length).kind
        quoted = any(parser.line[word.start : word.start + 1] in '`"' for word in words)
        if phrase in phrases and after != "=" and not quoted:
            for _ in words:
                parser.take()
            return phrase
    if parser.next.kind == "name" and parser.peek(1).kind in ("name", "text"):
        words = [parser.next, parser.peek(1)]
        error = unknown_name("premise", " ".join(w.value for w in words), phrases)
        raise InputError(error.message, error.hint, (words[0].start, words[1].end))
    return None


def _comma(parser: Parser) -> bool:
    at = parser.next.start
    if parser.next.kind == "," and _THOUSANDS.match(parser.line, at - 1):
        hint = "write 1200 for twelve hundred and 0.5 for a half, with no comma"
        raise InputError("a comma stands between digits", hint, (at, at + 1))
    return parser.accept(",")


def _catch_misspelt_keyword(parser: Parser) -> None:
    first, second = parser.next, parser.peek(1)
    if first.kind == second.kind == "name":
        error = unknown_name("keyword", first.value, ["given", "let", "example"])
        if error.hint.startswith("did you mean"):
            raise InputError(error.message, error.hint, (first.start, first.end))
