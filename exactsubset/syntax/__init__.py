"""Text to trees. One grammar serves numbers, premises and claims; nothing here evaluates."""

from exactsubset.syntax.names import split_name
from exactsubset.syntax.parser import Parser, parse
from exactsubset.syntax.tokens import spell_name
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
    walk,
)

__all__ = [
    "Braces",
    "Brackets",
    "Call",
    "Chain",
    "Infix",
    "Logic",
    "Name",
    "Negative",
    "Node",
    "Numeral",
    "Parser",
    "Text",
    "parse",
    "spell_name",
    "split_name",
    "walk",
]
