"""What each plot shows, read back from its figure or its SVG, against brute force."""

from xml.etree import ElementTree

import matplotlib
import oracle
import pytest
from matplotlib.colors import to_hex
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch

import exactsubset as es
from exactsubset import plots
from exactsubset.plots.canvas import AMBER

TABLE = es.RssTable(
    {(): 500, "A": 380, "B": 410, "C": 430, ("A", "B"): 320, ("A", "C"): 350, ("B", "C"): 210},
    n=20,
)
Y = [4, 2, 3, 8, 9, 5, 14, 11]
D = {"a": list(range(1, 9)), "b": [2, 1, 4, 3, 7, 5, 6, 9], "c": [1, 0, 0, 1, 1, 0, 2, 1]}


def points(axes, marker):
    lines = [line for line in axes.lines if line.get_marker() == marker]
    return {(x, y) for line in lines for x, y in line.get_xydata().tolist()}


def texts(plot):
    tree = ElementTree.fromstring(plot.render("svg"))
    return [node.text for node in tree.iter("{http://www.w3.org/2000/svg}text")]


def test_the_frontier_shows_each_search_and_its_gap():
    top, gaps = plots.frontier(TABLE).figure.axes
    assert points(top, "^") == {(0, 500), (1, 380), (2, 320)}
    assert points(top, "s") == {(0, 500), (1, 410), (2, 210)}
    assert points(gaps, "^") == {(0, 0), (1, 0), (2, 110)}


def test_the_frontier_has_a_dot_for_every_subset():
    axes = plots.frontier(es.Regression(Y, D), log=True).figure.axes[0]
    expected = sorted((len(s), float(rss)) for s, rss in oracle.all_rss(Y, D).items())
    drawn = sorted(points(axes, "o"))
    assert [x for point in drawn for x in point] == pytest.approx(sum(expected, ()))


def test_tied_branches_are_joined_only_to_their_own_steps():
    scores = {"": 99, "A": 50, "B": 50, "AC": 20, "BD": 30, "ABC": 15, "ABD": 10}
    scores |= {"C": 60, "D": 60, "AB": 40, "AD": 40, "BC": 40, "ACD": 16, "BCD": 16}
    table = es.RssTable({tuple(key): value for key, value in scores.items()})
    lines = plots.frontier(es.forward(table)).figure.axes[0].lines
    last = {tuple(line.get_ydata()) for line in lines if list(line.get_xdata()) == [2, 3]}
    assert last == {(20, 15), (30, 10)}


@pytest.mark.parametrize(("search", "missed"), [("forward", "B, C\n210"), ("backward", "A\n380")])
def test_the_lattice_marks_the_missed_optimum(search, missed):
    (axes,) = plots.lattice(TABLE, search).figure.axes
    boxes = [patch for patch in axes.patches if isinstance(patch, FancyBboxPatch)]
    (amber,) = (box.get_bbox() for box in boxes if to_hex(box.get_facecolor()) == AMBER)
    assert [t.get_text() for t in axes.texts if amber.contains(*t.get_position())] == [missed]
    assert (len(boxes), sum(isinstance(p, FancyArrowPatch) for p in axes.patches)) == (8, 3)


def test_the_grid_shows_members_strays_and_ties():
    def cells(axes):
        _, *kinds = axes.collections
        centres = ([path.vertices[:4].mean(axis=0) for path in k.get_paths()] for k in kinds)
        return [{(round(x), round(y)) for x, y in kind} for kind in centres]

    _, forward, _ = plots.inclusion(TABLE).figure.axes
    assert cells(forward) == [{(1, 0), (2, 1), (3, 0), (3, 1), (3, 2)}, {(2, 0)}, set()]
    perfect = es.Regression(D["a"], D)
    (best,) = plots.inclusion(es.best_subsets(perfect, max_size=2)).figure.axes
    assert cells(best) == [{(1, 0), (2, 0)}, set(), {(2, 1), (2, 2)}]


def test_the_criterion_is_drawn_with_its_formula_and_its_choice():
    plot = plots.criterion(es.Regression(Y, D), "AIC", convention="R", min_size=1)
    (ring,) = (line for line in plot.figure.axes[0].lines if line.get_label() == "Chosen")
    assert ring.get_xydata().tolist() == [[2, pytest.approx(17.441289230)]]  # from R
    assert "2(p + 1)" in " ".join(texts(plot))


def test_an_infinite_criterion_is_said_to_be_so():
    plot = plots.criterion(es.Regression(D["a"], D), "BIC", convention="R")
    assert "Infinite, and not drawn, from size 1" in texts(plot)


@pytest.mark.parametrize("draw", [plots.lattice, plots.inclusion])
def test_names_stay_text(draw):
    names = ["$x$", "<b>", "a_b%\\", "=1+1 漓"]
    plot = draw(es.Regression(Y, dict(zip(names, [*D.values(), Y[::-1]], strict=True))))
    assert set(names) <= set(texts(plot))


def test_files_and_notebooks(tmp_path):
    settings = dict(matplotlib.rcParams)
    plot = plots.inclusion(TABLE)
    for name, start in ("a.svg", b"<?xml"), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"):
        plot.save(tmp_path / name, dpi=50)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert plots.inclusion(TABLE)._repr_svg_() == plots.inclusion(TABLE)._repr_svg_()
    assert dict(matplotlib.rcParams) == settings
    with pytest.raises(es.InputError, match=r"use \.svg, \.png or \.pdf"):
        plot.save(tmp_path / "a.gif")
    assert not (tmp_path / "a.gif").exists()


def test_what_cannot_be_drawn_is_refused():
    wide = es.Regression(range(14), {f"x{j}": [i**j % 7 for i in range(14)] for j in range(9)})
    with pytest.raises(es.Refused, match="size cap"):
        plots.lattice(wide)
    with pytest.raises(es.InputError, match="logarithmic"):
        plots.frontier(es.Regression(D["a"], D), log=True)
    with pytest.raises(es.InputError, match="needs a criterion"):
        plots.criterion(TABLE)
    with pytest.raises(es.InputError, match="too large"):
        plots.frontier(es.RssTable({(): "1e400", "A": 1}))


def test_the_command_draws(command, tmp_path):
    (tmp_path / "t.csv").write_text("Model,RSS\nNone,9\nA,5\nB,6\nA+B,1\n")
    options = [f"--plot={kind}={tmp_path / kind}.svg" for kind in plots.PLOTS]
    status, _, err = command("select", tmp_path / "t.csv", "--n=9", "--by=adjR2", *options)
    assert (status, len(list(tmp_path.glob("*.svg")))) == (0, 4), err
