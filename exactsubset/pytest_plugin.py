"""Collects `.claims` files, with a test for each claim."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from exactsubset.claims import Entry


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> ClaimsFile | None:
    if file_path.suffix.lower() == ".claims":
        return ClaimsFile.from_parent(parent, path=file_path)
    return None


class ClaimsFile(pytest.File):
    def collect(self) -> Iterator[Claim]:
        from exactsubset.checker import check

        report = check(self.path)
        if not report.claims and not report.errors:
            raise self.CollectError(f"{self.path} has no claims")
        for entry in (*report.errors, *report.claims):
            yield Claim.from_parent(self, name=f"{entry.line}: {entry.text[:80]}", entry=entry)


class Claim(pytest.Item):
    def __init__(self, *, entry: Entry, **options: Any) -> None:
        super().__init__(**options)
        self.entry = entry

    def runtest(self) -> None:
        if self.entry.verdict != "holds":
            pytest.fail(self.entry.render(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.entry.line - 1, 0), self.name
