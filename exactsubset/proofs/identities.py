"""Claims that the kernel settles alone: equations that hold on expanding."""

from collections.abc import Iterator

from exactsubset.proofs.kernel import Kernel, Rejected
from exactsubset.proofs.results import Step
from exactsubset.proofs.terms import Term, equal
from exactsubset.proofs.translation import Problem

_LARGEST = 400


def by_kernel(problem: Problem) -> list[Step] | None:
    """sympy cannot be stopped at the time limit, so it gets only small equations of low degree."""
    equations = list(_conjuncts(problem.goal))
    degree, _, size = problem.extent
    if problem.given or degree > 4 or size > _LARGEST or any(t.op != "=" for t in equations):
        return None
    try:
        for equation in equations:
            Kernel().equal(*equation.args)
    except Rejected:
        return None
    words = [
        t for t in problem.terms if t.op == "named" and t.kind != "statement" and t.args[0] != "0"
    ]
    inner = {word.args[1] for word in words}
    return [Step.of(equal(w, _meaning(w)), "definition") for w in words if w not in inner]


def _conjuncts(statement: Term) -> Iterator[Term]:
    statement = _meaning(statement)
    if statement.op == "and":
        yield from (part for operand in statement.args for part in _conjuncts(operand))
    else:
        yield statement


def _meaning(term: Term) -> Term:
    return _meaning(term.args[1]) if term.op == "named" else term
