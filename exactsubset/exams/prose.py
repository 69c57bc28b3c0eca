"""The Markdown that a question may use. Links, pictures and HTML are not part of it.

Mathematics passes to TeX or MathJax, which would obey \\input or \\href. So it may use only the
commands listed here, none of which reads, writes or defines anything.
"""

import html
import re
from collections.abc import Callable
from functools import lru_cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from exactsubset.errors import InputError

#: What an author may tell the checker about the formula beside it.
CHECKER_NOTE = r"<!--\s*claims\s+(?:skip|wrong|is\s[^<>]*?)\s*-->"

_LISTED = r"""
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi
    pi rho sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon
    Phi Psi Omega ell infty partial nabla emptyset varnothing top prime dagger
    frac dfrac tfrac binom sqrt sum prod int ln log exp min max det dim arg lim sin cos tan Pr
    hat widehat bar overline underline tilde widetilde vec dot underbrace overbrace overset underset
    mathrm mathbf mathit mathsf mathtt mathcal mathbb boldsymbol operatorname text textbf textit
    times cdot div pm mp circ ast star cup cap setminus oplus otimes land lor neg forall exists
    le leq ge geq ne neq ll gg approx sim simeq equiv propto perp mid parallel not
    in notin subset subseteq supset supseteq to rightarrow leftarrow Rightarrow Leftarrow
    leftrightarrow Leftrightarrow implies iff mapsto dots ldots cdots vdots ddots
    left right big Big bigl bigr Bigl Bigr langle rangle lvert rvert lVert rVert vert Vert
    lfloor rfloor lceil rceil quad qquad displaystyle limits
    { } | , ; : ! % & # $ _ \
"""
_COMMANDS = {*_LISTED.split(), " "}
_ENVIRONMENTS = ("aligned", "cases", "matrix", "pmatrix", "bmatrix", "vmatrix")
_PIECE = re.compile(r"\\(begin|end)\{(\w*)\}|\\([A-Za-z]+|.)|(\^\^|[{}%#$&])", re.DOTALL)
_FORMULA = re.compile(r"\\\((.*?)(?<!\\)\\\)|\\\[(.*?)(?<!\\)\\\]", re.DOTALL)
_DOLLARS = re.compile(r"\$\$|\$[^$\s\d][^$]*(?<![\s\\(])\$(?!\d)")
#: What TeX does unasked and a browser does not: it keeps a name such as RSS upright and whole,
#: sets a sign close to its number, a prime at the height of a letter, and a space before ln.
_FOR_BROWSERS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\\(?:mathrm|operatorname)\{([A-Za-z]+)\}", r"\\text{\1}"),
    (r"((?:[(,=]|\\approx)\s*)-([0-9.]+)(?![0-9.]*\s*[_^])", r"\1{-\2}"),
    (r"(\\text\w*\{[^{}]*\})|'", lambda match: match[1] or r"\text{′}"),
    (r"(?<=\w)\s*(\\(?:ln|log|exp)\b)", r"\\,\1"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@lru_cache(maxsize=4096)
def parse(markdown: str) -> SyntaxTreeNode:
    """Raises `InputError` for what some format could not show."""
    check_characters(markdown)
    if picture := re.search(r"!\[[^\]]*\]\([^)]*\)", markdown):
        raise InputError(f"`{picture[0]}` is a picture, and a template cannot use other files")
    return SyntaxTreeNode(_PARSER.parse(markdown))


def check_characters(text: str) -> None:
    if control := _CONTROL.search(text):
        raise InputError(f"the character U+{ord(control[0]):04X} cannot be printed")


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool) -> str:
    words = latex
    for pattern, replacement in _FOR_BROWSERS:
        words = re.sub(pattern, replacement, words)
    try:
        tree = convert_to_element(words or "{}", display="block" if display else "inline")
    except Exception:  # its errors have no common base
        raise InputError(f"the mathematics `{latex}` is not well formed") from None
    # Its own serialiser unescapes everything, and so would let \text{<b>} through as a tag.
    for element in tree.iter():
        element.text = element.text and html.unescape(element.text)
    return tostring(tree, encoding="unicode", short_empty_elements=False)


def _check_formula(formula: str) -> None:
    opened: list[str] = []
    for piece in _PIECE.finditer(formula):
        edge, environment, command, sign = piece.groups()
        if edge == "begin" and environment in _ENVIRONMENTS:
            opened.append(environment)
        elif sign == "{" or command == "left":
            opened.append(sign or command)
        elif edge == "end" or sign == "}" or command == "right":
            if not opened or opened.pop() != (environment or ("{" if sign else "left")):
                raise InputError(f"`{piece[0]}` closes nothing in `{formula}`")
        elif sign in ("%", "#", "$") or (sign == "&" and not set(opened) & set(_ENVIRONMENTS)):
            raise InputError(f"`{sign}` cannot stand in mathematics", f"write \\{sign}")
        elif sign == "^^" or not (sign or command in _COMMANDS):
            raise InputError(f"`{piece[0]}` is not among the commands that mathematics may use")
    if opened:
        raise InputError(f"`{opened[-1]}` is never closed in `{formula}`")


def _mathematics(state: StateInline, silent: bool) -> bool:
    if formula := _FORMULA.match(state.src, state.pos, state.posMax):
        inline, display = formula.groups()
        if not silent:
            token = state.push("display" if inline is None else "formula", "", 0)
            token.content = " ".join((inline or display or "").split())
            _check_formula(token.content)
            mathml(token.content, inline is None)  # finds a missing or doubled argument
        state.pos = formula.end()
        return True
    if state.src.startswith((r"\(", r"\["), state.pos):
        opening = state.src[state.pos : state.pos + 30]
        raise InputError(f"the mathematics at `{opening}` is not closed within its paragraph")
    if dollars := _DOLLARS.match(state.src, state.pos, state.posMax):
        hint = r"write mathematics between \( and \), and a dollar sign as \$"
        raise InputError(f"`{dollars[0][:30]}` may be mathematics or money", hint)
    return False


def _checker_note(state: StateInline, silent: bool) -> bool:
    if note := re.compile(CHECKER_NOTE).match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("note", "", 0).content = note[0]
        state.pos = note.end()
    return bool(note)


_PARSER = MarkdownIt("zero").enable(
    ["table", "list", "fence", "blockquote", "emphasis", "backticks", "escape", "entity", "newline"]
)
_PARSER.inline.ruler.before("escape", "mathematics", _mathematics)
_PARSER.inline.ruler.before("escape", "checker_note", _checker_note)
