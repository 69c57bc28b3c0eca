"""Which model a subscript or an argument names, and which one is meant where none is named.

A symbol such as β̂₁ does not say which model it belongs to. Each such choice is recorded, with the
usual reading first, so that the other readings can be tried before a formula is called wrong.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeAlias

from exactsubset.claims import Scope
from exactsubset.errors import InputError
from exactsubset.leastsquares import Design
from exactsubset.syntax import spell_name, split_name

Names: TypeAlias = tuple[str, ...]

MOST_CANDIDATES = 8
NUMBERING = "the numbering of the coefficients"

_RUN = re.compile(r"([^\W\d]+)([0-9]{1,2})[,+]…[,+]\1([0-9]{1,2})\b")
_EMPTY = {"", "∅", "null", "none", "intercept", "interceptonly", "intercept-only"}


@dataclass
class Models:
    scope: Scope
    #: The model that the formula is marked with, and the predictors that its sentence calls for.
    marked: Names | None = None
    required: Names = ()
    #: Whether the example has a coefficient numbered 0, so that β₁ is not its intercept.
    counts_from_zero: bool = False
    #: The choices that have been met, and the option to take of any that is not the usual one.
    choices: dict[str, Sequence[Names]] = field(default_factory=dict)
    chosen: Mapping[str, Names] = field(default_factory=dict)
    #: Why a formula that fails may yet be right.
    doubt: str = ""

    @property
    def candidates(self) -> Names:
        return self.scope.source.names if self.scope.has_source else ()

    @property
    def has_data(self) -> bool:
        return self.scope.has_source and isinstance(self.scope.source, Design)

    def listed(self, text: str) -> list[str] | None:
        """The predictors in `{A, B}`, `x_1 + x_2` or `AB`. With no data yet, any names will do."""
        text = _RUN.sub(_written_out, re.sub(r"\\[{}]|[_ ]", "", text))
        spelt = {re.sub("[_ ]", "", name): name for name in self.candidates}
        if text.lower() in _EMPTY and text not in spelt:
            return []
        if not self.scope.has_source:
            return text.split(",") if re.fullmatch(r"[^\W\d]\w*(,[^\W\d]\w*)*", text) else None
        names: list[str] = []
        for part in re.split("[,+∪]", re.sub(r"^1[,+]", "", text)):
            part = part.lower() if re.fullmatch(r"(X\d+)+", part) and part not in spelt else part
            if not (parts := [part] if part in spelt else split_name(part, spelt)):
                return None
            names += (spelt[name] for name in parts)
        return names

    def numbered(self, number: int) -> str:
        """Predictor 2 is x2 if there is one, or else the second."""
        named = [name for name in self.candidates if re.fullmatch(rf"\D+{number}", name)]
        return named[0] if len(named) == 1 else "".join(self.candidates[number - 1 : number])

    def model(self, label: str) -> str:
        """The arguments of a word that has this subscript, or none."""
        if label and (names := self.listed(label)) is not None:
            return listing(names)
        if label in self.scope.lets:
            return spell_name(label)
        if not self.scope.has_source:
            raise InputError("this example has no data and no table")
        if not label:
            return listing(self._unnamed())
        usual = self.candidates if label.lower() == "full" else ("",)
        if re.fullmatch("[0-9,]+", label):
            usual = tuple(self.numbered(int(digit)) for digit in re.sub("^0|,", "", label))
        if not all(usual):
            raise InputError(f"it is not clear which model {label} is")
        return listing(self._choose(label, [usual, *self._subsets()]))

    def coefficient(self, label: str) -> str:
        model = self._unnamed()
        if re.fullmatch("[0-9]{1,3}", label):
            ways = [("name",), ("position",)] + [("from 1",)] * (not self.counts_from_zero)
            (way,) = self._choose(NUMBERING, ways)
            position = int(label) - (way == "from 1")
            if position == 0:
                return f"intercept({listing(model)})"
            named = self.numbered(position) if way == "name" else ""
            label = named if named in model else "".join(model[position - 1 : position])
        names = self.listed(label) or []
        if len(names) != 1 or names[0] not in model:
            raise InputError("the model has no such coefficient")
        return f"slope({given(names, [name for name in model if name not in names])})"

    def _unnamed(self) -> Names:
        if self.marked is not None:
            return self._choose("", [self.marked])
        subsets, required = self._subsets(), set(self.required)
        return self._choose("", [s for s in subsets if required <= set(s)] if required else subsets)

    def _subsets(self) -> Sequence[Names]:
        """The full model first."""
        names = self.candidates
        if len(names) > MOST_CANDIDATES or not self.has_data:
            self.doubt = "it does not say which model is meant"
            return [names]
        sizes = range(len(names), -1, -1)
        return self.scope.cached(
            "subsets", lambda: [subset for size in sizes for subset in combinations(names, size)]
        )

    def _choose(self, label: str, options: Sequence[Names]) -> Names:
        self.choices[label] = options
        return self.chosen.get(label, options[0])


def _written_out(run: re.Match[str]) -> str:
    """x1, …, x4."""
    return ",".join(f"{run[1]}{i}" for i in range(int(run[2]), int(run[3]) + 1)) or run[0]


def listing(names: Sequence[str]) -> str:
    return ", ".join(map(spell_name, names))


def given(names: Sequence[str], others: Sequence[str]) -> str:
    return f"{listing(names)} given {listing(others)}" if others else listing(names)
