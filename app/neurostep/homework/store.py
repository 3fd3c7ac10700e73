"""Reads and writes homework's tables, inside the caller's transaction."""

import secrets
from collections import defaultdict
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json
from sqlalchemy import ColumnElement, Connection, Row, func, select

from neurostep.homework.deadlines import Deadline, now
from neurostep.homework.records import Assignment, HomeworkTerms, Student, Submission
from neurostep.homework.roster import MAX_STUDENTS
from neurostep.homework.tables import assignments, students, submissions
from neurostep.storage.database import insert_if_new
from neurostep_engine import Refusal
from neurostep_engine.exercises.questions import Exercise

_EXERCISES = TypeAdapter(list[Exercise])


def as_text(value: Any) -> str:
    return to_json(value).decode()


def add_assignment(
    db: Connection, name: str, key_hash: str, terms: HomeworkTerms, exercises: list[Exercise]
) -> None:
    db.execute(
        assignments.insert().values(
            id=name,
            key_hash=key_hash,
            salt=secrets.token_hex(16),
            created_at=now().isoformat(),
            terms=as_text(terms),
            exercises=as_text(exercises),
        )
    )


def get_assignment(db: Connection, name: str, lock: bool = False) -> Assignment:
    """`lock` holds the row to the transaction's end. A write does so in both databases."""
    this = assignments.c.id == (name if name.isascii() and name.isalnum() else "")
    if lock:
        db.execute(assignments.update().where(this).values(salt=assignments.c.salt))
    if not (row := db.execute(assignments.select().where(this)).first()):
        raise Refusal("no_assignment", status=404)
    terms = HomeworkTerms.model_validate_json(row.terms)
    return Assignment(name, row.key_hash, row.salt, terms, _EXERCISES.validate_json(row.exercises))


def set_terms(db: Connection, name: str, terms: HomeworkTerms) -> None:
    db.execute(assignments.update().where(assignments.c.id == name).values(terms=as_text(terms)))


def delete_assignment(db: Connection, name: str) -> None:
    db.execute(assignments.delete().where(assignments.c.id == name))


def _student(row: Row[Any], sent: list[Row[Any]]) -> Student:
    parsed = [(one.set_aside, Submission.model_validate_json(one.content)) for one in sent]
    return Student(
        id=row.id,
        name=row.name,
        started=row.code_hash is not None,
        variants=row.variants and _EXERCISES.validate_json(row.variants),
        draft=from_json(row.draft),
        extension=row.extension and Deadline.model_validate_json(row.extension),
        overrides=from_json(row.overrides),
        submissions=[submission for aside, submission in parsed if not aside],
        set_aside=[submission for aside, submission in parsed if aside],
    )


def get_students(db: Connection, assignment: str, *only: ColumnElement[bool]) -> list[Student]:
    chosen = (students.c.assignment == assignment, *only)
    sent = defaultdict(list)
    query = select(submissions).join(students).where(*chosen).order_by(submissions.c.serial)
    for row in db.execute(query):
        sent[row.student].append(row)
    return [_student(row, sent[row.id]) for row in db.execute(students.select().where(*chosen))]


def student_with_code(
    db: Connection, assignment: str, code_hash: str, lock: bool = False
) -> Student:
    this = students.c.code_hash == code_hash
    if lock:
        db.execute(students.update().where(this).values(name=students.c.name))
    if not (found := get_students(db, assignment, this)):
        raise Refusal("wrong_resume_code", status=403)
    return found[0]


def has_code(db: Connection, code_hash: str) -> bool:
    return db.scalar(select(students.c.id).where(students.c.code_hash == code_hash)) is not None


def claim_student(db: Connection, assignment: str, student: str) -> Student:
    """Locks the student's row, adding it if need be."""
    get_assignment(db, assignment, lock=True)
    blank = {"assignment": assignment, "id": student, "name": "", "draft": "{}", "overrides": "{}"}
    insert_if_new(db, students, **blank)
    size = select(func.count()).where(students.c.assignment == assignment)
    if db.execute(size).scalar_one() > MAX_STUDENTS:
        raise Refusal("class_too_large", "student", limit=MAX_STUDENTS)
    set_student(db, assignment, student, name=students.c.name)
    return get_students(db, assignment, students.c.id == student)[0]


def set_student(db: Connection, assignment: str, student: str, **columns: Any) -> None:
    this = (students.c.assignment == assignment, students.c.id == student)
    db.execute(students.update().where(*this).values(**columns))


def get_extensions(db: Connection, assignment: str) -> list[Deadline]:
    query = select(students.c.extension).where(
        students.c.assignment == assignment, students.c.extension.is_not(None)
    )
    return [Deadline.model_validate_json(text) for text in db.scalars(query)]


def _sent_by(assignment: str, student: str) -> ColumnElement[bool]:
    return (submissions.c.assignment == assignment) & (submissions.c.student == student)


def submission_with_key(
    db: Connection, assignment: str, student: str, key: str
) -> Submission | None:
    this = (_sent_by(assignment, student), submissions.c.key == key, ~submissions.c.set_aside)
    content = db.scalar(select(submissions.c.content).where(*this))
    return Submission.model_validate_json(content) if content else None


def add_submission(
    db: Connection, assignment: str, student: Student, key: str, submission: Submission
) -> None:
    db.execute(
        submissions.insert().values(
            assignment=assignment,
            student=student.id,
            serial=len(student.submissions) + len(student.set_aside) + 1,
            key=key,
            set_aside=False,
            content=as_text(submission),
        )
    )


def set_submissions_aside(db: Connection, assignment: str, student: str) -> None:
    db.execute(submissions.update().where(_sent_by(assignment, student)).values(set_aside=True))
