"""The walk over a claim's tree, in the order in which `check` evaluates it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import combinations, count
from operator import add

from exactsubset.claims.words import WORDS, find_word
from exactsubset.numbers import Printed
from exactsubset.proofs.clock import Clock
from exactsubset.proofs.notation import text
from exactsubset.proofs.question import Question
from exactsubset.proofs.terms import (
    Term,
    all_of,
    any_of,
    as_term,
    cases,
    equal,
    first_of,
    implies,
    named,
    scalar,
    subterms,
    vector,
)
from exactsubset.proofs.translation.operators import operate
from exactsubset.proofs.translation.problem import Problem
from exactsubset.proofs.translation.relations import chain
from exactsubset.proofs.translation.searches import Searches
from exactsubset.proofs.translation.values import (
    ONES,
    TRUE,
    Listing,
    Models,
    Options,
    Pick,
    Tie,
    Unbounded,
    Unsupported,
    Value,
)
from exactsubset.syntax import (
    Braces,
    Brackets,
    Call,
    Chain,
    Infix,
    Logic,
    Name,
    Negative,
    Node,
    Numeral,
    spell_name,
    split_name,
)

# z3 does not look at the clock while it multiplies out.
MAX_DEGREE, MAX_MONOMIALS = 60, 3_000

MEANINGS: dict[str, Callable[[Translator, Call], Value]] = {}


def translate(question: Question, clock: Clock, abstract: bool) -> Problem:
    """With `abstract`, searches are not spelt out subset by subset."""
    t = Translator(question, clock, abstract)
    goal = t.statement(question.claim)
    if question.orthogonal:
        columns = [t.models.residual(t.column(x), t.models.space([])) for x in t.predictors]
        for u, v in combinations(columns, 2):
            t.given.append((equal(u @ v, 0), "hypothesis"))
    problem = Problem(
        all_of([*t.obligations, goal]) if t.obligations else goal,
        (*t.searches.definitions, *t.given),
        tuple(dict.fromkeys(t.conditions)),
        t.models,
        t.predictors,
        t.blocks,
    )
    if problem.extent.degree > MAX_DEGREE or problem.extent.monomials > MAX_MONOMIALS:
        raise Unsupported("its polynomials are too large")
    return problem


class Translator:
    def __init__(self, question: Question, clock: Clock, abstract: bool) -> None:
        self.question, self._clock = question, clock
        self.predictors = tuple(map(spell_name, question.names))
        self.blocks = frozenset(map(spell_name, question.blocks))
        self.models = Models(question.intercept)
        self.searches = Searches(self.models, None if abstract else self.predictors)
        self.count = scalar("p") if question.open_ended else as_term(len(self.predictors))
        self.given: list[tuple[Term, str]] = []
        self.conditions: list[str] = []
        #: To be proved beside the claim: that no arithmetic is done on ∞.
        self.obligations: list[Term] = []
        self._taken_as_finite: set[Term] = set()
        self._guards: list[Term] = []
        self._serial = count(1)
        self._counting = question.counting

    def value(self, node: Node) -> Value:
        self._clock.check()
        match node:
            case Numeral():
                return as_term(Printed.read(node.text).value)
            case Name():
                return self._named(node)
            case Call():
                if (word := find_word(node).name) not in MEANINGS:
                    raise Unsupported(f"there are no rules for {word}(…)")
                value = MEANINGS[word](self, node)
                return named(node.text, value) if isinstance(value, Term) else value
            case Chain():
                return chain(self, node)
            case Negative():
                return operate(self, "*", as_term(-1), self.operand(node.operand), node)
            case Infix():
                value = self._base(node)
                for operator, operand in zip(node.operators, node.operands[1:], strict=True):
                    value = operate(self, operator, value, self.operand(operand), operand)
                return value
            case Brackets():
                return tuple(map(self.number, node.items))
            case Braces() if any(isinstance(item, Braces) for item in node.items):
                subsets = [self.model([item]).each for item in node.items]
                if all(len(options) == 1 for options in subsets):
                    return Tie({frozenset(options[0][1]): TRUE for options in subsets})
            case Braces():
                return self.model(node.items)
            case Logic():
                return self._logic(node.operator, node.operands)
        raise Unsupported(f"there are no rules for {node.text}")

    def operand(self, node: Node) -> Value:
        """The value, with a search's tie broken, and F taken as a real number."""
        return self.settled(self.value(node))

    def settled(self, value: Value) -> Value:
        if isinstance(value, Unbounded):
            self.obligations.append(self._where_reached(equal(value.beyond, 0)))
            self._taken_as_finite.add(value.finite)
            return value.finite
        return self.searches.options(value) if isinstance(value, Pick) else value

    def statement(self, node: Node) -> Term:
        return self._term(node, "statement")

    def number(self, node: Node) -> Term:
        return self._term(node, "number")

    def vector(self, node: Node) -> Term:
        return self._term(node, "vector")

    def column(self, name: str) -> Term:
        if name in self.blocks:
            raise Unsupported(f"{name} is a block, so it is no single vector")
        return vector(name)

    def model(self, nodes: Sequence[Node]) -> Options:
        """The predictors that a word's arguments name."""
        each: list[tuple[Term, Listing]] = [(TRUE, ())]
        for node in nodes:
            self._clock.check()
            each = [
                (b if a is TRUE else all_of([a, b]), tuple(dict.fromkeys(first + second)))
                for b, second in self._members(node).each
                for a, first in each
            ]
        return Options(tuple(each))

    def over(self, options: Options, meaning: Callable[[Listing], Term]) -> Term:
        """The meaning of whichever set it is."""
        found = []
        for condition, names in options.each:
            self._clock.check()
            with self.where(condition):
                found.append((condition, meaning(names)))
        if len(found) == 1:
            return found[0][1]
        if found[0][1].kind == "statement":
            return any_of(map(all_of, found))
        if found[0][1].kind == "vector":
            return reduce(add, (cases(condition, 1, 0) * v for condition, v in found))
        return first_of(found)

    def require(self, condition: Term, words: str) -> None:
        """Data that reaches this term, and on which it is undefined, is skipped."""
        reason = "for a term to be defined" + ", where it is reached" * bool(self._guards)
        self._give(condition, reason)
        self.conditions.append(words)

    def define(self, rule: Term) -> None:
        """Say what a fresh unknown is."""
        self._give(rule, "definition")

    def fresh(self, stem: str) -> str:
        """A name that no claim can write."""
        return f"{stem}#{next(self._serial)}"

    def as_column(self, v: Term, apart: bool = False) -> str:
        """A name by which the vector can span a space; if `apart`, none that a model has."""
        while v.op == "named":
            v = v.args[1]
        if v.op == "vector" and not (apart and v.args[0] in (ONES, *self.predictors)):
            return str(v.args[0])
        name = self.fresh("v")
        self.define(equal(vector(name), v))
        return name

    @contextmanager
    def where(self, condition: Term) -> Iterator[None]:
        """What is translated within is evaluated only where the condition holds."""
        depth = len(self._guards)
        self._guards += [] if condition is TRUE else [condition]
        yield
        del self._guards[depth:]

    def _give(self, rule: Term, reason: str) -> None:
        """Only where the rule's terms have their true values, so that no other data is lost."""
        statement = self._where_reached(rule)
        if not self._taken_as_finite.isdisjoint(subterms(statement)):
            statement = implies(all_of(self.obligations), statement)
        self.given.append((named(text(rule), statement), reason))

    def _where_reached(self, statement: Term) -> Term:
        return implies(all_of(self._guards), statement) if self._guards else statement

    def _base(self, node: Infix) -> Value:
        """The first operand. A power of ∞ has rules of its own."""
        value = self.value(node.operands[0])
        return (
            value
            if node.operators == ("^",) and isinstance(value, Unbounded)
            else self.settled(value)
        )

    def _logic(self, operator: str, operands: Sequence[Node]) -> Term:
        """An operand is evaluated only if those before it leave the answer open."""
        statements: list[Term] = []
        for node in operands:
            with self.where(
                all_of(~s if operator == "or" else s for s in statements) if statements else TRUE
            ):
                statements.append(self.statement(node))
        if operator == "not":
            return ~statements[0]
        if operator == "if":
            return implies(*statements)
        return (all_of if operator == "and" else any_of)(statements)

    def _term(self, node: Node, kind: str) -> Term:
        if isinstance(value := self.operand(node), Term) and value.kind == kind:
            return value
        raise Unsupported(f"there are no rules for {node.text} in this place")

    def _named(self, node: Name) -> Value:
        name, question = node.name, self.question
        if self._counting and name in ("k", "p"):
            return scalar("k") if name == "k" else self.count
        if name in question.lets:
            return self.value(question.lets[name])
        if name == "y":
            return self.models.y
        if name in question.names:
            return self.column(spell_name(name))
        if name in ("pi", "π"):
            raise Unsupported("there are no rules for pi")
        if (word := WORDS.get(name.casefold())) and word.bare:
            return self.value(Call(node.text, node.start, name, ()))
        return self._members(node)

    def _members(self, node: Node) -> Options:
        names = self.question.names
        if (spelt := node.name if isinstance(node, Name) else node.text.replace(" ", "")) in names:
            return Options.certain([spell_name(spelt)])
        if isinstance(node, Name) and node.name not in self.question.lets:
            if parts := split_name(node.name, names):
                return Options.certain(map(spell_name, parts))
        elif isinstance(value := self.operand(node), Options):
            return value
        elif isinstance(value, Term) and value.kind == "vector":
            return Options.certain([self.as_column(value, apart=True)])
        raise Unsupported(f"there are no rules for {node.text} as a predictor")
