"""One variant of a template: fresh numbers, the key that follows from them, and the distractors.

A variant can often be finished in several ways. Its `shapes` are what a student could learn to
guess from: the key's rank among the options, which of the author's options is right, or whether
the statement is true. The pool asks for the shape that it has used least.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest
from random import Random
from typing import Any, NamedTuple

from exactsubset.claims import Scope
from exactsubset.claims.values import kind
from exactsubset.exams.expressions import TemplateError, Unsuitable, bound
from exactsubset.exams.notation import in_claims, is_half, short_decimal
from exactsubset.exams.passages import Passage, Shown, markdown
from exactsubset.exams.printed import Printout
from exactsubset.exams.questions import Kind, Option, Question
from exactsubset.exams.template import Answer, Mistake, Template
from exactsubset.leastsquares import Subset
from exactsubset.numbers import DEFINITE, Number, Printed, Real, fixed


class Variant(ABC):
    shapes: range | tuple[int, ...]

    def __init__(self, template: Template, hidden: Scope, *more: Passage) -> None:
        passages = template.question, *more
        pieces = [piece for passage in passages for piece in (*passage.pieces(hidden), "\n\n")]
        shown = [piece for piece in pieces if isinstance(piece, Shown)]
        self.template, self.text = template, markdown(pieces)
        self.printout = Printout.of(shown, passages, template.setup, hidden)
        self.scope = self.printout.scope

    @abstractmethod
    def question(self, shape: int) -> Question:
        """The key comes first among its options."""

    def _question(
        self,
        style: Kind,
        options: list[Option],
        claim: str,
        value: Any,
        decimals: int | None = None,
    ) -> Question:
        template = self.template
        if len({option.text for option in options}) < len(options):
            raise Unsuitable(template.question.line, "two options read the same")
        return Question(
            template.name,
            template.title,
            style,
            template.marks,
            template.question.checked(self.text),
            tuple(options),
            template.solution.filled(self.scope, decimals),
            self.printout.claims(claim),
            decimals,
            value,
        )


class Worded(Variant):
    """The options are the author's, and exactly one of their claims holds."""

    def __init__(self, template: Template, hidden: Scope) -> None:
        super().__init__(template, hidden)
        options = enumerate(template.alternatives)
        self.shapes = tuple(i for i, o in options if o.claim and o.claim.holds(self.scope))
        if len(self.shapes) != 1:
            line = template.alternatives[0].text.line
            raise Unsuitable(line, f"{len(self.shapes)} of the options are right, and not just one")

    @staticmethod
    def may_have(template: Template, hidden: Scope, shape: int) -> bool:
        """A sieve on the numbers as drawn. Only the numbers as printed ever give the key."""
        claim = template.alternatives[shape].claim
        return claim is not None and claim.holds(hidden)

    def question(self, shape: int) -> Question:
        others = list(self.template.alternatives)
        key = others.pop(shape)
        options = [Option(key.text.filled(self.scope), right=True)]
        for other in others:
            passages = other.text, other.mistake, other.feedback
            text, mistake, feedback = (passage.filled(self.scope) for passage in passages)
            options.append(Option(text, False, mistake, feedback))
        assert key.claim
        return self._question("choice", options, key.claim.line.text, None)


class _Slip(NamedTuple):
    """Where a mistake leads, and the scope of its feedback."""

    mistake: Mistake
    value: Number | Subset
    scope: Scope


class Computed(Variant):
    """The key is a number or a set of predictors, and each distractor is a mistake's value."""

    def __init__(self, template: Template, hidden: Scope, answer: Answer, random: Random) -> None:
        super().__init__(template, hidden)
        self.answer = answer
        try:
            self.key, self.claims = self._solved(self.scope)
        except (TemplateError, Unsuitable) as error:
            self._solved(hidden)  # a fault that has nothing to do with printing shows itself here
            problem = f"the printed numbers do not give the answer: {error.problem}"
            raise Unsuitable(answer.value.line, problem) from None
        self._check_rounding()
        self.scope = bound(self.scope, "answer", self.key)
        place = self._place(self.key)
        slips: dict[Hashable, _Slip] = {}
        for slip in self._slips(random):
            if self._place(slip.value) != place:
                slips.setdefault(self._place(slip.value), slip)
            elif not isinstance(self.key, frozenset):
                line = slip.mistake.value.line
                raise Unsuitable(line, "this mistake gives the right answer")
        # A mistake makes a second distractor only when every other has made one.
        groups = groupby(slips.values(), key=lambda slip: slip.mistake.name.line.text)
        rounds = zip_longest(*(list(group) for _, group in groups))
        self.slips = [slip for slips_ in rounds for slip in slips_ if slip]
        self.below = [slip for slip in self.slips if self._place(slip.value) < place]
        self.above = [slip for slip in self.slips if self._place(slip.value) > place]
        wanted = max(answer.options - 1, 0)
        self.shapes = range(max(wanted - len(self.above), 0), min(len(self.below), wanted) + 1)
        if not self.shapes:
            reason = f"{answer.options} options need {wanted} mistakes with different values"
            raise Unsuitable(answer.value.line, f"{reason}, but there are {len(slips)}")

    def question(self, shape: int) -> Question:
        answer = self.answer
        count, decimals = answer.options, answer.decimals
        slips = self.below[:shape] + self.above[: count - 1 - shape] if count else self.slips
        options = [self._option(self.key, self.scope, None)]
        options += [self._option(slip.value, slip.scope, slip.mistake) for slip in slips]
        style: Kind = "choice" if count else "numeric"
        question = self._question(style, options, self.claims, self.key, decimals)
        if count or decimals is None:
            return question
        places = f"{decimals} decimal place{'s' * (decimals > 1)}"
        rule = f"Give your answer to {places if decimals else 'the nearest whole number'}."
        return replace(question, text=f"{question.text}\n\n{rule}")

    def _solved(self, scope: Scope) -> tuple[Number | Subset, str]:
        """The key, and the claims which say that it is."""
        value, loop, options, decimals, *_ = self.answer
        claims = []
        if loop:
            if len(turns := list(loop.scopes(scope))) != 1:
                raise Unsuitable(
                    loop.line, f"this picks out {len(turns)} answers, and not just one"
                )
            scope = turns[0]
            claims.append(f"let {loop.name} = {in_claims(scope.values[loop.name], scope)}")
            claims += [loop.where.line.text] if loop.where else []
        key = value.value(scope)
        may_be_set = options and decimals is None
        if not (isinstance(key, DEFINITE) or (may_be_set and isinstance(key, frozenset))):
            hint = "an answer is a number or, with mistakes and no `decimals`, a set of predictors"
            raise TemplateError(value.line, f"the answer is {kind(key)}", hint)
        if isinstance(key, Real) and decimals is None:
            raise TemplateError(value.line, "the answer has no exact form", "give `decimals:`")
        relation = "=" if decimals is None else "≈"
        claims.append(f"{value.line.text} {relation} {in_claims(key, scope, decimals)}")
        return key, "\n".join(claims)

    def _check_rounding(self) -> None:
        key, answer = self.key, self.answer
        if isinstance(key, frozenset):
            return
        if answer.decimals is None and not answer.options and not short_decimal(key):
            problem = "the answer is no short decimal, so it needs `decimals:`"
            raise Unsuitable(answer.value.line, problem)
        if answer.decimals is not None and is_half(key, answer.decimals):
            raise Unsuitable(answer.value.line, "the answer could be rounded either way")

    def _slips(self, random: Random) -> Iterator[_Slip]:
        """In the author's order, which is the order of preference."""
        for mistake in self.answer.mistakes:
            scopes = list(mistake.loop.scopes(self.scope)) if mistake.loop else [self.scope]
            for scope in random.sample(scopes, len(scopes)):
                if mistake.condition and not mistake.condition.holds(scope):
                    continue
                value = mistake.value.value(scope)
                is_set = isinstance(self.key, frozenset)
                if not isinstance(value, (frozenset, *DEFINITE)) or is_set != isinstance(
                    value, frozenset
                ):
                    clash = f"this is {kind(value)}, but the answer is {kind(self.key)}"
                    raise TemplateError(mistake.value.line, clash)
                if isinstance(value, frozenset) or self._is_printable(value):
                    yield _Slip(mistake, value, scope)

    def _is_printable(self, x: Number) -> bool:
        """A distractor that is a fraction, beside a key that is not, would give itself away."""
        if self.answer.decimals is not None:
            return True
        assert not isinstance(self.key, frozenset)
        return bool(short_decimal(x)) or not (isinstance(x, Real) or short_decimal(self.key))

    def _place(self, value: Number | Subset) -> Any:
        """What orders the options, and tells them apart, once they are printed."""
        if isinstance(value, frozenset):
            return len(value), tuple(sorted(value))
        decimals = self.answer.decimals
        return value if decimals is None else Printed.read(fixed(value, decimals)).value

    def _option(self, value: Number | Subset, scope: Scope, mistake: Mistake | None) -> Option:
        scope, decimals = bound(scope, "it", value), self.answer.decimals
        text = self.answer.wording.filled(scope, decimals)
        number = None if isinstance(value, frozenset) else in_claims(value, scope, decimals)
        if mistake is None:
            return Option(text, right=True, number=number)
        name, feedback = (p.filled(scope, decimals) for p in (mistake.name, mistake.feedback))
        return Option(text, False, name, feedback, number)
