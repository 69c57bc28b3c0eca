"""Every verb through each of its interfaces, on a usual input and on one ten times the size."""

import random
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import ROOT, Row, command, import_sympy, process, seconds

import exactsubset as es
from exactsubset.proofs import prove_file

THEOREM = "theorem\nRSS(A, B) + RSS(A, C) <= {k}*RSS(A)\n"


def claims_file(folder, scale):
    notes = (ROOT / "examples").glob("*-*.claims")
    path = folder / f"notes{scale}.claims"
    path.write_text("".join(note.read_text("utf-8") for note in notes) * scale, "utf-8")
    return path


def theorem_file(folder, scale):
    path = folder / f"note{scale}.theorem"
    path.write_text("".join(THEOREM.format(k=k + 2) for k in range(3 * scale)))
    return path


def data_file(folder, scale, predictors=8):
    draw, path = random.Random(scale), folder / f"data{scale}-{predictors}.csv"
    lines = [",".join(["y", *(f"x{j}" for j in range(predictors))])]
    for _ in range(100 * scale):
        x = [draw.gauss(0, 1) for _ in range(predictors)]
        lines.append(",".join(f"{v:.2f}" for v in [sum(x[::2]) + draw.gauss(0, 1), *x]))
    path.write_text("\n".join(lines))
    return path


def table_file(folder, scale):
    """Three predictors have 8 entries, and six have 64."""
    model = es.read(data_file(folder, 1, 3 if scale == 1 else 6))
    path = folder / f"table{scale}.claims"
    entries = (f"given RSS({', '.join(sorted(s))}) = {float(x):.1f}" for s, x in model.all_rss())
    path.write_text("\n".join(entries))
    return path


def jobs(folder, scale):
    """Each job's name, its Python call, its command, and the file that pytest collects, if any."""
    claims, theorems = claims_file(folder, scale), theorem_file(folder, scale)
    data, table = data_file(folder, scale), table_file(folder, scale)
    miss, rows, questions = "gap(backward(2)) > 0", 8 * scale, 10 * scale
    yield f"check, {131 * scale:,} claims", partial(es.check, claims), ["check", claims], claims
    yield (
        f"prove, {3 * scale} claims",
        lambda: list(prove_file(theorems)),
        ["prove", theorems],
        theorems,
    )
    yield (
        f"select by BIC, {100 * scale:,} rows",
        lambda: es.select(es.read(data), "BIC").render(),
        ["select", data, "--by", "BIC"],
        None,
    )
    yield (
        f"realize, {8 if scale == 1 else 64} entries",
        partial(es.realize, table),
        ["realize", table],
        None,
    )
    yield (
        f"find, {rows} rows",
        partial(es.find, miss, predictors=4, rows=rows),
        ["find", miss, "--predictors", 4, "--rows", rows],
        None,
    )
    yield (
        f"exam, {questions} questions",
        partial(es.exam, questions=questions, seed=7),
        ["exam", "--questions", questions, "--seed", 7, "--out", folder / "exam.xml"],
        None,
    )


def rows(quick):
    peer = "`import sympy`", import_sympy()
    with TemporaryDirectory() as folder:
        for scale in (1,) if quick else (1, 10):
            for job, call, arguments, collected in jobs(Path(folder), scale):
                yield Row(f"{job}: Python", seconds(call, repeats=2), *peer)
                yield Row(f"{job}: command", command(*arguments, repeats=2), *peer)
                if collected:
                    ours = process("-m", "pytest", "-q", "--rootdir", folder, collected, repeats=2)
                    yield Row(f"{job}: pytest", ours, *peer)
