"""One reader for each format. Each finds the same kinds of piece."""

from pathlib import Path

from exactsubset.documents.pieces import Document, places_in
from exactsubset.documents.suffixes import LATEX, NOTEBOOK, TEXT


def read_document(text: str, file: str) -> Document:
    """Only the parser that the file needs is imported."""
    suffix = Path(file).suffix.lower()
    if suffix in LATEX:
        from exactsubset.documents.formats.latex import LatexReader

        reader = LatexReader(text)
        return Document(file, text, reader.read(), places_in(text), reader.macros)
    if suffix in NOTEBOOK:
        from exactsubset.documents.formats.notebook import read_notebook

        return read_notebook(text, file)
    from exactsubset.documents.formats.markdown import MarkdownReader

    markdown = MarkdownReader(text, plain=suffix in TEXT)
    return Document(file, text, markdown.read(), places_in(text), markdown.macros)
