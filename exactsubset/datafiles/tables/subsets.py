"""The many ways in which a table names a subset."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TypeAlias

from exactsubset.datafiles.spelling import looks_numeric
from exactsubset.datafiles.tables.grids import Cell, Strip
from exactsubset.datafiles.tables.headings import is_change, is_count, is_size, names_members
from exactsubset.errors import InputError, unknown_name
from exactsubset.syntax import split_name

Members: TypeAlias = list[str]

_IN = frozenset({"x", "*", "+", "✓", "✔", "×", "•", "1", "yes", "true"})
_OUT = frozenset({"", "-", "–", "—", ".", "0", "no", "false"})
_EMPTY = re.compile(
    r"|[-–—∅Ø0]|none|null|empty|no (?:predictors?|variables?)|intercept|const(?:ant)?|β0|[εϵ]",
    re.IGNORECASE,
)
_WORDING = re.compile(
    r"^[^~=]*[~=]|^only\s|[\s-]only(?: model)?$|(?:(?<=null)|(?<=empty)) model$"
    r"|β\d+ ?\*?(?=[^\W\d])",
    re.IGNORECASE,
)
_SEPARATOR = r"\s*(?:[,;+&]\s*(?:and\s)?|\sand\s)\s*"
_QUOTED = r"`[^`]*`|\w+\([^()]*\)"  # a name in backticks, or one such as poly(x, 2)
_LABEL = re.compile(r"(?:model|fit|mod)[ _.]?(?:\d+|[A-Z]|[IVX]+)|M_?\d+", re.IGNORECASE)
_VAGUE = re.compile(r"(?i:full|all|total|sum|average|no|without|except)|\.\.\.|…|[-−].*|[^(]*\*.*")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_LIST_THEM = "put commas between predictors, or list them in `predictors`"


def subsets_of(strips: Sequence[Strip], known: Sequence[str]) -> tuple[list[str], list[Members]]:
    """The predictors, and the members of each row's model, from all but the measures' columns."""
    marked = [strip for strip in strips if _is_indicator(strip)]
    if len(marked) > 1:
        names, subsets = _from_marks(marked, [s for s in strips if s not in marked])
    else:
        subsets = _from_lists(_list_column(strips).cells, known)
        names = list(dict.fromkeys(name for members in subsets for name in members))
    for strip in strips:
        if is_size(strip.heading.text) and all(map(str.isdecimal, strip.texts)):
            _check_sizes(strip.cells, subsets)
    return names, subsets


def _is_indicator(strip: Strip) -> bool:
    name, marks = strip.heading.text, {text.casefold() for text in strip.texts}
    counts = marks <= {"0", "1"} and is_count(name) and not name.isupper()
    return bool(name) and marks <= _IN | _OUT and not counts


def _from_marks(marked: list[Strip], others: list[Strip]) -> tuple[list[str], list[Members]]:
    for heading, cells in others:
        odd = [cell for cell in cells if cell.text.casefold() not in _IN | _OUT]
        signs = any(c.text.casefold() in _IN - {"1"} for c in cells) and len(odd) < len(cells) - 1
        if heading.text and odd and signs:
            hint = "mark a predictor with X, * or 1"
            raise odd[0].error(f"`{odd[0].text:.40}` is no mark of `{heading.text}`", hint)
    marked = [s for s in marked if not _EMPTY.fullmatch(s.heading.text.strip("()"))]
    names = [strip.heading.text for strip in marked]
    if len(set(names)) < len(names):
        raise marked[-1].heading.error("two columns of marks have the same name")
    rows = zip(*(strip.texts for strip in marked), strict=True)
    return names, [[n for n, t in zip(names, r, strict=True) if t.casefold() in _IN] for r in rows]


def _list_column(strips: Sequence[Strip]) -> Strip:
    def likeness(strip: Strip) -> tuple[bool, bool]:
        listing = any(re.search(_SEPARATOR, text) for text in strip.texts)
        return names_members(strip.heading.text), listing

    lists = [strip for strip in strips if _may_list(strip)]
    if not lists:
        hint = "name each model's predictors, or give a column of marks to each predictor"
        raise InputError("no column says which predictors each model has", hint)
    best = max(map(likeness, lists))
    first, *rivals = (strip for strip in lists if likeness(strip) == best)
    # A list that runs on into unnamed columns must not be cut short.
    rivals += [s for s in lists if not s.heading.text and s.heading.column > first.heading.column]
    if rivals:
        problem = f"`{first.heading.text}` and `{rivals[0].heading.text}` may each list predictors"
        raise rivals[0].heading.error(problem, "head the right one `Predictors`")
    return first


def _may_list(strip: Strip) -> bool:
    """Not a column of changes, of counts, of figures or of labels such as `Model 2`."""
    if is_change(strip.heading.text):
        return False
    texts = [text for text in strip.texts if not _EMPTY.fullmatch(text)]
    if all(map(str.isdecimal, texts)):
        return not is_count(strip.heading.text) and _are_digit_sets(texts)
    figures = all(looks_numeric(text) for text in texts) and any("." in text for text in texts)
    return not figures and not all(map(_LABEL.fullmatch, texts))


def _are_digit_sets(texts: Sequence[str]) -> bool:
    """1, 2, 3, 12, 13, 23 are subsets; 1, 2, 3, 4 are sizes, or the numbers of models."""
    several = [text for text in texts if len(text) > 1]
    rising = all(list(text) == sorted(set(text)) and "0" not in text for text in several)
    return bool(several) and rising and set("".join(several)) <= set(texts)


def _from_lists(cells: Sequence[Cell], known: Sequence[str]) -> list[Members]:
    lists = [_split(_SEPARATOR, _bare(cell.text)) for cell in cells]
    punctuated = any(len(pieces) > 1 for pieces in lists)
    singles = {piece for pieces in lists for piece in pieces if " " not in piece}
    lists = [
        [word for piece in pieces for word in _words(piece, punctuated, singles, known)]
        for pieces in lists
    ]
    lists = _without_intercept(lists, any("~" in cell.text for cell in cells), known)
    listed = punctuated or any(len(pieces) > 1 for pieces in lists)
    written = [name for pieces in lists for name in pieces]
    if not listed and all(map(str.isdecimal, written)):  # (145)
        lists = [list("".join(pieces)) for pieces in lists]
        written = list("".join(written))
    spelt: dict[str, Members] = {}
    for name in sorted(dict.fromkeys(written), key=len):
        simple = known or [other for other, parts in spelt.items() if parts == [other]]
        try:
            spelt[name] = _parts(name, simple, written, listed=listed, closed=bool(known))
        except InputError as error:
            cell = next(c for c, pieces in zip(cells, lists, strict=True) if name in pieces)
            raise cell.error(error.message, error.hint) from None
    subsets = [[part for name in pieces for part in spelt[name]] for pieces in lists]
    for cell, members in zip(cells, subsets, strict=True):
        if len(set(members)) < len(members):
            raise cell.error(f"`{cell.text:.60}` names a predictor twice")
    if not (punctuated or known):
        _check_phrases(cells, subsets)
    return subsets


def _check_phrases(cells: Sequence[Cell], subsets: Sequence[Members]) -> None:
    """Words that come and go only together may be one name: `Blood pressure`."""
    rows = defaultdict(set)
    for i, members in enumerate(subsets):
        for name in members:
            rows[name].add(i)
    models = sum(map(bool, subsets))
    for cell, members in zip(cells, subsets, strict=True):
        if len(members) > 1 and all(name.isalpha() and len(name) > 1 for name in members):
            first, *others = (rows[name] for name in members)
            if len(first) < models and all(other == first for other in others):
                raise cell.error(f"`{cell.text:.60}` may be one predictor or several", _LIST_THEM)


def _bare(text: str) -> str:
    """The list, without its brackets and the words around it."""
    text = _WORDING.sub("", text.translate(_SUBSCRIPTS)).strip()
    enclosed = re.fullmatch(r"\{(.*)\}|\[(.*)\]|\(([^()]*)\)", text)
    return _bare(enclosed[enclosed.lastindex or 0]) if enclosed else text


def _split(separator: str, text: str) -> list[str]:
    marked = re.sub(rf"({_QUOTED})|{separator}", lambda match: match[1] or "\n", text)
    return marked.split("\n")


def _words(piece: str, punctuated: bool, singles: set[str], known: Sequence[str]) -> list[str]:
    """Spaces part names, unless the table has commas for that and the words are new."""
    words = _split(" ", piece)
    apart = not punctuated or {*singles, *known} >= set(words)
    whole = piece in known or _EMPTY.fullmatch(piece) or not apart
    return [word.strip("`") for word in ([piece] if whole else words)]


def _without_intercept(lists: list[Members], formulas: bool, known: Sequence[str]) -> list[Members]:
    """`I` and `1` are the intercept only where they cannot be predictors."""
    lists = [
        [name for name in pieces if name in known or not _EMPTY.fullmatch(name.strip("()"))]
        for pieces in lists
    ]
    names = {name for pieces in lists for name in pieces}
    alone = not any("I" in pieces and len(pieces) > 1 for pieces in lists)
    intercepts = set()
    if all("I" in pieces for pieces in lists) or (alone and all(lists) and not names & {"H", "J"}):
        intercepts.add("I")
    others = names - {"1"} - intercepts
    if formulas or (others and not any(map(str.isdecimal, others))):
        intercepts.add("1")
    intercepts -= set(known)
    return [[name for name in pieces if name not in intercepts] for pieces in lists]


def _parts(
    name: str, names: Sequence[str], written: Collection[str], *, listed: bool, closed: bool
) -> Members:
    """The predictors that one word stands for. `closed` if there are none but `names`."""
    if name in names:
        return [name]
    numbered = [other for other in names if re.fullmatch(rf"\D+{re.escape(name)}", other)]
    if closed and name.isdecimal() and len(numbered) == 1:
        return numbered
    if (closed or not listed) and (parts := split_name(name, names)):
        return parts
    if closed:
        raise unknown_name("predictor", name, names)
    if not listed and (run := re.fullmatch(r"([^\W\d]+)\d+(?:\1\d+)+", name)):  # x1x2
        return re.findall(rf"{run[1]}\d+", name)
    if _VAGUE.fullmatch(name):
        raise InputError(f"`{name}` does not say which predictors the model has", "list them")
    if alike := [other for other in names if other.casefold() == name.casefold()]:
        hint = "spell them alike, or list both in `predictors`"
        raise InputError(f"`{name}` may or may not be `{alike[0]}`", hint)
    letters = name.isalpha() and name.isupper() and len(name) > 1
    nested = any(set(name) < set(other) and other.isupper() for other in written)
    if letters and not listed and (nested or any(letter in names for letter in name)):
        raise InputError(f"`{name}` may be one predictor or several", _LIST_THEM)
    return [name]


def _check_sizes(cells: Sequence[Cell], subsets: Sequence[Members]) -> None:
    """The size may count the intercept, but then it does so in every row."""
    extra = min(1, max(0, int(cells[0].text[:9]) - len(subsets[0])))
    for cell, members in zip(cells, subsets, strict=True):
        if int(cell.text[:9]) != len(members) + extra:
            problem = f"the size is {cell.text}, but the model is read as {{{', '.join(members)}}}"
            raise cell.error(problem, _LIST_THEM)
