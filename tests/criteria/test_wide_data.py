"""More candidates than rows: one search's vast tie does not stop the others."""

import json
from random import Random

import pytest

import exactsubset as es


@pytest.fixture
def wide(tmp_path):
    random = Random(1)
    rows = [[f"x{i}" for i in range(40)] + ["y"]]
    rows += [[str(random.randint(-99, 99)) for _ in range(41)] for _ in range(8)]
    path = tmp_path / "wide.csv"
    path.write_text("\n".join(map(",".join, rows)))
    return path


def test_the_searches_that_can_be_run_are_shown(wide, command):
    status, out, _ = command("select", wide, "--max-size", 1, "--by", "adjR2", "--json")
    result, model = json.loads(out), es.read(wide)
    assert status == 0
    assert result["best"][1]["rss"] == str(min(map(model.rss, model.names)))
    assert result["forward"] == result["best"]
    assert result["backward"] == []
    assert "too many tied branches" in result["left_out"]["backward"]
    assert [curve["search"] for curve in result["criteria"]] == ["best", "forward"]


def test_a_search_that_is_left_out_says_why(wide):
    selection = es.select(es.read(wide), searches=["forward", "backward"], max_size=1)
    assert "backward is left out" in selection.render()
    with pytest.raises(es.Refused, match="too many tied branches"):
        _ = selection.backward


def test_it_is_refused_if_no_search_can_be_run(wide, command):
    status, out, error = command("select", wide, "--search", "backward")
    assert (status, out) == (2, "")
    assert "too many tied branches" in error
