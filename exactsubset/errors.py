"""The one family of errors that the product raises on purpose."""

from collections.abc import Iterable


class ExactSubsetError(Exception):
    """Something the user can act on. `hint` says how; `span` is the columns at fault."""

    def __init__(self, message: str, hint: str = "", span: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.span = span

    def __str__(self) -> str:
        return f"{self.message}; {self.hint}" if self.hint else self.message


class InputError(ExactSubsetError, ValueError):
    """Input that cannot be read, or that has no meaning."""


class Undefined(InputError):
    """A term with no value on this data, such as the R² of a constant response."""


class Refused(InputError):
    """Input past a stated limit of size."""


class CannotTell(ExactSubsetError):
    """What is known does not settle the question."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """An error that suggests the nearest known name, or else lists the known ones."""
    from difflib import get_close_matches

    spellings = {other.casefold(): other for other in known}
    if near := get_close_matches(name.casefold(), spellings, n=1):
        hint = f"did you mean `{spellings[near[0]]}`?"
    elif 0 < len(spellings) <= 30:
        hint = f"the {kind}s are {', '.join(spellings.values())}"
    else:
        hint = ""
    return InputError(f"unknown {kind} `{name}`", hint)
