"""One member of a chain, from TeX to the claims language. Each method returns its text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactsubset.documents.formulas.cursor import ACCENTS, CLOSERS, Cursor
from exactsubset.documents.formulas.models import listing
from exactsubset.documents.formulas.notation import Notation, Symbol, Word
from exactsubset.documents.formulas.statements import SYMBOLS, outermost, split
from exactsubset.documents.formulas.tokens import Token, spelling
from exactsubset.errors import InputError

_FUNCTIONS = {r"\ln", r"\log", r"\exp", r"\min", r"\max"}
_STARTS_A_FACTOR = {*SYMBOLS, *ACCENTS, *CLOSERS, *_FUNCTIONS, r"\frac", r"\sqrt", r"\binom"}
_MATRIX = re.compile(r"\\begin\{([pb]|small)?matrix")
_SCIENTIFIC = re.compile(r"(-?[1-9](?:\.[0-9]+)?) [×·] 10\^\(?(-?[0-9]+)\)?")


def translate(tokens: Sequence[Token], notation: Notation) -> str:
    try:
        text = _Translator(tokens, notation).whole()
    except RecursionError:
        raise InputError("this is nested too deeply") from None
    # As one numeral, 1.2 × 10³ stands for a rounded number.
    scientific = _SCIENTIFIC.fullmatch(text)
    return f"{scientific[1]}e{scientific[2]}" if scientific else text


class _Translator(Cursor):
    def __init__(self, tokens: Sequence[Token], notation: Notation) -> None:
        super().__init__(tokens)
        self.notation, self.bars, self.transposed = notation, list[str](), False

    def whole(self) -> str:
        text = self.sum()
        if self.pending:
            raise self.unexpected()
        return text[1:-1] if _shape(text) == "\0" and "," not in _shape(text[1:-1]) else text

    def inner(self, tokens: Sequence[Token]) -> str:
        return _Translator(tokens, self.notation).whole()

    def items(self, tokens: Sequence[Token], separator: str = ",") -> str:
        return ", ".join(map(self.inner, split(tokens, separator))) if tokens else ""

    def sum(self) -> str:
        text = self.product()
        while sign := self.accept("+", "-"):
            text += f" {sign} {self.product()}"
        return text

    def product(self) -> str:
        text = self.signed(divisor=False)
        while operator := self.accept("*", "/", "·", "×"):
            text += "/" if operator == "/" else f" {operator} "
            text += self.signed(divisor=operator == "/")
        return text

    def signed(self, divisor: bool) -> str:
        minus, factors = self.accept("+", "-").strip("+"), self.factors()
        if divisor and factors[1:]:
            raise InputError("a/bc can be read in two ways")
        return minus + " * ".join(factors)

    def factors(self) -> list[str]:
        """Factors side by side. In a Σ, those that vary with the row multiply entry by entry."""
        fixed, varying = list[str](), list[str]()
        while True:
            numeral, before = self.next == "number", self.notation.entries
            factor = self.inner_product()
            (varying if self.notation.entries > before else fixed).append(factor)
            if not self.factor_follows():
                return fixed + ([":".join(map(_atomic, varying))] if varying[1:] else varying)
            if self.pending[-1].space == 2:
                raise InputError("a wide space may stand for a product, or part two statements")
            if numeral and self.next == r"\frac" and all(map(_is_whole, self.ahead(1, 2))):
                raise InputError("a number before a fraction may be a product or a mixed number")

    def factor_follows(self) -> bool:
        kind = self.next
        if kind in ("|", "‖"):
            return self.bars[-1:] != [kind]
        if kind == r"\sum":
            return not self.notation.index
        return kind in _STARTS_A_FACTOR or kind.startswith(r"\begin")

    def inner_product(self) -> str:
        text = self.power()
        if not self.transposed:
            return text
        if self.factor_follows():
            other = self.power()
            if self.transposed or "^" in _shape(other):
                raise InputError("this inner product can be read in two ways")
            return f"({'ones' if text == '1' else _atomic(text)}'{_atomic(other)})"
        written_out = _shape(text) == "\0" and "," in _shape(text[1:-1]) and "((" not in text
        if self.pending or not (written_out or self.notation.is_vector(text)):
            raise InputError("a transpose is read only of a vector, or in an inner product")
        return text

    def power(self) -> str:
        self.unwrap_symbol()
        if self.next in SYMBOLS or self.next in ACCENTS or self.next[1:].isupper():
            text, exponent = self.symbol()
        else:
            text = self.atom()
            subscript, exponent = self.scripts()
            if subscript and not (text.startswith("length(") and spelling(subscript) == "2"):
                raise InputError(f"the subscript {spelling(subscript)} is not understood")
        self.transposed = spelling(exponent) in ("'", "T", r"\top")
        if not exponent or self.transposed:
            return text
        if text == "exp(1)":
            return f"exp({self.inner(exponent)})"
        return f"{_atomic(text)}^{_atomic(self.inner(exponent))}"

    def symbol(self) -> tuple[str, list[Token]]:
        """A name or a statistic, and the superscript that is no part of its name."""
        accent, name = self.name()
        subscript, exponent = self.scripts()
        symbol = Symbol(name, accent, spelling(subscript), spelling(exponent))
        plain = self.next == "(" and symbol == (name, "", "", "")
        if plain and (call := self.notation.conditional(name, spelling(self.bracketed_ahead()))):
            self.enclosed()
            return call, self.scripts()[1]
        word = self.notation.word(symbol)
        exponent = [] if word and word.squared else exponent
        if word and not word.bare and self.next in ("(", r"\{"):
            return self.call(word), exponent or self.scripts()[1]
        return self.notation.meaning(symbol, word), exponent

    def name(self) -> tuple[str, str]:
        """The accent and the name. Letters that spell no known name are taken one at a time."""
        accent = ACCENTS.get(self.accept(*ACCENTS), "")
        self.unwrap_symbol()
        if self.next not in SYMBOLS and not self.next[1:].isupper():
            raise self.unexpected()
        base = self.pending.pop()
        if base.value.lower().rstrip(".") in ("adj", "adjusted") and self.next in SYMBOLS:
            accent, base = "bar", self.pending.pop()
        name = base.value.lstrip("\\")
        if self.next == "number" and self.notation.defined(name + self.pending[-1].value):
            return accent, name + self.pending.pop().value
        if base.kind == "letters" and len(name) > 1 and not self.notation.knows(name):
            self.pending.append(base._replace(value=name[1:], space=0))
            return accent, name[0]
        return accent, name

    def call(self, word: Word) -> str:
        if word.subscript:
            raise InputError(f"the subscript {word.subscript} is not understood")
        tokens = self.enclosed()
        if word.of_model and spelling(tokens).lower() == "full":
            return f"{word.name}({self.notation.model(spelling(tokens))})"
        if word.of_model:
            return f"{word.name}({self.members(tokens)})"
        inside = self.items(tokens)
        if word.name == "se" and _shape(inside) in ("slope\0", "intercept\0"):
            kind, _, model = inside[:-1].partition("(")
            inside = (
                model if kind == "slope" else f"intercept given {model}".removesuffix(" given ")
            )
        return f"{word.name}({inside})"

    def members(self, tokens: Sequence[Token]) -> str:
        names = self.notation.listed(spelling(tokens))
        return self.items(tokens) if names is None else listing(names)

    def atom(self) -> str:
        self.accept("¤")
        match kind := self.next:
            case "number":
                return self.pending.pop().value + self.accept("%")
            case "(" | "[":
                return f"({self.items(self.enclosed())})"
            case "{" | r"\underbrace" | r"\overbrace":
                return self.group()
            case r"\{":
                tokens = self.enclosed()
                nested = r"\{" in spelling(tokens)
                return f"{{{self.items(tokens) if nested else self.members(tokens)}}}"
            case "∅":
                return self.accept(kind)
            case "⟨":
                return f"dot({self.items(self.enclosed())})"
            case "|" | "‖":
                self.bars.append(self.accept(kind))
                inside = self.sum()
                if not self.accept(self.bars.pop()):
                    raise self.unexpected()
                return f"{'abs' if kind == '|' else 'length'}({inside})"
            case r"\frac" | r"\binom":
                self.accept(kind)
                above, below = (_atomic(self.inner(self.argument())) for _ in range(2))
                return f"({above}/{below})" if kind == r"\frac" else _binomial(above, below)
            case r"\sqrt":
                return self.root()
            case r"\sum":
                self.accept(kind)
                with self.notation.summing(*map(spelling, self.scripts())):
                    return f"sum({' * '.join(self.factors())})"
        if kind in _FUNCTIONS:
            return self.function(self.accept(kind)[1:])
        if _MATRIX.fullmatch(kind):
            return self.matrix()
        raise self.unexpected()

    def group(self) -> str:
        """2{a + b} prints as 2a + b, so a sum in braces is read only where it stands alone."""
        alone, labelled = (
            len(self.pending) == self.length,
            self.accept(r"\underbrace", r"\overbrace"),
        )
        group = self.argument()
        if labelled:
            self.scripts()
        loose = any(outside and t.kind in "+-/" for t, outside in list(outermost(group))[1:])
        if loose and (self.pending or not alone):
            raise InputError("braces group this, but print no brackets")
        return _atomic(self.inner(group))

    def root(self) -> str:
        self.accept(r"\sqrt")
        degree = self.inner(self.enclosed()) if self.next == "[" else "2"
        radicand = self.inner(self.enclosed() if self.next == "(" else self.argument())
        if word := {"2": "sqrt", "3": "cbrt"}.get(degree):
            return f"{word}({radicand})"
        return f"({_atomic(radicand)}^(1/{_atomic(degree)}))"

    def function(self, name: str) -> str:
        if name == "log" and self.accept("_"):
            base = self.inner(self.argument())
            return f"({self.function('ln')}/ln({base}))"
        if name == "log":
            self.notation.doubt = r"\log may have another base than e"
        if self.next in ("(", "[", r"\{"):
            return f"{name}({self.items(self.enclosed())})"
        operand = self.power()
        if self.transposed or self.next == "/" or self.factor_follows():
            raise InputError(f"it is not clear where the argument of {name} ends")
        return f"{name}({operand})"

    def matrix(self) -> str:
        rows = [row for row in split(self.enclosed(), "\\\\") if row]
        return f"({', '.join(self.row(row, len(rows)) for row in rows)})"

    def row(self, tokens: Sequence[Token], rows: int) -> str:
        """A single row, like a single column, is a vector."""
        entries = self.items(tokens, "&")
        return f"({entries})" if rows > 1 and "," in _shape(entries) else entries


def _binomial(above: str, below: str) -> str:
    if not re.fullmatch("[1-9][0-9]?", below):
        raise InputError("a binomial coefficient is read for 1 to 99 chosen")
    return f"({' * '.join(f'({above} - {i})/{i + 1}' for i in range(int(below)))})"


def _is_whole(tokens: Sequence[Token]) -> bool:
    return spelling(tokens).isdigit()


def _shape(text: str) -> str:
    """The text with a NUL in place of each outermost pair of brackets and all within it."""
    while "(" in text and (simpler := re.sub(r"\([^()]*\)", "\0", text)) != text:
        text = simpler
    return text


def _atomic(text: str) -> str:
    """The text, in brackets unless it is one name, one call or within brackets already."""
    return text if re.fullmatch(r"[\w.]*\0?|`[^`]*`", _shape(text)) else f"({text})"
