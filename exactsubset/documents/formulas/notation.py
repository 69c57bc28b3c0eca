"""What the symbols of regression mean in one scope.

A symbol such as β̂₁ does not say which model it belongs to. Each such choice is recorded, with the
usual reading first, so that the other readings can be tried before a formula is called wrong.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple, TypeAlias

from exactsubset.claims import Scope
from exactsubset.claims.words import WORDS
from exactsubset.documents.formulas.tokens import GREEK
from exactsubset.errors import InputError
from exactsubset.leastsquares import Design
from exactsubset.syntax import spell_name, split_name

Names: TypeAlias = tuple[str, ...]

MOST_CANDIDATES = 8
NUMBERING = "the numbering of the coefficients"

_OF_A_MODEL = {"RSS", "R2", "adjR2", "MSE", "RSE", "Cp", "AIC", "BIC", "PRESS", "logLik"}
_ADJUSTED = re.compile(r"(?:adj(?:usted|\.)?|a)(?:,|$)", re.IGNORECASE)
_EMPTY = {"", "∅", "null", "none", "intercept", "interceptonly", "intercept-only"}
_SUMS_OF_SQUARES = {"res": "RSS", "resid": "RSS", "err": "RSS", "error": "RSS", "e": "RSS"}
_SUMS_OF_SQUARES |= {"tot": "TSS", "total": "TSS", "t": "TSS"}
_LETTERS = {name: letter for letter, name in GREEK.items()}


class Symbol(NamedTuple):
    base: str
    accent: str
    subscript: str
    squared: bool


class Word(NamedTuple):
    """A word of the claims language, and what is left of the subscript that it was written with."""

    name: str
    subscript: str = ""
    squared: bool = False

    @property
    def of_model(self) -> bool:
        return self.name in _OF_A_MODEL or self.name in ("fitted", "coef", "residuals")

    @property
    def takes_arguments(self) -> bool:
        return self.name not in ("TSS", "n", "ones", "s2")


@dataclass
class Notation:
    scope: Scope
    #: The models that a symbol with no model of its own may mean, if the text has narrowed them.
    models: Sequence[Names] = ()
    #: The predictors that such a model must have.
    required: Names = ()
    #: Whether the example speaks of residuals, and whether it has a coefficient numbered 0.
    has_residuals: bool = False
    counts_from_zero: bool = False
    chosen: Mapping[str, Names] = field(default_factory=dict)
    choices: dict[str, Sequence[Names]] = field(default_factory=dict)
    #: Why a formula that fails may yet be right.
    doubt: str = ""
    #: The index of the Σ that is being read, and how many entries of vectors it has met.
    index: str = ""
    entries: int = 0

    @property
    def candidates(self) -> Names:
        return self.scope.source.names if self.scope.has_source else ()

    def defined(self, *spellings: str) -> str:
        """The first of these that is a name in the scope, as a claim must write it."""
        scope = self.scope
        for name in spellings:
            known = name in scope.values or name in scope.lets or name in self.candidates
            if known or (name == scope.response and self._has_data):
                return spell_name(name)
        return ""

    def knows(self, letters: str) -> bool:
        word = len(letters) > 1 and letters.casefold() in WORDS
        return word or letters in ("n", "SS") or bool(self.defined(letters))

    def word(self, symbol: Symbol) -> Word | None:
        base, accent, subscript, squared = symbol
        if base == "R" and squared and accent != "hat":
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
        if accent == "hat" and base == "beta" and not subscript:
            return Word("coef")
        word = WORDS.get(base.casefold())
        if word and not accent and (base == "n" or (len(base) > 1 and base not in _LETTERS)):
            return Word(word.name, subscript)
        return None

    def meaning(self, symbol: Symbol, word: Word | None) -> str:
        base, accent, subscript, _ = symbol
        if word and word.of_model:
            if word.name == "R2" and word.subscript.isdigit():
                self.doubt = "this may be the R² of one predictor on the others"
            return f"{word.name}({self._model(word.subscript)})"
        if word and not (word.takes_arguments or word.subscript):
            return word.name
        if name := self._name(symbol):
            self.entries += bool(self.index and self._is_vector(name))
            return name
        if entry := self._entry(subscript):
            vector, position = entry
            if text := self._vector(symbol._replace(subscript=vector)):
                self.entries += position == self.index
                return text if position == self.index else f"{text}[{position}]"
        if text := self._vector(symbol) or self._statistic(symbol):
            return text
        written = f"\\{accent} {base}" if accent else base
        raise InputError(f"`{written}{'_' * bool(subscript)}{subscript}` is not defined here")

    def listed(self, text: str) -> list[str] | None:
        """The predictors in `{A, B}`, `x_1 + x_2` or `AB`. With no data yet, any names will do."""
        text = re.sub(r"\\[{}]|[_ ]", "", text)
        spelt = {re.sub("[_ ]", "", name): name for name in self.candidates}
        if text.lower() in _EMPTY and text not in spelt:
            return []
        if not self.scope.has_source:
            return text.split(",") if re.fullmatch(r"[^\W\d]\w*(,[^\W\d]\w*)*", text) else None
        if text.lower() == "full" and text not in spelt:
            return list(map(spell_name, self.candidates))
        names: list[str] = []
        for part in re.split("[,+∪]", re.sub(r"^1[,+]", "", text)):
            part = part.lower() if re.fullmatch(r"X\d+", part) and part not in spelt else part
            if not (parts := [part] if part in spelt else split_name(part, spelt)):
                return None
            names += (spell_name(spelt[name]) for name in parts)
        return names

    @contextmanager
    def summing(self, lower: str, upper: str) -> Iterator[None]:
        """Within a Σ over all the rows, x_i is the vector x."""
        rows = {"", "n", str(self.scope.source.n if self._has_data else "")}
        if self.index or upper not in rows or not re.fullmatch("([ijkt](=1)?)?", lower):
            raise InputError("only a sum over all the rows is read")
        self.index, entries = lower[:1] or "i", self.entries
        try:
            yield
            if self.entries == entries:
                raise InputError("nothing in this sum varies with the row")
        finally:
            self.index, self.entries = "", entries

    @property
    def _has_data(self) -> bool:
        return self.scope.has_source and isinstance(self.scope.source, Design)

    def _name(self, symbol: Symbol) -> str:
        base, accent, subscript, _ = symbol
        stems = [base, _LETTERS[base]] if base in _LETTERS else [base]
        stems = (
            [stem + joint + accent for stem in stems for joint in ("", "_")] if accent else stems
        )
        joints = ("", "_") if subscript else ("",)
        return self.defined(*(stem + joint + subscript for stem in stems for joint in joints))

    def _is_vector(self, name: str) -> bool:
        return isinstance(self.scope.values.get(name, ()), tuple)

    def _entry(self, subscript: str) -> tuple[str, str] | None:
        """The subscript of a vector and the entry of it that is meant: x_{1i}, x_{i1}, y_3."""
        if self.index and (match := re.fullmatch(rf"(\d*),?{self.index},?(\d*)", subscript)):
            return match[1] + match[2], self.index
        return ("", subscript) if re.fullmatch(r"[1-9]\d*", subscript) else None

    def _vector(self, symbol: Symbol) -> str:
        base, accent, subscript, _ = symbol
        if name := self._name(symbol):
            return name
        if not self._has_data:
            return ""
        if accent == "hat" and base == self.scope.response and not subscript:
            return f"fitted({self._model('')})"
        if (accent, base) in (("", "r"), ("", "e"), ("hat", "e"), ("hat", "epsilon"), ("hat", "u")):
            if not accent and not self.has_residuals:
                self.doubt = f"{base} may not be the residuals"
            return f"residuals({self._model(subscript)})"
        return ""

    def _statistic(self, symbol: Symbol) -> str:
        base, accent, subscript, squared = symbol
        if accent == "bar" and (name := self._name(symbol._replace(accent=""))):
            if self.scope.settings.get("weights"):
                self.doubt = "a mean may be weighted"
            return f"mean({name})"
        if (accent, base) == ("hat", "alpha") and self.defined("r") and self.defined("z"):
            return "alpha(r, z)"
        if symbol[:3] == ("pi", "", ""):
            self.doubt = "π may be a probability"
            return "pi"
        if not self._has_data:
            return ""
        if (accent, base) in (("hat", "beta"), ("hat", "b"), ("", "b")) and subscript:
            return self._coefficient(subscript)
        if (accent, base) in (("hat", "sigma"), ("", "s")) and not subscript:
            self.doubt = "a variance is estimated in several ways"
            return f"sqrt(MSE({self._model('')}))"
        if (accent, base) in (("", "P"), ("", "H")) and subscript and self.listed(subscript):
            return f"projection({self._model(subscript)})"
        if (accent, base) in (("", "S"), ("", "SS")) and not squared:
            names = [self.scope.response, *self.candidates]
            for u, v in (
                (u, v) for u in names for v in names if subscript.replace("_", "") == u + v
            ):
                return f"dot(centred({spell_name(u)}), centred({spell_name(v)}))"
        return ""

    def _coefficient(self, subscript: str) -> str:
        model = self._choose("", self._all_models())
        if subscript.isdigit():
            ways = [("name",), ("position",)] + [("from 1",)] * (not self.counts_from_zero)
            (way,) = self._choose(NUMBERING, ways)
            position = int(subscript) - (way == "from 1")
            if position == 0:
                return f"intercept({_listing(model)})"
            named = self.numbered(position) if way == "name" else ""
            subscript = named if named in model else "".join(model[position - 1 : position])
        names = self.listed(subscript) or []
        if len(names) != 1 or names[0] not in map(spell_name, model):
            raise InputError("the model has no such coefficient")
        others = [name for name in map(spell_name, model) if name != names[0]]
        return f"slope({names[0]}{' given ' * bool(others)}{', '.join(others)})"

    def numbered(self, number: int) -> str:
        """Predictor 2 is x2 if there is one, or else the second."""
        named = [name for name in self.candidates if re.fullmatch(rf"\D+{number}", name)]
        return named[0] if len(named) == 1 else "".join(self.candidates[number - 1 : number])

    def _model(self, subscript: str) -> str:
        if subscript and (names := self.listed(subscript)) is not None:
            return ", ".join(names)
        if subscript in self.scope.lets:
            return spell_name(subscript)
        if not self.scope.has_source:
            raise InputError("this example has no data and no table")
        if not subscript:
            return _listing(self._choose("", self._all_models()))
        digits = subscript.replace(",", "")
        usual = (
            tuple(self.numbered(int(d)) for d in digits.lstrip("0")) if digits.isdigit() else None
        )
        if usual is None or not all(usual):
            raise InputError(f"it is not clear which model {subscript} is")
        return _listing(self._choose(subscript, [usual, *self._subsets()]))

    def _all_models(self) -> Sequence[Names]:
        return self.models or [s for s in self._subsets() if set(self.required) <= set(s)]

    def _subsets(self) -> Sequence[Names]:
        """The full model first."""
        names = self.candidates
        if len(names) > MOST_CANDIDATES or not self._has_data:
            self.doubt = "it does not say which model is meant"
            return [names]
        return self.scope.cached(
            "subsets",
            lambda: [s for size in range(len(names), -1, -1) for s in combinations(names, size)],
        )

    def _choose(self, label: str, options: Sequence[Names]) -> Names:
        self.choices[label] = options
        return self.chosen.get(label, options[0])


def _listing(names: Names) -> str:
    return ", ".join(map(spell_name, names))
