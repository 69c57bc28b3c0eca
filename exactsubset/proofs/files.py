"""Theorem files: claims about all data, under premises that say which data."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from exactsubset.claims import Line, lines_of
from exactsubset.claims.premises.registry import arguments, written_names
from exactsubset.claims.statements import Directive, Given, Let, parse_statement
from exactsubset.errors import InputError
from exactsubset.files import read_text
from exactsubset.proofs.clock import TIME_LIMIT, Clock
from exactsubset.proofs.prover import settle
from exactsubset.proofs.question import Predictors, Question
from exactsubset.proofs.results import Result
from exactsubset.syntax import Brackets, Chain, Logic, Name, Node, Text, walk

_HEADING = re.compile(r"\s*(?:theorem|example)\b(?!\s*[=(]):?([^#]*)", re.IGNORECASE)
_PHRASES = (
    "predictors",
    "any predictors",
    "orthogonal predictors",
    "blocks",
    "intercept",
    "an intercept",
    "no intercept",
)


@dataclass
class _Section:
    """What stands under one heading. Premises hold for the whole of it."""

    title: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    hypotheses: list[Node] = field(default_factory=list)
    lets: dict[str, Node] = field(default_factory=dict)
    claims: list[tuple[Line, Node]] = field(default_factory=list)

    def read(self, line: Line) -> None:
        match statement := parse_statement(line.text, _PHRASES):
            case Given():
                for premise in statement.premises:
                    self._assume(premise)
            case Let(name, value):
                earlier = {
                    n.name
                    for x in (value, *self.lets.values())
                    for n in walk(x)
                    if isinstance(n, Name)
                }
                if name in {"y", *self.lets, *earlier}:
                    raise InputError(
                        f"`{name}` is already in use",
                        "define it once, before any `let` that needs it",
                    )
                self.lets[name] = value
            case _:
                self.claims.append((line, statement))

    def question(self, claim: Node, predictors: Predictors, intercept: bool) -> Question:
        if self.hypotheses:
            said = " and ".join(_bracketed(node) for node in self.hypotheses)
            condition = Logic(said, 0, "and", tuple(self.hypotheses))
            claim = Logic(f"if {said} then {claim.text}", 0, "if", (condition, claim))
        settings = self.settings
        question = Question(
            claim,
            intercept=settings.get("intercept", intercept),
            orthogonal="orthogonal" in settings,
            lets=self.lets,
        ).about(settings.get("predictors", predictors))
        blocks = frozenset(settings.get("blocks", ())).intersection(question.names)
        if blocks and (question.orthogonal or question.searching):
            raise InputError("a block cannot be searched over, nor be an orthogonal predictor")
        return replace(question, blocks=blocks)

    def _assume(self, premise: Directive | Node) -> None:
        match premise:
            case Chain(operands=(Name(), Brackets() | Text()), relations=("=",)):
                raise InputError(
                    "a theorem is about all data",
                    "`check` judges claims on given data",
                    premise.span,
                )
            case Directive("predictors" | "blocks" as phrase, names) if names:
                self._set(phrase, written_names(names))
            case Directive("predictors" | "blocks" as phrase):
                raise InputError(f"`{phrase}` needs names")
            case Directive(phrase):
                arguments(premise, 0)
                if phrase.endswith("intercept"):
                    self._set("intercept", phrase != "no intercept")
                elif phrase == "any predictors":
                    self._set("predictors", "any")
                else:
                    self._set("orthogonal", True)
            case _:
                self.hypotheses.append(premise)

    def _set(self, name: str, value: object) -> None:
        if self.settings.setdefault(name, value) != value:
            raise InputError(f"this contradicts an earlier premise on the {name}")


def prove_file(
    path: str | os.PathLike[str],
    *,
    predictors: Predictors = None,
    intercept: bool = True,
    time_limit: float = TIME_LIMIT,
    seed: int = 0,
) -> tuple[Result, ...]:
    """A result for each claim. The time limit is for each, and premises outrank the options."""
    Clock(time_limit)
    results = []
    for section in list(_sections(Path(path))):
        for line, claim in section.claims:
            with _at(line):
                result = settle(section.question(claim, predictors, intercept), time_limit, seed)
            results.append(replace(result, title=section.title, file=line.file, line=line.number))
    if not results:
        raise InputError(f"{path} has no claims")
    return tuple(results)


def _sections(path: Path) -> Iterator[_Section]:
    section = _Section()
    for line in lines_of(read_text(path), str(path)):
        if heading := _HEADING.match(line.text):
            yield section
            section = _Section(heading[1].strip())
        else:
            with _at(line):
                section.read(line)
    yield section


@contextmanager
def _at(line: Line) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        column = f":{error.span[0] + 1}" if error.span else ""
        raise InputError(
            f"{line.file}:{line.number}{column}: {error.message}", error.hint
        ) from None


def _bracketed(node: Node) -> str:
    return f"({node.text})" if isinstance(node, Logic) and node.operator != "not" else node.text
