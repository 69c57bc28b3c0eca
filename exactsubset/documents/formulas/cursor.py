"""Taking tokens one at a time, or as the groups and scripts that they form."""

from collections.abc import Sequence
from itertools import takewhile

from exactsubset.documents.formulas.statements import SYMBOLS
from exactsubset.documents.formulas.tokens import Token, argument
from exactsubset.errors import InputError

ACCENTS = {r"\hat": "hat", r"\bar": "bar", r"\tilde": "tilde"}
CLOSERS = {"(": ")", "[": "]", r"\{": r"\}", "⟨": "⟩", "{": "}"}

_IN_A_SYMBOL = {*SYMBOLS, *ACCENTS, *"{}_", "number"}
_LOOKAHEAD = 12


class Cursor:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self.pending, self.length = list(tokens)[::-1], len(tokens)

    @property
    def next(self) -> str:
        return self.pending[-1].kind if self.pending else "end"

    def accept(self, *kinds: str) -> str:
        return self.pending.pop().kind if self.next in kinds else ""

    def argument(self) -> list[Token]:
        return argument(self.pending)

    def ahead(self, skip: int, count: int) -> list[list[Token]]:
        """The next few arguments, if they are short, without taking them."""
        pending = self.pending[-_LOOKAHEAD : len(self.pending) - skip]
        try:
            return [argument(pending) for _ in range(count)]
        except InputError:
            return [[]] * count

    def bracketed_ahead(self) -> list[Token]:
        """What stands in the round brackets that come next, if no others are within them."""
        inside = list(takewhile(lambda token: token.kind != ")", reversed(self.pending)))
        return inside[1:] if self.next == "(" and len(inside) < len(self.pending) else []

    def enclosed(self) -> list[Token]:
        """Take a pair of brackets, and return what is between them."""
        opener = self.pending.pop().kind
        closer = CLOSERS.get(opener) or opener.replace("begin", "end")
        inside, depth = [], 1
        while self.pending:
            depth += (self.next == opener) - (self.next == closer)
            inside.append(self.pending.pop())
            if not depth:
                return inside[:-1]
        raise InputError("a bracket is never closed")

    def scripts(self) -> tuple[list[Token], list[Token]]:
        """The subscript and the superscript, in whichever order they are typed."""
        scripts: dict[str, list[Token]] = {}
        while self.next in ("_", "^", "'"):
            mark = self.pending.pop()
            if (kind := mark.kind.replace("'", "^")) in scripts:
                raise InputError("there are two subscripts or two superscripts")
            scripts[kind] = [mark] if mark.kind == "'" else self.argument()
        return scripts.get("_", []), scripts.get("^", [])

    def unwrap_symbol(self) -> None:
        """Braces print nothing: {x}_1 is x_1."""
        while self.next == "{":
            kinds = [token.kind for token in self.ahead(0, 1)[0]]
            if kinds[:1] in ([], ["number"]) or not _IN_A_SYMBOL.issuperset(kinds):
                return
            self.pending += self.enclosed()[::-1]

    def unexpected(self) -> InputError:
        if not self.pending:
            return InputError("this is not a complete formula")
        token = self.pending[-1]
        if token.kind[0].isdigit():
            return InputError(f"the comma in {token.value} may part entries, or thousands")
        return InputError(f"`{token.value}` is not understood here")
