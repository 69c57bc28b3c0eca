"""A line as tokens, with the many ways of typing one thing brought to a single spelling."""

import re
import unicodedata
from typing import NamedTuple

from exactsubset.errors import InputError, Refused

MAX_LINE = 200_000

CLAUSES = frozenset({"given", "under", "by", "among"})
KEYWORDS = CLAUSES | {"and", "or", "not", "if", "then", "iff", "in"}

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_PLAIN_DIGITS = str.maketrans(_SUPERSCRIPTS + "₀₁₂₃₄₅₆₇₈₉−", "0123456789-0123456789-")
_SPELLINGS = {
    "−": "-", "–": "-", "**": "^", "÷": "/", "⋅": "·", "’": "'", "′": "'", "ᵀ": "'",
    "==": "=", "~": "≈", "~=": "≈", "≠": "!=", "<>": "!=", "≤": "<=", "⩽": "<=", "≥": ">=",
    "⩾": ">=", "∈": "in", "⇔": "iff", "<=>": "iff", "⟂": "⊥", "||": "‖",
}  # fmt: skip
_MARKS = [*_SPELLINGS, "!=", "<=", ">=", *"+-*/^·×:'=≈<>()[]{},|‖√∛∅∉⊆⊥"]
_LETTER = rf"[^\W\d{_SUPERSCRIPTS}ᵀ½⅓⅔¼¾]"
_NAME = rf"{_LETTER}(?:{_LETTER}|[0-9\u0300-\u036f]|\.(?=\w))*"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<end>\#.*|$)
      | (?P<numeral>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-−+]?[0-9]+)?%?)
      | (?P<rsquared>(?:adj)?R(?:²|\^2)(?=\())
      | (?P<name>{_NAME})
      | (?P<quoted>`[^`]+`)
      | (?P<text>"[^"]*"|“[^”]*”)
      | (?P<superscript>⁻?[{_SUPERSCRIPTS[:10]}]+)
      | (?P<mark>{"|".join(map(re.escape, sorted(_MARKS, key=len, reverse=True)))})
      | (?P<stray>.)
    )""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """`kind` is numeral, name, text, superscript or end, or else the mark or keyword itself."""

    kind: str
    value: str
    start: int
    end: int


def tokenize(line: str) -> list[Token]:
    if len(line) > MAX_LINE:
        raise Refused(f"a line may have at most {MAX_LINE:,} characters", "use a data file")
    tokens = []
    for match in _TOKEN.finditer(line):
        kind = match.lastgroup or "end"
        value, span = match[kind], match.span(kind)
        match kind:
            case "end":
                tokens.append(Token("end", "", span[0], span[0]))
                break
            case "stray":
                problem = "is never closed" if value in '"“`' else "has no meaning here"
                raise InputError(f"{value!r} {problem}", span=span)
            case "mark":
                kind = value = _SPELLINGS.get(value, value)
            case "rsquared":
                kind, value = "name", value[: value.index("R")] + "R2"
            case "name":
                value = _plain(value)
                kind = value if value in KEYWORDS else "name"
            case "quoted":
                kind, value = "name", value[1:-1]
            case "text":
                value = value[1:-1]
            case _:
                value = value.translate(_PLAIN_DIGITS)
        tokens.append(Token(kind, value, *span))
    return tokens


def spell_name(name: str) -> str:
    """A name as a claim must write it: in backticks, unless it is an ordinary word."""
    ordinary = re.fullmatch(_NAME, name) and name not in KEYWORDS and name == _plain(name)
    return name if ordinary else f"`{name}`"


def _plain(name: str) -> str:
    return name if name.isascii() else unicodedata.normalize("NFC", name).translate(_PLAIN_DIGITS)
