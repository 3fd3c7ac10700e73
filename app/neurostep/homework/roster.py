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


def _cells(line: str) -> list[str]:
    separator = next((mark for mark in "\t,，;；" if mark in line), None)
    cells = line.split(separator) if separator else line.split(maxsplit=1)
    return [cell.strip().strip('"') for cell in cells]


def _column(headings: list[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(headings) if pattern.fullmatch(cell)), None)


def _enrolled(cells: list[str], id_column: int, name_column: int | None) -> Enrolled:
    typed = "".join(cells[id_column : id_column + 1])
    if _ROUNDED.fullmatch(typed):
        raise Refusal("roster_rounded", "roster", given=typed)
    others = cells[:id_column] + cells[id_column + 1 :]
    names = others if name_column is None else cells[name_column : name_column + 1]
    return Enrolled(id=student_id(typed, "roster"), name=" ".join(names).strip()[:MAX_NAME])


def parse_roster(text: str) -> list[Enrolled]:
    """One student a line: an id, then any name. A row of headings may place them otherwise."""
    rows = [cells for line in text.lstrip("\ufeff").splitlines() if any(cells := _cells(line))]
    if not rows:
        return []
    id_column, name_column = _column(rows[0], _ID_HEADING), _column(rows[0], _NAME_HEADING)
    if id_column is not None:
        rows = rows[1:]
    else:
        # With no headings, the ids are the longest cells with digits: not names or row numbers.
        digits = [sum(map(str.isdigit, cell)) for cell in rows[0]]
        id_column, name_column = digits.index(max(digits)), None
    if len(rows) > MAX_STUDENTS:
        raise Refusal("class_too_large", "roster", limit=MAX_STUDENTS)
    students: dict[str, Enrolled] = {}
    for cells in rows:
        student = _enrolled(cells, id_column, name_column)
        if students.setdefault(student.id, student) != student:
            raise Refusal("roster_repeats", "roster", given=student.id)
    return list(students.values())
