"""Writing a proof step by step. Each step is recorded only once the kernel has accepted it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from inspect import getdoc

from exactsubset.errors import InputError
from exactsubset.proofs.kernel import Kernel, Rejected
from exactsubset.proofs.notation import latex, text
from exactsubset.proofs.results import Result, Step, Verdict
from exactsubset.proofs.terms import Operand, Term, as_term, equal, named


class Proof:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        #: How many of the steps were conclusions.
        self.shown = 0
        self._kernel = Kernel()
        self._depth = 0

    def let(self, label: str, term: Term, reason: str = "definition") -> Term:
        """A name for the term."""
        self._record(equal(name := named(label, term), term), reason)
        return name

    def assume(self, hypothesis: Term, reason: str = "hypothesis") -> None:
        """`equal(a, b)` or `unequal(a, b)`, from here on. To divide by ‖z‖², assume z != 0."""
        with self._checking(hypothesis):
            self._kernel = self._kernel.assume(hypothesis)
        self._record(hypothesis, reason)

    @contextmanager
    def case(self, *hypotheses: Term) -> Iterator[None]:
        """Within the block, and only there, these hold too."""
        kernel, depth = self._kernel, self._depth
        try:
            for hypothesis in hypotheses:
                self.assume(hypothesis, "and suppose" if self._depth > depth else "suppose")
                self._depth = depth + 1
            yield
        finally:
            self._kernel, self._depth = kernel, depth

    def show(self, statement: Term, reason: str = "", *, excess: Operand = 0) -> None:
        """`equal(a, b)`; or `a <= b`, where b is a plus an `excess` that is built from squares."""
        with self._checking(statement):
            if statement.op == "=":
                self._kernel.equal(*statement.args)
            elif statement.op == "<=":
                a, b = statement.args
                self._kernel.at_most(a, b, as_term(excess))
                self._record(equal(b, a + excess), "expanding")
            else:
                raise Rejected("a step is a = b, or a <= b")
        self._record(statement, reason or ("expanding" if statement.op == "=" else "squares"))
        self.shown += 1

    def minimum(
        self, objective: Term, value: Term, excess: Term, at: Mapping[Term, Operand]
    ) -> None:
        """The least `objective`, over the variables in `at`, is `value`, and `at` attains it."""
        with self._checking(identity := equal(objective, value + excess)):
            self._kernel.minimum(
                objective, value, excess, {x: as_term(there) for x, there in at.items()}
            )
        self._record(identity, f"for all {', '.join(map(text, at))}")
        point = " and ".join(text(equal(*pair)) for pair in at.items())
        over = ", ".join(map(latex, at))
        self.steps.append(
            Step(
                f"min {text(objective)} = {text(value)}",
                rf"\min_{{{over}}} {latex(objective)} = {latex(value)}",
                f"attained at {point}",
                self._depth,
            )
        )
        self.shown += 1

    def _record(self, statement: Term, reason: str) -> None:
        self.steps.append(Step.of(statement, reason, self._depth))

    @contextmanager
    def _checking(self, statement: Term) -> Iterator[None]:
        if not isinstance(statement, Term) or statement.kind != "statement":
            raise InputError("a step is a statement", "write equal(a, b), not a == b")
        try:
            yield
        except Rejected as error:
            raise Rejected(f"{text(statement)} is rejected: {error}") from None


@dataclass(frozen=True, repr=False)
class Theorem:
    """The function's docstring says what is proved and, after a blank line, how generally."""

    title: str
    steps: Callable[[Proof], None]

    def check(self) -> Result:
        """A rejected step leaves the theorem unknown: it may be the proof that is at fault."""
        statement, _, generality = (getdoc(self.steps) or self.title).partition("\n\n")
        result = Result(
            Verdict.UNKNOWN,
            " ".join(statement.split()),
            " ".join(generality.split()),
            title=self.title,
            file=self.steps.__code__.co_filename,
        )
        proof = Proof()
        try:
            self.steps(proof)
            if not proof.shown:
                raise Rejected("the proof shows nothing")
        except Rejected as error:
            return replace(result, steps=tuple(proof.steps), remark=str(error))
        return replace(result, verdict=Verdict.PROVED, steps=tuple(proof.steps), method="kernel")

    def __repr__(self) -> str:
        return self.check().render()


def theorem(title: str) -> Callable[[Callable[[Proof], None]], Theorem]:
    """Make a theorem of a function that takes a `Proof`."""
    return lambda steps: Theorem(title, steps)
