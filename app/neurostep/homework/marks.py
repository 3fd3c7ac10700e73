"""The class's marks, by student and by question, and its commonest slips."""

from collections import Counter
from datetime import datetime
from statistics import fmean
from typing import Literal

from neurostep.checks.report import slip_title
from neurostep.homework import rules
from neurostep.homework.deadlines import Deadline
from neurostep.homework.records import Assignment, Student
from neurostep.homework.roster import Enrolled
from neurostep.homework.views import AssignmentCover, cover_of
from neurostep.links.replies import PublicAddress
from neurostep.wording import Language
from neurostep_engine.document import Part
from neurostep_engine.exercises.questions import Question


class StudentMarks(Part):
    id: str
    name: str
    status: Literal["missing", "started", "submitted"]
    attempts: int
    points: dict[str, float]
    """By question: the best attempt's, with any overrides."""
    overridden: list[str]
    total: float | None
    receipt: str | None
    submitted_at: datetime | None
    extension: Deadline | None
    slips: list[str]
    """The likeliest slip in each exercise, over all attempts."""


class QuestionMarks(Part):
    id: str
    exercise: str
    question: Question
    marked: int
    mean: float | None
    full_marks: int


class CommonSlip(Part):
    name: str
    title: str
    students: int


class ClassMarks(Part):
    assignment: AssignmentCover
    student_link: PublicAddress
    roster: list[Enrolled]
    students: list[StudentMarks]
    questions: list[QuestionMarks]
    slips: list[CommonSlip]
    """Commonest first."""


def _student_marks(assignment: Assignment, student: Student, name: str) -> StudentMarks:
    best, points = rules.standing(assignment, student)
    markings = (graded.marking for sent in student.submissions for graded in sent.graded)
    return StudentMarks(
        id=student.id,
        name=name,
        status="submitted" if best else "started" if student.started else "missing",
        attempts=len(student.submissions),
        points=points,
        overridden=list(student.overrides),
        total=rules.total(points.values()) if points else None,
        receipt=best.receipt if best else None,
        submitted_at=best.at if best else None,
        extension=student.extension,
        slips=list(dict.fromkeys(m.slips[0].name for m in markings if m and m.slips)),
    )


def _question_marks(assignment: Assignment, rows: list[StudentMarks]) -> list[QuestionMarks]:
    titles = (exercise.title for exercise in assignment.exercises for _ in exercise.questions)
    marks = []
    for (name, question), title in zip(assignment.questions.items(), titles, strict=True):
        given = [row.points[name] for row in rows if name in row.points]
        marks.append(
            QuestionMarks(
                id=name,
                exercise=title,
                question=question,
                marked=len(given),
                mean=round(fmean(given), 2) if given else None,
                full_marks=sum(points >= round(question.points, 2) for points in given),
            )
        )
    return marks


def class_marks(
    assignment: Assignment, students: list[Student], link: PublicAddress, language: Language
) -> ClassMarks:
    """In the roster's order, then by id. An id whose numbers were only previewed is left out."""
    roster = assignment.roster
    known = {s.id: s for s in students if s.started or s.overrides or s.extension}
    listed = (known.get(name, Student(name)) for name in [*roster, *sorted(known.keys() - roster)])
    rows = [_student_marks(assignment, s, roster.get(s.id) or s.name) for s in listed]
    counts = Counter(slip for row in rows for slip in row.slips).most_common()
    return ClassMarks(
        assignment=cover_of(assignment),
        student_link=link,
        roster=assignment.terms.roster,
        students=rows,
        questions=_question_marks(assignment, rows),
        slips=[CommonSlip(name=s, title=slip_title(s, language), students=n) for s, n in counts],
    )
