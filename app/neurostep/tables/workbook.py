"""XLSX workbooks."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from neurostep.tables.cells import TWO_WAYS
from neurostep.tables.grid import Grid, filled_rows
from neurostep.tables.limits import MAX_UNPACKED_BYTES, too_large
from neurostep_engine import Refusal
from neurostep_engine.studies.pacing import Work

# A filled cell from column KA or row 30,000 on. Calamine sets aside memory for the whole
# rectangle up to it, so one stray cell in a far corner would ask for hundreds of gigabytes.
_FAR_CELL = re.compile(
    rb""" r=["'](?:(?:[A-Z]{3}|[K-Z][A-Z])\d+|[A-Z]+(?:[3-9]|\d\d)\d{4,})["'][^<>]*(?<!/)>(?!</)"""
)
_BROKEN = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def _check_size(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large()
        if "xl/workbook.xml" not in archive.namelist():
            raise Refusal("table_unreadable")
        for part in parts:
            with archive.open(part) as stream:
                if _FAR_CELL.search(stream.read(part.file_size + 1)):
                    raise too_large()


def _text(cell: object) -> str:
    if type(cell) is not float:
        return str(cell)
    if cell.is_integer():
        return str(int(cell))
    text = repr(cell)
    # A further zero keeps 1.234 from being taken for thousands.
    return text + "0" if text[-4:-3] == "." and TWO_WAYS.fullmatch(text) else text


def read_workbook(content: bytes, sheet: str | None) -> Work[Grid]:
    """The named sheet, or else the first visible one with a table in it."""
    try:
        _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        names = [each.name for each in sheets]
        if sheet is not None and sheet not in names:
            raise Refusal("table_no_sheet", "sheet", given=sheet[:80], known=", ".join(names))
        visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
        grid = Grid([], sheets=names)
        for name in visible if sheet is None else [sheet]:
            yield None
            cells = book.get_sheet_by_name(name, load_merged_cells=False)
            yield None
            lines = cells.to_python(skip_empty_area=False)
            rows = yield from filled_rows((map(_text, line) for line in lines), len(lines))
            grid = Grid(rows, None, names, name)
            if cells.height > 1 and cells.width > 1:
                break
        return grid
    except _BROKEN:
        raise Refusal("table_unreadable") from None
