"""Premises. Every module in this folder is loaded, and registers its own directives."""

from importlib import import_module
from pkgutil import iter_modules

from exactsubset.claims.premises.definitions import Premise, assume, verify
from exactsubset.claims.premises.registry import DIRECTIVES

__all__ = ["DIRECTIVES", "Premise", "assume", "verify"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
