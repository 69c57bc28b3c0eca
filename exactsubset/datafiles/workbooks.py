"""Spreadsheets. A stored number means its shortest decimal spelling, whatever its format shows."""

from collections.abc import Sequence
from pathlib import Path

from exactsubset.datafiles.sheets import HEAD_ROWS, Heading, Row, filled, find_header
from exactsubset.errors import InputError, Refused, unknown_name

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES = 50_000_000


def workbook_rows(path: Path, heading: Heading, sheet: str | None) -> tuple[str, list[Row], int]:
    """The place, the rows and the header's index, in the one sheet that has such a header."""
    sheets = _sheets(path, sheet)
    if not sheets:
        raise InputError(f"{path} is empty")
    headers = {name: find_header(rows[:HEAD_ROWS], heading) for name, rows in sheets.items()}
    ranks = {name: (named, below > 0) for name, ((named, below, _), _) in headers.items()}
    best = max(ranks.values())
    name, *rivals = (name for name, rank in ranks.items() if rank == best)
    if rivals and best[0]:
        problem = f"{path} has such a table on several sheets: {', '.join([name, *rivals])}"
        raise InputError(problem, "choose one with the `sheet` option")
    return f"{path}, sheet {name}, row {{}}", sheets[name], headers[name][1]


def _sheets(path: Path, chosen: str | None) -> dict[str, list[Row]]:
    import python_calamine as calamine

    def text(cell: object) -> str:
        if isinstance(cell, calamine.CellError):
            return cell.value
        if isinstance(cell, bool):
            return str(cell).upper()
        return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)

    try:
        if path.stat().st_size > MAX_BYTES:
            raise Refused(f"{path} is larger than {MAX_BYTES // 10**6} MB", "save it as CSV")
        with calamine.CalamineWorkbook.from_path(path) as book:
            if chosen is not None and chosen not in book.sheet_names:
                raise unknown_name("sheet", chosen, book.sheet_names)
            sheets = {}
            for name in book.sheet_names if chosen is None else [chosen]:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                top, _ = sheet.start or (0, 0)
                cells: Sequence[Sequence[object]] = sheet.to_python(preserve_errors=True)
                rows = (x for x in enumerate(cells, top + 1) if x[1].count("") < len(x[1]))
                sheets[name] = list(filled(Row(i, list(map(text, row))) for i, row in rows))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror or error}") from None
    except calamine.CalamineError as error:
        raise InputError(f"cannot read {path} as a spreadsheet: {error}") from None
    return {name: rows for name, rows in sheets.items() if rows}
