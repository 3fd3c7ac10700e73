"""Student ids, and a class list pasted from a spreadsheet."""

import re
import unicodedata

from neurostep_engine import Refusal
from neurostep_engine.document import Part

MAX_STUDENTS, MAX_NAME = 2000, 80
_ID = re.compile(r"\w[\w.@+-]{0,39}")
_ROUNDED = re.compile(r"\d(\.\d+)?E\+\d+")
_ID_HEADING = re.compile(
    r"(student[ _]?)?(id|no\.?|number)|(学生|學生)?(学号|學號|学籍号|编号|編號)", re.IGNORECASE
)
_NAME_HEADING = re.compile(r"((student|full)[ _]?)?name|(学生|學生)?(姓名|名字)", re.IGNORECASE)


class Enrolled(Part):
    id: str
    name: str


def student_id(text: str, field: str = "student") -> str:
    """An id is text, so it keeps leading zeros. Case and full-width digits make no difference."""
    plain = unicodedata.normalize("NFKC", text).strip().upper()
    if not _ID.fullmatch(plain):
        raise Refusal("student_id", field, given=text[:60])
    return plain


def _cells(line: str, columns: int = 0) -> list[str]:
    """A name may hold spaces, so spaces part no more than `columns` cells, if that is known."""
    separator = next((mark for mark in "\t,，;；、" if mark in line), None)
    cells = line.split(separator) if separator else line.split(maxsplit=columns - 1)
    return [cell.strip().strip('"') for cell in cells]


def _column(headings: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(headings) if pattern.fullmatch(cell)), None)


def _likely_id(cells: list[str], first_row: list[str]) -> int:
    """The cell with most digits, so not a name or a row number; the first row's, if that fits."""

    def most_digits(row: list[str]) -> int:
        return max(range(len(row)), key=lambda column: sum(map(str.isdigit, row[column])))

    usual = most_digits(first_row)
    return usual if re.search(r"\d", "".join(cells[usual : usual + 1])) else most_digits(cells)


def _enrolled(cells: list[str], id_column: int, name_column: int | None) -> Enrolled:
    typed = "".join(cells[id_column : id_column + 1])
    if _ROUNDED.fullmatch(typed):
        raise Refusal("roster_rounded", "roster", given=typed)
    others = [cell for cell in cells[:id_column] if not cell.isdigit()] + cells[id_column + 1 :]
    names = others if name_column is None else cells[name_column : name_column + 1]
    return Enrolled(id=student_id(typed, "roster"), name=" ".join(names).strip()[:MAX_NAME])


def parse_roster(text: str) -> list[Enrolled]:
    """One student a line: an id, then any name. A row of headings may place them otherwise."""
    lines = [line for line in text.lstrip("\ufeff").splitlines() if any(_cells(line))]
    if not lines:
        return []
    first = _cells(lines[0])
    id_column, name_column = _column(first, _ID_HEADING), _column(first, _NAME_HEADING)
    if id_column is None:
        rows, name_column = [_cells(line) for line in lines], None
    else:
        rows = [_cells(line, max(len(first), 2)) for line in lines[1:]]
    if len(rows) > MAX_STUDENTS:
        raise Refusal("class_too_large", "roster", limit=MAX_STUDENTS)
    students: dict[str, Enrolled] = {}
    for cells in rows:
        column = _likely_id(cells, first) if id_column is None else id_column
        student = _enrolled(cells, column, name_column)
        if students.setdefault(student.id, student) != student:
            raise Refusal("roster_repeats", "roster", given=student.id)
    return list(students.values())
