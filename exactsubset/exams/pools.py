"""A template's pool of variants: all different, and with nothing to guess the key from."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import cycle
from random import Random

from exactsubset import progress
from exactsubset.errors import Refused
from exactsubset.exams.expressions import Unsuitable
from exactsubset.exams.questions import Question
from exactsubset.exams.setup import Dice
from exactsubset.exams.statements import Stated
from exactsubset.exams.supply import Supply
from exactsubset.exams.template import Template
from exactsubset.exams.variants import Computed, Variant, Worded

# Patience is counted in draws. The clock can only end a run, so a seed gives one exam anywhere.
#: A search for a shape is given up after this many variants, sieved draws or units of work.
MOST_VARIANTS, MOST_SIEVED, MOST_WORK = 150, 500, 50_000
#: A search ends when this many draws in a row meet the requirements and yet make no question.
MOST_REJECTIONS = 400


class Pool:
    def __init__(
        self, template: Template, seed: int, limit: float, used: Counter[Hashable], supply: Supply
    ) -> None:
        """`used` counts the shapes, and the positions of the keys, over the whole exam."""
        self.template, self.limit, self.used = template, limit, used
        self.random = Random(f"{seed} {template.name}")
        self.dice = Dice(self.random, supply, watch=self._watch)
        self.statements = cycle(self.random.sample(template.statements, len(template.statements)))
        self.shapes = _shapes(template)
        self.shapes_used: Counter[int] = Counter()
        self.positions_used: Counter[int] = Counter()
        self.texts: set[str] = set()
        self.sieved = 0
        self.spares: list[Variant] = []
        self.rejections: list[Unsuitable] = []
        self.unmet: Unsuitable | None = None
        self.deadline, self.status = 0.0, ""

    def next(self, status: str) -> Question:
        template, self.status = self.template, status
        family = "shape", bool(template.answer), bool(template.statements), len(_shapes(template))
        self.deadline = time.monotonic() + self.limit
        faults: list[Unsuitable] = []
        while len(faults) < MOST_REJECTIONS:
            shape = self._least_used(self.shapes, self.shapes_used, family)
            if (variant := self._take(shape)) is None:
                self.shapes.remove(shape)
                self.shapes = self.shapes or list(self.spares[0].shapes)
                continue
            try:
                question = variant.question(shape)
            except Unsuitable as fault:
                faults.append(fault)
                self.rejections = faults[:]
                continue
            self.shapes_used[shape] += 1
            self.used[family, shape] += 1
            return self._arranged(question)
        raise self._failure()

    def imbalance(self) -> str | None:
        """A note for the author, if the template does not let its keys be spread evenly."""
        counts = [self.shapes_used[shape] for shape in _shapes(self.template)]
        if max(counts) - min(counts) <= 1:
            return None
        tally = ", ".join(map(str, counts))
        if self.template.answer:
            advice = "name more mistakes that lead above the key, or below it"
            return f"the key's rank among the options, lowest first, is uneven ({tally}); {advice}"
        subject = "false and true" if self.template.statements else "the options"
        return f"{subject} are not right equally often ({tally})"

    def _take(self, shape: int) -> Variant | None:
        """A variant of this shape, or None if only others can be had."""
        found = next((spare for spare in self.spares if shape in spare.shapes), None)
        variants, work, self.sieved = len(self.texts), self.dice.work, 0
        while found is None:
            stuck = len(self.rejections) >= MOST_REJECTIONS
            rare = (
                len(self.texts) - variants >= MOST_VARIANTS
                or self.sieved >= MOST_SIEVED
                or self.dice.work - work >= MOST_WORK
            )
            if self.spares and (stuck or rare):
                self.rejections.clear()
                return None
            if stuck:
                raise self._failure()
            if variant := self._variant(shape):
                self.spares.append(variant)
                found = variant if shape in variant.shapes else None
        self.spares.remove(found)
        return found

    def _variant(self, wanted: int) -> Variant | None:
        template = self.template
        try:
            hidden = template.setup.draw(self.dice)
        except Unsuitable as unmet:
            self.unmet = unmet
            return None
        try:
            variant: Variant
            if template.answer:
                variant = Computed(template, hidden, template.answer, self.random)
            elif template.statements:
                variant = Stated(template, hidden, next(self.statements), self.random, self.limit)
            elif self.spares and not Worded.may_have(template, hidden, wanted):
                self.sieved += 1
                return None
            else:
                variant = Worded(template, hidden)
            if variant.text in self.texts:
                advice = "draw from wider ranges, or ask for fewer questions"
                repeat = f"the variants repeat after {len(self.texts)}; {advice}"
                raise Unsuitable(template.question.line, repeat)
        except Unsuitable as rejection:
            self.rejections.append(rejection)
            return None
        self.dice.supply.withdraw_last(shown=variant.scope.response in variant.scope.values)
        self.texts.add(variant.text)
        self.rejections.clear()
        return variant

    def _arranged(self, question: Question) -> Question:
        if question.kind != "choice":
            return question
        key, *others = question.options
        family = "position", len(question.options)
        position = self._least_used(range(len(question.options)), self.positions_used, family)
        self.positions_used[position] += 1
        self.used[family, position] += 1
        self.random.shuffle(others)
        return replace(question, options=(*others[:position], key, *others[position:]))

    def _least_used(self, among: Iterable[int], here: Counter[int], family: Hashable) -> int:
        return min(among, key=lambda x: (here[x], self.used[family, x], self.random.random()))

    def _watch(self) -> None:
        progress.report(f"{self.status}: {self.template.name}")
        if not self.spares and time.monotonic() > self.deadline:
            raise self._failure()

    def _failure(self) -> Refused:
        """Names what stood in the way most."""
        if self.rejections:
            lines = Counter(rejection.line for rejection in self.rejections)
            return Refused(str(max(reversed(self.rejections), key=lambda r: lines[r.line])))
        tried, met = self.dice.tried, self.dice.met
        line = min(tried, key=lambda line: met[line] / tried[line], default=None)
        late = f"no variant of {self.template.name} was found in {self.limit:g} seconds"
        if line is None or met[line] == tried[line]:
            return Refused(str(self.unmet or late))
        count = f"{met[line]:,} of the {tried[line]:,} draws that met the requirements above it"
        message = f"{line.file}:{line.number}: `{line.text}` was met by {count}, and {late}"
        return Refused(message, "loosen it, or raise the time limit")


def _shapes(template: Template) -> list[int]:
    if template.answer:
        return list(range(template.answer.options or 1))
    if template.statements:
        return [False, True]
    return [i for i, alternative in enumerate(template.alternatives) if alternative.claim]
