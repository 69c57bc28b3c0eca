"""What the symbols of regression mean in one scope. A name that the scope defines comes first."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from exactsubset.claims.words import WORDS
from exactsubset.documents.formulas.models import Models, given
from exactsubset.documents.formulas.tokens import GREEK
from exactsubset.errors import InputError
from exactsubset.leastsquares import measure_named
from exactsubset.syntax import spell_name

_ADJUSTED = re.compile(r"(?:(?i:adj(?:usted|\.)?)|a)(?:,|$)")
_SUMS_OF_SQUARES = dict.fromkeys(["res", "resid", "err", "error", "e"], "RSS")
_SUMS_OF_SQUARES |= dict.fromkeys(["tot", "total", "t"], "TSS")
_RESIDUALS = {("", "r"), ("", "e"), ("hat", "e"), ("hat", "epsilon"), ("hat", "u")}
_LETTERS = {name: letter for letter, name in GREEK.items()}


class Symbol(NamedTuple):
    base: str
    accent: str
    subscript: str
    superscript: str


class Word(NamedTuple):
    """A word of the claims language, and what is left of the subscript that it was written with."""

    name: str
    subscript: str = ""
    squared: bool = False

    @property
    def of_model(self) -> bool:
        others = ("fitted", "coef", "residuals", "PRESS")
        return self.name in others or bool(measure_named(self.name))

    @property
    def bare(self) -> bool:
        return WORDS[self.name.casefold()].bare


@dataclass
class Notation(Models):
    #: Whether the example speaks of residuals, so that r and e can be nothing else.
    has_residuals: bool = False
    #: The index that runs over the rows, as in a Σ, and how many entries of vectors it has met.
    index: str = ""
    entries: int = 0

    def defined(self, *spellings: str) -> str:
        """The first of these that is a name in the scope, as a claim must write it."""
        scope = self.scope
        for name in spellings:
            known = name in scope.values or name in scope.lets or name in self.candidates
            if known or (name == scope.response and self.has_data):
                return spell_name(name)
        return ""

    def knows(self, letters: str) -> bool:
        word = len(letters) > 1 and letters.casefold() in WORDS
        return word or letters in ("n", "SS") or bool(self.defined(letters))

    def word(self, symbol: Symbol) -> Word | None:
        base, accent, subscript, superscript = symbol
        if (base, superscript) == ("R", "2") and accent != "hat":
            adjusted = None if self.listed(subscript) else _ADJUSTED.match(subscript)
            rest = subscript[adjusted.end() :] if adjusted else subscript
            return Word("adjR2" if adjusted or accent else "R2", rest, squared=True)
        if self._name(symbol):
            return None
        if (base, accent) == ("C", "") and re.match("p(,|$)", subscript):
            return Word("Cp", subscript[2:])
        if base == "SS" and subscript.lower() in _SUMS_OF_SQUARES:
            return Word(_SUMS_OF_SQUARES[subscript.lower()])
        if accent == "hat" and base in (self.scope.response, "Y") and not self._entry(subscript):
            return Word("fitted", subscript)
        if (accent, base, subscript) == ("hat", "beta", ""):
            return Word("coef")
        word = WORDS.get(base.casefold())
        if word and not accent and (base == "n" or (len(base) > 1 and base not in _LETTERS)):
            # One word serves several criteria, and tells them apart by their names.
            return Word(measure.name if (measure := measure_named(base)) else word.name, subscript)
        return None

    def conditional(self, name: str, arguments: str) -> str:
        """F(B | A), reduction(B | A) and the like, if the brackets hold only predictors."""
        word, sides = WORDS.get(name.casefold()), re.split(r"\\mid|\|", arguments)
        if not word or "given" not in word.clauses or sides[2:] or self.defined(name):
            return ""
        added, others = self.listed(sides[0]), self.listed("".join(sides[1:]))
        if not added or others is None or name in ("f", "P", "T"):
            return ""
        return f"{name}({given(added, others)})"

    def meaning(self, symbol: Symbol, word: Word | None) -> str:
        base, accent, subscript, _ = symbol
        if word and word.of_model:
            if word.name == "R2" and word.subscript.isdigit():
                self.doubt = "this may be the R² of one predictor on the others"
            return f"{word.name}({self.model(word.subscript)})"
        if word and word.bare and not word.subscript:
            return word.name
        if name := self._name(symbol):
            self.entries += bool(self.index and self.is_vector(name))
            return name
        if entry := self._entry(subscript):
            vector, position = entry
            if text := self._vector(symbol._replace(subscript=vector)):
                self.entries += position == self.index
                return text if position == self.index else f"{text}[{position}]"
        if text := self._constant(symbol) or self._vector(symbol) or self._statistic(symbol):
            return text
        written = f"\\{accent} {base}" if accent else base
        raise InputError(f"`{written}{'_' * bool(subscript)}{subscript}` is not defined here")

    def is_vector(self, name: str) -> bool:
        return isinstance(self.scope.values.get(name) or self.scope.column(name), tuple)

    @contextmanager
    def summing(self, lower: str, upper: str) -> Iterator[None]:
        """Within a Σ over all the rows, x_i is the vector x."""
        rows = {"", "n", str(self.scope.source.n if self.has_data else "")}
        if self.index or upper not in rows or not re.fullmatch("([ijkt](=1)?)?", lower):
            raise InputError("only a sum over all the rows is read")
        self.index, entries = lower[:1] or "i", self.entries
        try:
            yield
            if self.entries == entries:
                raise InputError("nothing in this sum varies with the row")
        finally:
            self.index, self.entries = "", entries

    def _name(self, symbol: Symbol) -> str:
        """β̂₁ may be defined as beta_hat_1, βhat1 and so on."""
        base, accent, subscript, _ = symbol
        spellings = [base, _LETTERS[base]] if base in _LETTERS else [base]
        for part in filter(None, (accent, subscript)):
            spellings = [start + joint + part for start in spellings for joint in ("", "_")]
        return self.defined(*spellings)

    def _entry(self, subscript: str) -> tuple[str, str] | None:
        """The subscript of a vector and the entry of it that is meant: x_{1i}, x_{i1}, y_3."""
        if self.index and (match := re.fullmatch(rf"(\d*),?{self.index},?(\d*)", subscript)):
            return match[1] + match[2], self.index
        return ("", subscript) if re.fullmatch(r"[1-9]\d*", subscript) else None

    def _constant(self, symbol: Symbol) -> str:
        if symbol[:3] == ("pi", "", ""):
            self.doubt = "π may be a probability"
            return "pi"
        if symbol[:3] == ("e", "", "") and symbol.superscript not in ("", "2", "'", "T", r"\top"):
            return "exp(1)"
        return ""

    def _vector(self, symbol: Symbol) -> str:
        base, accent, subscript, _ = symbol
        if (name := self._name(symbol)) or not self.has_data:
            return name
        if (accent, base, subscript) == ("hat", self.scope.response, ""):
            return f"fitted({self.model('')})"
        if (accent, base) in _RESIDUALS:
            if not accent and not self.has_residuals:
                self.doubt = f"{base} may not be the residuals"
            return f"residuals({self.model(subscript)})"
        return ""

    def _statistic(self, symbol: Symbol) -> str:
        base, accent, subscript, _ = symbol
        if accent == "bar" and (name := self._name(symbol._replace(accent=""))):
            if self.scope.settings.get("weights"):
                self.doubt = "a mean may be weighted"
            return f"mean({name})"
        if (accent, base) == ("hat", "alpha") and self.defined("r") and self.defined("z"):
            return "alpha(r, z)"
        match (accent, base, subscript) if self.has_data else ():
            case ("hat", "beta" | "b", label) | ("", "b", label) if label:
                return self.coefficient(label)
            case ("hat", "sigma", "") | ("", "s", ""):
                self.doubt = "a variance is estimated in several ways"
                return f"sqrt(MSE({self.model('')}))"
            case "", "P" | "H", label if label and self.listed(label) is not None:
                return f"projection({self.model(label)})"
            case "", "I", "" | "n":
                return "identity(n)"
            case "", "S" | "SS", label:
                for u, v in product([self.scope.response, *self.candidates], repeat=2):
                    if label.replace("_", "") == u + v:
                        return f"dot(centred({spell_name(u)}), centred({spell_name(v)}))"
        return ""
