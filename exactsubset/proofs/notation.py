"""Terms as text and as LaTeX. Nothing here is trusted: it only prints."""

import re
import unicodedata

from exactsubset.proofs.terms import Term

_CLAIM, _AND, _RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(7)

_SIGNS = {
    "<=": r"\le", "≤": r"\le", ">=": r"\ge", "≥": r"\ge", "!=": r"\ne", "≠": r"\ne", "−": "-",
    "≈": r"\approx", "~": r"\approx", "⊥": r"\perp", "⊆": r"\subseteq", "∉": r"\notin",
    "in": r"\in", "∈": r"\in", "∅": r"\emptyset", "*": r"\cdot", "·": r"\cdot", "×": r"\times",
    "‖": r"\|", "√": r"\surd", "²": "{}^2", "³": "{}^3", "{": r"\{", "}": r"\}", "%": r"\%",
    "R2": "R^2", "adjR2": r"\bar R^2", "^": r"\mathbin{\wedge}", "’": "'", "′": "'",
}  # fmt: skip
_IN_PROSE = {
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": "$<$", ">": "$>$", "|": "$|$", **{c: "\\" + c for c in "{}$&#_%"},
}  # fmt: skip
_WORDS = frozenset({"if", "then", "and", "or", "not", "given", "under", "by", "among", "iff"})
_TOKEN = re.compile(r"`[^`]*`|[<>!]=|\^\d+(?![.\d])|[A-Za-z][A-Za-z0-9_.]*|.\u0302?", re.DOTALL)
_GREEK = "αβγδεζηθικλμνξπρστυφχψω"


def text(term: Term) -> str:
    return _written(term, False)[0]


def latex(term: Term) -> str:
    return _written(term, True)[0]


def formula_latex(formula: str) -> str:
    """A label or a claim, for math mode. Whatever it holds stays text."""
    return " ".join(_token_latex(token) for token in _TOKEN.findall(formula) if token.strip())


def prose_latex(prose: str) -> str:
    return "".join(
        _IN_PROSE.get(c) or (f"${_token_latex(c)}$" if _is_sign(c) else c)
        for c in re.findall(r".\u0302?", prose)
    )


def _is_sign(c: str) -> bool:
    return not c.isascii() and (c in _SIGNS or c[0] in _GREEK or len(c) > 1)


def _token_latex(token: str) -> str:
    if token in _SIGNS:
        return _SIGNS[token]
    if token in _WORDS:
        return rf"\text{{ {token} }}"
    if len(token) == 2 and token[1] == "\u0302":
        return rf"\hat{{{_token_latex(token[0])}}}"
    if token in _GREEK and len(token) == 1:
        return "\\" + unicodedata.name(token).split()[-1].lower().replace("lamda", "lambda")
    if match := re.fullmatch(r"\^(\d+)", token):
        return f"{{}}^{{{match[1]}}}"
    if match := re.fullmatch(r"([A-Za-z])(\d+)", token):
        return f"{match[1]}_{{{match[2]}}}"
    if re.fullmatch(r"[A-Za-z0-9()\[\]+\-/=<>,.:'|]", token):
        return token
    return rf"\text{{{prose_latex(token.strip('`'))}}}"


def _written(term: Term, tex: bool) -> tuple[str, int]:
    """The term, and how tightly it binds."""

    def part(inner: Term, least: int) -> str:
        written, level = _written(inner, tex)
        return written if level >= least else rf"\left({written}\right)" if tex else f"({written})"

    def plain(formula: str) -> str:
        return formula_latex(formula) if tex else formula

    match term.op, term.args:
        case "number", (x,):
            return str(x), _SUM if x < 0 or x.q != 1 else _ATOM
        case "named" | "scalar" | "vector" | "flag", (label, *_):
            return plain(label), _ATOM
        case "+", (a, b):
            sign, b = ("-", b.args[1]) if _is_negation(b) else ("+", b)
            return f"{part(a, _SUM)} {sign} {part(b, _PRODUCT)}", _SUM
        case "*", (a, b):
            if _is_negation(term):
                return f"-{part(b, _PRODUCT)}", _SUM
            return part(a, _POWER) + (r"\," if tex else " ") + part(b, _POWER), _PRODUCT
        case "/", (a, b):
            if tex:
                return rf"\frac{{{latex(a)}}}{{{latex(b)}}}", _POWER
            return f"{part(a, _PRODUCT)}/{part(b, _POWER)}", _PRODUCT
        case "^", (a, exponent):
            power = f"^{{{exponent}}}" if tex else "²" if exponent == 2 else f"^{exponent}"
            return part(a, _ATOM) + power, _POWER
        case "·", (u, v) if u is v:
            return rf"\|{latex(u)}\|^2" if tex else f"‖{text(u)}‖²", _POWER
        case "·", (u, v):
            return f"{part(u, _ATOM)}'{part(v, _ATOM)}", _PRODUCT
        case "project", (space, v):
            names = plain(",".join(sorted(space)))
            return (f"P_{{{names}}} " if tex else f"P[{names}]") + part(v, _ATOM), _POWER
        case "=" | "<" | "<=", (a, b):
            return f"{part(a, _SUM)} {plain(term.op)} {part(b, _SUM)}", _RELATION
        case "not", (Term(op="=", args=(a, b)),):
            return f"{part(a, _SUM)} {plain('!=')} {part(b, _SUM)}", _RELATION
        case "not", (a,):
            return f"{plain('not')} {part(a, _ATOM)}", _RELATION
        case "or", (Term(op="not", args=(a,)), b):
            return f"{plain('if')} {part(a, _AND)} {plain('then')} {part(b, _AND)}", _CLAIM
        case "and" | "or", (a,):
            return _written(a, tex)
        case "and" | "or", operands:
            joined = f" {plain(term.op)} ".join(part(a, _RELATION) for a in operands)
            return joined, _AND if term.op == "and" else _CLAIM
    return plain(term.op), _ATOM


def _is_negation(term: Term) -> bool:
    return term.op == "*" and term.args[0].op == "number" and term.args[0].args[0] == -1
