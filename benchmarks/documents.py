"""A book of 300 pages with 3,000 claims, and one ten times as long, in each format."""

import json
import random
import tempfile
from fractions import Fraction
from pathlib import Path

from timing import Row, command, import_sympy

#: With its formulas, a page has about 3,000 characters.
PROSE = (
    "The model with $x$ is compared with the mean alone, on the same rows, so that any fall in "
    "the residual sum of squares is owed to the predictor $x$ and to nothing else. A reader who "
    "works the figures by hand should keep each one as a fraction until the last step is done.\n\n"
)


def page(rng, comment):
    """Ten claims, whose values come from the textbook's formulas for a straight line."""
    x, y = rng.sample(range(-9, 30), 8), rng.sample(range(1, 99), 8)
    mx, my = Fraction(sum(x), 8), Fraction(sum(y), 8)
    sxx, tss = sum((a - mx) ** 2 for a in x), sum((b - my) ** 2 for b in y)
    slope = sum((a - mx) * (b - my) for a, b in zip(x, y, strict=True)) / sxx
    rss = tss - slope**2 * sxx
    formulas = [
        rf"\bar y = \frac{{{sum(y)}}}{{8}} = {float(my):.3f}",
        rf"x^\mathsf{{T}}y = {sum(a * b for a, b in zip(x, y, strict=True))}",
        rf"\sum_i (x_i - \bar x)^2 = {sxx}",
        rf"\hat\beta_1 = {slope} \approx {float(slope):.4f}",
        rf"\hat\beta_0 \approx {float(my - slope * mx):.3f}",
        rf"\mathrm{{TSS}} = {tss}",
        rf"\operatorname{{RSS}}(\{{x\}}) = {rss} \approx {float(rss):.2f}",
        rf"R^2(x) = {float(1 - rss / tss):.4f}",
        rf"{tss} - {rss} = {tss - rss}",
    ]
    text = comment.format(f"example; given y = {tuple(y)}, x = {tuple(x)}") + "\n\n"
    text += "".join(f"We find ${formula}$. {PROSE}" for formula in formulas)
    return text + f"\\[\n  \\mathrm{{MSE}}(x) \\approx {float(rss / 6):.2f}.\n\\]\n\n"


def book(path, pages):
    rng = random.Random(1)
    comment = "% claims: {}" if path.suffix == ".tex" else "<!-- claims {} -->"
    texts = [page(rng, comment) for _ in range(pages)]
    if path.suffix == ".ipynb":
        cells = [{"cell_type": "markdown", "source": text.splitlines(True)} for text in texts]
        texts = [json.dumps({"cells": cells, "nbformat": 4}, indent=1)]
    path.write_text("".join(texts), encoding="utf-8")
    return path


def rows(quick):
    sympy = import_sympy()
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ["md"] if quick else ["md", "tex", "ipynb"]:
            path = Path(folder, f"book.{suffix}")
            short = command("check", "--strict", book(path, 300), repeats=3)
            yield Row(
                f"300 pages, 3,000 claims (.{suffix})", short, "10 × import sympy", 10 * sympy, 1
            )
            if not quick:
                long = command("check", "--strict", book(path, 3000), repeats=2)
                yield Row(f"3,000 pages (.{suffix})", long, "10 × 300 pages", 10 * short, 1)
