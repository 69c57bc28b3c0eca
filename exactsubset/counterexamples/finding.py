"""What `find` returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from os import PathLike
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from exactsubset.claims import Verdict, check_text
from exactsubset.counterexamples.data import Data
from exactsubset.counterexamples.writing import claims_text, comment
from exactsubset.errors import CannotTell, InputError
from exactsubset.files import csv_text, write_file
from exactsubset.leastsquares import Regression
from exactsubset.numbers import Number, ascii_text, to_sympy

if TYPE_CHECKING:
    from sympy import Expr


@dataclass(frozen=True, repr=False)
class Finding:
    """It prints as a claims file, and is true if there is data.

    `finished` is False if the time limit ended the search, so that another run may differ.
    `conditions` says why data was skipped. `reached` is the value that was made large, if any.
    """

    sample: Data | None
    claims: tuple[str, ...]
    finished: bool
    conditions: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    reached: Number | None = None

    def __post_init__(self) -> None:
        """The search's word is not taken: the text that it prints goes through `check`."""
        report = check_text(str(self))
        if faults := [entry for entry in report.entries if entry.verdict not in _PASSING]:
            raise CannotTell(f"the data that was found fails the second check:\n{faults[0]}")

    @property
    def data(self) -> Mapping[str, tuple[Expr, ...]] | None:
        """The columns by name, y first."""
        if self.sample is None:
            return None
        vectors = self.sample.vectors.items()
        return MappingProxyType({name: tuple(map(to_sympy, vector)) for name, vector in vectors})

    @property
    def model(self) -> Regression | None:
        return self.sample.model if self.sample else None

    @property
    def value(self) -> Expr | None:
        return None if self.reached is None else to_sympy(self.reached)

    def save(self, path: str | PathLike[str]) -> None:
        """As a claims file or as CSV, by the ending of the name."""
        target = file_to_save(path)
        if self.sample is None:
            raise InputError("no data was found, so there is none to save")
        as_csv = target.suffix.lower() == ".csv"
        write_file(target, csv_text(self.sample.as_json()) if as_csv else f"{self}\n")

    def as_json(self) -> dict[str, object]:
        return {
            "data": self.sample and self.sample.as_json(),
            "intercept": self.sample and self.sample.intercept,
            "claims": list(self.claims),
            "value": None if self.reached is None else ascii_text(self.reached),
            "finished": self.finished,
            "conditions": list(self.conditions),
            "notes": list(self.notes),
        }

    def __bool__(self) -> bool:
        return self.sample is not None

    def __repr__(self) -> str:
        body = [claims_text(self.sample, self.claims)] if self.sample else []
        return "\n\n".join(filter(None, [*body, "\n".join(map(comment, self._remarks()))]))

    def _repr_html_(self) -> str:
        table = self.sample.grid().html() if self.sample else ""
        text = escape("\n".join([*self.claims, *self._remarks()]))
        return f'{table}<pre style="white-space:pre-wrap">{text}</pre>'

    def _remarks(self) -> list[str]:
        return [
            *self.notes,
            *(f"Data on which a term has no value was skipped: {why}." for why in self.conditions),
        ]


_PASSING = Verdict.HOLDS, Verdict.NOTE


def file_to_save(path: str | PathLike[str]) -> Path:
    if Path(path).suffix.lower() not in (".claims", ".csv"):
        raise InputError(f"cannot tell how to write {path}", "end its name in .claims or .csv")
    return Path(path)
