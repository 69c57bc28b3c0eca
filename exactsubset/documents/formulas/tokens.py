"""A formula as tokens, with macros expanded and all that only sets the type left out."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from exactsubset.documents.pieces import Macro
from exactsubset.errors import InputError

MAX_TOKENS = 100_000

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
GREEK = {
    unicodedata.lookup(f"greek small letter {n.replace('mb', 'm')}"): n for n in _GREEK.split()
}

_SPELLINGS = {
    spelling: sign
    for sign, spellings in {
        "≈": r"\approx \simeq \doteq \approxeq \thickapprox", "!=": r"\ne \neq \not= ≠",
        "<=": r"\le \leq \leqslant ≤", ">=": r"\ge \geq \geqslant ≥", "<": r"\lt &lt;",
        ">": r"\gt &gt;", "in": r"\in ∈", "∉": r"\notin", "⊥": r"\perp \bot", "⊆": r"\subseteq",
        "-": "− –", "*": r"\ast ∗", "·": r"\cdot ⋅", "×": r"\times", "/": r"\div ÷", "%": r"\%",
        "'": r"\prime ′ ’ ᵀ", "‖": r"\| \lVert \rVert \Vert", "|": r"\lvert \rvert \vert",
        "∅": r"\emptyset \varnothing", r"\{": r"\lbrace", r"\}": r"\rbrace", ":": r"\colon",
        "[": r"\lbrack", "]": r"\rbrack", "⟨": r"\langle", "⟩": r"\rangle", "∪": r"\cup",
        r"\binom": r"\dbinom \tbinom",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac", r"\sqrt": "√", r"\sum": "∑",
        r"\hat": r"\widehat", r"\bar": r"\overline", r"\tilde": r"\widetilde", r"\quad": r"\qquad",
        r"\top": r"\intercal ⊤", "_": r"\_", "…": r"\dots \ldots \cdots \dotsc \dotsb ...",
        "\\\\": r"\cr",
        "⇒": r"\Rightarrow \implies \Longrightarrow \iff \Leftrightarrow \therefore ⟹",
    }.items()
    for spelling in spellings.split()
}  # fmt: skip
_CURRENCIES = {r"\$", r"\pounds", r"\euro", *"£€¥"}
_THIN_SPACES = {r"\,", r"\!", r"\thinspace"}
_WIDE_SPACES = {"\\ ", "\\\n", r"\;", r"\:", "~", r"\enspace", r"\hfill"}
_UPRIGHT = "text|textrm|textit|textbf|textsf|textsc|texttt|textnormal|emph|mbox"
_UPRIGHT += r"|mathrm|mathit|mathsf|mathtt|operatorname\*?"
_TYPE = re.compile(
    rf"\\(?:{_UPRIGHT}|mathbf|boldsymbol|bm|pmb|vec|ensuremath|left|right|[bB]igg?[lr]?|limits"
    r"|(?:display|text|script)style|nonumber|notag|rm|bf|it|sf|bfseries|xspace|mathop|num)"
)
#: These are left out with their first argument.
_ASIDES = {r"\label", r"\tag", r"\phantom", r"\hphantom", r"\vphantom", r"\color", r"\textcolor"}
_ASIDES |= {r"\tnote"}
#: Commands of common packages, unless the document defines them.
_USUAL = {
    "boxed": Macro(1, "#1"), "SI": Macro(2, r"#1\,\text{units}"), "T": Macro(0, r"\top"),
    "qty": Macro(2, r"#1\,\text{units}"), "norm": Macro(1, r"\|#1\|"), "abs": Macro(1, "|#1|"),
    "hspace": Macro(1, r"\;"), "varepsilon": Macro(0, r"\epsilon"),
    "textsuperscript": Macro(1, "^{#1}"), "textsubscript": Macro(1, "_{#1}"),
}  # fmt: skip
_REWRITTEN = {"ŷ": r"\hat y", "ȳ": r"\bar y", "²": "^2", "³": "^3"}
_REWRITTEN |= {digit: f"_{i}" for i, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
_LETTER = rf"[^\W\d_ᵀ{''.join([*_REWRITTEN, *GREEK])}]"
_SEPARATOR = r"\{,\}|,\\!|\\,|[\u2009\u202f]"
_NUMBER = r"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_WORDS = rf"[ ~,;.]*(?:{_LETTER}(?:[^\W_]|[ ~.,:;/-]|\\_)*(?:\^[23])?|\([a-z][a-z ]+\))?"
_TOKEN = re.compile(
    rf"""(?P<grouped>[1-9][0-9]{{0,2}}(?:(?:{_SEPARATOR})[0-9]{{3}})+(?![0-9])(?:\.[0-9]+)?)
      | (?P<commas>(?<![0-9],)[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+(?!,?[0-9])(?:\.[0-9]+)?)
      | (?P<number>{_NUMBER})
      | (?P<accented>[^\W\d_][\u0302\u0304\u0305])
      | (?P<letters>{_LETTER}+)
      | \\(?:{_UPRIGHT})\s*\{{(?P<text>{_WORDS})\}}
      | \\(?:overset|stackrel)\{{(?:\([\w.]+\)|\\eqref\{{[^{{}}]*\}})\}}\{{(?P<labelled>=)\}}
      | (?P<environment>\\(?:begin|end)\s*\{{[a-zA-Z]+)\*?\}}
      | (?P<row>\\\\)\*?(?:\[[-0-9.]+[a-z]{{2}}\])?
      | (?P<sign>\\operatorname\*|\\not=|\.\.\.|\\[a-zA-Z]+|\\.|\#[1-9]|&[lg]t;|[<>]=|\S)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    """`kind` is number, letters (perhaps several symbols), name, text, or else the sign itself.

    `space` is the room before it that the author asked for: 0, 1 if thin, 2 if wide.
    """

    kind: str
    value: str
    start: int
    end: int
    space: int = 0


def tokenize(text: str, offset: int, macros: Mapping[str, Macro]) -> list[Token]:
    pending = list(_scan(text, offset))[::-1]
    tokens: list[Token] = []
    space, start = 0, None
    for _ in range(MAX_TOKENS):
        if not pending:
            return tokens
        token = pending.pop()
        kind = token.kind
        if kind[0] == "\\" and (macro := macros.get(kind[1:]) or _USUAL.get(kind[1:])):
            pending += _expansion(token, macro, pending)[::-1]
        elif kind in _THIN_SPACES or kind in _WIDE_SPACES:
            space = max(space, 1 + (kind in _WIDE_SPACES))
        elif kind in _ASIDES:
            argument(pending)
        elif kind[0] == "\\" and _TYPE.fullmatch(kind):
            start = token.start if start is None else start
        else:
            if space or start is not None:
                start = token.start if start is None else start
                token = token._replace(space=max(space, token.space), start=start)
            tokens.append(_spelt(token))
            space, start = 0, None
    raise InputError("this formula is too long, or a macro in it never ends")


def argument(pending: list[Token]) -> list[Token]:
    """Take a group, or one character as TeX does, from tokens that are in reverse order."""
    if not pending:
        raise InputError("an argument is missing")
    first = pending.pop()
    if first.kind in ("number", "letters") and len(first.value) > 1:
        rest = first.value[1:]
        pending.append(first._replace(value=rest, start=min(first.start + 1, first.end)))
        return [first._replace(value=first.value[0])]
    if first.kind != "{":
        return [first]
    group, depth = [], 1
    while pending:
        depth += (pending[-1].kind == "{") - (pending[-1].kind == "}")
        group.append(pending.pop())
        if not depth:
            return group[:-1]
    raise InputError("a brace is never closed")


def spelling(tokens: Sequence[Token]) -> str:
    """The tokens run together, as in a name or a label."""
    return "".join(token.value for token in tokens if token.kind not in ("{", "}"))


def _scan(text: str, offset: int) -> Iterator[Token]:
    depth = 0
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "sign"
        value, start, end = match[kind], offset + match.start(), offset + match.end()
        if kind == "commas" and depth > 0:
            yield from _commas_in_brackets(value, start, text)
        elif kind in ("grouped", "commas"):
            yield Token("number", re.sub(r"[^0-9.]", "", value), start, end)
        elif kind == "text":
            words, caret, power = value.replace("~", " ").replace("\\_", "_").partition("^")
            space = 2 * words.startswith(" ")
            yield Token("text" if words.strip() else r"\;", words.strip(), start, end, space)
            yield from _scan(caret + power, end - 2)
        elif kind == "accented" or value in _REWRITTEN:
            accent = r"\hat " if value[-1] == "\u0302" else r"\bar "
            for token in _scan(_REWRITTEN.get(value, accent + value[0]), 0):
                yield token._replace(start=start, end=end)
        elif kind in ("number", "letters"):
            yield Token(kind, value, start, end)
        else:
            depth += (value in "([") - (value in ")]")
            yield Token(value if kind == "sign" else "".join(value.split()), value, start, end)


def _commas_in_brackets(digits: str, start: int, formula: str) -> Iterator[Token]:
    """(1,200,300) is a vector, but where other commas have a space there is no telling."""
    if re.search(r",(?:\s|\\[,; ])", formula):
        yield Token(digits, digits, start, start + len(digits))
        return
    for part in re.finditer(",|[^,]+", digits):
        kind = "," if part[0] == "," else "number"
        yield Token(kind, part[0], start + part.start(), start + part.end())


def _spelt(token: Token) -> Token:
    if token.kind in _CURRENCIES:
        return token._replace(kind="¤")
    if sign := _SPELLINGS.get(token.kind):
        return token._replace(kind=sign, value=sign)
    name = GREEK.get(token.kind) or token.kind[1:]
    return token._replace(kind="name", value=name) if name in GREEK.values() else token


def _expansion(use: Token, macro: Macro, pending: list[Token]) -> list[Token]:
    if macro.body is None:
        raise InputError(f"the definition of {use.kind} is not followed")
    arguments = {f"#{i}": argument(pending) for i in range(1, macro.parameters + 1)}
    end = max([use.end, *(t.end + 1 for group in arguments.values() for t in group[-1:])])
    body = (token._replace(start=use.start, end=end) for token in _scan(macro.body, 0))
    return [part for token in body for part in arguments.get(token.kind, [token])]
