"""True-or-false questions. A statement is true if `prove` proves it, and false if it refutes it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from random import Random
from string import ascii_uppercase

from exactsubset.claims import Scope
from exactsubset.counterexamples import nice_data
from exactsubset.exams.expressions import Expression, TemplateError, Unsuitable, at
from exactsubset.exams.notation import in_claims
from exactsubset.exams.questions import Option, Question
from exactsubset.exams.template import Statement, Template
from exactsubset.exams.variants import Variant
from exactsubset.leastsquares import Regression
from exactsubset.syntax import Name, walk

MAX_PREDICTORS = 8
#: Beyond this, nice data is too large to print. So many draws of each sort of data are tried.
MOST_NICE_PREDICTORS, MOST_DRAWS = 4, 100


class Stated(Variant):
    """Its solution is about one data set: a counterexample, or an instance of what was proved."""

    def __init__(
        self, template: Template, hidden: Scope, statement: Statement, random: Random, limit: float
    ) -> None:
        super().__init__(template, hidden, statement.text)
        self.statement, self.random = statement, random
        count = statement.predictors.whole_number(self.scope)
        if not 1 <= count <= MAX_PREDICTORS:
            raise TemplateError(statement.predictors.line, f"this must be 1 to {MAX_PREDICTORS}")
        if others := sorted(hidden.settings.keys() - {"intercept"}):
            problem = f"a statement is about all data, so the setup cannot fix `{others[0]}`"
            raise TemplateError(statement.claim.line, problem)
        self.names = tuple(ascii_uppercase[:count])
        self.intercept = self.scope.settings.get("intercept", True)
        self.claim = _with_numbers(statement.claim, self.scope)
        with at(self.claim.line):
            verdict, self.counterexample = _settle(
                self.claim.line.text, self.names, self.intercept, limit
            )
        if verdict == "unknown":
            problem = f"`{self.claim.line.text}` was neither proved nor refuted, so it has no key"
            raise TemplateError(self.claim.line, problem)
        self.shapes = (verdict == "proved",)

    def question(self, shape: int) -> Question:
        truth, text = bool(shape), self.claim.line.text
        key = Expression.read(text if truth else f"not ({text})", self.claim.line)
        statement = self.printout
        for model in self._examples():
            with suppress(Unsuitable):
                self.printout = statement.with_data(model)
                self.scope = self.printout.scope
                if key.holds(self.scope):
                    why = self.statement.explanation.filled(self.scope)
                    options = [Option(str(word), right=word == truth) for word in (True, False)]
                    question = self._question("truefalse", options, key.line.text, truth)
                    return replace(question, solution=f"{why}\n\n{question.solution}".strip())
        raise Unsuitable(
            self.claim.line, "no data was found on which the solution can be filled in"
        )

    def _examples(self) -> Iterator[Regression]:
        """Nice data reads best. The prover's own counterexample is the last resort."""
        random, names = self.random, self.names
        if len(names) <= MOST_NICE_PREDICTORS:
            stream = nice_data(names, seed=random.getrandbits(32), intercept=self.intercept)
            yield from (data.model for data in islice(stream, MOST_DRAWS) if data)
        for _ in range(MOST_DRAWS):
            y, *columns = (random.choices(range(10), k=len(names) + 3) for _ in ("y", *names))
            yield Regression(y, dict(zip(names, columns, strict=True)), intercept=self.intercept)
        if self.counterexample:
            yield self.counterexample


@lru_cache(maxsize=1_000)
def _settle(
    claim: str, names: tuple[str, ...], intercept: bool, limit: float
) -> tuple[str, Regression | None]:
    from exactsubset.proofs import prove

    result = prove(claim, predictors=names, intercept=intercept, time_limit=limit)
    return result.verdict, result.data


def _with_numbers(claim: Expression, scope: Scope) -> Expression:
    """The claim, with the number in place of each name that the setup gives one."""
    text = claim.line.text
    names = [node for node in walk(claim.node) if isinstance(node, Name)]
    for node in sorted(names, key=lambda node: -node.start):
        if node.name in scope.values or node.name in scope.lets:
            number = in_claims(Expression(node, claim.line).value(scope), scope)
            start, end = node.span
            text = text[:start] + (number if number.isdigit() else f"({number})") + text[end:]
    return Expression.read(text, claim.line)
