"""The grammar, one method to a level, from the loosest binding to the tightest.

Where people read a form in two ways (`1/2x`, `1 1/2`, `z'r^2`), it is an error.
"""

from collections.abc import Callable
from dataclasses import replace

from exactsubset.errors import InputError, Refused
from exactsubset.syntax.tokens import CLAUSES, Token, tokenize
from exactsubset.syntax.tree import (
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
    Text,
)

MAX_NESTING = 30
MAX_IFFS = 6

_RELATIONS = frozenset({"=", "≈", "!=", "<", "<=", ">", ">=", "in", "∉", "⊆", "⊥"})
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_STARTS_A_FACTOR = frozenset({"name", "(", *_ROOTS})


def parse(text: str) -> Node:
    """The tree of one expression or claim."""
    parser = Parser(text)
    node = parser.claim()
    parser.expect("end")
    return node


class Parser:
    def __init__(self, line: str) -> None:
        self.line = line
        self._tokens = tokenize(line)
        self._position = 0
        self._depth = 0
        self.next = self._tokens[0]

    def peek(self, ahead: int) -> Token:
        return self._tokens[min(self._position + ahead, len(self._tokens) - 1)]

    def take(self) -> Token:
        token = self.next
        if token.kind != "end":
            self._position += 1
            self.next = self._tokens[self._position]
        return token

    def accept(self, kind: str) -> bool:
        return self.next.kind == kind and bool(self.take())

    def expect(self, kind: str) -> Token:
        if self.next.kind != kind:
            wanted = {"end": "the end of the line", "name": "a name"}.get(kind, f"`{kind}`")
            raise self._unexpected(wanted)
        return self.take()

    def source(self, start: int) -> tuple[str, int]:
        """The text and start of a node that runs from `start` to the last token taken."""
        return self.line[start : self._tokens[self._position - 1].end], start

    def claim(self) -> Node:
        start = self.next.start
        if self.accept("if"):
            condition = self._nested(self.claim)
            self.accept(",")
            self.expect("then")
            conclusion = self._nested(self.claim)
            return Logic(*self.source(start), "if", (condition, conclusion))
        left = self._logic("or", self._conjunction)
        if not self.accept("iff"):
            return left
        # Each one doubles what lies within it.
        if sum(token.kind == "iff" for token in self._tokens) > MAX_IFFS:
            raise Refused(f"a line may use `iff` at most {MAX_IFFS} times")
        right = self._logic("or", self._conjunction)
        source = self.source(start)
        both_ways = Logic(*source, "if", (left, right)), Logic(*source, "if", (right, left))
        return Logic(*source, "and", both_ways)

    def _conjunction(self) -> Node:
        return self._logic("and", self._negation)

    def _logic(self, word: str, operand: Callable[[], Node]) -> Node:
        start, operands = self.next.start, [operand()]
        while self.accept(word):
            operands.append(operand())
        return Logic(*self.source(start), word, tuple(operands)) if operands[1:] else operands[0]

    def _negation(self) -> Node:
        start = self.next.start
        if self.accept("not"):
            operand = self._nested(self._negation)
            return Logic(*self.source(start), "not", (operand,))
        return self._chain()

    def _chain(self) -> Node:
        start, operands, relations = self.next.start, [self._sum()], []
        while self.next.kind in _RELATIONS or self.next.kind == "not":
            if self.accept("not"):
                self.expect("in")
                relations.append("∉")
            else:
                relations.append(self.take().kind)
            operands.append(self._sum())
        if not relations:
            return operands[0]
        return Chain(*self.source(start), tuple(operands), tuple(relations))

    def _sum(self) -> Node:
        return self._infix(("+", "-"), self._product)

    def _product(self) -> Node:
        start, operands = self.next.start, [self._signed()]
        operators: list[str] = []
        while True:
            if self.next.kind in ("*", "/", "·", "×"):
                operators.append(self.take().kind)
            elif self.next.kind not in _STARTS_A_FACTOR:
                return self._joined(start, operands, operators)
            elif operators[-1:] == ["/"]:
                raise self._ambiguous("write (a/b)*c or a/(b*c)")
            else:
                operators.append("*")
            operands.append(self._signed())

    def _signed(self) -> Node:
        start = self.next.start
        if self.accept("-"):
            operand = self._nested(self._signed)
            return Negative(*self.source(start), operand)
        self.accept("+")
        return self._infix((":",), self._power)

    def _power(self) -> Node:
        start, base = self.next.start, self._indexed()
        if self.accept("'"):
            other = self._indexed()
            if self.next.kind in ("^", "superscript"):
                raise self._ambiguous("write (a'b)^2 or a'(b^2)")
            return self._joined(start, [base, other], ["'"])
        if self.next.kind == "superscript":
            token = self.take()
            exponent: Node = Numeral(token.value.lstrip("-"), token.start)
            if token.value.startswith("-"):
                exponent = Negative(token.value, token.start, exponent)
        elif self.accept("^"):
            exponent = self._nested(self._exponent)
        else:
            return base
        return self._joined(start, [base, exponent], ["^"])

    def _exponent(self) -> Node:
        start = self.next.start
        if self.accept("-"):
            operand = self._power()
            return Negative(*self.source(start), operand)
        return self._power()

    def _indexed(self) -> Node:
        start, operands = self.next.start, [self._atom()]
        while self.accept("["):
            operands += self._items("]")
        return self._joined(start, operands, ["["] * (len(operands) - 1))

    def _atom(self) -> Node:
        start = self.next.start
        match self.next.kind:
            case "numeral":
                return Numeral(self.take().value, start)
            case "text":
                value = self.take().value
                return Text(*self.source(start), value)
            case "name":
                name = self.take().value
                if self.accept("("):
                    return self._call(name, start)
                return Name(*self.source(start), name)
            case "√" | "∛":
                function = _ROOTS[self.take().kind]
                radicand = self._nested(self._atom)
                return Call(*self.source(start), function, (radicand,))
            case "|" | "‖":
                bar = self.take().kind
                inside = self._nested(self._sum)
                self.expect(bar)
                return Call(*self.source(start), "abs", (inside,))
            case "∅":
                self.take()
                return Braces(*self.source(start), ())
            case "{":
                self.take()
                members = () if self.accept("}") else self._items("}")
                return Braces(*self.source(start), members)
            case "(" | "[":
                return self._brackets()
        raise self._unexpected("a number or a name")

    def _brackets(self) -> Node:
        opening = self.take()
        items = self._list()
        # A range may be closed by the other kind of bracket: (0, 1].
        closing = ")" if opening.kind == "(" else "]"
        is_range = len(items) == 2 and self.next.kind in (")", "]")
        self.expect(self.next.kind if is_range else closing)
        if len(items) > 1:
            return Brackets(*self.source(opening.start), items)
        if isinstance(items[0], Numeral):
            return items[0]
        text, start = self.source(opening.start)
        return replace(items[0], text=text, start=start)

    def _call(self, name: str, start: int) -> Call:
        empty = self.next.kind == ")" or self.next.kind in CLAUSES
        arguments = () if empty else self._list()
        clauses = []
        while self.next.kind in CLAUSES:
            clauses.append((self.take().kind, self._list()))
        self.expect(")")
        return Call(*self.source(start), name, arguments, tuple(clauses))

    def _items(self, closing: str) -> tuple[Node, ...]:
        items = self._list()
        self.expect(closing)
        return items

    def _list(self) -> tuple[Node, ...]:
        items = [self._nested(self.claim)]
        while self.accept(",") and self.next.kind not in CLAUSES:
            items.append(self._nested(self.claim))
        return tuple(items)

    def _infix(self, marks: tuple[str, ...], operand: Callable[[], Node]) -> Node:
        start, operands, operators = self.next.start, [operand()], []
        while self.next.kind in marks:
            operators.append(self.take().kind)
            operands.append(operand())
        return self._joined(start, operands, operators)

    def _joined(self, start: int, operands: list[Node], operators: list[str]) -> Node:
        if not operators:
            return operands[0]
        return Infix(*self.source(start), tuple(operands), tuple(operators))

    def _nested(self, inner: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_NESTING:
            span = self.next.start, self.next.end
            raise Refused(f"this is nested more than {MAX_NESTING} deep", span=span)
        node = inner()
        self._depth -= 1
        return node

    def _ambiguous(self, hint: str) -> InputError:
        return InputError("this can be read in two ways", hint, (self.next.start, self.next.end))

    def _unexpected(self, wanted: str) -> InputError:
        token = self.next
        found = "the end of the line" if token.kind == "end" else f"`{token.value}`"
        hint = "is an operator or a comma missing?" if token.kind == "numeral" else ""
        return InputError(f"expected {wanted}, found {found}", hint, (token.start, token.end))
