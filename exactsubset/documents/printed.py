"""Where an example's premises give no data, what its text prints serves as the premise."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactsubset.claims import Scope, Verdict, judge, parse_claim
from exactsubset.documents.formulas.chains import NUMERAL, read_statement
from exactsubset.documents.formulas.notation import Notation
from exactsubset.documents.formulas.statements import SYMBOLS
from exactsubset.documents.formulas.tokens import spelling
from exactsubset.documents.formulas.translation import translate
from exactsubset.documents.stated import Stated
from exactsubset.errors import InputError
from exactsubset.syntax import Brackets, parse, spell_name


class Printed(NamedTuple):
    """`keyword` is `let` for a vector that the example may use, but that is none of its data."""

    span: tuple[int, int]
    name: str
    value: str
    keyword: str = "given"

    @property
    def text(self) -> str:
        return f"{self.keyword} {self.name} = {self.value}"

    @property
    def is_vector(self) -> bool:
        return ", " in self.value


def printed_premises(
    scope: Scope, tabled: Sequence[Printed], statements: Sequence[Stated], declared: bool
) -> list[Printed]:
    """The first value printed for a name is the premise, and any later one is a claim.

    Text that no comment has `declared` to be one example may hold several. There, nothing is
    taken if any name is printed with two values.
    """
    equations = [s for s in statements if [m.relation for m in s.statement.members] == ["", "="]]
    asserted = [s for s in equations if not (s.context.supposed or s.statement.conditional)]
    found = [p for p in tabled if p.is_vector and not (scope.table or p.name in scope.values)]
    tasks = [s for s in equations if s.context.supposed and s.context.sets_a_task]
    found += _vectors(scope, asserted + tasks)
    has_rows = scope.response in (*scope.values, *(printed.name for printed in found))
    if not (has_rows or scope.has_source):
        found += [printed for printed in tabled if not printed.is_vector]
        found += _entries(scope, asserted, tabled)
    elif not has_rows and {entry.measure.name for entry in scope.table} == {"RSS"}:
        labels = [stated for stated in asserted if ":" in stated.formula.text]
        entries = [*tabled, *_entries(Scope(), labels, tabled)]
        found += [printed for printed in entries if _fills_a_gap(printed, scope)]
    is_table = scope.table or any(not printed.is_vector for printed in found)
    if is_table and (scope.table or not has_rows) and "n" not in scope.settings:
        found += _sample_size(asserted)
    first: dict[str, Printed] = {}
    for printed in found:
        if first.setdefault(printed.name, printed).value != printed.value and not declared:
            return []
    return list(_with_roles(scope, first) if has_rows or scope.has_source else first.values())


def _vectors(scope: Scope, equations: Sequence[Stated]) -> Iterator[Printed]:
    notation = Notation(scope)
    for stated in equations:
        left, right = (member.tokens for member in stated.statement.members)
        first, *rest = [token.kind for token in left if token.kind not in "{}"] or [""]
        if first not in SYMBOLS or rest not in ([], ["_", "number"], ["number"]) or not right[2:]:
            continue
        name = spelling(left).replace("_", "")
        try:
            if not (notation.defined(name, spelling(left)) or notation.knows(name)):
                value = translate(right, Notation(Scope()))
                if isinstance(parse(value), Brackets):
                    yield Printed(stated.span, spell_name(name), value)
        except InputError:
            continue


def _with_roles(scope: Scope, vectors: dict[str, Printed]) -> Iterator[Printed]:
    """Beside a response, the printed vectors are its predictors, unless the premises name some."""
    given = {name: len(v) for name, v in scope.values.items() if isinstance(v, tuple)}
    sizes = given | {name: printed.value.count(", ") + 1 for name, printed in vectors.items()}
    listed = scope.settings.get("predictors", ())
    closed = listed or scope.builder or scope.table
    closed = closed or (scope.has_source and given.keys() - {scope.response})
    for name, printed in vectors.items():
        fits = sizes[name] == sizes.get(scope.response)
        named = name in (scope.response, *listed) or name in scope.settings.values()
        if not printed.is_vector or (named and not scope.table):
            yield printed
        elif not scope.table and (name in ("r", "e") or (name == "b" and not fits)):
            continue  # the residuals and the coefficients are results, to be checked
        elif closed or not fits or (name == "z" and "r" in vectors):
            yield printed._replace(keyword="let")
        else:
            yield printed


def _entries(scope: Scope, equations: Sequence[Stated], tabled: Sequence[Printed]) -> list[Printed]:
    """RSS(A, B) = 320 and the like. Beside a printed table, these are claims about it."""
    entries = []
    for stated in () if tabled else equations:
        for claim in read_statement(stated.statement, Notation(scope)).claims:
            name, value = (term.text for term in claim.terms)
            listed = re.fullmatch(r"TSS|RSS\(([^()]*)\)", name)
            if listed and all(map(NUMERAL.fullmatch, value.split("/"))):
                entries.append(Printed(stated.span, f"RSS({listed[1] or ''})", value))
    # A, B and AB may be written for one subset.
    seen: dict[str, str] = {}
    return [e._replace(name=seen.setdefault(e.name.replace(", ", ""), e.name)) for e in entries]


def _fills_a_gap(entry: Printed, scope: Scope) -> bool:
    """A typeset table, or a list such as AB:320, may complete a table that the comments begin."""
    if not entry.name.startswith("RSS("):
        return False
    try:
        return (
            judge(parse_claim(f"{entry.name} = {entry.value}"), scope).verdict == Verdict.UNDECIDED
        )
    except InputError:  # a predictor that the comments do not name
        return "predictors" not in scope.settings


def _sample_size(equations: Sequence[Stated]) -> Iterator[Printed]:
    for stated in equations:
        name, value = (spelling(member.tokens) for member in stated.statement.members)
        if name == "n" and value.isdigit():
            yield Printed(stated.span, name, value)
