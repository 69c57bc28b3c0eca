"""Claims about the searches for any number of predictors, by exchange and by induction on k.

z3 knows nothing of a model but the facts below. They hold of all subsets of p predictors, and are
stated of the few that the claim leads to, so that z3 meets no quantifier.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import z3

from exactsubset.proofs.clock import Clock
from exactsubset.proofs.notation import text
from exactsubset.proofs.results import Step
from exactsubset.proofs.solver.formulas import Formula, InnerProducts, needed
from exactsubset.proofs.solver.lemmas import basic_facts
from exactsubset.proofs.terms import Term
from exactsubset.proofs.translation import Problem

_PREDICTOR, _MODEL = z3.DeclareSort("Predictor"), z3.DeclareSort("Model")
_NONE, _ALL = z3.Consts("none all", _MODEL)
_ADD, _DROP = (z3.Function(name, _MODEL, _PREDICTOR, _MODEL) for name in ("add", "drop"))
_WITHIN = z3.Function("within", _MODEL, _MODEL, z3.BoolSort())
_COUNT = z3.Function("count", _MODEL, z3.RealSort())
_RSS = z3.Function("RSS", _MODEL, z3.RealSort())
_GAIN = z3.Function("gain", _PREDICTOR, z3.RealSort())
_CHOICE = {s: z3.Function(s, z3.RealSort(), _MODEL) for s in ("forward", "backward", "best")}
_K, _P = z3.Reals("k p")

_MOST_MODELS = 24

Fact = tuple[Formula, str, str]  # also as text, and its reason


class Model(NamedTuple):
    """`search` is set if this is a search's choice. Nothing is known of one that is not `real`."""

    members: Formula
    size: Formula
    label: str
    search: str = ""

    @staticmethod
    def chosen(search: str, size: Formula) -> Model:
        size = z3.simplify(size)
        return Model(_CHOICE[search](size), size, f"{search}({_written(size)})", search)

    @property
    def start(self) -> Model:
        """Where a greedy search moved from."""
        return Model.chosen(self.search, self.size + (-1 if self.search == "forward" else 1))

    @property
    def real(self) -> Formula:
        return z3.And(self.size >= 0, self.size <= _P)


class Sets(InnerProducts):
    def _arithmetic(self, term: Term) -> Formula:
        match term.op, term.args:
            case "score", _:
                return _RSS(self.choices(term)[0].members)
            case "within", _:
                return _WITHIN(*(choice.members for choice in self.choices(term)))
        return super()._arithmetic(term)

    def choices(self, term: Term) -> list[Model]:
        args = term.args if term.op in ("score", "within") else ()
        return [Model.chosen(s, self(k)) for s, k in zip(args[::2], args[1::2], strict=True)]


def for_any_count(
    problem: Problem, count: int | None, orthogonal: bool, clock: Clock, seconds: float
) -> list[Step] | None:
    formula = Sets(clock)
    choices = [choice for term in problem.terms for choice in formula.choices(term)]
    in_range = z3.And(_K >= 0, _K <= _P)
    given = z3.And(in_range, *(formula(statement) for statement, _ in problem.given))
    size = max(1, len(problem.predictors)) <= _P if count is None else count == _P
    basic = [(formula(fact), text(fact), reason) for fact, reason in basic_facts(problem)]
    listed, about_listed = _listed_models(problem, formula)
    # Take the first k at which the claim fails, counting from one end or from the other. An
    # unknown that a definition brings in, such as a root, would be a different one at k - 1.
    inductive = any(term.args == ("k",) for term in problem.terms) and not any(
        term.op in ("scalar", "vector") and "#" in term.args[0] for term in problem.terms
    )
    shifts = (1, -1) if any(choice.search == "backward" for choice in choices) else (-1, 1)
    for shift in (0, *shifts) if inductive else (0,):
        facts, nearby = [*basic, *about_listed], list(choices)
        if shift:
            move = _K, _K + shift
            before = z3.substitute(z3.Implies(given, formula(problem.goal)), move)
            facts.append((before, f"the claim at k {'-+'[shift > 0]} 1", "by induction"))
            nearby += [Model.chosen(c.search, z3.substitute(c.size, move)) for c in choices]
        facts += _about([*listed, *_with_neighbours(nearby)][:_MOST_MODELS], orthogonal, clock)
        fixed, limit = [formula(~problem.goal), in_range, size], min(seconds / 3, clock.left)
        if (core := needed(fixed, [fact for fact, _, _ in facts], limit, True)) is not None:
            return [Step.of(*facts[i][1:]) for i in core]
    return None


def _listed_models(problem: Problem, formula: Sets) -> tuple[list[Model], list[Fact]]:
    """The full and the empty model, and those that the claim lists."""
    models, empty = problem.models, problem.models.space([])
    listed, facts = [Model(_ALL, _P, "all")], []
    for space in dict.fromkeys([empty, *models.spaces]):
        if space >= empty and (names := space - empty) <= set(problem.predictors):
            label = f"{{{models.listing(space)}}}"
            members = z3.Const(label, _MODEL) if names else _NONE
            listed.append(Model(members, z3.RealVal(len(names)), label))
            same = _RSS(members) == formula(rss := models.rss(space))
            facts.append((same, f"RSS({label}) = {rss}", "notation"))
    return listed, facts


def _with_neighbours(choices: list[Model]) -> list[Model]:
    """Also where each greedy one came from, and the sizes between two best ones."""
    found = [*choices, *(choice.start for choice in choices if choice.search != "best")]
    for a, b in permutations(choices, 2):
        if b.search == "best" and 1 < (gap := _gap(a, b) or 0) < _MOST_MODELS:
            found += [Model.chosen("best", a.size + step) for step in range(1, gap)]
    return list({model.members.get_id(): model for model in found}.values())


def _about(models: list[Model], orthogonal: bool, clock: Clock) -> Iterator[Fact]:
    moves: list[tuple[Model, Model]] = []
    for small, large in permutations(models, 2):
        clock.check()
        if (gap := _gap(small, large)) is None or gap >= 0:
            yield from _nesting(small, large)
        if gap == 1:
            yield from _exchange(small, large, orthogonal, moves)
    rivals = [*models, *(moved for _, moved in moves)]
    for model in models:
        said = f"count({model.label}) = {_written(model.size)}"
        yield z3.Implies(model.real, _COUNT(model.members) == model.size), said, "its size"
        ends = (
            z3.Or(model.size <= 0, model.size >= 1),
            z3.Or(model.size <= _P - 1, model.size >= _P),
        )
        yield z3.And(ends), _written(model.size), "a whole number"
        yield _RSS(model.members) >= 0, f"RSS({model.label}) >= 0", "a squared length"
    for s, _, label, _ in rivals:
        yield (
            z3.Implies(_COUNT(s) == 0, s == _NONE),
            f"if count({label}) = 0 then {label} = {{}}",
            "counting",
        )
        yield (
            z3.Implies(_COUNT(s) == _P, s == _ALL),
            f"if count({label}) = p then {label} = all",
            "counting",
        )
    for model in (model for model in models if model.search):
        clock.check()
        real, within_reach = model.real, rivals
        if model.search != "best":
            start = model.start
            real = z3.And(real, start.real)
            within_reach = [moved for old, moved in moves if old.members.eq(start.members)]
        for t, _, label, _ in within_reach:
            wins = z3.Implies(z3.And(real, _COUNT(t) == model.size), _RSS(model.members) <= _RSS(t))
            yield (
                wins,
                f"RSS({model.label}) <= RSS({label})",
                "by definition, where the sizes agree",
            )


def _nesting(small: Model, large: Model) -> Iterator[Fact]:
    s, t, said = small.members, large.members, f"{small.label} ⊆ {large.label}"
    if small.search == large.search and small.search in ("forward", "backward"):
        on_the_way = z3.And(small.real, large.real, small.size <= large.size)
        yield z3.Implies(on_the_way, _WITHIN(s, t)), said, "one path, where the sizes are in order"
    yield (
        z3.Implies(z3.Or(s == _NONE, t == _ALL), _WITHIN(s, t)),
        f"if {small.label} = {{}} or {large.label} = all then {said}",
        "sets",
    )
    nested = z3.Implies(_WITHIN(s, t), _RSS(t) <= _RSS(s))
    yield (
        nested,
        f"if {said} then RSS({large.label}) <= RSS({small.label})",
        "the nested inequality",
    )


def _exchange(
    small: Model, large: Model, orthogonal: bool, moves: list[tuple[Model, Model]]
) -> Iterator[Fact]:
    """The larger model has a predictor that the smaller lacks. Add it here, and drop it there."""
    name = f"x{len(moves) // 2 + 1}"
    x, real = z3.Const(name, _PREDICTOR), z3.And(small.real, large.real)
    added = Model(_ADD(small.members, x), large.size, f"{small.label} + {name}")
    dropped = Model(_DROP(large.members, x), small.size, f"{large.label} - {name}")
    moves += [(small, added), (large, dropped)]
    undone = _DROP(added.members, x) == small.members, _ADD(dropped.members, x) == large.members
    sizes = (_COUNT(model.members) == model.size for model in (added, dropped))
    said = f"{name} in {large.label} - {small.label}"
    yield z3.Implies(real, z3.And(*undone, *sizes)), said, "there is one, as the first is larger"
    only = z3.Implies(
        z3.And(real, _WITHIN(small.members, large.members)), added.members == large.members
    )
    yield only, f"if {small.label} ⊆ {large.label} then {added.label} = {large.label}", "counting"
    for a, b in (small, added), (dropped, large):
        fall = _RSS(a.members) - _RSS(b.members)
        said = f"RSS({b.label}) <= RSS({a.label})"
        yield z3.Implies(real, fall >= 0), said, "the nested inequality"
        if orthogonal:
            said = f"RSS({b.label}) = RSS({a.label}) - gain({name})"
            yield (
                z3.Implies(real, fall == _GAIN(x)),
                said,
                "an orthogonal predictor's gain is fixed",
            )


def _gap(small: Model, large: Model) -> int | None:
    """The difference in size, if it is the same for all k and p."""
    gap = z3.simplify(large.size - small.size)
    return int(gap.as_long()) if z3.is_rational_value(gap) and gap.is_int_value() else None


def _written(size: Formula) -> str:
    label = str(size).replace("-1*", "-")
    return " + ".join(reversed(label.split(" + "))).replace("+ -", "- ")
