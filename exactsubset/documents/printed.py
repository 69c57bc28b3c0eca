"""Where an example's premises give no data, what its text prints serves as the premise."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from exactsubset.claims import Scope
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

    stated: Stated
    name: str
    value: str
    keyword: str = "given"

    @property
    def text(self) -> str:
        return f"{self.keyword} {self.name} = {self.value}"


def printed_premises(scope: Scope, statements: Sequence[Stated], declared: bool) -> list[Printed]:
    """The first value printed for a name is the premise, and any later one is a claim.

    Text that no premise or heading has `declared` to be one example may hold several. There, a
    name that is printed with two values is given neither.
    """
    equations = [s for s in statements if [m.relation for m in s.statement.members] == ["", "="]]
    asserted = [s for s in equations if not (s.context.supposed or s.statement.conditional)]
    found = list(_vectors(scope, sorted(equations, key=lambda stated: stated.context.supposed)))
    has_data = scope.has_source or any(printed.name == scope.response for printed in found)
    if not has_data:
        found += _table(scope, asserted)
    if "n" not in scope.settings and scope.response not in scope.values:
        is_table = scope.table or any(printed.name.startswith("RSS(") for printed in found)
        found += _sample_size(asserted) if is_table and not scope.builder else ()
    first: dict[str, Printed] = {}
    for printed in found:
        if first.setdefault(printed.name, printed).value != printed.value and not declared:
            return []
    return list(_with_roles(scope, first) if has_data else first.values())


def _vectors(scope: Scope, statements: Sequence[Stated]) -> Iterator[Printed]:
    notation = Notation(scope)
    for stated in statements:
        left, right = (member.tokens for member in stated.statement.members)
        shape = [token.kind for token in left if token.kind not in "{}"]
        if (
            not shape
            or shape[0] not in SYMBOLS
            or shape[1:] not in ([], ["_", "number"], ["number"])
        ):
            continue
        name = spelling(left).replace("_", "")
        if notation.defined(name, spelling(left)) or notation.knows(name):
            continue
        try:
            value = translate(right, Notation(Scope()))
            if isinstance(parse(value), Brackets):
                yield Printed(stated, spell_name(name), value)
        except InputError:
            continue


def _with_roles(scope: Scope, vectors: dict[str, Printed]) -> Iterator[Printed]:
    """Beside a response, the printed vectors are its predictors, unless the premises name some."""
    response: object = scope.values.get(scope.response)
    if scope.response in vectors:
        response = _entries(vectors[scope.response])
    listed = scope.settings.get("predictors")
    others = [n for n, v in scope.values.items() if isinstance(v, tuple) and n != scope.response]
    closed = bool(scope.builder or scope.table or (others and scope.has_source))
    for name, printed in vectors.items():
        fits = isinstance(response, tuple) and len(_entries(printed)) == len(response)
        if name in (scope.response, "n", *(listed or ())) or name in scope.settings.values():
            yield printed
        elif name in ("r", "e", "b", "beta") and not scope.table and (name[0] != "b" or not fits):
            continue  # results, which are checked
        elif closed or listed or not fits or (name == "z" and "r" in vectors):
            yield printed._replace(keyword="let")
        else:
            yield printed


def _entries(printed: Printed) -> tuple[object, ...]:
    node = parse(printed.value)
    return node.items if isinstance(node, Brackets) else ()


def _table(scope: Scope, statements: Sequence[Stated]) -> Iterator[Printed]:
    for stated in statements:
        for claim in read_statement(stated.statement, Notation(scope)).claims:
            name, value = (term.text for term in claim.terms)
            name = "RSS()" if name == "TSS" else name
            if re.fullmatch(r"RSS\([^()]*\)", name) and all(
                map(NUMERAL.fullmatch, value.split("/"))
            ):
                yield Printed(stated, name, value)


def _sample_size(statements: Sequence[Stated]) -> Iterator[Printed]:
    for stated in statements:
        name, value = (spelling(member.tokens) for member in stated.statement.members)
        if name == "n" and value.isdigit():
            yield Printed(stated, name, value)
