"""A finished question. Its texts are Markdown, with mathematics between \\( and \\)."""

from __future__ import annotations

from dataclasses import dataclass, field
from string import ascii_lowercase
from typing import TYPE_CHECKING, Literal

from exactsubset.claims.values import NUMBER
from exactsubset.display import Displayed, Grid
from exactsubset.leastsquares import Subset
from exactsubset.numbers import Number, Printed, fixed, to_sympy

if TYPE_CHECKING:
    from sympy import Expr

Kind = Literal["choice", "numeric", "truefalse"]


@dataclass(frozen=True)
class Option:
    """A response that the question foresees. `number` is what a student would type."""

    text: str
    right: bool
    mistake: str = ""
    feedback: str = ""
    number: str | None = None


@dataclass(frozen=True, repr=False)
class Question(Displayed):
    """`options` are those on the paper or, in a numeric question, the key and then the mistakes.

    `claims` is an example in the claims language: the printed numbers, and the key as a claim.
    """

    template: str
    title: str
    kind: Kind
    marks: int
    text: str
    options: tuple[Option, ...]
    solution: str
    claims: str
    decimals: int | None
    value: Number | Subset | bool | None = field(compare=False)

    @property
    def key(self) -> Option:
        return next(option for option in self.options if option.right)

    @property
    def answer(self) -> Expr | Subset | bool | None:
        """The exact answer. None where the options are in the author's words."""
        return to_sympy(self.value) if isinstance(self.value, NUMBER) else self.value

    @property
    def tolerance(self) -> str:
        """How far a typed number may lie from the key: half a unit in its last place."""
        if self.decimals is None:
            return "0"
        return fixed(Printed.read(f"5e-{self.decimals + 1}").value, self.decimals + 1)

    def label(self, option: Option) -> str:
        """The option as a paper or a key gives it."""
        if self.kind == "numeric":
            return option.text
        return f"({ascii_lowercase[self.options.index(option)]}) {option.text}"

    def grid(self) -> Grid:
        listed = [] if self.kind == "numeric" else list(map(self.label, self.options))
        lines = [*self.text.splitlines(), *listed, f"Answer: {self.label(self.key)}"]
        return Grid(self.title, (), [[line] for line in lines])
