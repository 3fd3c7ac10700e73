"""Rows as CSV and XLSX files that Excel opens properly, with no cell read as a formula."""

import csv
import io
import unicodedata

import xlsxwriter

Cell = str | float | None
Sheet = list[list[Cell]]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# Excel shows a number of twelve digits as 1.23457E+11.
_LONGEST_NUMBER = 11


def _survives_excel(text: str) -> bool:
    """Whether Excel, guessing at a CSV cell's type, leaves this text as it is."""
    plain = unicodedata.normalize("NFKC", text)
    if plain.lstrip().startswith(("=", "+", "-", "@")) or plain.startswith(("\t", "\r", "\n")):
        return False
    if plain.isdigit():
        return not plain.startswith("0") and len(plain) <= _LONGEST_NUMBER
    return not (plain[:1].isdigit() and set(plain) <= set("0123456789.-+E"))


def _csv_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell if _survives_excel(cell) else f"'{cell}"
    return "" if cell is None else f"{cell:.10g}"


def as_csv(rows: Sheet) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([_csv_cell(cell) for cell in row] for row in rows)
    # Without the byte order mark, Excel reads UTF-8 in the system's own encoding.
    return text.getvalue().encode("utf-8-sig")


def _width(cell: Cell) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in str(cell))


def as_xlsx(sheets: dict[str, Sheet]) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "num_format": "@"})
        text = book.add_format({"num_format": "@"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            for x, column in enumerate(zip(*rows, strict=True)):
                sheet.set_column(x, x, min(50, 2 + max(map(_width, column))))
                for y, cell in enumerate(column):
                    if isinstance(cell, str):
                        sheet.write_string(y, x, cell, text if y else heading)
                    elif cell is not None:
                        sheet.write_number(y, x, cell)
    return file.getvalue()
