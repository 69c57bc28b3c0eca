"""What the premises of one example say."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from exactsubset.claims.models import TableEntry, build_source
from exactsubset.claims.statements import Line
from exactsubset.claims.values import Value, show
from exactsubset.errors import InputError
from exactsubset.leastsquares import Design, Source, Vector
from exactsubset.selection import BestSubsets, Greedy, Search, Space
from exactsubset.syntax import Node

T = TypeVar("T")


@dataclass(eq=False)
class Scope:
    #: Whether `=` is exact even beside a decimal, as in `find` and `prove`.
    exact: bool = False
    values: dict[str, Value] = field(default_factory=dict)
    lets: dict[str, Node] = field(default_factory=dict)
    #: The values that were worked out from the model as it then stood, and how.
    derived: dict[str, Node] = field(default_factory=dict)
    #: What directives have set, by name: "intercept", "response", "predictors", "n", …
    settings: dict[str, Any] = field(default_factory=dict)
    table: list[TableEntry] = field(default_factory=list)
    #: Premises that define nothing, and so must agree with those that do.
    conditions: list[tuple[Line, Node]] = field(default_factory=list)
    #: The line of each value and setting.
    lines: dict[str, Line] = field(default_factory=dict)
    #: Makes the source from all the premises, where it comes from elsewhere, such as a file.
    builder: Callable[[Scope], Source] | None = None
    _cache: dict[Hashable, Any] = field(default_factory=dict)

    @staticmethod
    def of(source: Source, *, exact: bool = False) -> Scope:
        """A scope around a model that is already built. Its response is called y."""
        return Scope(exact=exact, builder=lambda _: source)

    def define(self, name: str, value: Value, line: Line) -> None:
        if name in self.lets:
            raise InputError(f"`{name}` is already the name of a `let`")
        if self.values.setdefault(name, value) != value:
            earlier = f"{name} = {show(self.values[name])}, on line {self.lines[name].number}"
            raise InputError(f"this contradicts the premise {earlier}")
        self.lines.setdefault(name, line)
        self.changed()

    def set(self, name: str, value: object, line: Line) -> None:
        key = f"given {name}"
        if self.settings.setdefault(name, value) != value:
            raise InputError(f"this contradicts the premise on line {self.lines[key].number}")
        self.lines.setdefault(key, line)
        self.changed()

    def changed(self) -> None:
        self._cache.clear()

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        """A result that lasts until the premises change."""
        if key not in self._cache:
            self._cache[key] = compute()
        result: T = self._cache[key]
        return result

    @property
    def response(self) -> str:
        return str(self.settings.get("response", "y"))

    @property
    def source(self) -> Source:
        """The data or the table."""
        return self.cached("source", lambda: build_source(self))

    @property
    def source_was_read(self) -> bool:
        """Since the premises last changed."""
        return "source" in self._cache

    @property
    def has_source(self) -> bool:
        return bool(self.table or self.response in self.values or self.builder)

    @property
    def space(self) -> Space:
        settings = self.settings
        forced = settings.get("force in", ()), settings.get("force out", ())
        return Space.of(self.source, *forced, settings.get("max size"))

    def search(self, name: str) -> Search:
        """forward, backward or best. One object serves the whole example."""

        def start() -> Search:
            if name == "best":
                return BestSubsets(self.space, time_limit=self.settings.get("time limit"))
            direction: Any = name
            return Greedy(direction, self.space, self.settings.get("start"))

        return self.cached(("search", name), start)

    def column(self, name: str) -> Vector | None:
        """A vector of the data that no premise spells out, such as a column of a file."""
        if not self.has_source or not isinstance(data := self.source, Design):
            return None
        labels = (*data.labels, self.response)
        if name not in labels:
            return None
        return self.cached(("column", name), lambda: data.vector(labels.index(name)))
