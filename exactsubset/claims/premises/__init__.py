"""Premises. Every module in this folder is loaded, and registers its own directives."""

from importlib import import_module
from pkgutil import iter_modules
from typing import TypeAlias

from exactsubset.claims.premises import definitions
from exactsubset.claims.premises.definitions import verify
from exactsubset.claims.premises.registry import DIRECTIVES
from exactsubset.claims.scope import Scope
from exactsubset.claims.statements import Directive, Let, Line
from exactsubset.syntax import Node

__all__ = ["DIRECTIVES", "Premise", "assume", "verify"]

Premise: TypeAlias = Directive | Node | Let


def assume(scope: Scope, premise: Premise, line: Line) -> None:
    if isinstance(premise, Let):
        definitions.define_let(scope, premise, line)
    else:
        definitions.assume(scope, premise, line)


for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
