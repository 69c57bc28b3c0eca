"""A `Selection` for people (text, HTML, Markdown, LaTeX) and for programs (JSON, CSV)."""

from exactsubset.selection.output.layouts import as_html, as_latex, as_markdown, as_text
from exactsubset.selection.output.records import as_csv, as_json

FORMATS = {"text": as_text, "csv": as_csv, "markdown": as_markdown, "latex": as_latex}

__all__ = ["FORMATS", "as_html", "as_json"]
