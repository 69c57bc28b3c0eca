"""What the words around a formula say of it: whether it is asserted, or only supposed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exactsubset.documents.pieces import Document, Formula, Remark, Table

#: Stands for a formula within a sentence.
_FORMULA = "\ufffc"
_REACH = 600

_MARKUP = re.compile(r"\\?\\[()\[\]]|[$*_~`]|\\(?:begin|end)\{\w+\*?\}|<!--.*?-->", re.DOTALL)
_STOP = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)[.?!][\"”’')]*(?=\s|$)|\n\s*\n|\n\s*(?:[-+#|]|\\item)"
)
_CLAUSE = rf"(?:(?!\bthen\b)[^,;:{_FORMULA}])*"
_ASSUMED = re.compile(rf"\b(?:suppos|assum)(?:e|ing)\b{_CLAUSE}{_FORMULA}")
# "If B is added" supposes nothing about the data.
_SUPPOSITION = rf"{_FORMULA}(?! (?:enters|leaves|joins|is (?:added|entered|dropped|removed))\b)"
_SUPPOSED = re.compile(
    rf"\b(?:if|iff|unless|whether|provided|hypothes[ie]s)\b{_CLAUSE}{_SUPPOSITION}"
    rf"|\b(?:when|whenever|until|once|case|tests?|testing|setting)"
    rf"(?: that| of| where)? ?{_SUPPOSITION}"
    r"|\b(?:would|were (?:\w+ )?(?:to|instead)|instead of ?\ufffc$|rather than ?\ufffc$)"
)
_DENIAL = r"(?:not|cannot|never)(?: (?:have|get|obtain|write)(?: that)?)?"
_DENIAL += r"|(?:not true|not the case|false|not follow|not mean) that"
_DENIED = re.compile(rf"\b(?:if|whether|unless|{_DENIAL}) ?{_FORMULA}$")
_OTHER_DATA = re.compile(
    r"\b(?:delet|remov|omitt|dropp|without|exclud)\w* (?:\w+ ){0,3}"
    r"(?:row|observation|point|outlier)"
)
_IN_GENERAL = re.compile(
    r"\b(?:null|means|amounts to|requir\w+|constrain\w+|perfect\w*|in general|called|should|"
    r"(?:cent(?:re|er)|scal|standardi[sz]|normali[sz])\w*.* so that|"
    r"(?:a|any) (?:\w+ )?(?:fit|model) has)\b"
)
_VALUE_OF_A_VARIABLE = re.compile(rf"\b(?:for|at|where|let|set|take|put) ?{_FORMULA}$")
_ROUNDING = re.compile(r",? ?\(?(?:or |which is )?(?:approximately|about|roughly) ?")


class Context(NamedTuple):
    """`before` is the formula's sentence up to and with it, and `gap` the words since the last."""

    sentence: int
    before: str
    gap: str
    after: str

    @property
    def supposed(self) -> bool:
        """Once a sentence has supposed one formula, all that follow in it hang on that."""
        return bool(_SUPPOSED.search(self.before)) or bool(re.match(r" ?would\b", self.after))

    @property
    def denied(self) -> bool:
        """Even bare arithmetic is not asserted straight after "if" or "not"."""
        return bool(_DENIED.search(self.before))

    @property
    def general(self) -> bool:
        """As in "a perfect fit has R² = 1", which is about no data."""
        return bool(_IN_GENERAL.search(self.before))

    @property
    def without_intercept(self) -> bool:
        return bool(re.search(r"(?:without (?:an|the)|\bno) intercept|the origin", self.before))

    @property
    def sets_a_task(self) -> bool:
        varied = re.search(r"\b(?:instead|were|now|changed?|replaced?)\b", self.before)
        return not varied and bool(re.match(r", (?:find|calculate|compute|what)\b", self.after))

    @property
    def assumed(self) -> bool:
        return bool(_ASSUMED.search(self.before) or _OTHER_DATA.search(self.before))

    @property
    def sets_a_variable(self) -> bool:
        return bool(_VALUE_OF_A_VARIABLE.search(self.before))

    @property
    def rounds_the_last(self) -> bool:
        """As in "… = 48/91, approximately 0.5275." """
        follows = self.before.endswith(f"{_FORMULA}{self.gap}{_FORMULA}")
        closes = self.after.strip()[:1] in ".,;)"
        return follows and closes and bool(_ROUNDING.fullmatch(self.gap))


def contexts(document: Document) -> Iterator[tuple[Formula, Context]]:
    text, formulas = document.text, [p for p in document.pieces if isinstance(p, Formula)]
    gaps, parts, position = [], [], 0
    for piece in document.pieces:
        if not isinstance(piece, Table):
            parts.append(text[position : piece.start])
            position = piece.end
        if isinstance(piece, Remark):
            parts.append("." * any(line.strip()[:7] == "example" for _, line in piece.lines))
        elif isinstance(piece, Formula):
            gaps.append("".join(parts))
            parts = ["."] if piece.text.rstrip().endswith(".") else []
    gaps.append("".join(parts) + text[position : position + _REACH])
    sentence, before = 0, ""
    for formula, gap, following in zip(formulas, gaps, gaps[1:], strict=False):
        *earlier, words = _STOP.split(_MARKUP.sub("", gap[-_REACH:]))
        if earlier:
            sentence, before = sentence + 1, ""
        words = _plain(words)
        before = f"{before}{words}{_FORMULA}"[-_REACH:]
        yield formula, Context(sentence, before, words, _plain(_MARKUP.sub("", following[:60])))


def _plain(words: str) -> str:
    return re.sub(r"\s+", " ", words.lower())
