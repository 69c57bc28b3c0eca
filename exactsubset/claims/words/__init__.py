"""The words of the language. Every module in this folder is loaded, and registers its own."""

from importlib import import_module
from pkgutil import iter_modules

from exactsubset.claims.words.registry import WORDS, call_word, find_word

__all__ = ["WORDS", "call_word", "find_word"]

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
