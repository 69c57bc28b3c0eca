import pytest

import exactsubset as es


@pytest.fixture
def check(tmp_path):
    """Check a document with this text: check("…", "tex")."""

    def run(text, suffix="md", **options):
        path = tmp_path / f"chapter.{suffix}"
        path.write_text(text, encoding="utf-8")
        return es.check(path, **options)

    return run
