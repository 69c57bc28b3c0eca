"""Collects claims files, theorems and, on request, documents: a test for each claim."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from exactsubset.documents.suffixes import is_document
from exactsubset.errors import InputError

if TYPE_CHECKING:
    from exactsubset.claims import Entry

_SWITCHES = {
    "claims_documents": "check the documents that hold premises, and any that are named",
    "claims_strict": "fail on a document's numeric formula that is not checked, and do not skip it",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    for name, meaning in _SWITCHES.items():
        option = f"--{name.replace('_', '-')}"
        parser.getgroup("exactsubset").addoption(option, action="store_true", help=meaning)
        parser.addini(name, meaning, type="bool", default=False)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    suffix = file_path.suffix.lower()
    if suffix == ".theorem":
        return TheoremFile.from_parent(parent, path=file_path)
    if suffix == ".claims" or (
        _is_on(parent.config, "claims_documents") and is_document(file_path)
    ):
        return ClaimsFile.from_parent(parent, path=file_path)
    return None


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: Any) -> Claim | None:
    """A theorem with steps, known by its class's name so that no test run imports the prover."""
    if (type(obj).__module__, type(obj).__name__) != ("exactsubset.proofs.proof", "Theorem"):
        return None
    return Claim.from_parent(collector, name=name, line=1, test=lambda: _proved(obj.check()))


class ClaimsFile(pytest.File):
    def collect(self) -> Iterator[Claim]:
        from exactsubset.checker import check_file
        from exactsubset.claims import Report, Verdict

        if not (checked := check_file(self.path, named=self.session.isinitpath(self.path))):
            return
        report = Report(checked.entries)
        if not report.claims and not report.errors:
            raise self.CollectError(f"{self.path} has no claims")
        strict = _is_on(self.config, "claims_strict")
        for entry in (*report.errors, *report.claims, *report.unchecked):
            place = f"{entry.line}:{entry.column}" if is_document(self.path) else entry.line
            name, test = f"{place}: {entry.text[:80]}", partial(_holds, entry)
            item = Claim.from_parent(self, name=name, line=entry.line, test=test)
            if entry.verdict == Verdict.UNCHECKED and not strict:
                item.add_marker(pytest.mark.skip(entry.message))
            yield item


class TheoremFile(pytest.File):
    def collect(self) -> Iterator[Claim]:
        from exactsubset.proofs import prove_file

        try:
            results = prove_file(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for result in results:
            name, test = f"{result.line}: {result.statement[:80]}", partial(_proved, result)
            yield Claim.from_parent(self, name=name, line=result.line, test=test)


class Claim(pytest.Item):
    def __init__(self, *, line: int, test: Callable[[], None], **options: Any) -> None:
        super().__init__(**options)
        self.line, self.test = line, test

    def runtest(self) -> None:
        self.test()

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(self.line - 1, 0), self.name


def _holds(entry: Entry) -> None:
    if entry.verdict != "holds":
        pytest.fail(entry.render(), pytrace=False)


def _proved(result: Any) -> None:
    if result.verdict != "proved":
        pytest.fail(result.render(), pytrace=False)


def _is_on(config: pytest.Config, switch: str) -> bool:
    return bool(config.getoption(switch) or config.getini(switch))
