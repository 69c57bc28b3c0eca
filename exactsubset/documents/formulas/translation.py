"""One member of a chain, from TeX to the claims language. Each method returns its text."""

from __future__ import annotations

import re
from collections.abc import Sequence

from exactsubset.documents.formulas.notation import Notation, Symbol
from exactsubset.documents.formulas.statements import SYMBOLS, outermost
from exactsubset.documents.formulas.tokens import Token, argument, spelling
from exactsubset.errors import InputError

_ACCENTS = {r"\hat": "hat", r"\bar": "bar", r"\tilde": "tilde"}
_CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "⟨": "⟩", "{": "}"}
_STARTS_A_FACTOR = {*SYMBOLS, *_ACCENTS, *_CLOSERS, r"\frac", r"\sqrt", r"\ln", r"\log", r"\exp"}
_IN_A_SYMBOL = {*SYMBOLS, *_ACCENTS, *"{}_", "number"}
_MATRIX = re.compile(r"\\begin\{([pb]|small)?matrix")
_ATOM = re.compile(r"[\w.]+|`[^`]*`|\w*\([^()]*\)")
_SCIENTIFIC = re.compile(r"(-?[0-9.]+) ?[×·*] ?10\^\(?(-?[0-9]+)\)?")


def translate(tokens: Sequence[Token], notation: Notation) -> str:
    try:
        text = _Translator(tokens, notation).whole()
    except RecursionError:
        raise InputError("this is nested too deeply") from None
    # As one numeral, 1.2 × 10³ stands for a rounded number.
    scientific = _SCIENTIFIC.fullmatch(text)
    return f"{scientific[1]}e{scientific[2]}" if scientific else text


class _Translator:
    def __init__(self, tokens: Sequence[Token], notation: Notation) -> None:
        self.pending, self.notation = list(tokens)[::-1], notation
        self.bars: list[str] = []
        self.transposed = False

    @property
    def next(self) -> str:
        return self.pending[-1].kind if self.pending else "end"

    def accept(self, *kinds: str) -> str:
        return self.pending.pop().kind if self.next in kinds else ""

    def whole(self) -> str:
        text = self.sum()
        if self.pending:
            raise self.unexpected()
        return text

    def inner(self, tokens: Sequence[Token]) -> str:
        return _Translator(tokens, self.notation).whole()

    def items(self, tokens: Sequence[Token], separator: str = ",") -> list[str]:
        return [self.inner(part) for part in _split(tokens, separator)] if tokens else []

    def sum(self) -> str:
        text = self.product()
        while sign := self.accept("+", "-"):
            text += f" {sign} {self.product()}"
        return text

    def product(self) -> str:
        text = self.signed(divisor=False)
        while operator := self.accept("*", "/", "·", "×"):
            spaced = "/" if operator == "/" else f" {operator} "
            text += spaced + self.signed(divisor=operator == "/")
        return text

    def signed(self, divisor: bool) -> str:
        minus = self.accept("+", "-").strip("+")
        factors = self.factors()
        if divisor and factors[1:]:
            raise InputError("a/bc can be read in two ways")
        return minus + " * ".join(factors)

    def factors(self) -> list[str]:
        """Factors side by side. In a Σ, those that vary with the row multiply entry by entry."""
        fixed: list[str] = []
        varying: list[str] = []
        first, whole_number = True, False
        while first or self.factor_follows():
            if not first and self.pending[-1].space == 2:
                raise InputError("a wide space may stand for a product, or part two statements")
            if whole_number and self.fraction_of_numbers_follows():
                raise InputError("a number before a fraction may be a product or a mixed number")
            first, whole_number = False, self.next == "number"
            before = self.notation.entries
            factor = self.inner_product()
            (varying if self.notation.entries > before else fixed).append(factor)
        return fixed + ([":".join(map(_atomic, varying))] if varying[1:] else varying)

    def factor_follows(self) -> bool:
        kind = self.next
        if kind in ("|", "‖"):
            return self.bars[-1:] != [kind]
        if kind == r"\sum":
            return not self.notation.index
        return kind in _STARTS_A_FACTOR or kind.startswith(r"\begin") or kind[1:] in ("min", "max")

    def fraction_of_numbers_follows(self) -> bool:
        ahead = self.pending[-12:]
        if not ahead or ahead.pop().kind != r"\frac":
            return False
        return spelling(argument(ahead)).isdigit() and spelling(argument(ahead)).isdigit()

    def inner_product(self) -> str:
        text = self.power()
        if not self.transposed:
            return text
        if not self.factor_follows():
            if self.pending or not re.fullmatch(r"\(.*,.*\)", text) or text.startswith("(("):
                raise InputError("a transpose is read only in an inner product")
            return text  # a column, written as a row
        other = self.power()
        if self.transposed or "^" in _ATOM.sub("", other):
            raise InputError("this inner product can be read in two ways")
        return f"({'ones' if text == '1' else _atomic(text)}'{_atomic(other)})"

    def power(self) -> str:
        self.unwrap_symbol()
        if self.next in SYMBOLS or self.next in _ACCENTS or self.next[1:].isupper():
            text, exponent = self.symbol()
        else:
            text = self.atom()
            subscript, exponent = self.scripts()
            if subscript and not (text.startswith("length(") and spelling(subscript) == "2"):
                raise InputError(f"the subscript {spelling(subscript)} is not understood")
        self.transposed = spelling(exponent) in ("'", "T", r"\top")
        if not exponent or self.transposed:
            return text
        return f"{_atomic(text)}^{_atomic(self.inner(exponent))}"

    def unwrap_symbol(self) -> None:
        """Braces print nothing: {x}_1 is x_1."""
        while self.next == "{":
            group = self.enclosed_ahead()
            if (
                not group
                or not all(t.kind in _IN_A_SYMBOL for t in group)
                or group[0].kind == "number"
            ):
                return
            self.pending += self.enclosed()[::-1]

    def enclosed_ahead(self) -> list[Token]:
        try:
            return argument(self.pending[-12:])
        except InputError:
            return []

    def scripts(self) -> tuple[list[Token], list[Token]]:
        scripts: dict[str, list[Token]] = {}
        while self.next in ("_", "^", "'"):
            mark = self.pending.pop()
            if (kind := mark.kind.replace("'", "^")) in scripts:
                raise InputError("there are two subscripts or two superscripts")
            scripts[kind] = [mark] if mark.kind == "'" else argument(self.pending)
        return scripts.get("_", []), scripts.get("^", [])

    def symbol(self) -> tuple[str, list[Token]]:
        """A name or a statistic, with the superscript that is no part of its name."""
        accent = _ACCENTS.get(self.accept(*_ACCENTS), "")
        self.unwrap_symbol()
        if self.next not in SYMBOLS and not self.next[1:].isupper():
            raise self.unexpected()
        base = self.pending.pop()
        if base.value.lower().rstrip(".") in ("adj", "adjusted") and self.next in SYMBOLS:
            accent, base = "bar", self.pending.pop()
        name = base.value.lstrip("\\")
        if self.next == "number" and self.notation.defined(name + self.pending[-1].value):
            name += self.pending.pop().value
        elif base.kind == "letters" and len(name) > 1 and not self.notation.knows(name):
            self.pending.append(base._replace(value=name[1:], space=0))
            name = name[0]
        subscript, exponent = self.scripts()
        symbol = Symbol(name, accent, spelling(subscript), spelling(exponent) == "2")
        word = self.notation.word(symbol)
        if word and word.squared:
            exponent = []
        if word and word.takes_arguments and self.next in ("(", r"\{"):
            tokens = self.enclosed()
            listed = self.notation.listed(spelling(tokens)) if word.of_model else None
            text = f"{word.name}({', '.join(self.items(tokens) if listed is None else listed)})"
            if word.subscript:
                raise InputError(f"the subscript {word.subscript} is not understood")
            return text, exponent or self.scripts()[1]
        return self.notation.meaning(symbol, word), exponent

    def atom(self) -> str:
        self.accept("¤")
        match kind := self.next:
            case "number":
                return self.pending.pop().value + self.accept("%")
            case "(" | "[":
                items = self.items(self.enclosed())
                if not items:
                    raise InputError("the brackets are empty")
                return f"({', '.join(items)})"
            case "{":
                group = self.enclosed()
                if any(outside and t.kind in "+-/" for t, outside in list(outermost(group))[1:]):
                    if self.pending:
                        raise InputError("braces group this, but print no brackets")
                    return self.inner(group)
                return _atomic(self.inner(group))
            case r"\{":
                tokens = self.enclosed()
                listed = (
                    None if r"\{" in spelling(tokens) else self.notation.listed(spelling(tokens))
                )
                return f"{{{', '.join(self.items(tokens) if listed is None else listed)}}}"
            case "∅":
                return self.accept("∅")
            case "⟨":
                return f"dot({', '.join(self.items(self.enclosed()))})"
            case "|" | "‖":
                self.bars.append(self.accept(kind))
                inside = self.sum()
                if not self.accept(self.bars.pop()):
                    raise self.unexpected()
                return f"{'abs' if kind == '|' else 'length'}({inside})"
            case r"\frac":
                self.accept(kind)
                above, below = (self.inner(argument(self.pending)) for _ in range(2))
                return f"({_atomic(above)}/{_atomic(below)})"
            case r"\sqrt":
                return self.root()
            case r"\ln" | r"\log" | r"\exp" | r"\min" | r"\max":
                return self.function(self.accept(kind)[1:])
            case r"\sum":
                return self.sigma()
        if _MATRIX.fullmatch(kind):
            return self.matrix()
        raise self.unexpected()

    def root(self) -> str:
        self.accept(r"\sqrt")
        degree = self.inner(self.enclosed()) if self.next == "[" else "2"
        radicand = self.inner(self.enclosed() if self.next == "(" else argument(self.pending))
        if word := {"2": "sqrt", "3": "cbrt"}.get(degree):
            return f"{word}({radicand})"
        return f"({_atomic(radicand)}^(1/{_atomic(degree)}))"

    def function(self, name: str) -> str:
        if name == "log":
            self.notation.doubt = r"\log may have another base than e"
        if self.next in ("(", "[", r"\{"):
            return f"{name}({', '.join(self.items(self.enclosed()))})"
        operand = self.power()
        if self.transposed or self.next == "/" or self.factor_follows():
            raise InputError(f"it is not clear where the argument of {name} ends")
        return f"{name}({operand})"

    def sigma(self) -> str:
        self.accept(r"\sum")
        lower, upper = map(spelling, self.scripts())
        with self.notation.summing(lower, upper):
            return f"sum({' * '.join(self.factors())})"

    def matrix(self) -> str:
        rows = [self.items(row, "&") for row in _split(self.enclosed(), "\\\\") if row]
        if len(rows) > 1 and all(len(row) == 1 for row in rows):
            rows = [[entry for (entry,) in rows]]
        texts = [f"({', '.join(row)})" for row in rows]
        return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"

    def enclosed(self) -> list[Token]:
        """Take a pair of brackets, and return what is between them."""
        opener = self.pending.pop().kind
        closer = _CLOSERS.get(opener) or opener.replace("begin", "end")
        inside, depth = [], 1
        while self.pending:
            depth += (self.next == opener) - (self.next == closer)
            inside.append(self.pending.pop())
            if not depth:
                return inside[:-1]
        raise InputError("a bracket is never closed")

    def unexpected(self) -> InputError:
        if not self.pending:
            return InputError("this is not a complete formula")
        token = self.pending[-1]
        if token.kind[0].isdigit():
            return InputError(f"the comma in {token.value} may part entries, or thousands")
        return InputError(f"`{token.value}` is not understood here")


def _split(tokens: Sequence[Token], separator: str) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token, outside in outermost(tokens):
        if outside and token.kind == separator:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _atomic(text: str) -> str:
    """The text, in brackets unless it is one name, one call or within brackets already."""
    shape = text
    while (simpler := re.sub(r"\([^()]*\)", "\0", shape)) != shape:
        shape = simpler
    return text if re.fullmatch(r"[\w.]*\0?|`[^`]*`", shape) else f"({text})"
